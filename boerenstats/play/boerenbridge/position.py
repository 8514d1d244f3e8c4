"""What lies open on the table in a round, and what one seat knows besides."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boerenstats.play.cards import SUIT_NAMES, Card
from boerenstats.play.tricks import playable
from boerenstats.scoring import RuleError, Scoring
from boerenstats.scoring.checks import breaks_hook
from boerenstats.scoring.points import needs_of
from boerenstats.scoring.validation import NO_TRUMP
from boerenstats.text import Words, render

Move = int | Card


class Play(NamedTuple):
    """A card on the table, and the seat that it came from."""

    seat: int
    card: Card


@dataclass(frozen=True, kw_only=True, repr=False)
class Position:
    """What everybody at the table knows. Seat 0 bids and leads first; the last seat deals."""

    players: int
    cards: int
    turned: Card | None
    hook: bool
    scoring: Scoring
    decks: int
    forehead: bool
    bids: tuple[int, ...] = ()
    plays: tuple[Play, ...] = ()
    winners: tuple[int, ...] = ()

    @property
    def trump(self) -> str | None:
        """The letter of the turned card's suit; None without one."""
        return self.turned.suit if self.turned else None

    @property
    def bidding(self) -> bool:
        """Whether somebody has yet to bid."""
        return len(self.bids) < self.players

    @property
    def turn(self) -> int | None:
        """The seat to move; None at the end."""
        if self.bidding:
            return len(self.bids)
        if len(self.winners) == self.cards:
            return None
        leader = self.winners[-1] if self.winners else 0
        return (leader + len(self.plays)) % self.players

    @property
    def trick(self) -> tuple[Play, ...]:
        """The trick under way, as pairs of `seat` and `card`."""
        return self.plays[len(self.winners) * self.players :]

    @property
    def last_trick(self) -> tuple[Play, ...]:
        """The trick that was completed last."""
        return self.plays[: len(self.winners) * self.players][-self.players :]

    @property
    def tricks(self) -> tuple[int, ...]:
        """The tricks taken so far, by seat."""
        return tuple(map(self.winners.count, range(self.players)))

    @property
    def points(self) -> tuple[int, ...] | None:
        """What the round scored, by seat; None until it is over."""
        if self.turn is not None:
            return None
        trump = trump_name(self)
        return tuple(
            self.scoring.points(bid, tricks, cards=self.cards, trump=trump, players=self.players)
            for bid, tricks in zip(self.bids, self.tricks, strict=True)
        )

    def _moves_from(self, hand: tuple[Card, ...]) -> list[Move]:
        if self.bidding:
            return [*legal_bids(self)]
        return [*dict.fromkeys(playable(hand, [play.card for play in self.trick]))]

    def _repr_html_(self) -> str:
        return render("play/boerenbridge/deal.html", Words(), deal=self)


@dataclass(frozen=True, kw_only=True, repr=False)
class View(Position):
    """What one `seat` may know: all that lies open, and the `hands` that it sees.

    A hand that it does not see is None. `Deal.view` makes one, and it keeps no tie to the deal.

    >>> view = bs.play.Deal.from_hands(["AS 2H", "KS 3D"], turned="5H").view(0)
    >>> view
    <View from seat 0: AS 2H / ?, turned 5H, bids []>
    >>> view.hand, view.legal_moves()
    ((Card('A', 'S'), Card('2', 'H')), [0, 1, 2])
    """

    seat: int
    hands: tuple[tuple[Card, ...] | None, ...]

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's own cards, as far as it sees them."""
        return self.hands[self.seat] or ()

    def legal_moves(self) -> list[Move]:
        """The seat's bids or cards; none when it is another's turn.

        >>> deal = bs.play.Deal.from_hands([["AS"], ["KS"]])
        >>> deal.view(0).legal_moves(), deal.view(1).legal_moves()
        ([0, 1], [])
        """
        return self._moves_from(self.hand) if self.turn == self.seat else []

    def __repr__(self) -> str:
        return f"<View from seat {self.seat}: {describe(self, self.hands)}>"


def card_scoring(scoring: Scoring | str) -> Scoring:
    """This rule, unless it needs something that the cards cannot tell."""
    rule = Scoring.parse(scoring)
    if "extra" in needs_of(rule):
        raise RuleError("boerenbridge.no_extras")
    return rule


def legal_bids(position: Position) -> list[int]:
    """What the next bidder may bid."""
    hooked = position.hook and len(position.bids) == position.players - 1
    return [
        bid
        for bid in range(position.cards + 1)
        if not (hooked and breaks_hook(sum(position.bids) + bid, position.cards))
    ]


def own_moves(view: View) -> list[Move]:
    """The moves for a bot or the advisor to choose from. It takes only a view, on its turn."""
    if not isinstance(view, View):
        raise RuleError("boerenbridge.not_a_view", kind=type(view).__name__)
    if view.turn is None:
        raise RuleError("boerenbridge.deal_over")
    if view.turn != view.seat:
        raise RuleError("boerenbridge.not_your_turn", seat=view.seat, turn=view.turn)
    return view.legal_moves()


def points_table(position: Position) -> NDArray[np.float64]:
    """What this round scores, by bid and tricks."""
    counts, trump = np.arange(position.cards + 1), trump_name(position)
    points = position.scoring.points(
        counts[:, None], counts, cards=position.cards, trump=trump, players=position.players
    )
    return points.astype(np.float64)


def pays_for_tricks(position: Position) -> bool:
    """Whether tricks beyond the bid earn points."""
    points = partial(position.scoring.points, cards=position.cards, players=position.players)
    return bool(points(1, 3) > points(1, 2))


def trump_name(position: Position) -> str:
    """The trump as the rounds frame writes it."""
    return SUIT_NAMES[position.trump] if position.trump else NO_TRUMP


def describe(position: Position, hands: tuple[tuple[Card, ...] | None, ...]) -> str:
    """A position on one line."""
    held = " / ".join("?" if hand is None else " ".join(map(str, hand)) or "-" for hand in hands)
    parts = [held, f"turned {position.turned}" if position.turned else "no trump"]
    parts.append(f"bids {list(position.bids)}")
    if position.winners:
        parts.append(f"tricks {list(position.tricks)}")
    if position.trick:
        parts.append("on the table " + " ".join(str(play.card) for play in position.trick))
    return ", ".join(parts)
