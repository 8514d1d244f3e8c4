"""Reviewing a game beside playing it, and the coach's verdict on bots of known strength."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import pandas as pd

import boerenstats as bs
from benchmarks.measure import report, side_by_side, sized

LEVELS = ["expert", "regular", "beginner"]
GAMES = sized(40, 1)
MIDDLING = bs.Rules(schedule=sized([3, 4, 5, 6, 7, 8], [2, 3]))
TEN_ROUNDS = bs.Rules(max_cards=sized(10, 2), hook=True)


def main() -> None:
    for players in sized([2, 3, 4, 5], [2]):
        names = [
            f"{level} {n}" for n, level in enumerate(["beginner", *["expert"] * (players - 1)])
        ]
        experts = [name.replace("beginner", "expert") for name in names]
        play, review = side_by_side(
            partial(_played, experts, TEN_ROUNDS, 1),
            partial(_reviewed, _played(names, TEN_ROUNDS, 1), names[0], count()),
            repeats=2,
        )
        report(
            f"Reviewing a beginner's ten rounds over the expert playing all {players} seats",
            review / play,
            at_most=1,
            detail=f"{review:.1f} s and {play:.1f} s",
        )

    matches = [_played(LEVELS, MIDDLING, n) for n in range(GAMES)]
    moves = pd.concat(bs.play.review(match, level) for match in matches for level in LEVELS)
    columns = ["lost", "mistake", "points", "luck"]
    rounds = moves.groupby(["player", "game", "round"])[columns].sum().astype(float)
    for level in LEVELS:
        means, margins = rounds.loc[level].mean(), 1.96 * rounds.loc[level].sem()
        detail = ", ".join(f"{name} {means[name]:.2f} ± {margins[name]:.2f}" for name in columns)
        report(f"Points lost a round by the {level}", means["lost"], detail=detail)


def _reviewed(match: bs.play.Match, name: str, seeds: Iterator[int]) -> pd.DataFrame:
    """A review with a fresh seed, since the advice on a bid is remembered."""
    return bs.play.review(match, name, seed=next(seeds))


def _played(names: list[str], rules: bs.Rules, seed: int) -> bs.play.Match:
    """A game by the bots whose levels start these names. None has the coach's own seed."""
    match = bs.play.Match.shuffled(names, rules, seed=seed)
    while name := match.turn:
        match = match.after(bs.play.bot(name.split()[0], seed=1000 + seed)(match.view(name)))
    return match
