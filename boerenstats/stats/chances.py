"""Who will win?"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import zip_longest

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import FrameError
from boerenstats.scoring.places import claim_of, parted
from boerenstats.scoring.points import undoubled
from boerenstats.scoring.rules import fixed_trump
from boerenstats.scoring.validation import whole
from boerenstats.scoring.which_game import WhichGame
from boerenstats.stats.columns import deals_of, numbers, scored, typed
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games, resting_in, tie_break_in
from boerenstats.stats.outcomes import Law, Outcomes, seen_in
from boerenstats.stats.selecting import PickedGame, round_by_round, rule_of
from boerenstats.stats.skill import Skills, daily_form, edges, performances
from boerenstats.stats.sources import Source

FINISHES = 10_000

# A round's fortune is a normal number, shifted by skill, which picks a quantile of the points.
# It is counted in whole steps, so that a simulated round takes a look-up.
_STEPS, _REACH = 64, 4  # steps in a standard deviation, and deviations either way
_FORTUNES = np.arange(-_REACH * _STEPS, _REACH * _STEPS + 1) / _STEPS
_DENSITY = special.softmax(-(_FORTUNES**2) / 2)


class Forecaster:
    """What earlier games teach about the players and the points. Keep one for a whole game."""

    def __init__(self, history: pd.DataFrame | None = None) -> None:
        self._history = Games(pd.DataFrame() if history is None else history)
        self._skills = Skills.fit(performances(self._history)).sceptical()
        self._form = daily_form(self._history, self._skills)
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

        Players who tie for first share that finish, unless the tie-break parts them; of made bids
        it counts only those so far. A hand size of 0 is one that is not known.
        `trumps` has the trump of each upcoming round, where the rules fix it. Those `resting`
        play no more rounds, and keep their totals.
        """
        ends = np.array(list(totals.values()), dtype=float)[:, None]
        tie_break, made = tie_break_in(played)
        last = _last_points(played, totals) if tie_break else ends
        if upcoming:
            dealt = np.array([player not in resting for player in totals])
            size, outcomes = int(dealt.sum()), cache(partial(self._outcomes, played))

            @cache
            def law(cards: int, trump: str | None) -> Law:
                rule, times = scoring, 1
                if scoring and scoring.double and trump:  # it is known whether this round doubles
                    rule, times = undoubled(scoring), 1 + (trump == scoring.double)
                plain = outcomes(rule).law(cards, size, special.ndtr(_FORTUNES))
                return plain._replace(points=times * plain.points)

            laws = [law(cards, trump) for cards, trump in zip_longest(upcoming, trumps)]
            rng = np.random.default_rng(seed)
            mean, variance = self._skill_tonight(played, [p for p in totals if p not in resting])
            skill = rng.normal(mean[:, None], np.sqrt(variance)[:, None], (size, finishes))
            ends = np.repeat(ends, finishes, axis=1)
            last = np.zeros(ends.shape)
            to_come, last[dealt] = _still_to_score(laws, skill, rng)
            ends[dealt] += to_come
        so_far = np.array([made.get(player, 0) for player in totals])[:, None]
        ends = parted(ends, claim_of(tie_break, made=so_far, last_points=last))
        first = ends == ends.max(axis=0)
        return dict(zip(totals, (first / first.sum(axis=0)).mean(axis=1).tolist(), strict=True))

    def _outcomes(self, played: pd.DataFrame, scoring: Scoring | None) -> Outcomes:
        if scoring not in self._seen:
            self._seen[scoring] = seen_in(self._history, scoring)
        tonight = seen_in(Games(played, whole=False), scoring)
        return Outcomes(np.vstack([self._seen[scoring], tonight]), scoring)

    def _skill_tonight(self, played: pd.DataFrame, players: list[str]) -> tuple[Floats, Floats]:
        """The mean and variance of each player's skill and form, with tonight's rounds taken in."""
        mean, variance = np.transpose([self._skills.belief(player) for player in players])
        edge, _ = edges(scored(played), deals_of(played).to_numpy(), np.zeros(len(played), np.intp))
        theirs = np.equal.outer(np.array(players, object), typed(played, "player").to_numpy())
        count, lead = theirs.sum(axis=1), theirs @ edge
        variance, luck = variance + self._form, 1 - self._form
        gain = variance / (count * variance + luck)
        return mean + gain * (lead - count * (mean - mean.mean())), gain * luck


def _last_points(played: pd.DataFrame, players: Iterable[str]) -> Floats:
    """A column of these players' points in the latest round."""
    latest = played[played["round"] == played["round"].max()].set_index("player")["points"]
    return np.array([[latest.get(player, 0)] for player in players], dtype=float)


