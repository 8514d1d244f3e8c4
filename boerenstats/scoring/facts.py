"""The facts of a game, as immutable values. Points and totals follow from them."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import isnan
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.places import claim_of, gets_place, parted, places
from boerenstats.scoring.points import Scoring, needs_of, points_by
from boerenstats.scoring.rules import Rules
from boerenstats.text import Message

Phase = Literal["bid", "tricks"]
Status = Literal["playing", "finished", "abandoned"]
Kind = Literal["manual", "start", "misdeal"]
Floats = NDArray[np.float64]
TOTALS_ROUND = 0  # the number of the one "round" of a game that is known only by its final totals


@dataclass(frozen=True)
class Entry:
    """One player's line in one round. None is not known, or not yet entered."""

    player: str
    position: int | None = None
    dealer: bool | None = None
    bid: int | None = None
    tricks: int | None = None
    written_hit: bool | None = None  # from a sheet that lacks the bid or the tricks
    written_score: int | None = None  # from a sheet, where the rule does not reproduce it
    extra: int | None = None  # the player's own number for the round, such as a stake

    @property
    def columns(self) -> dict[str, Any]:
        """Each field by name."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @property
    def hit(self) -> bool | None:
        """Whether the bid was made."""
        if self.bid is None or self.tricks is None:
            return self.written_hit
        return self.bid == self.tricks


@dataclass(frozen=True)
class Round:
    """One round, with its entries in seating order."""

    number: int
    entries: tuple[Entry, ...]
    cards: int | None = None
    trump: str | None = None
    hook: bool | None = None
    misdeal: str | None = None  # the culprit

    @property
    def players(self) -> tuple[str, ...]:
        """Who plays in this round."""
        return tuple(entry.player for entry in self.entries)

    @property
    def dealer(self) -> str | None:
        """Who dealt, if that is known."""
        return next((entry.player for entry in self.entries if entry.dealer), None)

    @property
    def bidding_order(self) -> list[Entry]:
        """The entries from the first bidder to the dealer."""
        return sorted(self.entries, key=lambda entry: entry.position or 0)

    @property
    def untouched(self) -> bool:
        """Whether nobody has bid yet."""
        return all(entry.bid is None for entry in self.entries)

    @property
    def surplus(self) -> int | None:
        """How many more tricks were bid than there are, once everyone has bid."""
        if self.cards is None or not self.complete("bid"):
            return None
        return sum(self.values("bid")) - self.cards

    @property
    def table_bid(self) -> Literal["overbid", "underbid", "even"] | None:
        """The table's word for the `surplus`."""
        if (surplus := self.surplus) is None:
            return None
        if surplus == 0:
            return "even"
        return "overbid" if surplus > 0 else "underbid"

    def values(self, phase: Phase) -> list[int]:
        """The bids or the tricks that are known."""
        return [v for entry in self.entries if (v := getattr(entry, phase)) is not None]

    def complete(self, phase: Phase) -> bool:
        """Whether everyone's bid, or everyone's tricks, are known."""
        return len(self.values(phase)) == len(self.entries)

    def with_entry(self, player: str, **changes: Any) -> Self:
        """This round with one player's line changed."""
        entries = (replace(e, **changes) if e.player == player else e for e in self.entries)
        return replace(self, entries=tuple(entries))


@dataclass(frozen=True)
class Adjustment:
    """A deliberate change to a score. It has no round until its player has completed one."""

    player: str
    points: int
    round: int | None = None
    kind: Kind = "manual"
    note: str | None = None


