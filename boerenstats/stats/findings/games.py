"""Findings on what happened: a game, a race and the records. They are facts, not claims."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from boerenstats.competitions.scheme import points_in_words
from boerenstats.scoring import Scoring
from boerenstats.scoring.frame import FrameError
from boerenstats.stats.chances import turning_round
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.findings.evidence import MOST_NAMES
from boerenstats.stats.findings.finding import Finding, Line
from boerenstats.stats.games import Games
from boerenstats.stats.recordbook import IN_POINTS, feat_in_words, some_names, together
from boerenstats.stats.wording import chance_in_words, short_date
from boerenstats.text import Words

_COMEBACK = 10  # points behind that are worth telling


def progression(rows: pd.DataFrame, words: Words) -> Finding:
    """How one game was won, or who leads it. Some players' rows alone tell neither."""
    try:
        finals = Games(rows).finals
    except FrameError:
        return Finding(words("plots.progression"))
    totals = rows.pivot_table("total", "round", "player", observed=True).astype(float)
    if finals.empty:
        return _under_way(totals.iloc[-1].dropna(), totals.index[-1], words)
    names, places = finals["player"].astype(str).tolist(), finals["place"].tolist()
    lines = [
        Line(name, figure=words.number(total), player=name, place=place)
        for name, total, place in zip(names, finals["total"], places, strict=True)
    ]
    if places.count(1) > 1 or len(names) == 1:
        winners = _some(names[: places.count(1)], words)
        return Finding(words("pad.wins", players=winners, count=places.count(1)), lines=lines)
    totals = totals[names].ffill()
    lead = (totals[names[0]] - totals[names[1:]].max(axis=1)).dropna()
    way, points = _way_to_win(lead)
    headline = words(f"findings.won_{way}", player=names[0], count=points)
    in_front = lead.index[(lead > 0)[::-1].cummin()[::-1]]
    turn = int(in_front[0]) if 0 < len(in_front) < len(lead) else None
    return Finding(headline, lines=lines, turn=turn)


def _way_to_win(lead: pd.Series) -> tuple[str, int]:
    """From the winner's lead after each round: what is most worth telling, and its points."""
    margin, behind = int(lead.iloc[-1]), -int(lead.min())
    if margin == 0:
        return "on_tie_break", 0
    if len(lead) > 1 and lead.iloc[-2] < 0:
        return "at_last", -int(lead.iloc[-2])
    if behind >= max(_COMEBACK, margin / 2):
        return "from_behind", behind
    return ("throughout" if behind < 0 and len(lead) > 2 else "by"), margin


def _under_way(totals: pd.Series, after: int, words: Words) -> Finding:
    first = list(totals.index[totals == totals.max()])
    return Finding(
        words("findings.leads", players=_some(first, words), count=len(first), round=after)
    )


def win_chances(chances: pd.DataFrame, words: Words, *, settled: bool) -> Finding:
    """Where a `settled` game turned, or else who is the favourite."""
    turns = turning_round(chances)
    said = {"players": _some(list(turns.index), words), "count": len(turns)}
    lines = [Line(player, player=player, place=1) for player in turns.index]
    if not settled:
        chance = chance_in_words(chances.iloc[-1].max(), words)
        return Finding(words("findings.favourite", chance=chance, **said), lines=lines)
    if len(turns) > 1:  # a shared win is nobody's turn
        return Finding(words("pad.wins", **said), lines=lines)
    if (turn := turns["round"].max()) > chances.index[0]:
        return Finding(words("findings.turned", round=turn, **said), lines=lines, turn=turn)
    return Finding(words("findings.never_turned", **said), lines=lines)


def race(table: Table, words: Words) -> Finding:
    """Who is first in a competition, and by how much."""
    placed, leaders = table.standings.dropna(subset="place"), table.leaders
    if len(leaders) != 1:
        key = "findings.level" if leaders else "findings.race_open"
        return Finding(words(key, players=_some(leaders, words)))
    gap = round(placed["points"].iloc[0] - placed["points"].iloc[:2].iloc[-1], DECIMALS)
    if placed["final"].notna().any() or gap == 0:
        return Finding(words("findings.race_first", player=leaders[0]))
    said = {"player": leaders[0], "second": placed.index[1], "count": gap}
    return Finding(
        words("findings.race_ahead", gap=points_in_words(gap, words=words, decimals=2), **said)
    )


def _some(names: Sequence[str], words: Words) -> str:
    return some_names(names, words, MOST_NAMES)


def records(table: pd.DataFrame, words: Words) -> Finding:
    """The newest record, and a line for each. Where scoring rules differ, they go by name."""
    if table.empty:
        return Finding(words("plots.no_games"))
    book = together(table).reset_index()
    rules = _rule_names(book.loc[book["record"].isin(IN_POINTS), "scoring"], words)
    lines: list[Line] = []
    for row in book.itertuples():
        held: Any = row
        title = words(f"records.{held.record}")
        if held.record in IN_POINTS and len(rules) > 1:
            rule = rules["" if pd.isna(held.scoring) else held.scoring]
            title = words("records.under_rule", record=title, rule=rule)
        day = [] if pd.isna(held.date) else [short_date(held.date, words)]
        detail = " · ".join([feat_in_words(held, words), *day])
        lines.append(Line(title, detail, player=held.player[0], game=held.game))
    at = int(book["date"].argmax()) if book["date"].notna().any() else 0
    feat = feat_in_words(list(book.itertuples())[at], words)
    headline = words("findings.record", record=lines[at].name, feat=feat)
    caveat = words("findings.newest_record") if book["date"].nunique() > 1 else ""
    return Finding(headline, caveat, lines, stress=lines[at].name)


def _rule_names(scorings: pd.Series, words: Words) -> dict[str, str]:
    """A name without a formula for each rule. An unknown one is under the empty text."""
    rules = list(scorings.fillna("").unique())
    names = {
        rule: Scoring.parse(rule).name if rule else words("findings.rule_unknown") for rule in rules
    }
    own = [rule for rule in rules if not names[rule]]
    key = "findings.house_rule"
    return {
        rule: names[rule] or words(key, count=len(own), number=own.index(rule) + 1)
        for rule in rules
    }
