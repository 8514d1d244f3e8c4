"""Taking games into the club: each once, and never over the club's own without being asked."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, get_args

from boerenstats.club.errors import ClubError
from boerenstats.club.importing import duplicates, pocket
from boerenstats.club.importing.known_games import KnownGames
from boerenstats.club.importing.outcomes import Kind, Offer, Outcome
from boerenstats.club.storage import answers, former_names, insignia, plans, players, tables
from boerenstats.club.storage.near_names import kept_apart, note_apart, person_key
from boerenstats.competitions.plans import Plan
from boerenstats.copies.copy import Copy
from boerenstats.copies.differences import Comparison, compare
from boerenstats.copies.document import Answers, KeptGame
from boerenstats.copies.insignia import Insignia
from boerenstats.copies.updating import with_changes_of, with_rounds_of
from boerenstats.files import Database
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.game_ids import free_id, is_home_made
from boerenstats.scoring.limits import check_change, check_storable
from boerenstats.scoring.names import clean_names, find_name, name_key
from boerenstats.scoring.points import Scoring
from boerenstats.text import Message, Words, progress

Merges = Iterable[tuple[str, str]]  # a name, and the name that it goes into


class Added(NamedTuple):
    """What became of each offer, and what there is to say of the merges and competitions."""

    outcomes: list[Outcome]
    notices: list[Message]
    competitions: int = 0  # that are new, or have changed
    changes_players: bool = False

    def games(self, kind: Kind) -> list[str]:
        """The ids of the games with this outcome."""
        return [outcome.game for outcome in self.outcomes if outcome.kind == kind]

    def counts(self) -> list[Message]:
        """How many games were added, and how many had each other outcome."""
        counts = {kind: len(self.games(kind)) for kind in get_args(Kind)}
        counts["competitions"] = self.competitions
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
    answers: Answers = field(default_factory=dict)
    retired: list[str] = field(default_factory=list)
    insignia: Insignia = field(default_factory=dict)

    def renamed(self, name_of: Callable[[str], str]) -> "People":
        """With other names. A pair that so becomes one name is dropped."""

        def pairs(given: Merges) -> list[tuple[str, str]]:
            named = ((name_of(one), name_of(other)) for one, other in given)
            return [(one, other) for one, other in named if name_key(one) != name_key(other)]

        colors = {name_of(name): color for name, color in self.colors.items()}
        competitions = [(club, plan.renamed(name_of)) for club, plan in self.competitions]
        merges, apart, retired = pairs(self.merges), pairs(self.apart), map(name_of, self.retired)
        return People(merges, colors, competitions, apart, self.answers, [*retired], self.insignia)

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
    answered: Answers | None = None,
    replace_all: bool = False,
    trial: bool = False,
) -> Added:
    """Make the merges and take the offers, all or none. A `trial` leaves the file as it is.

    The user's own `merges` must be possible; of another club's `people`, those that are. With
    `replace_all`, the first copy of each game is taken even if it differs. What was `answered`
    about these sheets is remembered.
    """
    people = people or People()
    games = _known_before_locking(file, offers, people)
    with file.loaded() if trial else file.writing() as db:
        known, former = players.colors(db), _former_names_in(db, offers, people)
        people = people.renamed(partial(_present_name, former))
        notices = [said for pair in people.merges for said in _adopt(db, *pair)]
        for name, into in merges:
            players.enrol(db, [kept := _present_name(former, into)])
            notices += duplicates.merge(db, _present_name(former, name), kept)
        if not games.holds_for(db, former):
            games = KnownGames(db, former, offers)
        games.catch_up(db)
        intake, rule = _Intake(db, label, replace_all, former, games), answers.rule_of(db)
        outcomes: list[Outcome] = []
        for _, source in groupby(zip(offers, games.offered, strict=True), lambda o: o[0].club):
            outcomes += intake.take(*zip(*source, strict=True))
        _check_assumed(offers, outcomes, rule)
        notices += plans.take_in(db, people.plans_with(offers, outcomes), replaces=replace_all)
        note_apart(db, people.apart)
        answers.note(db, people.answers, replace=False)
        answers.note(db, answered or {})
        players.take_colors(db, people.colors_to_take(known))
        players.take_retired(db, (n for n in people.retired if not find_name(n, known)))
        insignia.note(db, people.insignia, replace=False)
        kinds = [kind for _, kind in db.execute("SELECT DISTINCT key, kind FROM touched")]
    changes_players = "merge" in kinds or "apart" in kinds
    return Added(outcomes, notices, kinds.count("competition"), changes_players)


def _known_before_locking(file: Database, offers: Sequence[Offer], people: People) -> KnownGames:
    with ExitStack() as kept:
        with file.reading() as source:  # a reader keeps a tap waiting too, so it takes a copy
            db = kept.enter_context(file.in_memory(source))
        games = KnownGames(db, _former_names_in(db, offers, people), offers)
    games.register.expect(games.offered)
    return games


def _former_names_in(
    db: sqlite3.Connection, offers: Sequence[Offer], people: People
) -> dict[str, str]:
    """The club's former names, by key, that stand for their player in this import.

    One is someone else's if it sits at a table with that player, or another club has both names.
    """
    if not (former := former_names.bearers(db)):
        return {}
    person = person_key(db, former)
    groups = [offer.facts.seats for offer in offers if offer.club is None]
    clubs = defaultdict[int | None, set[str]](set)
    for offer in offers:
        clubs[offer.club].update(offer.facts.seats)
    for club, plan in people.competitions:
        clubs[club].update(plan.players)
    clubs.pop(None, None)
    for names in (*groups, *clubs.values()):
        counts = Counter(map(person, names))
        for name in (name for name in names if counts[person(name)] > 1):
            former.pop(name_key(name), None)
    return former


def _present_name(former: Mapping[str, str], name: str) -> str:
    return former.get(name_key(name), name)


def _check_assumed(offers: Sequence[Offer], outcomes: Sequence[Outcome], rule: Scoring) -> None:
    """Refuse a game that only got the standard rule for want of another, if the club has one."""
    for offer, outcome in zip(offers, outcomes, strict=True):
        taken = outcome.kind in ("new", "replaced")
        if taken and offer.assumed and offer.facts.scoring == answers.STANDARD != rule:
            raise ClubError("asking.pass_scoring", game=outcome.title, rule=rule.name or str(rule))


def _adopt(db: sqlite3.Connection, name: str, into: str) -> list[Message]:
    """Make another club's merge here too, if it is new and can be."""
    players.enrol(db, [into])
    with suppress(ClubError):
        spelling, person = players.look_up(db, name)
        if person == players.look_up(db, into)[1]:
            return []
        if cause := _decided_otherwise(db, name, into, merged=person != spelling):
            return [Message("copies.not_merged", name=name, other=into, cause=cause)]
    try:
        return [Message("copies.merged", name=name, other=into), *duplicates.merge(db, name, into)]
    except ClubError as refusal:
        return [Message("copies.not_merged", name=name, other=into, cause=refusal)]


