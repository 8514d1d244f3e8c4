"""Blank score sheets to print."""

from collections.abc import Iterable
from typing import NamedTuple

from boerenstats.scoring.names import clean_names
from boerenstats.scoring.rules import Rules, fixed_trump, rules_in_words
from boerenstats.text import Words, render


class Blank(NamedTuple):
    """One sheet. The last of its `players` deals first, and `code` is a picture for its corner."""

    players: Iterable[str]
    title: str = "Boerenbridge"
    code: str = ""


def blank_page(players: Iterable[str], rules: Rules, words: Words) -> bytes:
    """The HTML file of one blank sheet."""
    return blank_pages([Blank(players)], rules, words)


def blank_pages(blanks: Iterable[Blank], rules: Rules, words: Words) -> bytes:
    """The HTML file of these sheets, each on a page of its own."""
    sheets = []
    for blank in blanks:
        seats = clean_names(blank.players)
        hands = rules.hands(len(seats))
        rounds = [
            (n, cards, seats[(n - 2) % len(seats)], fixed_trump(rules, n, len(hands)))
            for n, cards in enumerate(hands, 1)
        ]
        sheets.append((blank, seats, rounds))
    widest, longest = (max(len(sheet[part]) for sheet in sheets) for part in (1, 2))
    shown = {"sheets": sheets, "widest": widest, "longest": longest, "rules": rules_in_words(rules)}
    return render("sheets/formats/blank.html", words, **shown).encode()
