"""A game of Pusoy Dos: its rules, its players, and every snapshot so far."""

import random
import secrets
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from boerenstats.play.cards import deck
from boerenstats.play.pusoy.bots import BOTS, expert
from boerenstats.play.pusoy.cards import JOKER, Cards, Hand, Held, parse_played, written
from boerenstats.play.pusoy.comparisons import classify
from boerenstats.play.pusoy.errors import NotYourTurnError
from boerenstats.play.pusoy.hands import in_order
from boerenstats.play.pusoy.round import Round, seat_to_move, view_of
from boerenstats.play.pusoy.rules import Rules, as_rules, penalty
from boerenstats.scoring import RuleError
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import clean_names, find_name
from boerenstats.scoring.validation import one_of


class Move(NamedTuple):
    """A hand or a pass, who made it, and the snapshots on either side of it."""

    seat: int
    hand: Hand
    before: Round
    after: Round


class Game:
    """A game of Pusoy Dos. `round` is its present snapshot.

    Args:
        players: 2 to 12 names, clockwise.
        rules: A `Rules`, or the name of a preset: "pickering" or "classic".
        bots: The players that the computer plays, as a list, or with a level for each: "beginner"
            or "expert".
        seed: The same seed gives the same deal.
        hands: Each player's cards, in place of a shuffle.
        auto: With False, bots wait for `step`.

    >>> game = bs.play.pusoy.Game(["Anna", "Bram"], bots=["Bram"], hands=["3C 3H 2S", "4C 9D"])
    >>> game.play("3C 3H")
    >>> game.play("2S")
    >>> game
    <Pusoy Dos, over: Anna 0, Bram 2 cards>
    """

    def __init__(
        self,
        players: Iterable[str],
        *,
        rules: Rules | str = "pickering",
        bots: Iterable[str] | Mapping[str, str] = (),
        seed: int | None = None,
        hands: Iterable[Cards] | None = None,
        auto: bool = True,
    ) -> None:
        self.players, self.rules = clean_names(players), as_rules(rules)
        levels = bots if isinstance(bots, Mapping) else dict.fromkeys(clean_names(bots), "expert")
        self.bots = {
            self._named(name): one_of(level, BOTS, "bots") for name, level in levels.items()
        }
        self.seed = secrets.randbits(32) if seed is None else seed
        self._start = Round.from_hands(self._deal() if hands is None else hands, rules=self.rules)
        if len(self._start.hands) != len(self.players):
            counts = {"hands": len(self._start.hands), "players": len(self.players)}
            raise RuleError("pusoy.hands_and_players", **counts)
        self._moves: list[Move] = []
        self._auto = auto
        self._go_on()

    @property
    def round(self) -> Round:
        """The present snapshot."""
        return self._moves[-1].after if self._moves else self._start

    @property
    def turn(self) -> str | None:
        """Who is to move; None when the game is over."""
        return None if self.round.turn is None else self.players[self.round.turn]

    def hand(self, player: str) -> tuple[Held, ...]:
        """A player's cards, from low to high under the orders now in force.

        Args:
            player: One of the names.

        >>> bs.play.pusoy.Game(["Anna", "Bram"], hands=["2C joker 4C", "3C"]).hand("Anna")
        (Card('4', 'C'), Card('2', 'C'), JOKER)
        """
        return in_order(self.round.hands[self.players.index(self._named(player))], self.round.rules)

    def play(self, cards: Cards, *, player: str | None = None) -> None:
        """Play a hand for whoever is to move.

        Args:
            cards: As a list, or as text such as "3C joker=3H".
            player: Who means to move, to make sure that it is their turn.

        >>> game = bs.play.pusoy.Game(["Anna", "Bram"], hands=["3C joker 9D", "4C"])
        >>> game.play("3C joker=3S", player="Anna")
        >>> game.hand("Anna")
        (Card('9', 'D'),)
        """
        if player is not None:
            check_turn(self, self._named(player))
        self._lay(parse_played(cards))
        self._go_on()

    def pass_turn(self, *, player: str | None = None) -> None:
        """Pass for whoever is to move.

        Args:
            player: Who means to move, to make sure that it is their turn.
        """
        self.play((), player=player)

    def hint(self) -> list[str]:
        """The cards that the expert would play now; none if it would pass. It sees no other hand.

        >>> bs.play.pusoy.Game(["Anna", "Bram"], hands=["3C 3H", "4C"]).hint()
        ['3C', '3H']
        """
        return [str(card) for card in expert(view_of(self.round))]

    def step(self) -> None:
        """Let the bot that is to move make its move, in a game made with `auto=False`."""
        turn = self.players[seat_to_move(self.round)]
        if turn not in self.bots:
            raise RuleError("pusoy.not_a_bot", player=turn)
        self._lay(BOTS[self.bots[turn]](view_of(self.round)))

    @property
    def moves(self) -> pd.DataFrame:
        """A row for each move, with its player's `cards_left` and the state of the orders after it.

        >>> game = bs.play.pusoy.Game(["Anna", "Bram"], bots=["Bram"], hands=["3C 3H 2S", "4C 9D"])
        >>> game.play("3C 3H")
        >>> game.moves
           move player  cards  kind  cards_left  reversed
        0     1   Anna  3C 3H  pair           1     False
        1     2   Bram         pass           2     False
        """
        rows = [
            (
                number,
                self.players[seat],
                written(hand),
                classify(hand, rules=before.rules) or "pass",
                len(after.hands[seat]),
                after.rules != self.rules,
            )
            for number, (seat, hand, before, after) in enumerate(self._moves, 1)
        ]
        types = {"move": "int64", "player": TEXT, "cards": TEXT, "kind": TEXT}
        types |= {"cards_left": "int64", "reversed": "bool"}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    @property
    def results(self) -> pd.DataFrame:
        """Each player's cards, and their place and penalty once these are known.

        Those who are left with cards at the end are placed by how many.

        >>> game = bs.play.pusoy.Game(["Anna", "Bram"], rules="classic", hands=["3C", "4C 9D"])
        >>> game.play("3C")
        >>> game.results
                place  dealt  cards_left  penalty
        player
        Anna        1      1           0        0
        Bram        2      2           2        2
        """
        state, rows = self.round, []
        left = [len(hand) for hand in state.hands]
        for seat, cards in enumerate(left):
            known = seat in state.out or state.turn is None
            ahead = state.out.index(seat) if seat in state.out else sum(n < cards for n in left)
            place, pays = (ahead + 1, penalty(cards, self.rules)) if known else (None, None)
            rows.append((place, len(self._start.hands[seat]), cards, pays))
        types = {"place": "Int64", "dealt": "int64", "cards_left": "int64", "penalty": "Int64"}
        return pd.DataFrame(rows, pd.Index(self.players, name="player"), list(types)).astype(types)

    def _deal(self) -> list[list[Held]]:
        shuffler, seats = random.Random(self.seed), len(self.players)
        cards: list[Held] = [*deck(self.rules.decks), *[JOKER] * self.rules.jokers]
        shuffler.shuffle(cards)
        hands = [cards[seat::seats] for seat in range(seats)]
        shuffler.shuffle(hands)  # so that the odd cards do not always go to the first players
        return hands

    def _named(self, player: str) -> str:
        name = find_name(player, self.players)
        if name is None:
            raise RuleError("pusoy.unknown_player", player=repr(player), players=self.players)
        return name

    def _lay(self, hand: Hand) -> None:
        before = self.round
        self._moves.append(Move(seat_to_move(before), hand, before, before.after(hand)))

    def _go_on(self) -> None:
        while self._auto and self.turn in self.bots:
            self.step()

    def __repr__(self) -> str:
        state = f"{self.turn} to move" if self.turn else "over"
        counts = zip(self.players, map(len, self.round.hands), strict=True)
        return f"<Pusoy Dos, {state}: {', '.join(f'{name} {n}' for name, n in counts)} cards>"


def check_turn(game: Game, player: str) -> None:
    """Refuse a player who is not the one to move."""
    turn = game.players[seat_to_move(game.round)]
    if player != turn:
        raise NotYourTurnError("pusoy.not_your_turn", player=player, turn=turn)


def moves_of(game: Game) -> list[Move]:
    """The moves made so far."""
    return list(game._moves)  # noqa: SLF001
