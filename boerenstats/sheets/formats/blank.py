"""A blank score sheet to print."""

from collections.abc import Iterable

from boerenstats.scoring.names import clean_names
from boerenstats.scoring.rules import Rules, fixed_trump, rules_in_words
from boerenstats.text import Words, render


def blank_page(players: Iterable[str], rules: Rules, words: Words) -> bytes:
    """The HTML file of a blank sheet. The last player deals first."""
    seats = clean_names(players)
    hands = rules.hands(len(seats))
    rounds = [
        (n, cards, seats[(n - 2) % len(seats)], fixed_trump(rules, n, len(hands)))
        for n, cards in enumerate(hands, 1)
    ]
    shown = {"seats": seats, "rounds": rounds, "rules": rules_in_words(rules)}
    return render("sheets/formats/blank.html", words, **shown).encode()
