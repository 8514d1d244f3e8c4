"""How well the models predict, next to their baselines, and whether their intervals hold."""

import warnings
from collections import defaultdict
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats as scipy_stats

from benchmarks.clubs import first_games
from benchmarks.measure import report, sized
from boerenstats import read, stats
from boerenstats.stats.rating import chance_to_beat
from boerenstats.stats.skill import Skills
from tests.real import FOLDER
from tests.stats.clubs import simulate, true_ratings, weekly_club, with_habit
from tests.stats.test_findings import claims_among_equals

GAMES = sized(60, 22)  # of a simulated club
WARM_UP = 20  # games that are only learnt from


def backtest(rounds, finishes, warm_up=WARM_UP):
    """A row for each pair of players and each chance to win, foretold from earlier games only."""
    games = [game for _, game in rounds.groupby("game", sort=False)]
    elo, pairs, chances = defaultdict(float), [], []
    for number, game in enumerate(games):
        totals = stats.results(game).set_index("player")["total"]
        expected = {
            (a, b): 1 / (1 + 10 ** ((elo[b] - elo[a]) / 400))
            for a, b in combinations(totals.index, 2)  # `a` ended at least level with `b`
        }
        if number >= warm_up:
            history = pd.concat(games[:number])
            skills = Skills.of(history)
            pairs += [
                (number, chance_to_beat(skills, a, b), by_elo)
                for (a, b), by_elo in expected.items()
                if totals[a] > totals[b]
            ]
            chances.append(forecasts(game, history, totals, finishes).assign(game=number))
        for (a, b), chance in expected.items():
            step = 32 / (len(totals) - 1) * ((1 if totals[a] > totals[b] else 0.5) - chance)
            elo[a], elo[b] = elo[a] + step, elo[b] - step
    return pd.DataFrame(pairs, columns=["game", "ours", "baseline"]), pd.concat(chances)


def forecasts(game, history, totals, finishes):
    """Our chances and those of pooled draws after each round but the last, and who did win."""
    ours = stats.win_chances(game, history, finishes=finishes).iloc[:-1]
    standing = game.pivot(index="round", columns="player", values="total")[ours.columns]
    rng, pool = np.random.default_rng(0), history["points"].to_numpy()
    ends, pooled = np.zeros((finishes, len(ours.columns))), {}
    for number in ours.index[::-1]:
        ends += rng.choice(pool, ends.shape)
        finish = ends + standing.loc[number].fillna(-np.inf).to_numpy()
        first = finish == finish.max(axis=1, keepdims=True)
        pooled[number] = (first / first.sum(axis=1, keepdims=True)).mean(axis=0)
    won = (totals == totals.max()).reindex(ours.columns, fill_value=False)
    columns = {
        "round": ours.index.repeat(len(won)),
        "ours": ours.to_numpy().ravel(),
        "baseline": np.ravel([pooled[number] for number in ours.index]),
        "happened": np.tile(won / won.sum(), len(ours)),
    }
    return pd.DataFrame(columns)


def compare(what, losses):
    """Report our mean loss less the baseline's, with an interval that treats games as the units."""
    gaps = (losses["ours"] - losses["baseline"]).groupby(level="game").agg(["sum", "size"])
    gap = gaps["sum"].sum() / gaps["size"].sum()
    error = (gaps["sum"] - gap * gaps["size"]).sem() / gaps["size"].mean()
    low, high = scipy_stats.t.interval(0.95, len(gaps) - 1, gap, error)
    ours, baseline = losses.mean()
    detail = f"{ours:.4f} against {baseline:.4f}; paired 95% interval {low:+.4f} to {high:+.4f}"
    report(what, gap, detail=detail)


def judge(name, clubs, *, finishes=1000, warm_up=WARM_UP):
    """Compare both models with their baselines, over these clubs."""
    tested = [backtest(club, finishes, warm_up) for club in clubs]
    pairs, chances = (
        pd.concat(part.assign(game=part["game"] + 1000 * n) for n, part in enumerate(parts))
        for parts in zip(*tested, strict=True)
    )
    compare(f"{name}: log loss of beats, less Elo's", -np.log(pairs.set_index("game")))
    errors = chances[["ours", "baseline"]].sub(chances["happened"], axis=0) ** 2
    brier = errors.groupby([chances["game"], chances["round"]]).sum()
    compare(f"{name}: Brier score of win_chances, less pooled draws'", brier)
    favourites(name, chances)
    return pairs, chances


def favourites(name, chances):
    """Report how much less often those given over 50% won, with games as the units of its error."""
    backed = chances[chances["ours"] > 0.5]
    gaps = (backed["ours"] - backed["happened"]).groupby(backed["game"]).agg(["sum", "size"])
    gap = gaps["sum"].sum() / len(backed)
    error = (gaps["sum"] - gap * gaps["size"]).sem() / gaps["size"].mean()
    said, won = backed[["ours", "happened"]].mean()
    detail = f"given {said:.3f}, won {won:.3f}; 95% margin {1.96 * error:.3f}, {len(gaps)} games"
    report(f"{name}: the favourites' chance, less their wins", gap, detail=detail)


def calibration(name, said, happened, edges):
    """Print how often things happened, by the chance that they were given."""
    table = pd.DataFrame({"said": np.asarray(said), "happened": np.asarray(happened)})
    bands = table.groupby(pd.cut(table["said"].rename(name), edges, include_lowest=True))
    print(bands.mean().assign(count=bands.size()).round(3).to_string())