@dataclass(frozen=True)
class Facts:
    """All that is known about one game."""

    id: str
    rules: Rules
    seats: tuple[str, ...]  # everyone who ever sat down, clockwise
    date: dt.date | None = None
    label: str | None = None
    away: frozenset[str] = frozenset()  # those of them who will not be dealt in
    rounds: tuple[Round, ...] = ()  # completed
    current: Round | None = None
    later: tuple[int, ...] = ()  # the hand sizes after the current round
    adjustments: tuple[Adjustment, ...] = ()
    status: Status = "playing"
    scoring_known: bool = True  # False for a sheet whose points follow no rule that we know
    note: str | None = None  # private, so the rounds frame does not have it

    @property
    def scoring(self) -> Scoring | None:
        """The rule that scores this game, if it is known."""
        return self.rules.scoring if self.scoring_known else None

    @property
    def has_extras(self) -> bool:
        """Whether the rule takes an extra number from each player."""
        return self.scoring_known and "extra" in needs_of(self.rules.scoring)

    @property
    def totals_only(self) -> bool:
        """Whether only the final totals are known. For a frame, `scoring/totals_only.py` tells."""
        if self.current or [played.number for played in self.rounds[:2]] != [TOTALS_ROUND]:
            return False
        return all((e.bid, e.tricks, e.hit) == (None,) * 3 for e in self.rounds[0].entries)

    @property
    def extent(self) -> Message:
        """How much of the game there is: "3 rounds", or "final totals only"."""
        if self.totals_only:
            return Message("totals.only")
        return Message("common.rounds", count=len(self.rounds))

    @property
    def participants(self) -> tuple[str, ...]:
        """Who has a total. Among final totals a seat may be empty, to be given one later."""
        return self.rounds[0].players if self.totals_only else self.seats

    @property
    def present(self) -> tuple[str, ...]:
        """Who will be dealt in."""
        return tuple(player for player in self.seats if player not in self.away)

    @property
    def upcoming(self) -> tuple[int, ...]:
        """The hand sizes still to be completed, the current round's first."""
        return (self.current.cards or 0, *self.later) if self.current else ()

    @cached_property
    def adjusted(self) -> Counter[tuple[int | None, str]]:
        """The sum of the adjustments, by round and player."""
        sums: Counter[tuple[int | None, str]] = Counter()
        for adjustment in self.adjustments:
            sums[adjustment.round, adjustment.player] += adjustment.points
        return sums

    def points(self, played: Round) -> dict[str, int]:
        """Each player's points for a completed round, adjustments included."""
        scores = zip(played.entries, round_scores(played, self.scoring), strict=True)
        adjusted, number = self.adjusted, played.number
        return {e.player: score + adjusted.get((number, e.player), 0) for e, score in scores}

    @cached_property
    def totals(self) -> dict[str, int]:
        """Each player's total, in seating order."""
        totals = {player: self.adjusted[None, player] for player in self.participants}
        for played in self.rounds:
            for player, points in self.points(played).items():
                totals[player] += points
        return totals

    @cached_property
    def placed(self) -> frozenset[str]:
        """Who gets a place if the game ends now."""
        return self._placed_after([played.players for played in self.rounds] or [self.present])

    @property
    def contenders(self) -> dict[str, int]:
        """The totals of those who get a place, or will if the game is played out."""
        players = self.placed
        if self.current:
            tables = [played.players for played in (*self.rounds, self.current)]
            players = self._placed_after(tables + [self.present] * len(self.later))
        return {player: total for player, total in self.totals.items() if player in players}

    @property
    def resting(self) -> dict[str, int]:
        """The totals of those `contenders` who are not dealt in for the rest of the game."""
        dealt = self.current.players if self.current and not self.later else self.present
        return {player: total for player, total in self.contenders.items() if player not in dealt}

    def _placed_after(self, tables: list[tuple[str, ...]]) -> frozenset[str]:
        """Who is placed after rounds with these players. To be back at the table is to be at it."""
        played = Counter(player for table in tables for player in table)
        at_table = {*tables[-1], *self.present}
        return frozenset(
            player
            for player, count in played.items()
            if gets_place(count, len(tables), at_table=player in at_table)
        )

    @cached_property
    def places(self) -> dict[str, int]:
        """The place of each contender, best first."""
        totals = self.contenders
        order = parted(list(totals.values()), list(map(self.claim, totals)))
        placed = zip(totals, places(order).tolist(), strict=True)
        return dict(sorted(placed, key=lambda item: item[1]))

    def claim(self, player: str) -> int:
        """What the tie-break gives a player so far."""
        if not (self.rules.tie_break and self.rounds):
            return 0
        made, last = self.hits(player)[0], self.points(self.rounds[-1]).get(player, 0)
        return int(claim_of(self.rules.tie_break, made=made, last_points=last))

    @property
    def won_on_tie_break(self) -> Message | None:
        """What made the winners of this game, if their total did not."""
        best = [self.totals[player] for player in self.winners]
        if not best or list(self.contenders.values()).count(best[0]) == len(best):
            return None
        return Message(f"rules.tie_break_{str(self.rules.tie_break).replace(' ', '_')}")

    @property
    def ranking(self) -> list[str]:
        """Everyone: those with a place from best to worst, and then those without."""
        return [*self.places, *(player for player in self.totals if player not in self.places)]

    def hits(self, player: str) -> tuple[int, int]:
        """How many bids a player made, out of how many with a known result."""
        known = [e.hit for played in self.rounds for e in played.entries if e.player == player]
        return known.count(True), len(known) - known.count(None)

    @property
    def winners(self) -> list[str]:
        """Those in first place, if the game is finished."""
        return [p for p, place in self.places.items() if place == 1 and self.status == "finished"]

    def renamed(self, name_of: Callable[[str], str]) -> Self:
        """These facts with another name for each player."""
        names = {player: name_of(player) for player in self.seats}
        if self.seats == tuple(names.values()):
            return self

        def of_round(played: Round) -> Round:
            entries = tuple(replace(entry, player=names[entry.player]) for entry in played.entries)
            culprit = played.misdeal and names[played.misdeal]
            return replace(played, entries=entries, misdeal=culprit)

        return replace(
            self,
            seats=tuple(names.values()),
            away=frozenset(names[player] for player in self.away),
            rounds=tuple(map(of_round, self.rounds)),
            current=self.current and of_round(self.current),
            adjustments=tuple(replace(a, player=names[a.player]) for a in self.adjustments),
        )

    @cached_property
    def settled(self) -> Self:
        """These facts without what was entered in the current round: the same from tap to tap."""
        if self.current is None:
            return self
        blank = tuple(map(Entry, self.current.players))
        return replace(self, current=Round(self.current.number, blank, self.current.cards))


