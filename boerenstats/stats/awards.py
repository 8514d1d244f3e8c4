"""Who gets a prize besides the champion?"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from boerenstats.scoring.frame import TEXT, conform
from boerenstats.scoring.totals_only import totals_only
from boerenstats.stats.bidding import adjusted_accuracy, bid_bias
from boerenstats.stats.columns import bids_tricks_hits, hits, numbers
from boerenstats.stats.competitions import DECIMALS
from boerenstats.stats.docstrings import documented
from boerenstats.stats.feats import all_feats, long_runs, streaks
from boerenstats.stats.games import Games
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.trends import form_change
from boerenstats.stats.wording import Style
from boerenstats.text import Words

_FEWEST_GAMES = 3  # for any award
_GUEST = 1 / 3  # of the highest count: with less, a rate is too easily the highest by luck
_SHORTEST_FLAWLESS = 5  # rounds
_COLUMNS = {"award": TEXT, "player": TEXT, "value": "float64", "count": "int64", "rule": TEXT}


class Award(NamedTuple):
    """The `minimum` is of the count for a rate, which has a `style`, and else of the value."""

    minimum: int
    style: Style | None = None


# `words/awards.toml` has the name, rule and result of each.
AWARDS = {
    "sharpest_bidder": Award(15, "share_change"),
    "boldest": Award(15, "share"),
    "king_of_zero": Award(8, "share_change"),
    "most_modest": Award(15, "share"),
    "biggest_bid": Award(3),
    "longest_run": Award(5),
    "flawless": Award(1),
    "best_game": Award(1),
    "comeback": Award(10),
    "runner_up": Award(2),
    "most_faithful": Award(5),
    "most_improved": Award(10, "change"),
}
_Field = tuple[str, pd.Series, pd.Series]  # an award, with each player's value and count


@documented
def awards(rounds: Source, *, language: str | None = None) -> pd.DataFrame:
    """Who gets a prize besides the champion, in the finished games.

    Ties share an award. It is not given if the games cannot support it, or if all who qualify are
    level. With fewer than three games there are none. Only `most_improved` is tested against luck.

    - `sharpest_bidder`, `king_of_zero`: the hit rate above the club's with such bids and hands,
      from 15 bids, or 8 of zero.
    - `boldest`, `most_modest`: the tricks bid against an even share, and the share of bids below
      the tricks taken, from 15 bids.
    - `biggest_bid`, `longest_run`: the highest bid made, from 3; bids made in a row, from 5.
    - `flawless`: games of five rounds or more without a miss.
    - `best_game`, `comeback`: the highest total, and a winner's largest deficit from 10 points,
      under the most played scoring rule.
    - `runner_up`, `most_faithful`: second places, from 2; dates present, from 5.
    - `most_improved`: a `form_change` that lies above zero, from 10 games.

    An award for a rate or for form also takes a third of the highest count, so that a guest's
    lucky evening does not win. Those on bids use the games in which every bid is known.

    Returns:
        A row for each `award` and winner: the `player`, the `value`, the `count` behind it, and
        the `rule` in words.

    Example:
        >>> table = bs.stats.awards(bs.sample())
        >>> table.loc[["runner_up"], "rule"].iloc[0]
        'Came second most often, and at least 2 times.'
    """
    rounds = rounds_of(rounds)
    words, games = Words(language), Games(rounds)
    lines = []
    if games.about["finished"].sum() >= _FEWEST_GAMES:
        finished = conform(rounds).assign(player=games.rows["player"].astype(TEXT))
        finished = finished[finished["finished"]].reset_index(drop=True)
        fields = [*_of_bids(finished), *_of_games(finished), _longest_run(games)]
        by_award = {name: (value, count) for name, value, count in fields}
        for name, award in AWARDS.items():
            if name in by_award:
                winners, minimum = _winners(award, *by_award[name])
                rule = words(f"awards.{name}_rule", minimum=minimum, rounds=_SHORTEST_FLAWLESS)
                lines += [(name, *winner, rule) for winner in winners.itertuples()]
    return pd.DataFrame(lines, columns=list(_COLUMNS)).astype(_COLUMNS).set_index("award")


def _winners(award: Award, value: pd.Series, count: pd.Series) -> tuple[pd.DataFrame, int]:
    """The `value` and `count` of whoever wins, and the minimum that held."""
    field = pd.DataFrame({"value": value.reindex(count.index), "count": count}).sort_index()
    minimum = award.minimum
    if award.style:
        minimum = max(minimum, ceil(_GUEST * count.to_numpy().max(initial=0)))
        field = field[field["count"] >= minimum]
    score = field["value"].astype(float).round(DECIMALS)
    qualifies = score > 0 if award.style else score >= minimum
    is_best = qualifies & (score == score.max())
    if is_best.all():
        return field.iloc[:0], minimum
    return field[is_best], minimum


def _of_bids(rounds: pd.DataFrame) -> Iterator[_Field]:
    """A sheet may tell more of made bids than of misses, so each uses the games that tell all."""
    bid, tricks, hit = bids_tricks_hits(rounds)
    judged = rounds.assign(bid=bid, tricks=tricks)[~np.isnan(hit)].assign(hit=hit[hit >= 0] == 1)
    bids = judged[judged["bid"].notna().groupby(judged["game"]).transform("all")]
    if bids.empty:
        return
    for name, some in (("sharpest_bidder", bids), ("king_of_zero", bids[bids["bid"] == 0])):
        table = adjusted_accuracy(some)
        yield name, table["hit_rate"] - table["expected"], table["rounds"]
    made = bids["bid"].where(bids["hit"]).groupby(bids["player"])
    yield "biggest_bid", made.max(), made.size()
    fair = numbers(bids, "cards") / numbers(bids, "table_size")
    dealt = bids.assign(fair=fair)[fair > 0].groupby("player")
    yield "boldest", dealt["bid"].sum() / dealt["fair"].sum(), dealt.size()
    table = bid_bias(bids[bids["tricks"].notna().groupby(bids["game"]).transform("all")])
    yield "most_modest", table["under"], table["rounds"]


def _of_games(rounds: pd.DataFrame) -> Iterator[_Field]:
    games = Games(rounds, whole=False)  # `awards` has checked
    feats, finals = all_feats(games), games.finals
    player, has_rounds = rounds["player"], ~totals_only(rounds)

    def games_in(rows: pd.Series) -> pd.Series:
        return rounds["game"][rows].groupby(player).nunique()

    flawless = feats["perfect_game"] >= _SHORTEST_FLAWLESS
    yield "flawless", flawless.groupby(player).sum(), games_in(has_rounds)
    rules = games.rules.fillna("")  # points under two rules cannot be compared
    usual = games.rows["game"].map(rules == rules.value_counts().index[0])
    for name, feat, rows in (
        ("best_game", feats["best_game"], usual),
        ("comeback", feats["biggest_comeback"], usual & has_rounds),
    ):
        yield name, feat[rows[feat.index]].groupby(player).max(), games_in(rows)
    second = (finals["place"] == 2).groupby(player)
    yield "runner_up", second.sum(), second.size()
    present, evenings = attendance(games)
    yield "most_faithful", present, pd.Series(evenings, present.index)
    yield _most_improved(rounds[has_rounds])


def _longest_run(games: Games) -> _Field:
    """As in the records, a miss in an unfinished game ends a run too."""
    hit, player = hits(games.rounds), games.rows["player"].astype(TEXT)
    run = pd.concat([streaks(games, hit)["made_streak"], long_runs(games, hit)["made_run"]])
    longest = run.groupby(player[run.index].to_numpy()).max()
    return "longest_run", longest, pd.Series(hit).groupby(player).count()


def _most_improved(rounds: pd.DataFrame) -> _Field:
    """Only a rise counts that luck would seldom give to even one of so many players."""
    table = form_change(rounds)
    count = table["games_before"] + table["games_after"]
    return "most_improved", table["change"].where(table["low"] > 0), count


def attendance(games: Games) -> tuple[pd.Series, int]:
    """On how many dates each player was in a finished game, and how many such dates there are.

    That is nobody, of none, if one of those games has no date.
    """
    seats = games.rows[games.rows["finished"]]
    day = seats["game"].map(games.about["date"].dt.normalize())
    day = day.iloc[:0] if day.hasnans else day
    return day.groupby(seats["player"].astype(TEXT)).nunique(), day.nunique()
