"""How sure a figure is. Every interval in this package is a 95% interval."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from boerenstats.scoring.facts import Floats

TAIL = 0.025
Z = float(special.ndtri(1 - TAIL))
_ROUNDING = 1e-9


def wilson(successes: ArrayLike, trials: ArrayLike) -> tuple[Floats, Floats]:
    """Wilson's interval for many rates at once; SciPy's takes them one by one."""
    made, count = np.asarray(successes, dtype=float), np.asarray(trials, dtype=float)
    count = np.where(count > 0, count, np.nan)
    centre = (made + Z**2 / 2) / (count + Z**2)
    reach = Z * np.sqrt(made * (count - made) / count + Z**2 / 4) / (count + Z**2)
    rate = made / count  # rounding must not put a rate of 0 or 1 outside its own interval
    return np.clip(centre - reach, 0, rate), np.clip(centre + reach, rate, 1)


def mean_interval(
    mean: ArrayLike, error: ArrayLike, freedom: ArrayLike, *, together: int = 1
) -> tuple[Floats, Floats]:
    """Student's interval, from a standard error and its degrees of freedom.

    Values that were all the same do not tell how much they can vary, and get none. So many
    intervals hold `together`, after Bonferroni.
    """
    error = np.where(np.asarray(error, float) > _ROUNDING, np.asarray(error, float), np.nan)
    reach = special.stdtrit(np.asarray(freedom, dtype=float), 1 - TAIL / max(together, 1)) * error
    return np.asarray(mean, dtype=float) - reach, np.asarray(mean, dtype=float) + reach


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part` / `whole`, and NaN where there is no whole."""
    whole = np.asarray(whole, dtype=float)
    return np.asarray(np.divide(part, np.where(whole == 0, np.nan, whole)), dtype=float)
