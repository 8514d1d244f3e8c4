"""Picking games out of a rounds frame."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.frame import TEXT, FrameError, conform
from boerenstats.scoring.names import name_key
from boerenstats.scoring.totals_only import totals_only
from boerenstats.scoring.validation import label_keys, period, whole
from boerenstats.scoring.which_game import which_game
from boerenstats.scoring.whole_games import check_whole
from boerenstats.stats.columns import MissingColumnError, factorized, game_count, players_of, typed
from boerenstats.stats.games import Games
from boerenstats.text import naming

WhichGame = str | int | dt.date | None


def select(
    rounds: pd.DataFrame,
    *,
    since: dt.date | str | None = None,
    until: dt.date | str | None = None,
    label: str | Iterable[str] | None = None,
    table_size: int | None = None,
) -> pd.DataFrame:
    """The games from `since` to `until`, with a `label`, that ended with `table_size` players.

    As in `Club.rounds`, a year ("2025") or a month ("2025-12") stands for the whole of it, and
    either date leaves out the games that have none. A list of labels stands for any of them.

    >>> game = bs.Game(["Anna", "Bram"], date="2025-12-25")
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> [len(bs.stats.select(game.rounds, until=end)) for end in ("2025-11", "2025-12")]
    [0, 2]
    """
    keep = np.ones(len(typed(rounds, "game")), dtype=bool)
    if days := period(since, "since"):
        keep &= typed(rounds, "date") >= pd.Timestamp(days[0])
    if days := period(until, "until"):
        keep &= typed(rounds, "date").dt.normalize() <= pd.Timestamp(days[1])
    if (keys := label_keys(label)) is not None:
        labels = typed(rounds, "label").fillna("")
        keep &= labels.isin([tag for tag in labels.unique() if name_key(tag) in keys])
    if table_size is not None:
        games = Games(rounds, whole=False)
        keep &= games.rows["game"].map(games.table_sizes) == whole(table_size, "table_size", 0)
    return _with_days(rounds)[np.asarray(keep)]


def _with_days(rounds: pd.DataFrame) -> pd.DataFrame:
    """With written dates as days: a part may lack the date that shows which number is the day."""
    if "date" not in rounds or rounds["date"].dtype.kind == "M":
        return rounds
    return rounds.assign(date=typed(rounds, "date").to_numpy())


def undated_left_out(rounds: pd.DataFrame, **filters: Any) -> int:
    """How many games `select` leaves out with these filters only because they have no date."""
    if not any([period(filters.pop("since", None)), period(filters.pop("until", None))]):
        return 0
    return select(rounds[typed(rounds, "date").isna().to_numpy()], **filters)["game"].nunique()


def one_game(rounds: pd.DataFrame, game: WhichGame = None) -> pd.DataFrame:
    """The rows of one game, by default the latest, typed and round by round.

    `game` is its id, or else its date, or else its position in playing order, from 0 or -1.
    """
    codes, ids = factorized(rounds, "game")
    rounds = _with_days(rounds)
    if game is None and len(ids) <= 1:
        rows = conform(rounds)
    else:
        known = game is not None and str(game) in ids
        found = str(game) if known else _id_of(Games(rounds, whole=False).about, game)
        rows = conform(rounds[(ids == found)[codes]])
    rows["player"] = players_of(rows).astype(TEXT)
    rows = rows.sort_values("round", kind="stable", ignore_index=True)
    for twice in rows[rows.duplicated(["round", "player"])].itertuples():
        raise FrameError("scoring.given_twice", round=twice.round, player=twice.player)
    return rows


def _id_of(games: pd.DataFrame, game: WhichGame) -> str:
    """The id of the one of `Games.about` that has this date or position."""
    ids, dates = games["game"].tolist(), games["date"].tolist()
    if (found := which_game(-1 if game is None else game, ids, dates, FrameError)) is None:
        raise FrameError("stats.no_such_game", game=game)
    return found


def the_game(rounds: pd.DataFrame) -> pd.DataFrame:
    """As `one_game`, for a question about a whole game, in a frame that may hold no others."""
    if (games := game_count(rounds)) > 1:
        raise FrameError("stats.several_games", count=games)
    rows = one_game(rounds)
    check_whole(rows)
    return rows


def round_by_round(game: pd.DataFrame) -> pd.DataFrame:
    """The rows of one game, for a question that its final totals alone cannot answer."""
    if totals_only(game).any():
        raise MissingColumnError("totals.needs_rounds")
    return game


def apart_from(history: pd.DataFrame | None, game: pd.DataFrame) -> pd.DataFrame:
    """The rows of `history` but for those of `game`, which is to be held against it."""
    history = game.iloc[:0] if history is None else history
    with naming("history"):
        codes, ids = factorized(history, "game")
    others: pd.DataFrame = history[~ids.isin(game["game"].iloc[:1])[codes]]
    return others


def played_before(rounds: pd.DataFrame, game: pd.DataFrame) -> pd.DataFrame:
    """The rows of the games that came before `game`; none if that is not among the `rounds`."""
    games = Games(rounds, whole=False)
    number = np.flatnonzero(games.about["game"].isin(game["game"].iloc[:1])).max(initial=0)
    return rounds.take(np.flatnonzero(games.rows["game"] < number))


def rule_of(game: pd.DataFrame) -> Scoring | None:
    """The rule that a game's rows name, if any do."""
    texts = typed(game, "scoring").dropna()
    return Scoring.parse(texts.iloc[0]) if len(texts) else None
