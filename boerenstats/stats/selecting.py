"""Picking games out of a rounds frame."""

import pandas as pd

from boerenstats.scoring.frame import FrameError, conform, in_playing_order
from boerenstats.stats.columns import player_codes, typed


def one_game(rounds: pd.DataFrame, game: str | None = None) -> pd.DataFrame:
    """The rows of one game, by default the latest, typed and round by round."""
    ids = typed(rounds, "game")
    if game is None and len(ids):
        game = in_playing_order(conform(rounds, ["game", "date", "round"]))["game"].iloc[-1]
    rows = conform(rounds[(ids == str(game)).to_numpy()])
    if game is not None and rows.empty:
        raise FrameError("stats.no_such_game", game=game)
    codes, players = player_codes(rows)
    rows = rows.assign(player=players[codes]).sort_values("round", kind="stable", ignore_index=True)
    for twice in rows[rows.duplicated(["round", "player"])].itertuples():
        raise FrameError("scoring.given_twice", round=twice.round, player=twice.player)
    return rows
