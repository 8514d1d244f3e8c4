"""The rules of a shedding game, as data: orders, kinds of hands, and the course of play."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

from boerenstats.play.cards import RANKS, SUITS, Card
from boerenstats.scoring import RuleError
from boerenstats.scoring.names import clean_name
from boerenstats.scoring.rules import MOST_DECKS
from boerenstats.scoring.validation import one_of, whole

DIRECTIONS = ("clockwise", "anticlockwise")
ORDERS = ("ranks", "suits", "direction")
_MOST_JOKERS = 2 * MOST_DECKS


@dataclass(frozen=True)
class Kind:
    """A kind of hand: `size` cards that meet all of these demands.

    Args:
        name: What `classify` calls it.
        size: Its number of cards.
        sets: So many cards of one rank, so many of another; (3, 2) is a full house. The highest
            card of the largest set decides between two such hands. Without sets, the highest card
            does.
        run: Whether the ranks follow each other.
        suited: Whether all are of one suit.

    >>> two_pairs = bs.play.pusoy.Kind("two_pairs", 4, sets=(2, 2))
    >>> bs.play.pusoy.classify("3C 3H 9D 9S", rules=bs.play.pusoy.Rules(hands=[two_pairs]))
    'two_pairs'
    """

    name: str
    size: int
    _: KW_ONLY
    sets: tuple[int, ...] = ()
    run: bool = False
    suited: bool = False

    def __post_init__(self) -> None:
        size = whole(self.size, "size", 1, len(RANKS))
        sets = sorted(
            (whole(cards, "sets", 1, size) for cards in _several(self.sets)), reverse=True
        )
        vars(self).update(
            name=clean_name(self.name),
            size=size,
            sets=tuple(sets),
        )
        if sum(sets) > size or (self.run and sets):
            raise RuleError("pusoy.impossible_kind", kind=self.name)


def _several(values: Any) -> tuple[Any, ...]:
    """A list as a tuple, and a lone value as a tuple of one."""
    return (
        tuple(values) if isinstance(values, Iterable) and not isinstance(values, str) else (values,)
    )


_LADDER = (
    Kind("single", 1),
    Kind("pair", 2, sets=(2,)),
    Kind("triple", 3, sets=(3,)),
    Kind("straight", 5, run=True),
    Kind("flush", 5, suited=True),
    Kind("full_house", 5, sets=(3, 2)),
    Kind("four_of_a_kind", 5, sets=(4,)),
    Kind("straight_flush", 5, run=True, suited=True),
    Kind("five_of_a_kind", 5, sets=(5,)),
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game. The defaults are those of `pickering`.

    Args:
        ranks: From low to high.
        suits: From low to high. With None the suit never decides.
        runs: The order in which ranks make a straight, if it is not that of `ranks`.
        hands: The kinds of hands. Of two kinds with as many cards, the later one is higher.
        flush_by: Whether "rank" or "suit" comes first between hands of one suit.
        direction: "clockwise", which is the order of the players, or "anticlockwise".
        reverse_on: The kinds of hands that reverse the orders named in `reverses`.
        reverses: Any of "ranks", "suits" and "direction".
        decks: How many are dealt.
        jokers: How many are dealt.
        open_with_lowest: Whether the opening hand must contain the lowest card.
        play_after_pass: Whether who passed may play again before the table clears.
        play_on: Whether play goes on until one loser is left, or stops when one player is out.
        penalties: Pairs of (from so many cards left, points for each card).

    >>> rules = bs.play.pusoy.Rules(suits="CSHD", flush_by="suit")
    >>> bs.play.pusoy.beats("3H", "3S", rules=rules)
    True

    To start from the other preset, use `dataclasses.replace(pusoy.classic, ...)`. Here kings are
    weakest, but keep their place in a straight:

    >>> pusoy = bs.play.pusoy
    >>> chess = pusoy.Rules(ranks="K3456789TJQA2", runs="3456789TJQKA2")
    >>> pusoy.beats("3C", "KS", rules=chess), pusoy.classify("TC JD QH KS AC", rules=chess)
    (True, 'straight')

    This is President, without the exchange of cards:

    >>> sets = ["single", "pair", "triple", pusoy.Kind("four", 4, sets=(4,))]
    >>> president = pusoy.Rules(suits=None, hands=sets, reverse_on=[], jokers=0,
    ...                         open_with_lowest=False, play_after_pass=False)
    >>> pusoy.beats("9S", "9C", rules=president)
    False
    """

    ranks: str = "3456789TJQKA2"
    suits: str | None = "CHDS"
    runs: str | None = None
    hands: tuple[Kind, ...] = _LADDER
    flush_by: str = "rank"
    direction: str = "clockwise"
    reverse_on: tuple[str, ...] = ("four_of_a_kind",)
    reverses: tuple[str, ...] = ("ranks", "suits")
    decks: int = 1
    jokers: int = 2
    open_with_lowest: bool = True
    play_after_pass: bool = True
    play_on: bool = True
    penalties: tuple[tuple[int, int], ...] = ()

    def __post_init__(self) -> None:
        hands = _clean_hands(self.hands)
        known = dict.fromkeys(kind.name for kind in (*hands, *_LADDER))
        if unknown := [name for name in _several(self.reverse_on) if str(name) not in known]:
            raise RuleError("pusoy.unknown_kind", kind=repr(unknown[0]), choices=", ".join(known))
        vars(self).update(
            ranks=_clean_order(self.ranks, RANKS, "ranks"),
            suits=None if self.suits is None else _clean_order(self.suits, SUITS, "suits"),
            runs=None if self.runs is None else _clean_order(self.runs, RANKS, "runs"),
            hands=hands,
            flush_by=one_of(self.flush_by, ("rank", "suit"), "flush_by"),
            direction=one_of(self.direction, DIRECTIONS, "direction"),
            reverse_on=_several(self.reverse_on),
            reverses=tuple(one_of(order, ORDERS, "reverses") for order in _several(self.reverses)),
            decks=whole(self.decks, "decks", 1, MOST_DECKS),
            jokers=whole(self.jokers, "jokers", 0, _MOST_JOKERS),
            penalties=_clean_penalties(self.penalties),
        )

    def reversed(self) -> Self:
        """These rules with the orders in `reverses` turned round. The ladder of hands stays.

        >>> rules = bs.play.pusoy.pickering.reversed()
        >>> rules.ranks, rules.suits
        ('2AKQJT9876543', 'SDHC')
        """
        turned: dict[str, Any] = {
            "ranks": self.ranks[::-1],
            "suits": self.suits and self.suits[::-1],
            "direction": DIRECTIONS[1 - DIRECTIONS.index(self.direction)],
        }
        return replace(self, **{order: turned[order] for order in self.reverses})

    def __repr__(self) -> str:
        unusual = (name for name, value in vars(self).items() if value != getattr(Rules, name))
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in unusual)})"


