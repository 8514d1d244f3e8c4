"""Which of a player's numbers is the bid, the tricks, the points or the running total.

Headings are believed where they can mean one thing only, and arithmetic decides the rest. Here the
second numbers add up to the cards, so they are the tricks; the third step by a round's points.

    Cards  Anna    Bram
    1      1/1/12  1/0/-2
    2      0/1/10  1/1/10
"""

from itertools import filterfalse, permutations

import numpy as np

from boerenstats.sheets.cells.vocabulary import SCORES
from boerenstats.sheets.errors import NoGameError, SheetError
from boerenstats.sheets.inference.numbers import (
    FEWEST_SCORES,
    Numbers,
    agreement,
    looks_like_rounds,
    looks_scored,
)
from boerenstats.sheets.layouts.draft import Slot, Table, known
from boerenstats.sheets.options import Options

_USUAL, _USUAL_MARK = 0.2, 0.1  # of the entries fill a slot that is no stray; one sign marks fewer
_MOST_PENALTIES = 0.25  # of the entries; more often, a "penalty" is what the rule gives for a miss
_TICKS_ADD_UP = 0.6  # of the rounds at most, where ones and zeros under "made" are ticks
_ROUNDS_BY_CHANCE = 4  # in which bids alone may add up to the cards, as tricks do
_FEWEST_MADE = 0.25  # of the bids; a column of ids or seats equals the tricks less often
_DERIVED = 0.9  # of the entries agree, in a column of "how far off" or "bonus"
_STEPS_FIT = 0.6  # of the points are the steps of the totals; each slip spoils two
_MOST_SCORES = 6  # slots that are tried in pairs, as points and totals
_PROOF_OF_TRICKS, _PROOF_OF_BIDS = 0.7, 0.35  # rounds that add up, and bids that were made
_STEADY_BY_CHANCE = 3  # rounds for which two players' scores may rise in equal steps
_FEWEST_ROUNDS = 2  # to a game on average; fewer are rather final totals, with a row of sums
# Evidence for running totals or for points, as the log of a likelihood ratio:
_SURE = 2.5  # about 12 to 1
_HEADING = {"total": 6.0, "points": -3.0}  # "score" heads running totals too, so it counts half
_FINAL_TOTAL = 2.0  # for each player whose final total is their last number, or else their sum
_RULE = 4 * _SURE  # a scoring rule that fits only one of the two

Roles = dict[str, Slot]
Slots = list[Slot]


def assign_roles(table: Table, options: Options) -> None:
    """Give each draft of a table its `roles`, or raise if they are too few or not clear."""
    numbers = Numbers(table)
    slots, marks = _usual_slots(numbers)
    if options.order and "player" not in options.order:
        roles = _as_told(options.order, slots, bool(marks))
        table.used |= {c for d in table.drafts for at, c in d.cells.items() if at[0] in slots}
    else:
        roles = _worked_out(numbers, slots, options)
    if marks and (marks[0].label == "hit" or _lacks_tricks(numbers, roles)):
        roles.setdefault("hit", marks[0])
    if not _has_scores(roles) and not ("bid" in roles and roles.keys() & {"tricks", "hit"}):
        headed = table.announced and any(slot.label for slot in slots)
        raise (SheetError if headed else NoGameError)("sheets.too_little")
    _hand_out(numbers, roles, slots)


def _hand_out(numbers: Numbers, roles: Roles, usual: Slots) -> None:
    """Give the drafts these roles, and a finding for each number outside the usual slots."""
    strays = {s for s in numbers.filled if not (s.mark or s in usual or numbers.is_spare(s))}
    for draft in numbers.table.drafts:
        draft.roles = roles
        for (slot, row, seat), cell in draft.cells.items():
            if slot in strays and not np.isnan(draft.of(slot)[row, seat]):
                draft.doubt("sheets.stray_number", row, seat, cell)


def _has_scores(roles: Roles) -> bool:
    return not roles.keys().isdisjoint(SCORES)


def _lacks_tricks(numbers: Numbers, roles: Roles) -> bool:
    return "tricks" not in roles or numbers.filled[roles["tricks"]] < max(numbers.filled.values())


def _usual_slots(numbers: Numbers) -> tuple[Slots, Slots]:
    """The slots of numbers in the order of the sheet, and those of marks with the fullest first."""
    if not (most := max(numbers.filled.values(), default=0)):
        raise NoGameError("sheets.nothing_played")
    slots, marks = [], []
    for slot, times in (+numbers.filled).items():
        if slot.mark and times >= _USUAL_MARK * most:
            marks.append(slot)
        elif not slot.mark and (times >= _USUAL * most or (slot.label and not slot.place[-1])):
            slots.append(slot)
    if "tricks" in (slot.label for slot in slots):
        marks = list(filterfalse(numbers.is_spare, marks))
    return sorted(slots, key=lambda s: s.place), sorted(marks, key=lambda s: -numbers.filled[s])


