"""The table of measures: each statistic with its chart, for the explorer and the report alike.

A measure's words are in `text/words/measures.toml`, under keys that start with its name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from boerenstats import plots, stats
from boerenstats.plots.bidding import EFFECT_STYLES
from boerenstats.plots.heat import MOST_COLUMNS
from boerenstats.plots.splits import rows_first, shape_of
from boerenstats.scoring.points import PRESETS
from boerenstats.stats.bidding import best_first
from boerenstats.stats.recordbook import together
from boerenstats.stats.wording import Style, Worded, heading, usual_rule_note, worded
from boerenstats.text import Words

_MOST_ROWS = 200  # of a table on a page
PERFECT_GAMES = 5  # only the longest are listed on a page
ROW_INCHES = 0.33  # the height of a row in a chart


@dataclass(frozen=True)
class Option:
    """A keyword of a statistic and its chart that the explorer lets one choose."""

    keyword: str
    choices: tuple[str, ...]  # the first is the default
    name_of: Callable[[str, Words], str] = lambda choice, words: words(f"measures.choice_{choice}")
    styles: Mapping[str, Mapping[str, Style]] = field(default_factory=dict)  # by column and choice


@dataclass(frozen=True)
class Section:
    """A measure's part of the report."""

    position: int
    columns: tuple[str, ...]
    only: str | None = None  # a column that is true for the rows to list
    needs_finished: bool = True  # whether it has nothing to say until a game is finished


@dataclass(frozen=True)
class Measure:
    """A function of `stats` and one of `plots` that answer the same question."""

    table: Callable[..., pd.DataFrame] | None
    chart: Callable[..., object] | None
    option: Option | None = None
    takes_players: bool = True  # whether both have the keyword `players`
    styles: Mapping[str, Style] = field(default_factory=dict)  # of the columns that are its own
    most_chart_rows: int | None = 30  # None if the chart does not grow with the table
    arrange: Callable[[pd.DataFrame, Words], pd.DataFrame] = lambda table, _: table  # for reading
    sentences: Callable[[pd.DataFrame, Words], list[str]] = lambda *_: []  # its answer, outright
    usual_rule: bool = False  # whether its points are those of the most played scoring rule
    fixed: Mapping[str, object] = field(default_factory=dict)  # keywords of the table alone
    takes_split: bool = False  # whether the table has the keyword `split`, a date
    section: Section | None = None

    def worded(self, table: pd.DataFrame, words: Words, choice: str | None = None) -> Worded:
        """The top of its table as text. `choice` is that of its option, by default the first."""
        styles = dict(self.styles)
        if option := self.option:
            choice = choice or option.choices[0]
            styles |= {column: style[choice] for column, style in option.styles.items()}
        return worded(table.head(_MOST_ROWS), words, styles)

    def remark(self, rounds: pd.DataFrame, words: Words) -> str:
        """What its table leaves out of these games, if anything."""
        return usual_rule_note(rounds, words) if self.usual_rule else ""

    def chart_rows(self, table: pd.DataFrame) -> int | None:
        """How many rows the chart of this table has; None if it is no chart of rows."""
        if self.most_chart_rows is None or shape_of(table) == "time":
            return None
        rows = rows_first(table) if shape_of(table) == "grid" else table
        return min(rows.index.unique(0).size, self.most_chart_rows)


def _latest_first(history: pd.DataFrame, _: Words) -> pd.DataFrame:
    return history.sort_values(["played", "rating"], ascending=False)


def _with_rivals_only(ratings: pd.DataFrame, _: Words) -> pd.DataFrame:
    """No chance of being best for a guest who was not in the running, or for a player alone."""
    left_out = ratings["provisional"] & (ratings["best"] == 0)
    return ratings.assign(best=ratings["best"].mask(left_out | ((~left_out).sum() < 2)))


def _as_sentences(records: pd.DataFrame, words: Words) -> pd.DataFrame:
    records = together(records)
    sentences = stats.record_sentences(records, language=words.language)
    return records[["date"]].set_axis(pd.Index(sentences, name="record"))


