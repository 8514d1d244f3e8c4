"""An axis that several charts may share, as with `plt.subplots(sharey=True)`."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.ticker import FixedFormatter, FixedLocator

from boerenstats.plots.lettering import plain
from boerenstats.stats.columns import Ints


class _Names(FixedFormatter):
    """The labels of the rows or columns 0, 1, …, and the `names` that they stand for."""

    def __init__(self, labels: Sequence[str], names: Sequence[str]) -> None:
        super().__init__(labels)
        self.names = list(names)


def others_on(axis: Axis) -> list[Axis]:
    """The same axis of the other Axes that share it and have been drawn on."""
    ax, is_across = axis.axes, isinstance(axis, XAxis)
    sharing = ax.get_shared_x_axes() if is_across else ax.get_shared_y_axes()
    others: list[Axes] = [other for other in sharing.get_siblings(ax) if other is not ax]
    return [other.xaxis if is_across else other.yaxis for other in others if other.has_data()]


def places_for(axis: Axis, names: Sequence[str]) -> tuple[list[str], Ints]:
    """All the names on an axis, and the place of each of these. One that is there keeps its own."""
    formatter = axis.get_major_formatter()
    if not (isinstance(formatter, _Names) and others_on(axis)):
        return list(names), np.arange(len(names))
    every = list(dict.fromkeys([*formatter.names, *names]))
    return every, np.array([every.index(name) for name in names])


def put_names(axis: Axis, names: Sequence[str], labels: Sequence[tuple[str, float]]) -> None:
    """Label the places of an axis, each with a text and its font size."""
    axis.set_major_locator(FixedLocator(range(len(names))))
    axis.set_major_formatter(_Names([text for text, _ in labels], names))
    for each in (axis, *others_on(axis)):
        for tick, (text, size) in zip(each.get_major_ticks(len(labels)), labels, strict=True):
            tick.label1.set(text=text, **plain(text, size=size))
