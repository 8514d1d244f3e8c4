"""Finding the hands that some cards can make."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, permutations, product

from boerenstats.play.cards import SUITS, Card
from boerenstats.play.pusoy.cards import JOKER, Hand, Held, PlayedCard
from boerenstats.play.pusoy.comparisons import Strength, strength
from boerenstats.play.pusoy.rules import Kind, Rules, height, highest_card


def in_order(cards: Sequence[Held], rules: Rules) -> tuple[Held, ...]:
    """Held cards from low to high, jokers last."""
    plain = [card for card in cards if isinstance(card, Card)]
    plain.sort(key=lambda card: (height(card, rules), card.suit))
    return (*plain, *[JOKER] * (len(cards) - len(plain)))


@lru_cache(maxsize=64)
def hands_in(cards: tuple[Held, ...], size: int, rules: Rules) -> dict[Hand, Strength]:
    """Each choice of `size` cards that makes a hand, from weak to strong.

    Jokers are declared so that the choice is as strong as it can be.
    """
    plain = [PlayedCard(card) for card in in_order(cards, rules) if isinstance(card, Card)]
    best: dict[tuple[str, ...], tuple[Strength, Hand]] = {}
    for kind in rules.hands:
        for suit in SUITS if kind.suited else [None]:
            pool = [card for card in plain if suit in (None, card.value.suit)]
            made = _of_kind(kind, pool, len(cards) - len(plain), suit, rules)
            for hand in made if kind.size == size else ():
                choice = tuple(sorted(str(card.value) for card in hand if not card.joker))
                found = strength(hand, rules)
                if found and (choice not in best or found > best[choice][0]):
                    best[choice] = found, hand
    return {hand: found for found, hand in sorted(best.values(), key=lambda pair: pair[0])}


def all_hands_in(cards: tuple[Held, ...], rules: Rules) -> dict[Hand, Strength]:
    """The hands of every size, the smallest first."""
    sizes = sorted({kind.size for kind in rules.hands})
    return {hand: found for n in sizes for hand, found in hands_in(cards, n, rules).items()}


def _of_kind(
    kind: Kind, pool: list[PlayedCard], jokers: int, suit: str | None, rules: Rules
) -> Iterator[Hand]:
    suit = suit or highest_card(rules).suit
    of_rank = {rank: [card for card in pool if card.value.rank == rank] for rank in rules.ranks}
    wild = {rank: PlayedCard(Card(rank, suit), joker=True) for rank in rules.ranks}
    for demands in _demands(kind, rules):
        if sum(max(0, count - len(of_rank[rank])) for rank, count in demands) > jokers:
            continue
        ways = (_choices(of_rank[rank], count, wild[rank], jokers) for rank, count in demands)
        for parts in product(*ways):
            core = tuple(chain(*parts))
            spare = jokers - sum(card.joker for card in core)
            if spare >= 0 and len(core) == kind.size:
                yield core
            elif spare >= 0:
                rest = [card for card in pool if all(card is not used for used in core)]
                for filling in _choices(rest, kind.size - len(core), wild[rules.ranks[-1]], spare):
                    yield core + filling


def _demands(kind: Kind, rules: Rules) -> list[list[tuple[str, int]]]:
    """Each way to meet a kind, as how many cards it needs of which ranks."""
    if kind.run:
        order = rules.runs or rules.ranks
        starts = range(len(order) - kind.size + 1)
        return [[(rank, 1) for rank in order[start : start + kind.size]] for start in starts]
    return [
        list(zip(ranks, counts, strict=True))
        for counts in sorted(set(permutations(kind.sets)))
        for ranks in combinations(rules.ranks, len(counts))
    ]


def _choices(cards: list[PlayedCard], count: int, wild: PlayedCard, jokers: int) -> list[Hand]:
    """Each way to take `count` cards, of which up to `jokers` are this declared joker."""
    return [
        (*chosen, *[wild] * used)
        for used in range(min(jokers, count) + 1)
        for chosen in combinations(cards, count - used)
    ]
