"""Who will be champion, and who can no longer be caught?"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from boerenstats.competitions.plans import MOST_GAMES_LEFT
from boerenstats.competitions.scheme import Scheme, result_range, worth
from boerenstats.competitions.sessions import contests_of
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.names import name_key
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from boerenstats.scoring.validation import whole
from boerenstats.stats.columns import Ints
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.skill import GAPS, Skills, performances
from boerenstats.stats.sources import Source, rounds_of, scheme_of

_SEASONS = 4000  # that are played out, which gives a chance to within 1.6 points in 100
_AT_ONCE = 1_000_000  # results, to bound the memory


@documented
def title_chances(
    rounds: Source,
    scheme: Scheme | None = None,
    games_left: int | None = None,
    *,
    history: Source | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Each player's chance of the title.

    The games that are left are played out by the ratings, and by each player's attendance so far.

    Args:
        games_left: By default none. Of a club's competition that is still running it is the
            number that the season keeps, and without one it must be given.
        history: The games to learn the ratings from. By default the `rounds` themselves.

    Returns:
        Each player's `chance` and `attendance`, the likeliest first. A shared title is split.
        `certain` is no estimate: nobody can catch this player, however the games end. Nor is
        `possible`, which is false for whoever can no longer catch the leader.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.title_chances(game, bs.Scheme("wins"), games_left=1)["certain"].tolist()
        [False, False]
    """
    table = Table(rounds_of(rounds), scheme_of(rounds, scheme))
    left = _known_games_left(table.games) if games_left is None else games_left
    left = whole(left, "games_left", 0, MOST_GAMES_LEFT)
    known = table.games if history is None else Games(rounds_of(history))
    return chances_in(table, left, Skills.fit(performances(known)), np.random.default_rng(seed))


def _known_games_left(games: Games) -> int:
    own = contests_of(games.rounds, set(games.about["game"][games.about["finished"]]))
    if not own or own[-1].over:
        return 0
    if own[-1].games_left is None:
        raise RuleError("compete.say_games_left")
    return own[-1].games_left


def chances_in(table: Table, left: int, skills: Skills, rng: np.random.Generator) -> pd.DataFrame:
    """`title_chances`, from a table and skills that are there already."""
    standings = table.standings
    if standings["final"].notna().any():
        left = 0
    players, alive = standings.index, contenders(table, left)
    certain = alive[0] if len(alive) == 1 and table.leaders == alive else None
    chance = players.isin(table.leaders) / max(len(table.leaders), 1)
    if left and len(players) and not certain:
        chance = _Future(table, skills).chances(left, rng)
    columns = {"chance": chance, "certain": players == certain}
    attendance = standings["games"] / table.evenings["games"].sum()
    chances = pd.DataFrame(columns, index=players).assign(attendance=attendance)
    chances["possible"] = players.isin(alive)
    return chances.sort_values("chance", ascending=False, kind="stable")


def contenders(table: Table, left: int) -> list[str | None]:
    """The leaders, and whoever can catch them in so many more games. None is a newcomer.

    A leader gets the worst that they can, and a rival the best. Totals have no bounds, so a rival
    who draws level on points and wins may pass.
    """
    if not left:
        return [*table.leaders]
    if not table.leaders:
        return [*table.standings.index, None]
    scheme, leader, standings = table.scheme, table.leaders[0], table.standings
    lowest, highest = result_range(scheme, max(MOST_PLAYERS, int(table.results["size"].max())))
    results = table.results.groupby("player")["result"].agg(list).to_dict()
    absent = [] if scheme.absent is None else [scheme.absent]
    worst, best = min([lowest, *absent]), max([highest, *absent])
    last = table.results[table.results["evening"] == len(table.evenings) - 1]
    there = set(last.dropna(subset="game")["player"])

    def starts(player: str | None, next_game: float) -> list[tuple[list[float], int]]:
        """Their results and the games left, also if they come after all to the last evening."""
        own = results.get(player, absent * len(table.evenings))
        if absent and player not in there:
            return [(own, left), ([*own[:-1], next_game], left - 1)]
        return [(own, left)]

    least = min(
        _points(own + [worst] * more, scheme)
        for own, most in starts(leader, lowest)
        for more in range(most + 1)
    )
    rivals = [*standings.drop(leader)[["games", "wins"]].itertuples(), (None, 0, 0)]
    alive: list[str | None] = [leader]
    for player, games, wins in rivals:
        at_best = max(_points(own + [best] * more, scheme) for own, more in starts(player, highest))
        catches_up = (at_best, wins + left) >= (least, standings["wins"][leader])
        if catches_up and games + left >= scheme.minimum:
            alive.append(player)
    return alive


def _points(results: list[float], scheme: Scheme) -> float:
    counted = sorted(results, reverse=True)[: scheme.best]
    return round(sum(counted) / (len(counted) if scheme.mean else 1), DECIMALS)


def _ranks(values: Floats, method: Literal["first", "min", "max"]) -> Ints:
    """The rank of each player's value in each season and game, from 1 for the lowest."""
    by_game = values.swapaxes(1, 2)
    ranks = pd.DataFrame(by_game.reshape(-1, values.shape[1])).rank(axis=1, method=method)
    return ranks.to_numpy(int).reshape(by_game.shape).swapaxes(1, 2)


