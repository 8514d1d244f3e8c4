"""What the numbers in a slot look like: bids, tricks, ticks, points or running totals."""

from collections import Counter
from functools import cache

import numpy as np
from scipy.special import comb, gammaln

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.cells.schedules import LARGEST_STEP, SHORTEST_SCHEDULE, is_schedule
from boerenstats.sheets.inference.possible_tricks import Evidence
from boerenstats.sheets.inference.scoring_rule import KNOWN_RULES, detect
from boerenstats.sheets.layouts.draft import Draft, Slot, Table, known, steps_of

_ADDS_UP = 0.8  # of the rounds, for tricks; bids do so in about half, or never under the hook
FEWEST_SCORES = 6  # two players over three rounds; fewer numbers fit some rule by chance
_GAMES_JUDGED = 50  # more would only take longer
_HIGHEST_BID = 9  # without hand sizes; from 10 on, a number is more likely a made bid's score
_SLIPS = 0.12  # of the bids or tricks may be out of range; of the scores, far more are
_ONE_SLIP_FROM = 3  # good numbers, beside which a short game may have one bad one
_ROUNDS_TO_A_REPEAT = 8  # a schedule plays a hand size twice only at its turns
_HAND = 5  # cards in a typical round, for the rules that depend on them
_COUNTS, _LOW_BID = 7, 3  # nearly all bids and tricks are below 7, and most bids below 3
_FARTHEST_OFF = 5  # tricks by which hardly anyone misses a bid
_OFTEN_MADE = 0.2  # of the scores are those of a low bid that was made, even at a poor table
_EXPLAINED = 0.9  # of the scores come from the rule, slips apart
_EQUAL, _FEWEST_EQUAL = 0.05, 2  # of all pairs of scores are equal; of final totals, half as many
_MISSED, _LEAST_MADE = 0.1, 5  # of the scores are nothing or less; and what a made bid gives
_HIGH_SCORE = 60  # which a round gives less often than a miss
_TYPICAL_SCORE = 15  # the scale of the scores of a rule that we do not know
_NOVELTY = 3.0  # how readily such a rule comes up with a score that it has not given before
_MISWRITTEN = 0.03  # the chance that a score under a known rule is a slip
_MADE, _ONE_OFF = 0.55, 0.16  # the rough chance of a made bid, and of one trick over or under
_FURTHER_OFF, _HIGHER_BID = 0.3, 0.65  # how a chance falls with each trick further off, or bid


class Numbers:
    """The slots of a table, over its first games."""

    def __init__(self, table: Table) -> None:
        self.table, self.drafts = table, table.drafts[:_GAMES_JUDGED]
        self.filled: Counter[Slot] = Counter()
        for draft in table.drafts:
            self.filled.update({slot: int(known(m).sum()) for slot, m in draft.written.items()})

    def __getitem__(self, slot: Slot) -> Floats:
        return np.concatenate([draft.of(slot).ravel() for draft in self.drafts])

    def steps(self, slot: Slot) -> Floats:
        """The points, if these are running totals."""
        return np.concatenate([steps_of(draft.of(slot)).ravel() for draft in self.drafts])

    def cell(self, slot: Slot) -> str:
        """The address of the first of them."""
        return next((c for d in self.drafts for key, c in d.cells.items() if key[0] == slot), "")

    def is_spare(self, slot: Slot) -> bool:
        """Whether these may well have nothing to do with the game."""
        return Slot(slot.label, slot.place[:-1]) in self.table.spare

    def is_count(self, slot: Slot) -> bool:
        """Whether these could be bids or tricks."""
        values = self[slot]
        cards = np.concatenate([np.repeat(d.cards, len(d.players)) for d in self.drafts])
        good = ((values >= 0) & (values <= np.nan_to_num(cards, nan=_HIGHEST_BID))).sum()
        slips = known(values).sum() - good
        if slips <= max(_SLIPS * good, good >= _ONE_SLIP_FROM):
            return True
        near = (s for s in self.filled if not (abs(self[s] - values) >= _FARTHEST_OFF).any())
        return not (values < 0).any() and any(map(self.are_tricks, near))  # of large hands

    def is_final_total(self, slot: Slot) -> bool:
        """Whether a player's final total is repeated in each of their rounds."""
        long = any(len(draft.hands) >= SHORTEST_SCHEDULE for draft in self.drafts)
        return slot.label == "total" and long and not self.varies(slot)

    def varies(self, slot: Slot) -> bool:
        """Whether any player has two different numbers in one game."""
        matrices = (draft.of(slot) for draft in self.drafts)
        return any((np.fmax.reduce(m, axis=0) > np.fmin.reduce(m, axis=0)).any() for m in matrices)

    def is_switch(self, slot: Slot) -> bool:
        """Whether these are all 0 or 1."""
        return bool(np.isin(np.nan_to_num(self[slot]), (0, 1)).all())

    def adds_up(self, slot: Slot) -> float:
        """The share of rounds in which these add up to the cards, as tricks do."""
        verdicts = [verdict for draft in self.drafts for verdict in _adds_up(draft, slot)]
        return float(np.mean(verdicts)) if verdicts else 0.0

    def are_tricks(self, slot: Slot) -> bool:
        """Whether these add up to the cards in nearly every round."""
        return self.adds_up(slot) > _ADDS_UP

    def surprises(self, slot: Slot) -> tuple[float, float]:
        """How unlikely these are as points, and as running totals."""
        return _surprise(self[slot]), _surprise(self.steps(slot))

    def follows_a_rule(self, roles: dict[str, Slot]) -> bool:
        """Whether, with these roles, the first game's scores follow from a rule."""
        draft = self.drafts[0]
        bid, tricks, points = (draft.of(roles.get(role)) for role in ("bid", "tricks", "points"))
        points = steps_of(draft.of(roles["total"])) if "total" in roles else points
        trumps = [hand.trump for hand in draft.hands]
        return detect(Evidence(bid, tricks, draft.blank(), points, draft.cards, trumps)) is not None


