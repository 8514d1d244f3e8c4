"""What are the records?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring.frame import TEXT, conform
from boerenstats.scoring.validation import whole
from boerenstats.scoring.which_game import WhichGame
from boerenstats.stats.columns import Players, hits, rows_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.feats import PACE_ROUNDS, Feats, all_feats, long_runs, open_runs, win_streaks
from boerenstats.stats.games import Games
from boerenstats.stats.selecting import PickedGame, one_game
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.text import Words, wrong_kind

# Records in points are kept for each scoring rule apart.
IN_POINTS = (
    "best_game",
    "worst_game",
    "best_round",
    "worst_round",
    "biggest_comeback",
    "biggest_win",
    "closest_finish",
    "best_pace",
    "worst_pace",
)
_WITHIN = {"made_run": "made_streak", "missed_run": "missed_streak"}  # each run, in one game
_OF_BIDS_IN_A_ROW = (*_WITHIN.values(), *_WITHIN)
RECORDS = (*IN_POINTS, *_OF_BIDS_IN_A_ROW, "win_streak", "most_perfect", "perfect_game")
_LOWEST_HOLDS = ("worst_game", "worst_round", "closest_finish", "worst_pace")
_OF_FINAL_TOTALS = ("best_game", "worst_game", "biggest_win", "closest_finish", "win_streak")
_DURING_A_GAME = ("best_round", "worst_round", "made_streak", "missed_streak")
_SHORTEST_NEWS = 3  # bids in a row that are worth telling when there is no record yet
_MOST_NAMES = 8  # that are spelt out of those who share a record
_LINE = {"record": TEXT, "row": "int64", "value": "int64", "times": "int64", "scoring": TEXT}
_LINE |= {"equalled_by": "object"}


@documented
def records(
    rounds: Source, *, players: Players = None, perfect_games: int | None = None
) -> pd.DataFrame:
    """The records of the finished games. Those in points are kept for each scoring rule apart.

    - `best_game`, `worst_game`: the final total of someone who played every round.
    - `best_pace`, `worst_pace`: the same for ten rounds, in a game of five or more.
    - `best_round`, `worst_round`: the points of one round.
    - `biggest_comeback`: the most that a winner was behind the leader.
    - `biggest_win`, `closest_finish`: the winner's margin.
    - `made_streak`, `missed_streak`: bids in a row in one game. A misdeal is skipped, and a
      result that is not known ends them.
    - `made_run`, `missed_run`: the same across games, unfinished ones too, if that is longer.
    - `win_streak`: wins in a row, of the games that the player was placed in.
    - `perfect_game`, `most_perfect`: every bid made, in two rounds or more; how many of those.

    Args:
        players: Give the personal records of these players.
        perfect_games: List only so many of the longest perfect games. By default all.

    Returns:
        A row for each `record` and each `player` who set it first, with its `value`, `game`,
        `date`, `round` and `scoring`. `equalled_by` names those who have reached it since, and
        `times` counts how often it was reached.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.records(game).loc["best_round", ["player", "value"]].to_dict()
        {'player': 'Anna', 'value': 12}
    """
    games = Games(rounds_of(rounds))
    return records_among(games, all_feats(games), players, perfect_games)


def records_among(
    games: Games, feats: Feats, players: Players, perfect_games: int | None
) -> pd.DataFrame:
    """`records` from their candidates, which serve for any number of players."""
    if players is not None:
        asked = rows_of(games.rounds, players)
        feats = {record: feat[asked[feat.index]] for record, feat in feats.items()}
    if perfect_games is not None:
        longest = whole(perfect_games, "perfect_games", 0)
        feats = feats | {"perfect_game": feats["perfect_game"].nlargest(longest)}
    return _without_lesser_runs(_book(games, feats))


def _without_lesser_runs(table: pd.DataFrame) -> pd.DataFrame:
    """A run across games is a record only if none within a game is as long."""
    longest = table["value"].groupby("record").max()
    within_a_game = longest.reindex(table.index.map(_WITHIN)).to_numpy()
    return table[~(table["value"].to_numpy() <= within_a_game)]


def _book(games: Games, feats: Feats) -> pd.DataFrame:
    """The table of `records`: the best of each record's candidates, and who was first."""
    of_game, scorings = pd.factorize(games.rules, use_na_sentinel=False)  # unknown is one too
    rule, lines = of_game[games.rows["game"]], []
    for record in sorted(feats, key=RECORDS.index):
        feat = feats[record]
        if record in IN_POINTS:
            for code, scoring in enumerate(scorings):
                lines += _holders(games, record, feat[rule[feat.index] == code], scoring)
        else:
            lines += _holders(games, record, feat, None)
    found = pd.DataFrame(lines, columns=list(_LINE)).astype(_LINE)
    table = games.named(games.rows.iloc[found["row"]].reset_index(drop=True)).join(found)
    columns = ["player", "value", "game", "date", "round", "times", "scoring", "equalled_by"]
    return table.set_index("record")[columns]


