"""Taking games into the club: each once, and never over the club's own without being asked."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple, get_args

from boerenstats.club import backups, plans, players, tables, twins
from boerenstats.club.errors import ClubError
from boerenstats.club.near_names import note_apart, person_key
from boerenstats.club.offers import Kind, Offer, Outcome
from boerenstats.club.reading import read_rounds
from boerenstats.files import Database
from boerenstats.scoring.copies import Copy, copies_in
from boerenstats.scoring.differences import Comparison, compare
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game_ids import fingerprint_in, free_id, random_id, sheet_id
from boerenstats.scoring.identity import Register, is_repeat, looks_alike
from boerenstats.scoring.limits import check_change, check_storable
from boerenstats.scoring.names import clean_names, name_key
from boerenstats.scoring.plans import Plan
from boerenstats.scoring.updating import with_rounds_of
from boerenstats.text import Message

_WORTH_A_BACKUP = 5  # new games in one import, however recent the last backup is
Merges = Iterable[tuple[str, str]]  # a name, and the name that it goes into


class Added(NamedTuple):
    """What became of each offer, and what there is to say of the merges and competitions."""

    outcomes: list[Outcome]
    notices: list[Message]

    def games(self, kind: Kind) -> list[str]:
        """The ids of the games with this outcome."""
        return [outcome.game for outcome in self.outcomes if outcome.kind == kind]

    def counts(self) -> list[Message]:
        """How many games were added, and how many had each other outcome."""
        counts = {kind: len(self.games(kind)) for kind in get_args(Kind)}
        return [Message(f"copies.count_{k}", count=n) for k, n in counts.items() if n or k == "new"]

    def messages(self, option: str | None = None) -> list[Message]:
        """All that the user should hear. `option` is how they ask to replace."""
        return self.notices + [said for one in self.outcomes for said in one.messages(option)]


@dataclass
class People:
    """What other clubs know of their players besides the games. A plan has its club's number."""

    merges: list[tuple[str, str]] = field(default_factory=list)
    colors: dict[str, str] = field(default_factory=dict)
    competitions: list[tuple[int, Plan]] = field(default_factory=list)
    apart: list[tuple[str, str]] = field(default_factory=list)

    def plans_with(self, offers: Sequence[Offer], outcomes: Sequence[Outcome]) -> Iterator[Plan]:
        """The competitions, with the id that each of their games has been given."""
        ids = defaultdict[int | None, dict[str, str]](dict)
        for offer, outcome in zip(offers, outcomes, strict=True):
            ids[offer.club][offer.facts.id] = outcome.game
        return (plan.renamed(str, ids[club]) for club, plan in self.competitions)

    def colors_to_take(self, own: dict[str, str]) -> dict[str, str]:
        """The colours of the newcomers, but for those that the club's `own` players have."""
        names, taken = set(map(name_key, own)), set(own.values())
        new = {name: color for name, color in self.colors.items() if name_key(name) not in names}
        return {name: color for name, color in new.items() if color not in taken}


def add(
    file: Database,
    offers: Sequence[Offer],
    label: str | None = None,
    *,
    merges: Merges = (),
    people: People | None = None,
    replace_all: bool = False,
    trial: bool = False,
) -> Added:
    """Make the merges and take the offers, all or none. A `trial` leaves the file as it is.

    The user's own `merges` must be possible; of another club's `people`, those that are. With
    `replace_all`, the first copy of each game is taken even if it differs.
    """
    if trial:
        with file.reading() as db:
            contents = db.serialize()
    with file.in_memory(contents) if trial else file.writing() as db:
        people, known = people or People(), players.colors(db)
        notices = [said for pair in people.merges for said in _adopt(db, *pair)]
        for name, into in merges:
            players.enrol(db, [into])
            notices += twins.merge(db, name, into)
        intake = _Intake(db, label, replace_all, any(o.club is not None for o in offers))
        outcomes: list[Outcome] = []
        for _, source in groupby(offers, key=lambda offer: offer.club):
            outcomes += intake.take(list(source))
        notices += plans.take_in(db, people.plans_with(offers, outcomes), replaces=replace_all)
        note_apart(db, people.apart)
        players.take_colors(db, people.colors_to_take(known))
    added = Added(outcomes, notices)
    if not trial:
        backups.keep(file, at_once=len(added.games("new")) >= _WORTH_A_BACKUP)
    return added


