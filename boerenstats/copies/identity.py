"""When two copies are the same game. `likeness` is the one answer, for every part that asks."""

import datetime as dt
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import IntEnum
from functools import cache
from itertools import islice
from typing import NamedTuple

from boerenstats.copies.copy import Copy, Line
from boerenstats.scoring.game_ids import as_given, fingerprint_in, is_home_made
from boerenstats.text import Words, progress

# Two random games of four rounds with three players have the same points about once in a million.
_LONG_ROUNDS, _LONG_ENTRIES = 3, 12
_SLIPS = 1 / 10  # of the entries may differ in two copies of a long game
_MANY_SLIPS = 1 / 5  # under one home-made id, or in a game that is only pointed out
_ENOUGH_TOTALS = 3  # that agree, of which a shared date may stand for one
_MOST_RIVALS = 50  # that are tried for one key, so that a big import stays linear


class Likeness(IntEnum):
    """What two copies are to each other."""

    NONE = 0
    ALIKE = 1  # they may be one game: both are kept, and the user is told
    SAME = 2  # they agree on more than chance allows, although they may still differ


def likeness(one: Copy, other: Copy) -> Likeness:
    """Whether two copies are of one game. `docs/appendix/methods.md` has this rule in words."""
    if one.origin == other.origin:
        return Likeness.SAME
    if not (one.rounds and other.rounds):
        return Likeness.NONE
    if one.totals_only or other.totals_only:
        same, alike = _by_totals(one, other)
    elif _overlap(one, other).is_long:
        same, alike = _by_many_rounds(one, other)
    else:
        same, alike = _by_few_rounds(one, other)
    if same:
        return Likeness.SAME
    return Likeness.ALIKE if alike else Likeness.NONE


def _by_many_rounds(one: Copy, other: Copy) -> tuple[bool, bool]:
    as_named, as_seated = _overlap(one, other), _overlap(one, other, _renamed(one, other))
    alike = as_seated.is_within(_MANY_SLIPS)
    same = _same_points(one, other) or as_named.is_within(_SLIPS)
    two_evenings = _two_ids(one, other) and not _dates_agree(one, other)
    return (same and not two_evenings) or (alike and _one_id(one, other)), alike


def _by_few_rounds(one: Copy, other: Copy) -> tuple[bool, bool]:
    if not _dates_agree(one, other):
        return False, False
    common, whole = _overlap(one, other), one.finished and other.finished
    if _same_points(one, other):
        long_enough = common.rounds >= _LONG_ROUNDS
        one_sheet = bool(fingerprint_in(one.id) and fingerprint_in(other.id))  # but for its date
        same = _one_id(one, other) or one_sheet or (whole and long_enough)
        return same, long_enough or (whole and not _two_ids(one, other))
    same = _one_id(one, other) and _same_day(one, other) and common.is_within(_MANY_SLIPS)
    common = _overlap(one, other, _renamed(one, other))
    if len(one.rounds) == len(other.rounds):
        return same, common.rounds >= _LONG_ROUNDS and common.is_within(_MANY_SLIPS)
    start = min(one, other, key=lambda copy: len(copy.rounds))
    would_count_twice = start.finished and _same_day(one, other) and not _two_ids(one, other)
    telling = common.rounds > 1 and common.entries >= _LONG_ENTRIES / 2
    return same, not common.wrong and (telling or would_count_twice)


def _by_totals(one: Copy, other: Copy) -> tuple[bool, bool]:
    if one.totals.keys() != other.totals.keys() or not _dates_agree(one, other):
        return False, False
    wrong = sum(total != other.totals[person] for person, total in one.totals.items())
    same_day, has_rounds = _same_day(one, other), one.totals_only != other.totals_only
    agreeing = len(one.totals) - wrong + same_day
    if not wrong:
        enough = _ENOUGH_TOTALS + _have_own_ids(one, other)
        return agreeing >= enough or _one_id(one, other), True
    if wrong > 1:
        return False, same_day and _one_id(one, other)
    # One total differs: a slip in adding up, or a game that came out much like another.
    same = same_day and (_one_id(one, other) or (has_rounds and agreeing >= _ENOUGH_TOTALS))
    if has_rounds:
        return same, agreeing >= _ENOUGH_TOTALS - 1
    return same, agreeing >= (_ENOUGH_TOTALS if same_day else _ENOUGH_TOTALS + 1)


def _same_points(one: Copy, other: Copy) -> bool:
    """Whether they have the same points, or had when one of them was imported."""
    return not one.marks.isdisjoint(other.marks)


def _one_id(one: Copy, other: Copy) -> bool:
    return as_given(one.id) == as_given(other.id)


def _have_own_ids(one: Copy, other: Copy) -> bool:
    """Whether neither has just the id that we give a sheet's game, which says nothing."""
    return not (fingerprint_in(one.id) or fingerprint_in(other.id))


def _two_ids(one: Copy, other: Copy) -> bool:
    """Whether two pads, or two people, have each given theirs another id."""
    of_a_kind = _have_own_ids(one, other) and is_home_made(one.id) == is_home_made(other.id)
    return of_a_kind and not _one_id(one, other)


def _dates_agree(one: Copy, other: Copy) -> bool:
    return not (one.date and other.date) or _either_order(one.date) == _either_order(other.date)


def _same_day(one: Copy, other: Copy) -> bool:
    return bool(one.date and other.date) and _dates_agree(one, other)


def _either_order(date: dt.date) -> tuple[int, ...]:
    """What 07-02-2025 is, whether the day or the month was taken to come first."""
    return date.year, *sorted((date.month, date.day))


