"""Pictures, text and reports for people who have no Python."""

from boerenstats.share.game import recap, summary
from boerenstats.share.player import player_card
from boerenstats.share.season import report

__all__ = ["player_card", "recap", "report", "summary"]
