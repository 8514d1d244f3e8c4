"""The model behind ratings and win chances: a result is skill, less the table's, plus luck.

Skill and luck are normal, and measured in a game's own spread of points a round. How much skills
differ is not fixed but learnt: every answer is an average over a grid of possible differences,
weighted by how well each explains the games.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse, special

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import name_key
from boerenstats.stats.columns import Ints, scored
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import ratio
from boerenstats.stats.standings import enough_games

GAPS = np.geomspace(0.004, 4, 100)  # how much skills may differ, against one round's luck
_USUAL_GAP = 0.1  # the mode of the gamma prior on that, whose shape of 2 keeps it away from zero
_PRIOR = 2 * np.log(GAPS) - GAPS / _USUAL_GAP  # as log weights, on a grid of even ratios
_PRIOR_RESULTS = 10  # the weight of the prior that luck is all of a game's spread
_FREAK = 2.5  # an evening counts up to this many standard errors from a player's others
_USUAL_LIKENESS = 0.04  # the correlation of two rounds of one player in a game, in real clubs
_PRIOR_PAIRS = 1000  # the weight of that, in pairs of rounds: some five games
_USUAL_ROUNDS = 10  # the length of a game, until one has been played
_HALVINGS = 40  # of the range in which a quantile is sought: to twelve digits


def edges(points: Floats, deal: Ints, game: Ints) -> tuple[Floats, Floats]:
    """Each row's points above its deal's mean, in its game's spread; and each game's spread."""
    size = np.bincount(deal)[deal]
    above = points - np.bincount(deal, points)[deal] / size
    spread = np.sqrt(ratio(np.bincount(game, above**2), np.bincount(game, 1 - 1 / size)))
    return np.nan_to_num(ratio(above, spread[game])), spread


def performances(games: Games) -> pd.DataFrame:
    """A line for each `player` in each rated `game`: `rounds`, mean `edge`, and `spread`."""
    edge, spread = edges(scored(games.rounds), games.deal.to_numpy(), games.rows["game"].to_numpy())
    seats = games.rows.assign(edge=edge).groupby(games.seat)
    table = seats.head(1).reset_index(drop=True)
    table = table.assign(rounds=seats.size(), edge=seats["edge"].mean())
    return table.assign(spread=spread[table["game"]])[games.rated.to_numpy()[table["game"]]]


@dataclass(frozen=True)
class Skills:
    """What the games say about skill. Arrays have a row for each of the `GAPS`."""

    players: pd.Index
    games: Ints  # by player
    support: Floats  # the log likelihood of each gap, by the games alone
    weight: Floats  # how likely each gap is, with the prior
    luck: Floats  # the variance of one round's luck
    mean: Floats  # by player, above the average player
    axes: Floats  # by player: directions in which the errors are independent
    variance: Floats  # along each of those axes
    rounds: float  # in a usual game
    unit: float  # points a round for one unit of skill

    @classmethod
    def of(cls, rounds: pd.DataFrame) -> Self:
        """Learn from the finished games of a rounds frame."""
        return cls.fit(performances(Games(rounds)))

    @classmethod
    def fit(cls, seats: pd.DataFrame) -> Self:
        """Learn from `performances`."""
        player, present = pd.factorize(seats["player"], sort=True)
        game, rounds = pd.factorize(seats["game"].to_numpy())[0], seats["rounds"].to_numpy(float)
        edge = _without_freaks(seats["edge"].to_numpy(), player, rounds)
        length = np.bincount(game, rounds)
        edge = edge - (np.bincount(game, rounds * edge) / length)[game]

        # Least squares with a free level for each game, solved along its eigenvectors.
        shape = len(length), len(present)
        met = sparse.csr_array((rounds / np.sqrt(length[game]), (game, player)), shape=shape)
        information = np.diag(np.bincount(player, rounds)) - (met.T @ met).toarray()
        evidence, axes = np.linalg.eigh(information)
        lead, games = np.bincount(player, rounds * edge), np.bincount(player)
        pull = axes.T @ lead
        doubt = 1 / (np.maximum(evidence, 0) + GAPS[:, None] ** -2)
        freedom = _PRIOR_RESULTS + len(edge) - len(length)
        unexplained = _PRIOR_RESULTS + rounds @ edge**2 - doubt @ pull**2
        fit = np.log(doubt / GAPS[:, None] ** 2).sum(axis=1) / 2 - freedom / 2 * np.log(unexplained)
        luck = unexplained / freedom
        # A guest's results count in part, so that no single evening outweighs the regulars' many.
        pull = axes.T @ (lead * np.minimum(1, games / enough_games(games)))
        centred = axes - axes.sum(axis=0) / max(len(present), 1)
        spreads = seats["spread"][seats["spread"] > 0]
        return cls(
            players=pd.Index(present, dtype=TEXT, name="player"),
            games=games,
            support=fit,
            weight=special.softmax(fit + _PRIOR),
            luck=luck,
            mean=(doubt * pull) @ centred.T,
            axes=centred,
            variance=doubt * luck[:, None],
            rounds=float(np.median(rounds)) if len(rounds) else _USUAL_ROUNDS,
            unit=float(spreads.median()) if len(spreads) else 1.0,
        )

    def sceptical(self) -> Self:
        """These skills under a prior whose likeliest gap is none: an exponential one.

        An interval must leave room for differences that the games do not show yet. A forecast that
        banks on those backs whoever was lucky.
        """
        prior = np.log(GAPS) - GAPS / _USUAL_GAP
        return replace(self, weight=special.softmax(self.support + prior))

    def contrast(self, signs: dict[str, int]) -> tuple[Floats, Floats]:
        """The mean and variance of a signed sum of skills. A stranger is an average player."""
        known = {name_key(name): at for at, name in enumerate(self.players)}
        mix, strangers = np.zeros(len(known)), 0
        for name, sign in signs.items():
            if name_key(name) in known:
                mix[known[name_key(name)]] += sign
            else:
                strangers += 1
        variance = self.variance @ (mix @ self.axes) ** 2 + strangers * GAPS**2 * self.luck
        return self.mean @ mix, variance

    def belief(self, player: str) -> tuple[float, float]:
        """The mean and variance of one player's skill, over all the gaps."""
        mean, variance = self.contrast({player: 1})
        middle = self.weight @ mean
        return float(middle), float(self.weight @ (variance + (mean - middle) ** 2))

    def quantile(self, share: float) -> Floats:
        """For each player, the skill that theirs is below with this chance."""
        error = np.sqrt(self.variance @ self.axes.T**2) + 1e-12
        ends = self.mean + special.ndtri(share) * error
        low, high = ends.min(axis=0), ends.max(axis=0)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            short = self.weight @ special.ndtr((middle - self.mean) / error) < share
            low, high = np.where(short, middle, low), np.where(short, high, middle)
        return np.asarray(low)

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        """So many possible sets of everyone's true skills."""
        gap = rng.choice(len(GAPS), count, p=self.weight)
        errors = rng.standard_normal((count, len(self.players))) * np.sqrt(self.variance[gap])
        return np.asarray(self.mean[gap] + errors @ self.axes.T)