def _holders(games: Games, record: str, feat: pd.Series, scoring: str | None) -> list[object]:
    """A `_LINE` for whoever was first to reach the best of these candidates."""
    if record == "perfect_game" or feat.empty:
        return [(record, row, value, 1, scoring, ()) for row, value in feat.items()]
    value = feat.min() if record in _LOWEST_HOLDS else feat.max()
    rows = feat.index.to_numpy()[feat.to_numpy() == value]
    when = games.deal.to_numpy()[rows]
    first = rows[when == when.min()]
    players = games.rows["player"].iloc[rows[np.argsort(when, kind="stable")]].unique()
    later = tuple(players[len(first) :])
    return [(record, row, value, len(rows), scoring, later) for row in first]


class RecordBook:
    """The records of earlier games, to hold a new game against. Keep one for a whole game."""

    def __init__(self, history: pd.DataFrame) -> None:
        old = records(history, perfect_games=0)
        self._old = dict(zip(_kinds(old), old["value"], strict=True))
        for run, streak in _WITHIN.items():
            self._old.setdefault((run, ""), self._old.get((streak, "")))
        games, hit = Games(history, whole=False), hits(history)  # `records` has checked
        about = games.about.assign(scoring=games.rules, has_rounds=~games.totals_only)
        self._finished = about[about["finished"]]
        kept = ["game", "round", "player", "total", "finished", "date", "placed", "misdeal"]
        rows = conform(history, kept)
        self._finals = _placings(games)
        self._open_runs = rows.assign(hit=hit).iloc[open_runs(games, hit)]

    def broken(self, rounds: pd.DataFrame) -> pd.DataFrame:
        """`new_records` for one game."""
        rows = one_game(rounds)
        new = records(rows.assign(finished=True))
        if rows["finished"].all():
            new = _without_lesser_runs(pd.concat([new, *self._across_games(rows)]))
        else:
            new = new[new.index.isin(_DURING_A_GAME)]
        new["previous"] = pd.array([self._old.get(kind) for kind in _kinds(new)], "Int64")
        new["fresh"] = (new["round"] == rows["round"].max()) | ~new.index.isin(_DURING_A_GAME)
        news = [_is_news(line, rows["round"].min()) for line in new.itertuples()]
        return self.with_reach(new[np.array(news, dtype=bool)])

    def with_reach(self, new: pd.DataFrame) -> pd.DataFrame:
        """New records with the `games`, `since` and `other_rules` that they were held against."""
        days = [self._days_held_against(*kind) for kind in _kinds(new)]
        since = pd.array([each.min(skipna=False) for each in days], "datetime64[us]")
        rules = set(self._finished["scoring"].fillna(""))
        others = [record in IN_POINTS and bool(rules - {rule}) for record, rule in _kinds(new)]
        games = np.array([len(each) for each in days], "int64")
        return new.assign(games=games, since=since, other_rules=np.array(others, dtype=bool))

    def _across_games(self, rows: pd.DataFrame) -> list[pd.DataFrame]:
        """The runs of bids and of wins that this game has carried on."""
        bids = pd.concat([self._open_runs, rows.assign(hit=hits(rows))[list(self._open_runs)]])
        runs, wins = Games(bids), Games(pd.concat([self._finals, _placings(Games(rows))]))
        books = _book(runs, long_runs(runs, hits(bids))), _book(wins, win_streaks(wins))
        return [book[book["game"].isin(rows["game"])] for book in books]

    def _days_held_against(self, record: str, rule: str) -> pd.Series:
        """The dates of the earlier games in which this record could have been set."""
        same_rule = self._finished["scoring"].fillna("") == rule
        tells = self._finished["has_rounds"] | (record in _OF_FINAL_TOTALS)
        return self._finished["date"][tells & (same_rule | (record not in IN_POINTS))]


def _placings(games: Games) -> pd.DataFrame:
    """The shortest frame with the same places: a row for each, with a total that gives it."""
    rows = conform(games.rounds, ["game", "round", "player", "finished", "date"])
    total = -games.finals["place"].to_numpy()
    return rows.iloc[games.finals.index].assign(placed=True, total=total)


def _kinds(table: pd.DataFrame) -> list[tuple[str, str]]:
    """For each line of `records`, what it competes with: its record, under its rule."""
    return list(zip(table.index, table["scoring"].fillna(""), strict=True))


