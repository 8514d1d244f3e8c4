"""Findings on bids: who makes them, what they bring, and what a seat or a habit costs."""

from dataclasses import replace

import numpy as np
import pandas as pd

from boerenstats.stats.findings.evidence import contenders, contrast, leader, needed, off_par
from boerenstats.stats.findings.finding import Finding, Line, counted, ranking, without_rare
from boerenstats.stats.grouping import is_by_player
from boerenstats.stats.habit_search import habit_sentences
from boerenstats.stats.wording import Style, heading
from boerenstats.text import Words

EFFECT_STYLES: dict[str, Style] = {"hit": "share_change", "points": "change"}


def accuracy(table: pd.DataFrame, words: Words) -> Finding:
    """Who makes most bids, or in which group they are made more often."""
    return _split("accuracy", table, "hit_rate", "share", words)


def adjusted_accuracy(table: pd.DataFrame, words: Words) -> Finding:
    """Who makes most bids, allowing for how hard they were."""
    return _split("adjusted", table, "adjusted", "share", words)


def scores(table: pd.DataFrame, words: Words) -> Finding:
    """Who or what brings most points. Of several scoring rules it takes the most played."""
    if table.index.nlevels > 1 and "scoring" in table.index.names and len(table):
        found = scores(of_the_usual_rule(table), words)
        return replace(found, caveat=f"{found.caveat} {words('plots.usual_rule')}".strip())
    found = _split("scores", table, "points", "decimal", words)
    if found.is_claim and table.index.names == ["bid"]:
        return replace(found, caveat=f"{found.caveat} {words('findings.goes_with_hand')}")
    return found


def of_the_usual_rule(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of a table that is split by `scoring` too, for the rule with most rounds."""
    usual = table["rounds"].groupby("scoring").sum().idxmax()
    return table[table.index.get_level_values("scoring") == usual].droplevel("scoring")


def bid_bias(table: pd.DataFrame, words: Words) -> Finding:
    """Who most surely bids too high or too low, or in which group the bids lie higher."""
    if table.empty or table["bias"].isna().any():
        return Finding(words("findings.bias_unknown"))
    if not is_by_player(table):
        return contrast("bias", table, "bias", "change", words)
    errors = off_par(contenders(table, "bias"), "bias")
    player = str(errors.abs().idxmax())
    if abs(errors[player]) <= needed(len(errors)):
        return Finding(words("findings.bias_none"))
    way = "high" if errors[player] > 0 else "low"
    return Finding(words(f"findings.bias_{way}", player=player), is_claim=True)


def _split(measure: str, table: pd.DataFrame, value: str, style: Style, words: Words) -> Finding:
    table = without_rare(table.dropna(subset=value))
    if table.empty:
        return Finding(words("findings.too_few"))
    found = (leader if is_by_player(table) else contrast)(measure, table, value, style, words)
    if is_by_player(table):
        table = table.sort_values(["provisional", value], ascending=[True, False])
    lines = ranking(table, value, style, counted(table["rounds"], "findings.bids", words), words)
    par = np.average(table[value], weights=table["rounds"]) if style == "share" else None
    return replace(found, lines=lines, legend=heading(value, words), par=par)


def dealing_cost(table: pd.DataFrame, words: Words, measure: str = "hit") -> Finding:
    """What dealing does to the `measure`, or else bidding first, if that is more than luck."""
    if table.empty:
        return Finding(words("findings.too_few"))
    rounds = counted(table["rounds"], "common.rounds", words)
    lines = ranking(table, "effect", EFFECT_STYLES[measure], rounds, words)
    legend, errors = words(f"findings.seat_legend_{measure}"), off_par(table, "effect")
    seats = [seat for seat in ("dealer", "first") if abs(errors.get(seat, 0)) > needed(2)]
    if not seats:
        return Finding(
            words("findings.seat_none"), words("findings.may_be_luck"), lines, legend, 0.5
        )
    effect = table["effect"][seats[0]]
    size = words.number(100 * abs(effect)) if measure == "hit" else words.number(abs(effect), 1)
    key = f"findings.seat_{measure}_{'more' if effect > 0 else 'less'}"
    headline = words(key, seat=words(f"findings.seat_{seats[0]}"), size=size)
    return Finding(headline, words("findings.no_luck"), lines, legend, 0.5, is_claim=True)


def habits(table: pd.DataFrame, words: Words) -> Finding:
    """The largest habit. The table holds only what is more than luck."""
    sentences = habit_sentences(table, language=words.language)
    if table.empty:
        return Finding(sentences[0].rstrip("."), words("findings.habits_none"))
    top = table.to_dict("records")[int(table["size"].abs().argmax())]
    when = words(f"habits.{top['situation']}", count=top["cards"] or 0)
    key = "findings.habit_more" if top["size"] > 0 else "findings.habit_fewer"
    lines = [
        Line(who, said, player=who) for who, said in zip(table["player"], sentences, strict=True)
    ]
    headline = words(key, when=when, player=top["player"])
    return Finding(headline, words("findings.no_luck"), lines, stress=when, is_claim=True)