def daily_form(games: Games, skills: Skills) -> float:
    """The variance of a player's form on the day, as a share of that of one round.

    It is what two rounds of one player in one game have in common, beyond their lasting skill.
    """
    deal, seat = games.deal.to_numpy(), games.seat.to_numpy()
    edge, _ = edges(scored(games.rounds), deal, games.rows["game"].to_numpy())
    kept = np.sqrt(1 - 1 / np.bincount(deal)[deal])  # of a result's spread, in its edge
    common, pairs = (np.sum(np.bincount(seat, v) ** 2) - v @ v for v in (edge, kept))
    likeness = (common + _USUAL_LIKENESS * _PRIOR_PAIRS) / (pairs + _PRIOR_PAIRS)
    return float(np.clip(likeness - skills.weight @ (GAPS**2 * skills.luck), 0, 0.9))


def _without_freaks(edge: Floats, player: Ints, rounds: Floats) -> Floats:
    """Each `edge`, kept near that player's others: a freak game would pass for proof of skill."""
    others = np.bincount(player, rounds)[player] - rounds
    usual = (np.bincount(player, rounds * edge)[player] - rounds * edge) / (others + rounds)
    reach = _FREAK / np.sqrt(rounds)
    return np.asarray(np.clip(edge, usual - reach, usual + reach))
