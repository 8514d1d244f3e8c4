"""What an evening means to its club: its emblem, and what it did to each season."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

import numpy as np
import pandas as pd

from boerenstats.competitions.sessions import Contest, contests_in
from boerenstats.plots.race import say_points
from boerenstats.scoring.names import name_key
from boerenstats.share.emblem import emblem_in
from boerenstats.share.highlights import shown_names
from boerenstats.share.story import SeasonNews, Story
from boerenstats.stats.competition_words import Standing, leaders_in_words, lines_of
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.games import Games
from boerenstats.stats.skill import Skills, performances
from boerenstats.stats.title import chances_in
from boerenstats.stats.wording import chance_in_words
from boerenstats.text import Words

_MOST_MOVES, _MOST_CONTENDERS = 3, 4  # that are named
_LEAST_CHANCE = 0.01  # of a contender who is named


def in_its_club(story: Story, rounds: pd.DataFrame, *, initials: bool) -> Story:
    """The story of a game or an evening, with what the `rounds` of its club add to it.

    A season is told only if the rounds have all of its games.
    """
    emblem, games = emblem_in(rounds, initials=initials), story.rounds["game"].unique()
    story = replace(story, emblem=emblem)
    seasons = [one for one in contests_in(rounds) if not one.tables and set(games) & set(one.games)]
    if not seasons:
        return story
    known, news = set(rounds["game"].unique()), []
    for season in (one for one in seasons if known.issuperset(one.games)):
        table = Table(season.rows_in(rounds), season.scheme)
        tonight = rounds["player"][rounds["game"].isin(games)].unique()
        names = _names(tonight, table.standings.index, initials)
        evening = max(table.evening_of(game) or 0 for game in games) + 1
        name = season.name if season.name and not initials else story.words("share.the_season")
        told = _told(season, table, evening, rounds, names, story.words)
        news.append(SeasonNews(name, list(told)))
    return replace(story, seasons=news)


def _names(tonight: Iterable[str], everyone: Iterable[str], initials: bool) -> dict[str, str]:
    """As `shown_names`, where tonight's players keep the initials that the story gave them."""
    names = shown_names(tonight, initials)
    for key, short in shown_names(everyone, initials).items():
        if key not in names:
            numbered = (f"{short.rstrip('0123456789')}{n}" for n in count(2))
            while short in names.values():
                short = next(numbered)
            names[key] = short
    return names


def _told(
    season: Contest,
    table: Table,
    evenings: int,
    rounds: pd.DataFrame,
    names: Mapping[str, str],
    words: Words,
) -> Iterator[str]:
    """The gap at the top after so many evenings, who moved, and who can still win."""
    lines = lines_of(table, words, evenings)
    lines = [line._replace(player=names[name_key(line.player)]) for line in lines]
    is_latest = evenings == len(table.evenings)
    yield _at_the_top(lines, table.after(evenings), words, over=season.over and is_latest)
    moved = sorted((line for line in lines if line.move), key=lambda line: -abs(line.move))
    if named := sorted(moved[:_MOST_MOVES], key=lambda line: line.place or 0):
        yield " ".join(_move(line, words) for line in named)
    if is_latest and not season.over and (left := season.games_left):
        skills = Skills.fit(performances(Games(rounds)))
        chances = chances_in(table, left, skills, np.random.default_rng(0))
        yield from _contenders(chances.rename(lambda name: names[name_key(name)]), left, words)


def _move(line: Standing, words: Words) -> str:
    key, place = "share.climbs" if line.move > 0 else "share.drops", line.place or 0
    before, now = words.ordinal(place + line.move), words.ordinal(place)
    return words(key, player=line.player, before=before, now=now)


def _at_the_top(lines: list[Standing], standings: pd.DataFrame, words: Words, *, over: bool) -> str:
    if len(lines) < 2 or (lines[0].place, lines[1].place) != (1, 2):
        return leaders_in_words(lines, words, finished=over)
    gap = round(standings["points"].iloc[0] - standings["points"].iloc[1], DECIMALS)
    key = f"share.{'champion' if over else 'leads'}_{'by' if gap else 'level'}"
    first, second = lines[0].player, lines[1].player
    return words(key, player=first, second=second, gap=say_points(gap, words), count=gap)


def _contenders(chances: pd.DataFrame, left: int, words: Words) -> Iterator[str]:
    to_go = words("common.games", count=left)
    if chances["certain"].any():
        yield words("share.out_of_reach", player=chances["certain"].idxmax(), games=to_go)
        return
    likely = chances["chance"][chances["chance"] >= _LEAST_CHANCE].head(_MOST_CONTENDERS)
    named = [f"{player} ({chance_in_words(chance, words)})" for player, chance in likely.items()]
    if others := int(chances["possible"].sum()) - len(named):
        named.append(words("share.long_shots", count=others))
    if len(likely):
        yield words("share.can_still_win", players=named, games=to_go)
