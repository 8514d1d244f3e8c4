"""Pusoy Dos: a shedding game of singles, pairs, triples and five-card hands."""

from boerenstats.play.pusoy.cards import JOKER, PlayedCard
from boerenstats.play.pusoy.comparisons import beats, classify
from boerenstats.play.pusoy.errors import (
    CardsNotHeldError,
    GameOverError,
    MissingLowestCardError,
    NotAHandError,
    NotHighEnoughError,
    NotYourTurnError,
    PassOnLeadError,
    PassOnOpeningError,
    UndeclaredJokerError,
    WrongSizeError,
)
from boerenstats.play.pusoy.game import Game
from boerenstats.play.pusoy.round import Round
from boerenstats.play.pusoy.rules import Kind, Rules, classic, pickering

__all__ = [
    "JOKER",
    "CardsNotHeldError",
    "Game",
    "GameOverError",
    "Kind",
    "MissingLowestCardError",
    "NotAHandError",
    "NotHighEnoughError",
    "NotYourTurnError",
    "PassOnLeadError",
    "PassOnOpeningError",
    "PlayedCard",
    "Round",
    "Rules",
    "UndeclaredJokerError",
    "WrongSizeError",
    "beats",
    "classic",
    "classify",
    "pickering",
]
