"""The page that shows the games as they were understood, before they are added."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from boerenstats.club import Club, queries
from boerenstats.club.adding import Added
from boerenstats.club.importing import Delivery
from boerenstats.club.offers import Offer, Outcome, lacks_dealers, with_dealers
from boerenstats.scoring import StaleError
from boerenstats.scoring.differences import in_words
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.points import PRESETS
from boerenstats.scoring.rule_words import scoring_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import clean_date, clean_label, is_ahead
from boerenstats.sheets import ENCODINGS, Finding, Reading
from boerenstats.text import BoerenstatsError, Message
from boerenstats.widgets.importer.layout import LayoutPage, lines_of
from boerenstats.widgets.importer.sources import Sources
from boerenstats.widgets.screen import Fields, Host, Page, Place, action, move

_GAMES_ON_A_PAGE = 10
_NOTICES_SHOWN = 20
_CHOICES = ("scoring", "own_rule", "dayfirst", "encoding", "columns", "label", "dealer")
# The refusals that are a question, and the `columns` that answer each.
_ANSWERS = {
    "sheets.points_or_totals": ("points", "total"),
    "sheets.finals_only": ("final", "points", "total"),
}
_ORDERS = (
    "bid,tricks",
    "bid,points",
    "bid,total",
    "bid,tricks,points",
    "bid,tricks,total",
    "points",
    "total",
    "final",
)


@dataclass(frozen=True)
class ShownGame:
    """One game of the page."""

    at: int  # its place among the offers
    offer: Offer
    findings: list[Finding]
    outcome: Outcome  # what adding it would do

    def doubts(self, number: int, player: str | None) -> bool:
        """Whether a finding is about this player's cell or, without a player, the whole round."""
        return any((f.round, f.player) == (number, player) for f in self.findings)


