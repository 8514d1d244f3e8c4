"""What there is to tell of a game, an evening or a competition, in one shape.

A picture, a chat message and a page each lay out a `Story`, and work nothing out themselves.
"""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import pandas as pd

from boerenstats import stats
from boerenstats.competitions.sessions import TOURNAMENT_COLUMNS
from boerenstats.plots.picture import Draw
from boerenstats.scoring.frame import conform
from boerenstats.share.emblem import NO_EMBLEM, Emblem
from boerenstats.stats.competition_words import Standing
from boerenstats.stats.wording import UNKNOWN
from boerenstats.text import Words

_MOST_RESULTS, _MOST_IN_FULL = 24, 12  # beyond the second, a post gives only a result's winners


class Result(NamedTuple):
    """How one `game` ended, in words. Without one, how those who kept to themselves did."""

    title: str
    winners: str
    others: list[str]
    game: str | None = None


class SeasonNews(NamedTuple):
    """What an evening did to the season of this name."""

    name: str
    sentences: list[str]


class Prize(NamedTuple):
    """An award in words."""

    name: str
    players: str
    result: str
    rule: str


@dataclass(frozen=True, kw_only=True)
class Story:
    """All of it is in the language of `words`, and has the names as they may be shown."""

    words: Words
    rounds: pd.DataFrame  # that it is of, which carry the players' colours
    title: str  # "Boerenbridge", or the name of a competition
    emblem: Emblem = NO_EMBLEM
    occasion: list[str]  # when it was played, and under which label
    headline: str  # "Anna wins"
    subline: str  # "with 32 points after 4 rounds"
    standings: list[Standing]  # of everyone, best first
    posted: int = 20  # how many of those a post has room for
    rule: str = ""  # the scheme, where the reader cannot be expected to know it
    notes: Sequence[str] = ()  # on how the standings came about
    course: str = ""  # how the game went
    highlights: Sequence[str] = ()
    seasons: Sequence[SeasonNews] = ()
    results: Sequence[Result] = ()
    chart: Draw | None = None
    prizes: dict[str, Prize] = field(default_factory=dict)  # by award
    footnotes: Sequence[str] = ()  # on what is left out

    @property
    def date(self) -> dt.date | None:
        """The day on which it began."""
        first = self.rounds["date"].min()
        return None if pd.isna(first) else first.date()

    @property
    def columns(self) -> dict[str, list[str]]:
        """The figures of the standings as text, under their headings. What decides comes last."""
        words, lines, columns = self.words, self.standings, {}
        if any(line.bids for line in lines):
            made = [f"{line.made}/{line.bids}" if line.bids else "" for line in lines]
            columns[words("columns.hit_rate")] = made
        if all(line.games is None for line in lines):
            return columns | {words("columns.total"): [line.points for line in lines]}
        columns[words("standings.games")] = [words.number(line.games or 0) for line in lines]
        columns[words("standings.wins")] = [words.number(line.wins) for line in lines]
        columns[words("compete.points")] = [line.points for line in lines]
        if any(line.final for line in lines):
            columns[words("compete.final")] = [line.final or UNKNOWN for line in lines]
        return columns

    def abridged(self) -> Self:
        """As much as suits a post in a chat, with a word about the rest."""
        words, results, notes, footnotes = (
            self.words,
            self.results,
            [*self.notes],
            [*self.footnotes],
        )
        if more := len(self.standings[self.posted :]):
            notes.insert(0, words("share.more_players", count=more))
        if len(results) > _MOST_IN_FULL:
            results = [result._replace(others=[]) for result in results]
            footnotes.append(words("share.only_winners"))
        if len(results) > _MOST_RESULTS:
            footnotes.append(words("share.last_results", shown=_MOST_RESULTS, count=len(results)))
        standings, results = self.standings[: self.posted], results[-_MOST_RESULTS:]
        return replace(self, standings=standings, notes=notes, results=results, footnotes=footnotes)


def occasion(rounds: pd.DataFrame, words: Words) -> list[str]:
    """When these games were played and the label that they share, as far as there are such."""
    first, last, parts = rounds["date"].min(), rounds["date"].max(), []
    if pd.notna(first):
        period = words("share.period", first=first, last=last)
        parts.append(words.date(first) if first == last else period)
    labels = rounds["label"].fillna("").unique()
    if len(labels) == 1 and labels[0]:
        parts.append(labels[0])
    return parts


def as_shown(rounds: pd.DataFrame, *, initials: bool = False) -> pd.DataFrame:
    """The rounds typed, with a tournament's columns. With `initials`, without names or labels."""
    frame = conform(rounds)
    if initials:  # they keep their ids, which are never shown
        frame = conform(stats.with_initials(frame).assign(game=frame["game"].array, label=None))
    return frame.assign(**{n: rounds[n].array for n in TOURNAMENT_COLUMNS if n in rounds})