def height(card: Card, rules: Rules) -> tuple[int, int]:
    """Where a card stands in the order of ranks, and in that of suits."""
    return rules.ranks.index(card.rank), rules.suits.index(card.suit) if rules.suits else 0


def highest_card(rules: Rules) -> Card:
    """A card that no other beats."""
    return Card(rules.ranks[-1], (rules.suits or SUITS)[-1])


def penalty(cards_left: int, rules: Rules) -> int:
    """What a player pays for the cards that they are left with."""
    rates = [points for cards, points in rules.penalties if cards <= cards_left]
    return cards_left * rates[-1] if rates else 0


def _clean_order(order: object, of: str, what: str) -> str:
    written = "".join(map(str, _several(order))).upper().replace("10", "T").replace(" ", "")
    if sorted(written) != sorted(of):
        raise RuleError("pusoy.not_an_order", what=what, value=repr(order), all=of)
    return written


def _clean_hands(hands: object) -> tuple[Kind, ...]:
    usual = {kind.name: kind for kind in _LADDER}
    kinds = tuple(
        kind if isinstance(kind, Kind) else usual[one_of(kind, usual, "hands")]
        for kind in _several(hands)
    )
    if not kinds or len({kind.name for kind in kinds}) < len(kinds):
        raise RuleError("pusoy.hands_not_distinct")
    return kinds


def _clean_penalties(penalties: object) -> tuple[tuple[int, int], ...]:
    pairs = [_several(pair) for pair in _several(penalties)]
    if any(len(pair) != 2 for pair in pairs):
        raise RuleError("pusoy.not_penalties", value=repr(penalties))
    return tuple(sorted((whole(n, "penalties", 0), whole(p, "penalties", 0)) for n, p in pairs))


pickering = Rules()
classic = Rules(
    suits="CSHD",
    flush_by="suit",
    reverse_on=(),
    jokers=0,
    play_on=False,
    penalties=((1, 1), (10, 2), (13, 3)),
)
PRESETS = {"pickering": pickering, "classic": classic}


def as_rules(rules: Rules | str) -> Rules:
    """Rules, or the preset of this name."""
    return rules if isinstance(rules, Rules) else PRESETS[one_of(rules, PRESETS, "rules")]
