"""Picking games out of a rounds frame."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.frame import TEXT, FrameError, conform
from boerenstats.scoring.game import Game
from boerenstats.scoring.names import name_key
from boerenstats.scoring.rules import clean_hands
from boerenstats.scoring.totals_only import totals_only
from boerenstats.scoring.validation import label_keys, period
from boerenstats.scoring.which_game import WhichGame, which_game
from boerenstats.scoring.whole_games import check_whole
from boerenstats.stats.columns import MissingColumnError, factorized, players_of, typed
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.sources import ClubLike, Source, game_in, rounds_of


@documented
def select(
    rounds: Source,
    *,
    since: dt.date | str | None = None,
    until: dt.date | str | None = None,
    label: str | Iterable[str] | None = None,
    table_size: int | None = None,
) -> pd.DataFrame:
    """The games of a period, with a label, or of a table size.

    Args:
        since: The first day. A year ("2025") or a month ("2025-12") stands for the whole of it.
            Either date leaves out the games that have none.
        until: The last day, month or year.
        label: A label, or a list that stands for any of them.
        table_size: How many played the game's last round.

    Returns:
        The rounds frame of those games.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], date="2025-12-25")
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> [len(bs.stats.select(game, until=end)) for end in ("2025-11", "2025-12")]
        [0, 2]
    """
    rounds = rounds_of(rounds)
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
        keep &= games.rows["game"].map(games.table_sizes) == table_size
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


def one_game(rounds: pd.DataFrame, game: WhichGame | None = None) -> pd.DataFrame:
    """The rows of one game, by default the latest, typed and round by round."""
    codes, ids = factorized(rounds, "game")
    rounds = _with_days(rounds)
    if game is not None or len(ids) > 1:
        about = Games(rounds, whole=False).about
        which = -1 if game is None else game
        found = which_game(which, about["game"].tolist(), about["date"].tolist(), FrameError)
        if found is None:
            raise FrameError("stats.no_such_game", game=game)
        rounds = rounds[(ids == found)[codes]]
    rows = conform(rounds)
    rows["player"] = players_of(rows).astype(TEXT)
    rows = rows.sort_values("round", kind="stable", ignore_index=True)
    twice = rows[rows.duplicated(["round", "player"])]
    if len(twice):
        raise FrameError("scoring.given_twice", **twice.iloc[0][["round", "player"]])
    return rows


class PickedGame:
    """One game of a source: its `rows`, all the source's `rounds`, and the `game` itself."""

    def __init__(self, source: Source, which: WhichGame | None) -> None:
        self.rounds = rounds_of(source)
        self.game: Game | None = None
        if which is not None and isinstance(source, ClubLike):  # it lists games without rounds too
            self.game = source.game(which)
            self.rows = one_game(self.game.rounds)
        else:
            self.rows = one_game(self.rounds, which)
            if len(self.rows):
                self.game = game_in(source, self.rows["game"].iloc[0])

    @property
    def whole_rows(self) -> pd.DataFrame:
        """The `rows`, for a question that needs every player in every round."""
        check_whole(self.rows)
        return self.rows

    def others(self, history: Source | None) -> pd.DataFrame:
        """The rounds to hold it against: the rest of `history`, or else the games before it."""
        if history is None:
            return played_before(self.rounds, self.rows)
        return apart_from(rounds_of(history), self.rows)

    def to_come(self, upcoming: Iterable[int] | None) -> tuple[int, ...] | None:
        """The hand sizes still to play; None if it is not finished and nothing says."""
        if upcoming is not None:
            return clean_hands(upcoming)
        if self.game and self.game.upcoming:
            return tuple(self.game.upcoming)
        return () if self.rows["finished"].all() else None


def round_by_round(game: pd.DataFrame) -> pd.DataFrame:
    """The rows of one game, for a question that its final totals alone cannot answer."""
    if totals_only(game).any():
        raise MissingColumnError("totals.needs_rounds")
    return game


def apart_from(history: pd.DataFrame, game: pd.DataFrame) -> pd.DataFrame:
    """The rows of `history` but for those of `game`, which is to be held against it."""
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
