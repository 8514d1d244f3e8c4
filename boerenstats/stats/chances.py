"""Who will win?"""

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import zip_longest

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import undoubled
from boerenstats.scoring.rules import clean_hands
from boerenstats.scoring.validation import seeded, whole
from boerenstats.stats.columns import deals_of, numbers, scored, typed
from boerenstats.stats.games import resting_in
from boerenstats.stats.outcomes import Outcomes, seen_in
from boerenstats.stats.selecting import apart_from, round_by_round, rule_of, the_game
from boerenstats.stats.skill import Skills, edges
from boerenstats.text import BoerenstatsWarning, wrong_kind

FINISHES = 10_000

# A round's fortune is a normal number, shifted by skill, which picks a quantile of the points.
# It is counted in whole steps, so that a simulated round takes two look-ups.
_STEPS, _REACH = 64, 4  # steps in a standard deviation, and deviations either way
_DRAWS = 4096  # equally likely fortunes, of which a simulated round picks one
_FORTUNES = np.arange(-_REACH * _STEPS, _REACH * _STEPS + 1) / _STEPS
_DENSITY = special.softmax(-(_FORTUNES**2) / 2)
_SHARES = (np.arange(_DRAWS) + 0.5) / _DRAWS
_NORMAL = np.round(_STEPS * (_REACH + special.ndtri(_SHARES))).astype(int)


class Forecaster:
    """What earlier games teach about the players and the points. Keep one for a whole game."""

    def __init__(self, history: pd.DataFrame | None = None) -> None:
        self._history = pd.DataFrame() if history is None else history
        self._skills = Skills.of(self._history)
        self._seen: dict[Scoring | None, Floats] = {}

    def chances(
        self,
        played: pd.DataFrame,
        totals: Mapping[str, int],
        upcoming: Sequence[int],
        *,
        scoring: Scoring | None,
        trumps: Sequence[str | None] = (),
        resting: Collection[str] = (),
        finishes: int = FINISHES,
        seed: int = 0,
    ) -> dict[str, float]:
        """Each player's chance to win from these `totals`, after the rounds `played` so far.

        Players who tie for first share that finish. A hand size of 0 is one that is not known.
        `trumps` has the trump of each upcoming round, where the rules fix it. Those `resting`
        play no more rounds, and keep their totals.
        """
        ends = np.array(list(totals.values()), dtype=float)[:, None]
        if upcoming:
            dealt = np.array([player not in resting for player in totals])
            size, outcomes = int(dealt.sum()), cache(partial(self._outcomes, played))

            @cache
            def law(cards: int, trump: str | None) -> Floats:
                rule, times = scoring, 1
                if scoring and scoring.double and trump:  # it is known whether this round doubles
                    rule, times = undoubled(scoring), 1 + (trump == scoring.double)
                return times * outcomes(rule).quantiles(cards, size, special.ndtr(_FORTUNES))

            laws = [law(cards, trump) for cards, trump in zip_longest(upcoming, trumps)]
            rng = seeded(seed)
            mean, variance = self._skill_tonight(played, [p for p in totals if p not in resting])
            skill = rng.normal(mean[:, None], np.sqrt(variance)[:, None], (size, finishes))
            ends = np.repeat(ends, finishes, axis=1)
            ends[dealt] += _still_to_score(laws, skill, rng)
        first = ends == ends.max(axis=0)
        return dict(zip(totals, (first / first.sum(axis=0)).mean(axis=1).tolist(), strict=True))

    def _outcomes(self, played: pd.DataFrame, scoring: Scoring | None) -> Outcomes:
        if scoring not in self._seen:
            self._seen[scoring] = seen_in(self._history, scoring)
        return Outcomes(np.vstack([self._seen[scoring], seen_in(played, scoring)]), scoring)

    def _skill_tonight(self, played: pd.DataFrame, players: list[str]) -> tuple[Floats, Floats]:
        """The mean and variance of each player's skill, with tonight's rounds taken in."""
        mean, variance = np.transpose([self._skills.belief(player) for player in players])
        edge, _ = edges(scored(played), deals_of(played).to_numpy(), np.zeros(len(played), np.intp))
        theirs = np.equal.outer(np.array(players, object), typed(played, "player").to_numpy())
        count, lead = theirs.sum(axis=1), theirs @ edge
        luck = self._skills.weight @ self._skills.luck
        gain = variance / (count * variance + luck)
        return mean + gain * (lead - count * (mean - mean.mean())), gain * luck


