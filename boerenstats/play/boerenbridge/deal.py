"""One round of Boerenbridge, from the shuffle to the last trick."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from boerenstats.play.boerenbridge.position import (
    Move,
    Play,
    Position,
    View,
    card_scoring,
    describe,
    legal_bids,
)
from boerenstats.play.cards import RANKS, SUIT_NAMES, Card, deck, parse_cards
from boerenstats.play.tricks import winning_index
from boerenstats.scoring import RuleError, Rules, Scoring
from boerenstats.scoring.rules import (
    TABLE_OPTIONS,
    check_deck,
    check_table_size,
    given_rules,
    rules_to_dict,
)
from boerenstats.scoring.validation import whole
from boerenstats.text import Message

Hand = str | Iterable[str | Card]


@dataclass(frozen=True, kw_only=True, repr=False)
class Deal(Position):
    """One round with all its cards. It never changes: `after` gives the next position.

    Seat 0 bids and leads first, and the last seat is the dealer. `hands` (what is still held),
    `bids` (those made so far), `tricks` and `points` go by seat. `plays` lists the cards played,
    and `winners` the seat that took each trick.

    >>> deal = bs.play.Deal.from_hands([["AS"], ["2H"]], turned="5H")
    >>> deal = deal.after(1).after(1).after("AS").after("2H")
    >>> deal.turn, deal.tricks, deal.points
    (None, (0, 1), (-2, 12))
    """

    hands: tuple[tuple[Card, ...], ...]

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[Hand],
        turned: str | Card | None = None,
        hook: bool = False,
        *,
        scoring: Scoring | str = "standard",
        decks: int = 1,
        forehead: bool = False,
    ) -> Self:
        """A round with these hands, before the first bid.

        Args:
            hands: Each seat's cards, as a list or as text such as "AS 2H".
            turned: The card that shows the trump; None for no trump.
            hook: Whether the dealer may not make the bids add up.
            scoring: What a made and a missed bid score.
            decks: How many decks are shuffled together.
            forehead: Whether the one card is held so that only the others see it.

        >>> bs.play.Deal.from_hands([["AS", "2H"], ["KS", "3D"]], turned="5H", hook=True)
        <Deal: AS 2H / 3D KS, turned 5H, bids []>
        """
        held = tuple(map(read_hand, hands))
        players, cards = check_table_size(len(held)), len(held[0]) if held else 0
        if any(len(hand) != cards for hand in held):
            raise RuleError("boerenbridge.unequal_hands", sizes=[len(hand) for hand in held])
        if forehead and cards > 1:
            raise RuleError("boerenbridge.forehead_is_one_card", count=cards)
        rules = Rules(card_scoring(scoring), decks=decks)
        turned = None if turned is None else Card.parse(turned)
        check_copies([card for hand in held for card in hand], turned, rules.decks)
        return cls(
            hands=held,
            players=players,
            cards=cards,
            turned=turned,
            hook=hook,
            scoring=rules.scoring,
            decks=rules.decks,
            forehead=forehead,
        )

    @staticmethod
    def shuffled(
        players: int,
        cards: int,
        rules: Rules | None = None,
        *,
        no_trump: bool = False,
        seed: int = 0,
    ) -> "Deal":
        """Shuffle, deal and turn a card. A deal that leaves none to turn has no trump.

        Args:
            players: How many sit at the table.
            cards: How many each of them gets.
            rules: The house rules; by default the standard ones.
            no_trump: Whether to turn no card.
            seed: The same seed gives the same cards.

        >>> bs.play.Deal.shuffled(players=4, cards=5, seed=1).cards
        5
        """
        rules, players = given_rules(rules), check_table_size(players)
        cards = whole(cards, Message("scoring.a_hand_size"), 1)
        check_deck(playable(rules), [cards], players, first_round=None)
        pile = deck(rules.decks)
        random.Random(seed).shuffle(pile)
        hands = [[pile.pop() for _ in range(cards)] for _ in range(players)]
        turned = None if no_trump or not pile else pile.pop()
        return deal_under(rules, hands, turned)

    def legal_moves(self) -> list[Move]:
        """The bids, and later the cards, that `after` accepts.

        >>> bs.play.Deal.from_hands(["AS", "KS"], turned="5H", hook=True).after(1).legal_moves()
        [1]
        """
        return [] if self.turn is None else self._moves_from(self.hands[self.turn])

    def after(self, move: int | str | Card) -> Self:
        """The position after a bid or a card. An illegal move raises `RuleError`.

        Args:
            move: A bid, or a card such as "AS".

        >>> deal = bs.play.Deal.from_hands(["AS 2H", "KS 3D"], turned="5H").after(1).after(0)
        >>> deal.after("AS").after("3D")
        Traceback (most recent call last):
        boerenstats.scoring.errors.RuleError: Seat 1 must follow spades, and cannot play 3D.
        """
        seat = self.turn
        if seat is None:
            raise RuleError("boerenbridge.deal_over")
        if self.bidding:
            return replace(self, bids=(*self.bids, checked_bid(self, move)))
        if not isinstance(move, str | Card):
            raise RuleError("boerenbridge.card_wanted", seat=seat, value=repr(move))
        return self._after_card(seat, Card.parse(move))

    def _after_card(self, seat: int, card: Card) -> Self:
        hand = list(self.hands[seat])
        if card not in hand:
            raise RuleError("boerenbridge.not_your_card", seat=seat, card=str(card))
        if card not in self.legal_moves():
            led = Message(f"common.{SUIT_NAMES[self.trick[0].card.suit]}")
            raise RuleError("boerenbridge.must_follow", seat=seat, card=str(card), suit=led)
        hand.remove(card)
        hands = (*self.hands[:seat], tuple(hand), *self.hands[seat + 1 :])
        trick, winners = (*self.trick, Play(seat, card)), self.winners
        if len(trick) == self.players:
            winners += (trick[winning_index([play.card for play in trick], self.trump)].seat,)
        return replace(self, hands=hands, plays=(*self.plays, trick[-1]), winners=winners)

    def view(self, seat: int) -> View:
        """Only what this seat may know: its own hand, or in a forehead round the others'.

        A forehead card shows to its holder at the moment that it has to be laid down.

        Args:
            seat: Counted from 0, the first to bid.

        >>> bs.play.Deal.from_hands(["AS", "KS", "2C"], turned="5H", forehead=True).view(1)
        <View from seat 1: AS / ? / 2C, turned 5H, bids []>
        """
        seat = whole(seat, Message("boerenbridge.the_seat"), 0, self.players - 1)
        laying_down = not self.bidding and self.turn == seat
        own, others = laying_down or not self.forehead, self.forehead
        hands = tuple(
            hand if (own if holder == seat else others) else None
            for holder, hand in enumerate(self.hands)
        )
        public = {field.name: getattr(self, field.name) for field in fields(Position)}
        return View(seat=seat, hands=hands, **public)

    def __repr__(self) -> str:
        return f"<Deal: {describe(self, self.hands)}>"


def playable(rules: Rules) -> Rules:
    """These rules, unless the cards cannot be played by them here."""
    if options := [name for name in TABLE_OPTIONS if name in rules_to_dict(rules)]:
        raise RuleError("boerenbridge.not_playable", options=options)
    return rules


def deal_under(
    rules: Rules, hands: Sequence[Sequence[str | Card]], turned: str | Card | None
) -> Deal:
    """A round with these cards, and whatever the house rules say for hands of their size."""
    cards = len(hands[0])
    return Deal.from_hands(
        hands,
        turned,
        rules.hook_applies(cards),
        scoring=rules.scoring,
        decks=rules.decks,
        forehead=rules.forehead and cards == 1,
    )


def undone(deal: Deal) -> Deal:
    """The deal as it was before the first bid."""
    hands = tuple(
        read_hand([*hand, *(play.card for play in deal.plays if play.seat == seat)])
        for seat, hand in enumerate(deal.hands)
    )
    return replace(deal, hands=hands, bids=(), plays=(), winners=())


def course(deal: Deal) -> Iterator[tuple[Deal, Move]]:
    """Each bid and card so far, after the position in which it was chosen."""
    position = undone(deal)
    moves: list[Move] = [*deal.bids, *(play.card for play in deal.plays)]
    for move in moves:
        yield position, move
        position = position.after(move)


def as_dealt(deal: Deal) -> dict[str, Any]:
    """The `hands` before any card was played, and the `turned` card, as plain text."""
    turned = str(deal.turned) if deal.turned else None
    return {"hands": [list(map(str, hand)) for hand in undone(deal).hands], "turned": turned}


def read_hand(hand: Hand) -> tuple[Card, ...]:
    """A hand of at least one card, sorted by suit (black and red by turns) and rank."""
    cards = parse_cards(hand)
    if not cards:
        raise RuleError("boerenbridge.empty_hand")
    return tuple(sorted(cards, key=lambda card: ("CDSH".index(card.suit), RANKS.index(card.rank))))


def check_copies(held: Iterable[Card], turned: Card | None, decks: int) -> None:
    """Refuse a card that occurs more often than the decks hold it."""
    for card, times in Counter([*held, turned]).items():
        if times > decks:
            raise RuleError(
                "boerenbridge.too_many_copies", card=str(card), times=times, count=decks
            )


def checked_bid(position: Position, bid: object) -> int:
    """The next bid, if the rules allow it."""
    seat = len(position.bids)
    if isinstance(bid, str | Card):
        raise RuleError("boerenbridge.bid_wanted", seat=seat, value=repr(str(bid)))
    number = whole(bid, Message("boerenbridge.the_bid_of", seat=seat), 0, position.cards)
    if number not in legal_bids(position):
        raise RuleError("boerenbridge.hook", seat=seat, bid=number, count=position.cards)
    return number
