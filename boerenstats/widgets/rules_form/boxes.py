"""A scoring rule as a number in each of a few boxes, for those who do not write formulas."""

from typing import Any

from boerenstats.scoring.formula import GROWING, Term
from boerenstats.scoring.points import LARGEST_COEFFICIENT, Scoring, parts_of
from boerenstats.scoring.rule_text import Parts, write_rule
from boerenstats.scoring.validation import whole

BOXES: dict[str, tuple[str, Term]] = {  # the part of the rule, and the term that each one holds
    "made": ("made", ()),
    "made_per_trick": ("made", ("t",)),
    "made_per_square": ("made", ("b", "b")),
    "missed": ("missed", ()),
    "missed_per_trick": ("missed", ("t",)),
    "missed_per_off": ("missed", ("d",)),
    "missed_growing": ("missed", (GROWING,)),
    "zero": ("zero", ()),
    "zero_per_card": ("zero", ("cards",)),
}


def boxes_of(rule: Scoring) -> dict[str, Any] | None:
    """The number in each box, and the trump that doubles; None if the rule takes a formula."""
    parts = parts_of(rule)
    boxes = {name: parts.get(part, {}).get(term, 0) for name, (part, term) in BOXES.items()}
    typed = boxes | ({} if "zero" in parts else {"zero": None})
    return typed | {"double": rule.double} if rule_in(typed, rule.double) == rule else None


def rule_in(boxes: dict[str, Any], double: str | None) -> Scoring:
    """The rule in these boxes. A blank is no points, but a blank zero scores as any made bid."""
    parts: Parts = {"made": {}, "missed": {}, "zero": {}}
    for name, (part, term) in BOXES.items():
        parts[part][term] = whole(boxes[name] or 0, name, -LARGEST_COEFFICIENT, LARGEST_COEFFICIENT)
    if boxes["zero"] is None:
        parts["zero"][()] = parts["made"][()]
        if not boxes["zero_per_card"]:
            del parts["zero"]
    return Scoring(write_rule(parts) + (f" / double {double}" if double else ""))
