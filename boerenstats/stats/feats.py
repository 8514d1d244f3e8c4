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
    within_games = _of_results(games) | _of_whole_games(games, hit) | _of_rounds(games)
    return within_games | streaks(games, hit) | long_runs(games, hit) | win_streaks(games)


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
    totals = finals["total"][played == to_play]
    earned = np.bincount(games.seat, scored(games.rounds))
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


def _of_rounds(games: Games) -> Feats:
    """The points of each round."""
    points = pd.Series(scored(games.rounds))[games.rows["finished"]].dropna()
    return dict.fromkeys(("best_round", "worst_round"), points)


def streaks(games: Games, hit: Floats) -> Feats:
    """The runs of made and of missed bids within a finished game."""
    bids = _bids_in_order(games, hit)
    bids = bids[games.rows["finished"][bids.index]]
    in_one_game = bids.groupby(["stretch", games.seat[bids.index]], sort=False).ngroup()
    made, missed = _runs(bids["made"], in_one_game)
    return {"made_streak": made, "missed_streak": missed}


def long_runs(games: Games, hit: Floats) -> Feats:
    """The runs of made and of missed bids that go on from one game into another."""
    bids = _bids_in_order(games, hit)
    in_this_game = bids.groupby(games.seat[bids.index]).cumcount() + 1
    runs = zip(("made_run", "missed_run"), _runs(bids["made"], bids["stretch"]), strict=True)
    return {record: run[run > in_this_game[run.index]] for record, run in runs}


def open_runs(games: Games, hit: Floats) -> pd.Index:
    """The rows of each player's latest run of made or missed bids, which a next game may extend."""
    bids = _bids_in_order(games, hit)
    run = bids.ne(bids.shift()).any(axis=1).cumsum()
    is_latest = run == run.groupby(bids["stretch"]).transform("max")
    return bids.index[is_latest & bids["goes_on"]].sort_values()


def _bids_in_order(games: Games, hit: Floats) -> pd.DataFrame:
    """Whether each known bid was `made`: player by player, in order of time.

    No run outlasts a `stretch`, which ends at a round or a final total of which the result is not
    known. A misdeal has no result, and is passed over. Only a player's last stretch `goes_on`.
    """
    player = games.rows["player"].cat.codes.to_numpy()
    order = np.lexsort((games.deal, player))
    order = order[~(np.isnan(hit) & misdeals(games.rounds)[0])[order]]
    player, unknown = player[order], np.isnan(hit[order])
    stretch = pd.Series(np.cumsum(unknown | (np.diff(player, prepend=-1) != 0)), order)
    goes_on = stretch == stretch.groupby(player).transform("max")
    return pd.DataFrame({"stretch": stretch, "goes_on": goes_on, "made": hit[order] == 1})[~unknown]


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
