"""Sums such as `10 + 2t` or `-5 × d(d+1)/2`, read into and written from their coefficients."""

import ast
import re

Terms = dict[str, int]

ONE, TRICKS, SQUARE, OFF, GROWING, CARDS = "", "t", "b^2", "d", "d(d+1)/2", "cards"
BID = "b"
_LETTERS = {"t": TRICKS, "b": BID, "d": OFF, "Q": SQUARE, "G": GROWING, "C": CARDS}
_SPELLINGS = (
    (r"\s+", " "),
    (r"[−–]", "-"),
    (r"[×·]", "*"),
    (r"d ?\*? ?\( ?d ?\+ ?1 ?\) ?/ ?2", "G"),
    (r"[bt] ?(²|\^ ?2|\*\* ?2)", "Q"),
    (r"\bcards\b|(?<=\d)cards\b", "C"),
    (r"(?<=[\d)]) ?(?=[tbdQGC(])(?!double)", "*"),
)


def normalise(text: str) -> str:
    """Give each term one letter, so that a slash that remains can only part two sums."""
    text = text.lower()
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text


def read_terms(normalised: str) -> Terms:
    """The coefficient of each term. What is no such sum raises ValueError."""
    try:
        tree = ast.parse(normalised.strip(), mode="eval")
    except SyntaxError as error:
        raise ValueError(normalised) from error
    return {term: factor for term, factor in _terms(tree.body).items() if factor}


def write_terms(terms: Terms) -> str:
    """The shortest text that reads back as these terms."""
    text = ""
    for term, factor in terms.items():
        if factor:
            size = "" if abs(factor) == 1 and term else abs(factor)
            text += f"{'-' if factor < 0 else '+'}{size}{term}"
    return text.removeprefix("+") or "0"


def _terms(node: ast.expr) -> Terms:
    match node:
        case ast.Constant(value=int(number)):
            return {ONE: number}
        case ast.Name(id=letter) if letter in _LETTERS:
            return {_LETTERS[letter]: 1}
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _combine({}, _terms(operand), -1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            return _combine(_terms(left), _terms(right), -1 if isinstance(sign, ast.Sub) else 1)
        case ast.BinOp(left, ast.Mult(), right):
            factor, other = sorted((_terms(left), _terms(right)), key=lambda t: set(t) != {ONE})
            if set(factor) == {ONE}:
                return _combine({}, other, factor[ONE])
    raise ValueError(ast.unparse(node))


def _combine(first: Terms, second: Terms, factor: int) -> Terms:
    return {term: first.get(term, 0) + factor * second.get(term, 0) for term in first | second}
