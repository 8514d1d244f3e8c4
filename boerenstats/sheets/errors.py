"""What the readers refuse, and what they doubt."""

from dataclasses import dataclass
from typing import Any, Literal

from boerenstats.scoring.facts import TOTALS_ROUND
from boerenstats.text import BoerenstatsError, BoerenstatsWarning, Message

# A slip is in the sheet; a notice is about how it was read; `unread` is a file or tab left out.
Kind = Literal["slip", "notice", "unread"]


class SheetError(BoerenstatsError, ValueError):
    r"""This cannot be read as a score sheet. The message says what to pass or change.

    >>> bs.read("Shopping\nmilk\neggs")
    Traceback (most recent call last):
    boerenstats.sheets.errors.SheetError: pasted text: No game was found...
    """


class SheetWarning(BoerenstatsWarning):
    """A sheet was read as it was written, but something in it deserves a look."""


class NoGameError(SheetError):
    """These cells hold no game, which is no fault in a tab beside others that do."""


class NothingFoundError(NoGameError):
    """No more can be said than that there is no game."""


class ContradictionError(SheetError):
    """A table's headings say what it is, and its rows contradict that."""


@dataclass(frozen=True)
class Finding:
    """One thing that deserves a look, and where it stands."""

    message: Message
    cell: str | None = None
    round: int | None = None
    player: str | None = None
    kind: Kind = "slip"
    file: str = ""
    game: str | None = None
    cells: tuple[str, ...] = ()  # every cell that it is about, where `cell` is only the first

    @property
    def located(self) -> Message:
        """The message with its file and cell in front."""
        key = "sheets.in_cell" if self.cell else "sheets.in_file"
        return Message(key, file=self.file, cell=self.cell, message=self.message)


class BadDate(Finding):
    """A game's date is written, and is no date."""


class LonePlayer(Finding):
    """Numbers were left out, since they would be a game of one player."""


@dataclass(frozen=True)
class Doubt(Finding):
    """What stands in the way of confirming a reading, until the user says yes."""

    kind: Kind = "notice"
    recurs: bool = False  # a yes also answers other sheets of this shape
    leaves_out: bool = False  # its cells, which are thereby accounted for
    setting: tuple[str, object] | None = None  # of the layout, if the doubt is about that alone


def finding(key: str, cell: str | None = None, kind: Kind = "slip", **fields: Any) -> Finding:
    """The finding with this message, about the round and the player that the message names."""
    fields |= {"when": _round_name(fields["round"])} if "round" in fields else {}
    return Finding(Message(key, **fields), cell, fields.get("round"), fields.get("player"), kind)


def _round_name(number: int) -> Message:
    """What a message calls a round, or the one row of a game that has final totals alone."""
    key = "sheets.standings" if number == TOTALS_ROUND else "common.round_number"
    return Message(key, round=number)


def given_twice(number: int, player: str, cells: list[str]) -> SheetError:
    """The refusal of two different rows for one player in one round."""
    when = _round_name(number)
    return ContradictionError(
        "sheets.given_twice", round=number, when=when, player=player, cells=cells
    )


def message_of(error: BoerenstatsError) -> Message:
    """What an error says, in a form that can be said again in Dutch."""
    return Message(error.key, **error.fields)
