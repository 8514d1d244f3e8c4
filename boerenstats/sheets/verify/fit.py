"""How well a game's numbers fit the game's arithmetic.

A `cost` is minus the natural logarithm of the chance of those numbers. In a round the tricks are
shared out at random, most bids are made or just missed, the rule gives the scores, and now and then
a cell is a slip. Numbers that are no part of a game have the `plain_cost`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import scipy  # which loads a part when it is first used
from numpy.typing import ArrayLike

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring, parts_of, points_by
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.inference.scoring_rule import KNOWN_RULES
from boerenstats.sheets.layouts.draft import Flags, either, known
from boerenstats.sheets.verify.schedules import UNUSUAL, schedules

_MADE, _ONE_OFF, _FURTHER_OFF = 0.55, 0.16, 0.3  # the chances of a bid, given the tricks
_EVENNESS = 3.0  # of the tricks over the players, in a Dirichlet-multinomial
SLIP = 4.0  # what a slip costs over a plain number: one cell in fifty-five
_NEW_SCORE = 5.0  # how readily an unknown rule gives a score that was not seen before
_TWO_DECKS, _LARGEST_USUAL_HAND = 104, 26
_LEAST_SPREAD = 10.0  # of final totals
_BEST_PLAYER = 1.2  # spreads above the others, on average
_ALIKE_BY_CHANCE = 4  # rounds in which everyone scores the same again
_CLEAR_LEAD = 2.0  # of one schedule over the next. Only a usual one may need slips.
_NO_CHANCE = 6.0  # one in four hundred
_FAR_APART = 3  # times as large or as small as the other numbers


@dataclass
class Fit:
    """One game against the arithmetic."""

    cost: float
    wrong: Flags  # the entries that are impossible by themselves
    slips: Floats  # for each round, the fewest entries that must be wrong
    proven: bool = False  # there is a rule and a schedule, so that the arithmetic could be tested
    hands: Sequence[int] = ()  # the likeliest hand sizes of the rounds that were played
    cards: Floats | None = None  # those of all rounds, if the tricks leave no doubt of them


def plain_cost(values: Floats) -> Floats:
    """The cost of numbers of which only this is known: small ones are the commoner."""
    return np.asarray(np.nan_to_num(np.log(2) + 2 * np.log(2 + abs(values))))


def fit_of(game: Game) -> Fit:
    """The best fit of a game of rounds, under the rule that was found or that suits it best."""
    scores = game.written - game.adjustment
    if game.draft.has_counts:
        rule = None if game.inexpressible else game.rule
        fit = _under(game, rule)
        if not rule:
            fit.cost += _under_any_rule(scores) if _rewards_hits(game, scores) else _as_junk(game)
        fit.cost += SLIP * (game.present & ~known(scores)).sum() * known(scores).any()
        fit.cost += SLIP * bool(
            rule and not _for_making(rule)
        )  # such points may well be the tricks
        fit.proven &= bool(rule)
    else:
        fit = Fit(_under_any_rule(scores), far_apart(scores), np.zeros(len(scores)))
        fit.slips = fit.wrong.sum(axis=1)
        fit.cost += SLIP * fit.wrong.sum()
        for rule in _rules_that_give(scores):
            if (other := _under(game, rule)).cost < fit.cost:
                fit = other
    disagree = abs(np.nan_to_num(game.steps - game.points)) > 0
    disagree &= game.steps - game.points != game.adjustment
    fit.cost += (SLIP + plain_cost(game.total))[disagree].sum()
    fit.slips = np.maximum(fit.slips, (fit.wrong | disagree).sum(axis=1))
    fit.wrong |= disagree
    return fit


def _rewards_hits(game: Game, scores: Floats) -> bool:
    """Whether made bids score clearly more than missed ones, as far as can be seen."""
    made, missed = (scores[known(scores) & (game.evidence().made == hit)] for hit in (1, 0))
    if min(len(made), len(missed)) < 3:
        return True
    return bool(np.median(made) > np.percentile(missed, 90))


def _as_junk(game: Game) -> float:
    return float(plain_cost(either(game.points, game.total)).sum() + SLIP)


def fit_of_totals(totals: Floats) -> Fit:
    """The fit of a list of final totals, with a row for each game. They scatter evenly."""
    wrong = far_apart(totals)
    for seat in range(totals.shape[1]) if totals.shape[1] > 2 else ():
        theirs, others = totals[:, seat], np.delete(np.where(wrong, np.nan, totals), seat, axis=1)
        if (count := known(theirs).sum()) > 1 and known(others).sum() > count:
            wrong[:, seat] |= known(theirs) & (
                is_a_tally(theirs, others) or _are_stakes(theirs, others)
            )
            apart = abs(np.nanmean(theirs) - np.nanmean(others))
            spread = max(float(np.nanstd(others)), _LEAST_SPREAD)
            wrong[:, seat] |= known(theirs) & (apart > spread * (_BEST_PLAYER + 3 / np.sqrt(count)))
    usual = totals[known(totals) & ~wrong]
    spread = max(float(usual.std()) if len(usual) else 0, _LEAST_SPREAD)
    cost = len(usual) * np.log(spread * np.sqrt(2 * np.pi * np.e)) + plain_cost(usual[:1]).sum()
    cost += (SLIP + plain_cost(totals))[wrong].sum()
    return Fit(float(cost), wrong, wrong.sum(axis=1).astype(float))


def is_a_tally(theirs: ArrayLike, others: ArrayLike) -> bool:
    """Whether totals are small counts, as of drinks, while all the others are far higher."""
    return bool(np.nanmin(theirs) >= 0 and _FAR_APART * np.nanmax(theirs) < np.nanmin(others))


def _are_stakes(theirs: Floats, others: Floats) -> bool:
    """Whether totals are round sums more often than chance allows, given the others' unit."""
    own, unit = (np.gcd.reduce(t[known(t)].astype(int)) for t in (theirs, others))
    coin = np.gcd(own, 100)
    return bool(coin >= 5 and known(theirs).sum() * np.log(coin / np.gcd(coin, unit)) > _NO_CHANCE)


