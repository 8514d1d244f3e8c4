"""The bots. Each is a function from one seat's view to a move, and remembers nothing."""

import random
from collections.abc import Callable
from functools import partial
from itertools import takewhile

from boerenstats.play.boerenbridge.advisor import advise_view, best_bid
from boerenstats.play.boerenbridge.position import Move, View, legal_bids, own_moves
from boerenstats.play.cards import RANKS, Card
from boerenstats.play.tricks import winning_index
from boerenstats.scoring.validation import one_of
from boerenstats.text import Message

Bot = Callable[[View], Move]

LEVELS = ("beginner", "regular", "expert")
PLAYOUTS = 4_500


def bot(level: str = "expert", *, seed: int = 0, playouts: int = PLAYOUTS) -> Bot:
    """A player: a function from a `View` to a move. The same seed and view give the same move.

    Args:
        level: A "beginner" counts its high cards, wins what it can until it has its bid, and then
            ducks. A "regular" goes by judgement alone. An "expert" plays each move out in deals
            that fit what it has seen.
        seed: Of its choices.
        playouts: How many rounds the expert plays out for one move.

    >>> deal = bs.play.Deal.from_hands(["AH KH", "2C 3D", "4C 9S"], turned="5H")
    >>> bs.play.bot("expert", seed=0)(deal.view(0))
    2
    """
    level = one_of(level, LEVELS, Message("boerenbridge.the_level"))
    return partial(_move, level=level, seed=seed, playouts=playouts)


def _move(view: View, *, level: str, seed: int, playouts: int) -> Move:
    moves = own_moves(view)
    if view.bidding:
        moves = [*_makeable_bids(view)]
    if len(moves) == 1:
        return moves[0]
    if level == "beginner":
        dice = random.Random(f"{seed} {view!r}")
        return _beginners_bid(view, dice) if view.bidding else _beginners_card(view, dice)
    if view.forehead:
        return best_bid(advise_view(view, infer=level == "expert"))
    from boerenstats.play.boerenbridge import search

    if level == "regular":
        move = search.policy_move(view)
        return move if move in moves else moves[0]
    return search.Search(view, seed).best_move(playouts, moves)


def _makeable_bids(view: View) -> list[int]:
    """The legal bids, without those below the tricks that the hand's top trumps are sure of.

    With more decks nothing is quite sure, and only the ace counts.
    """
    trumps = [Card(rank, view.trump) for rank in RANKS[::-1]] if view.trump else []
    tops = [card for card in trumps if card != view.turned] if view.decks == 1 else trumps[:1]
    sure, bids = len(list(takewhile(view.hand.__contains__, tops))), legal_bids(view)
    return [bid for bid in bids if bid >= sure] or bids[-1:]


def _beginners_bid(view: View, dice: random.Random) -> int:
    """Half a fair share of the tricks, and half a count of the trumps, aces and kings."""
    high = [card for card in view.hand if card.suit == view.trump or card.rank in "KA"]
    guess = (view.cards + 2.7 * len(high)) / view.players / 2 if view.hand else 1 / view.players
    guess += dice.uniform(-0.3, 0.3)
    return min(_makeable_bids(view), key=lambda bid: abs(bid - guess))


def _beginners_card(view: View, dice: random.Random) -> Card:
    cards = [move for move in view.legal_moves() if isinstance(move, Card)]
    dice.shuffle(cards)
    cards.sort(key=lambda card: (card.suit == view.trump, RANKS.index(card.rank)))
    trick = [play.card for play in view.trick]
    losing = [card for card in cards if winning_index([*trick, card], view.trump) < len(trick)]
    if view.tricks[view.seat] < view.bids[view.seat]:
        return cards[0] if cards == losing else cards[-1]
    return losing[-1] if losing else cards[0]
