"""One person against bots: the game as the table shows it and `play.db` keeps it."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from boerenstats.play.boerenbridge.bots import LEVELS, bot
from boerenstats.play.boerenbridge.deal import Deal, as_dealt, deal_under
from boerenstats.play.boerenbridge.match import PRACTICE, Match, seating
from boerenstats.play.boerenbridge.position import Move, View
from boerenstats.play.store import SavedGame
from boerenstats.scoring import RuleError, Rules
from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.rules import check_table_size, rules_to_dict
from boerenstats.scoring.validation import one_of
from boerenstats.text import Message

KIND = "boerenbridge"
NEXT_ROUND = "next"  # a move of its own, so that a reload comes back to the round's result
_BOTS = ("Bo", "Cas", "Demi", "Evi", "Finn", "Gijs", "Hugo", "Isa", "Jet", "Kim", "Lot", "Mees")


@dataclass(frozen=True, repr=False)
class Practice:
    """A match whose first player is the person. They stay at `round` until they move on."""

    match: Match
    level: str
    seed: int
    round: int = 1

    @classmethod
    def new(cls, name: str, players: int, level: str, rules: Rules) -> Self:
        """A game with fresh cards."""
        name = clean_name(name)
        bots = [other for other in _BOTS if name_key(other) != name_key(name)]
        names = [name, *bots[: check_table_size(players) - 1]]
        level = one_of(level, LEVELS, Message("boerenbridge.the_level"))
        match = Match.shuffled(names, rules, seed=secrets.randbits(64))
        return cls(match, level, secrets.randbits(32))

    @classmethod
    def dealt_in(cls, saved: SavedGame) -> Self:
        """A saved game before its first move."""
        rules = Rules(**saved.rules["rules"])
        deals = tuple(deal_under(rules, dealt["hands"], dealt["turned"]) for dealt in saved.cards)
        day = saved.started.date() if saved.started else None
        match = Match(tuple(saved.rules["players"]), rules, deals, day, PRACTICE, str(saved.id))
        return cls(match, saved.rules["level"], saved.rules["seed"])

    def to_save(self) -> dict[str, Any]:
        """The `rules` and `cards` from which `dealt_in` makes this game again."""
        match = self.match
        rules = {"players": match.players, "level": self.level, "seed": self.seed}
        cards = [as_dealt(deal) for deal in match.deals]
        return {"rules": rules | {"rules": rules_to_dict(match.rules)}, "cards": cards}

    @property
    def players(self) -> tuple[str, ...]:
        """The person, and then the bots."""
        return self.match.players

    @property
    def rounds(self) -> pd.DataFrame:
        """The rounds frame of the completed rounds."""
        return self.match.rounds

    @property
    def deal(self) -> Deal:
        """The round on the table."""
        return self.match.deals[self.round - 1]

    @property
    def names(self) -> tuple[str, ...]:
        """The players by seat in that round."""
        return seating(self.match, self.round)

    @property
    def view(self) -> View:
        """What the person may know of it."""
        return self.deal.view(self.names.index(self.match.players[0]))

    @property
    def over(self) -> bool:
        """Whether the last card of the last round has been played."""
        return self.match.turn is None

    def after(self, move: str) -> Self:
        """The game after a bid, a card or `NEXT_ROUND`, as text."""
        if self.deal.turn is not None:
            return replace(self, match=self.match.after(int(move) if move.isdecimal() else move))
        if move != NEXT_ROUND or self.over:
            raise RuleError("boerenbridge.deal_over")
        return replace(self, round=self.round + 1)

    def bot_move(self) -> Move:
        """What the bot whose turn it is does."""
        return bot(self.level, seed=self.seed)(self.deal.view(self.deal.turn or 0))

    def moves_before(self, number: int) -> int:
        """How many saved moves come before the first bid of this round."""
        return sum(deal.players * (1 + deal.cards) + 1 for deal in self.match.deals[: number - 1])

    def __repr__(self) -> str:
        return repr(self.match)
