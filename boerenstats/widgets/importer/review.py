"""The page that shows the games as they were understood, before they are added."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from boerenstats.club import Club, queries
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.points import PRESETS, scoring_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import clean_date
from boerenstats.sheets import (
    ENCODINGS,
    File,
    Finding,
    Options,
    Reading,
    SheetError,
    columns_in,
    read_files,
)
from boerenstats.widgets.screen import Fields, Host, Page, action, move

_GAMES_ON_A_PAGE = 10
_NOTICES_SHOWN = 20
_CHOICES = ("scoring", "own_rule", "dayfirst", "encoding", "columns", "headings", "label")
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
class ShownGame:
    """One game of the page."""

    facts: Facts
    file: str
    findings: list[Finding]
    known: bool  # whether the club has it already

    def doubts(self, number: int, player: str | None) -> bool:
        """Whether a finding is about this player's cell or, without a player, the whole round."""
        return any((f.round, f.player) == (number, player) for f in self.findings)


class ReviewPage(Page):
    """What was read, and the choices that are still open.

    `back` is the page that it came from, and `done` is called once the games are in the club.
    A sheet that was typed into the grid comes with the choices that are `known` for it.
    """

    template = "widgets/importer/review.html"

    def __init__(
        self,
        host: Host,
        club: Club,
        files: list[File],
        *,
        back: Page,
        done: Callable[[], None],
        **known: str,
    ) -> None:
        super().__init__(host)
        self._club, self._files, self._back, self._done = club, files, back, done
        self._id = secrets.token_hex(4)
        self.typed = bool(known)
        self.choices: Fields = dict.fromkeys(_CHOICES, "") | known
        self.first = 0  # the place of the first game on the page
        self.assumed = False  # whether a sheet has no points
        self.example: dict[str, Any] | None = None  # a date that can be read in two ways
        self._read()

    def moment(self) -> str:
        return self._id  # a late tap on Add must not add the next sheet

    def context(self) -> dict[str, Any]:
        rounds, findings = self._dated_rounds(), self.reading.findings
        new = queries.new_games(self._club, rounds)
        notices = [f for f in findings if f.game is None and not _is_of_dates(f)]
        return {
            "shown": self._shown(rounds, new),
            "wanted": len(new.intersection(self._kept())),
            "known": len(self.games) - len(new),
            "doubtful": len({f.game for f in findings if f.game and f.kind == "slip"}),
            "notices": notices[:_NOTICES_SHOWN],
            "more_notices": len(notices[_NOTICES_SHOWN:]),
            "page_size": _GAMES_ON_A_PAGE,
            "presets": PRESETS,
            "orders": _ORDERS,
            "encodings": ENCODINGS if isinstance(self._files[0].load(), bytes) else (),
            "rows_of": sheet_rows,
            "rule_of": scoring_in_words,
        }

    @action
    def note(self) -> None:
        self.choices |= self.host.fields

    @action
    def reread(self) -> None:
        """Read again by the new choices, and forget those for games or names that have moved."""
        dayfirst, games, near = self.choices["dayfirst"], len(self.games), self.near
        self.note()
        for at, day in enumerate(self.reading.rounds.drop_duplicates("game")["date"]):
            if self.choices.get(f"date-{at}") == ("" if pd.isna(day) else str(day.date())):
                del self.choices[f"date-{at}"]  # it was shown, not typed
        self._read()
        if (self.choices["dayfirst"], len(self.games)) != (dayfirst, games):
            self._forget("date-", "keep-")
        if self.near != near:
            self._forget("merge-")

    @action
    def leaf(self, first: int) -> None:
        self.note()
        self.first = max(0, min(int(first), len(self.games) - 1))

    @action
    def back(self) -> None:
        self.host.open(self._back)

    @move
    def add(self) -> None:
        self.note()
        rounds, words = self._dated_rounds(), self.host.words
        merges = [pair for at, pair in enumerate(self.near) if self.choices.get(f"merge-{at}")]
        kept = rounds[rounds["game"].isin(self._kept())]
        added = queries.add_with_merges(self._club, kept, self.choices["label"], merges)
        self._done()
        self.host.tell(f"{words('sheets.added', count=len(added))} {words('importer.in_the_pad')}")

    def _read(self) -> None:
        options = self._options()
        self.refusal: SheetError | None = None
        try:
            self.reading = read_files(self._files, options, quiet=True)
        except SheetError as refusal:
            self.reading, self.refusal = Reading(frame_of([])), refusal
        rounds, findings = self.reading.rounds, self.reading.findings
        self.assumed |= bool(self.reading.assumed)
        self.example = next((f.message.fields for f in findings if _is_of_dates(f)), self.example)
        self.games: list[str] = rounds["game"].unique().tolist()
        last_page = max(len(self.games) - 1, 0) // _GAMES_ON_A_PAGE
        self.first = min(self.first, last_page * _GAMES_ON_A_PAGE)
        named = set(rounds["player"].unique())
        self.near = [pair for pair in self._club.near_names(rounds) if named.intersection(pair)]

    def _options(self) -> Options:
        choices = self.choices
        columns = choices["headings"].strip() or choices["columns"]
        return Options.of(
            choices["own_rule"].strip() or choices["scoring"] or None,
            columns_in(columns) if columns else None,
            {"day": True, "month": False}.get(choices["dayfirst"]),
            choices["encoding"] or None,
        )

    def _forget(self, *prefixes: str) -> None:
        self.choices = {k: v for k, v in self.choices.items() if not k.startswith(prefixes)}

    def _kept(self) -> list[str]:
        return [game for at, game in enumerate(self.games) if self.choices.get(f"keep-{at}", True)]

    def _dated_rounds(self) -> pd.DataFrame:
        """The rounds with the dates that were typed."""
        rounds = self.reading.rounds.copy()
        for at, game in enumerate(self.games):
            if f"date-{at}" in self.choices:
                day = clean_date(self.choices[f"date-{at}"] or None)
                rounds.loc[rounds["game"] == game, "date"] = pd.Timestamp(day) if day else pd.NaT
        return rounds

    def _shown(self, rounds: pd.DataFrame, new: set[str]) -> list[ShownGame]:
        on_page = rounds["game"].isin(self.games[self.first : self.first + _GAMES_ON_A_PAGE])
        return [
            ShownGame(
                facts,
                self.reading.files[facts.id],
                [finding for finding in self.reading.findings if finding.game == facts.id],
                known=facts.id not in new,
            )
            for facts in facts_from(rounds[on_page])
        ]


def _is_of_dates(finding: Finding) -> bool:
    """The page asks about these, instead of showing them."""
    return finding.message.key == "sheets.two_way_date"
