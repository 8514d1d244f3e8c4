"""When a difference is more than luck. Every finding is judged here, by its table's intervals.

A finding tells the most striking of many rows, so each has to clear a bar that rises with their
number (Bonferroni). Luck alone then gives a claim in at most about one club in twenty.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.facts import Floats
from boerenstats.stats.findings.finding import Finding
from boerenstats.stats.intervals import TAIL, Z, ratio
from boerenstats.stats.recordbook import some_names
from boerenstats.stats.wording import Style, figure, group_name, heading, interval
from boerenstats.text import Words
from boerenstats.text.catalogue import entries

MOST_NAMES = 3  # in a sentence
_FEWEST_ROUNDS = 10  # a mean of fewer can have a narrow interval by luck
_MOST_GROUPS = 200  # that are held against each other
_FRACTIONS = ((1, 2), (3, 5), (2, 3), (7, 10), (3, 4), (4, 5), (9, 10))
_NEAR = 0.015  # a share may be told as a fraction that lies this close


def needed(looks: float) -> float:
    """The standard errors that make the largest of so many differences more than luck."""
    return float(special.ndtri(1 - TAIL / max(looks, 1)))


def _errors(table: pd.DataFrame, value: str) -> tuple[Floats, Floats, Floats]:
    """The values, and their standard errors downwards and upwards."""
    middle, low, high = table[[value, "low", "high"]].to_numpy(float).T
    enough = table["rounds"].to_numpy() >= _FEWEST_ROUNDS if "rounds" in table else True
    down, up = np.where(enough, [middle - low, high - middle], np.nan) / Z
    return middle, down, up


def off_par(table: pd.DataFrame, value: str, par: float = 0) -> pd.Series:
    """By how many standard errors each row lies above `par`; negative if it lies below."""
    middle, down, up = _errors(table, value)
    error = np.where(middle > par, down, up)
    return pd.Series(np.nan_to_num(ratio(middle - par, error)), table.index)


def _leads(table: pd.DataFrame, value: str) -> Floats:
    """By how many standard errors each row lies above each other one."""
    middle, down, up = _errors(table, value)
    return np.nan_to_num(ratio(middle[:, None] - middle, np.hypot(down[:, None], up)))


def _lead_on_the_rest(table: pd.DataFrame, value: str) -> float:
    """The same for the first row, against all the others' rounds together."""
    middle, down, up = _errors(table, value)
    weight = table["rounds"].to_numpy()[1:] / table["rounds"].iloc[1:].sum()
    error = np.linalg.norm([down[0], *np.nan_to_num(weight * up[1:])])
    return float(ratio(middle[0] - weight @ middle[1:], error))


def contenders(table: pd.DataFrame, value: str) -> pd.DataFrame:
    """The players who can lead, best first. Guests can only if there is nobody else."""
    field = table.dropna(subset=value).sort_values(value, ascending=False, kind="stable")
    return field if field["provisional"].all() else field[~field["provisional"]]


def leader(
    measure: str,
    table: pd.DataFrame,
    value: str,
    style: Style,
    words: Words,
    par: float | None = None,
) -> Finding:
    """Who is first, and whether they surely beat `par`, or else the others together."""
    field = contenders(table, value)
    top, first = field.iloc[0], field[np.isclose(field[value], field[value].iloc[0])].index
    amount = _amount(top[value], top["low"], top["high"], style, words)
    said = {"player": first[0], "amount": amount}
    stress = shown if (shown := figure(top[value], style, words)) in amount else amount
    if len(field) == 1:
        span = interval(top["low"], top["high"], style, words)
        caveat = words("findings.long_run", span=span) if pd.notna(top["low"]) else ""
        return Finding(words(f"findings.{measure}_alone", **said), caveat, stress=stress)
    if len(first) > 1:
        return Finding(words("findings.level", players=some_names(list(first), words, MOST_NAMES)))
    lead = _lead_on_the_rest(field, value) if par is None else off_par(field, value, par).iloc[0]
    if not lead > needed(len(field)):
        return Finding(words(f"findings.{measure}_unsure", **said), words("findings.too_close"))
    sure = Finding(words(f"findings.{measure}_sure", **said), stress=stress, is_claim=True)
    close = list(field.index[_leads(field, value)[0] < needed(len(field) - 1)][1:])
    names = some_names(close, words, MOST_NAMES)
    rivals = [words("findings.as_good", players=names, count=len(close))] if close else []
    return replace(sure, caveat=" ".join([words("findings.no_luck"), *rivals]))


def _amount(value: float, low: float, high: float, style: Style, words: Words) -> str:
    """A figure for a sentence. A share is "two in three" if it is near that, or else "62% of"."""
    if style != "share":
        return figure(value, style, words)
    for part, whole in _FRACTIONS:
        if abs(part / whole - value) <= _NEAR and low <= part / whole <= high:
            return words(f"findings.fraction_{part}_{whole}")
    return words("findings.share_of", share=words.percent(value))


def contrast(measure: str, table: pd.DataFrame, value: str, style: Style, words: Words) -> Finding:
    """The two groups that differ most surely. Of two splits, they differ in only one."""
    table, keys = table.nlargest(_MOST_GROUPS, "rounds"), [str(n) for n in table.index.names]
    codes = np.array([pd.factorize(table.index.get_level_values(key))[0] for key in keys])
    comparable = (codes[:, :, None] != codes[:, None, :]).sum(axis=0) == 1
    leads = np.where(comparable, _leads(table, value), 0)
    if leads.max() <= needed(comparable.sum() / 2):
        even = f"findings.{measure}_even" if len(keys) == 1 else "findings.groups_even"
        by = heading(keys[0], words).lower()
        return Finding(words(even, by=by), words("findings.may_be_luck"))
    pair = np.unravel_index(leads.argmax(), leads.shape)
    high, low = (figure(table[value].iloc[int(row)], style, words) for row in pair)
    here, there = (_where(keys, table.index[int(row)], words) for row in pair)
    said = {"here": " ".join(here), "there": " ".join(p for p in there if p not in here)}
    headline = words(f"findings.{measure}_differs", high=high, low=low, **said)
    return Finding(headline, words("findings.no_luck"), stress=high, is_claim=True)


def _where(keys: list[str], group: object, words: Words) -> list[str]:
    """A group as parts of a sentence, such as "with 3 cards"."""
    parts = []
    for key, value in zip(keys, group if isinstance(group, tuple) else [group], strict=True):
        known = (f"where_{key}_{value}".lower(), f"where_{key}", "where")
        own = next(entry for entry in known if entry in entries("findings"))
        name, column = group_name([key], value, words), heading(key, words).lower()
        parts.append(words(f"findings.{own}", name=name, count=value, split=column))
    return parts
