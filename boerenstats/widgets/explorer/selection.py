"""One question put to one set of games."""

import datetime as dt
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from boerenstats import plots
from boerenstats.scoring.colors import colors_in
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import find_name
from boerenstats.share.measures import MEASURES, Answer, answer
from boerenstats.stats.anonymous import initials, label_numbers
from boerenstats.stats.columns import rows_of
from boerenstats.stats.games import Games
from boerenstats.stats.selecting import one_game, undated_left_out
from boerenstats.stats.wording import short_date, usual_rule_note
from boerenstats.text import Words
from boerenstats.widgets.explorer.questions import GAMES, NEMESIS, Call, Question
from boerenstats.widgets.explorer.source import Source

_NEARBY_GAMES = 100  # either way, in the list of games
_GAME_HEIGHT = 4.3  # inches, of the chart of one game


class Selection:
    """The games that are left by a question's filters, and its answer, chart and code.

    `games` has the id, date and `totals_only` of the chosen players' games, in playing order.
    `names` and `labels` give each player's name and each label as it is shown.
    """

    def __init__(self, source: Source, question: Question, words: Words) -> None:
        self._source, self._question, self._words = source, question, words
        self.rounds = source.rounds
        self.labels = {label: label for label in source.labels}
        self.names = {player: player for player in source.players}
        if question.initials:
            self.labels, self.names = label_numbers(source.labels), initials(source.players)
        for step in question.preparations(self.labels):
            self.rounds = step(self.rounds)
        self.colors = colors_in(self.rounds)
        games = Games(self.rounds, whole=False)
        self._undated = undated_left_out(source.rounds, **question.filters)
        picked = [question.me or ""] if question.measure == NEMESIS else question.players
        asked = [self.names[player] for player in picked if player in self.names]
        self.players = [p for p in asked if find_name(p, games.players)] if asked else None
        theirs = games.about.index.isin(games.rows["game"][rows_of(self.rounds, self.players)])
        about = games.about.assign(totals_only=games.totals_only)
        self.games = about[theirs].reset_index(drop=True)
        self._everyone = list(games.players)

    @property
    def active(self) -> list[tuple[str, str]]:
        """Each filter that bears on this question: its field of `Question`, and its words."""
        question, words = self._question, self._words
        said = {}
        if question.measure != NEMESIS and question.players:
            said["players"] = ", ".join(filter(None, map(self.names.get, question.players)))
        for end in ("since", "until"):
            if day := getattr(question, end):
                when = words.date(dt.date.fromisoformat(day), "d MMM y")
                said[end] = f"{words(f'explorer.{end}')} {when}"
        if question.label:
            said["label"] = self.labels.get(question.label, "?")
        if question.table_size:
            said["table_size"] = words("common.players", count=question.table_size)
        if question.guests:
            said["guests"] = words("explorer.with_guests")
        return list(said.items())

    @property
    def subtitle(self) -> str:
        """Whose games these are, and how many."""
        source, words = self._source, self._words
        whose = words("explorer.practice") if source.is_practice else source.name
        return " · ".join(filter(None, (whose, words("common.games", count=len(self.games)))))

    @property
    def remarks(self) -> str:
        """What a reader should know about them."""
        words, said = self._words, []
        if self._source.is_sample:
            said.append(words("explorer.sample"))
        if self._undated:
            said.append(words("stats.undated", count=self._undated))
        if totals := self.games["totals_only"].sum():
            said.append(
                f"{words('totals.of_games', count=totals)} ({words('totals.not_per_round')})"
            )
        return " ".join(said)

    # A measure

    @cached_property
    def _asked(self) -> tuple[Answer, dict[str, Any]]:
        """The answer, and the options that gave it. Guests are shown by naming them."""
        name, by, guests = self._question.measure, self._question.option, self._question.guests
        options: dict[str, Any] = {"by": by} if by else {}
        if self.players is not None:
            options["players"] = self.players
        elif guests and by in (None, "player"):
            options["players"] = self._everyone
        return answer(name, self.rounds, self._words, guests=guests, **options), options

    @property
    def answer(self) -> Answer | None:
        """What the games say; None while they are browsed."""
        return None if self._question.measure == GAMES else self._asked[0]

    @property
    def chart(self) -> Call | None:
        """The call that draws the chart, if there is one."""
        if self.answer is None:
            chart = Call(getattr(plots, str(self._question.option)), {"game": self.game})
            return None if self.games["totals_only"][self.at] else chart
        draw = self.answer.measure.chart
        return Call(draw, self._asked[1]) if draw and self.answer.finding.lines else None

    def about(self, shown: int) -> str:
        """How to read the table, of which so many rows are shown."""
        table, words = self._asked[0].table, self._words
        said = [words(f"measures.{self._question.measure}_about")]
        if "points_per_round" in table:
            said.append(usual_rule_note(self.rounds, words))
        if shown < len(table):
            said.append(words("explorer.more_rows", shown=shown, count=len(table)))
        return " ".join(said)

    def draw(self, ax: Axes) -> None:
        """Draw the chart."""
        if self.chart:
            self.chart(self.rounds, ax, language=self._words.language)

    @property
    def height(self) -> float:
        """The inches that the chart needs."""
        return self.answer.chart_height if self.answer else _GAME_HEIGHT

    @property
    def code(self) -> str:
        """The Python that gives the same table and chart."""
        start = self._source.code
        lines = [f"rounds = {start}" if start else f"# {self._words('explorer.your_frame')}"]
        lines += [f"rounds = {step}" for step in self._question.preparations(self.labels)]
        lines += [str(self.chart)] if self.chart else []
        if measure := MEASURES.get(self._question.measure):
            lines.append(str(Call(measure.table, {**self._asked[1], **measure.fixed})))
        return "\n".join(lines)

    # One game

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