def far_apart(numbers: Floats) -> Flags:
    """The rows that are far larger than the rest, and the columns far larger or smaller."""
    sizes, apart = abs(numbers), np.zeros(numbers.shape, dtype=bool)
    if known(numbers).sum() < 6:
        return apart
    typical = float(np.nanmedian(np.fmax.reduce(sizes, axis=1)))
    apart |= ((sizes > 2 * max(typical, _LEAST_SPREAD)).sum(axis=1) > 1)[:, None]
    low, high = np.fmin.reduce(sizes, axis=0), np.fmax.reduce(sizes, axis=0)
    usual, several = np.nanmedian(high), known(numbers).sum(axis=0) > 2
    apart |= several & ((high * _FAR_APART < usual) | (low > 2 * usual))
    return apart & known(numbers)


def _under_any_rule(scores: Floats) -> float:
    """Any rule gives the same few scores again and again: a Chinese restaurant process."""
    values, times = np.unique(scores[known(scores)], return_counts=True)
    gammaln = scipy.special.gammaln
    cost = gammaln(times.sum() + _NEW_SCORE) - gammaln(_NEW_SCORE)
    return float(cost + np.sum(plain_cost(values) - np.log(_NEW_SCORE) - gammaln(times)))


@cache
def _all_scores(rule: Scoring) -> Floats:
    bids, tricks = np.indices((_LARGEST_USUAL_HAND + 1,) * 2)
    return np.unique(points_by(rule, bids, tricks, trump=None)[abs(bids - tricks) <= 6])


def _rules_that_give(scores: Floats) -> list[Scoring]:
    """The known rules that can give the most of these scores, or nearly as many."""
    values = scores[known(scores)]
    if len(scores) > _ALIKE_BY_CHANCE and (scores[2:] == scores[1]).all():
        return []  # they count, and do not score
    possible = {rule: np.isin(values, _all_scores(rule)).sum() for rule in KNOWN_RULES}
    least = max(max(possible.values()) - 1, len(values) / 2)
    some_made = (rule for rule in possible if (values >= _for_making(rule)).mean() > 1 / 10)
    return [rule for rule in some_made if possible[rule] >= least]


