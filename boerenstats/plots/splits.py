"""The chart of a statistic with the option `by`: rows, a line through time, or a heat map."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd

from boerenstats.plots.chart import Chart
from boerenstats.plots.heat import MOST_COLUMNS, SURE, draw_cells, name_columns, text_size
from boerenstats.plots.lines import MOST_LINES, draw_courses
from boerenstats.plots.ranges import draw_estimates
from boerenstats.stats.columns import Players
from boerenstats.stats.findings.finding import Finding, without_rare
from boerenstats.stats.grouping import By, splits
from boerenstats.stats.intervals import Z, ratio
from boerenstats.stats.wording import Style, figure, group_name, heading
from boerenstats.text import Words


def titled_by(
    chart: Chart, measure: str, by: By, players: Players
) -> AbstractContextManager[Chart]:
    """`Chart.titled` with what a measure is, what it is split by, and whose figures they are."""
    if "player" not in splits(by):
        chart.only(players)
    if list(splits(by)) == ["player"]:
        return chart.titled(f"measures.{measure}_title")
    headings = [heading(name, chart.words).lower() for name in splits(by)]
    return chart.titled(f"measures.{measure}_title_by", by=headings)


def shape_of(table: pd.DataFrame) -> Literal["rows", "time", "grid"]:
    """Which kind of chart suits a table, by its index."""
    levels = table.index.nlevels
    if levels <= 2 and sum(time_in(table, level) is not None for level in range(levels)) == 1:
        return "time"
    return "grid" if levels == 2 else "rows"


def rows_first(table: pd.DataFrame) -> pd.DataFrame:
    """A table of two splits with the rows' one first: the first, unless the second is too wide."""
    down, across = (table.index.unique(level).size for level in (0, 1))
    return table.swaplevel().sort_index() if across > max(MOST_COLUMNS, down) else table


def draw_split(
    chart: Chart,
    find: Callable[[pd.DataFrame, Words], Finding],
    table: pd.DataFrame,
    value: str,
    style: Style,
) -> None:
    """Draw the `value` of a table in the shape that suits it, under what is found in it."""
    chart.require(len(table))
    chart.require(table[value].notna().any(), "plots.cannot_tell")
    chart.finds(found := find(table, chart.words))
    if (shape := shape_of(table)) == "rows":
        shown = without_rare(table)
        if len(shown) < len(table):
            chart.note("plots.rare", count=len(table) - len(shown))
        draw_estimates(chart, shown, value, "rounds", style, found.par if len(shown) > 1 else None)
    elif shape == "time":
        _draw_time(chart, table.dropna(subset=value), value, style)
    else:
        _draw_grid(chart, rows_first(table), value, style)


def time_in(table: pd.DataFrame, level: int) -> pd.Index | None:
    """One level of the index as dates or periods, if it is of time."""
    values = table.index.get_level_values(level)
    if values.name == "year" and values.dtype.kind == "i" and values.isin(range(1, 10_000)).all():
        return pd.PeriodIndex([pd.Period(year=year, freq="Y") for year in values], freq="Y")
    return values if isinstance(values, pd.PeriodIndex | pd.DatetimeIndex) else None


def _draw_time(chart: Chart, table: pd.DataFrame, value: str, style: Style) -> None:
    """A line for each group of the other split, or one line."""
    times = (time_in(table, level) for level in range(table.index.nlevels))
    level, when = next((at, when) for at, when in enumerate(times) if when is not None)
    timed = table.set_axis(when)
    if table.index.nlevels == 1:
        courses = {chart.whose: timed}
    else:
        groups = table.index.get_level_values(1 - level)
        played = chart.busiest(timed.groupby(groups)[["rounds"]].sum(), "rounds", MOST_LINES)
        name = partial(group_name, [str(groups.name)], words=chart.words)
        courses = {name(group): timed[groups == group] for group in played.index}
    say = partial(figure, style=style, words=chart.words)
    draw_courses(chart, courses, value, say, percent=style == "share")


def _draw_grid(chart: Chart, table: pd.DataFrame, value: str, style: Style) -> None:
    """A cell for each pair, shaded by how surely it differs from the others that it is held to."""
    words, keys = chart.words, [str(name) for name in table.index.names]
    within = 0 if keys[1] == "player" else 1
    heat = _evidence(table, value, within) / SURE
    chart.note("plots.grid", line=words("plots.column" if within else "plots.row"))
    rows, columns = (table.groupby(level=level)[["rounds"]].sum() for level in (0, 1))
    if keys[0] == "player":
        rows = rows.sort_values("rounds", ascending=False, kind="stable")
    across = chart.busiest(columns, "rounds", MOST_COLUMNS).index
    down = chart.fitting(rows, "rounds", lines=2).index
    ys = chart.rows([group_name(keys[:1], row, words) for row in down])
    names = [group_name(keys[1:], column, words) for column in across]
    xs = name_columns(chart, names, of_players=keys[1] == "player")
    y = down.get_indexer(table.index.get_level_values(0))
    x = across.get_indexer(table.index.get_level_values(1))
    cells = table.assign(heat=heat, x=xs[x], y=ys[y])[(x >= 0) & (y >= 0)]
    texts = [
        f"{figure(shown, style, words)}\n({words.number(count)})"
        for shown, count in zip(cells[value], cells["rounds"], strict=True)
    ]
    texts = max(texts, [text.replace("\n", " ") for text in texts], key=partial(text_size, chart))
    owners: Any = cells.index.get_level_values(1 - within)
    draw_cells(chart, cells.set_index(["x", "y"])["heat"], texts, chart.opacities(owners))


def _evidence(table: pd.DataFrame, value: str, level: int) -> pd.Series:
    """The standard errors by which each row is above the mean of those that share this level."""
    count = table["rounds"].where(table[value].notna())
    sums, counts = (v.groupby(level=level).transform("sum") for v in (count * table[value], count))
    spread = (table["high"] - table["low"]) / (2 * Z) * np.sqrt(count)  # of one round
    usual = ratio((spread * count).sum(), count[spread.notna()].sum())
    above = (table[value] - sums / counts) * np.sqrt(count)
    return pd.Series(ratio(above, usual), table.index).fillna(0)
