"""Games for the tests and benchmarks of the statistics: written out, simulated, or real."""

from functools import cache

import numpy as np
import pandas as pd

import boerenstats as bs
from boerenstats.scoring.frame import conform

STANDARD = bs.Scoring()


def sheet(game="g", *, finished=True, date=None, **points):
    """A game from each player's points by round. None is a round that they did not play."""
    rows = [
        (number, player, scored)
        for number, line in enumerate(zip(*points.values(), strict=True), start=1)
        for player, scored in zip(points, line, strict=True)
        if scored is not None
    ]
    frame = pd.DataFrame(rows, columns=["round", "player", "points"])
    total = frame.groupby("player")["points"].cumsum()
    return conform(frame.assign(game=game, date=date, adjustment=0, total=total, finished=finished))


def sheets(points):
    """Many games of A and B at once, from their points by game, player and round."""
    game, player, number = np.indices(np.shape(points)).reshape(3, -1)
    columns = {"game": game, "round": number + 1, "player": np.array(["A", "B"])[player]}
    frame = pd.DataFrame(columns | {"points": np.ravel(points), "adjustment": 0, "finished": True})
    return conform(added_up(frame))


def season(*games):
    """Several games as one frame."""
    return pd.concat(games, ignore_index=True)


def played(players, *rounds, scoring="standard", hook=False, **details):
    """A whole game from a pair of bids and tricks for each round."""
    rules = bs.Rules(scoring, [sum(tricks) for _, tricks in rounds], hook=hook)
    game = bs.Game(players, rules, **details)
    for bids, tricks in rounds:
        game.record(bids, tricks)
    return game.rounds


def simulate(hit_rates, games, *, table=4, hands=range(1, 11), stakes=False, seed=0):
    """A club in which each player makes their bid with a known chance, and else is one off.

    With `stakes`, a round's points count once for every card, under a rule that is not named.
    """
    rng, rates, hands = np.random.default_rng(seed), np.asarray(hit_rates), np.asarray(hands)
    game, number, seat = np.indices((games, len(hands), table))
    player = rng.random((games, len(rates))).argsort(axis=1)[game, seat]
    cards = hands[number]
    tricks = rng.multinomial(cards[:, :, 0], [1 / table] * table)
    hit = rng.random(game.shape) < rates[player]
    high = (tricks == 0) | ((tricks < cards) & (rng.random(game.shape) < 0.5))
    bid = np.where(hit, tricks, np.where(high, tricks + 1, tricks - 1))
    points = STANDARD.points(bid, tricks) * (cards if stakes else 1)
    position = (seat - number) % table + 1
    columns = {
        "game": np.array([f"game-{n}" for n in range(games)], dtype=object)[game],
        "date": np.datetime64("2020-01-01")
        + game * min(7, 3650 / games) // 1 * np.timedelta64(1, "D"),
        "round": number + 1,
        "cards": cards,
        "player": np.array([f"P{n}" for n in range(len(rates))], dtype=object)[player],
        "position": position,
        "dealer": position == table,
        "bid": bid,
        "tricks": tricks,
        "hit": hit,
        "points": points,
        "total": points.cumsum(axis=1),
    }
    frame = pd.DataFrame({name: values.ravel() for name, values in columns.items()})
    rule = None if stakes else str(STANDARD)
    return conform(frame.assign(adjustment=0, finished=True, hook=False, scoring=rule))


def with_habit(rounds, where, change, *, player="P0"):
    """The rounds with one player's hit rate lowered by `-change` in those rows. Points follow."""
    theirs = (where & (rounds["player"] == player)).to_numpy(bool)
    hit = rounds["hit"].to_numpy(bool)
    rng = np.random.default_rng(rounds["tricks"].head(20).tolist())
    spoilt = theirs & hit & (rng.random(len(rounds)) < -change / hit[theirs].mean())
    high = (rounds["tricks"] == 0) | (
        (rounds["tricks"] < rounds["cards"]) & (rng.random(len(rounds)) < 0.5)
    )
    bid = rounds["bid"].mask(spoilt, rounds["tricks"] + np.where(high, 1, -1))
    points = STANDARD.points(bid.to_numpy(int), rounds["tricks"].to_numpy(int))
    return added_up(rounds.assign(bid=bid, hit=hit & ~spoilt, points=points))


def true_ratings(hit_rates, *, table=4, hands=range(1, 11)):
    """What `simulate` makes each player score a round above the average player."""
    made_over_missed = 10 + 2 * np.mean(hands) / table + 2
    ratings = (np.asarray(hit_rates) - np.mean(hit_rates)) * made_over_missed
    return pd.Series(ratings, index=[f"P{n}" for n in range(len(ratings))])


def weekly_club(path):
    """The rounds frame of the real club whose file has bids, hits and points."""
    frame = pd.read_csv(path, encoding="utf-8")
    total = frame.groupby(["game", "player"])["points"].cumsum()
    return conform(
        frame.assign(hit=frame["hit"] == "yes", adjustment=0, total=total, finished=True)
    )


@cache
def ragged():
    """The awkward frames that every statistic and chart has to take, by name."""
    whole = simulate([0.4, 0.5, 0.6, 0.7, 0.5], 6, hands=[1, 2, 3, 4])
    comings = bs.Game(["Anna", "Bram", "Cas"], bs.Rules("wizard", [1, 2, 3, 2]), date="2020-01-09")
    comings.record([1, 0, 0], [1, 0, 0], trump="hearts")
    comings.join("Daan", start="lowest")
    comings.record([1, 0, 1, 1], misdeal="Cas")
    comings.leave("Anna")
    comings.record([1, 1, 0], [1, 2, 0])
    comings.record([2, 1, 0], [2, 0, 0])
    guests = simulate([0.5] * 4, 36, hands=[2, 3])
    guests["player"] = guests["player"].mask(guests["player"] == "P3", "Guest " + guests["game"])
    holes = whole.copy()
    for at, name in enumerate(["bid", "tricks", "hit", "position", "dealer", "cards", "hook"]):
        holes.loc[at::3, name] = None
    holes.loc[holes["game"] == "game-2", "date"] = None
    return {
        "no games": whole.iloc[:0],
        "one round": played(["Anna", "Bram"], ([1, 1], [1, 0])),
        "all tied": played(["Anna", "Bram"], *[([1, 1], [1, 1])] * 3),
        "comings and goings": comings.rounds,
        "unfinished": whole.assign(finished=False),
        "mixed rules": season(whole, comings.rounds),
        "forty players": guests,
        "holes": holes,
        "points only": whole[
            ["game", "round", "player", "adjustment", "points", "total", "finished"]
        ],
        "one player's rows": whole[whole["player"] == "P1"],
    }


def added_up(rounds):
    """The rounds with the totals that follow from their points."""
    return rounds.assign(total=rounds.groupby(["game", "player"])["points"].cumsum())
