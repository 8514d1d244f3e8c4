"""Rules, the game and the rounds frame."""

from boerenstats.scoring.errors import RuleError, StaleError
from boerenstats.scoring.game import Game
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.rules import Rules
from boerenstats.scoring.sample import sample

__all__ = ["Game", "RuleError", "Rules", "Scoring", "StaleError", "sample"]
