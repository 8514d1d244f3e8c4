"""Who is best, or was it luck?"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.validation import whole
from boerenstats.stats.columns import Ints, Players
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import TAIL, Z
from boerenstats.stats.skill import GAPS, Skills, performances
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.standings import enough_games, ranked

STEPS = 30
_DRAWS = 10_000  # possible sets of skills, from which the chance of being best is counted
_MOSTLY_LUCK = 1 / 3  # a share of skill that is surely below this is known to be small


@documented
def ratings(rounds: Source, *, players: Players = None, seed: int = 0) -> pd.DataFrame:
    """Each player's skill, in points a round above the average player.

    It allows for the opponents and for luck. Games with final totals only are left out.

    Returns:
        Each player's `rating` from `low` to `high` and their `games`, best first. `best` is the
        chance that they are truly the best of the regulars, or of the `players` named. Those with
        few games are no regulars but `provisional`, and come last.

    Example:
        >>> bs.stats.ratings(bs.sample())[["rating", "low", "high"]].head(2).round(1)
                rating  low  high
        player
        Anna       1.2  0.5   2.0
        Cas        0.6 -0.1   1.3
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    skills = Skills.fit(performances(games))
    asked = skills.players.isin(games.among(players))
    rivals = skills.games >= enough_games(skills.games) if players is None else asked
    best = np.zeros(len(skills.players))
    if rivals.any():
        draws = skills.draw(_DRAWS, np.random.default_rng(seed))[:, rivals]
        best[rivals] = np.bincount(draws.argmax(axis=1), minlength=rivals.sum()) / _DRAWS
    return ranked(_table(skills).assign(best=best), asked, "rating")


def _table(skills: Skills) -> pd.DataFrame:
    low, high = skills.quantile(TAIL), skills.quantile(1 - TAIL)
    skill = {"rating": skills.weight @ skills.mean, "low": low, "high": high}
    return (skills.unit * pd.DataFrame(skill, index=skills.players)).assign(games=skills.games)


@documented
def rating_history(rounds: Source, *, players: Players = None, steps: int = STEPS) -> pd.DataFrame:
    """The ratings as they stood after each finished game.

    Ratings start near zero and spread as the doubt wears off: for who is getting better, see
    `form`.

    Args:
        steps: A longer history is taken in so many even steps.

    Returns:
        A row for each number of games `played` and each `player`: that `game` and its `date`,
        their `rating` from `low` to `high`, and their `games` so far.

    Example:
        >>> bs.stats.rating_history(bs.sample(), players=["Anna"], steps=3)["played"].tolist()
        [1, 16, 30]
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    table = ratings_after(games, even_steps(games, steps))
    asked = table["player"].isin(games.among(players))
    return table[asked].reset_index(drop=True)


def even_steps(games: Games, steps: int = STEPS) -> Ints:
    """At most so many numbers of finished games, evenly spread from the first to all of them."""
    count = int(games.rated.sum())
    moments = np.linspace(count, min(1, count), min(whole(steps, "steps", 1), max(1, count)))
    return np.unique(moments.round().astype(np.intp))


def ratings_after(games: Games, moments: Iterable[int]) -> pd.DataFrame:
    """The rows of `rating_history` after each of these numbers of finished games."""
    seats, finished, tables = performances(games), games.about[games.rated], []
    for played in moments:
        so_far = finished.head(played)
        then = _table(Skills.fit(seats[seats["game"].isin(so_far.index)])).reset_index()
        when = so_far.tail(1).assign(played=played)[["played", "game", "date"]]
        tables.append(when.merge(then, how="cross"))
    return pd.concat(tables)


@documented
def beats(rounds: Source, player: str, opponent: str) -> float:
    """The chance that one player ends above another in the next game, if they do not tie.

    Args:
        player: A name. One that the games do not know is an average player.
        opponent: Another name.

    Returns:
        A chance from 0 to 1.

    Example:
        >>> round(bs.stats.beats(bs.sample(), "Anna", "Bram"), 2)
        0.67
    """
    rounds = rounds_of(rounds)
    return chance_to_beat(Skills.of(rounds), clean_name(player), clean_name(opponent))


def chance_to_beat(skills: Skills, player: str, opponent: str) -> float:
    """`beats`, from skills that have been learnt already."""
    if name_key(player) == name_key(opponent):
        return 0.5
    lead, doubt = skills.contrast({player: 1, opponent: -1})
    chances = special.ndtr(lead / np.sqrt(doubt + 2 * skills.luck / skills.rounds))
    return 0.5 + float(skills.weight @ (chances - 0.5))


@documented
def skill_share(rounds: Source) -> pd.DataFrame:
    """How much of the differences in points is skill rather than luck.

    Returns:
        For a `round`, a `game` and `ten_games`: the `share`, from `low` to `high`, and the `games`
        that it was learnt from. The share is missing where those are too few to tell: it may then
        be nothing, and it may be more than a third.

    Example:
        >>> bs.stats.skill_share(bs.sample())["high"].round(2).to_dict()
        {'round': 0.1, 'game': 0.51, 'ten_games': 0.91}
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    skills, count = Skills.fit(performances(games)), int(games.rated.sum())
    odds = np.outer([1, skills.rounds, 10 * skills.rounds], _likeliest_gap(skills) ** 2)
    spans = pd.Index(["round", "game", "ten_games"], name="period")
    table = pd.DataFrame(odds / (1 + odds), spans, ["share", "low", "high"]).assign(games=count)
    table["share"] = table["share"].where((table["low"] > 0) | (table["high"] < _MOSTLY_LUCK))
    return table if count else table.iloc[:0]


def _likeliest_gap(skills: Skills) -> Floats:
    """How much skills differ, and the ends of its likelihood interval.

    This leaves out the prior of the ratings, which takes for granted that they do.
    """
    likeliest = skills.support.argmax()
    errors = np.sqrt(2 * (skills.support[likeliest] - skills.support))
    gaps = np.append(0, GAPS[1:])  # no number of games can tell the smallest gap from none
    held = gaps[errors <= Z]
    return np.array([gaps[likeliest], held[0], held[-1]])