def _still_to_score(
    laws: list[Law], skill: Floats, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Simulated points by player and finish: over rounds with these `laws`, and in the last."""
    # Skill is in spreads of points. A shift in fortune moves the points by a little less.
    spread = sum(np.sqrt(np.cov(law.points, aweights=_DENSITY, ddof=0)) for law in laws)
    slope = sum(_DENSITY @ (law.points * _FORTUNES) for law in laws)
    gain = spread / slope if slope > 1e-9 else 1
    middle = (_STEPS * (_REACH + gain * skill) + 0.5).astype(np.float32)
    points, others = np.zeros(skill.shape), max(len(skill) - 1, 1)
    last = points
    for at, law in enumerate(reversed(laws)):  # so that a round keeps its luck between forecasts
        # The players share one set of tricks, so their fortunes are correlated.
        tie = float(np.clip(law.correlation * gain**2, -1 / others, 1))
        own, shared = _STEPS * (1 - tie) ** 0.5, _STEPS * max(1 + others * tie, 0) ** 0.5
        luck = rng.standard_normal(skill.shape, dtype=np.float32)
        fortune = middle + own * luck + (shared - own) * luck.mean(axis=0)
        points += law.points.take(fortune.astype(np.intp), mode="clip")
        if not at:
            last = points.copy()
    return points, last


@documented
def win_chances(
    rounds: Source,
    history: Source | None = None,
    *,
    game: WhichGame | None = None,
    upcoming: Iterable[int] | None = None,
    finishes: int = FINISHES,
    seed: int = 0,
) -> pd.DataFrame:
    """Each player's chance to win one game, as it stood after each round.

    Of later rounds it knows the hand sizes, and the trumps that the rules of a `Game` fix. Whoever
    is not in a round has no chance after it, unless they have a place without playing on.

    Args:
        finishes: How many times the rest of the game is played out after each round.

    Returns:
        A row for each round and a column for each player.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.win_chances(game).loc[1].idxmax()
        'Anna'
    """
    finishes = whole(finishes, "finishes", 1, 1_000_000)
    return chances_after_each_round(PickedGame(rounds, game), history, upcoming, finishes, seed)


def chances_after_each_round(
    picked: PickedGame,
    history: Source | None,
    upcoming: Iterable[int] | None,
    finishes: int,
    seed: int,
) -> pd.DataFrame:
    """`win_chances` of a game that has been picked."""
    rows, to_come = round_by_round(picked.whole_rows), picked.to_come(upcoming)
    if to_come is None:
        raise FrameError("stats.no_upcoming")
    forecast = partial(Forecaster(picked.others(history)).chances, finishes=finishes, seed=seed)
    cards = pd.Series(numbers(rows, "cards")).groupby(rows["round"]).max().fillna(0).astype(int)
    hands, trumps = [*cards, *to_come], list[str | None]()
    if picked.game:
        trumps = [fixed_trump(picked.game.rules, n, len(hands)) for n in range(1, len(hands) + 1)]
    table = []
    for done, (number, now) in enumerate(rows.groupby("round"), start=1):
        played = rows[rows["round"] <= number]
        if done == len(hands):  # the end, where someone who sat out may have a place
            now = pd.concat([rows[rows["placed"]], now])
        resting = resting_in(played, len(hands))
        totals = dict(zip(now["player"], now["total"], strict=True)) | resting
        later = partial(forecast, played, totals, hands[done:], trumps=trumps[done:])
        table.append(later(scoring=rule_of(played), resting=resting))
    players = pd.Index(rows["player"].unique(), name="player")
    return pd.DataFrame(table, index=cards.index, columns=players, dtype=float).fillna(0.0)


@documented
def turning_round(chances: Source, *, game: WhichGame | None = None) -> pd.DataFrame:
    """The round after which the winner stayed the favourite.

    Args:
        chances: The table of `win_chances`, or anything that it takes as its `rounds`.

    Returns:
        A row for each winner, or for the favourite of a game under way: that `round`, and their
        chance `before` and `after` it.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 5]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.record(bids=[0, 5], tricks=[0, 5])
        >>> game.adjust("Anna", -10)
        >>> bs.stats.turning_round(game)["round"].to_dict()
        {'Bram': 2}
    """
    if not isinstance(chances, pd.DataFrame) or {"game", "round", "player"} <= set(chances):
        chances = win_chances(chances, game=game)
    ahead = chances.eq(chances.max(axis=1), axis=0)
    stayed = ahead[::-1].cummin()[::-1]
    before, turns = chances.shift(), []
    for player in chances.columns[stayed.any()]:
        at = stayed[player].idxmax()
        turns.append((player, at, before.at[at, player], chances.at[at, player]))
    return pd.DataFrame(turns, columns=["player", "round", "before", "after"]).set_index("player")
