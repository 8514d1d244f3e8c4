"""The state of a game at one moment, and the moves that it allows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from boerenstats.play.cards import Card
from boerenstats.play.pusoy import errors
from boerenstats.play.pusoy.cards import JOKER, Cards, Hand, Held, parse_held, parse_played
from boerenstats.play.pusoy.comparisons import beats, kind_of, strength
from boerenstats.play.pusoy.hands import all_hands_in, hands_in, in_order
from boerenstats.play.pusoy.rules import Rules, as_rules, height
from boerenstats.scoring import RuleError
from boerenstats.scoring.rules import check_table_size
from boerenstats.text import Message


@dataclass(frozen=True)
class View:
    """All that the player to move may know. `others` counts the cards of those still in."""

    rules: Rules
    hand: tuple[Held, ...]
    others: tuple[int, ...]
    last: Hand
    gone: tuple[Held, ...]
    must_play: Card | None

    def legal_moves(self, among: tuple[Held, ...] | None = None) -> list[Hand]:
        """The hands that may be played, from low to high; `among` limits the cards to use."""
        cards = self.hand if among is None else among
        if to_beat := strength(self.last, self.rules):
            options = hands_in(cards, len(self.last), self.rules)
            return [hand for hand, found in options.items() if found > to_beat]
        hands = all_hands_in(cards, self.rules)
        return [h for h in hands if not self.must_play or self.must_play in [c.held for c in h]]


@dataclass(frozen=True, kw_only=True)
class Round:
    """An immutable snapshot of a game. Players are seats, counted from 0.

    - `rules`: those now in force, so reversed after a reversal.
    - `hands`: what each seat holds; `turn`: the seat to move, or None at the end.
    - `last`: the hand to beat, played by `last_seat`; empty when the table is clear.
    - `passed`: who has passed on it; `out`: who has no cards left, in the order of going out.
    - `gone`: all cards played; `must_play`: the card that the opening hand must contain.

    >>> before = bs.play.pusoy.Round.from_hands(["3C 3H 9D", "5C 5S KD"])
    >>> after = before.after("3C 3H")
    >>> len(before.hands[0]), after.hands[0], after.turn
    (3, (Card('9', 'D'),), 1)
    """

    rules: Rules
    hands: tuple[tuple[Held, ...], ...]
    turn: int | None
    last: Hand = ()
    last_seat: int | None = None
    passed: frozenset[int] = frozenset()
    out: tuple[int, ...] = ()
    gone: tuple[Held, ...] = ()
    must_play: Card | None = None

    @classmethod
    def from_hands(cls, hands: Iterable[Cards], *, rules: Rules | str = "pickering") -> Self:
        """The start of a game with these hands. The holder of the lowest card opens.

        Args:
            hands: Each seat's cards.
            rules: A `Rules`, or the name of a preset: "pickering" or "classic".

        >>> bs.play.pusoy.Round.from_hands(["AS joker", "4H 2C"]).turn
        1
        """
        rules = as_rules(rules)
        held = tuple(in_order(parse_held(hand), rules) for hand in hands)
        check_table_size(len(held))
        if not any(kind.size == 1 for kind in rules.hands):
            raise RuleError("pusoy.no_singles")
        dealt = Counter(card for hand in held for card in hand)
        if extra := [
            c for c, n in dealt.items() if n > (rules.jokers if c == JOKER else rules.decks)
        ]:
            raise RuleError("pusoy.dealt_too_often", cards=extra)
        lowest = [(hand[0], s) for s, hand in enumerate(held) if hand and isinstance(hand[0], Card)]
        if not all(held) or not lowest:
            raise RuleError("pusoy.empty_hand")
        card, seat = min(lowest, key=lambda pair: height(pair[0], rules))
        return cls(
            rules=rules, hands=held, turn=seat, must_play=card if rules.open_with_lowest else None
        )

    def legal_moves(self) -> list[Hand]:
        """The hands that may be played, from low to high, and then `()` if a pass is allowed.

        Each choice of cards is listed once, with its jokers declared at their strongest.

        >>> start = bs.play.pusoy.Round.from_hands(["3C 3H 9D", "5C 5S KD"])
        >>> [[str(card) for card in hand] for hand in start.legal_moves()]
        [['3C'], ['3C', '3H']]
        """
        return [] if self.turn is None else view_of(self).legal_moves() + [()] * bool(self.last)

    def after(self, cards: Cards, *, seat: int | None = None) -> "Round":
        """The snapshot after a move.

        Args:
            cards: The hand; none is a pass.
            seat: Who means to move, to make sure that it is their turn.
        """
        mover, hand = seat_to_move(self), parse_played(cards)
        if seat not in (None, mover):
            tried, turn = (Message("pusoy.seat", seat=number) for number in (seat, mover))
            raise errors.NotYourTurnError("pusoy.not_your_turn", player=tried, turn=turn)
        return _moved_on(self._played(mover, hand) if hand else self._passed(mover), mover)

    def _passed(self, seat: int) -> Self:
        if not self.gone:
            raise errors.PassOnOpeningError("pusoy.pass_on_opening")
        if not self.last:
            raise errors.PassOnLeadError("pusoy.pass_on_lead")
        return replace(self, passed=self.passed | {seat})

    def _played(self, seat: int, hand: Hand) -> Self:
        holding, used = Counter(self.hands[seat]), Counter(card.held for card in hand)
        if lacking := list((used - holding).elements()):
            raise errors.CardsNotHeldError("pusoy.not_held", cards=lacking)
        kind = kind_of(hand, self.rules)
        if kind is None:
            raise errors.NotAHandError("pusoy.not_a_hand", cards=hand)
        if self.must_play and self.must_play not in used:
            raise errors.MissingLowestCardError("pusoy.missing_lowest", card=self.must_play)
        if self.last and len(hand) != len(self.last):
            raise errors.WrongSizeError("pusoy.wrong_size", count=len(self.last))
        if self.last and not beats(hand, self.last, rules=self.rules):
            raise errors.NotHighEnoughError("pusoy.not_high_enough", cards=hand, last=self.last)

        left = tuple((holding - used).elements())
        return replace(
            self,
            rules=self.rules.reversed() if kind.name in self.rules.reverse_on else self.rules,
            hands=(*self.hands[:seat], left, *self.hands[seat + 1 :]),
            last=hand,
            last_seat=seat,
            passed=frozenset() if self.rules.play_after_pass else self.passed,
            out=self.out if left else (*self.out, seat),
            gone=(*self.gone, *used.elements()),
            must_play=None,
        )


def _moved_on(state: Round, seat: int) -> Round:
    """After a move by `seat`: pass the turn on, and clear the table if it comes round."""
    if len(state.out) == (len(state.hands) - 1 if state.rules.play_on else 1):
        return replace(state, turn=None)
    for following in _seats_after(seat, state):
        if following == state.last_seat:
            state = replace(state, last=(), last_seat=None, passed=frozenset())
        if state.hands[following] and following not in state.passed:
            return replace(state, turn=following)
    return _moved_on(state, seat)  # the table cleared, and its last player is out


def seat_to_move(state: Round) -> int:
    """Whose turn it is, in a game that is not over."""
    if state.turn is None:
        raise errors.GameOverError("pusoy.over")
    return state.turn


def view_of(state: Round) -> View:
    """What the seat to move may know."""
    seat = seat_to_move(state)
    others = tuple(len(state.hands[s]) for s in _seats_after(seat, state)[:-1] if state.hands[s])
    return View(state.rules, state.hands[seat], others, state.last, state.gone, state.must_play)


def refusal(state: Round, cards: Cards) -> RuleError | None:
    """Why this move is not allowed; None if it is."""
    try:
        state.after(cards)
    except RuleError as error:
        return error
    return None


def _seats_after(seat: int, state: Round) -> list[int]:
    """Once round the table in the order of play, ending at `seat`."""
    step, seats = 1 if state.rules.direction == "clockwise" else -1, len(state.hands)
    return [(seat + step * steps) % seats for steps in range(1, seats + 1)]
