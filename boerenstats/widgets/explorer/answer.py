"""One question put to one set of games."""

from functools import cached_property

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats.scoring.facts import Facts
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import find_name
from boerenstats.stats.anonymous import initials
from boerenstats.stats.columns import rows_of
from boerenstats.stats.games import Games
from boerenstats.stats.recordbook import record_sentences
from boerenstats.stats.selecting import one_game, undated_left_out
from boerenstats.stats.wording import Style, Worded, worded
from boerenstats.text import Words
from boerenstats.widgets.explorer.questions import GAMES, Question
from boerenstats.widgets.explorer.source import Source

MOST_ROWS = 200
_NEARBY_GAMES = 100
_LINES = ("rating_history", "bids_and_tricks", GAMES)  # charts whose height does not follow a table


class Answer:
    """The games that are left by a question's filters, and its table, chart and code."""

    def __init__(self, source: Source, question: Question, words: Words) -> None:
        self._source, self._question, self._words = source, question, words
        self.rounds = source.rounds
        for step in question.preparations():
            self.rounds = step(self.rounds)
        games = Games(self.rounds)
        self.undated = undated_left_out(source.rounds, **question.filters)
        self.names = (
            initials(source.players) if question.initials else {p: p for p in source.players}
        )
        asked = [self.names[player] for player in question.players if player in self.names]
        players = [p for p in asked if find_name(p, games.players)] if asked else None
        theirs = games.about.index.isin(games.rows["game"][rows_of(self.rounds, players)])
        self.games = games.about[theirs].reset_index(drop=True)
        self._table, self.chart = question.answers(players, self.game)

    @cached_property
    def at(self) -> int:
        """Which of the `games` is being browsed: the chosen one, else the latest."""
        found = np.flatnonzero(self.games["game"] == self._question.game)
        return int(found[0]) if len(found) else len(self.games) - 1

    @property
    def game(self) -> str | None:
        """The id of that game."""
        return self.neighbour(0)

    def neighbour(self, step: int) -> str | None:
        """The id of the game so many later, if there is one."""
        there = 0 <= self.at + step < len(self.games)
        return str(self.games["game"][self.at + step]) if there else None

    def nearby(self) -> list[tuple[str, str]]:
        """The id and a name for the games around that one, and the outermost; latest first."""
        near = range(max(0, self.at - _NEARBY_GAMES), min(len(self.games), self.at + _NEARBY_GAMES))
        words, choices = self._words, []
        for at in sorted({0, *near, len(self.games) - 1}, reverse=True):
            game, day = self.games["game"][at], self.games["date"][at]
            when = words("common.undated") if pd.isna(day) else words.date(day, "d MMM y")
            choices.append((game, f"{at + 1} · {when}"))
        return choices

    @cached_property
    def facts(self) -> Facts:
        """That game, for its score sheet."""
        return next(facts_from(one_game(self.rounds, self.game)))

    @cached_property
    def table(self) -> pd.DataFrame | None:
        """The statistic. One that lacks a column raises `FrameError`."""
        return self._table(self.rounds) if self._table else None

    def worded(self, table: pd.DataFrame) -> Worded:
        """The top of the table as text, without the ids that mean nothing to a reader."""
        styles: dict[str, Style] = {"effect": "change"} if self._question.option == "points" else {}
        if self._question.measure == "rating_history":
            table = table.sort_values(["played", "rating"], ascending=False)
        shown = table.head(MOST_ROWS)
        if self._question.measure == "records":
            columns = ["date", "scoring"] if table["scoring"].nunique() > 1 else ["date"]
            sentences = record_sentences(shown, language=self._words.language)
            shown = shown[columns].set_axis(pd.Index(sentences, name="record"))
        if "provisional" in shown and not shown["provisional"].any():
            shown = shown.drop(columns="provisional")
        shown = shown.reset_index(drop=True) if shown.index.name == "game" else shown
        return worded(shown.drop(columns="game", errors="ignore"), self._words, styles)

    def draw(self, ax: Axes) -> None:
        """Draw the chart."""
        if self.chart:
            self.chart(self.rounds, ax, language=self._words.language)

    @property
    def height(self) -> float:
        """The inches that the chart needs."""
        if self._question.measure in _LINES or self.table is None:
            return 3.9
        rows = self.table.index.get_level_values(0).nunique()
        if self._question.measure == "head_to_head":
            rows = min(rows, 12)
        return 1.4 + 0.3 * min(max(rows, 3), 30)

    @property
    def code(self) -> str:
        """The Python that gives the same table and chart."""
        start = self._source.code
        lines = [f"rounds = {start}" if start else f"# {self._words('explorer.your_frame')}"]
        lines += [f"rounds = {step}" for step in self._question.preparations()]
        return "\n".join([*lines, *(str(call) for call in (self.chart, self._table) if call)])
