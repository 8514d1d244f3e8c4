"""Noticing a frame that was filtered or edited, where a question needs whole games."""

import pandas as pd

from boerenstats.scoring.errors import PartialGameWarning
from boerenstats.scoring.frame import FrameError, conform
from boerenstats.text import warn


def check_players(rounds: pd.DataFrame, game: pd.Series, deal: pd.Series, *, ranks: bool) -> bool:
    """Say whether a round has fewer rows than its `table_size`.

    That is refused for a question that `ranks` the players of a table, and else brings a warning.
    `game` and `deal` give each row a value that it shares with the rest of its game and round.
    """
    if "table_size" not in rounds:
        return False
    short = deal.groupby(deal).transform("size") < conform(rounds, ["table_size"])["table_size"]
    if short.any() and ranks:
        raise FrameError("scoring.needs_everyone", count=game[short].nunique())
    if short.any():
        warn(PartialGameWarning("scoring.players_missing", count=game[short].nunique()))
    return bool(short.any())


def check_games(
    rounds: pd.DataFrame, game: pd.Series, deal: pd.Series, seat: pd.Series, *, ranks: bool
) -> None:
    """`check_players`, and warn if a `total` is not the sum of the `points` so far.

    `seat` gives each row a value that it shares with that player's other rounds in that game.
    The first rounds of a game are a whole game so far, and bring no warning.
    """
    if check_players(rounds, game, deal, ranks=ranks) or not {"points", "total"} <= set(rounds):
        return
    rows = conform(rounds, ["round", "points", "total"]).sort_values("round", kind="stable")
    wrong = rows["points"].groupby(seat).cumsum() != rows["total"]
    if wrong.any():
        warn(PartialGameWarning("scoring.rounds_missing", count=game[wrong].nunique()))


def check_whole(frame: pd.DataFrame, *, ranks: bool = False) -> None:
    """`check_games` for a frame that is conformed, with each name in one spelling."""
    frame = frame.reset_index(drop=True)
    deal, seat = (frame.groupby(["game", by], dropna=False).ngroup() for by in ("round", "player"))
    check_games(frame, frame["game"], deal, seat, ranks=ranks)
