"""Each way in which a move can be refused. The details are in the error's `fields`."""

from boerenstats.scoring import RuleError


class NotYourTurnError(RuleError):
    """Someone else is to play: `player` tried, and it is the `turn` of another.

    >>> bs.play.pusoy.Game(["Anna", "Bram"], hands=["3C", "4C"]).play("4C", player="Bram")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.NotYourTurnError: It is the turn of Anna, not of Bram.
    """


class CardsNotHeldError(RuleError):
    """The player does not hold these `cards`.

    >>> bs.play.pusoy.Round.from_hands(["3C", "4C"]).after("3C 3H 3S")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.CardsNotHeldError: You do not hold 3H and 3S.
    """


class NotAHandError(RuleError):
    """These `cards` make no hand under the rules.

    >>> bs.play.pusoy.Round.from_hands(["3C 5C", "4C"]).after("3C 5C")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.NotAHandError: 3C and 5C make no hand.
    """


class UndeclaredJokerError(RuleError):
    """A joker was played without saying which card it stands for.

    >>> bs.play.pusoy.classify(["3C", "joker"])
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.UndeclaredJokerError: Say which card the joker stands for...
    """


class MissingLowestCardError(RuleError):
    """The opening hand lacks the lowest `card`. A joker cannot stand in for it.

    >>> bs.play.pusoy.Round.from_hands(["3C 5C", "4C"]).after("5C")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.MissingLowestCardError: The opening hand must contain 3C...
    """


class WrongSizeError(RuleError):
    """The hand on the table has `count` cards, and only as many can beat it.

    >>> bs.play.pusoy.Round.from_hands(["3C 5C", "4C 4H"]).after("3C").after("4C 4H")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.WrongSizeError: The hand on the table has 1 card...
    """


class NotHighEnoughError(RuleError):
    """These `cards` do not beat the `last` hand.

    >>> bs.play.pusoy.Round.from_hands(["3C 5C", "9C 4H"]).after("3C").after("9C").after("5C")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.NotHighEnoughError: Not high enough: 5C against 9C.
    """


class PassOnOpeningError(RuleError):
    """Whoever opens the game may not pass.

    >>> bs.play.pusoy.Round.from_hands(["3C", "4C"]).after([])
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.PassOnOpeningError: You open the game, so you may not pass.
    """


class PassOnLeadError(RuleError):
    """Whoever leads to a cleared table may not pass.

    >>> bs.play.pusoy.Round.from_hands(["3C 5C", "4C"]).after("3C").after([]).after([])
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.PassOnLeadError: The table is clear, so you must lead a hand.
    """


class GameOverError(RuleError):
    """The game has ended, and takes no more moves.

    >>> bs.play.pusoy.Round.from_hands(["3C", "4C"]).after("3C").after("4C")
    Traceback (most recent call last):
    boerenstats.play.pusoy.errors.GameOverError: The game is over.
    """
