"""Which of a player's numbers is the bid, the tricks, the points or the running total.

Headings are believed where they can mean one thing only. Arithmetic decides the rest.
"""

from itertools import permutations

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.sheets.certainty import Evidence
from boerenstats.sheets.detection import detect
from boerenstats.sheets.draft import Slot, Table
from boerenstats.sheets.errors import NoGameError, SheetError
from boerenstats.sheets.likelihood import looks_scored, steps_of, surprise
from boerenstats.sheets.options import Options
from boerenstats.sheets.schedules import is_schedule

_SCORES = ("points", "total")
_SURE = 2.5  # a log likelihood ratio of about 12 to 1
_WORTH_OF_A_HEADING = 6.0
_GAMES_JUDGED = 50


class _Numbers:
    """The slots of a table, over its first games."""

    def __init__(self, table: Table) -> None:
        self.drafts = table.drafts[:_GAMES_JUDGED]
        self.filled: dict[Slot, int] = {}
        for draft in table.drafts:
            for slot, matrix in draft.written.items():
                self.filled[slot] = self.filled.get(slot, 0) + int((~np.isnan(matrix)).sum())
        self.cards = np.concatenate([np.repeat(d.cards, len(d.players)) for d in self.drafts])

    def __getitem__(self, slot: Slot) -> Floats:
        return np.concatenate([draft.of(slot).ravel() for draft in self.drafts])

    def steps(self, slot: Slot) -> Floats:
        return np.concatenate([steps_of(draft.of(slot)).ravel() for draft in self.drafts])

    def is_count(self, slot: Slot) -> bool:
        """Whether these could be bids or tricks."""
        values = self[slot]
        fits = (values >= 0) & (values <= np.where(np.isnan(self.cards), 9, self.cards))
        slips = (~fits & ~np.isnan(values)).sum()
        return bool(slips <= max(0.12 * fits.sum(), fits.sum() > 2)) or self.adds_up(slot) > 0.8

    def is_final_total(self, slot: Slot) -> bool:
        """Whether a player's final total is repeated in each of their rounds."""
        matrices = [draft.of(slot) for draft in self.drafts if len(draft.hands) > 2]
        varies = (np.fmax.reduce(m, axis=0) > np.fmin.reduce(m, axis=0) for m in matrices)
        return slot.label == "total" and bool(matrices) and not any(v.any() for v in varies)

    def is_switch(self, slot: Slot) -> bool:
        return bool(np.isin(np.nan_to_num(self[slot]), (0, 1)).all())

    def adds_up(self, slot: Slot) -> float:
        """The share of rounds in which these add up to the cards, as tricks do."""
        verdicts: list[bool] = []
        for draft in self.drafts:
            matrix, cards = draft.of(slot), draft.cards
            played = ~np.isnan(matrix).all(axis=1)
            sums = np.nansum(matrix, axis=1)[played]
            if not np.isnan(cards).all():
                verdicts += (sums == cards[played]).tolist()
            else:
                steps, steady = np.abs(np.diff(sums)), is_schedule(sums.astype(int).tolist())
                even = steps == max((1, 2), key=lambda size: (steps == size).sum())
                even |= (steps == 0) & ((steps == 0).sum() <= 1 + len(steps) // 8)
                verdicts += (even & steady).tolist()
        return float(np.mean(verdicts)) if verdicts else 0.0

    def agreement(self, first: Floats, second: Floats) -> float:
        both = ~np.isnan(first + second)
        return float((first == second)[both].mean()) if both.any() else 0.0

    def follows_a_rule(self, roles: dict[str, Slot]) -> bool:
        """Whether, with these roles, the first game's scores follow from a rule."""
        draft = self.drafts[0]
        bid, tricks, points = (draft.of(roles.get(role)) for role in ("bid", "tricks", "points"))
        points = steps_of(draft.of(roles["total"])) if "total" in roles else points
        trumps = [hand.trump for hand in draft.hands]
        return detect(Evidence(bid, tricks, draft.blank(), points, draft.cards, trumps)) is not None


def assign_roles(table: Table, options: Options) -> None:
    """Give each draft of a table its `roles`."""
    numbers = _Numbers(table)
    most = max(numbers.filled.values(), default=0)
    if not most:
        raise NoGameError("sheets.nothing_played")
    used = [
        s
        for s, n in numbers.filled.items()
        if n >= (0.1 if s.mark else 0.2) * most
        or (s.label and not s.mark and not s.place[-1] and n)
    ]
    slots = sorted((slot for slot in used if not slot.mark), key=lambda slot: slot.place)
    marks = sorted((slot for slot in used if slot.mark), key=lambda slot: -numbers.filled[slot])
    marks = [
        slot
        for slot in marks
        if not _is_spare(slot, table) or not {"bid", "tricks"} & {s.label for s in slots} - {"bid"}
    ]
    if options.order and "player" not in options.order:
        roles = _as_told(options.order, slots, marks)
    else:
        roles = _worked_out(numbers, slots, table, options)
    if marks and (
        "tricks" not in roles or numbers.filled[roles["tricks"]] < most or marks[0].label == "hit"
    ):
        roles.setdefault("hit", marks[0])
    if not roles.keys() & set(_SCORES) and not (
        "bid" in roles and roles.keys() & {"tricks", "hit"}
    ):
        raise (
            SheetError if any(slot.label for slot in slots) and table.announced else NoGameError
        )("sheets.too_little")
    for draft in table.drafts:
        draft.roles = roles
        for (slot, row, seat), cell in draft.cells.items():
            stray = not slot.mark and slot not in used and not _is_spare(slot, table)
            if stray and not np.isnan(draft.of(slot)[row, seat]):
                draft.doubt("sheets.stray_number", row, seat, cell)


def _is_spare(slot: Slot, table: Table) -> bool:
    return Slot(slot.label, slot.place[:-1]) in table.spare


def _as_told(
    order: tuple[str | None, ...], slots: list[Slot], marks: list[Slot]
) -> dict[str, Slot]:
    if len(order) == len(slots) + 1 and "hit" in order and marks:
        order = tuple(role for role in order if role != "hit")
    if len(order) < len(slots) or any(order[len(slots) :]):
        raise SheetError("sheets.columns_do_not_fit", count=len(slots), given=len(order))
    return {role: slot for role, slot in zip(order, slots, strict=False) if role}


def _worked_out(
    numbers: _Numbers, slots: list[Slot], table: Table, options: Options
) -> dict[str, Slot]:
    slots = [slot for slot in slots if len(slots) == 1 or not numbers.is_final_total(slot)]
    roles = _by_heading(numbers, slots, options)
    rest = [slot for slot in slots if slot not in roles.values() and slot.label != "penalty"]
    alone = len(slots) == 1 and (slots[0].label in _SCORES or looks_scored(numbers[slots[0]]))
    small = [s for s in rest if s.label not in _SCORES and not alone and numbers.is_count(s)]
    left = _counts(numbers, small, roles, table)
    left = [slot for slot in left if not _is_derived(numbers, slot, roles)]
    rest = [slot for slot in rest if not _is_derived(numbers, slot, roles)]
    large = [s for s in rest if s not in small and not _is_spare(s, table)]
    if not large and not roles.keys() & set(_SCORES):
        spare = [s for s in rest if s not in small]
        large = [s for s in spare if looks_scored(numbers[s]) or looks_scored(numbers.steps(s))]
        large = large or (
            left[:1] if "tricks" in roles and not _is_spare((left or slots)[0], table) else []
        )
    _scores(numbers, large, roles, table)
    unexplained = [
        s
        for s in left + large
        if s not in roles.values() and not s.label and not _is_spare(s, table)
    ]
    scored = bool(roles.keys() & set(_SCORES))
    if (
        "bid" in roles
        and (_is_spare(roles["bid"], table) or roles["bid"].label == "hit")
        and scored
        and not numbers.follows_a_rule(roles)
    ):
        del roles["bid"]
    if not (
        table.announced
        or any(s.label in ("bid", "tricks") for s in slots)
        or _proven(numbers, roles)
    ):
        raise NoGameError("sheets.no_game")
    if unexplained:
        raise SheetError(
            "sheets.too_many_numbers", count=len(slots), cell=_cell(numbers, unexplained[0])
        )
    return roles


def _by_heading(numbers: _Numbers, slots: list[Slot], options: Options) -> dict[str, Slot]:
    roles: dict[str, Slot] = {}
    for slot in slots:
        label = slot.label
        only = label is not None and sum(other.label == label for other in slots) == 1
        if label == "hit" and numbers.is_switch(slot):
            roles.setdefault(label, slot)
        elif label is None or not only:
            continue
        elif options.says(label) or label in ("bid", "adjustment"):
            roles[label] = slot
        elif label == "penalty" and (np.nan_to_num(numbers[slot]) != 0).mean() < 0.25:
            roles[label] = slot  # more often than that, it is what the rule gives for a miss
        elif label == "tricks" and numbers.is_count(slot):
            ticks = numbers.is_switch(slot) and numbers.adds_up(slot) < 0.6
            high = any((numbers[other] > 1).any() for other in slots if other.label == "bid")
            roles["hit" if ticks and high else label] = slot
    return roles


def _counts(
    numbers: _Numbers, small: list[Slot], roles: dict[str, Slot], table: Table
) -> list[Slot]:
    """Find the bid and the tricks among the small numbers, and give back those that are left."""
    small = list(small)
    if small and "tricks" not in roles:
        best = max(reversed(small), key=numbers.adds_up)  # of equals, the bid is written first
        rounds = sum(len(draft.hands) for draft in numbers.drafts)
        paired = (len(small) > 1 or "bid" in roles) and not _is_spare(best, table)
        ticks = numbers.is_switch(best) and np.nanmax([0, *numbers[roles.get("bid", small[0])]]) > 1
        if (numbers.adds_up(best) > 0.8 and (rounds > 4 or len(small) > 1 or "bid" in roles)) or (
            paired and not ticks
        ):
            roles["tricks"] = best
            small.remove(best)
    if small and "bid" not in roles:
        hits = {
            s: numbers.agreement(numbers[s], numbers[roles["tricks"]]) if "tricks" in roles else 0
            for s in small
        }
        bid = max(small, key=hits.__getitem__) if _is_spare(small[0], table) else small[0]
        if not _is_spare(bid, table) or "tricks" not in roles or hits[bid] > 0.25:
            roles["bid"] = bid
            small.remove(bid)
    if (
        small
        and not roles.keys() & {"hit", "tricks"}
        and numbers.is_switch(small[0])
        and not _is_spare(small[0], table)
    ):
        roles["hit"] = small.pop(0)
    return small


def _is_derived(numbers: _Numbers, slot: Slot, roles: dict[str, Slot]) -> bool:
    """Whether these only repeat how far off the bid was, or that it was made."""
    if not roles.keys() >= {"bid", "tricks"} or slot.label in _SCORES:
        return False
    over = numbers[roles["tricks"]] - numbers[roles["bid"]]
    derived = (over, -over, abs(over), 1.0 * (over == 0), 10.0 * (over == 0))
    return any(numbers.agreement(numbers[slot], values) > 0.9 for values in derived)


def _scores(numbers: _Numbers, large: list[Slot], roles: dict[str, Slot], table: Table) -> None:
    if not large or roles.keys() & set(_SCORES):
        large = [slot for slot in large if slot.label in _SCORES and slot.label not in roles]
        roles |= {str(slot.label): slot for slot in large}
        return
    pairs = list(permutations(large[:6], 2))
    fits = [numbers.agreement(numbers[points], numbers.steps(total)) for points, total in pairs]
    if pairs and max(fits) >= 0.6:
        roles["points"], roles["total"] = pairs[fits.index(max(fits))]
        return
    slot = min(
        large, key=lambda s: (not s.label, min(surprise(numbers[s]), surprise(numbers.steps(s))))
    )
    roles[_points_or_total(numbers, slot, roles, slot.label or table.role, table.announced)] = slot


def _points_or_total(
    numbers: _Numbers, slot: Slot, roles: dict[str, Slot], heading: str | None, announced: bool
) -> str:
    if all(len(draft.hands) == 1 for draft in numbers.drafts):
        if not roles and not announced:
            raise NoGameError("sheets.finals_only")
        return "points"
    for_total = surprise(numbers[slot]) - surprise(numbers.steps(slot))
    for_total += _WORTH_OF_A_HEADING * ((heading == "total") - 0.5 * (heading == "points"))
    for draft in numbers.drafts:
        matrix = draft.of(slot)
        for seat, final, _ in draft.finals:
            column = matrix[:, seat][~np.isnan(matrix[:, seat])]
            for_total += 2 * (int(final in column[-1:]) - int(final == column.sum()))
    if abs(for_total) < 4 * _SURE and roles.keys() & {"bid", "tricks"}:
        as_total, as_points = (numbers.follows_a_rule(roles | {r: slot}) for r in _SCORES[::-1])
        for_total += 4 * _SURE * (as_total - as_points)
    if abs(for_total) < _SURE * (1 + (numbers.filled[slot] < 6 and not roles)):
        if heading in _SCORES:
            return heading
        raise (SheetError if announced else NoGameError)(
            "sheets.points_or_totals", cell=_cell(numbers, slot)
        )
    return "total" if for_total > 0 else "points"


def _proven(numbers: _Numbers, roles: dict[str, Slot]) -> bool:
    """Whether the arithmetic alone shows that these numbers are a game of Boerenbridge."""
    if max(numbers.filled.values()) < 6 and not any(slot.place[-1] for slot in roles.values()):
        return False
    if "tricks" in roles and numbers.adds_up(roles["tricks"]) > 0.7 and len(roles) > 1:
        return True
    if "bid" in roles and "tricks" in roles:
        in_one_cell = roles["bid"].place[:-1] == roles["tricks"].place[:-1]
        return (
            in_one_cell or numbers.agreement(numbers[roles["bid"]], numbers[roles["tricks"]]) > 0.35
        )
    if not roles.keys() & set(_SCORES):
        return False
    points = numbers[roles["points"]] if "points" in roles else numbers.steps(roles["total"])
    first = numbers.drafts[0].of(roles.get("points", roles.get("total")))
    if len(first) > 3 and (np.diff(first, n=2, axis=0) == 0).all(axis=0).sum() > 1:
        return False  # columns that rise in equal steps count something else
    return looks_scored(points) or (len(roles) > 1 and numbers.follows_a_rule(roles))


def _cell(numbers: _Numbers, slot: Slot) -> str:
    return next((c for d in numbers.drafts for key, c in d.cells.items() if key[0] == slot), "")
