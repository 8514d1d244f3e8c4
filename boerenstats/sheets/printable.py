"""A blank score sheet to print."""

import os
from collections.abc import Iterable
from pathlib import Path

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.rules import Rules, is_no_trump_round, rules_in_words
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.writing import save
from boerenstats.text import Words, render


def blank_sheet(
    players: Iterable[str],
    path: str | os.PathLike[str],
    rules: Rules | None = None,
    *,
    language: str | None = None,
) -> None:
    """Save a page to print and fill in, with the hands, the dealers and the rules on it.

    >>> bs.blank_sheet(["Anna", "Bram", "Cas"], "sheet.html", bs.Rules(schedule="up-down"))
    """
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise SheetError("sheets.cannot_write", path=str(path), formats=".html")
    if not isinstance(rules, Rules | None):
        raise RuleError("scoring.not_rules", value=repr(rules))
    save(blank_page(players, rules or Rules(), Words(language)), path)


def blank_page(players: Iterable[str], rules: Rules, words: Words) -> bytes:
    """The HTML file of a blank sheet."""
    seats = clean_names(players)
    hands = rules.hands(len(seats))
    rounds = [
        (
            number,
            cards,
            seats[(number - 2) % len(seats)],
            is_no_trump_round(rules, number, len(hands)),
        )
        for number, cards in enumerate(hands, 1)
    ]
    page = render(
        "sheets/blank.html", words, seats=seats, rounds=rounds, rules=rules_in_words(rules)
    )
    return page.encode()