def scores(
    scoring: Scoring | None,
    *,
    bid: Floats,
    tricks: Floats,
    written: Floats,
    cards: Any,
    trump: Any,
    players: Any,
    extra: Floats,
    misdeal: Any,
    culprit: Any,
) -> Floats:
    """The score of each entry before adjustments, with NaN for what is unknown, in and out.

    A written score overrides the rule. In a misdeal every bid but the culprit's scores as made.
    """
    if scoring is None:
        return written
    known = {"cards": cards, "trump": trump, "players": players, "extra": extra}
    by_rule = points_by(scoring, bid, np.where(misdeal, bid, tricks), **known)
    return np.where(np.isnan(written), np.where(culprit, 0, by_rule), written)


def derived_scores(played: Round, scoring: Scoring | None) -> list[float]:
    """`scores` for the entries of one round."""
    rule = scoring and scoring.text
    table = rule, played.cards, played.trump, len(played.entries), played.misdeal is not None
    return [
        _score(table, e.bid, e.tricks, e.written_score, e.extra, e.player == played.misdeal)
        for e in played.entries
    ]


@lru_cache(maxsize=16_384)  # the same few entries come back in every game, and NumPy is slow on one
def _score(
    table: tuple[str | None, int | None, str | None, int, bool],
    bid: int | None,
    tricks: int | None,
    written: int | None,
    extra: int | None,
    culprit: bool,
) -> float:
    rule, cards, trump, players, misdeal = table
    numbers = {"bid": bid, "tricks": tricks, "written": written, "extra": extra, "cards": cards}
    known: dict[str, Any] = {name: np.float64(value) for name, value in numbers.items()}
    known |= {"trump": trump, "players": players, "misdeal": misdeal, "culprit": culprit}
    return float(scores(Scoring(rule) if rule else None, **known))


def round_scores(played: Round, scoring: Scoring | None) -> list[int]:
    """The scores of a completed round. An entry that nothing scores adds nothing."""
    return [0 if isnan(score) else int(score) for score in derived_scores(played, scoring)]
