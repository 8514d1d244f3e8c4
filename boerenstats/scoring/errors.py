"""What scoring refuses, and what it warns about."""

from boerenstats.text import BoerenstatsError, BoerenstatsWarning


class RuleError(BoerenstatsError, ValueError):
    """The rules forbid this. The game is as it was.

    >>> bs.Game(["Anna", "Bram"]).record(bids=[1, 1], tricks=[1, 1])
    Traceback (most recent call last):
    boerenstats.scoring.errors.RuleError: Round 1: the tricks add up to 2, but 1 card was dealt.
    """


class StaleError(BoerenstatsError):
    """The game has moved on since this change was meant, so it was not made.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> seen = game.revision
    >>> game.enter(1)
    >>> game.enter(0, revision=seen)
    Traceback (most recent call last):
    boerenstats.scoring.errors.StaleError: The game was changed elsewhere...
    """


class ScheduleWarning(BoerenstatsWarning):
    """Planned hands were made smaller, because the deck could no longer deal them."""