def _decided_otherwise(
    db: sqlite3.Connection, name: str, into: str, *, merged: bool
) -> Message | None:
    """What was decided in this club that a merge would undo."""
    if merged:
        person = players.person_of(db, players.look_up(db, name)[1])[1]
        return Message("copies.counts_as", name=name, other=person)
    key = person_key(db)
    for one, other in kept_apart(db):
        if {key(one), key(other)} == {key(name), key(into)}:
            return Message("copies.kept_apart", name=one, other=other)
    return None


@dataclass(frozen=True, kw_only=True)
class _Stored(KeptGame):
    """A game of the club."""

    number: int
    ids: dict[str, int]
    undone: bool  # whether it has had a change besides its undo steps, such as an undo
    just_undone: bool  # whether that was its last change


class _Intake:
    """One import, within its transaction."""

    def __init__(
        self,
        db: sqlite3.Connection,
        label: str | None,
        replace_all: bool,
        former: Mapping[str, str],
        known: KnownGames,
    ) -> None:
        self._db, self._label, self._replace_all = db, label, replace_all
        self._former, self._once_called = former, former_names.all_of(db)
        self._known, self._register = known, known.register
        self._person, self._copy = known.person, known.copy_of
        self._settled: set[str] = set()  # the games of which an earlier source had a copy
        self._taken_uids = set(known.uids.values())

    def take(self, offers: Sequence[Offer], copies: Sequence[Copy]) -> Iterator[Outcome]:
        """Take the games of one source."""
        mates: set[str] = set()
        matches = list(zip(offers, copies, self._register.match(copies), strict=True))
        for offer, copy, known in progress(matches, Words()("club.adding")):
            if known is None and offer.club is None:
                known = self._register.repeated(copy, mates)
            if known is None:
                outcome = self._insert(offer, copy)
            elif offer.changed is None and not offer.sent and self._says_the_same(known.id, copy):
                outcome = Outcome("known", known.id, known.title, [])
            else:
                outcome = self._update(offer, known.id)
            mates.add(outcome.game)
            yield outcome
        self._settled |= mates

    def _says_the_same(self, game: str, copy: Copy) -> bool:
        """Whether a table gives a finished game just as the club has it: no need to load it."""
        said = attrgetter(
            "finished", "deleted", "date", "label", "note", "tie_break", "placed", "rounds"
        )
        return copy.finished and said(copy) == said(self._register.games[game])

    def _load(self, game: str) -> _Stored:
        query = """SELECT game, deleted, changed, revision > count(step),
                   revision > ifnull(max(step) + 1, 0)
                   FROM games LEFT JOIN undo USING (game) WHERE id = ?"""
        number, deleted, changed, undone, just_undone = self._db.execute(query, (game,)).fetchone()
        facts, ids = tables.load(self._db, number)
        history = {"undone": undone, "just_undone": just_undone}
        return _Stored(facts, bool(deleted), changed, number=number, ids=ids, **history)

    def _insert(self, offer: Offer, copy: Copy) -> Outcome:
        facts = offer.facts.renamed(partial(_present_name, self._former))
        clean_names(facts.seats)
        facts = replace(facts, label=self._label or facts.label)
        # A club of an earlier release may have a wrong year, which must not bar its other games.
        check_storable(facts if offer.club is None else replace(facts, date=None))
        game = uid = free_id(facts.id, self._known.uids)
        if is_home_made(game):  # another computer may give this id to another game
            uid = free_id(copy.origin, self._taken_uids)
        tables.insert(self._db, replace(offer, facts=replace(facts, id=game), uid=uid))
        pocket.note_taken(self._db, game, offer.sent)
        self._taken_uids.add(uid)
        copy = self._known.remember(copy, game, uid)
        return Outcome("new", game, copy.title, [], self._in_twin(copy))

    def _update(self, offer: Offer, game: str) -> Outcome:
        stored = self._load(game)
        ours, theirs = self._copy(stored), self._as_ours(offer, stored)
        if followed := self._followed(offer, stored, theirs):
            if followed == stored.facts:
                pocket.note_taken(self._db, game, offer.sent)
                return Outcome("known", game, ours.title, [])
            return self._taken("continued", stored, followed, offer, [])
        seen = self._compare(stored, replace(offer, facts=theirs))
        differences = seen.conflicts + seen.additions
        kind: Kind
        if seen.further and not seen.conflicts:
            kind, differences = "continued", []
        elif not differences:
            return Outcome("known", game, ours.title, [])
        elif offer.replaces or (self._replace_all and game not in self._settled):
            kind = "replaced"
        else:
            kind = "deleted" if stored.deleted and not offer.deleted else "differs"
            return Outcome(kind, game, ours.title, differences)
        facts = with_rounds_of(stored.facts, theirs) if offer.changed is None else theirs
        return self._taken(kind, stored, facts, offer, differences)

    def _followed(self, offer: Offer, stored: _Stored, theirs: Facts) -> Facts | None:
        """The club's game after one more message of the pocket pad, if that raises no question."""
        if not offer.sent or stored.deleted:
            return None
        if not (last := pocket.last_taken(self._db, stored.facts.id)):
            return None
        facts = stored.facts if last.knows(offer.sent) else None
        if not facts and offer.sent.knows(last):
            was = self._as_ours(replace(offer, facts=last.facts), stored)
            facts = with_changes_of(stored.facts, was, theirs)
        return None if (offer.replaces or self._replace_all) and facts != theirs else facts

    def _taken(
        self, kind: Kind, stored: _Stored, facts: Facts, offer: Offer, differences: list[Message]
    ) -> Outcome:
        self._write(stored, facts, offer)
        pocket.note_taken(self._db, game := stored.facts.id, offer.sent)
        copy = self._known.remember(self._copy(self._load(game)), game, self._known.uids[game])
        return Outcome(kind, game, copy.title, differences, self._in_twin(copy))

    def _as_ours(self, offer: Offer, stored: _Stored) -> Facts:
        """The offer with the club's id and spellings, and its date, label and note for none."""
        ours = stored.facts
        spellings = {self._person(name): name for name in ours.seats}
        offered = set(map(self._person, offer.facts.seats))
        # In a game that the club has, a former name stays its player's when another has taken it.
        absent = (name for name in ours.seats if self._person(name) not in offered)
        former = dict(self._former)
        former |= {key: name for name in absent for key in self._once_called.get(name, ())}
        facts = offer.facts.renamed(
            lambda name: spellings.get(self._person(name)) or _present_name(former, name)
        )
        clean_names(facts.seats)
        label = None if self._label and ours.label else facts.label
        facts = replace(facts, note=facts.note or ours.note)
        return replace(facts, id=ours.id, date=facts.date or ours.date, label=label or ours.label)

    def _compare(self, stored: _Stored, offer: Offer) -> Comparison:
        """As `compare`, and also by what only a game that was scored on a pad has."""
        ours, theirs = self._copy(stored), self._copy(offer)
        seen = compare(ours, theirs)
        if seen.further and stored.changed is not None:
            seen.conflicts.extend(_would_be_lost(stored, offer))
            seen.conflicts.extend(_other_plans(stored.facts, offer))
        level = ours.progress == theirs.progress and not seen.conflicts
        if level and offer.changed is not None and offer.facts != stored.facts:
            if stored.changed is None:  # the club has it from a table, and loses nothing
                return seen._replace(further=True)
            if not seen.additions:
                seen.conflicts.append(Message("copies.details"))
        return seen

    def _write(self, stored: _Stored, facts: Facts, offer: Offer) -> None:
        db = self._db
        check_change(stored.facts, facts)
        ids = players.enrol(db, facts.seats) | stored.ids
        tables.revise(db, stored.number, stored.facts, facts, ids)
        unseated = [(ids[name],) for name in stored.facts.seats if name not in facts.seats]
        db.executemany("UPDATE players SET in_undo = 1 WHERE id = ?", unseated)
        state = offer.deleted, offer.changed or stored.changed, stored.number
        db.execute("UPDATE games SET deleted = ?, changed = ? WHERE game = ?", state)

    def _in_twin(self, copy: Copy) -> list[Message] | None:
        twin = self._register.twin(copy)
        return compare(copy, twin).conflicts if twin else None


def _would_be_lost(stored: _Stored, offer: Offer) -> Iterator[Message]:
    """What was done to the club's game on a pad that a further copy would wipe out."""
    ours, theirs, whole = stored.facts, offer.facts, offer.changed is not None
    changed_since = (stored.changed or 0) > (offer.changed or 0)
    if stored.just_undone or (changed_since and (whole or stored.undone)):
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
    pairs = zip(planned, dealt, strict=False)
    other_hands = any(cards not in (None, plan) for plan, cards in pairs)
    if other_hands or ours.away & set(theirs.present):
        yield Message("copies.details")
