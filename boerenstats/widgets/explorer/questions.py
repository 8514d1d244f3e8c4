"""What the explorer can be asked. An answer is a few calls, which can be made or written out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from boerenstats import plots, stats
from boerenstats.share.measures import MEASURES, Measure, Option

GAMES = "games"  # no statistic: it browses the games one by one, each with a chart and its sheet
_GAME_CHARTS = Option("chart", ("progression", "win_chances", "bid_accuracy"))
QUESTIONS = MEASURES | {GAMES: Measure(None, None, _GAME_CHARTS)}


@dataclass(frozen=True)
class Call:
    """A public function of the rounds frame, with its options; on one `game` of it if given."""

    function: Callable[..., Any]
    options: dict[str, Any] = field(default_factory=dict)
    game: str | None = None

    def __call__(self, rounds: pd.DataFrame, *more: object, **extra: object) -> Any:
        rows = rounds if self.game is None else rounds[rounds["game"] == self.game]
        return self.function(rows, *more, **self.options, **extra)

    def __str__(self) -> str:
        part = self.function.__module__.split(".")[1]
        rows = "rounds" if self.game is None else f"rounds[rounds['game'] == {self.game!r}]"
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"bs.{part}.{self.function.__name__}({rows}{options})"


@dataclass(frozen=True)
class Question:
    """All that has been chosen in the form. None is no filter."""

    measure: str = "leaderboard"
    choice: str | None = None
    players: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None
    label: str | None = None
    table_size: int | None = None
    initials: bool = False
    game: str | None = None
    second: str | None = None  # what a measure with the option `by` is split by as well
    split: str | None = None

    @property
    def option(self) -> str | None:
        """The value of the measure's option: the one chosen if it has that, else its first."""
        if (option := QUESTIONS[self.measure].option) is None:
            return None
        return self.choice if self.choice in option.choices else option.choices[0]

    @property
    def seconds(self) -> tuple[str, ...]:
        """What the measure can be split by besides its option."""
        option = QUESTIONS[self.measure].option
        choices = option.choices if option and option.keyword == "by" else ()
        return tuple(choice for choice in choices if choice != self.option)

    @property
    def filters(self) -> dict[str, Any]:
        """The options of `stats.select` that are set."""
        values = {name: getattr(self, name) for name in ("since", "until", "label", "table_size")}
        return {name: value for name, value in values.items() if value is not None}

    def preparations(self, labels: Mapping[str, str]) -> list[Call]:
        """What is done to the rounds first. `labels` gives each label as it is shown.

        Initials come before filters, and so stay the same.
        """
        steps = [Call(stats.with_initials)] if self.initials else []
        filters = self.filters | ({"label": labels.get(self.label, "?")} if self.label else {})
        return [*steps, Call(stats.select, filters)] if filters else steps

    def answers(
        self, players: list[str] | None, game: str | None
    ) -> tuple[Call | None, Call | None]:
        """The calls that make the table and the chart, for these players or this game."""
        measure = QUESTIONS[self.measure]
        if self.measure == GAMES:
            chart = getattr(plots, str(self.option))
            if chart is plots.bid_accuracy:
                return None, Call(chart, game=game)
            return None, Call(chart, {"game": game})
        options: dict[str, Any] = {measure.option.keyword: self.option} if measure.option else {}
        if self.second in self.seconds:
            options["by"] = [self.option, self.second]
        if measure.takes_players and players is not None:
            options["players"] = players
        split = {"split": self.split} if measure.takes_split and self.split else {}
        return (
            Call(measure.table, {**options, **measure.fixed, **split}) if measure.table else None,
            Call(measure.chart, options) if measure.chart else None,
        )
