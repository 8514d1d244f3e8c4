"""The table of measures: the questions that the Analyse form, the report and the site answer.

`answer` gives one's finding, which `finding.html` in `text/templates` shows. A measure's own words
are in `text/words/measures.toml`, under keys that start with its name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from boerenstats import plots, stats
from boerenstats.plots.heat import MOST_COLUMNS
from boerenstats.plots.splits import shape_of
from boerenstats.scoring.totals_only import totals_only
from boerenstats.stats import findings
from boerenstats.stats.bidding import best_first
from boerenstats.stats.columns import MissingColumnError, Players
from boerenstats.stats.findings import Finding
from boerenstats.stats.guests import without_guests
from boerenstats.stats.wording import Style, Worded, heading, worded
from boerenstats.text import Words

_MOST_ROWS = 200  # of a table on a page
_CHART_HEIGHT = 4.6  # inches
_AROUND_ROWS, _ROW, _FEWEST_CHART_ROWS = 2.0, 0.27, 3  # inches besides a chart's rows, and for each


@dataclass(frozen=True)
class Measure:
    """A function of `stats`, what it finds, and the chart that shows how sure that is."""

    table: Callable[..., pd.DataFrame]
    find: Callable[[pd.DataFrame, Words], Finding]
    chart: Callable[..., object] | None = None
    splits: tuple[str, ...] = ()  # what to offer for the keyword `by`; the first is its default
    fixed: Mapping[str, object] = field(default_factory=dict)  # keywords of the table alone
    styles: Mapping[str, Style] = field(default_factory=dict)  # of the columns that are its own
    arrange: Callable[[pd.DataFrame], pd.DataFrame] = lambda table: table  # for reading
    most_chart_rows: int | None = 30  # None if the chart does not grow with the table
    needs_rounds: bool = True  # whether final totals tell it nothing
    folds_guests: bool = True


@dataclass(frozen=True)
class Answer:
    """What some games say about a measure. The `table` is empty if they lack what it needs."""

    measure: Measure
    finding: Finding
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    guests: int = 0  # how many were left out

    def worded(self, words: Words) -> Worded:
        """The top of the table as text."""
        shown = self.measure.arrange(self.table).head(_MOST_ROWS)
        if "provisional" in shown and not shown["provisional"].any():
            shown = shown.drop(columns="provisional")
        return worded(shown, words, self.measure.styles)

    @property
    def chart_height(self) -> float:
        """The inches that its chart needs, at a phone's width."""
        most = self.measure.most_chart_rows
        if most is None or shape_of(self.table) == "time":
            return _CHART_HEIGHT
        rows = min(self.table.index.unique(-1).size, most)
        return _AROUND_ROWS + _ROW * max(rows, _FEWEST_CHART_ROWS)


def answer(
    name: str,
    rounds: pd.DataFrame,
    words: Words,
    *,
    players: Players = None,
    guests: bool = False,
    **options: Any,
) -> Answer:
    """Put one of the `MEASURES` to some games. It leaves out `guests` unless they are asked for.

    >>> answer("head_to_head", bs.sample(), Words("en"), players=["Anna"]).finding.headline
    'Nobody clearly has the better of Anna'
    """
    measure = MEASURES[name]
    if measure.needs_rounds and len(rounds) and totals_only(rounds).all():
        return Answer(measure, Finding(words("totals.needs_rounds")))
    try:
        table, left_out = measure.table(rounds, players=players, **measure.fixed, **options), 0
    except MissingColumnError as lack:
        column = heading(lack.fields.get("column", ""), words).lower()
        why = Words(words.language, for_players=True)(lack.key, column=column)
        return Answer(measure, Finding(words("findings.too_few"), why))
    if measure.folds_guests and not guests:
        table, left_out = without_guests(table, rounds, players)
    return Answer(measure, measure.find(table, words), table, left_out)


def answer_for(player: str, everyone: Answer, rounds: pd.DataFrame, words: Words) -> Answer:
    """The `answer` for one player, taken from that for `everyone` with guests, which is quicker."""
    measure, table = everyone.measure, everyone.table
    if table.empty:
        return everyone
    own = table[table.index.get_level_values("player") == player]
    own, left_out = without_guests(own, rounds, [player]) if own.index.nlevels > 1 else (own, 0)
    return Answer(measure, measure.find(own, words), own, left_out)


def _with_rivals_only(ratings: pd.DataFrame) -> pd.DataFrame:
    """No chance of being best for a player alone."""
    return ratings if len(ratings) > 1 else ratings.drop(columns="best")


_CHANGE_FIRST = ["change", "low", "high", "before", "after", "games_before", "games_after"]
_OF_A_BID = ("bid", "cards", "position", "dealer", "hook", "trump", "round")
_OF_A_GAME = ("standing", "phase", "table_bid", "table_size", "month", "year", "label")

# In the order in which they are offered.
MEASURES = {
    "leaderboard": Measure(
        stats.leaderboard, findings.leaderboard, plots.leaderboard, needs_rounds=False
    ),
    "head_to_head": Measure(
        stats.head_to_head,
        findings.head_to_head,
        plots.head_to_head,
        most_chart_rows=MOST_COLUMNS,
        needs_rounds=False,
    ),
    "accuracy": Measure(
        stats.accuracy,
        findings.accuracy,
        plots.bid_accuracy,
        splits=("player", *_OF_A_BID, *_OF_A_GAME),
        arrange=lambda table: best_first(table, "hit_rate"),
    ),
    "records": Measure(
        stats.records,
        findings.records,
        fixed={"perfect_games": 3},
        needs_rounds=False,
        folds_guests=False,
    ),
    "form": Measure(
        stats.form_change,
        findings.form_change,
        plots.form,
        styles=dict.fromkeys(("before", "after", "change"), "change"),
        arrange=lambda table: table[_CHANGE_FIRST],
        most_chart_rows=None,
    ),
    "ratings": Measure(
        stats.ratings,
        findings.ratings,
        plots.ratings,
        styles={"best": "share"},
        arrange=_with_rivals_only,
    ),
    "habits": Measure(stats.habits, findings.habits, folds_guests=False),
    "scores": Measure(stats.scores, findings.scores, plots.scores, styles={"points": "decimal"}),
    "dealing_cost": Measure(
        stats.dealing_cost,
        findings.dealing_cost,
        plots.dealing_cost,
        styles={"effect": "share_change"},
    ),
}
