"""The page that shows the games as they were understood, before they are added."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from boerenstats.club import queries
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.points import PRESETS, scoring_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import clean_date
from boerenstats.sheets import File, Finding, Options, Reading, SheetError, columns_in, read_files
from boerenstats.widgets.screen import action, move

if TYPE_CHECKING:
    from boerenstats.widgets.importer.form import Importer

GAMES_ON_A_PAGE = 10
NOTICES_SHOWN = 20
_ORDERS = (
    "bid,tricks",
    "bid,points",
    "bid,total",
    "bid,tricks,points",
    "bid,tricks,total",
    "points",
    "total",
)


@dataclass(frozen=True)
class Shown:
    """One game of the page."""

    facts: Facts
    file: str
    findings: list[Finding]
    known: bool

    def doubts(self, number: int, player: str | None) -> bool:
        """Whether a finding is about this player's cell or, without a player, the whole round."""
        return any((f.round, f.player) == (number, player) for f in self.findings)


class Review:
    """What was read, and the choices that are still open."""

    name = "review"

    def __init__(self, form: "Importer", files: list[File], **choices: str) -> None:
        self.form, self.files, self.typed = form, files, bool(choices)
        blank = dict.fromkeys(
            ("scoring", "own_rule", "dayfirst", "columns", "headings", "label"), ""
        )
        self.choices: dict[str, Any] = blank | choices
        self.first = 0
        self.assumed = False
        self.example: dict[str, Any] | None = None  # a date that can be read in two ways
        self._read()

    def _read(self) -> None:
        choices = self.choices
        columns = choices["headings"].strip() or choices["columns"]
        options = Options.of(
            choices["own_rule"].strip() or choices["scoring"] or None,
            columns_in(columns) if columns else None,
            {"day": True, "month": False}.get(choices["dayfirst"]),
        )
        self.refusal: SheetError | None = None
        try:
            self.reading = read_files(self.files, options, quiet=True)
        except SheetError as refusal:
            self.reading, self.refusal = Reading(frame_of([])), refusal
        self.assumed |= bool(self.reading.assumed)
        findings = self.reading.findings
        self.example = next((f.message.fields for f in findings if _is_of_dates(f)), self.example)
        self.games: list[str] = self.reading.rounds["game"].unique().tolist()
        self.first = min(
            self.first, max(len(self.games) - 1, 0) // GAMES_ON_A_PAGE * GAMES_ON_A_PAGE
        )
        self.near = self.form._club.near_names(self.reading.rounds)
        named = set(self.reading.rounds["player"].unique())
        self.near = [pair for pair in self.near if named.intersection(pair)]

    def _chosen(self) -> pd.DataFrame:
        """The rounds with the dates that were typed."""
        rounds = self.reading.rounds.copy()
        for at, game in enumerate(self.games):
            if f"date-{at}" in self.choices:
                day = clean_date(self.choices[f"date-{at}"] or None)
                rounds.loc[rounds["game"] == game, "date"] = pd.Timestamp(day) if day else pd.NaT
        return rounds

    def _wanted(self, new: set[str]) -> list[str]:
        return [
            g
            for at, g in enumerate(self.games)
            if g in new and self.choices.get(f"keep-{at}", True)
        ]

    def _merges(self) -> list[tuple[str, str]]:
        return [pair for at, pair in enumerate(self.near) if self.choices.get(f"merge-{at}")]

    def context(self) -> dict[str, Any]:
        """What the template needs besides `page`."""
        rounds, findings = self._chosen(), self.reading.findings
        new = queries.new_games(self.form._club, rounds)
        on_page = rounds[rounds["game"].isin(self.games[self.first : self.first + GAMES_ON_A_PAGE])]
        shown = [
            Shown(
                f,
                self.reading.files[f.id],
                [x for x in findings if x.game == f.id],
                f.id not in new,
            )
            for f in facts_from(on_page)
        ]
        notices = [f for f in findings if f.game is None and not _is_of_dates(f)]
        return {
            "shown": shown,
            "wanted": len(self._wanted(new)),
            "known": len(self.games) - len(new),
            "doubtful": len({f.game for f in findings if f.game and f.kind == "slip"}),
            "notices": notices[:NOTICES_SHOWN],
            "more_notices": len(notices[NOTICES_SHOWN:]),
            "page_size": GAMES_ON_A_PAGE,
            "presets": PRESETS,
            "orders": _ORDERS,
            "rows_of": sheet_rows,
            "rule_of": scoring_in_words,
        }

    def remember(self) -> None:
        """Take in the fields of the page."""
        self.choices |= self.form._fields

    @action
    def note(self) -> None:
        self.remember()

    @action
    def reread(self) -> None:
        before, (games, near) = dict(self.choices), (len(self.games), self.near)
        untouched = {
            f"date-{at}"
            for at, day in enumerate(self.reading.rounds.drop_duplicates("game")["date"])
            if (self.choices | self.form._fields).get(f"date-{at}")
            == ("" if pd.isna(day) else str(day.date()))
        }
        self.remember()
        self._read()
        # What was settled for a game or a name holds only while that is still in its place.
        moved = len(self.games) != games or self.choices["dayfirst"] != before["dayfirst"]
        stale = ("date-", "keep-") * moved + ("merge-",) * (self.near != near)
        self.choices = {
            k: v for k, v in self.choices.items() if k not in untouched and not k.startswith(stale)
        }

    @action
    def leaf(self, first: int) -> None:
        self.remember()
        self.first = max(0, min(int(first), len(self.games) - 1))

    @move
    def add(self) -> None:
        self.remember()
        club, words, rounds = self.form._club, self.form._words, self._chosen()
        left_out = [
            g for at, g in enumerate(self.games) if not self.choices.get(f"keep-{at}", True)
        ]
        chosen = rounds[~rounds["game"].isin(left_out)]
        added = queries.add_with_merges(club, chosen, self.choices["label"], self._merges())
        self.form._finish()
        self.form._tell(
            words("sheets.added", count=len(added)) + " " + words("importer.in_the_pad")
        )


def _is_of_dates(finding: Finding) -> bool:
    """The page asks about these, instead of showing them."""
    return finding.message.key == "sheets.two_way_date"