def _as_told(order: tuple[str | None, ...], slots: Slots, marked: bool) -> Roles:
    if marked and len(order) == len(slots) + 1:
        order = tuple(role for role in order if role != "hit")
    if len(order) < len(slots) or any(order[len(slots) :]):
        raise SheetError("sheets.columns_do_not_fit", count=len(slots), given=len(order))
    return {role: slot for role, slot in zip(order, slots, strict=False) if role}


def _worked_out(numbers: Numbers, slots: Slots, options: Options) -> Roles:
    if len(slots) > 1:
        slots = list(filterfalse(numbers.is_final_total, slots))
    roles = _by_heading(numbers, slots, options)
    rest = [slot for slot in slots if slot not in roles.values() and slot.label != "penalty"]
    small = [slot for slot in rest if slot.label not in SCORES and numbers.is_count(slot)]
    if len(slots) == 1 and looks_scored(numbers[slots[0]]):
        small = []
    _find_counts(numbers, small, roles)
    rest = [slot for slot in rest if _is_unexplained(numbers, slot, roles)]
    _find_scores(numbers, _may_be_scores(numbers, rest, small, roles), roles)
    _drop_doubtful_bid(numbers, roles)
    _refuse_if_unclear(numbers, slots, sorted(rest, key=lambda slot: slot not in small), roles)
    return roles


def _by_heading(numbers: Numbers, slots: Slots, options: Options) -> Roles:
    roles: Roles = {}
    labels = [slot.label for slot in slots]
    for slot, label in zip(slots, labels, strict=True):
        if label == "hit" and numbers.is_switch(slot):
            roles.setdefault(label, slot)
        elif label and labels.count(label) == 1:
            role = label if options.says(label) else _meaning(numbers, slot, slots)
            roles |= {role: slot} if role else {}
    return roles


def _meaning(numbers: Numbers, slot: Slot, slots: Slots) -> str | None:
    """The role of a slot whose heading is to be believed. "Made" heads tricks as well as ticks."""
    if slot.label == "tricks" and numbers.is_count(slot):
        ticks = numbers.is_switch(slot) and numbers.adds_up(slot) < _TICKS_ADD_UP
        high = any((numbers[other] > 1).any() for other in slots if other.label == "bid")
        return "hit" if ticks and high else "tricks"
    rare = (np.nan_to_num(numbers[slot]) != 0).mean() < _MOST_PENALTIES
    believed = slot.label in ("bid", "adjustment") or (slot.label == "penalty" and rare)
    return slot.label if believed else None


def _find_counts(numbers: Numbers, small: Slots, roles: Roles) -> None:
    """Find the tricks, the bid and the ticks among the small numbers."""
    for role, find in {"tricks": _tricks_among, "bid": _bid_among, "hit": _ticks_among}.items():
        left = [slot for slot in small if slot not in roles.values()]
        if left and role not in roles and (found := find(numbers, left, roles)):
            roles[role] = found


def _tricks_among(numbers: Numbers, small: Slots, roles: Roles) -> Slot | None:
    best = max(reversed(small), key=numbers.adds_up)  # of equals, the bid is written first
    paired = len(small) > 1 or "bid" in roles
    rounds = sum(len(draft.hands) for draft in numbers.drafts)
    if numbers.are_tricks(best) and (paired or rounds > _ROUNDS_BY_CHANCE):
        return best
    ticks = numbers.is_switch(best) and (numbers[roles.get("bid", small[0])] > 1).any()
    return best if paired and not ticks and not numbers.is_spare(best) else None


def _bid_among(numbers: Numbers, small: Slots, roles: Roles) -> Slot | None:
    if "tricks" not in roles or not numbers.is_spare(small[0]):
        return small[0]
    made = {slot: agreement(numbers[slot], numbers[roles["tricks"]]) for slot in small}
    best = max(small, key=made.__getitem__)
    return best if made[best] > _FEWEST_MADE or not numbers.is_spare(best) else None


def _ticks_among(numbers: Numbers, small: Slots, roles: Roles) -> Slot | None:
    ticks = "tricks" not in roles and numbers.is_switch(small[0]) and not numbers.is_spare(small[0])
    return small[0] if ticks else None


def _is_unexplained(numbers: Numbers, slot: Slot, roles: Roles) -> bool:
    """Whether these have no role yet, and say more than how far off or whether the bid was made."""
    if slot in roles.values() or slot.label in SCORES or not roles.keys() >= {"bid", "tricks"}:
        return slot not in roles.values()
    over = numbers[roles["tricks"]] - numbers[roles["bid"]]
    derived = (over, -over, abs(over), 1.0 * (over == 0), 10.0 * (over == 0))
    return all(agreement(numbers[slot], values) <= _DERIVED for values in derived)


def _may_be_scores(numbers: Numbers, rest: Slots, small: Slots, roles: Roles) -> Slots:
    """The large numbers; else spare ones that look scored; else a third small one."""
    large = [slot for slot in rest if slot not in small]
    if (own := list(filterfalse(numbers.is_spare, large))) or _has_scores(roles):
        return own
    scored = [s for s in large if looks_scored(numbers[s]) or looks_scored(numbers.steps(s))]
    third = [slot for slot in rest if slot in small][: "tricks" in roles]
    return scored or list(filterfalse(numbers.is_spare, third))


