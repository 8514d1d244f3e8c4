"""One question put to one set of games."""

from functools import cached_property

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boerenstats.scoring.facts import Facts
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import find_name
from boerenstats.share.measures import ROW_INCHES
from boerenstats.stats.anonymous import initials, label_numbers
from boerenstats.stats.columns import rows_of
from boerenstats.stats.games import Games
from boerenstats.stats.selecting import one_game, undated_left_out
from boerenstats.stats.wording import Worded, short_date
from boerenstats.text import Words
from boerenstats.text.catalogue import entries
from boerenstats.widgets.explorer.questions import GAMES, QUESTIONS, Question
from boerenstats.widgets.explorer.source import Source

_NEARBY_GAMES = 100  # either way, in the list of games
_CHART_HEIGHT = 3.9  # inches
_AROUND_ROWS, _FEWEST_CHART_ROWS = 1.5, 3  # for a chart of rows: inches besides them, and how many


class Answer:
    """The games that are left by a question's filters, and its table, chart and code.

    `games` has the id, date and `totals_only` of the chosen players' games, in playing order.
    `names` and `labels` give each player's name and each label as it is shown.
    """

    def __init__(self, source: Source, question: Question, words: Words) -> None:
        self._source, self._question, self._words = source, question, words
        self._measure, self.rounds = QUESTIONS[question.measure], source.rounds
        self.labels = {label: label for label in source.labels}
        self.names = {player: player for player in source.players}
        if question.initials:
            self.labels, self.names = label_numbers(source.labels), initials(source.players)
        for step in question.preparations(self.labels):
            self.rounds = step(self.rounds)
        games = Games(self.rounds, whole=False)
        self.undated = undated_left_out(source.rounds, **question.filters)
        asked = [self.names[player] for player in question.players if player in self.names]
        players = [p for p in asked if find_name(p, games.players)] if asked else None
        theirs = games.about.index.isin(games.rows["game"][rows_of(self.rounds, players)])
        about = games.about.assign(totals_only=games.totals_only)
        self.games = about[theirs].reset_index(drop=True)
        self._table, self.chart = question.answers(players, self.game)
        if question.measure == GAMES and self.game and self.games["totals_only"][self.at]:
            self.chart = None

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
        listed = self.games.iloc[sorted({0, *near, len(self.games) - 1}, reverse=True)]
        note = f" · {self._words('totals.only')}"
        return [
            (game, f"{at + 1} · {short_date(day, self._words)}{note if totals_only else ''}")
            for at, game, day, totals_only in listed[["game", "date", "totals_only"]].itertuples()
        ]

    @cached_property
    def facts(self) -> Facts:
        """That game, for its score sheet."""
        return next(facts_from(one_game(self.rounds, self.game)))

    @cached_property
    def table(self) -> pd.DataFrame | None:
        """The statistic. One that lacks a column raises `MissingColumnError`."""
        return self._table(self.rounds) if self._table else None

    def worded(self, shown: pd.DataFrame) -> Worded:
        """The top of the arranged table as text, without the ids that mean nothing to a reader."""
        if "provisional" in shown and not shown["provisional"].any():
            shown = shown.drop(columns="provisional")
        shown = shown.reset_index(drop=True) if shown.index.name == "game" else shown
        shown = shown.drop(columns="game", errors="ignore")
        return self._measure.worded(shown, self._words, self._question.option)

    def draw(self, ax: Axes) -> None:
        """Draw the chart."""
        if self.chart:
            self.chart(self.rounds, ax, language=self._words.language)

    @property
    def height(self) -> float:
        """The inches that the chart needs."""
        rows = None if self.table is None else self._measure.chart_rows(self.table)
        if rows is None:
            return _CHART_HEIGHT
        return _AROUND_ROWS + ROW_INCHES * max(rows, _FEWEST_CHART_ROWS)

    @property
    def when_empty(self) -> str:
        """What is said in place of a table without rows."""
        if self.games["totals_only"].all():
            return self._words("totals.needs_rounds")
        own = f"{self._question.measure}_empty"
        return self._words(f"measures.{own}" if own in entries("measures") else "explorer.no_rows")

    @property
    def code(self) -> str:
        """The Python that gives the same table and chart."""
        start = self._source.code
        lines = [f"rounds = {start}" if start else f"# {self._words('explorer.your_frame')}"]
        lines += [f"rounds = {step}" for step in self._question.preparations(self.labels)]
        return "\n".join([*lines, *(str(call) for call in (self.chart, self._table) if call)])
