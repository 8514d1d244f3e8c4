"""From the rounds frame back to facts, so that a game from any source can be kept and shown."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring.checks import void_tricks_from
from boerenstats.scoring.facts import Adjustment, Entry, Facts, Floats, Round, derived_scores
from boerenstats.scoring.frame import FrameError, conform, plain_rows
from boerenstats.scoring.rules import CARDS_IN_A_DECK, MOST_DECKS, Rules
from boerenstats.scoring.validation import clean_date, clean_label, clean_trump

Row = dict[str, Any]
_shared_rules = lru_cache(maxsize=256, typed=True)(Rules)  # most games of a club have the same


def facts_from(rounds: pd.DataFrame) -> Iterator[Facts]:
    """The games of a frame, such that `frame_of` gives their rows back.

    Points that the game's rule does not reproduce become written scores. Totals are not read.
    """
    frame = conform(rounds)
    for column in ("game", "player"):
        if frame[column].isna().any():
            raise FrameError("scoring.blank_in_column", column=column)
    names = list(frame.columns)
    games: dict[str, list[list[Any]]] = {}
    for values in plain_rows(frame):
        games.setdefault(values[0], []).append(values)
    void_tricks: dict[str, int] = {}
    for _, of_one_rule in frame.groupby("scoring", dropna=False):
        if count := void_tricks_from(shortfalls(of_one_rule)):
            void_tricks |= dict.fromkeys(of_one_rule["game"], count)
    for game, rows in games.items():
        facts = _game([dict(zip(names, values, strict=True)) for values in rows])
        if game in void_tricks:
            facts = replace(facts, rules=replace(facts.rules, void_tricks=void_tricks[game]))
        yield facts


def shortfalls(frame: pd.DataFrame) -> Floats:
    """For each round of a conformed frame, its cards less its tricks; NaN if any is unknown."""
    rounds = frame.groupby(["game", "round"], sort=False)
    whole = rounds["tricks"].count() == rounds.size()
    lacking = rounds["cards"].first() - rounds["tricks"].sum()
    return lacking.where(whole).to_numpy(float, na_value=np.nan)


def _game(rows: list[Row]) -> Facts:
    by_round: dict[int, dict[str, Row]] = {}
    for row in sorted(rows, key=lambda row: row["round"]):
        lines = by_round.setdefault(row["round"], {})
        if lines.setdefault(row["player"], row) is not row:
            raise FrameError("scoring.given_twice", round=row["round"], player=row["player"])
    seats = _seating([list(lines) for lines in by_round.values()])
    tables = [[lines[p] for p in seats if p in lines] for lines in by_round.values()]
    scoring = _first(rows, "scoring")
    rules = _rules(scoring, _first(rows, "tie_break"), tables)
    rounds = tuple(_round(table, rules if scoring else None) for table in tables)
    facts = Facts(
        id=rows[0]["game"],
        rules=rules,
        seats=seats,
        date=clean_date(_first(rows, "date")),
        label=clean_label(_first(rows, "label")),
        away=frozenset(seats).difference(rounds[-1].players),
        rounds=rounds,
        adjustments=tuple(_adjustment(row) for row in rows if row["adjustment"]),
        status="finished" if rows[0]["finished"] else "abandoned",
        scoring_known=scoring is not None,
    )
    back = {row["player"] for row in rows if row["placed"]} - facts.placed
    return replace(facts, away=facts.away - back)


def _adjustment(row: Row) -> Adjustment:
    kind: Any = "misdeal" if row["misdeal"] else "manual"
    return Adjustment(row["player"], row["adjustment"], row["round"], kind)


def _first(rows: list[Row], column: str) -> Any:
    for row in rows:
        if row[column] is not None:
            return row[column]
    return None


def _seating(tables: list[list[str]]) -> tuple[str, ...]:
    """The one order that every round's rows follow; failing that, the order of arrival."""
    arrivals = tuple(dict.fromkeys(player for table in tables for player in table))
    order = TopologicalSorter[str](dict.fromkeys(arrivals, ()))
    for table in dict.fromkeys(map(tuple, tables)):
        for right, left in pairwise(table):
            order.add(left, right)
    try:
        return tuple(order.static_order())
    except CycleError:
        return arrivals


def _rules(scoring: str | None, tie_break: str | None, tables: list[list[Row]]) -> Rules:
    hands = [_first(table, "cards") or 0 for table in tables]
    dealt = max(cards * len(table) for cards, table in zip(hands, tables, strict=True))
    hooked = [cards for cards, table in zip(hands, tables, strict=True) if _first(table, "hook")]
    hook_from = max(min(hooked, default=0), 0)
    return _shared_rules(
        scoring=scoring or "standard",
        schedule=tuple(hands) if min(hands) > 0 else "up",
        hook=True if len(hooked) == len(hands) else hook_from or False,
        decks=min(max(ceil(dealt / CARDS_IN_A_DECK), 1), MOST_DECKS),
        tie_break=tie_break,
    )


def _round(table: list[Row], rules: Rules | None) -> Round:
    entries = tuple(map(_entry, table))
    cards, trump, hook = (_first(table, column) for column in ("cards", "trump", "hook"))
    culprit = next((row["player"] for row in table if row["misdeal"]), None)
    played = Round(table[0]["round"], entries, cards, clean_trump(trump), hook, culprit)
    written = [row["points"] - row["adjustment"] for row in table]
    by_rule = derived_scores(played, rules.scoring if rules else None)
    if written == by_rule:
        return played
    kept = (
        entry if score == derived else replace(entry, written_score=score)
        for entry, score, derived in zip(entries, written, by_rule, strict=True)
    )
    return replace(played, entries=tuple(kept))


def _entry(row: Row) -> Entry:
    bid, tricks = row["bid"], row["tricks"]
    hit = row["hit"] if bid is None or tricks is None else None
    return Entry(
        row["player"], row["position"], row["dealer"], bid, tricks, hit, None, row["extra"]
    )