def _under(game: Game, rule: Scoring | None) -> Fit:
    """The fit under one rule, or of the bids and tricks alone, with the best schedule."""
    played = np.cumsum(game.present.sum(axis=1)[::-1])[::-1] > 0  # with an empty round amid them
    present, given = game.present[played], game.draft.cards[played]
    seats = present.sum(axis=1)
    usual = min(_TWO_DECKS // max(int(seats.max()), 1), _LARGEST_USUAL_HAND)
    sums = np.nansum(game.tricks, axis=1)
    largest = int(max(np.nanmax([*given, 0]) or usual, min(sums.max(), 2 * _LARGEST_USUAL_HAND)))
    chances = _chances(game, rule, largest)[played]
    written = either(game.written, either(game.tricks, game.bid))[played]
    stray = np.exp(-SLIP - plain_cost(written))
    costs, slips = _by_hand_size(chances, stray, present)
    costs[seats == 0] = slips[seats == 0] = 0
    hands, odds, lead = _best_schedule(costs, given, int(seats.max()))
    rows = np.arange(len(hands))
    overbid = game.bid[played] > hands[:, None]
    possible = (chances * (np.arange(largest + 1) <= hands[:, None, None])).any(axis=2)
    cost = float(costs[rows, hands].sum() + odds + SLIP * overbid.sum())
    fit = Fit(cost, np.zeros_like(game.present), np.zeros(len(played)), True, hands.tolist())
    fit.wrong[played] = present & (overbid | ~possible)
    fit.slips[played] = np.maximum(slips[rows, hands], overbid.sum(axis=1))
    certain = lead > _CLEAR_LEAD and fit.slips.sum() <= (odds < UNUSUAL) * max(len(hands) / 8, 1)
    if certain and known(game.tricks).any():
        fit.cards = np.full(len(played), np.nan)
        fit.cards[played] = hands
    return fit


def _chances(game: Game, rule: Scoring | None, largest: int) -> Floats:
    """For each entry and each number of tricks, the chance of what is written."""
    counts = np.arange(largest + 1.0)
    tricks = counts[None, None, None, :]
    has_bids = known(game.bid)[game.present].all()
    bids = game.bid[..., None, None] if has_bids else counts[None, None, :, None]
    off = abs(bids - tricks)
    chance = np.where(off == 0, _MADE, _ONE_OFF * _FURTHER_OFF ** np.minimum(off - 1, 6))
    fits = (off <= 6) | has_bids

    def agrees(written: Floats, value: Floats) -> Flags:
        return np.asarray(~known(written)[..., None, None] | (written[..., None, None] == value))

    fits = fits & agrees(game.bid, bids) & agrees(game.tricks, tricks)
    fits &= agrees(np.where(known(game.tricks + game.bid), np.nan, game.hit), off == 0)
    if rule:
        cards = game.cards[:, None, None, None]
        trumps = np.array([hand.trump for hand in game.draft.hands], object)[:, None, None, None]
        due = points_by(rule, bids, tricks, cards=cards, trump=trumps)
        fits &= agrees(game.written - game.adjustment, due) | ~known(due + 0.0)
    return np.asarray(np.nan_to_num(chance * fits).sum(axis=2))


def _by_hand_size(chances: Floats, stray: Floats, present: Flags) -> tuple[Floats, Floats]:
    """For each round and each hand size: its cost, and the fewest slips that make it add up."""
    rounds, _, sizes = chances.shape
    counts = np.arange(sizes)
    gammaln = scipy.special.gammaln
    ways = np.exp(gammaln(counts + _EVENNESS) - gammaln(_EVENNESS) - gammaln(counts + 1))
    nobody = counts == 0
    weights = np.where(present[..., None], (chances + stray[..., None]) * ways, nobody)
    wrong = np.where(present[..., None], chances == 0, np.where(nobody, 0, np.inf))
    taken = counts[:, None] - counts  # by one more player, to get from one sum to another
    chance = np.tile(1.0 * nobody, (rounds, 1))
    slips = np.tile(np.where(nobody, 0, np.inf), (rounds, 1))
    for seat in range(present.shape[1]):
        chance = np.einsum("rab,rb->ra", weights[:, seat][:, taken] * (taken >= 0), chance)
        theirs = np.where(taken >= 0, wrong[:, seat][:, taken], np.inf)
        slips = (theirs + slips[:, None]).min(axis=2)
    shares = _EVENNESS * np.maximum(present.sum(axis=1), 1)[:, None]
    gammaln = scipy.special.gammaln
    every_way = gammaln(counts + shares) - gammaln(shares) - gammaln(counts + 1)
    return every_way - np.log(np.maximum(chance, 1e-300)), slips


def _best_schedule(costs: Floats, given: Floats, players: int) -> tuple[np.ndarray, float, float]:
    """The hand sizes, the odds against them, and their lead over the next best schedule."""
    rows, largest = np.arange(len(costs)), costs.shape[1] - 1
    table, odds = schedules(len(costs), players, largest)
    if known(given).any():  # they are believed, although a reading with a schedule is likelier
        hands = either(given, costs[:, 1:].argmin(axis=1) + 1).astype(int)
        return hands, float(min([*odds[(table == hands).all(axis=1)], 2 * len(costs)])), 0
    totals = costs[rows, table].sum(axis=1) + odds
    best = totals.argmin()
    lead = np.delete(totals, best).min(initial=np.inf) - totals[best]
    return table[best], float(odds[best]), float(lead)


def _for_making(rule: Scoring) -> int:
    """What any made bid gets, whatever its size."""
    return parts_of(rule)["made"].get((), 0)
