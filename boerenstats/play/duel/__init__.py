"""The duel: 26 cards each, no trump, against Tharindu."""

from boerenstats.play.duel.game import Game
from boerenstats.play.duel.solver import solve

__all__ = ["Game", "solve"]
