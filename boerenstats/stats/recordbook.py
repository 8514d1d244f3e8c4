"""What are the records?"""

from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import conform
from boerenstats.stats.columns import Players, hits, misdeals, rows_of, scored, typed
from boerenstats.stats.games import Games
from boerenstats.stats.selecting import apart_from, the_game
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
)
RECORDS = (*IN_POINTS, "made_streak", "missed_streak", "win_streak", "perfect_game")
_LOWEST_HOLDS = ("worst_game", "worst_round", "closest_finish")
_DURING_A_GAME = ("best_round", "worst_round", "made_streak", "missed_streak")
_SHORTEST_RUN = 2  # bids or wins in a row; also the rounds of a perfect game
_SHORTEST_NEWS = 3  # bids in a row that are worth telling when there is no record yet
_LINE = {"record": "str", "row": "int64", "value": "int64", "times": "int64", "scoring": "str"}

# For each record, its candidates: what was achieved, indexed by the position of the row.
Feats = dict[str, pd.Series]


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
    games, hit = Games(rounds), hits(rounds)
    feats = _of_results(games) | _of_whole_games(games, hit) | _of_rounds(games, hit)
    if players is not None:
        asked = rows_of(rounds, players)
        feats = {record: feat[asked[feat.index]] for record, feat in feats.items()}
    return _book(games, feats)


def _book(games: Games, feats: Feats) -> pd.DataFrame:
    """The table of `records`: the best of each record's candidates, and who was first."""
    # Two spellings of one rule are one rule; an unknown rule is one of its own.
    texts = games.about["scoring"]
    spelt = texts.map({text: str(Scoring.parse(text)) for text in texts.dropna().unique()})
    of_game, scorings = pd.factorize(spelt, use_na_sentinel=False)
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
    columns = ["player", "value", "game", "date", "round", "times", "scoring"]
    return table.set_index("record")[columns]


def _holders(games: Games, record: str, feat: pd.Series, scoring: str | None) -> list[object]:
    """A `_LINE` for whoever was first to reach the best of these candidates."""
    if record == "perfect_game" or feat.empty:
        return [(record, row, value, 1, scoring) for row, value in feat.items()]
    value = feat.min() if record in _LOWEST_HOLDS else feat.max()
    rows = feat.index.to_numpy()[feat.to_numpy() == value]
    when = games.deal.to_numpy()[rows]
    return [(record, row, value, len(rows), scoring) for row in rows[when == when.min()]]


def _of_results(games: Games) -> Feats:
    """The winners' margins, comebacks and runs of wins."""
    finals = games.finals
    runner_up = finals.groupby("game")["total"].shift(-1).groupby(finals["game"]).transform("first")
    margin = (finals["total"] - runner_up)[finals["place"] == 1].dropna()
    total = typed(games.rounds, "total")
    behind = total.groupby(games.deal).transform("max") - total
    return {
        "closest_finish": margin,
        "biggest_win": margin[margin > 0],
        "biggest_comeback": behind[(behind > 0) & games.seat.isin(games.seat[margin.index])],
        "win_streak": _win_streaks(games),
    }


def _of_whole_games(games: Games, hit: Floats) -> Feats:
    """The totals of those who played every round, and the games in which they made every bid."""
    finals, game = games.finals, games.rows["game"].to_numpy()
    deals = ~games.deal.duplicated().to_numpy()  # one row of each round
    to_play = np.bincount(game, deals)[finals["game"]]
    to_make = np.bincount(game, deals & ~misdeals(games.rounds)[0])[finals["game"]]
    seat = games.seat[finals.index]
    played, made = np.bincount(games.seat)[seat], np.bincount(games.seat, hit == 1)[seat]
    totals = finals["total"][played == to_play]
    perfect = pd.Series(made, finals.index)[(made == to_make) & (made >= _SHORTEST_RUN)]
    return {"best_game": totals, "worst_game": totals, "perfect_game": perfect}


def _of_rounds(games: Games, hit: Floats) -> Feats:
    """The points of each round, and the runs of made and of missed bids within a game."""
    rows = games.rows.assign(seat=games.seat, hit=hit, points=scored(games.rounds))
    rows = rows[rows["finished"]]
    bids = rows[["seat", "round", "hit"]].dropna().sort_values(["seat", "round"])
    made, missed = _runs(bids["hit"] == 1, bids["seat"])
    points = {"best_round": rows["points"], "worst_round": rows["points"]}
    return points | {"made_streak": made, "missed_streak": missed}


def _win_streaks(games: Games) -> pd.Series:
    finals = games.finals.sort_values("player", kind="stable")
    return _runs(finals["place"] == 1, finals["player"])[0]


def _runs(success: pd.Series, owner: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The lengths of the runs of successes, and of failures, at the rows where they end.

    The rows come owner by owner, and each owner's in order of time.
    """
    ends = success.ne(success.shift(-1, fill_value=False)) | owner.ne(owner.shift(-1))
    length = pd.Series(np.diff(np.flatnonzero(ends), prepend=-1), index=success.index[ends])
    long, succeeded = length >= _SHORTEST_RUN, success[ends]
    return length[long & succeeded], length[long & ~succeeded]


class RecordBook:
    """The records of earlier games, to hold a new game against. Keep one for a whole game."""

    def __init__(self, history: pd.DataFrame) -> None:
        old = records(history).drop(index="perfect_game", errors="ignore")
        self._old = dict(zip(_kinds(old), old["value"], strict=True))
        wanted = ["game", "round", "player", "total", "finished", "date", "placed"]
        finals = Games(history, whole=False).finals  # `records` has warned
        self._finals = conform(history, wanted).iloc[finals.index].assign(placed=True)

    def broken(self, rounds: pd.DataFrame) -> pd.DataFrame:
        """`new_records` for one game."""
        rows = the_game(rounds)
        over = bool(rows["finished"].all())
        new = records(rows.assign(finished=True))
        if over:
            games = Games(pd.concat([self._finals, rows[list(self._finals)]]))
            streaks = _book(games, {"win_streak": _win_streaks(games)})
            new = pd.concat([new, streaks[streaks["game"].isin(rows["game"])]])
        else:
            new = new[new.index.isin(_DURING_A_GAME)]
        new["previous"] = pd.array([self._old.get(kind) for kind in _kinds(new)], "Int64")
        new["fresh"] = (new["round"] == rows["round"].max()) | ~new.index.isin(_DURING_A_GAME)
        news = [_is_news(line, rows["round"].min()) for line in new.itertuples()]
        return new[np.array(news, dtype=bool)]


def _kinds(table: pd.DataFrame) -> list[tuple[str, str]]:
    """For each line of `records`, what it competes with: its record, under its rule."""
    return list(zip(table.index, table["scoring"].fillna(""), strict=True))


def _is_news(line: Any, first_round: int) -> bool:
    """Whether a line of this game's records, with its `previous` value, is worth telling."""
    if pd.notna(old := line.previous):
        return bool(line.value < old if line.Index in _LOWEST_HOLDS else line.value > old)
    # With no record to break, a feat must at least outdo the start of this game.
    if line.Index in ("made_streak", "missed_streak"):
        return bool(line.value >= _SHORTEST_NEWS)
    return line.Index not in _DURING_A_GAME or bool(line.round > first_round)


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
    lines = table.reset_index() if isinstance(table, pd.DataFrame) else None
    if lines is None or (len(lines) and not {"record", "player", "value", "round"} <= set(lines)):
        raise wrong_kind(table, "table", "a_table_from", function="records")
    return [_sentence(line, words) for line in lines.itertuples()]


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
