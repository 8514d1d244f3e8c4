"""What does dealing cost?"""

import numpy as np
import pandas as pd

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.validation import one_of
from boerenstats.scoring.whole_games import check_players
from boerenstats.stats.by_rule import under_the_usual_rule
from boerenstats.stats.columns import (
    Players,
    deals_of,
    hits,
    needed,
    numbers,
    players_of,
    rows_of,
    scored_when_finished,
    typed,
)
from boerenstats.stats.docstrings import documented
from boerenstats.stats.intervals import mean_interval, ratio
from boerenstats.stats.sources import Source, rounds_of

SEATS = ("first", "dealer", "dealer_free", "dealer_hooked", "hook")


@documented
def dealing_cost(rounds: Source, *, measure: str = "hit", players: Players = None) -> pd.DataFrame:
    """What a seat adds to the hit rate or to the points, against the others in the same round.

    Returns:
        Rows for the `first` bidder, the `dealer`, the dealer without and with the hook, and the
        `hook` itself: the difference between those two. The last three need rounds of both kinds.
        Each `effect` has its `rounds` and its interval `low` to `high`; a cost is negative.

    Example:
        >>> bs.stats.dealing_cost(bs.sample(), measure="points")["effect"].round(1).to_dict()
        {'first': 0.0, 'dealer': -1.5}
    """
    rounds = rounds_of(rounds)
    deal, position, hook = deals_of(rounds), numbers(rounds, "position"), numbers(rounds, "hook")
    check_players(rounds, typed(rounds, "game"), deal)
    last = np.where(np.isnan(position), np.nan, position == numbers(rounds, "table_size"))
    dealer = numbers(rounds, "dealer")
    dealt = needed(np.where(np.isnan(dealer), last, dealer), "position") == 1
    if one_of(measure, ("hit", "points"), "measure") == "hit":
        value = needed(hits(rounds), "hit")
    else:
        value = under_the_usual_rule(rounds, scored_when_finished(rounds))

    # Take off each player's own level, then compare with the others in the same round.
    level = pd.Series(value).groupby(players_of(rounds), observed=False).transform("mean")
    own = pd.Series(value) - level
    together = own.groupby(deal)
    lead = own - ratio(together.transform("sum") - own, together.transform("count") - 1)
    bids_last = dealt & (last != 0)  # where the dealer bids first, the hook is another's
    seats = (position == 1, dealt, bids_last & (hook == 0), bids_last & (hook == 1))
    counted = lead.notna().to_numpy() & rows_of(rounds, players)
    lines = [_estimate(lead[seat & counted]) for seat in seats]
    count, effect, error, freedom = np.transpose([*lines, _difference(lines[3], lines[2])])
    low, high = mean_interval(effect, error, freedom)
    columns = {"rounds": count.astype("int64"), "effect": effect, "low": low, "high": high}
    effects = pd.DataFrame(columns, index=pd.Index(SEATS, name="seat")).dropna(subset="effect")
    return effects if "hook" in effects.index else effects[effects.index.isin(SEATS[:2])]


def _estimate(leads: pd.Series) -> Floats:
    """The count, the mean, its standard error and its degrees of freedom."""
    return np.array([len(leads), leads.mean(), leads.sem(), len(leads) - 1])


def _difference(one: Floats, other: Floats) -> Floats:
    """The same for the difference of two means, after Welch."""
    variances, freedoms = np.array([one[2], other[2]]) ** 2, np.array([one[3], other[3]])
    freedom = ratio(variances.sum() ** 2, ratio(variances**2, freedoms).sum())
    return np.array([one[0] + other[0], one[1] - other[1], np.sqrt(variances.sum()), freedom])
