"""A scoring rule as text: "made / missed", and then any special cases."""

import re
from functools import lru_cache

from boerenstats.scoring import formula
from boerenstats.scoring.formula import GROWING, Terms
from boerenstats.scoring.validation import trump_named

Parts = dict[str, Terms]

# Each part with its Dutch name, and the letters that are always 0 there and so make no sense.
PARTS = {
    "made": ("goed", {"d", GROWING}),
    "missed": ("fout", set()),
    "zero": ("nul", {"b", "t", "d", GROWING}),
    "missed zero": ("fout nul", {"b"}),
    "overbid": ("overbod", set()),
    "underbid": ("onderbod", set()),
}
_SPECIAL = ("missed zero", "zero", "overbid", "underbid")


@lru_cache(maxsize=1024)
def read_rule(text: str) -> tuple[Parts, str | None]:
    """The terms of each part, and the trump that doubles. What is no rule raises ValueError."""
    made, missed, *specials = (piece.strip() for piece in formula.normalise(text).split("/"))
    parts = {"made": _read_part("made", made), "missed": _read_part("missed", missed)}
    trump = None
    for piece in specials:
        if not trump and (double := re.fullmatch(r"(?:double|dubbel) (\w+)", piece)):
            trump = trump_named(double[1]) or double[1]
            continue
        part = next((name for name in _SPECIAL if piece.startswith((name, PARTS[name][0]))), None)
        if part is None or part in parts:
            raise ValueError(piece)
        parts[part] = _read_part(part, piece)
    return {part: parts[part] for part in PARTS if part in parts}, trump


def write_rule(parts: Parts) -> str:
    """The text of these parts."""
    return " / ".join(f"{part} {formula.write_terms(terms)}" for part, terms in parts.items())


def _read_part(part: str, text: str) -> Terms:
    dutch, senseless = PARTS[part]
    terms = formula.read_terms(text.removeprefix(part).removeprefix(dutch))
    if any(senseless.intersection(term) for term in terms):
        raise ValueError(text)
    if part != "made":
        return terms
    return formula.added(*({_when_made(term): factor} for term, factor in terms.items()))


def _when_made(term: formula.Term) -> formula.Term:
    """A made bid is its tricks, so each has one spelling: t alone, and b for a power."""
    letter = "t" if term.count("b") + term.count("t") == 1 else "b"
    return tuple(letter if own in ("b", "t") else own for own in term)
