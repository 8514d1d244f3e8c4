"""Ticks that suit whatever limits and size an axis has when it is drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import dates
from matplotlib.axis import XAxis, YAxis
from matplotlib.ticker import Formatter, Locator, MaxNLocator

from boerenstats.text import Words

DAY, MONTH, YEAR = 1.0, 30.4, 365.25  # in days


class _Spaced(Locator):
    """Ticks within the limits, at least `apart` points from each other."""

    def __init__(self, apart: float) -> None:
        self._apart = apart

    def __call__(self) -> Sequence[float]:
        assert isinstance(self.axis, XAxis | YAxis)
        ax, (low, high) = self.axis.axes, sorted(self.axis.get_view_interval())
        pixels = ax.bbox.width if isinstance(self.axis, XAxis) else ax.bbox.height
        steps = max(1.0, pixels * 72 / ax.figure.dpi / self._apart)
        values: Any = np.array(self._round(low, high, steps))
        return values[(low <= values) & (values <= high)]  # type: ignore[no-any-return]

    def _round(self, low: float, high: float, steps: float) -> Sequence[float]:
        raise NotImplementedError


class RoundNumbers(_Spaced):
    """Multiples of 1, 2 or 5, which may have to be `whole`."""

    def __init__(self, apart: float, *, whole: bool) -> None:
        super().__init__(apart)
        self._whole = whole

    def _round(self, low: float, high: float, steps: float) -> Sequence[float]:
        locator = MaxNLocator(
            max(2, int(steps)), steps=[1, 2, 5, 10], integer=self._whole, min_n_ticks=2
        )
        values = np.round(locator.tick_values(low, high), 9)
        return [float(value) for value in values if value % 1 == 0 or not self._whole]


class RoundDates(_Spaced):
    """Starts of days, months or years, at least `finest` days apart."""

    def __init__(self, apart: float, finest: float) -> None:
        super().__init__(apart)
        self._finest = finest

    def _round(self, low: float, high: float, steps: float) -> Sequence[float]:
        needed = max(self._finest, (high - low) / max(steps, 2))
        if needed <= 14 * DAY:
            return [float(day) for day in np.arange(np.ceil(low), high + 1, np.ceil(needed))]
        months = next((count for count in (1, 2, 3, 4, 6) if needed <= count * MONTH), None)
        locator: Any = dates.YearLocator(int(np.ceil(needed / YEAR)))
        if months:
            locator = dates.MonthLocator(range(1, 13, months))
        return list(locator.tick_values(dates.num2date(low), dates.num2date(high)))


class DatesInWords(Formatter):
    """Says no more of the dates than is needed to tell them apart."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._words.date(dates.num2date(x), "d MMM y")

    def format_ticks(self, values: list[float]) -> list[str]:
        days = [dates.num2date(value) for value in values]
        if any(day.day > 1 for day in days):
            pattern = "d MMM\ny"
        else:
            pattern = "MMM\ny" if any(day.month > 1 for day in days) else "y"
        return [self._words.date(day, pattern) for day in days]


def decimals_of(value: float) -> int:
    """How many decimals a round number has."""
    return next((places for places in range(4) if abs(round(value, places) - value) < 1e-9), 4)


def number(words: Words, value: float, _position: object = None) -> str:
    """The label of a tick at a number."""
    return words.number(value, decimals_of(value))


def percent(words: Words, share: float, _position: object = None) -> str:
    """The label of a tick at a share."""
    return words.percent(share, decimals_of(100 * share))


def points(words: Words, difference: float, _position: object = None) -> str:
    """The label of a tick at a difference between shares, in percentage points."""
    return words.number(100 * difference, decimals_of(100 * difference), signed=True)
