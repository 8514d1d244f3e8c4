"""How games add up to a competition: what each place is worth, and which results count."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.limits import PLAYERS
from boerenstats.scoring.validation import LARGEST_NUMBER, is_list, one_of, whole, yes_or_no
from boerenstats.text import Message, Words

KINDS = ("total", "wins", "beaten", "share")  # of points, besides a list by place
_BY_PLACE = (10, 7, 5, 3, 2, 1)
_DECIMALS = 3  # at most, in a sentence


@dataclass(frozen=True, init=False, repr=False)
class Scheme:
    """The rules of a season or a tournament.

    Equal points go to more wins, then to the higher sum of totals, and then share the place.

    Args:
        points: A list by place, 0 beyond its end; tied players share the mean of their places'
            points. Or "total" (the game's own), "wins" (1, for a shared win too), "beaten"
            (opponents beaten, a tie as half) or "share" (that as a percentage, which is fair
            between table sizes).
        best: Only so many best results count.
        minimum: With fewer games a player gets no place.
        absent: The result for an evening that a player missed.
        mean: Rank by the mean of the results that count, not their sum.

    >>> print(bs.Scheme([3, 2, 1], best=10))
    Each game gives 3, 2 and 1 points by place. The best 10 results are added up.
    """

    points: str | tuple[float, ...]
    best: int | None
    minimum: int
    absent: float | None
    mean: bool

    def __init__(
        self,
        points: str | Iterable[float] = _BY_PLACE,
        best: int | None = None,
        minimum: int | None = 0,
        absent: float | None = None,
        mean: bool = False,
    ) -> None:
        vars(self).update(
            points=_by_place(points) if is_list(points) else one_of(points, KINDS, "points"),
            best=None if best is None else whole(best, "best", 1),
            minimum=0 if minimum is None else whole(minimum, "minimum", 0),
            absent=None if absent is None else _number(absent, "absent"),
            mean=yes_or_no(mean, "mean"),
        )

    def __repr__(self) -> str:
        usual = vars(Scheme())
        points = self.points if isinstance(self.points, str) else list(self.points)
        changed = [f"points={points!r}"]
        changed += [f"{k}={v!r}" for k, v in vars(self).items() if k != "points" and v != usual[k]]
        return f"Scheme({', '.join(changed)})"

    def __str__(self) -> str:
        return scheme_in_words(self, Words("en"))


def _number(value: Any, what: str) -> float:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and abs(value) <= LARGEST_NUMBER):
        raise RuleError("scheme.not_a_number", what=what, value=repr(value), most=LARGEST_NUMBER)
    return float(value) if value % 1 else int(value)


def _by_place(given: Any) -> tuple[float, ...]:
    points = tuple(_number(value, "points") for value in given)
    if len(points) > PLAYERS:
        raise RuleError("scheme.too_many_places", most=PLAYERS)
    for place in range(1, len(points)):
        if points[place] > points[place - 1]:
            raise RuleError("scheme.rising", place=place + 1, above=place)
    if not points or points[0] <= 0:
        raise RuleError("scheme.no_points")
    return points


def given_scheme(scheme: object) -> Scheme:
    """The scheme that was passed, else the usual one."""
    if not isinstance(scheme, Scheme | None):
        raise RuleError("scheme.not_a_scheme", kind=type(scheme).__name__)
    return scheme or Scheme()


def worth(
    scheme: Scheme, *, place: ArrayLike, sharing: ArrayLike, size: ArrayLike, total: ArrayLike
) -> Floats:
    """The result of a `total` in a `place` with so many `sharing` it, at a table of `size`."""
    above, tied, size = np.asarray(place) - 1, np.asarray(sharing), np.asarray(size)
    beaten = size - above - (tied + 1) / 2
    match scheme.points:
        case "total":
            return np.asarray(total, float)
        case "wins":
            return np.asarray(above == 0, float)
        case "beaten":
            return np.asarray(beaten)
        case "share":  # whoever is alone at the end has beaten nobody and lost to nobody
            return np.where(size > 1, 100 * beaten / np.maximum(size - 1, 1), 50)
    sums = np.concatenate([[0], np.cumsum(scheme.points)])
    return np.asarray((sums.take(above + tied, mode="clip") - sums.take(above, mode="clip")) / tied)


def result_range(scheme: Scheme, largest_table: int = PLAYERS) -> tuple[float, float]:
    """The lowest and the highest result that one game can give."""
    if scheme.points == "total":
        return -np.inf, np.inf
    place = np.arange(1, largest_table + 1)
    results = worth(scheme, place=place, sharing=1, size=largest_table, total=0)
    return float(results.min()), float(results.max())


def oddities(scheme: Scheme) -> list[Message]:
    """What a scheme does that its makers can hardly have meant."""
    if scheme.absent is not None and scheme.absent >= result_range(scheme)[1]:
        return [Message("scheme.absent_wins", absent=scheme.absent)]
    return []


def unfairness(scheme: Scheme, table_sizes: Iterable[int]) -> Message | None:
    """Why the scheme favours some of these tables, if it does: by what an average player gets."""
    sizes = sorted(set(table_sizes))
    if len(sizes) < 2:
        return None
    if scheme.points == "total":
        return Message("scheme.unfair_totals", sizes=sizes)
    means = {
        size: worth(scheme, place=np.arange(1, size + 1), sharing=1, size=size, total=0).mean()
        for size in sizes
    }
    best, worst = max(sizes, key=means.__getitem__), min(sizes, key=means.__getitem__)
    if np.isclose(means[best], means[worst]):
        return None
    return Message("scheme.unfair", best=best, worst=worst)


def points_in_words(points: float, words: Words, decimals: int = _DECIMALS) -> str:
    """A number of points with no more decimals than it has."""
    needed = next(n for n in range(decimals + 1) if round(points, n) == round(points, decimals))
    return words.number(points, needed)


def scheme_in_words(scheme: Scheme, words: Words) -> str:
    """The scheme in two sentences, and one more for each of `absent` and `minimum`."""
    if isinstance(scheme.points, str):
        said = [words(f"scheme.gives_{scheme.points}")]
    else:
        points = [points_in_words(value, words) for value in scheme.points]
        said = [words("scheme.gives_by_place", points=points, count=len(points))]
    if scheme.absent is not None:
        said.append(words("scheme.absent", points=points_in_words(scheme.absent, words)))
    how = f"{'mean' if scheme.mean else 'sum'}_of_{'best' if scheme.best else 'all'}"
    said.append(words(f"scheme.{how}", count=scheme.best))
    if scheme.minimum > 1:
        said.append(words("scheme.minimum", count=scheme.minimum))
    return " ".join(said)


# What the form offers, and what a season is held against. `words/scheme.toml` names them.
COMMON = {
    "places": Scheme(),
    "best_ten": Scheme(best=10),
    "mean_place": Scheme(minimum=10, mean=True),
    "best_totals": Scheme("total", best=6, minimum=6, mean=True),
    "totals": Scheme("total"),
    "wins": Scheme("wins"),
    "share": Scheme("share"),
}
