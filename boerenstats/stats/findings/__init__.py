"""Each statistic's table as a `Finding`: one sentence that answers its question, and a ranking.

A chart's title, the Analyse form, the report and the site all tell these. Their words are in
`text/words/findings.toml`.
"""

from boerenstats.stats.findings.bidding import (
    accuracy,
    adjusted_accuracy,
    bid_bias,
    dealing_cost,
    habits,
    scores,
)
from boerenstats.stats.findings.finding import Finding, Line
from boerenstats.stats.findings.games import progression, race, records, win_chances
from boerenstats.stats.findings.players import (
    form_change,
    head_to_head,
    leaderboard,
    ratings,
    skill_share,
)

__all__ = [
    "Finding",
    "Line",
    "accuracy",
    "adjusted_accuracy",
    "bid_bias",
    "dealing_cost",
    "form_change",
    "habits",
    "head_to_head",
    "leaderboard",
    "progression",
    "race",
    "ratings",
    "records",
    "scores",
    "skill_share",
    "win_chances",
]