class ReviewPage(Page):
    """What was read, and the choices that are still open.

    `back` returns to where it came from, and `done` is called once the games are in the club.
    What is chosen goes into the `sources`, which its caller keeps for the next look at this sheet.
    A sheet that was `typed` into a page, which that names, needs no help in reading it.
    """

    template = "widgets/importer/review.html"

    def __init__(
        self,
        host: Host,
        club: Club,
        sources: Sources,
        *,
        back: Callable[[], None],
        done: Callable[[], None],
        typed: str = "",
    ) -> None:
        super().__init__(host)
        self._club, self.sources, self._back, self._done = club, sources, back, done
        self._id = secrets.token_hex(4)
        self.typed = typed
        self.choices = choices = sources.choices
        choices |= dict.fromkeys(_CHOICES, "") | choices
        self.first: int = choices.get("first", 0)  # the place of the first game on the page
        self.assumed = False  # whether a sheet has no points
        self.example: dict[str, Any] | None = None  # a date that can be read in two ways
        self._tried: tuple[object, Added, BoerenstatsError | None] | None = None
        answers = {name: choices[name] for name in ("scoring", "dayfirst") if choices[name]}
        if answers:  # a reading without them brings up their questions again
            choices |= dict.fromkeys(answers, "")
            self._read()
            choices |= answers
        self._read()
        self._put_choices_first()

    def show(self) -> None:
        """Open this page, or the sheet's cells if the user was saying what those are."""
        if "explaining" in self.choices:
            findings = self.delivery.reading.findings
            self.host.open(LayoutPage(self, self.sources, findings, done=self._read_anew))
        else:
            self.host.open(self)

    def place(self) -> Place:
        """Where the sheet came from."""
        if self.typed:
            return {"page": f"review of {self.typed}"}
        return {"page": "pasted" if isinstance(self.sources.files[0].load(), str) else "uploaded"}

    def moment(self) -> str:
        return self._id  # a late tap on Add must not add the next sheet

    def context(self) -> dict[str, Any]:
        (trial, problem), findings = self._trial(), self.delivery.reading.findings
        kinds = Counter(
            "replaced" if outcome.differences and self._replaces(at) else outcome.kind
            for at, outcome in enumerate(trial.outcomes)
            if self._keeps(at)
        )
        notices = [f for f in findings if f.game is None and not _is_of_dates(f)]
        notices.sort(key=lambda found: found.kind == "notice")
        return {
            "shown": self._shown(trial),
            "problem": self.refusal or problem,
            "answers": _ANSWERS,
            "lines_of": lines_of,
            "dealers": self._dealers(),
            "new": kinds["new"],
            "updated": kinds["continued"] + kinds["replaced"],
            "merged": trial.notices,
            "competitions": trial.competitions,
            "changes_players": trial.changes_players,
            "deleted": kinds["deleted"],
            "known": len(trial.games("known")),
            "differing": kinds["differs"],
            "doubtful": len({f.game for f in findings if f.game and f.kind == "slip"}),
            "notices": notices[:_NOTICES_SHOWN],
            "more_notices": len(notices[_NOTICES_SHOWN:]),
            "page_size": _GAMES_ON_A_PAGE,
            "presets": PRESETS,
            "orders": _ORDERS,
            "encodings": ENCODINGS if isinstance(self.sources.files[0].load(), bytes) else (),
            "is_ahead": is_ahead,
            "rows_of": sheet_rows,
            "rule_of": scoring_in_words,
            "in_words": in_words,
        }

    def keep_edits(self, edited: Fields) -> None:
        self.choices |= edited

    def field(self, what: str, at: int) -> str:
        """The name of a game's input, which stays with the game wherever it comes to stand."""
        return f"{what}-{self._numbers[at]}"

    @action
    def note(self) -> None:
        """Show what follows from a choice."""

    @action
    def reread(self) -> None:
        for file in self.sources.files if "columns" in self.host.edited else ():
            self.sources.said(file.name).pop("columns", None)
        self._read_anew()

    def _read_anew(self) -> None:
        self._read()
        self._put_choices_first()

    @action
    def answer_name(self, at: int, same: bool) -> None:
        self.choices[f"apart-{at}" if same else f"merge-{at}"] = False

    @action
    def answer_numbers(self, file: str, role: str) -> None:
        self.sources.said(file)["columns"] = [role]
        self._read_anew()

    @action
    def explain(self, file: str = "", **where: str) -> None:
        """Show the cells of a file, at a `cell` or with a `line` picked."""
        self.choices["explaining"] = {"file": file or self.host.fields["file"]} | where
        self.show()

    @action
    def leaf(self, first: int) -> None:
        self.first = self.choices["first"] = max(0, min(int(first), len(self.games) - 1))

    @action
    def back(self) -> None:
        self._back()

    @move
    def add(self) -> None:
        seen = self._tried and self._tried[1]
        if ahead := self._unconfirmed_dates():
            self.first = self.games.index(ahead[0]) // _GAMES_ON_A_PAGE * _GAMES_ON_A_PAGE
            raise BoerenstatsError("importer.date_ahead", date=self._offers()[ahead[0]].facts.date)
        if self._trial()[0] != seen and any(map(self._replaces, self.games)):
            raise StaleError("importer.club_changed")
        # The games that the club has come along, so that no other is taken for one of them.
        offers, words = enumerate(self._offers()), self.host.words
        kept = [replace(o, replaces=self._replaces(at)) for at, o in offers if self._keeps(at)]
        added = self._add(kept, trial=False)
        self._done()
        self.host.tell(" ".join(map(words.say, [*added.counts(), Message("importer.in_the_pad")])))

    def _read(self) -> None:
        self.sources.options("")  # a choice that cannot be is no fault of the sheet
        self.refusal: BoerenstatsError | None = None
        try:
            self.delivery = self.sources.read()
        except BoerenstatsError as refusal:
            self.delivery, self.refusal = Delivery(Reading(frame_of([]))), refusal
        self.refused = self.refusal and _first_refused(self.refusal)
        shown = self.refused and not self.typed and self.refused.file
        self.cells = self.sources.grids(shown)[:1] if shown else []
        reading, self._tried = self.delivery.reading, None
        unread = [found.file for found in reading.findings if found.kind == "unread"]
        self.with_cells = set(filter(self.sources.grids, set(unread[:_NOTICES_SHOWN])))
        self.assumed |= bool(reading.assumed)
        dates = (f.message.fields for f in reading.findings if _is_of_dates(f))
        self.example = next(dates, self.example)
        near = self._near_names()
        self.near = dict(zip(self.sources.pair_numbers(near), near, strict=True))
        self._numbers = self.sources.game_numbers(self.delivery.offers)
        self.games = list(range(len(self.delivery.offers)))  # the offers, in the order shown
        last_page = max(len(self.games) - 1, 0) // _GAMES_ON_A_PAGE
        self.first = min(self.first, last_page * _GAMES_ON_A_PAGE)

    def _put_choices_first(self) -> None:
        """Show first the games that need a choice, then those with slips, and last the club's."""
        outcomes, offers = self._trial()[0].outcomes, self.delivery.offers
        doubtful = {found.game for found in self.delivery.reading.findings if found.kind == "slip"}
        self.games.sort(key=lambda at: offers[at].facts.id not in doubtful)
        self.games.sort(key=lambda at: outcomes[at].kind == "known")
        self.games.sort(key=lambda at: not outcomes[at].differences and outcomes[at].twin is None)

    def _near_names(self) -> list[tuple[str, str]]:
        seats = [(name, o.facts.id) for o in self.delivery.offers for name in o.facts.seats]
        named, merged = (
            {name for name, _ in seats},
            {name for name, _ in self.delivery.people.merges},
        )
        near = self._club.near_names(pd.DataFrame(seats, columns=["player", "game"]))
        return [pair for pair in near if named.intersection(pair) and merged.isdisjoint(pair)]

    def _offers(self) -> list[Offer]:
        """The games with the dates that were typed, and the dealer that was chosen."""
        offers = list(self.delivery.offers)
        for at, offer in enumerate(offers):
            day = clean_date(self.choices.get(self.field("date", at), offer.facts.date) or None)
            offers[at] = replace(offer, facts=replace(offer.facts, date=day))
        return with_dealers(offers, self._dealers().get(self.choices["dealer"]))

    def _unconfirmed_dates(self) -> list[int]:
        """The games to add whose day is still to come, and was not said to be right."""
        days, outcomes = [offer.facts.date for offer in self._offers()], self._trial()[0].outcomes
        ahead = [at for at in self.games if is_ahead(days[at]) and outcomes[at].kind != "known"]
        sure = {at for at in ahead if self.choices.get(self.field(f"sure-{days[at]}", at))}
        return [at for at in ahead if self._keeps(at) and at not in sure]

    def _dealers(self) -> dict[str, str | int]:
        """Who can have dealt first in all the games that do not say: a name, or a seat."""
        games = (offer.facts for offer in self.delivery.offers)
        tables = {facts.rounds[0].players for facts in games if lacks_dealers(facts)}
        names = [name for name in min(tables, default=()) if all(name in t for t in tables)]
        seats = [*range(1, min(map(len, tables)) + 1), -1] if len(tables) > 1 else []
        return {f"seat {n}": n for n in seats} | {f"name {name}": name for name in names}

    def _pairs(self, answer: str) -> list[tuple[str, str]]:
        """The like names that are to "merge", or to stay "apart"."""
        return [pair for at, pair in self.near.items() if self.choices.get(f"{answer}-{at}")]

    def _replaces(self, at: int) -> bool:
        return bool(self.choices.get(self.field("replace", at)))

    def _keeps(self, at: int) -> bool:
        return self._replaces(at) or bool(self.choices.get(self.field("keep", at), True))

    def _add(self, offers: list[Offer], *, trial: bool) -> Added:
        people = self.delivery.people
        people = replace(people, apart=people.apart + self._pairs("apart"))
        merges = {"merges": self._pairs("merge"), "people": people}
        return queries.add(
            self._club, offers, clean_label(self.choices["label"]), trial=trial, **merges
        )

    def _trial(self) -> tuple[Added, BoerenstatsError | None]:
        """What adding all of the games would do. If that is refused, each counts as new."""
        offers = self._offers()
        key = (
            queries.stamp(self._club),
            [offer.facts.date for offer in offers],
            self._pairs("merge"),
            self.choices["dealer"],
        )
        if self._tried is None or self._tried[0] != key:
            try:
                self._tried = key, self._add(offers, trial=True), None
            except BoerenstatsError as problem:
                unknown = Outcome("new", "", Message("sheets.game"), [])
                self._tried = key, Added([unknown] * len(offers), []), problem
        return self._tried[1:]

    def _shown(self, trial: Added) -> list[ShownGame]:
        offers, findings = self._offers(), self.delivery.reading.findings
        return [
            ShownGame(
                at,
                offers[at],
                [finding for finding in findings if finding.game == offers[at].facts.id],
                trial.outcomes[at],
            )
            for at in self.games[self.first : self.first + _GAMES_ON_A_PAGE]
        ]


def _first_refused(refusal: BoerenstatsError) -> Finding | None:
    """The file that a refusal names, and its cause."""
    fields = refusal.fields.get("first", refusal).fields
    return Finding(fields["message"], file=fields["file"]) if "message" in fields else None


def _is_of_dates(finding: Finding) -> bool:
    """The page asks about these, instead of showing them."""
    return finding.message.key == "sheets.two_way_date"
