"""Answers to the table's questions. Each takes a club, a game or rounds, and gives a tidy table."""

from boerenstats.stats.anonymous import with_initials
from boerenstats.stats.awards import awards
from boerenstats.stats.bidding import accuracy, adjusted_accuracy, bid_bias, bids_and_tricks, scores
from boerenstats.stats.chances import turning_round, win_chances
from boerenstats.stats.competitions import competition
from boerenstats.stats.dealing import dealing_cost
from boerenstats.stats.habit_search import habit_sentences, habits
from boerenstats.stats.last_round import winning_bids
from boerenstats.stats.rating import beats, rating_history, ratings, skill_share
from boerenstats.stats.recordbook import new_records, record_sentences, records
from boerenstats.stats.rescoring import other_winners, rescore
from boerenstats.stats.selecting import select
from boerenstats.stats.standings import head_to_head, leaderboard, results
from boerenstats.stats.suspense import drama
from boerenstats.stats.title import title_chances
from boerenstats.stats.trends import form, form_change

__all__ = [
    "accuracy",
    "adjusted_accuracy",
    "awards",
    "beats",
    "bid_bias",
    "bids_and_tricks",
    "competition",
    "dealing_cost",
    "drama",
    "form",
    "form_change",
    "habit_sentences",
    "habits",
    "head_to_head",
    "leaderboard",
    "new_records",
    "other_winners",
    "rating_history",
    "ratings",
    "record_sentences",
    "records",
    "rescore",
    "results",
    "scores",
    "select",
    "skill_share",
    "title_chances",
    "turning_round",
    "win_chances",
    "winning_bids",
    "with_initials",
]


def __dir__() -> list[str]:
    return __all__
