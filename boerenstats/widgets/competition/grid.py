"""Each player's result on each evening, laid out for the table."""

from typing import NamedTuple

import pandas as pd

from boerenstats.competitions.scheme import points_in_words
from boerenstats.stats.competitions import Table
from boerenstats.text import Words

_MOST_EVENINGS = 60  # a year of weeks


class Result(NamedTuple):
    """One result as it is shown."""

    points: str
    counted: bool
    absent: bool


class Grid(NamedTuple):
    """The heading of each evening that is shown, and the results by player and evening."""

    columns: dict[int, str]
    cells: dict[tuple[str, int], list[Result]]
    earlier: int  # evenings that are not shown

    def has(self, **kind: bool) -> bool:
        """Whether any result is of this kind, so that the key should explain it."""
        results = (result for cell in self.cells.values() for result in cell)
        return any(kind.items() <= result._asdict().items() for result in results)


def grid_of(table: Table, words: Words) -> Grid:
    """A tournament's sessions in their order, or the latest evenings with the last one first."""
    evenings = table.evenings[~table.evenings["final"]]
    shown = evenings.tail(_MOST_EVENINGS)
    if shown["session"].isna().any():
        shown = shown[::-1]
    pattern = "d MMM" if shown["date"].dt.year.nunique() == 1 else "d MMM yy"

    def heading(session: object, date: pd.Timestamp) -> str:
        if session is not pd.NA:
            return words("compete_form.session_short", session=session)
        return "–" if pd.isna(date) else words.date(date, pattern)

    columns = dict(zip(shown.index, map(heading, shown["session"], shown["date"]), strict=True))
    cells: dict[tuple[str, int], list[Result]] = {}
    for row in table.results[table.results["evening"].isin(columns)].to_dict("records"):
        result = Result(
            points_in_words(row["result"], words, 1), row["counted"], pd.isna(row["game"])
        )
        cells.setdefault((row["player"], row["evening"]), []).append(result)
    return Grid(columns, cells, len(evenings) - len(shown))
