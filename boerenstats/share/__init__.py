"""Pictures, text and reports for people who have no Python."""

from boerenstats.share.player_card import player_card
from boerenstats.share.pocket import pocket_pad
from boerenstats.share.recap import recap, summary
from boerenstats.share.report import report
from boerenstats.share.review import review
from boerenstats.share.site import site

__all__ = ["player_card", "pocket_pad", "recap", "report", "review", "site", "summary"]


def __dir__() -> list[str]:
    return __all__
