"""Who leads, and who is whose nemesis?"""

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.frame import TEXT
from boerenstats.stats.by_rule import under_the_usual_rule
from boerenstats.stats.columns import Flags, Ints, Players, chosen, hits, scored_when_finished
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.intervals import ratio, wilson
from boerenstats.stats.sources import Source, rounds_of

_FORM_GAMES = 5  # the latest games that make a player's form
_ENOUGH_GAMES = 5  # with so many, nobody is provisional
_NEMESIS_LUCK = 0.13  # a record must be about as rare between equals as three defeats out of three
_DECIMALS = 12  # that count in a ranking: a difference beyond them is an error of rounding


@documented
def results(rounds: Source) -> pd.DataFrame:
    """The final standings of each finished game. Ties share a place, and who left early has none.

    Returns:
        A row for each `game` and `player`, with the `date`, their `place` and their `total`.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[0, 1])
        >>> bs.stats.results(game)[["place", "player", "total"]]
           place player  total
        0      1   Bram     12
        1      2   Anna     -2
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    table = games.named(games.finals).reset_index(drop=True)
    return table[["game", "date", "place", "player", "total"]]


@documented
def leaderboard(rounds: Source, *, players: Players = None) -> pd.DataFrame:
    """Every player's record, ranked by the share of opponents that they finished above.

    That share means the same at any table, for any length of game and under any rule.

    Returns:
        A row for each player. `beaten` is that share, from `low` to `high`, and `form` the same
        over their last five `games`. Beside `wins` and `mean_place`, `par_wins` are the wins that
        luck alone would bring. `hit_rate` is over `bids`, unfinished games included.
        `points_per_round` are of the most played scoring rule. Players with too few games to judge
        are `provisional`, and come last.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.leaderboard(game)[["games", "wins", "beaten", "hit_rate"]]
                games  wins  beaten  hit_rate
        player
        Anna        1     1     1.0       1.0
        Bram        1     0     0.0       0.0
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    placed = _merits(games.finals).groupby(games.finals["player"], observed=False)
    sums, counts = placed.sum(), placed.count()
    means = sums / counts
    points = under_the_usual_rule(rounds, scored_when_finished(rounds))
    each_round = pd.DataFrame({"hit": hits(rounds), "points": points}, copy=False)
    played = each_round.groupby(games.rows["player"], observed=False)
    duels = ratio(counts["beaten"], means["luck"])  # that would tell as much as these games
    low, high = wilson(means["beaten"] * duels, duels)
    columns = {
        "games": counts["place"],
        "wins": sums["won"],
        "beaten": means["beaten"],
        "low": low,
        "high": high,
        "form": means["lately"],
        "par_wins": sums["par"],
        "mean_place": means["place"],
        "points_per_round": played["points"].mean(),
        "bids": played["hit"].count(),
        "hit_rate": played["hit"].mean(),
    }
    table = pd.DataFrame(columns).set_axis(games.players)
    return ranked(table, chosen(games.players, players), "beaten", "wins")


def _merits(finals: pd.DataFrame) -> pd.DataFrame:
    """For each of `Games.finals`, its `place` and what that is worth.

    That is whether it `won`, the `par` chance of that, the share of opponents `beaten`, and that
    share again as `lately` if the game counts for the player's form. `luck` is the variance of that
    share where every place is as likely, against that of a duel: a third at the largest tables.
    """
    game, place = finals["game"].to_numpy(), finals["place"]
    won, size = place == 1, np.bincount(game)[game]
    beaten = (size - place.groupby(game).rank()) / (size - 1)  # this rank takes a tie as half
    recent = finals.groupby("player", observed=False).cumcount(ascending=False) < _FORM_GAMES
    par, lately = np.bincount(game, won)[game] / size, beaten.where(recent)
    luck = np.where(beaten.notna(), ratio(size + 1, 3 * (size - 1)), np.nan)
    return place.to_frame().assign(won=won, par=par, beaten=beaten, lately=lately, luck=luck)


def enough_games(games: Ints) -> float:
    """How many games it takes to be judged: five, or half of the most that anyone has."""
    return float(np.clip(games.max(initial=0) / 2, 1, _ENOUGH_GAMES))


def ranked(table: pd.DataFrame, asked: Flags, *measures: str) -> pd.DataFrame:
    """The `asked` rows of a table by player, the highest `measures` first.

    Whoever has not `enough_games` is marked as `provisional`, and comes last.
    """
    table = table.assign(provisional=table["games"] < enough_games(table["games"].to_numpy()))
    keys = ["provisional", *measures, "games", "player"]
    rising = [key in ("provisional", "player") for key in keys]
    return table.loc[table[asked].round(_DECIMALS).sort_values(keys, ascending=rising).index]


@documented
def head_to_head(rounds: Source, *, players: Players = None) -> pd.DataFrame:
    """How often each player finished above each opponent, in the games that they shared.

    Returns:
        For each `player` and `opponent` their `games`, `wins`, `ties` and `losses`. `share` counts
        a tie as half, from `low` to `high`. A `nemesis` is the opponent who most surely has the
        better of a player, if any does so clearly: three games out of three, or five out of six.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.head_to_head(game).loc["Bram", ["games", "wins", "losses", "nemesis"]]
                  games  wins  losses  nemesis
        opponent
        Anna          1     0       1    False
    """
    rounds = rounds_of(rounds)
    games = Games(rounds)
    finals = games.finals[["game", "player", "place"]]
    asked = finals[finals["player"].isin(games.among(players))]
    pairs = asked.merge(finals.set_axis(["game", "opponent", "theirs"], axis=1), on="game")
    pairs = pairs[pairs["player"] != pairs["opponent"]]
    ahead = pairs["theirs"] - pairs["place"]
    pairs = pairs.assign(games=1, wins=ahead > 0, ties=ahead == 0, losses=ahead < 0)
    pair = ["player", "opponent"]
    meetings = pairs.groupby(pair, as_index=False, observed=True)
    table = meetings[["games", "wins", "ties", "losses"]].sum()
    table = table.astype(dict.fromkeys(pair, TEXT)).set_index(pair).sort_index()
    above = table["wins"] + table["ties"] / 2
    low, high = wilson(above, table["games"])
    table = table.assign(share=above / table["games"], low=low, high=high)
    by_luck = special.bdtr(table["wins"], table["wins"] + table["losses"], 0.5)
    worry = table["high"].where(by_luck < _NEMESIS_LUCK)
    return table.assign(nemesis=worry == worry.groupby("player").transform("min"))
