"""A tidy table as a checked frame. A quick look at all rows picks the games to check in full."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boerenstats.scoring.frame import COLUMNS
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.rules import CARDS_IN_A_DECK
from boerenstats.sheets import slips
from boerenstats.sheets.dates import date_cell, doubts_about, order_shown_by
from boerenstats.sheets.draft import Draft, Hand, Slot
from boerenstats.sheets.errors import Finding, SheetError
from boerenstats.sheets.layouts.tidy import Tidy, typed_columns
from boerenstats.sheets.working import Working

Arrays = dict[str, NDArray[Any]]
_NUMBERS = ("round", "cards", "bid", "tricks", "hit", "adjustment", "points", "total")
_ROLES = ("bid", "tricks", "hit", "points", "total", "adjustment")


def checked_frame(table: Tidy, dayfirst: bool | None) -> tuple[pd.DataFrame, list[Finding]]:
    """The rounds frame in playing order, and its findings."""
    table.drop_empty_rows()
    dates = list(filter(None, map(date_cell, table.distinct("date")[0])))
    order = order_shown_by(dates) if dayfirst is None else dayfirst
    columns = {
        name: (values, codes) for name, values, codes in typed_columns(table, order is not False)
    }
    findings = table.findings + (doubts_about(dates) if order is None else [])

    def same(name: str) -> NDArray[Any]:
        values, codes = columns[name]
        return np.take(pd.factorize(np.array(values, dtype=object))[0], codes)

    games, _ = pd.factorize(same("game"))
    firsts = np.flatnonzero(~pd.Series(games).duplicated())
    days = _column("date", columns["date"][0], columns["date"][1][firsts]).to_numpy()
    numbers = np.array(columns["round"][0], dtype=float)[columns["round"][1]]
    rank = np.argsort(np.argsort(days.view("int64"), kind="stable"))[games]
    if not ((np.diff(rank) > 0) | ((np.diff(rank) == 0) & (np.diff(numbers) >= 0))).all():
        chosen = np.lexsort((numbers, rank))
        table.keep(chosen)
        columns = {name: (values, codes[chosen]) for name, (values, codes) in columns.items()}
        rank = rank[chosen]
    frame = pd.DataFrame({name: _column(name, *columns[name]) for name in COLUMNS}, copy=False)
    arrays = {
        name: np.array(columns[name][0], dtype=float).take(columns[name][1]) for name in _NUMBERS
    }
    arrays |= {"game": rank, "player": same("player"), "scoring": same("scoring")}
    for game in np.unique(rank[_suspect(frame, arrays, table)]) if len(frame) else ():
        rows = np.arange(*np.searchsorted(rank, [game, game + 1]))
        findings += _check_in_full(frame, arrays, rows, table)
    return frame, findings


def _column(name: str, values: list[Any], codes: NDArray[Any]) -> Any:
    if COLUMNS[name] in ("int64", "bool"):
        return np.array([value or 0 for value in values], dtype=COLUMNS[name]).take(codes)
    return pd.array(values, dtype=COLUMNS[name]).take(codes)  # type: ignore[call-overload]


def _suspect(frame: pd.DataFrame, row: Arrays, table: Tidy) -> NDArray[np.bool_]:
    """The rows that the checks may have something to say about."""
    bid, tricks, cards, player = row["bid"], row["tricks"], row["cards"], row["player"]
    begins = np.r_[True, (np.diff(row["game"]) != 0) | (np.diff(row["round"]) != 0)]
    starts, in_round = np.flatnonzero(begins), np.cumsum(begins) - 1
    players = int(player.max()) + 1
    lines = np.sort(in_round * players + player)
    if (np.diff(lines) == 0).any():
        twice = np.flatnonzero(in_round * players + player == lines[np.argmin(np.diff(lines))])
        where = {"round": int(row["round"][twice[0]]), "player": frame["player"].iloc[twice[0]]}
        raise SheetError(
            "sheets.given_twice", **where, cells=[table.cell(at, "player") for at in twice[:2]]
        )

    suspect = (np.fmin(bid, tricks) < 0) | (np.fmax(bid, tricks) > cards) | (cards < 1)
    suspect |= ~np.isnan(row["hit"]) & (np.isnan(tricks) | (row["hit"] != (bid == tricks)))
    suspect[starts] |= abs(np.add.reduceat(tricks, starts) - cards[starts]) > 0
    suspect[starts] |= (
        np.diff(starts, append=len(bid)) * cards[starts] > slips.USUAL_DECKS * CARDS_IN_A_DECK
    )
    points = pd.Series(row["points"], copy=False)
    totals = points.groupby(row["game"] * players + player, sort=False).cumsum().to_numpy()
    if (slipped := totals != row["total"]).any():  # the totals that were written down are kept
        suspect |= slipped
        earlier = (
            pd.Series(row["total"]).groupby(row["game"] * players + player).shift(fill_value=0)
        )
        frame["points"] = (row["total"] - earlier.to_numpy()).astype(np.int64)
    for rule, these in _by_rule(frame, row["scoring"]):
        trump = frame["trump"].to_numpy(object)[these] if rule.double else None
        scores = rule.points(bid[these], tricks[these], cards=cards[these], trump=trump)
        suspect[these] |= abs(scores + row["adjustment"][these] - row["points"][these]) > 0
    return np.asarray(suspect)


def _by_rule(frame: pd.DataFrame, rules: NDArray[Any]) -> Iterator[tuple[Scoring, Any]]:
    for code, these in pd.Series(rules).groupby(rules).indices.items():
        if code != -1:
            yield Scoring.parse(frame["scoring"].iloc[these[0]]), these


def _check_in_full(
    frame: pd.DataFrame, arrays: Arrays, rows: NDArray[Any], table: Tidy
) -> list[Finding]:
    _, firsts, in_round = np.unique(arrays["round"][rows], return_index=True, return_inverse=True)
    seats, players = pd.factorize(frame["player"].array[rows])
    trumps = frame["trump"].array
    hands = [
        Hand(
            int(arrays["round"][at]),
            None if np.isnan(arrays["cards"][at]) else int(arrays["cards"][at]),
            trumps[at] if isinstance(trumps[at], str) else None,
            cell=table.cell(at, "cards"),
        )
        for at in rows[firsts]
    ]
    draft = Draft(list(players), hands, roles={role: Slot(role) for role in _ROLES})
    for role, slot in draft.roles.items():
        draft.written[slot] = draft.blank()
        draft.written[slot][in_round, seats] = arrays[role][rows]
        places = zip(in_round.tolist(), seats.tolist(), rows, strict=True)
        draft.cells |= {(slot, row, seat): table.cell(at, role) for row, seat, at in places}
    rule = frame["scoring"].iloc[rows[0]]
    matrices: dict[str, Any] = {role: draft[role] for role in _ROLES}
    game = Working(draft, ~np.isnan(draft["points"]), cards=draft.cards, **matrices)
    game.rule = Scoring.parse(rule) if isinstance(rule, str) else None
    misdealt = np.isnan(np.fmax(game.tricks, game.hit)).all(axis=1) & (game.adjustment < 0).any(
        axis=1
    )
    game.bid[misdealt] = np.nan
    slips.check(game)
    return [replace(finding, game=frame["game"].iloc[rows[0]]) for finding in draft.findings]