def _adds_up(draft: Draft, slot: Slot) -> list[bool]:
    """For each round, whether its sum is the hand size or, without those, keeps to a schedule."""
    played = known(draft.of(slot)).any(axis=1)
    sums = np.nansum(draft.of(slot), axis=1)[played]
    if known(draft.cards).any():
        return list(sums == draft.cards[played])
    steps = np.abs(np.diff(sums))
    even = steps == max((1, LARGEST_STEP), key=lambda size: (steps == size).sum())
    even |= (steps == 0) & ((steps == 0).sum() <= 1 + len(steps) // _ROUNDS_TO_A_REPEAT)
    return list(even & is_schedule(sums.astype(int).tolist()))


def agreement(first: Floats, second: Floats) -> float:
    """The share of equal numbers, where both have one."""
    both = known(first + second)
    return float((first == second)[both].mean()) if both.any() else 0.0


def looks_scored(points: Floats) -> bool:
    """Whether these are the scores of made and missed bids under a rule that we know."""
    values = points[known(points)]
    bids, tricks = np.indices((_COUNTS, _COUNTS))
    for rule in KNOWN_RULES if len(values) >= FEWEST_SCORES else ():
        scores = rule.points(bids, tricks, cards=_HAND)
        made = np.isin(values, scores[bids == tricks])
        explained = np.isin(values, scores[abs(bids - tricks) < _FARTHEST_OFF])
        low = np.isin(values, scores[(bids == tricks) & (bids < _LOW_BID)]).sum()
        if low >= _OFTEN_MADE * len(values) and made.mean() < explained.mean() >= _EXPLAINED:
            return True
    return False


def looks_like_rounds(points: Floats) -> bool:
    """Whether these are scores under any rule: the same few return, and some are for a miss."""
    values = points[known(points)]
    equal = comb(np.unique(values, return_counts=True)[1], 2).sum()
    if equal < max(_FEWEST_EQUAL, _EQUAL * comb(len(values), 2)):
        return looks_scored(points)
    missed, made = (values <= 0).mean(), (values >= _LEAST_MADE).mean()
    modest = (abs(values) > _HIGH_SCORE).mean() < _MISSED
    return bool(modest and missed >= _MISSED and made >= _OFTEN_MADE) or looks_scored(points)


def _surprise(points: Floats) -> float:
    """Minus the log of the chance of these points, under the rule that suits them best."""
    values, counts = np.unique(points[known(points)], return_counts=True)
    anything = 1 / (2 * _TYPICAL_SCORE * (1 + np.abs(values) / _TYPICAL_SCORE) ** 2)
    # Any rule gives the same few scores again and again: a Chinese restaurant process.
    least = gammaln(counts.sum() + _NOVELTY) - gammaln(_NOVELTY)
    least -= np.sum(np.log(_NOVELTY * anything) + gammaln(counts))
    for rule in KNOWN_RULES:
        chances = np.array([_chances(rule).get(value, 0) for value in values])
        least = min(least, -counts @ np.log((1 - _MISWRITTEN) * chances + _MISWRITTEN * anything))
    return float(least)


@cache
def _chances(rule: Scoring) -> dict[float, float]:
    """The chance of each score, where low bids and near misses are the common ones."""
    chances: dict[float, float] = {}
    for bid in range(2 * _HAND + 1):
        for tricks in range(max(bid - _FARTHEST_OFF, 0), bid + _FARTHEST_OFF + 1):
            outcome = _MADE if bid == tricks else _ONE_OFF * _FURTHER_OFF ** (abs(bid - tricks) - 1)
            score = rule.points(bid, tricks, cards=_HAND)
            chances[score] = chances.get(score, 0) + (1 - _HIGHER_BID) * _HIGHER_BID**bid * outcome
    return chances
