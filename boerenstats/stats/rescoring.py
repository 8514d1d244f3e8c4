"""And under other rules?"""

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats, scores
from boerenstats.scoring.formula import GROWING
from boerenstats.scoring.frame import COLUMNS, TEXT, conform
from boerenstats.scoring.points import needs_of, parts_of
from boerenstats.stats.columns import Flags, bids_tricks_hits, misdeals, numbers, typed
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.standings import results
from boerenstats.text import BoerenstatsWarning, warn


@documented
def rescore(rounds: Source, scoring: Scoring | str) -> pd.DataFrame:
    """The same games, scored by another rule. Penalties, bonuses and starting scores stay.

    Returns:
        A rounds frame. A game that lacks what the rule needs is left out, with a warning.

    Example:
        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.rescore(game, "triple")["total"].tolist()
        [13, -3]
    """
    rounds = rounds_of(rounds)
    rule, games = Scoring.parse(scoring), Games(rounds, whole=False)
    # A new total needs a player's earlier rounds. Only a whole game shows that they sat those out.
    skipped = games.rows["round"] > games.rows["round"].groupby(games.seat).rank()
    if skipped.any():
        Games(rounds[skipped.groupby(games.rows["game"]).transform("any").to_numpy()])
    points = pd.Series(points_under(rounds, rule) + numbers(rounds, "adjustment"))
    lost = points.isna().groupby(games.rows["game"]).any()
    keep = ~lost.to_numpy()[games.rows["game"]]
    if lost.any():
        needs = ["bid", "tricks", "trump"] if rule.double else ["bid", "tricks"]
        needs += [name for name in needs_of(rule) if name not in (*needs, "players")]
        lacking = [f"'{name}'" for name in needs if typed(rounds, name)[~keep].hasnans]
        fields = {"count": int(lost.sum()), "games": len(lost), "columns": lacking}
        warn(BoerenstatsWarning("stats.not_rescored", **fields))
    in_order = games.rows["round"].sort_values(kind="stable").index
    total = points[in_order].groupby(games.seat).cumsum()
    kept = rounds.reset_index(drop=True).assign(points=points, total=total, scoring=str(rule))[keep]
    own = kept.drop(columns=list(COLUMNS), errors="ignore")
    return conform(kept).join(own.reset_index(drop=True))


def points_under(rounds: pd.DataFrame, rule: Scoring) -> Floats:
    """What each row scores by a rule, before adjustments; NaN where the row does not tell."""
    bid, tricks, hit = bids_tricks_hits(rounds)
    bid, tricks = _with_any_miss(rule, bid, tricks, missed=hit == 0)
    misdeal, culprit = misdeals(rounds)
    trump = typed(rounds, "trump") if rule.double else None
    points = scores(
        rule,
        bid=bid,
        tricks=tricks,
        written=np.full(len(bid), np.nan),
        cards=numbers(rounds, "cards"),
        trump=None if trump is None else trump.to_numpy(object),
        players=numbers(rounds, "table_size") if "players" in needs_of(rule) else np.nan,
        extra=numbers(rounds, "extra"),
        misdeal=misdeal,
        culprit=culprit,
    )
    if trump is not None:  # only a table that doubled this suit would always have noted it
        texts = typed(rounds, "scoring")
        noted = [t for t in texts.dropna().unique() if Scoring.parse(t).double == rule.double]
        points[trump.isna() & ~texts.isin(noted)] = np.nan
    return points


def _with_any_miss(
    rule: Scoring, bid: Floats, tricks: Floats, missed: Flags
) -> tuple[Floats, Floats]:
    """Where a miss scores the same whatever was bid or taken, any miss stands for the true one."""
    parts = parts_of(rule)
    letters = {letter for term in parts["missed"] for letter in term}
    if parts.keys() & {"overbid", "underbid"} or letters & {"d", GROWING}:
        return bid, tricks
    by_bid, by_tricks = "b" in letters or "missed zero" in parts, "t" in letters
    by_tricks |= any({"t", "d", GROWING} & set(term) for term in parts.get("missed zero", ()))
    if not by_tricks:
        bid = bid if by_bid else np.where(missed, 1, bid)
        return bid, np.where(missed, bid + 1, tricks)
    return bid if by_bid else np.where(missed, tricks + 1, bid), tricks


@documented
def other_winners(rounds: Source, scoring: Scoring | str) -> pd.DataFrame:
    """The finished games that another rule would have given to someone else.

    Returns:
        For each such `game` its `date`, its `winner`, and the `other_winner` who would have won.
        Players who tie are joined by " & ".

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[6]))
        >>> game.record(bids=[4, 1], tricks=[6, 0])
        >>> bs.stats.other_winners(game, "oh-hell")["other_winner"].tolist()
        ['Anna']
    """
    rounds = rounds_of(rounds)
    other, real = _winners(rescore(rounds, scoring)), _winners(rounds)
    table = real.join(other["winner"].rename("other_winner"), how="inner")
    return table[table["winner"] != table["other_winner"]]


def _winners(rounds: pd.DataFrame) -> pd.DataFrame:
    """The `date` and the `winner` of each finished game, by its id."""
    firsts = results(rounds).query("place == 1")
    table = firsts.drop_duplicates("game").set_index("game")
    tied = firsts[firsts.duplicated("game", keep=False)].sort_values("player")
    names = tied.groupby("game")["player"].agg(" & ".join).astype(TEXT)
    return table[["date"]].assign(winner=names.reindex(table.index).fillna(table["player"]))
