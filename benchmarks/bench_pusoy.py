"""Pusoy Dos: every five-card set of one deck, and the expert against the lowest legal hand."""

import time
from collections import Counter
from dataclasses import replace
from itertools import combinations

from scipy.stats import binomtest

from benchmarks.measure import report, sized
from boerenstats.play import pusoy
from boerenstats.play.cards import deck
from boerenstats.play.pusoy.comparisons import kind_of
from boerenstats.play.pusoy.rules import PRESETS

KNOWN_COUNTS = {
    "straight": 9180,
    "flush": 5112,
    "full_house": 3744,
    "four_of_a_kind": 624,
    "straight_flush": 36,
}
GAMES = sized({4: 300, 3: 100, 2: 50}, {4: 1})  # by the number of players


def main() -> None:
    _count_hands()
    for name, rules in PRESETS.items():
        for players, games in GAMES.items():
            _contest(name, replace(rules, play_on=False), players, games)


def _count_hands() -> None:
    sets = combinations(map(pusoy.PlayedCard, deck()[: sized(52, 10)]), 5)
    kinds = (kind_of(cards, pusoy.pickering) for cards in sets)
    counts = Counter(kind.name for kind in kinds if kind)
    wrong = sum(counts[name] != KNOWN_COUNTS.get(name) for name in {*counts, *KNOWN_COUNTS})
    report(
        "Kinds of five-card hands with a wrong count", wrong, at_most=0, detail=str(dict(counts))
    )


def _contest(name: str, rules: pusoy.Rules, players: int, games: int) -> None:
    bots = {"expert": "expert"} | {f"beginner {seat}": "beginner" for seat in range(1, players)}
    start = time.perf_counter()
    played = [pusoy.Game(bots, rules=rules, bots=bots, seed=seed) for seed in range(games)]
    seconds = (time.perf_counter() - start) / games
    wins = sum(game.round.out[0] == 0 for game in played)
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    report(
        f"Low end of the expert's share of wins, {name}, {players} players",
        low,
        at_least=1 / players,
        detail=f"{wins / games:.0%} of {games} games ({low:.0%} to {high:.0%}); "
        f"{1000 * seconds:.0f} ms a game",
    )
