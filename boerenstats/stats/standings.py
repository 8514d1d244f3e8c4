"""Who leads, and who is whose nemesis?"""

import numpy as np
import pandas as pd

from boerenstats.stats.columns import Flags, Ints, Players, chosen, hits, scored
from boerenstats.stats.intervals import ratio, wilson
from boerenstats.stats.season import Season

FORM_GAMES = 5
_ENOUGH_GAMES = 5


def results(rounds: pd.DataFrame) -> pd.DataFrame:
    """The final standings of each finished game. Ties share a place, and whoever left has none.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    >>> game.record(bids=[1, 1], tricks=[0, 1])
    >>> bs.stats.results(game.rounds)[["place", "player", "total"]]
       place player  total
    0      1   Bram     12
    1      2   Anna     -2
    """
    season = Season(rounds)
    finals = season.finals
    game, player = finals["game"].to_numpy(), finals["player"].to_numpy()
    named = {"game": season.ids[game], "date": season.dates[game], "place": finals["place"]}
    return pd.DataFrame(named | {"player": season.players[player], "total": finals["total"]})


def leaderboard(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """Every player's record, ranked by the share of opponents that they finished above.

    That share, `beaten` (from `low` to `high`), means the same at any table, for any length of
    game and under any rule. `form` is the same over a player's last five games. `par_wins` are
    the wins that luck alone would bring. `hit_rate` is over `bids`, unfinished games included.
    Players with too few games to judge are `provisional`, and come last.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.leaderboard(game.rounds)[["games", "wins", "beaten", "hit_rate"]]
            games  wins  beaten  hit_rate
    player
    Anna        1     1     1.0       1.0
    Bram        1     0     0.0       0.0
    """
    season = Season(rounds)
    finals, everyone = season.finals, len(season.players)
    placed, won = finals["player"].to_numpy(), finals["place"].to_numpy() == 1
    beaten = finals["beaten"].to_numpy()
    contested = ~np.isnan(beaten)
    recent = contested & (finals.groupby("player").cumcount(ascending=False) < FORM_GAMES)
    winners = np.bincount(finals["game"], won)[finals["game"]]
    hit, counts = hits(rounds), season.counts

    def total(whose: np.ndarray, values: object = None) -> np.ndarray:
        return np.bincount(whose, None if values is None else np.asarray(values), everyone)

    games, bids = total(placed), total(season.player, ~np.isnan(hit))
    shares, contests = total(placed[contested], beaten[contested]), total(placed[contested])
    low, high = wilson(shares, contests)
    table = pd.DataFrame(
        {
            "games": games,
            "wins": total(placed[won]),
            "beaten": ratio(shares, contests),
            "low": low,
            "high": high,
            "form": ratio(total(placed[recent], beaten[recent]), total(placed[recent])),
            "par_wins": total(placed, winners / finals["size"]).astype(float),
            "mean_place": ratio(total(placed, finals["place"]), games),
            "points_per_round": ratio(
                total(season.player, scored(rounds) * counts), total(season.player, counts)
            ),
            "bids": bids.astype("int64"),
            "hit_rate": ratio(total(season.player, hit == 1), bids),
        },
        index=season.players,
    )
    return ranked(table, chosen(season.players, players), "beaten", "wins")


def enough_games(games: Ints) -> float:
    """How many games it takes to be judged: five, or half of the most that anyone has."""
    return float(np.clip(games.max(initial=0) / 2, 1, _ENOUGH_GAMES))


def ranked(table: pd.DataFrame, asked: Flags, *measures: str) -> pd.DataFrame:
    """The `asked` players, best first. With few `games`, next to anyone's, one is `provisional`."""
    enough = enough_games(table["games"].to_numpy())
    keys = ["provisional", *measures, "games", "player"]
    rising = [key in ("provisional", "player") for key in keys]
    return table.assign(provisional=table["games"] < enough)[asked].sort_values(
        keys, ascending=rising
    )


def head_to_head(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """How often each `player` finished above each `opponent`, in the games that they shared.

    `share` counts a tie as half, and has the interval `low` to `high`. A player's `nemesis` is
    the opponent who most surely has the better of them.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.head_to_head(game.rounds).loc["Bram", ["games", "wins", "losses", "nemesis"]]
              games  wins  losses  nemesis
    opponent
    Anna          1     0       1     True
    """
    season = Season(rounds)
    finals = season.finals[["game", "player", "place"]]
    pairs = finals.merge(finals.set_axis(["game", "opponent", "theirs"], axis=1), on="game")
    asked = chosen(season.players, players)[pairs["player"]]
    pairs = pairs[asked & (pairs["player"] != pairs["opponent"])]
    ahead = pairs["theirs"] - pairs["place"]
    outcomes = pd.DataFrame(
        {"games": 1, "wins": ahead > 0, "ties": ahead == 0, "losses": ahead < 0}
    )
    table = outcomes.groupby([pairs["player"], pairs["opponent"]]).sum()
    names = [season.players[table.index.get_level_values(level)] for level in (0, 1)]
    table = table.set_axis(pd.MultiIndex.from_arrays(names, names=table.index.names)).sort_index()
    above = table["wins"] + table["ties"] / 2
    low, high = wilson(above, table["games"])
    table = table.assign(share=above / table["games"], low=low, high=high)
    worry = table["high"].where(table["losses"] > table["wins"])
    return table.assign(nemesis=worry == worry.groupby("player").transform("min"))
