"""What hand some cards make, and which of two hands is higher."""

from collections import Counter
from typing import NamedTuple

from boerenstats.play.pusoy.cards import Cards, Hand, parse_played
from boerenstats.play.pusoy.rules import Kind, Rules, as_rules, height


class Strength(NamedTuple):
    """Where a hand stands among hands of as many cards: its kind's rung, then one card's height."""

    rung: int
    deciding: tuple[int, int]


def classify(cards: Cards, *, rules: Rules | str = "pickering") -> str | None:
    """The name of the highest kind of hand that these cards make; None if they make none.

    Args:
        cards: As a list, or as text such as "3C joker=3H".
        rules: A `Rules`, or the name of a preset: "pickering" or "classic".

    >>> bs.play.pusoy.classify(["3C", "3H"])
    'pair'
    >>> bs.play.pusoy.classify("3C 4C 5C 6C joker=7C")
    'straight_flush'
    """
    kind = kind_of(parse_played(cards), as_rules(rules))
    return kind.name if kind else None


def beats(play: Cards, last: Cards, *, rules: Rules | str = "pickering") -> bool:
    """Whether both are hands of as many cards, and `play` is the higher.

    Args:
        play: The hand to be played.
        last: The hand on the table.
        rules: A `Rules`, or the name of a preset: "pickering" or "classic".

    >>> pusoy = bs.play.pusoy
    >>> pusoy.beats(["2C"], ["AS"]), pusoy.beats(["2C"], ["AS"], rules=pusoy.pickering.reversed())
    (True, False)
    """
    hands, orders = (parse_played(play), parse_played(last)), as_rules(rules)
    mine, theirs = (strength(hand, orders) for hand in hands)
    return bool(mine and theirs and len(hands[0]) == len(hands[1]) and mine > theirs)


def kind_of(hand: Hand, rules: Rules) -> Kind | None:
    """The highest kind on the ladder that this hand is."""
    found = strength(hand, rules)
    return rules.hands[found.rung] if found else None


def strength(hand: Hand, rules: Rules) -> Strength | None:
    """What this hand is compared by; None if it is no hand."""
    cards = [card.value for card in hand]
    of_rank = Counter(card.rank for card in cards)
    sets = sorted(of_rank.values(), reverse=True)
    places = [(rules.runs or rules.ranks).index(rank) for rank in of_rank]
    run = bool(cards) and len(cards) == len(places) == max(places) - min(places) + 1
    suited = len({card.suit for card in cards}) == 1

    for rung, kind in reversed(list(enumerate(rules.hands))):
        if kind.size != len(cards) or (kind.run and not run) or (kind.suited and not suited):
            continue
        if len(sets) >= len(kind.sets) and all(map(int.__ge__, sets, kind.sets)):
            largest = max(kind.sets, default=1)
            rank, suit = max(height(card, rules) for card in cards if of_rank[card.rank] >= largest)
            by_suit = kind.suited and rules.flush_by == "suit"
            return Strength(rung, (suit, rank) if by_suit else (rank, suit))
    return None
