"""A scoring rule in sentences, for those who do not read formulas."""

from collections import Counter

from boerenstats.scoring.formula import GROWING, Term, Terms
from boerenstats.scoring.points import Scoring, parts_of
from boerenstats.scoring.validation import NO_TRUMP
from boerenstats.text import Message

# The terms that have a phrase of their own. Any other is said as a product.
_PHRASES = {
    ("t",): "per_trick",
    ("b", "b"): "per_square",
    ("d",): "per_off",
    (GROWING,): "growing",
    ("cards",): "per_card",
}


def scoring_in_words(scoring: Scoring) -> list[Message]:
    """What made and missed bids score, a sentence each."""
    lines = [
        Message(f"rules.{part.replace(' ', '_')}", sum=_sum(terms))
        for part, terms in parts_of(scoring).items()
    ]
    if scoring.double:
        trump = Message(f"common.{scoring.double}")
        if scoring.double != NO_TRUMP:
            trump = Message("rules.as_trump", suit=trump)
        lines.append(Message("rules.double", trump=trump))
    return lines


def _sum(terms: Terms) -> str:
    total = ""
    for term, factor in terms.items():
        said = _term(term, str(abs(factor) if total else factor).replace("-", "−"))
        sign = "−" if factor < 0 else "+"
        total = Message("rules.sum", first=total, sign=sign, last=said) if total else said
    return total or "0"


def _term(term: Term, number: str) -> str:
    if term and number == "−1" and term not in _PHRASES:
        return Message("rules.minus", what=_term(term, "1"))
    if term == ("b", "b") and number == "1":
        return Message("rules.square")
    if term in _PHRASES:
        return Message(f"rules.{_PHRASES[term]}", number=number)
    said = "" if term and number == "1" else number
    for letter, power in Counter(term).items():
        name = Message("rules.letter_growing" if letter == GROWING else f"rules.letter_{letter}")
        name = Message("rules.power", base=name, power="²³⁴"[power - 2]) if power > 1 else name
        said = Message("rules.sum", first=said, sign="×", last=name) if said else name
    return said