def _is_news(line: Any, first_round: int) -> bool:
    """Whether a line of this game's records, with its `previous` value, is worth telling."""
    if pd.notna(old := line.previous):
        return bool(line.value < old if line.Index in _LOWEST_HOLDS else line.value > old)
    # With no record to break, a feat must at least outdo the start of this game.
    if line.Index in _OF_BIDS_IN_A_ROW:
        return bool(line.value >= _SHORTEST_NEWS)
    return line.Index not in _DURING_A_GAME or bool(line.round > first_round)


@documented
def new_records(
    rounds: Source, history: Source | None = None, *, game: WhichGame | None = None
) -> pd.DataFrame:
    """The records that one game has broken.

    A game under way can break only those of rounds and of bids in a row.

    Returns:
        Rows as in `records`, with the `previous` value if there was one. `fresh` marks what fell
        in the latest round. It was held against so many `games`, played `since` that date.
        `other_rules` marks a record in points that left out games for their scoring rule.

    Example:
        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.record(bids=[0, 2], tricks=[0, 2])
        >>> bs.stats.new_records(game)[["player", "value", "fresh"]]
                   player  value  fresh
        record
        best_round   Bram     14   True
    """
    picked = PickedGame(rounds, game)
    return RecordBook(picked.others(history)).broken(picked.rows)


@documented
def record_sentences(table: pd.DataFrame, *, language: str | None = None) -> list[str]:
    """The records in words, each with its scoring rule if there are several.

    Args:
        table: What `records` or `new_records` gives.

    Returns:
        A sentence for each row.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.record_sentences(bs.stats.records(game), language="nl")[0]
        'Beste spel: Anna eindigde op 12 punten.'
    """
    words = Words(language)
    if not isinstance(table, pd.DataFrame) or "record" not in [*table.index.names, *table]:
        raise wrong_kind(table, "table", "a_table_from", function="records")
    lines = table.reset_index()
    in_points = lines[lines["record"].isin(IN_POINTS)]
    several = "scoring" in lines and in_points["scoring"].nunique(dropna=False) > 1
    return [_sentence(line, _title(line, several, words), words) for line in lines.itertuples()]


def _title(line: Any, several_rules: bool, words: Words) -> str:
    """A record's name. One in points says under which rule, lest it pass for the best of all."""
    name = words(f"records.{line.record}")
    if getattr(line, "other_rules", False):
        return words("records.under_this_rule", record=name)
    if not several_rules or line.record not in IN_POINTS:
        return name
    if pd.isna(line.scoring):
        return words("records.under_unknown_rule", record=name)
    short = line.scoring.removeprefix("made ").replace("/ missed ", "/ ", 1)  # as in any language
    return words("records.under_rule", record=name, rule=short)


def together(table: pd.DataFrame) -> pd.DataFrame:
    """`records` with one row for those who set the same in one game. Its `player` is a tuple."""
    lines = table.reset_index()
    same = lines.groupby(["record", "game", "value"], sort=False).ngroup()
    players = same.map(lines["player"].astype(object).groupby(same).agg(tuple))
    return lines.assign(player=players)[~same.duplicated()].set_index("record")


def feat_in_words(line: Any, words: Words) -> str:
    """What one line of `records.reset_index().itertuples()` achieved, without its title."""
    key = "dead_heat" if (line.record, line.value) == ("closest_finish", 0) else line.record
    players = line.player if isinstance(line.player, tuple) else (line.player,)
    said = words(
        f"records.{key}_{'shared' if len(players) > 1 else 'feat'}",
        player=some_names(players, words),
        value=_amount(line.record, line.value, words),
        round=line.round,
        count=abs(line.value),
    )
    later = getattr(line, "equalled_by", None)
    if not (isinstance(later, tuple) and later):
        return said
    return words("records.equalled", feat=said, players=some_names(later, words), count=len(later))


def some_names(names: Sequence[str], words: Words, most: int = _MOST_NAMES) -> str:
    """So many names at `most`, as in "Anna, Bram and 3 others"."""
    if len(names) > most:
        names = [*names[: most - 1], words("review.others", count=len(names) - most + 1)]
    return str(words.say(names))


def _amount(record: str, value: int, words: Words) -> str:
    """A record's value as it is said. A pace is said in points a round."""
    return words.number(value / PACE_ROUNDS, 1) if record.endswith("_pace") else words.number(value)


def _sentence(line: Any, title: str, words: Words) -> str:
    said = words("records.sentence", record=title, feat=feat_in_words(line, words))
    previous: Any = getattr(line, "previous", None)
    if pd.isna(previous):
        return said
    old = {"sentence": said, "previous": _amount(line.record, previous, words)}
    if not hasattr(line, "games"):
        return words("records.broken", **old)
    span = words("common.games", count=line.games)
    if pd.notna(getattr(line, "since", None)):
        span = words("records.since", games=span, month=words.date(line.since, "MMMM y"))
    return words("records.broken_in", span=span, **old)