def real_club():
    path = FOLDER / "games" / "weekly-club.csv"
    if not path.exists():
        print("real club: skipped, since its games are not on this machine")
        return
    weekly = first_games(weekly_club(path), sized(None, GAMES))
    pairs, chances = judge("real club", [weekly], finishes=10_000)
    favourite = np.maximum(pairs["ours"], 1 - pairs["ours"])
    happened = (1 + np.sign(pairs["ours"] - 0.5)) / 2
    calibration("beats", favourite, happened, [0.5, 0.55, 0.6, 0.65, 1])
    calibration("win_chances", chances["ours"], chances["happened"], [0, 0.05, 0.15, 0.3, 0.5, 1])
    with warnings.catch_warnings(action="ignore"):  # in this game a trick may go to nobody
        wizard = first_games(read(path.with_name("wizard-club.csv")), sized(None, 3))
    _, of_wizard = judge("Wizard club", [wizard], finishes=10_000, warm_up=1)
    _, early = backtest(first_games(weekly, sized(WARM_UP, 3)), 10_000, 1)
    favourites("real club, its first games", early)
    of_wizard["game"] += 1000
    favourites("both clubs, all games", pd.concat([early, chances, of_wizard]))


def intervals(clubs):
    """How often the intervals hold the truth, and how often one of equals is called best."""
    rng = np.random.default_rng(1)
    for games, spread in ((5, 0.08), (20, 0.04), (20, 0.08), (20, 0.15), (100, 0.08)):
        held = []
        for seed in range(clubs):
            rates = rng.normal(0.55, spread, 8).clip(0.05, 0.95)
            club = simulate(rates, games, seed=seed)
            rated, accurate = stats.ratings(club), stats.accuracy(club)
            truth = true_ratings(rates)
            true_rating = truth[rated.index] - truth[rated.index].mean()
            true_rate = pd.Series(rates, truth.index)[accurate.index]
            held.append(
                (
                    true_rating.between(rated["low"], rated["high"]).mean(),
                    true_rate.between(accurate["low"], accurate["high"]).mean(),
                )
            )
        for what, share in zip(("ratings", "hit rates"), np.mean(held, axis=0), strict=True):
            report(f"{games} games, skills ±{spread}: intervals of {what} that hold", share)
    equals = [stats.ratings(simulate([0.55] * 6, 30, seed=seed)) for seed in range(clubs)]
    called = np.mean([table["best"].max() >= 0.95 for table in equals])
    above = np.mean([table["low"].max() > 0 for table in equals])
    report("equal players: clubs where someone is 95% sure to be best", called)
    report("equal players: clubs where someone is surely above average", above)


def luck(clubs):
    """How often the leaderboard's interval holds, and luck passes for skill or for a change."""
    for rates, table, games in (([0.55] * 10, 8, 20), (np.linspace(0.45, 0.65, 8), 4, 30)):
        truth = stats.leaderboard(simulate(rates, sized(20_000, 50), table=table, seed=clubs))[
            "beaten"
        ]
        steady = [simulate(rates, games, table=table, seed=seed) for seed in range(clubs)]
        boards = pd.concat(map(stats.leaderboard, steady))
        held = truth[boards.index].between(boards["low"], boards["high"]).mean()
        report(f"tables of {table}: intervals of the leaderboard that hold", held, at_least=0.93)
        changed = [(t["low"] * t["high"] > 0).any() for t in map(stats.form_change, steady)]
        report(f"tables of {table}: steady clubs told of a change", np.mean(changed), at_most=0.08)
    for question, claims in claims_among_equals(clubs).items():
        report(f"equal players: clubs with a claim on {question}", claims / clubs, at_most=0.08)
    for games in (8, 40):
        shares = (stats.skill_share(simulate([0.5] * 6, games, seed=n)) for n in range(clubs))
        told = np.mean([table["low"].max() > 0 for table in shares])
        report(f"{games} games of coin flips: told that skill counts", told, at_most=0.05)


def habits(clubs):
    """How often a habit is found where there is none, and where there is one."""
    for players, games in ((4, 20), (6, 80), (12, 80), (6, 400)):
        rates = np.linspace(0.35, 0.8, players)
        alarms = [len(stats.habits(simulate(rates, games, seed=seed))) > 0 for seed in range(clubs)]
        report(f"{players} players, {games} games: told of a habit", np.mean(alarms), at_most=0.1)
    for players, cards in ((4, 6), (4, 7), (4, 8), (6, 6)):
        found = []
        for seed in range(clubs):
            club = simulate([0.6] * players, 80 * players // 4, seed=seed)
            table = stats.habits(with_habit(club, club["cards"] >= cards, -0.2), players=["P0"])
            found.append("big_hands" in set(table["situation"]))
        name = f"{players} players, 20 points fewer from {cards} cards over 80 games: missed"
        report(name, 1 - np.mean(found), at_most=0.25)


def main():
    real_club()
    skills = [
        np.random.default_rng(seed).normal(0.55, 0.1, 8).clip(0.1, 0.9)
        for seed in range(sized(16, 1))
    ]
    judge("skills differ", [simulate(r, GAMES, seed=n) for n, r in enumerate(skills)])
    falling = {"hands": range(10, 0, -1), "stakes": True}
    judge(
        "skills and stakes differ",
        [simulate(r, GAMES, seed=n, **falling) for n, r in enumerate(skills)],
    )
    judge(
        "only stakes differ",
        [simulate([0.55] * 8, GAMES, seed=n, **falling) for n in range(sized(6, 1))],
    )
    intervals(sized(200, 1))
    luck(sized(400, 1))
    habits(sized(400, 1))
