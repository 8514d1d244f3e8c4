"""One duel between a person and Tharindu."""

import random
import secrets
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from boerenstats.play.cards import Card, deck
from boerenstats.play.duel.levels import LEVELS, by_greed, choose
from boerenstats.play.duel.position import Cards, Position
from boerenstats.play.duel.solver import Solver
from boerenstats.scoring import RuleError
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.validation import one_of

COMPUTER = "Tharindu"
HIS_SEAT, YOUR_SEAT = 0, 1


class Play(NamedTuple):
    """A card, who played it, and the positions on either side of it."""

    seat: int
    card: Card
    before: Position
    after: Position

    @property
    def taker(self) -> int | None:
        """The seat that takes the trick, if this card completes one."""
        if self.before.led is None:
            return None
        return HIS_SEAT if self.after.tricks[HIS_SEAT] > self.before.tricks[HIS_SEAT] else YOUR_SEAT


class Game:
    """A duel. Tharindu leads first, and answers each card that you play.

    Args:
        name: Yours.
        level: "random", "greedy" or "perfect".
        winner_leads: With False, Tharindu leads every trick.
        seed: The same seed gives the same game.
        hands: Tharindu's cards and yours, in place of a shuffle.
        auto: With False, Tharindu waits for `step`.

    >>> game = bs.play.duel.Game("Anna", hands=["2S KS", "3S AS"])
    >>> game.led
    Card('2', 'S')
    >>> game.play("3S")
    >>> game.play("AS")
    >>> game
    <Duel, over: Tharindu 0, Anna 4 cards>
    """

    def __init__(
        self,
        name: str = "You",
        *,
        level: str = "greedy",
        winner_leads: bool = True,
        seed: int | None = None,
        hands: Sequence[Cards] | None = None,
        auto: bool = True,
    ) -> None:
        name = clean_name(name)
        namesake = name_key(name) == name_key(COMPUTER)
        self.players = (f"{COMPUTER} (computer)" if namesake else COMPUTER, name)
        self.level = one_of(level, LEVELS, "level")
        self.seed = secrets.randbits(32) if seed is None else seed
        if hands is None:
            cards = random.Random(self.seed).sample(deck(), 52)
            hands = cards[:26], cards[26:]
        if len(hands) != 2:
            raise RuleError("duel.two_hands")
        self._start = self._position = Position.dealt(*hands, winner_leads=winner_leads)
        if self._position.turn is None:
            raise RuleError("duel.two_hands")
        self._plays: list[Play] = []
        self._auto = auto
        self._go_on()

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that you still hold."""
        return self._position.hands[YOUR_SEAT]

    @property
    def led(self) -> Card | None:
        """The card that waits for an answer, if there is one."""
        return self._position.led

    @property
    def turn(self) -> str | None:
        """Who is to play; None when the duel is over."""
        seat = self._position.turn
        return None if seat is None else self.players[seat]

    def legal_moves(self) -> list[Card]:
        """The cards that you may play now.

        >>> bs.play.duel.Game(hands=["2S KS", "AS 3D"]).legal_moves()
        [Card('A', 'S')]
        """
        return self._position.legal_moves() if self._position.turn == YOUR_SEAT else []

    def play(self, card: str | Card) -> None:
        """Play one of your cards.

        Args:
            card: Such as "AS".

        >>> bs.play.duel.Game(hands=["2S KS", "AS 3D"]).play("3D")
        Traceback (most recent call last):
        boerenstats.scoring.errors.RuleError: You must follow spades.
        """
        if self._position.turn == HIS_SEAT:
            raise RuleError("duel.not_your_turn")
        self._lay(Card.parse(card))
        self._go_on()

    def step(self) -> None:
        """Let Tharindu play one card, in a game made with `auto=False`."""
        if self._position.turn != HIS_SEAT:
            raise RuleError("duel.not_his_turn" if self.turn else "duel.over")
        self._lay(choose(self._position, self.level, self.seed))

    @property
    def moves(self) -> pd.DataFrame:
        """A row for each card played. `cards_won` is its player's count after that trick.

        >>> game = bs.play.duel.Game("Anna", hands=["KS", "AS"])
        >>> game.play("AS")
        >>> game.moves
           trick    player card    led    won  cards_won
        0      1  Tharindu   KS   True  False          0
        1      1      Anna   AS  False   True          2
        """
        rows = []
        for number, (seat, card, before, _) in enumerate(self._plays):
            trick = number // 2
            last = self._plays[2 * trick : 2 * trick + 2][-1]
            won = None if last.taker is None else last.taker == seat
            cards_won = 2 * last.after.tricks[seat]
            rows.append((trick + 1, self.players[seat], str(card), not before.led, won, cards_won))
        types = {"trick": "int64", "player": TEXT, "card": TEXT, "led": "bool"}
        types |= {"won": "boolean", "cards_won": "int64"}
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    @property
    def results(self) -> pd.DataFrame:
        """Each player's tricks and cards, and at the end "won", "lost" or "draw".

        >>> game = bs.play.duel.Game("Anna", hands=["KS", "AS"])
        >>> game.play("AS")
        >>> game.results
                  tricks  cards result
        player
        Tharindu       0      0   lost
        Anna           1      2    won
        """
        tricks = self._position.tricks
        outcomes = [
            None if self.turn else "draw" if mine == other else "won" if mine > other else "lost"
            for mine, other in (tricks, tricks[::-1])
        ]
        columns = {"tricks": tricks, "cards": [2 * taken for taken in tricks], "result": outcomes}
        return pd.DataFrame(columns, pd.Index(self.players, name="player")).astype({"result": TEXT})

    def review(self) -> pd.DataFrame:
        """Each trick so far beside best play, counted in your cards.

        `best` is what you would have ended with had both played perfectly from the start of that
        trick. `lost` is what your `card` gave away, where `better` would not have, and `gained`
        is what Tharindu's card gave you.

        >>> game = bs.play.duel.Game("Anna", hands=["2S KS", "3S AS"])
        >>> game.play("AS")
        >>> game.play("3S")
        >>> game.review()
              card  best  lost better  gained
        trick
        1       AS     4     2     3S       0
        2       3S     2     0    NaN       0
        """
        solver, rows = Solver(), []
        plays = self._plays[: len(self._plays) // 2 * 2]
        his = [solver.tricks(self._start)]
        for play in plays:
            his.append(solver.tricks(play.after, guess=his[-1]))
        yours = [2 * (len(self._start.hands[0]) - tricks) for tricks in his]
        changes = [after - before for before, after in pairwise(yours)]
        for lead in range(0, len(plays), 2):
            you, he = (lead, lead + 1) if plays[lead].seat == YOUR_SEAT else (lead + 1, lead)
            _, card, before, _ = plays[you]
            better = str(solver.best(before, by_greed(before))) if changes[you] else np.nan
            rows.append((str(card), yours[lead], -changes[you], better, changes[he]))
        types = {
            "card": TEXT,
            "best": "int64",
            "lost": "int64",
            "better": TEXT,
            "gained": "int64",
        }
        index = pd.RangeIndex(1, len(rows) + 1, name="trick")
        return pd.DataFrame(rows, index, list(types)).astype(types)

    def _lay(self, card: Card) -> None:
        before, self._position = self._position, self._position.after(card)
        seat = HIS_SEAT if card in before.hands[HIS_SEAT] else YOUR_SEAT
        self._plays.append(Play(seat, card, before, self._position))

    def _go_on(self) -> None:
        while self._auto and self._position.turn == HIS_SEAT:
            self.step()

    def __repr__(self) -> str:
        state = f"trick {len(self._plays) // 2 + 1}" if self.turn else "over"
        (he, you), (his, yours) = self.players, self._position.tricks
        return f"<Duel, {state}: {he} {2 * his}, {you} {2 * yours} cards>"


def position_of(game: Game) -> Position:
    """The game as it stands."""
    return game._position  # noqa: SLF001


def plays_of(game: Game) -> list[Play]:
    """The cards played so far."""
    return list(game._plays)  # noqa: SLF001


def lay(game: Game, card: str) -> None:
    """Play a card for whoever is to move, as when a saved game is replayed."""
    game._lay(Card.parse(card))  # noqa: SLF001
