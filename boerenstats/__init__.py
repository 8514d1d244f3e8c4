"""Score, analyse, share and play Boerenbridge (Oh Hell).

>>> import boerenstats as bs
>>> game = bs.Game(["Anna", "Bram"])
>>> game.record(bids=[1, 1], tricks=[1, 0])
>>> game
<Game after 1 round: Anna 12, Bram -2>
"""

from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from boerenstats.competitions.scheme import Scheme
from boerenstats.competitions.seating import seating
from boerenstats.files import StorageError, WriteError
from boerenstats.scoring import Game, RuleError, Rules, Scoring, StaleError, sample
from boerenstats.scoring.frame import FrameError
from boerenstats.text import ArgumentError, BoerenstatsError, BoerenstatsWarning

if TYPE_CHECKING:
    from boerenstats import play, plots, share, stats
    from boerenstats.club import Club
    from boerenstats.club.errors import ClubError
    from boerenstats.play import advise
    from boerenstats.play.compiler import NoNumbaError
    from boerenstats.share.saving import ShareError
    from boerenstats.sheets import (
        SheetError,
        SheetWarning,
        UnsureSheetError,
        blank_sheet,
        check,
        propose,
        read,
        write,
    )
    from boerenstats.stats.columns import MissingColumnError
    from boerenstats.widgets.notebook import (
        CardRoom,
        Competitions,
        Explorer,
        Importer,
        ScorePad,
        Sharer,
    )

__version__ = version("boerenstats")
__all__ = [
    "ArgumentError",
    "BoerenstatsError",
    "BoerenstatsWarning",
    "CardRoom",
    "Club",
    "ClubError",
    "Competitions",
    "Explorer",
    "FrameError",
    "Game",
    "Importer",
    "MissingColumnError",
    "NoNumbaError",
    "RuleError",
    "Rules",
    "Scheme",
    "ScorePad",
    "Scoring",
    "ShareError",
    "Sharer",
    "SheetError",
    "SheetWarning",
    "StaleError",
    "StorageError",
    "UnsureSheetError",
    "WriteError",
    "advise",
    "blank_sheet",
    "check",
    "play",
    "plots",
    "propose",
    "read",
    "sample",
    "seating",
    "share",
    "stats",
    "write",
]

# These load on first use, so that scoring a game needs no matplotlib, ipywidgets or numba.
_PARTS = ("play", "plots", "share", "stats")
_HOMES = {
    "CardRoom": "widgets.notebook",
    "Club": "club",
    "ClubError": "club.errors",
    "Competitions": "widgets.notebook",
    "Explorer": "widgets.notebook",
    "Importer": "widgets.notebook",
    "MissingColumnError": "stats.columns",
    "NoNumbaError": "play.compiler",
    "ScorePad": "widgets.notebook",
    "ShareError": "share.saving",
    "Sharer": "widgets.notebook",
    "SheetError": "sheets",
    "SheetWarning": "sheets",
    "UnsureSheetError": "sheets",
    "propose": "sheets",
    "advise": "play",
    "blank_sheet": "sheets",
    "check": "sheets",
    "read": "sheets",
    "write": "sheets",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _PARTS:
            return import_module(f"boerenstats.{name}")
        if name in _HOMES:
            return getattr(import_module(f"boerenstats.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'boerenstats' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
