"""Which of a player's numbers may be the bid, the tricks, the points and the running total."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from boerenstats.sheets.cells.vocabulary import FINAL, OTHER, SCORES, role_of
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.layouts.layout import IGNORED, NEW_GAME, PLAYER, ROUND, Meaning, Part
from boerenstats.sheets.proposers.table import Slot, Table

Roles = dict[Slot, str]
_LARGEST_USUAL_HAND = 26
_AGAINST_A_HEADING, _AGAINST_HABIT = 6.0, 2.0


class Proposal(NamedTuple):
    """A layout of one table, or of a few that make one game."""

    parts: tuple[Part, ...]
    named: bool = False  # a heading, or the user, says what each of its numbers is
    odds: float = 0  # against it before it is read, as a natural logarithm
    explained: frozenset[str] = frozenset()  # the ignored cells that follow from the others
    needs_proof: bool = False  # it uses numbers that the headings can do without


def proposals_for(table: Table, told: Sequence[str | None] = ()) -> Iterator[list[Proposal]]:
    """The proposals, best first, in groups that differ only in what the scores are."""
    if told:
        yield [_as_told(table, told)]
        return
    labels = {slot: _label(table, slot) for slot in table.slots}
    given = {slot: role for slot, role in labels.items() if role not in (*SCORES, OTHER, None)}
    headed = [slot for slot, role in labels.items() if role in SCORES]
    free = [slot for slot, role in labels.items() if role is None]
    enough = _can_be_scored(given | dict.fromkeys(headed, "points"))
    for counts in _counts(table, free, set(given.values())):
        rest = headed or [slot for slot in free if slot not in counts]
        swapped = next(iter(counts.values()), None) == "tricks" and "bid" not in given.values()
        for ways in _scores(table, rest, optional=enough and not headed):
            group = []
            for scores in ways if not table.one_each else ():
                if _can_be_scored(roles := given | counts | scores):
                    against = sum(labels[slot] not in (None, role) for slot, role in scores.items())
                    odds = table.odds + _AGAINST_A_HEADING * against + _AGAINST_HABIT * swapped
                    named = not (counts or table.guessed) and all(map(labels.get, scores))
                    part = table.laid_out(roles)
                    group.append(
                        Proposal((part,), named, odds, needs_proof=enough and bool(counts))
                    )
            if not (counts or "bid" in given.values() or table.kinds) and len(ways[0]) == 1:
                group += _as_final_totals(table, max(rest, key=lambda slot: _size(table, slot)))
            yield group


def _label(table: Table, slot: Slot) -> str | None:
    """The role of a slot whose heading is to be believed. "Made" heads tricks as well as ticks."""
    values, role = table.slots[slot], table.label_of(slot)
    if len(table.slots) == 1:
        role = role or table.title
    if any(other[:2] == slot[:2] and other.place for other in table.slots) and role != OTHER:
        return None
    if role in ("tricks", "hit"):
        labels = {table.label_of(other): other for other in table.slots}
        high = "bid" in labels and sum(bid > 1 for bid in table.slots[labels["bid"]]) > 1
        if set(values) <= {0, 1} and (role == "hit" or high or table.has_marks(slot)):
            return "hit" if role == "hit" or "hit" not in labels else OTHER
        return (
            "tricks" if _is_count(values) and (role == "tricks" or "tricks" not in labels) else None
        )
    if role == "penalty" and sum(map(bool, values)) > len(values) / 4:
        return OTHER  # it is what the rule gives for a miss
    return role


def _is_count(values: list[int]) -> bool:
    fitting = [value for value in values if 0 <= value <= _LARGEST_USUAL_HAND]
    return len(fitting) > 0.85 * len(values)


def _size(table: Table, slot: Slot) -> float:
    return fmean(map(abs, table.slots[slot]))


def _counts(table: Table, free: list[Slot], given: set[str]) -> Iterator[Roles]:
    """The bid, the tricks and the ticks that no heading names, from the smallest numbers."""
    small = [slot for slot in free if _is_count(table.slots[slot])]
    ticks = [slot for slot in small if table.has_marks(slot)]
    if len(small) + len(given) > 2:
        ticks += [slot for slot in small if set(table.slots[slot]) <= {0, 1}][-1:]
    wanted = [role for role in ("bid", "tricks") if role not in given]
    if len(wanted) < 2 and "hit" in given:
        wanted = [role for role in wanted if role == "bid"]
    for hit in [{ticks[0]: "hit"}, {}] if ticks and not given & {"hit", "tricks"} else [{}]:
        left = [slot for slot in small if slot not in hit and not table.has_marks(slot)]
        for number in range(min(len(wanted), len(left)), -1, -1):
            smallest = sorted(left, key=lambda slot: _size(table, slot))[:number]
            for roles in permutations(wanted, number):
                found = dict(zip((slot for slot in left if slot in smallest), roles, strict=True))
                if not hit or "bid" in (*given, *roles):
                    yield found | hit


def _scores(table: Table, slots: list[Slot], *, optional: bool) -> Iterator[list[Roles]]:
    """Of two the larger is the running total. One alone may be either."""
    largest = sorted(slots, key=lambda slot: _size(table, slot))[-2:]
    if len(largest) == 2:
        yield [dict(zip(largest, SCORES, strict=True))]
    headed = [slot for slot in largest if table.label_of(slot) == "points"]
    for slot in headed or reversed(largest):
        yield [{slot: role} for role in SCORES]
    if optional or not slots:
        yield [{}]


def _can_be_scored(roles: Roles) -> bool:
    found = set(roles.values())
    return bool(found & set(SCORES) or ("bid" in found and found & {"tricks", "hit"}))


def _as_final_totals(table: Table, slot: Slot) -> list[Proposal]:
    """Each row, or each run of names, as a whole game. "Nr" may count games as well as rounds."""
    part = table.laid_out({slot: FINAL})
    headings = {role_of(text) for text in table.header if len(text.strip(".")) > 2}
    dated = Meaning.of("date") in table.margin.values()
    counted = Meaning.of("cards") in table.margin.values() or "round" in headings
    if counted and not (table.one_each or table.dated_each):
        return []
    fields = {at: m for at, m in part.fields.items() if m not in (ROUND, Meaning.of("cards"))}
    numbers = [at for at, meaning in part.fields.items() if meaning == ROUND]
    if (
        not (dated or NEW_GAME in fields.values() or PLAYER in fields.values())
        or "game" in headings
    ):
        fields |= dict.fromkeys(numbers if NEW_GAME not in fields.values() else (), NEW_GAME)
    records = {row: IGNORED for row, said in part.records.items() if said != NEW_GAME}
    keyed = dated or "game" in headings or NEW_GAME in part.fields.values()
    part = replace(part, fields=dict(sorted(fields.items())), records=records)
    only = len(table.slots) == 1 or table.label_of(slot) in SCORES
    drops_cards = Meaning.of("cards") in table.margin.values()  # which may be someone's totals
    return [Proposal((part,), named=keyed and only and not drops_cards)]


def _as_told(table: Table, told: Sequence[str | None]) -> Proposal:
    """`columns=` as a list: the role of each of a player's numbers."""
    slots = [slot for slot in table.slots if table.label_of(slot) != OTHER or len(told) > 1]
    if tuple(told) == (FINAL,) and slots:
        largest = max(slots, key=lambda slot: _size(table, slot))
        return _as_final_totals(replace(table, one_each=True), largest)[0]._replace(named=True)
    if len(told) == len(slots) + 1 and "hit" in told:  # ticks beside the numbers need no place
        told = [role for role in told if role != "hit"]
    if len(told) < len(slots) or any(told[len(slots) :]):
        raise SheetError("sheets.columns_do_not_fit", count=len(slots), given=len(told))
    roles = {slot: role for slot, role in zip(slots, told, strict=False) if role}
    skipped = frozenset(table.cells if None in told else ())
    return Proposal((table.laid_out(roles),), named=True, explained=skipped)
