"""What are the records?"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import conform
from boerenstats.stats.columns import (
    Flags,
    Ints,
    Players,
    chosen,
    example_of,
    hits,
    misdeals,
    numbers,
    run_starts,
    scored,
)
from boerenstats.stats.season import Season
from boerenstats.stats.selecting import apart_from, the_game
from boerenstats.text import Words

# Records in points are kept for each scoring rule apart.
IN_POINTS = (
    "best_game",
    "worst_game",
    "best_round",
    "worst_round",
    "biggest_comeback",
    "biggest_win",
    "closest_finish",
)
RECORDS = (*IN_POINTS, "made_streak", "missed_streak", "win_streak", "perfect_game")
_LOWEST_HOLDS = ("worst_game", "worst_round", "closest_finish")
_DURING_A_GAME = ("best_round", "worst_round", "made_streak", "missed_streak")
_SHORTEST_RUN = 2
_SHORTEST_NEWS = 3


class _Feats(NamedTuple):
    """The candidates for one record: rows of the rounds frame, and what each achieved."""

    record: str
    rows: Ints
    values: Floats | Ints

    def among(self, keep: Flags) -> "_Feats":
        return _Feats(self.record, self.rows[keep], self.values[keep])


def records(rounds: pd.DataFrame, *, players: Players = None) -> pd.DataFrame:
    """The records of the finished games, each with its `player`, `value`, `game` and `date`.

    A record belongs to whoever set it first; `times` counts how often it was reached. Records in
    points are kept for each `scoring` apart. Every perfect game is listed. With `players`, these
    are their personal records.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.records(game.rounds).loc["best_round", ["player", "value"]].to_dict()
    {'player': 'Anna', 'value': 12}
    """
    season = Season(rounds)
    feats = [*_of_games(season), *_of_rounds(season), _win_streaks(season)]
    asked = chosen(season.players, players)[season.player]
    return _book(season, [feat.among(asked[feat.rows]) for feat in feats])


def _book(season: Season, feats: list[_Feats]) -> pd.DataFrame:
    # Two spellings of one rule are one rule; an unknown rule is one of its own.
    codes, texts = pd.factorize(season.scorings)
    spelt = pd.Series([*(str(Scoring.parse(text)) for text in texts), None], dtype="str")
    rules = spelt.array.take(codes)
    by_rule = pd.factorize(rules, use_na_sentinel=False)[0]
    lines = []
    for feat in sorted(feats, key=lambda feat: RECORDS.index(feat.record)):
        rule = by_rule[season.game[feat.rows]] * (feat.record in IN_POINTS)
        for code in np.flatnonzero(np.bincount(rule)):
            lines += _holders(season, feat.among(rule == code))
    found = pd.DataFrame(lines, columns=["record", "row", "value", "times"])
    found = found.astype({"record": "str", "row": "int64", "value": "int64", "times": "int64"})
    row = found["row"].to_numpy()
    game = season.game[row]
    columns = {
        "record": found["record"],
        "player": season.players[season.player[row]],
        "value": found["value"],
        "game": season.ids[game],
        "date": season.dates[game],
        "round": season.round[row],
        "times": found["times"],
        "scoring": pd.Series(rules.take(game)).where(found["record"].isin(IN_POINTS)),
    }
    return pd.DataFrame(columns).set_index("record")


def _holders(season: Season, feats: _Feats) -> list[tuple[str, int, float, int]]:
    record, rows, values = feats
    if record == "perfect_game":
        return [(record, row, value, 1) for row, value in zip(rows, values, strict=True)]
    value = values.min() if record in _LOWEST_HOLDS else values.max()
    rows = rows[values == value]
    first = rows[season.game[rows] == season.game[rows].min()]
    first = first[season.round[first] == season.round[first].min()]
    return [(record, row, value, len(rows)) for row in first]


def _of_games(season: Season) -> Iterator[_Feats]:
    finals = season.finals
    row, total, size = (finals[name].to_numpy() for name in ("row", "total", "size"))
    game, seat = season.game[row], season.seat[row]
    throughout = (
        np.bincount(season.seat)[seat] == np.bincount(season.game[example_of(season.table)])[game]
    )
    yield _Feats("best_game", row[throughout], total[throughout])
    yield _Feats("worst_game", row[throughout], total[throughout])

    won = (finals["place"].to_numpy() == 1) & (size > 1)
    margin = np.where(finals["level"] > 1, 0, total - np.roll(total, -1))
    yield _Feats("closest_finish", row[won], margin[won])
    yield _Feats("biggest_win", row[won & (margin > 0)], margin[won & (margin > 0)])

    running = numbers(season.rounds, "total")
    leader = np.full(season.table.max(initial=0) + 1, -np.inf)
    np.maximum.at(leader, season.table, running)
    behind = leader[season.table] - running
    trailed = np.flatnonzero(np.isin(season.seat, seat[won]) & (behind > 0))
    yield _Feats("biggest_comeback", trailed, behind[trailed])

    hit = hits(season.rounds)
    tables, (misdealt, _) = example_of(season.table), misdeals(season.rounds, hit)
    to_make = np.bincount(season.game[tables], ~misdealt[tables])[game]  # a misdeal spoils nothing
    perfect = (np.bincount(season.seat, hit == 1)[seat] == to_make) & (to_make >= _SHORTEST_RUN)
    yield _Feats("perfect_game", row[perfect], to_make[perfect])


def _of_rounds(season: Season) -> Iterator[_Feats]:
    rows = np.flatnonzero(season.counts)
    points = scored(season.rounds)[rows]
    yield _Feats("best_round", rows, points)
    yield _Feats("worst_round", rows, points)

    hit = hits(season.rounds)
    rows = rows[~np.isnan(hit[rows])]
    span = season.round.max(initial=0) - season.round.min(initial=0) + 1
    rows = rows[np.argsort(season.seat[rows] * span + season.round[rows], kind="stable")]
    yield _streaks("made_streak", rows, season.seat[rows], hit[rows] == 1)
    yield _streaks("missed_streak", rows, season.seat[rows], hit[rows] == 0)


def _win_streaks(season: Season) -> _Feats:
    finals = season.finals.sort_values("player", kind="stable")
    row, player, place = (finals[name].to_numpy() for name in ("row", "player", "place"))
    return _streaks("win_streak", row, player, place == 1)


def _streaks(record: str, rows: Ints, owner: Ints, success: Flags) -> _Feats:
    """Each unbroken run of successes, at the row where it ends."""
    starts = run_starts(owner, success)
    length = np.diff(starts, append=len(rows))
    runs = success[starts] & (length >= _SHORTEST_RUN)
    return _Feats(record, rows[(starts + length - 1)[runs]], length[runs])


class RecordBook:
    """The records of earlier games, to hold a new game against. Keep one for a whole game."""

    def __init__(self, history: pd.DataFrame) -> None:
        old = records(history).drop(index="perfect_game", errors="ignore")
        self._old = {_title(line): line.value for line in old.reset_index().itertuples()}
        wanted = ["game", "round", "player", "total", "finished", "date"]
        self._finals = conform(history.take(Season(history).finals["row"].to_numpy()), wanted)

    def broken(self, rounds: pd.DataFrame) -> pd.DataFrame:
        """`new_records` for one game."""
        rows = the_game(rounds)
        over = bool(rows["finished"].all())
        new = records(rows.assign(finished=True))
        if over:
            season = Season(pd.concat([self._finals, rows[list(self._finals)]], ignore_index=True))
            streaks = _book(season, [_win_streaks(season)])
            new = pd.concat([new, streaks[streaks["game"].isin(rows["game"])]])
        else:
            new = new[new.index.isin(_DURING_A_GAME)]
        lines = list(new.reset_index().itertuples())
        previous = pd.Series([self._old.get(_title(line)) for line in lines], dtype="Int64").array
        fresh = (new["round"] == rows["round"].max()).to_numpy() | ~new.index.isin(_DURING_A_GAME)
        news = [self._is_news(line, rows["round"].min()) for line in lines]
        return new.assign(previous=previous, fresh=fresh)[np.array(news, dtype=bool)]

    def _is_news(self, line: Any, first_round: int) -> bool:
        old = self._old.get(_title(line))
        if old is not None:
            return bool(line.value < old if line.record in _LOWEST_HOLDS else line.value > old)
        # With no record to break, a feat must at least outdo the start of this game.
        if line.record in ("made_streak", "missed_streak"):
            return bool(line.value >= _SHORTEST_NEWS)
        return line.record not in _DURING_A_GAME or bool(line.round > first_round)


def _title(line: Any) -> tuple[str, str | None]:
    return line.record, None if pd.isna(line.scoring) else line.scoring


def new_records(rounds: pd.DataFrame, history: pd.DataFrame | None = None) -> pd.DataFrame:
    """The `records` that one game has broken, each with the `previous` value if there was one.

    A game under way can break only those of rounds and of bids in a row. `fresh` marks what
    fell in the latest round.

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> game.record(bids=[0, 2], tricks=[0, 2])
    >>> bs.stats.new_records(game.rounds)[["player", "value", "fresh"]]
               player  value  fresh
    record
    best_round   Bram     14   True
    """
    return RecordBook(apart_from(history, the_game(rounds))).broken(rounds)


def record_sentences(table: pd.DataFrame, *, language: str | None = None) -> list[str]:
    """Each row of `records` or `new_records` as a sentence.

    >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> bs.stats.record_sentences(bs.stats.records(game.rounds), language="nl")[0]
    'Beste spel: Anna eindigde op 12 punten.'
    """
    words = Words(language)
    return [_sentence(line, words) for line in table.reset_index().itertuples()]


def feat_in_words(line: Any, words: Words) -> str:
    """What one line of `records.reset_index().itertuples()` achieved, without its title."""
    key = "dead_heat" if (line.record, line.value) == ("closest_finish", 0) else line.record
    fields = {"player": line.player, "round": line.round, "count": abs(line.value)}
    return words(f"records.{key}_feat", value=words.number(line.value), **fields)


def _sentence(line: Any, words: Words) -> str:
    feat = feat_in_words(line, words)
    said = words("records.sentence", record=words(f"records.{line.record}"), feat=feat)
    previous: Any = getattr(line, "previous", None)
    if pd.isna(previous):
        return said
    return words("records.broken", sentence=said, previous=words.number(previous))
