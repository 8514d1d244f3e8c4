"""When two copies are the same game. Reading several files and adding to a club both ask here."""

import datetime as dt
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from boerenstats.scoring.copies import Copy, Line
from boerenstats.scoring.game_ids import as_given, fingerprint_in, is_home_made

# Two random games of four rounds with three players have the same points about once in a million.
_LONG_ROUNDS, _LONG_ENTRIES = 3, 12
_SLIPS = 1 / 10  # of the entries may differ in two copies of a long game
_MANY_SLIPS = 1 / 5  # under one home-made id, or in a game that is only pointed out
_MOST_RIVALS = 50  # that are tried for one key, so that a big import stays linear


def is_same_game(one: Copy, other: Copy) -> bool:
    """Whether two copies from different sources are of one game. They may still differ.

    1. They have the same id, and that is not home-made.
    2. They have the same points, or had when one was imported. A long game may then have two
       dates, unless it also has two ids. Two short ones with two ids must both be finished.
    3. The rounds that both have are nearly the same, in a long game or under one home-made id.
       Their dates are as in 2. Under one id, a long game's players may have been renamed.
    4. One is how the other began, on the same day and not under another id.

    Where either has final totals only, `_same_by_totals` takes the place of 2 to 4.
    """
    if one.id == other.id and not is_home_made(one.id):
        return True
    if one.deleted != other.deleted or not (one.rounds and other.rounds):
        return False
    return (_same_by_totals if one.totals_only or other.totals_only else _same_by_rounds)(
        one, other
    )


def _same_by_totals(one: Copy, other: Copy) -> bool:
    """Whether they have the same totals and not two ids, or else the same id, date and players."""
    ours, theirs = ((as_given(copy.id), copy.date, set(copy.names)) for copy in (one, other))
    namesakes = one.date is not None and ours == theirs
    return namesakes or (_same_totals(one, other) and not _two_ids(one, other))


def _same_by_rounds(one: Copy, other: Copy) -> bool:
    apart, together, common = _two_ids(one, other), _dates_agree(one, other), _overlap(one, other)
    if _marks(one) & _marks(other):
        both_finished = one.finished and other.finished
        return (
            (together or not apart) if common.is_long else together and (both_finished or not apart)
        )
    if as_given(one.id) == as_given(other.id):
        common = _overlap(one, other, _renamed(one, other)) if common.is_long else common
        return (together or common.is_long) and common.wrong <= _MANY_SLIPS * common.entries
    if common.is_long:
        return (together or not apart) and common.wrong <= _SLIPS * common.entries
    grown = len(one.rounds) != len(other.rounds) and not common.wrong
    return grown and not apart and one.date is not None and one.date == other.date


def is_repeat(one: Copy, other: Copy) -> bool:
    """Whether one frame holds a game twice. Whatever differs there is taken for two games."""
    alike = one.mark == other.mark and _dates_agree(one, other)
    if one.totals_only or other.totals_only:
        alike = one.totals_only == other.totals_only and _same_totals(one, other)
    return alike and (not _two_ids(one, other) or _overlap(one, other).is_long)


def looks_alike(one: Copy, other: Copy) -> bool:
    """Whether two games may be one evening as two people kept it, with a slip or another name."""
    if one.deleted or other.deleted:
        return False
    if one.totals_only or other.totals_only:
        return _same_totals(one, other)
    common = _overlap(one, other, _renamed(one, other))
    if common.is_long or not _dates_agree(one, other):
        return common.is_long and common.wrong <= _MANY_SLIPS * common.entries
    if len(one.rounds) == len(other.rounds):
        return common.rounds >= _LONG_ROUNDS and common.wrong <= _MANY_SLIPS * common.entries
    return common.rounds > 1 and common.entries >= _LONG_ENTRIES / 2 and not common.wrong


def _same_totals(one: Copy, other: Copy) -> bool:
    """Whether the same people have the same totals, and nothing says that it was on two days."""
    return one.totals == other.totals and len({one.date, other.date} - {None}) < 2


def _renamed(one: Copy, other: Copy) -> dict[str, str]:
    """The players that only one has, each with whoever sits there in the other."""
    own = [person for person in one.names if person not in other.names]
    others = [person for person in other.names if person not in one.names]
    return dict(zip(own, others, strict=True)) if len(own) == len(others) else {}


def _two_ids(one: Copy, other: Copy) -> bool:
    """Whether their sources name them differently. A sheet's game has no id of its own."""
    named = not (fingerprint_in(one.id) or fingerprint_in(other.id))
    return named and as_given(one.id) != as_given(other.id)


def _dates_agree(one: Copy, other: Copy) -> bool:
    return not (one.date and other.date) or _either_order(one.date) == _either_order(other.date)


def _either_order(date: dt.date) -> tuple[int, ...]:
    """What 07-02-2025 is, whether the day or the month was taken to come first."""
    return date.year, *sorted((date.month, date.day))


def _marks(copy: Copy) -> set[str]:
    return {copy.mark, copy.written_mark, fingerprint_in(copy.id) or copy.mark}


class _Overlap(NamedTuple):
    """Of the rounds that two copies both have: how many, their entries, and those that differ."""

    rounds: int
    entries: int
    wrong: int

    @property
    def is_long(self) -> bool:
        """Whether they are too many to agree by chance."""
        return self.rounds >= _LONG_ROUNDS and self.entries >= _LONG_ENTRIES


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
    yield as_given(copy.id)
    if not copy.rounds:
        return
    yield from sorted(_marks(copy))
    yield frozenset(copy.totals.items())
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
    """The games seen so far, by id."""

    def __init__(self) -> None:
        self.games: dict[str, Copy] = {}
        self._ids: dict[Hashable, dict[str, None]] = {}  # by key, in the order of arrival

    def add(self, copy: Copy) -> None:
        """Remember a game, in the place of any with that id."""
        self.games[copy.id] = copy
        for key in _keys(copy):
            self._ids.setdefault(key, {})[copy.id] = None

    def match(self, copies: Sequence[Copy]) -> list[Copy | None]:
        """For each game of one source, the known game that it is. No two get the same."""
        namesakes = ((copy, self.games.get(copy.id)) for copy in copies)
        found = [
            known if known and is_same_game(known, copy) else None for copy, known in namesakes
        ]
        taken = set(found)
        for at, copy in enumerate(copies):
            if found[at] is None:
                found[at] = self.find(copy, lambda a, b: a not in taken and is_same_game(a, b))
                taken.add(found[at])
        return found

    def find(self, copy: Copy, test: Callable[[Copy, Copy], bool]) -> Copy | None:
        """Another game for which `test(that, copy)` holds; if it can be, one of the same date."""
        near = (islice(reversed(self._ids.get(key, {})), _MOST_RIVALS) for key in _keys(copy))
        rivals = [self.games[game] for game in dict.fromkeys(g for ids in near for g in ids)]
        rivals.sort(key=lambda rival: rival.date != copy.date)
        return next((rival for rival in rivals if rival is not copy and test(rival, copy)), None)
