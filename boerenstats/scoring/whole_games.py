"""Noticing a frame that was filtered or edited, where a question needs whole games."""

import pandas as pd

from boerenstats.scoring.errors import PartialGameWarning
from boerenstats.scoring.frame import conform
from boerenstats.text import warn


def warn_of_missing_players(rounds: pd.DataFrame, game: pd.Series, deal: pd.Series) -> bool:
    """Warn if a round has fewer rows than its `table_size`, and say whether it has.

    `game` and `deal` give each row a value that it shares with the rest of its game and round.
    """
    if "table_size" not in rounds:
        return False
    short = deal.groupby(deal).transform("size") < conform(rounds, ["table_size"])["table_size"]
    if short.any():
        warn(PartialGameWarning("scoring.players_missing", count=game[short].nunique()))
    return bool(short.any())


def warn_of_partial_games(
    rounds: pd.DataFrame, game: pd.Series, deal: pd.Series, seat: pd.Series
) -> None:
    """Warn also if a `total` is not the sum of the `points` so far, as when rounds are missing.

    `seat` gives each row a value that it shares with that player's other rounds in that game.
    The first rounds of a game are a whole game so far, and bring no warning.
    """
    if warn_of_missing_players(rounds, game, deal) or not {"points", "total"} <= set(rounds):
        return
    rows = conform(rounds, ["round", "points", "total"]).sort_values("round", kind="stable")
    wrong = rows["points"].groupby(seat).cumsum() != rows["total"]
    if wrong.any():
        warn(PartialGameWarning("scoring.rounds_missing", count=game[wrong].nunique()))


def check_whole(frame: pd.DataFrame) -> None:
    """`warn_of_partial_games` for a frame that is conformed, with each name in one spelling."""
    frame = frame.reset_index(drop=True)
    deal, seat = (frame.groupby(["game", by], dropna=False).ngroup() for by in ("round", "player"))
    warn_of_partial_games(frame, frame["game"], deal, seat)
