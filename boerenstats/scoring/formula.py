"""Whole-number arithmetic such as `(10+t)(1+x)`, read into its terms and written from them.

A formula is parsed and multiplied out, and never run.
"""

import ast
import re
from collections import Counter
from collections.abc import Mapping
from math import prod
from typing import Any

Term = tuple[str, ...]  # the letters that are multiplied, in the order of LETTERS
Terms = dict[Term, int]

GROWING = "d(d+1)/2"
LETTERS = ("cards", "players", "b", "t", "d", GROWING, "x")
HIGHEST_POWER = 4
_MOST_TERMS, _LARGEST_NUMBER = 20, 10**12  # on the way to a result too
_NAMES = {  # as `normalise` leaves them, the longest first
    **dict.fromkeys(("players", "spelers"), "players"),
    **dict.fromkeys(("cards", "kaarten"), "cards"),
    **dict.fromkeys(("tricks", "slagen"), "t"),
    **dict.fromkeys(("bid", "bod"), "b"),
    **dict.fromkeys(("verschil", "off"), "d"),
    "extra": "x",
    "G": GROWING,
    **{letter: letter for letter in "btdx"},
}
_TOKEN = re.compile(rf"\s*({'|'.join(_NAMES)}|\d+|\*\*|[-+*()])")
_SPELLINGS = (
    (r"\s+", " "),
    (r"[−–]", "-"),
    (r"[×·]", "*"),
    (r"d ?\*? ?\( ?d ?\+ ?1 ?\) ?/ ?2", "G"),
    (r"\^", "**"),
    (r"²", "**2"),
    (r"³", "**3"),
)


class TooLargeError(ValueError):
    """A formula is past a limit."""


def normalise(text: str) -> str:
    """One spelling for each sign, so that a slash that remains can only part two sums."""
    text = text.lower()
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text


def read_terms(normalised: str) -> Terms:
    """The coefficient of each term. What is no such sum raises ValueError."""
    if _TOKEN.sub("", normalised).strip():
        raise ValueError(normalised)
    tokens, python = _TOKEN.findall(normalised), []
    for before, token, after in zip(["+", *tokens], tokens, [*tokens[1:], "+"], strict=False):
        if token == "x" and _ends_a_value(before) and _starts_a_value(after):
            raise ValueError(normalised)  # "2 x t" is more likely 2t than 2 times the extra times t
        if _ends_a_value(before) and _starts_a_value(token) and not token.isdigit():
            python.append("*")
        python.append(token)
    try:
        return _terms(ast.parse(" ".join(python), mode="eval").body)
    except SyntaxError as error:
        raise ValueError(normalised) from error


def write_terms(terms: Terms) -> str:
    """A short text that reads back as these terms."""
    text = ""
    for term, factor in terms.items():
        powers = (_power(letter, times) for letter, times in Counter(term).items())
        size = "" if abs(factor) == 1 and term else abs(factor)
        text += f"{'-' if factor < 0 else '+'}{size}{'*'.join(powers)}"
    return text.removeprefix("+") or "0"


def value_of(terms: Terms, values: Mapping[str, Any]) -> Any:
    """The sum, for these numbers or arrays by letter."""
    return sum(factor * prod(values[letter] for letter in term) for term, factor in terms.items())


def added(*parts: Terms) -> Terms:
    """The sum of several, with the plainest terms first and without those that cancel out."""
    total: Terms = {}
    for terms in parts:
        for term, factor in terms.items():
            ordered = tuple(sorted(term, key=LETTERS.index))
            total[ordered] = total.get(ordered, 0) + factor
    if len(total) > _MOST_TERMS or max(map(len, total), default=0) > HIGHEST_POWER:
        raise TooLargeError
    if max(map(abs, total.values()), default=0) > _LARGEST_NUMBER:
        raise TooLargeError
    order = sorted(total, key=lambda term: [LETTERS.index(letter) for letter in reversed(term)])
    return {term: total[term] for term in order if total[term]}


def _power(letter: str, times: int) -> str:
    if times == 1 or letter == GROWING:
        return "*".join([letter] * times)
    return f"{letter}^{times}"


def _starts_a_value(token: str) -> bool:
    return token == "(" or token.isalnum()


def _ends_a_value(token: str) -> bool:
    return token == ")" or token.isalnum()


def _terms(node: ast.expr) -> Terms:
    match node:
        case ast.Constant(value=int(number)):
            return added({(): number})
        case ast.Name(id=name):
            return {(_NAMES[name],): 1}
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _signed(sign, _terms(operand))
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            return added(_terms(left), _signed(sign, _terms(right)))
        case ast.BinOp(left, ast.Mult(), right):
            return _times(_terms(left), _terms(right))
        case ast.BinOp(left, ast.Pow(), ast.Constant(value=int(power))):
            return _raised(_terms(left), power)
    raise ValueError(ast.unparse(node))


def _signed(sign: ast.AST, terms: Terms) -> Terms:
    return _times({(): -1}, terms) if isinstance(sign, ast.USub | ast.Sub) else terms


def _times(left: Terms, right: Terms) -> Terms:
    return added(*({one + other: a * b} for one, a in left.items() for other, b in right.items()))


def _raised(base: Terms, power: int) -> Terms:
    if power > HIGHEST_POWER:
        raise TooLargeError
    return _times(base, _raised(base, power - 1)) if power else {(): 1}
