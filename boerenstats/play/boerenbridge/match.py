"""A whole game of Boerenbridge with real cards: a deal for each round of the schedule."""

import datetime as dt
import hashlib
import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

import pandas as pd

from boerenstats.play.boerenbridge.deal import Deal
from boerenstats.play.boerenbridge.position import View, trump_name
from boerenstats.play.cards import Card
from boerenstats.scoring import Game, RuleError, Rules
from boerenstats.scoring.names import clean_names, find_name
from boerenstats.scoring.rules import given_rules, is_no_trump_round
from boerenstats.scoring.validation import clean_date, clean_label

PRACTICE = "practice"


@dataclass(frozen=True, repr=False)
class Match:
    """A game played card by card, with a `Deal` for each round in `deals`. It never changes.

    The `players` sit clockwise. The last deals first, and the deal moves on each round.

    >>> match = bs.play.Match.shuffled(["Anna", "Bram"], bs.Rules(max_cards=2), seed=1)
    >>> while match.turn:
    ...     match = match.after(bs.play.bot("beginner")(match.view(match.turn)))
    >>> match.rounds[["round", "player", "dealer"]].values.tolist()
    [[1, 'Anna', False], [1, 'Bram', True], [2, 'Anna', True], [2, 'Bram', False]]
    """

    players: tuple[str, ...]
    rules: Rules
    deals: tuple[Deal, ...]
    date: dt.date | None = None
    label: str | None = None
    id: str | None = field(default=None, compare=False)  # in the play file

    @classmethod
    def shuffled(
        cls,
        players: Iterable[str],
        rules: Rules | None = None,
        *,
        seed: int = 0,
        date: dt.date | str | None = None,
        label: str | None = PRACTICE,
    ) -> Self:
        """Deal every round.

        Args:
            players: The names, clockwise.
            rules: The house rules; by default the standard ones.
            seed: The same seed gives the same cards.
            date: That of the game.
            label: A tag for the game.

        >>> bs.play.Match.shuffled(["Anna", "Bram", "Cas"], bs.Rules(max_cards=7))
        <Match in round 1 of 7: Anna, Bram, Cas>
        """
        names, rules = clean_names(players), given_rules(rules)
        hands, dice = rules.hands(len(names)), random.Random(seed)
        deals = tuple(
            Deal.shuffled(
                len(names),
                cards,
                rules,
                no_trump=is_no_trump_round(rules, number, len(hands)),
                seed=dice.getrandbits(64),
            )
            for number, cards in enumerate(hands, 1)
        )
        return cls(names, rules, deals, clean_date(date), clean_label(label))

    @property
    def round(self) -> int:
        """The number of the round under way; at the end, of the last."""
        unfinished = (number for number, deal in enumerate(self.deals, 1) if deal.turn is not None)
        return next(unfinished, len(self.deals))

    @property
    def deal(self) -> Deal:
        """The deal of that round."""
        return self.deals[self.round - 1]

    @property
    def turn(self) -> str | None:
        """The player to move; None at the end."""
        seat = self.deal.turn
        return None if seat is None else seating(self, self.round)[seat]

    @property
    def rounds(self) -> pd.DataFrame:
        """The rounds frame of the completed rounds. Its `game` is a hash of all that was played."""
        return scored(self).rounds.assign(game=id_of(self))

    def view(self, player: str) -> View:
        """What this player may know of the round under way.

        Args:
            player: One of the names.
        """
        return self.deal.view(seating(self, self.round).index(player_in(self, player)))

    def after(self, move: int | str | Card) -> Self:
        """The game after a bid or a card. The last card of a round opens the next.

        Args:
            move: A bid, or a card such as "AS".
        """
        deals = list(self.deals)
        deals[self.round - 1] = self.deal.after(move)
        return replace(self, deals=tuple(deals))

    def __repr__(self) -> str:
        stage = f"in round {self.round} of {len(self.deals)}" if self.turn else "at its end"
        return f"<Match {stage}: {', '.join(self.players)}>"

    def _repr_html_(self) -> str:
        return scored(self)._repr_html_()


def player_in(match: Match, player: str) -> str:
    """One of the players, as the match spells their name."""
    name = find_name(player, match.players)
    if name is None:
        raise RuleError("scoring.not_in_game", player=player, players=match.players)
    return name


def seating(match: Match, number: int) -> tuple[str, ...]:
    """The players by seat in this round."""
    first = (number - 1) % len(match.players)
    return match.players[first:] + match.players[:first]


def id_of(match: Match) -> str:
    """Its id in the play file, or else a hash of the completed rounds."""
    if match.id:
        return match.id
    played = [(deal.turned, deal.bids, deal.plays) for deal in match.deals if deal.turn is None]
    contents = repr((match.players, match.rules, match.date, match.label, played))
    return hashlib.sha256(contents.encode()).hexdigest()[:16]


def scored(match: Match) -> Game:
    """The completed rounds, as the score pad would have them."""
    game = Game(match.players, match.rules, date=match.date, label=match.label)
    for number, deal in enumerate(match.deals, 1):
        if deal.turn is None:
            names = seating(match, number)
            bids, tricks = (dict(zip(names, v, strict=True)) for v in (deal.bids, deal.tricks))
            game.record(bids, tricks, trump=trump_name(deal))
    return game
