"""House rules as the data that the script follows: hands for each size of table, and terms."""

from contextlib import suppress
from typing import Any

from boerenstats.copies import pocket_line
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.formula import GROWING, LETTERS, value_of
from boerenstats.scoring.limits import ROUNDS
from boerenstats.scoring.points import parts_of
from boerenstats.scoring.recording import LARGEST_EXTRA
from boerenstats.scoring.rules import (
    CARDS_IN_A_DECK,
    FEWEST_PLAYERS,
    MOST_DECKS,
    MOST_PLAYERS,
    Rules,
    fixed_trump,
)
from boerenstats.share.saving import ShareError

_EXACT = 2**53  # up to here the script's numbers are whole


def rules_for_script(rules: Rules) -> dict[str, Any]:
    """What `game.js` and `line.js` need. Rules that they cannot follow are refused."""
    plans = {}
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        with suppress(RuleError):  # the deck is too small for this table
            if len(hands := rules.hands(players)) <= ROUNDS:
                plans[players] = hands
    if not plans:
        raise ShareError("pocket.no_table")
    as_sent = pocket_line.rules_as_sent(rules)
    if as_sent is None or any(_most_points(rules, hands) >= _EXACT for hands in plans.values()):
        raise ShareError("pocket.cannot_follow", rules=repr(rules))
    return {
        "rules": as_sent,
        "hands": {players: _planned(rules, hands) for players, hands in plans.items()},
        "most": {"players": MOST_PLAYERS, "cards": CARDS_IN_A_DECK * MOST_DECKS // 2},
        "line": {
            "pattern": pocket_line.LINE.pattern,
            "start": pocket_line.START + pocket_line.VERSION,
            "digits": pocket_line.DIGITS,
            "prime": pocket_line.PRIME,
            "longest": pocket_line.LONGEST,
            "shape": pocket_line.SHAPE,
        },
    }


def _planned(rules: Rules, hands: tuple[int, ...]) -> list[list[int | str]]:
    """For each round its cards, whether the hook holds, and any trump that the rules set."""
    trumps = (fixed_trump(rules, number + 1, len(hands)) for number in range(len(hands)))
    return [
        [cards, int(rules.hook_applies(cards)), *filter(None, [trump])]
        for cards, trump in zip(hands, trumps, strict=True)
    ]


def _most_points(rules: Rules, hands: tuple[int, ...]) -> int:
    """No total of such a game is further from zero."""
    cards = max(hands)
    values = dict.fromkeys(LETTERS, cards)
    values |= {"players": MOST_PLAYERS, "x": LARGEST_EXTRA, GROWING: cards * (cards + 1) // 2}
    parts = ({t: abs(n) for t, n in terms.items()} for terms in parts_of(rules.scoring).values())
    return int(2 * len(hands) * max(value_of(terms, values) for terms in parts))
