"""Who is best, or was it luck?"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.validation import seeded, whole
from boerenstats.stats.columns import Ints, Players, chosen
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import TAIL, Z
from boerenstats.stats.skill import GAPS, Skills, performances
from boerenstats.stats.standings import enough_games, ranked

STEPS = 30
_DRAWS = 10_000  # possible sets of skills, from which the chance of being best is counted
_MOSTLY_LUCK = 1 / 3  # a share of skill that is surely below this is known to be small


def ratings(rounds: pd.DataFrame, *, players: Players = None, seed: int = 0) -> pd.DataFrame:
    """Each player's skill, in points a round above the average player. Best first.

    `rating` allows for the opponents and for luck, and has the interval `low` to `high`. `best`
    is the chance that a player is truly the best of the regulars, or of the `players` named. Those
    with few `games` are no regulars but `provisional`, and come last. Games with final totals only
    are left out, here and in `form`.
    """
    games = Games(rounds)
    skills = Skills.fit(performances(games))
    asked = skills.players.isin(games.players[chosen(games.players, players)])
    rivals = skills.games >= enough_games(skills.games) if players is None else asked
    best = np.zeros(len(skills.players))
    if rivals.any():
        draws = skills.draw(_DRAWS, seeded(seed))[:, rivals]
        best[rivals] = np.bincount(draws.argmax(axis=1), minlength=rivals.sum()) / _DRAWS
    return ranked(_table(skills).assign(best=best), asked, "rating")


def _table(skills: Skills) -> pd.DataFrame:
    low, high = skills.quantile(TAIL), skills.quantile(1 - TAIL)
    skill = {"rating": skills.weight @ skills.mean, "low": low, "high": high}
    return (skills.unit * pd.DataFrame(skill, index=skills.players)).assign(games=skills.games)


def rating_history(
    rounds: pd.DataFrame, *, players: Players = None, steps: int = STEPS
) -> pd.DataFrame:
    """The ratings as they stood after each finished game, counted in `played`.

    Each row has that `game` and its `date`, a `player`, their `rating` from `low` to `high`, and
    their `games` so far. A longer history is taken in so many even `steps`. Ratings start near
    zero and spread as the doubt wears off: for who is getting better, see `form`.
    """
    games = Games(rounds)
    table = ratings_after(games, even_steps(games, steps))
    asked = table["player"].isin(games.players[chosen(games.players, players)])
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


def beats(rounds: pd.DataFrame, player: str, opponent: str) -> float:
    """The chance that `player` ends above `opponent` in the next game, if they do not tie.

    A name that the games do not know is an average player.
    """
    return chance_to_beat(Skills.of(rounds), clean_name(player), clean_name(opponent))


def chance_to_beat(skills: Skills, player: str, opponent: str) -> float:
    """`beats`, from skills that have been learnt already."""
    if name_key(player) == name_key(opponent):
        return 0.5
    lead, doubt = skills.contrast({player: 1, opponent: -1})
    chances = special.ndtr(lead / np.sqrt(doubt + 2 * skills.luck / skills.rounds))
    return 0.5 + float(skills.weight @ (chances - 0.5))


def skill_share(rounds: pd.DataFrame) -> pd.DataFrame:
    """The `share` of the differences in points that is skill, from `low` to `high`.

    Luck evens out, so there are rows for a `round`, a `game` and `ten_games`. `games` is how many
    it was learnt from. The share is missing where those are too few to tell: it may then be
    nothing, and it may be more than a third.
    """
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
