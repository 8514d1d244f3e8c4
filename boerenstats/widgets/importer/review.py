"""The page that shows the games as they were understood, before they are added."""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from boerenstats.club import Club, queries
from boerenstats.club.importing.adding import Added
from boerenstats.club.importing.files import Delivery
from boerenstats.club.importing.outcomes import Offer, Outcome, first_dealers, with_dealers
from boerenstats.copies.differences import in_words
from boerenstats.copies.document import Answers
from boerenstats.scoring import StaleError
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.rule_words import scoring_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import clean_date, clean_label, is_ahead
from boerenstats.sheets import ENCODINGS, Finding, Reading
from boerenstats.text import BoerenstatsError, Message
from boerenstats.widgets.importer.question import QuestionPage
from boerenstats.widgets.importer.sources import Sources
from boerenstats.widgets.screen import Fields, Host, Page, Place, action, move

_GAMES_ON_A_PAGE = 10
_NOTICES_SHOWN = 20
_CHOICES = ("scoring", "own_rule", "encoding", "label", "dealer")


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
        self._tried: tuple[object, Added, BoerenstatsError | None] | None = None
        self._read_anew()

    def show(self) -> None:
        """Open the sheet that the user was looking at, or the next question, or else this page."""
        put_off = self.choices.get("put off", [])
        for question in self.inquiry.open:
            if not set(question.files) <= set(put_off):
                self.choices.setdefault("asking", {"file": question.files[0]})
        if state := self.choices.pop("asking", None):
            findings = self.delivery.reading.findings
            self.host.open(
                QuestionPage(self, self._club, self.inquiry, state, findings, done=self._asked)
            )
            self.choices["asking"] = state
        else:
            self.host.open(self)

    def _asked(self, answered: bool) -> None:
        file = self.choices.pop("asking")["file"]
        if answered:
            self.choices["scoring"] = str(self.inquiry.chosen_rule or "")
            self._read_files()
        else:
            alike = (question.files for question in self.inquiry.open if file in question.files)
            self.choices.setdefault("put off", []).extend(next(alike, []))
        self.show()

    def place(self) -> Place:
        """Where the sheet came from."""
        if self.typed:
            return {"page": f"review of {self.typed}"}
        return {"page": "pasted" if isinstance(self.sources.files[0].load(), str) else "uploaded"}

    def moment(self) -> str:
        return self._id  # a late tap on Add must not add the next sheet

    def context(self) -> dict[str, Any]:
        (trial, problem), findings = self._trial(), self.delivery.reading.findings
        kinds = Counter[str]()
        for at, outcome in enumerate(trial.outcomes):
            if outcome.differences and self._replaces(at):
                kinds["replaced"] += 1
            elif self._keeps(at):
                kinds[outcome.kind] += 1
        notices = [f for f in findings if f.game is None]
        notices.sort(key=lambda found: found.kind == "notice")
        shown = self._shown(trial)
        seated = (player for game in shown for player in game.offer.facts.seats)
        return {
            "shown": shown,
            "colors": queries.colors_of(self._club, seated),
            "problem": self.refusal or problem,
            "remembers": bool(self._answers()),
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
            "newcomers": self._newcomers(),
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
        self._read_anew()
        self.show()

    @action
    def score_by(self) -> None:
        self.inquiry.choose_rule(Scoring.parse(self.choices["scoring"]))
        self._read_files()

    def _read_anew(self) -> None:
        self.inquiry = self.sources.inquiry(self._club)
        self._read_files()

    @action
    def answer_name(self, at: int, same: bool) -> None:
        self.choices[f"apart-{at}" if same else f"merge-{at}"] = False

    @action
    def leave_out(self, name: str) -> None:
        try:
            self.inquiry.leave_out(name, self._newcomers().get(name, []))
        finally:
            self._read_files()
        self.host.tell(self.host.words("asking.name_left_out", name=name))

    @action
    def explain(self, file: str = "", cell: str = "") -> None:
        """Show the cells of a file, perhaps at a `cell`."""
        self.choices["asking"] = {"file": file or self.host.fields["file"], "cell": cell}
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

    def _read_files(self) -> None:
        self.refusal: BoerenstatsError | None = None
        try:
            self.delivery = self.sources.read(self.inquiry)
        except BoerenstatsError as refusal:
            self.delivery, self.refusal = Delivery(Reading(frame_of([]))), refusal
        self.refused = self.refusal and _first_refused(self.refusal)
        findings, self._tried = self.delivery.reading.findings, None
        unread = [found.file for found in findings if found.kind == "unread"]
        unread += [self.refused.file] if self.refused else []
        self.with_cells = set(filter(self.inquiry.grids, set(unread[:_NOTICES_SHOWN])))
        near = self._near_names()
        self.near = dict(zip(self.sources.numbers("pairs", map(ascii, near)), near, strict=True))
        self._numbers = self.sources.game_numbers(self.delivery.offers)
        self.games = list(range(len(self.delivery.offers)))  # the offers, in the order shown
        last_page = max(len(self.games) - 1, 0) // _GAMES_ON_A_PAGE
        self.first = min(self.first, last_page * _GAMES_ON_A_PAGE)
        self._put_choices_first()

    def _put_choices_first(self) -> None:
        """Show first the games that need a choice, then those with slips, and last the club's."""
        outcomes, offers = self._trial()[0].outcomes, self.delivery.offers
        doubtful = {found.game for found in self.delivery.reading.findings if found.kind == "slip"}
        self.games.sort(key=lambda at: offers[at].facts.id not in doubtful)
        self.games.sort(key=lambda at: outcomes[at].kind == "known")
        self.games.sort(key=lambda at: not outcomes[at].differences and outcomes[at].twin is None)

    def _near_names(self) -> list[tuple[str, str]]:
        seats = [(name, o.facts.id) for o in self.delivery.offers for name in o.facts.seats]
        named = {name for name, _ in seats}
        merged = {name for name, _ in self.delivery.people.merges}
        near = self._club.near_names(pd.DataFrame(seats, columns=["player", "game"]))
        return [pair for pair in near if named.intersection(pair) and merged.isdisjoint(pair)]

    def _newcomers(self) -> dict[str, list[str]]:
        """The new names in the games to add, but for those that are to be merged."""
        kept = (offer for at, offer in enumerate(self.delivery.offers) if self._keeps(at))
        merged = {name for name, _ in self._pairs("merge") + self.delivery.people.merges}
        found = self.inquiry.newcomers(self._club, kept)
        return {name: files for name, files in found.items() if name not in merged}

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
        """Who can have dealt first, by their value in the list."""
        dealers = first_dealers(self.delivery.offers)
        return {f"{'name' if isinstance(who, str) else 'seat'} {who}": who for who in dealers}

    def _pairs(self, answer: str) -> list[tuple[str, str]]:
        """The like names that are to "merge", or to stay "apart"."""
        return [pair for at, pair in self.near.items() if self.choices.get(f"{answer}-{at}")]

    def _replaces(self, at: int) -> bool:
        return bool(self.choices.get(self.field("replace", at)))

    def _keeps(self, at: int) -> bool:
        return self._replaces(at) or bool(self.choices.get(self.field("keep", at), True))

    def _answers(self) -> Answers:
        return {} if self.typed else self.inquiry.to_remember()

    def _add(self, offers: list[Offer], *, trial: bool) -> Added:
        people = self.delivery.people
        people = replace(people, apart=people.apart + self._pairs("apart"))
        merges = {"merges": self._pairs("merge"), "people": people, "answered": self._answers()}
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
