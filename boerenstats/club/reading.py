"""The rounds frame of a whole club, made column by column so that its size hardly matters."""

import io
import sqlite3
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.files import well_formed
from boerenstats.scoring.facts import scores
from boerenstats.scoring.frame import COLUMNS
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.values import TRUMPS, name_key

Numbers = NDArray[np.float64]
Indices = NDArray[np.int64]

_TRUMP_NUMBER = "CASE trump " + " ".join(f"WHEN '{t}' THEN {n}" for n, t in enumerate(TRUMPS))
_TRUMP_NAMES = np.array([*TRUMPS, None], dtype=object)
_UNDER_WAY = -2  # in place of a trump's number

# Each column that SQLite has to write out costs time, so the smallest share one.
_FLAGS = """(line = 1) + 2 * ifnull(dealer + 1, 0) + 8 * ifnull(written_hit + 1, 0)
            + 32 * (written_score IS NOT NULL)"""
_SWITCH = np.array([np.nan, 0, 1])


@well_formed()
def read_rounds(db: sqlite3.Connection, where: str, values: dict[str, Any]) -> pd.DataFrame:
    """The rounds frame of the games that meet a condition on the `games` table."""
    db.create_function("name_key", 1, cache(name_key), deterministic=True)
    listing = f"""SELECT game, id, date, label, scoring, status = 'finished' FROM games
                  WHERE {where} ORDER BY date, game"""
    games = np.array(db.execute(listing, values).fetchall(), dtype=object).reshape(-1, 6)
    numbers, ids, dates, labels, rules, finished = games.T
    chosen = f"game IN (SELECT game FROM games WHERE {where})"
    rounds = _numbers(
        db,
        f"rounds WHERE {chosen}",
        values,
        "game round cards hook misdeal",
        trump=f"CASE WHEN completed THEN {_TRUMP_NUMBER} ELSE -1 END ELSE {_UNDER_WAY} END",
    )
    entries = _numbers(
        db,
        f"entries WHERE {chosen}",
        values,
        "player position bid tricks",
        flags=_FLAGS,
        written="written_score",
    )
    flags, written = entries.pop("flags").astype(np.int8), entries.pop("written")
    entries["written_score"] = np.full(len(flags), np.nan)
    entries["written_score"][flags & 32 > 0] = written

    # Both tables come in the order of their keys, so each first line opens the next round.
    in_round = np.cumsum(flags & 1) - 1
    if np.count_nonzero(flags & 1) != len(rounds["round"]):
        raise ValueError("the rounds and their entries do not match")
    in_game = pd.Index(numbers.astype(float)).get_indexer(pd.Index(rounds["game"]))[in_round]
    order = np.flatnonzero((rounds["trump"] != _UNDER_WAY)[in_round])
    order = order[np.argsort(in_game[order], kind="stable")]
    in_round, in_game, flags = in_round[order], in_game[order], flags[order]
    row = {name: column[in_round] for name, column in rounds.items()}
    row |= {name: entries.pop(name)[order] for name in list(entries)}
    row |= {"dealer": _SWITCH[flags >> 1 & 3], "written_hit": _SWITCH[flags >> 3 & 3]}

    player, trump = row["player"].astype(np.int64), row["trump"].astype(np.int64)
    names = dict(db.execute("SELECT player, name FROM names"))
    adjustment = _adjustments(db, chosen, values, row)
    points = _scores(row, rules, in_game) + adjustment
    seat = in_game * (max(names, default=0) + 1) + player
    both = ~np.isnan(row["bid"] + row["tricks"])
    frame = {
        "game": _text(ids, in_game),
        "date": dates.astype(COLUMNS["date"])[in_game],
        "label": _text(labels, in_game),
        "round": row["round"].astype(np.int64),
        "trump": _text(_TRUMP_NAMES, trump),
        "player": _text([names.get(n) for n in range(max(names, default=0) + 1)], player),
        "hit": _optional(np.where(both, row["bid"] == row["tricks"], row["written_hit"]), bool),
        "adjustment": adjustment,
        "points": points,
        "total": pd.Series(points).groupby(seat, sort=False).cumsum().to_numpy(),
        "scoring": _text(rules, in_game),
        "finished": finished.astype(bool)[in_game],
        **{name: _optional(row[name], np.int64) for name in ("cards", "position", "bid", "tricks")},
        **{name: _optional(row[name], bool) for name in ("dealer", "hook")},
    }
    return pd.DataFrame({name: frame[name] for name in COLUMNS}, copy=False)


