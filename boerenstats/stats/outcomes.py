"""What a round still to come may score: like the rounds seen so far with similar hands."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.validation import SUITS
from boerenstats.stats.columns import bids_tricks_hits, numbers, scored, typed
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import ratio
from boerenstats.stats.rescoring import points_under

_PRIOR_ROWS = 10  # the weight of `_rough_round`, against results seen with just this hand
_NEAR_CARDS, _NEAR_TABLE = 0.1, 0.3  # a log ratio this large divides a result's weight by e
_HALF_LIFE = 10  # games: a club's bids and stakes drift, so older results count for less
_LEAST_MISS = 0.6  # tricks: even with one card, real tables miss one bid in five
_USUAL_HAND, _LARGEST_HAND = 5, 52


class Law(NamedTuple):
    """How one round goes."""

    points: Floats  # of one player, at each of the quantiles that were asked for
    correlation: float  # between the points of two players


def seen_in(games: Games, scoring: Scoring | None) -> Floats:
    """The results as `scoring` would score them, summed for each cards, players and points.

    A line has those three, the weight of its results, and their weighted squared distance from the
    others in the round. Where the rule is not known, they are of the games without a known rule.
    """
    rounds = games.rounds
    texts = typed(rounds, "scoring")
    if scoring is None:
        points = np.where(texts.isna(), scored(rounds), np.nan)
    else:
        same = [text for text in texts.dropna().unique() if Scoring.parse(text) == scoring]
        other = ~texts.isin(same).to_numpy()
        points = scored(rounds).copy()
        points[other] = points_under(_with_near_misses(rounds[other]), scoring)
    cards, players = np.nan_to_num(numbers(rounds, "cards")), typed(rounds, "table_size")
    lines = pd.DataFrame({"cards": cards, "players": players, "points": points, "deal": games.deal})
    lines = lines.assign(game=games.rows["game"]).dropna()
    age = lines["game"].rank(method="dense", ascending=False) - 1
    weight, together = 0.5 ** (age / _HALF_LIFE), lines.groupby("deal")["points"]
    size = together.transform("size")
    apart = (lines["points"] - together.transform("mean")) ** 2 * ratio(size, size - 1)
    sums = lines.assign(weight=weight, apart=weight * apart)[(size > 1) & (weight > 0)]
    sums = sums.groupby(["cards", "players", "points"], as_index=False)[["weight", "apart"]].sum()
    return sums.to_numpy(float)


def _with_near_misses(rounds: pd.DataFrame) -> pd.DataFrame:
    """Each miss of unknown size taken as one trick, for without them every bid would seem made."""
    bid, tricks, hit = bids_tricks_hits(rounds)
    unknown = (hit == 0) & np.isnan(bid - tricks)
    if not unknown.any():
        return rounds
    bid = np.where(unknown & np.isnan(bid), np.nan_to_num(tricks) + 1, bid)
    return rounds.assign(bid=bid, tricks=np.where(unknown & np.isnan(tricks), abs(bid - 1), tricks))


class Outcomes:
    """The law of one player's points in a round, from `seen_in` lines and the rule."""

    def __init__(self, seen: Floats, scoring: Scoring | None) -> None:
        self._cards, self._players, self._points, self._count, self._apart = seen.T
        self._scoring = scoring or Scoring()
        self._stretch = 1.0
        if scoring is None and len(seen):  # the standard rule stands in, at the scale of this one
            hand, table = (np.average(v, weights=self._count) for v in (self._cards, self._players))
            rough = _spread(*_rough_round(self._scoring, round(hand), round(table)))
            self._stretch = _spread(self._points, self._count) / rough or 1.0

    def law(self, cards: int, players: int, shares: Floats) -> Law:
        """With the points that these shares of results stay under. `cards` is 0 if not known."""
        unknown = (self._cards <= 0) | (cards <= 0)
        far = abs(np.log(np.maximum(self._cards, 1) / max(cards, 1))) / _NEAR_CARDS
        far = np.where(unknown, 1, far) + abs(np.log(self._players / players)) / _NEAR_TABLE
        rough, chance = _rough_round(self._scoring, cards, players)
        points = np.concatenate([self._points, np.round(self._stretch * rough)])
        weight = np.concatenate([self._count * np.exp(-far), _PRIOR_ROWS * chance])
        order = np.argsort(points, kind="stable")
        below = np.cumsum(weight[order])
        # Players who scored independently would be as far from each other as from the mean.
        variance = _spread(points, weight) ** 2
        apart = (self._apart @ np.exp(-far) + _PRIOR_ROWS * variance) / below[-1]
        correlation = 1 - apart / variance if variance > 0 else 0.0
        return Law(points[order[np.searchsorted(below, shares * below[-1])]], correlation)


def _spread(points: Floats, weight: Floats) -> float:
    return float(np.sqrt(np.cov(points, aweights=weight, ddof=0)))


@lru_cache(maxsize=512)
def _rough_round(scoring: Scoring, cards: int, players: int) -> tuple[Floats, Floats]:
    """Points and their chances, before any game has been seen.

    Bids are spread around a fair share of the tricks, and miss by more as that share grows.
    """
    cards, players = min(cards, _LARGEST_HAND) if cards > 0 else _USUAL_HAND, max(players, 2)
    bid, tricks = np.indices((cards + 1, cards + 1))
    fair = cards / players
    miss = max(_LEAST_MISS, 0.1 + 0.55 * np.sqrt(fair))
    taken = np.exp(-0.5 * ((tricks - bid) / miss) ** 2)
    chance = np.exp(-0.5 * (bid - fair) ** 2 / fair) * taken / taken.sum(axis=1, keepdims=True)
    known = {"cards": cards, "players": players, "extra": 0}  # only results tell of the extras
    by_suit = [scoring.points(bid, tricks, trump=suit, **known) for suit in SUITS]
    points, which = np.unique(np.ravel(by_suit), return_inverse=True)
    weight = np.bincount(which, np.tile(chance.ravel(), len(SUITS)))
    return points.astype(float), weight / weight.sum()