def _adopt(db: sqlite3.Connection, name: str, into: str) -> list[Message]:
    """Make another club's merge here too, if it is new and can be."""
    players.enrol(db, [into])
    with suppress(ClubError):
        spelling, person = players.look_up(db, name)
        if person == players.look_up(db, into)[1]:
            return []
        if person != spelling:
            cause = Message("copies.counts_as", name=name, other=players.person_of(db, person)[1])
            return [Message("copies.not_merged", name=name, other=into, cause=cause)]
    try:
        return [Message("copies.merged", name=name, other=into), *twins.merge(db, name, into)]
    except ClubError as refusal:
        return [Message("copies.not_merged", name=name, other=into, cause=refusal)]


class _Stored(NamedTuple):
    """A game of the club."""

    number: int
    facts: Facts
    ids: dict[str, int]
    deleted: bool
    changed: float | None
    undone: bool  # whether it has had a change besides its undo steps, such as an undo


class _Intake:
    """One import, within its transaction."""

    def __init__(
        self, db: sqlite3.Connection, label: str | None, replace_all: bool, with_deleted: bool
    ) -> None:
        self._db, self._label, self._person = db, label, person_key(db)
        self._replace_all, self._register = replace_all, Register()
        self._settled: set[str] = set()  # the games of which an earlier source had a copy
        self._ids: dict[str, bool] = dict(db.execute("SELECT id, deleted FROM games"))
        for copy in copies_in(read_rounds(db, "1", {}), self._person):
            if with_deleted or not self._ids[copy.id]:
                self._register.add(replace(copy, deleted=bool(self._ids[copy.id])))
        for game, deleted in self._ids.items():  # those without a completed round
            if game not in self._register.games and (with_deleted or not deleted):
                self._register.add(self._copy(self._load(game)))

    def take(self, offers: list[Offer]) -> Iterator[Outcome]:
        """Take the games of one source."""
        copies = [self._as_offered(offer) for offer in offers]
        mates: set[str] = set()
        for offer, copy, known in zip(offers, copies, self._register.match(copies), strict=True):
            if known is None and offer.club is None:
                known = self._register.find(copy, lambda a, b: a.id in mates and is_repeat(a, b))
            outcome = self._update(offer, known.id) if known else self._insert(offer, copy)
            mates.add(outcome.game)
            yield outcome
        self._settled |= mates

    def _as_offered(self, offer: Offer) -> Copy:
        copy = self._copy(offer)
        by_its_date = offer.redated and offer.club is None and fingerprint_in(copy.id)
        return replace(copy, id=sheet_id(copy.written_mark, copy.date)) if by_its_date else copy

    def _copy(self, game: Offer | _Stored) -> Copy:
        scored = game.changed is not None
        return Copy.of(game.facts, self._person, scored=scored, deleted=game.deleted)

    def _load(self, game: str) -> _Stored:
        query = """SELECT game, deleted, changed,
                   revision > (SELECT count(*) FROM undo WHERE undo.game = games.game)
                   FROM games WHERE id = ?"""
        number, deleted, changed, undone = self._db.execute(query, (game,)).fetchone()
        facts, ids = tables.load(self._db, number)
        return _Stored(number, facts, ids, bool(deleted), changed, bool(undone))

    def _insert(self, offer: Offer, copy: Copy) -> Outcome:
        facts = offer.facts
        clean_names(facts.seats)
        facts = replace(facts, label=self._label or facts.label)
        # A club of an earlier release may have a wrong year, which must not bar its other games.
        check_storable(facts if offer.club is None else replace(facts, date=None))
        if self._ids.get(facts.id) and facts.id not in self._register.games:
            # The deleted game stays among the deleted, with whatever was corrected in it.
            self._db.execute("UPDATE games SET id = ? WHERE id = ?", (random_id(), facts.id))
            del self._ids[facts.id]
        game = free_id(facts.id, self._ids)
        tables.insert(self._db, replace(facts, id=game), offer.deleted, offer.changed)
        self._ids[game] = offer.deleted
        return self._registered("new", replace(copy, id=game), [])

    def _update(self, offer: Offer, game: str) -> Outcome:
        stored = self._load(game)
        ours, theirs = self._copy(stored), self._as_ours(offer, stored)
        seen = self._compare(stored, replace(offer, facts=theirs))
        kind: Kind
        if seen.further and not seen.conflicts:
            kind, differences = "continued", seen.remarks
        elif not (differences := seen.conflicts + seen.remarks + seen.additions):
            return Outcome("known", game, ours.title, [])
        elif offer.replaces or (self._replace_all and game not in self._settled):
            kind = "replaced"
        else:
            return Outcome("differs", game, ours.title, differences)
        facts = with_rounds_of(stored.facts, theirs) if offer.changed is None else theirs
        self._write(stored, facts, offer)
        return self._registered(kind, self._copy(self._load(game)), differences)

    def _as_ours(self, offer: Offer, stored: _Stored) -> Facts:
        """The offer with the club's id and spellings, and its date and label if it has none."""
        ours = stored.facts
        spellings = {self._person(name): name for name in ours.seats}
        facts = offer.facts.renamed(lambda name: spellings.get(self._person(name), name))
        clean_names(facts.seats)
        label = None if self._label and ours.label else facts.label
        return replace(facts, id=ours.id, date=facts.date or ours.date, label=label or ours.label)

    def _compare(self, stored: _Stored, offer: Offer) -> Comparison:
        """As `compare`, and also by what only a game that was scored on a pad has."""
        ours, theirs = self._copy(stored), self._copy(offer)
        seen = compare(ours, theirs)
        if seen.further and stored.changed is not None:
            seen.conflicts.extend(_would_be_lost(stored, offer))
            seen.remarks.extend(_other_plans(stored.facts, offer))
        if ours.stopped and theirs.finished and len(ours.rounds) == len(theirs.rounds):
            return seen._replace(further=False)
        level = ours.progress == theirs.progress and not (seen.conflicts or seen.remarks)
        if level and offer.changed is not None and offer.facts != stored.facts:
            if stored.changed is None:  # the club has it from a table, and loses nothing
                return seen._replace(further=True)
            seen.remarks.extend([] if seen.additions else [Message("copies.details")])
        return seen

    def _write(self, stored: _Stored, facts: Facts, offer: Offer) -> None:
        db = self._db
        check_change(stored.facts, facts)
        ids = players.enrol(db, facts.seats) | stored.ids
        tables.revise(
            db, stored.number, tables.rows_of(stored.facts, ids), tables.rows_of(facts, ids)
        )
        unseated = [(ids[name],) for name in stored.facts.seats if name not in facts.seats]
        db.executemany("UPDATE players SET in_undo = 1 WHERE id = ?", unseated)
        state = offer.deleted, offer.changed or stored.changed, stored.number
        db.execute("UPDATE games SET deleted = ?, changed = ? WHERE game = ?", state)

    def _registered(self, kind: Kind, copy: Copy, differences: list[Message]) -> Outcome:
        self._register.add(copy)
        twin = self._register.find(copy, looks_alike)
        in_twin = compare(copy, twin).conflicts if twin else None
        return Outcome(kind, copy.id, copy.title, differences, in_twin)