def _numbers(
    db: sqlite3.Connection, source: str, values: dict[str, Any], columns: str, **computed: str
) -> dict[str, Numbers]:
    """Columns of numbers, with NaN for NULL. A `computed` one leaves its NULLs out.

    SQLite joins each into one text for pandas to parse, which spares a Python object per value.
    """
    wanted = {column: f"ifnull({column}, '-')" for column in columns.split()} | computed
    joined = ", ".join(f"CAST(group_concat({sql}, char(10)) AS BLOB)" for sql in wanted.values())
    texts = db.execute(f"SELECT {joined} FROM {source}", values).fetchone()
    return {name: _parse(text) for name, text in zip(wanted, texts, strict=True)}


def _parse(text: bytes | None) -> Numbers:
    if text is None:
        return np.empty(0)
    table = pd.read_csv(io.BytesIO(text), header=None, dtype=float, na_values="-")
    return table[0].to_numpy()


def _round_keys(table: dict[str, Numbers]) -> Indices:
    keys: Indices = (table["game"].astype(np.int64) << 32) + table["round"].astype(np.int64)
    return keys


def _adjustments(
    db: sqlite3.Connection, chosen: str, values: dict[str, Any], row: dict[str, Numbers]
) -> Indices:
    source = f"adjustments WHERE round IS NOT NULL AND {chosen}"
    given = _numbers(db, source, values, "game round player points")
    if not len(given["points"]):
        return np.zeros(len(row["game"]), np.int64)
    sums = pd.Series(given["points"]).groupby([_round_keys(given), given["player"]]).sum()
    keys = _round_keys(row)
    near = np.flatnonzero(pd.Index(keys).isin(_round_keys(given)))
    adjustment = np.zeros(len(keys), np.int64)
    lines = pd.MultiIndex.from_arrays([keys[near], row["player"][near]])
    adjustment[near] = sums.reindex(lines, fill_value=0)
    return adjustment


def _scores(row: dict[str, Numbers], rules: NDArray[Any], in_game: Indices) -> Indices:
    rule_of_game, texts = pd.factorize(rules, use_na_sentinel=False)
    rule_of_row = rule_of_game[in_game]
    result = np.zeros(len(in_game))
    for number, text in enumerate(texts):
        these = slice(None) if len(texts) == 1 else np.flatnonzero(rule_of_row == number)
        scoring = Scoring.parse(text) if isinstance(text, str) else None
        doubles = scoring is not None and scoring.double is not None
        result[these] = scores(
            scoring,
            bid=row["bid"][these],
            tricks=row["tricks"][these],
            written=row["written_score"][these],
            cards=row["cards"][these],
            trump=_TRUMP_NAMES[row["trump"][these].astype(np.int64)] if doubles else None,
            misdeal=~np.isnan(row["misdeal"][these]),
            culprit=row["misdeal"][these] == row["player"][these],
        )
    return np.nan_to_num(result).astype(np.int64)


def _text(choices: Any, chosen: Indices) -> Any:
    return pd.array(choices, dtype="str")[chosen]


def _optional(numbers: Numbers, kind: type) -> Any:
    missing = np.isnan(numbers)
    values: NDArray[Any] = np.where(missing, 0, numbers).astype(kind)
    return (pd.arrays.BooleanArray if kind is bool else pd.arrays.IntegerArray)(values, missing)
