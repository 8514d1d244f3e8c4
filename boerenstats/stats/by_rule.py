"""Keeping points apart by scoring rule: those of two rules cannot be added or compared."""

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.stats.columns import typed

UNKNOWN_RULE = "unknown"


def rules_of(rounds: pd.DataFrame) -> pd.Series:
    """Each row's rule in one spelling, as categories. The rules that nobody knows count as one."""
    written, texts = pd.factorize(typed(rounds, "scoring"))
    spelt = pd.Index([*(str(Scoring.parse(text)) for text in texts), UNKNOWN_RULE], dtype=TEXT)
    same, rules = pd.factorize(spelt, sort=True)
    return pd.Series(pd.Categorical.from_codes(same[written], rules), name="scoring")


def rule_counts(rounds: pd.DataFrame, points: Floats) -> pd.Series:
    """How many of the known `points` were scored by each rule that occurs; the most first."""
    counts = rules_of(rounds)[~np.isnan(points)].value_counts(sort=False)
    return counts[counts > 0].sort_values(ascending=False, kind="stable")


def under_the_usual_rule(rounds: pd.DataFrame, points: Floats) -> Floats:
    """The `points`, with NaN for those of any other rule than the one that scored most of them."""
    counts = rule_counts(rounds, points)
    if len(counts) < 2:
        return points
    return np.where(rules_of(rounds) == counts.index[0], points, np.nan)