def _nemeses(pairs: pd.DataFrame, words: Words) -> list[str]:
    found = pairs[pairs["nemesis"]].reset_index()
    free = pairs.index.unique("player").difference(list(found["player"]))
    said = [
        words(
            "measures.head_to_head_nemesis",
            player=pair.player,
            opponent=pair.opponent,
            losses=pair.losses,
            count=pair.games,
        )
        for pair in found.itertuples()
    ]
    return said + [words("measures.head_to_head_no_nemesis", player=player) for player in free]


_CHANGE_FIRST = ["change", "low", "high", "before", "after", "games_before", "games_after"]
_MISSES = ("rounds", "over", "under", "unknown")
_OF_A_BID = ("cards", "position", "dealer", "hook", "trump", "round")
_OF_A_GAME = ("standing", "phase", "table_bid", "table_size", "month", "year", "label")
_BY = Option("by", ("player", "bid", *_OF_A_BID, *_OF_A_GAME), heading)
_OTHER_RULES = (*(name for name in PRESETS if name != "standard"), "standard")

# In the order of the explorer's list.
MEASURES = {
    "leaderboard": Measure(
        stats.leaderboard,
        plots.leaderboard,
        usual_rule=True,
        section=Section(1, ("games", "wins", "beaten", "mean_place", "points_per_round")),
    ),
    "ratings": Measure(
        stats.ratings,
        plots.ratings,
        styles={"best": "share"},
        arrange=_with_rivals_only,
        section=Section(2, ("rating", "low", "high", "best")),
    ),
    "form": Measure(
        stats.form_change,
        plots.form,
        styles=dict.fromkeys(("before", "after", "change"), "change"),
        most_chart_rows=None,
        arrange=lambda table, _: table[_CHANGE_FIRST],
        takes_split=True,
    ),
    "habits": Measure(
        stats.habits,
        None,
        arrange=lambda *_: pd.DataFrame(),
        sentences=lambda table, words: stats.habit_sentences(table, language=words.language),
    ),
    "rating_history": Measure(
        stats.rating_history, plots.rating_history, most_chart_rows=None, arrange=_latest_first
    ),
    "skill_share": Measure(stats.skill_share, plots.skill_share, takes_players=False),
    "head_to_head": Measure(
        stats.head_to_head,
        plots.head_to_head,
        most_chart_rows=MOST_COLUMNS,
        sentences=_nemeses,
        section=Section(4, ("wins", "ties", "losses"), only="nemesis"),
    ),
    "records": Measure(
        stats.records, None, arrange=_as_sentences, fixed={"perfect_games": PERFECT_GAMES}
    ),
    "accuracy": Measure(
        stats.accuracy,
        plots.bid_accuracy,
        _BY,
        arrange=lambda table, _: best_first(table, "hit_rate"),
        section=Section(3, ("rounds", "hits", "hit_rate", "low", "high"), needs_finished=False),
    ),
    "scores": Measure(
        stats.scores,
        plots.scores,
        replace(_BY, choices=("bid", "player", *_BY.choices[2:], "scoring")),
        styles={"points": "decimal"},
        arrange=lambda table, _: best_first(table, "points"),
    ),
    "adjusted_accuracy": Measure(
        stats.adjusted_accuracy,
        plots.adjusted_accuracy,
        styles={"expected": "share", "adjusted": "share"},
    ),
    "bid_bias": Measure(
        stats.bid_bias,
        plots.bid_bias,
        _BY,
        styles={"over": "share", "under": "share", "unknown": "share", "bias": "change"},
        arrange=lambda table, _: table[sorted(table, key=lambda name: name not in _MISSES)],
    ),
    "bids_and_tricks": Measure(stats.bids_and_tricks, plots.bids_and_tricks, most_chart_rows=None),
    "dealing_cost": Measure(
        stats.dealing_cost,
        plots.dealing_cost,
        Option("measure", tuple(EFFECT_STYLES), styles={"effect": EFFECT_STYLES}),
    ),
    "other_winners": Measure(
        stats.other_winners,
        None,
        Option("scoring", _OTHER_RULES, lambda name, _: f"{name}: {PRESETS[name]}"),
        takes_players=False,
    ),
}
