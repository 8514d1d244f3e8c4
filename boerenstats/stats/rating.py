"""Who is best, or was it luck?"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.names import clean_name, name_key
from boerenstats.scoring.validation import seeded, whole
from boerenstats.stats.columns import Ints, Players, chosen
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import TAIL
from boerenstats.stats.skill import GAPS, Skills, performances
from boerenstats.stats.standings import ranked

STEPS = 30
_DRAWS = 10_000  # possible sets of skills, from which the chance of being best is counted


def ratings(rounds: pd.DataFrame, *, players: Players = None, seed: int = 0) -> pd.DataFrame:
    """Each player's skill, in points a round above the average player. Best first.

    `rating` allows for the opponents and for luck, and has the interval `low` to `high`. `best`
    is the chance that a player is truly the best. Those with few `games` are `provisional`, and
    come last. Games with final totals only are left out, here and in `form`.
    """
    games = Games(rounds)
    skills = Skills.fit(performances(games))
    best = np.zeros(len(skills.players))
    if len(best):
        draws = skills.draw(_DRAWS, seeded(seed))
        best = np.bincount(draws.argmax(axis=1), minlength=len(best)) / _DRAWS
    asked = skills.players.isin(games.players[chosen(games.players, players)])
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
    it was learnt from.
    """
    games = Games(rounds)
    skills, count = Skills.fit(performances(games)), int(games.rated.sum())
    gaps = np.interp([0.5, TAIL, 1 - TAIL], np.cumsum(skills.weight) - skills.weight / 2, GAPS)
    odds = np.outer([1, skills.rounds, 10 * skills.rounds], gaps**2)
    spans = pd.Index(["round", "game", "ten_games"], name="period")
    table = pd.DataFrame(odds / (1 + odds), spans, ["share", "low", "high"]).assign(games=count)
    return table if count else table.iloc[:0]