def _find_scores(numbers: Numbers, slots: Slots, roles: Roles) -> None:
    if not slots or _has_scores(roles):
        roles |= {s.label: s for s in slots if s.label in SCORES and s.label not in roles}
        return
    pairs = permutations(slots[:_MOST_SCORES], 2)
    fits = {pair: agreement(numbers[pair[0]], numbers.steps(pair[1])) for pair in pairs}
    if max(fits.values(), default=0) >= _STEPS_FIT:
        roles["points"], roles["total"] = max(fits, key=fits.__getitem__)
        return
    slot = min(slots, key=lambda slot: (not slot.label, min(numbers.surprises(slot))))
    roles[_points_or_total(numbers, slot, roles)] = slot


def _points_or_total(numbers: Numbers, slot: Slot, roles: Roles) -> str:
    heading, announced = slot.label or numbers.table.role or "", numbers.table.announced
    rounds = [len(draft.hands) for draft in numbers.drafts]
    if np.mean(rounds) < _FEWEST_ROUNDS and not roles and not announced:
        raise NoGameError("sheets.finals_only", cell=numbers.cell(slot))
    if max(rounds) == 1:
        return "points"
    if not (roles or heading or numbers.varies(slot)):
        return "points"  # as running totals, nobody would score twice
    evidence = _evidence_for_totals(numbers, slot, roles, heading)
    scant = numbers.filled[slot] < FEWEST_SCORES and not roles
    if abs(evidence) >= _SURE * (1 + scant):
        return "total" if evidence > 0 else "points"
    if heading in SCORES:
        return heading
    error = SheetError if announced else NoGameError
    raise error("sheets.points_or_totals", cell=numbers.cell(slot))


def _evidence_for_totals(numbers: Numbers, slot: Slot, roles: Roles, heading: str) -> float:
    as_points, as_totals = numbers.surprises(slot)
    evidence = as_points - as_totals + _HEADING.get(heading, 0)
    for draft in numbers.drafts:
        for seat, final, _ in draft.finals:
            column = draft.of(slot)[known(draft.of(slot))[:, seat], seat]
            evidence += _FINAL_TOTAL * (int(final in column[-1:]) - int(final == column.sum()))
    if abs(evidence) < _RULE and roles.keys() & {"bid", "tricks"}:
        points_fit, totals_fit = (numbers.follows_a_rule(roles | {role: slot}) for role in SCORES)
        evidence += _RULE * (totals_fit - points_fit)
    return evidence


def _drop_doubtful_bid(numbers: Numbers, roles: Roles) -> None:
    """Small numbers under another heading are the bids only if the scores follow from them."""
    doubtful = (bid := roles.get("bid")) and (numbers.is_spare(bid) or bid.label == "hit")
    if doubtful and _has_scores(roles) and not numbers.follows_a_rule(roles):
        del roles["bid"]


def _refuse_if_unclear(numbers: Numbers, slots: Slots, rest: Slots, roles: Roles) -> None:
    headed = numbers.table.announced or any(slot.label in ("bid", "tricks") for slot in slots)
    if not headed and not _is_proven(numbers, roles):
        raise NoGameError("sheets.no_game")
    for slot in rest:
        if slot not in roles.values() and not slot.label and not numbers.is_spare(slot):
            raise SheetError("sheets.too_many_numbers", count=len(slots), cell=numbers.cell(slot))


def _is_proven(numbers: Numbers, roles: Roles) -> bool:
    """Whether the arithmetic alone shows that these numbers are a game of Boerenbridge."""
    bid, tricks = roles.get("bid"), roles.get("tricks")
    several_a_cell = any(slot.place[-1] for slot in roles.values())
    if max(numbers.filled.values()) < FEWEST_SCORES and not several_a_cell:
        return False
    if tricks and numbers.adds_up(tricks) > _PROOF_OF_TRICKS and len(roles) > 1:
        return True
    if bid and tricks:
        in_one_cell = bid.place[:-1] == tricks.place[:-1]
        return in_one_cell or agreement(numbers[bid], numbers[tricks]) > _PROOF_OF_BIDS
    return _has_scores(roles) and _are_real_scores(numbers, roles)


def _are_real_scores(numbers: Numbers, roles: Roles) -> bool:
    slot = roles.get("points") or roles["total"]
    first = numbers.drafts[0].of(slot)
    even = (np.diff(first, n=2, axis=0) == 0).all(axis=0) & (first[0] != first[-1])
    if len(first) > _STEADY_BY_CHANCE and even.sum() > 1:
        return False  # columns that rise in equal steps count something else
    points = numbers[slot] if "points" in roles else numbers.steps(slot)
    if looks_like_rounds(points) or looks_scored(np.nan_to_num(points)):  # a miss may be left blank
        return True
    return len(roles) > 1 and numbers.follows_a_rule(roles)