class _Games(NamedTuple):
    """Games that were played out, by season, player and game. NaN is for whoever was not there."""

    total: Floats
    place: Floats
    result: Floats


class _Future:
    """What is known of the rest of a season: who comes, how good they are, and what totals are."""

    def __init__(self, table: Table, skills: Skills) -> None:
        self._scheme, self._skills, self._now = table.scheme, skills, table.standings
        players, results = self._now.index, table.results
        played = results.dropna(subset="game")
        totals = played.groupby("game")["total"]
        self._levels, self._spread = totals.mean().to_numpy(), np.sqrt(totals.var().mean())
        self._came = self._now["games"].to_numpy()
        self._missed = len(self._levels) - self._came
        # With several games in an evening, not each game that is missed is an evening missed.
        absences = results["game"].isna().groupby(results["player"]).sum().reindex(players)
        usual = len(table.evenings) / len(self._levels)
        self._absence = (absences.fillna(0).to_numpy() + usual) / (self._missed + 1)
        rated = pd.Index([name_key(name) for name in skills.players])
        self._rated = rated.get_indexer(pd.Index([name_key(name) for name in players]))
        counted = results[results["counted"]]
        slots = counted.assign(slot=counted.groupby("player").cumcount())
        kept = slots.pivot(index="player", columns="slot", values="result")
        self._kept = kept.reindex(players).to_numpy(float)  # filled up with NaN

    def chances(self, left: int, rng: np.random.Generator) -> Floats:
        """Each player's share of the titles."""
        titles = np.zeros(len(self._now))
        for seasons in self._batches(left):
            titles += self._titles(self._play(seasons, left, rng)).sum(axis=0)
        return titles / _SEASONS

    def _batches(self, left: int) -> Iterator[int]:
        held = self._kept.shape[1] if self._scheme.best else 1
        size = max(_AT_ONCE // (len(self._now) * (left + held)), 1)
        return (min(size, _SEASONS - done) for done in range(0, _SEASONS, size))

    def _play(self, seasons: int, left: int, rng: np.random.Generator) -> _Games:
        shape = seasons, len(self._now), left
        comes = rng.beta(self._came + 0.5, self._missed + 0.5, shape[:2])[..., None]
        reluctance = rng.random(shape) / comes
        there = (reluctance < 1) | (_ranks(reluctance, "first") <= FEWEST_PLAYERS)
        level = rng.choice(self._levels, (seasons, 1, left))
        scores = level + (np.nan_to_num(self._spread) or 1) * self._performances(shape, rng)
        total = np.where(there, scores.round(), np.nan)
        best_first = np.where(there, -total, np.inf)
        place, last = _ranks(best_first, "min"), _ranks(best_first, "max")
        size = there.sum(axis=1, keepdims=True)
        result = worth(self._scheme, place=place, sharing=last - place + 1, size=size, total=total)
        absent = np.nan if self._scheme.absent is None else self._scheme.absent
        otherwise = np.where(rng.random(shape) < self._absence[:, None], absent, np.nan)
        return _Games(total, np.where(there, place, np.nan), np.where(there, result, otherwise))

    def _performances(self, shape: tuple[int, int, int], rng: np.random.Generator) -> Floats:
        """Skill plus luck, in units of the spread at a table. Whoever has no rating is average."""
        skills = self._skills
        skill = np.pad(skills.draw(shape[0], rng), [(0, 0), (0, 1)])[:, self._rated, None]
        luck = skills.weight @ skills.luck / skills.rounds
        variety = skills.weight @ (GAPS**2 * skills.luck)
        return np.asarray(
            (skill + np.sqrt(luck) * rng.standard_normal(shape)) / np.sqrt(luck + variety)
        )

    def _titles(self, games: _Games) -> Floats:
        """For each season and player, their share of its title."""
        now = self._now
        played = self._came + np.isfinite(games.total).sum(axis=2)
        first = played >= max(self._scheme.minimum, 1)
        for measure in (
            self._points(games.result).round(DECIMALS),
            now["wins"].to_numpy() + (games.place == 1).sum(axis=2),
            now["total"].to_numpy() + np.nansum(games.total, axis=2),
        ):
            first &= measure == np.where(first, measure, -np.inf).max(axis=1, keepdims=True)
        return np.asarray(first / np.maximum(first.sum(axis=1, keepdims=True), 1))

    def _points(self, results: Floats) -> Floats:
        sums, counts = np.nansum(self._kept, axis=1), np.isfinite(self._kept).sum(axis=1)
        if self._scheme.best:
            kept = np.broadcast_to(self._kept, (len(results), *self._kept.shape))
            results = -np.sort(-np.concatenate([kept, results], axis=2))[..., : self._scheme.best]
            sums = counts = np.zeros(1)
        sums, counts = sums + np.nansum(results, axis=2), counts + np.isfinite(results).sum(axis=2)
        return np.asarray(sums / np.maximum(counts, 1) if self._scheme.mean else sums)
