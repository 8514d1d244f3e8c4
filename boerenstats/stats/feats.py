"""The candidates for each record."""

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.stats.columns import hits, misdeals, scored, typed
from boerenstats.stats.games import Games

# For each record, its candidates: what was achieved, indexed by the position of the row.
Feats = dict[str, pd.Series]

PACE_ROUNDS = 10  # a pace is the points of so many rounds
_SHORTEST_PACE = 5  # rounds; in a shorter game any pace is luck
_SHORTEST_RUN = 2  # bids or wins in a row; also the rounds of a perfect game


def all_feats(games: Games) -> Feats:
    """The candidates for every record."""
    hit = hits(games.rounds)
    within_games = _of_results(games) | _of_whole_games(games, hit) | _of_rounds(games, hit)
    return within_games | long_runs(games, hit) | win_streaks(games)


def _of_results(games: Games) -> Feats:
    """The winners' margins and comebacks."""
    finals = games.finals
    runner_up = finals.groupby("game")["total"].shift(-1).groupby(finals["game"]).transform("first")
    margin = (finals["total"] - runner_up)[finals["place"] == 1].dropna()
    total = typed(games.rounds, "total")
    behind = total.groupby(games.deal).transform("max") - total
    return {
        "closest_finish": margin,
        "biggest_win": margin[margin > 0],
        "biggest_comeback": behind[(behind > 0) & games.seat.isin(games.seat[margin.index])],
    }


def _of_whole_games(games: Games, hit: Floats) -> Feats:
    """The totals and paces of those who played every round, and their games without a miss."""
    finals, game = games.finals, games.rows["game"].to_numpy()
    deals = ~games.deal.duplicated().to_numpy()  # one row of each round
    to_play = np.bincount(game, deals)[finals["game"]]
    to_make = np.bincount(game, deals & ~misdeals(games.rounds)[0])[finals["game"]]
    seat = games.seat[finals.index]
    played, made = np.bincount(games.seat)[seat], np.bincount(games.seat, hit == 1)[seat]
    totals, earned = (
        finals["total"][played == to_play],
        np.bincount(games.seat, scored(games.rounds)),
    )
    pace = pd.Series(PACE_ROUNDS * earned[seat] / played, finals.index).round()
    pace = pace[(played == to_play) & (played >= _SHORTEST_PACE)]
    perfect = pd.Series(made, finals.index)[(made == to_make) & (made >= _SHORTEST_RUN)]
    nth_perfect = perfect.groupby(finals["player"], observed=True).cumcount() + 1
    return {
        **dict.fromkeys(("best_game", "worst_game"), totals),
        **dict.fromkeys(("best_pace", "worst_pace"), pace),
        "perfect_game": perfect,
        "most_perfect": nth_perfect[nth_perfect > 1],
    }


def _of_rounds(games: Games, hit: Floats) -> Feats:
    """The points of each round, and the runs of made and of missed bids within a game."""
    rows = games.rows.assign(seat=games.seat, hit=hit, points=scored(games.rounds))
    rows = rows[rows["finished"]]
    bids = rows[["seat", "round", "hit"]].dropna().sort_values(["seat", "round"])
    made, missed = _runs(bids["hit"] == 1, bids["seat"])
    points = dict.fromkeys(("best_round", "worst_round"), rows["points"].dropna())
    return points | {"made_streak": made, "missed_streak": missed}


def long_runs(games: Games, hit: Floats) -> Feats:
    """The runs of made and of missed bids that go on from one game into another."""
    bids = _bids_in_order(games, hit)
    in_this_game = bids.groupby(games.seat[bids.index]).cumcount() + 1
    runs = zip(("made_run", "missed_run"), _runs(bids["made"], bids["player"]), strict=True)
    return {record: run[run > in_this_game[run.index]] for record, run in runs}


def open_runs(games: Games, hit: Floats) -> pd.Index:
    """The rows of each player's latest run of made or missed bids, which a next game may extend."""
    bids = _bids_in_order(games, hit)
    run = bids.ne(bids.shift()).any(axis=1).cumsum()
    return bids.index[run == run.groupby(bids["player"]).transform("max")].sort_values()


def _bids_in_order(games: Games, hit: Floats) -> pd.DataFrame:
    """Whether each known bid was `made`: `player` by player, in order of time."""
    player = games.rows["player"].cat.codes.to_numpy()
    order = np.lexsort((games.deal, player))
    return pd.DataFrame({"player": player, "made": hit == 1}).take(order[~np.isnan(hit[order])])


def win_streaks(games: Games) -> Feats:
    """The runs of games won."""
    finals = games.finals.sort_values("player", kind="stable")
    return {"win_streak": _runs(finals["place"] == 1, finals["player"])[0]}


def _runs(success: pd.Series, owner: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The lengths of the runs of successes, and of failures, at the rows where they end.

    The rows come owner by owner, and each owner's in order of time.
    """
    ends = success.ne(success.shift(-1, fill_value=False)) | owner.ne(owner.shift(-1))
    length = pd.Series(np.diff(np.flatnonzero(ends), prepend=-1), index=success.index[ends])
    long, succeeded = length >= _SHORTEST_RUN, success[ends]
    return length[long & succeeded], length[long & ~succeeded]
