"""What the explorer can be asked, and the calls that answer it: to make, or to write out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from boerenstats import stats
from boerenstats.share.measures import MEASURES

GAMES = "games"  # no statistic: it browses the games one by one, each with a chart and its sheet
NEMESIS = "head_to_head"  # it is about whoever asks
# Each question, with the choices that it offers. The first is the default.
QUESTIONS = {name: measure.splits for name, measure in MEASURES.items()}
QUESTIONS[GAMES] = ("progression", "win_chances")


@dataclass(frozen=True)
class Call:
    """A public function of the rounds frame, with its options."""

    function: Callable[..., Any]
    options: dict[str, Any] = field(default_factory=dict)

    def __call__(self, rounds: pd.DataFrame, *more: object, **extra: object) -> Any:
        return self.function(rounds, *more, **self.options, **extra)

    def __str__(self) -> str:
        part = self.function.__module__.split(".")[1]
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"bs.{part}.{self.function.__name__}(rounds{options})"


@dataclass(frozen=True)
class Question:
    """All that has been chosen in the form. None is no filter."""

    measure: str = "leaderboard"
    choice: str | None = None
    me: str | None = None
    game: str | None = None
    initials: bool = False
    guests: bool = False
    players: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None
    label: str | None = None
    table_size: int | None = None

    @property
    def option(self) -> str | None:
        """The choice that was made if this question offers it, else its first."""
        choices = QUESTIONS[self.measure]
        return self.choice if self.choice in choices else next(iter(choices), None)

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