def _still_to_score(laws: list[Floats], skill: Floats, rng: np.random.Generator) -> Floats:
    """Simulated points for each `skill`, over rounds whose `laws` give each fortune's points."""
    # Skill is in spreads of points. A shift in fortune moves the points by a little less.
    spread = sum(np.sqrt(np.cov(law, aweights=_DENSITY, ddof=0)) for law in laws)
    slope = sum(_DENSITY @ (law * _FORTUNES) for law in laws)
    shift = np.round(_STEPS * skill * (spread / slope if slope > 1e-9 else 1)).astype(int)
    points = np.zeros(skill.shape)
    for law in reversed(laws):  # so that a round has the same luck from one forecast to the next
        fortune = _NORMAL.take(rng.integers(_DRAWS, size=skill.shape, dtype=np.uint16))
        points += law.take(fortune + shift, mode="clip")
    return points


def win_chances(
    rounds: pd.DataFrame,
    history: pd.DataFrame | None = None,
    *,
    upcoming: Iterable[int] | None = None,
    finishes: int = FINISHES,
    seed: int = 0,
) -> pd.DataFrame:
    """Each player's chance to win one game, as it stood after each round.

    `history` holds earlier games, to learn from. For a game under way, `upcoming` gives the hand
    sizes still to come. A row plays out so many `finishes`, and knows nothing of later rounds
    but their hand sizes: neither a fixed trump nor a stake. Whoever is not in a round has no
    chance after it, unless they have a place without playing on.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.win_chances(game.rounds, upcoming=game.upcoming).loc[1].idxmax()
    'Anna'
    """
    rows, finishes = round_by_round(the_game(rounds)), whole(finishes, "finishes", 1, 1_000_000)
    if upcoming is None and not rows["finished"].all():
        warnings.warn(BoerenstatsWarning("stats.no_upcoming"), stacklevel=2)
    forecast = partial(Forecaster(apart_from(history, rows)).chances, finishes=finishes, seed=seed)
    cards = pd.Series(numbers(rows, "cards")).groupby(rows["round"]).max().fillna(0).astype(int)
    hands = [*cards, *clean_hands(() if upcoming is None else upcoming)]
    table = []
    for done, (number, now) in enumerate(rows.groupby("round"), start=1):
        played = rows[rows["round"] <= number]
        if done == len(hands):  # the end, where someone who sat out may have a place
            now = pd.concat([rows[rows["placed"]], now])
        resting = resting_in(played, len(hands))
        totals = dict(zip(now["player"], now["total"], strict=True)) | resting
        rule = rule_of(played)
        table.append(forecast(played, totals, hands[done:], scoring=rule, resting=resting))
    players = pd.Index(rows["player"].unique(), name="player")
    return pd.DataFrame(table, index=cards.index, columns=players, dtype=float).fillna(0.0)


def turning_round(chances: pd.DataFrame) -> pd.DataFrame:
    """The `round` of `win_chances` after which the winner stayed the favourite.

    It has a row for each winner, or for the favourite of a game under way, with their chance
    `before` and `after` that round. The rounds of one game can stand in for its `chances`.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 5]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> game.record(bids=[0, 5], tricks=[0, 5])
    >>> game.adjust("Anna", -10)
    >>> bs.stats.turning_round(bs.stats.win_chances(game.rounds))["round"].to_dict()
    {'Bram': 2}
    """
    is_table = isinstance(chances, pd.DataFrame)
    if is_table and chances.columns.name != "player" and "player" in chances:
        chances = win_chances(chances)
    if not is_table or not all(map(pd.api.types.is_numeric_dtype, chances.dtypes)):
        raise wrong_kind(chances, "chances", "a_table_from", function="win_chances")
    ahead = chances.eq(chances.max(axis=1), axis=0)
    stayed = ahead[::-1].cummin()[::-1]
    before = chances.shift()
    turns = [
        (player, (at := stayed[player].idxmax()), before.at[at, player], chances.at[at, player])
        for player in chances.columns[stayed.any()]
    ]
    return pd.DataFrame(turns, columns=["player", "round", "before", "after"]).set_index("player")