def _would_be_lost(stored: _Stored, offer: Offer) -> Iterator[Message]:
    """What was done to the club's game on a pad that a further copy would wipe out."""
    ours, theirs, whole = stored.facts, offer.facts, offer.changed is not None
    if (stored.changed or 0) > (offer.changed or 0) and (whole or stored.undone):
        yield Message("copies.older")
    if whole and (missing := [player for player in ours.seats if player not in theirs.seats]):
        yield Message("copies.without", ours=missing)
    adjusted = {(a.player, a.points) for a in theirs.adjustments}
    for waiting in (a for a in ours.adjustments if a.round is None and a.player in theirs.seats):
        if (waiting.player, waiting.points) not in adjusted:
            yield Message("copies.no_adjustment", player=waiting.player)


def _other_plans(ours: Facts, offer: Offer) -> Iterator[Message]:
    """That a further copy went on with other players or hands than the club's game was to."""
    theirs = offer.facts
    planned = [played.cards for played in ours.rounds] + list(ours.upcoming)
    dealt = [played.cards for played in theirs.rounds] + list(theirs.upcoming)
    other_hands = any(
        cards not in (None, plan) for plan, cards in zip(planned, dealt, strict=False)
    )
    if other_hands or ours.away & set(theirs.present):
        yield Message("copies.details")
