"""Refusing a frame that was filtered or edited, where an answer needs what is gone.

`game`, `deal` and `seat` give each row a value that it shares with the rest of its game, with the
rest of its round, and with that player's other rounds in that game.
"""

import pandas as pd

from boerenstats.scoring.frame import FrameError, conform


def check_players(rounds: pd.DataFrame, game: pd.Series, deal: pd.Series) -> None:
    """Refuse a round that has fewer rows than its `table_size`."""
    if "table_size" not in rounds:
        return
    short = deal.groupby(deal).transform("size") < conform(rounds, ["table_size"])["table_size"]
    if short.any():
        raise FrameError("scoring.players_missing", count=game[short].nunique())


def check_games(rounds: pd.DataFrame, game: pd.Series, deal: pd.Series, seat: pd.Series) -> None:
    """`check_players`, and refuse a doubled row or a `total` that is not the `points` so far.

    The first rounds of a game are a whole game so far.
    """
    check_players(rounds, game, deal)
    if (twice := pd.DataFrame({"deal": deal, "seat": seat}).duplicated().to_numpy()).any():
        row = conform(rounds[twice], ["game", "round", "player"]).iloc[0]
        fields = {"game": row["game"], "round": int(row["round"]), "player": row["player"]}
        raise FrameError("scoring.game_twice", **fields)
    if not {"points", "total"} <= set(rounds):
        return
    rows = conform(rounds, ["round", "points", "total"]).sort_values("round", kind="stable")
    wrong = rows["points"].groupby(seat).cumsum() != rows["total"]
    if wrong.any():
        raise FrameError("scoring.rounds_missing", count=game[wrong].nunique())


def check_whole(frame: pd.DataFrame) -> None:
    """`check_games` for a frame that is conformed, with each name in one spelling."""
    frame = frame.reset_index(drop=True)
    deal, seat = (frame.groupby(["game", by], dropna=False).ngroup() for by in ("round", "player"))
    check_games(frame, frame["game"], deal, seat)
