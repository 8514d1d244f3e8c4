"""Each way in which a move can be refused. The details are in the error's `fields`."""

from boerenstats.scoring import RuleError


class NotYourTurnError(RuleError):
    """Someone else is to play: `player` tried, and it is the `turn` of another."""


class CardsNotHeldError(RuleError):
    """The player does not hold these `cards`."""


class NotAHandError(RuleError):
    """These `cards` make no hand under the rules."""


class UndeclaredJokerError(RuleError):
    """A joker was played without saying which card it stands for."""


class MissingLowestCardError(RuleError):
    """The opening hand lacks the lowest `card`. A joker cannot stand in for it."""


class WrongSizeError(RuleError):
    """The hand on the table has `count` cards, and only as many can beat it."""


class NotHighEnoughError(RuleError):
    """These `cards` do not beat the `last` hand."""


class PassOnOpeningError(RuleError):
    """Whoever opens the game may not pass."""


class PassOnLeadError(RuleError):
    """Whoever leads to a cleared table may not pass."""


class GameOverError(RuleError):
    """The game has ended, and takes no more moves."""