def _renamed(one: Copy, other: Copy) -> dict[str, str]:
    """The players that only one has, each with whoever sits there in the other."""
    own = [person for person in one.names if person not in other.names]
    others = [person for person in other.names if person not in one.names]
    return dict(zip(own, others, strict=True)) if len(own) == len(others) else {}


class _Overlap(NamedTuple):
    """Of the rounds that two copies both have: how many, their entries, and those that differ."""

    rounds: int
    entries: int
    wrong: int

    @property
    def is_long(self) -> bool:
        """Whether they are too many to agree by chance."""
        return self.rounds >= _LONG_ROUNDS and self.entries >= _LONG_ENTRIES

    def is_within(self, slips: float) -> bool:
        """Whether at most this share of the entries differs."""
        return self.wrong <= slips * self.entries


def _overlap(one: Copy, other: Copy, alias: dict[str, str] | None = None) -> _Overlap:
    entries = right = 0
    for ours, theirs in zip(one.rounds, other.rounds, strict=False):
        entries += max(len(ours), len(theirs))
        for person, line in ours.items():
            right += _agree(line, theirs.get(alias.get(person, person) if alias else person))
    return _Overlap(min(len(one.rounds), len(other.rounds)), entries, entries - right)


def _agree(line: Line, other: Line | None) -> bool:
    if other is None or None in (line.bid, line.tricks, other.bid, other.tricks):
        return other is not None and line.points == other.points
    return (line.bid, line.tricks) == (other.bid, other.tricks)  # under whatever scoring rule


def _keys(copy: Copy) -> Iterator[Hashable]:
    """Values of which two copies of a game share at least one, and two games seldom any."""
    yield from (copy.origin, as_given(copy.id))
    if not copy.rounds:
        return
    yield from sorted(copy.marks)
    yield frozenset(copy.totals.items())
    yield from (frozenset((copy.totals | {person: None}).items()) for person in copy.totals)
    start = [
        frozenset((p, line.points) for p, line in t.items()) for t in copy.rounds[:_LONG_ROUNDS]
    ]
    if copy.date:
        yield from ((_either_order(copy.date), table) for table in start)
    if len(copy.rounds) >= _LONG_ROUNDS:
        yield tuple(start)
        for person in copy.names:
            lines = [table[person] for table in copy.rounds if person in table]
            yield person, *(line.points for line in lines)
            if all(line.bid is not None for line in lines):
                yield person, *((line.bid, line.tricks) for line in lines)


class Register:
    """The games seen so far, by id, and an index to find the few that a copy may be."""

    def __init__(self) -> None:
        self.games: dict[str, Copy] = {}
        self._keys = cache(lambda copy: list(map(hash, _keys(copy))))
        self._ids: dict[int, dict[str, None]] = {}  # by key, in the order of arrival
        self._unindexed: list[Copy] = []  # games that are all found by their ids need no index

    def add(self, copy: Copy) -> None:
        """Remember a game, in the place of any with that id."""
        self.games[copy.id] = copy
        self._unindexed.append(copy)

    def expect(self, copies: Sequence[Copy]) -> None:
        """Work out now what it takes to find these copies, so that it is quick later."""
        for copy in progress(copies, Words()("club.adding")):
            if not self._by_id(copy):
                self._near(copy)

    def _by_id(self, copy: Copy) -> Copy | None:
        known = self.games.get(copy.id)
        return known if known and known.origin == copy.origin else None

    def match(self, copies: Sequence[Copy]) -> list[Copy | None]:
        """For each game of one source, the known game that it is. No two get the same.

        The surest pairs are made first. A copy that someone deleted, as they do with a double,
        is never taken for a game that counts, unless it is that very one.
        """
        found = list(map(self._by_id, copies))
        taken = set(found)

        def is_free(known: Copy, copy: Copy) -> bool:
            fits = known.deleted or not copy.deleted or known.origin == copy.origin
            return fits and known not in taken

        def is_equal(known: Copy, copy: Copy) -> bool:
            return is_free(known, copy) and _same_points(known, copy)

        for test in (is_equal, is_free):
            for at in (at for at, known in enumerate(found) if known is None):
                found[at] = self.find(copies[at], Likeness.SAME, test)
                taken.add(found[at])
        return found

    def repeated(self, copy: Copy, among: set[str]) -> Copy | None:
        """The game of the same source that this is again. Short ones side by side are two."""

        def is_repeat(known: Copy, copy: Copy) -> bool:
            equal = known.mark == copy.mark and _dates_agree(known, copy)
            return known.id in among and equal and _overlap(known, copy).is_long

        return self.find(copy, Likeness.SAME, is_repeat)

    def twin(self, copy: Copy) -> Copy | None:
        """Another game that may be the same evening, if both count."""
        return self.find(copy, Likeness.ALIKE, lambda known, _: not (known.deleted or copy.deleted))

    def find(self, copy: Copy, least: Likeness, test: Callable[[Copy, Copy], bool]) -> Copy | None:
        """Another game that has this likeness, and for which `test(that, copy)` holds."""
        rivals = [self.games[game] for game in self._near(copy)]
        rivals.sort(key=lambda r: (r.origin != copy.origin, r.deleted, r.date != copy.date))
        fitting = (rival for rival in rivals if rival is not copy and test(rival, copy))
        return next((rival for rival in fitting if likeness(rival, copy) >= least), None)

    def _near(self, copy: Copy) -> dict[str, None]:
        """The ids of the games that share a key with it."""
        for known in self._unindexed:
            for key in self._keys(known):
                self._ids.setdefault(key, {})[known.id] = None
        self._unindexed = []
        sharing = filter(None, map(self._ids.get, self._keys(copy)))
        return {game: None for ids in sharing for game in islice(reversed(ids), _MOST_RIVALS)}
