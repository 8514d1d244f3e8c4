"""The story of a season, a tournament or a year: the champion, the race and the awards."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from boerenstats import stats
from boerenstats.competitions.scheme import scheme_in_words
from boerenstats.plots.chart import Chart
from boerenstats.plots.lines import MOST_LINES
from boerenstats.plots.race import draw_race, say_points
from boerenstats.share.saving import ShareError
from boerenstats.share.story import Prize, Story, occasion
from boerenstats.share.subject import Subject
from boerenstats.stats.awards import AWARDS
from boerenstats.stats.competition_words import final_in_words, lines_of
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.recordbook import some_names
from boerenstats.stats.wording import figure
from boerenstats.text import Words

_SMALL_SHARE = 0.1  # under which a percentage gets a decimal
few_names = partial(some_names, most=4)  # of those who share a title or an award


def story_of_competition(
    subject: Subject, words: Words, *, assumed: bool, title: str | None = None
) -> Story:
    """The finished games by their scheme. One that is `assumed` is told beside the champion."""
    rounds, table = subject.rounds, Table(subject.rounds, subject.scheme)
    if table.evenings.empty:
        raise ShareError("review.no_games")
    if leaders := table.leaders:
        key = "review.champion" if subject.over else "review.leads"
        headline = words(key, players=few_names(leaders, words), count=len(leaders))
    else:
        headline = words("review.no_champion" if subject.over else "review.no_leader")
    scheme = scheme_in_words(table.scheme, words)
    notes = [] if assumed else [scheme]
    notes += final_in_words(table, words)
    if unfinished := (~table.games.about["finished"]).sum():
        notes.append(words("review.unfinished", count=unfinished))
    games = words("common.games", count=table.evenings["games"].sum())
    awards = stats.awards(rounds, language=words.language).groupby("award", sort=False)
    return Story(
        words=words,
        rounds=rounds,
        title=str(title or words("share.game")),
        occasion=[*occasion(rounds[rounds["finished"]], words), games],
        headline=headline,
        subline=_what_decided(table, words),
        standings=lines_of(table, words),
        posted=min(table.standings["place"].count() or MOST_LINES, MOST_LINES),
        rule=scheme if assumed else "",
        notes=notes,
        chart=partial(_race, table, words) if len(table.evenings) > 1 else None,
        prizes={str(name): _prize(str(name), winners, words) for name, winners in awards},
    )


def _what_decided(table: Table, words: Words) -> str:
    """Such as "with 91 points", and what broke a tie."""
    if not table.leaders:
        return words("review.too_few_games")
    first = table.standings.iloc[0]
    others = table.standings.iloc[len(table.leaders) :].dropna(subset="place")
    if pd.notna(first["final"]):
        result = words("review.with_final", total=words.number(first["final"]))
        if level := list(others.index[others["final"].eq(first["final"]).fillna(False)]):
            return words("review.on_standings", result=result, players=few_names(level, words))
        return result
    key = "review.with_mean" if table.scheme.mean else "review.with_points"
    result = words(key, points=say_points(first["points"], words), count=first["points"])
    if others.empty or round(first["points"] - others["points"].iloc[0], DECIMALS):
        return result
    key = "review.on_wins" if first["wins"] > others["wins"].iloc[0] else "review.on_totals"
    return words(key, result=result, player=others.index[0])


def _race(table: Table, words: Words, ax: Axes) -> None:
    """`plots.race` without the scheme, which is told beside it."""
    with Chart(ax, words.language, None, table.games.rounds).titled("review.race") as chart:
        draw_race(chart, table)


def _prize(name: str, winners: pd.DataFrame, words: Words) -> Prize:
    value, style = winners["value"].iloc[0], AWARDS[name].style
    said = figure(value, style, words) if style else words.number(value)
    if style == "share_change":
        said = words.number(100 * value, 1 if value < _SMALL_SHARE else 0)
    elif style == "share" and value < _SMALL_SHARE:
        said = words.percent(value, 1)
    low, high = (words.number(count) for count in winners["count"].agg(["min", "max"]))
    of = low if low == high else words("stats.interval", low=low, high=high)
    result = words(f"awards.{name}_result", value=said, of=of, count=winners["count"].max())
    players = few_names(list(winners["player"]), words)
    return Prize(words(f"awards.{name}"), players, result, winners["rule"].iloc[0])
