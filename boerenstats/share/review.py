"""A season, a tournament or a year in one picture: the champion, the race and the awards."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from boerenstats.competitions.scheme import Scheme
from boerenstats.plots.style import colored
from boerenstats.scoring.colors import Colors
from boerenstats.share.competition_story import story_of_competition
from boerenstats.share.emblem import emblem_in
from boerenstats.share.picture import Picture, shown_or_saved
from boerenstats.share.saving import Place
from boerenstats.share.story import Story, as_shown
from boerenstats.share.story_picture import story_bytes, story_figure
from boerenstats.share.subject import subject_of
from boerenstats.stats.anonymous import text_with_initials
from boerenstats.stats.columns import players_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.text import Words


@documented
def review(
    rounds: Source,
    path: Place | None = None,
    *,
    scheme: Scheme | None = None,
    title: str | None = None,
    over: bool | None = None,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
) -> Picture | Path:
    """One picture of a season, a tournament or a year: the champion, the race and the awards.

    Games that are one of the club's competitions go by its scheme and name.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.review(game, "review.png", title="Our season").name
        'review.png'
    """
    rounds, words = colored(rounds_of(rounds), colors), Words(language)
    story = _story(rounds, scheme, words, title=title, initials=initials, over=over)
    return shown_or_saved(Picture(partial(story_figure, story)), path)


def review_bytes(
    rounds: pd.DataFrame,
    scheme: Scheme | None,
    words: Words,
    *,
    title: str | None = None,
    initials: bool = False,
    over: bool | None = None,
    format: str = "png",
) -> bytes:
    """The contents of the file that `review` saves."""
    story = _story(rounds, scheme, words, title=title, initials=initials, over=over)
    return story_bytes(story, format)


def _story(
    rounds: pd.DataFrame,
    scheme: Scheme | None,
    words: Words,
    *,
    title: str | None,
    initials: bool,
    over: bool | None,
) -> Story:
    emblem = emblem_in(rounds, initials=initials)
    subject = subject_of(as_shown(colored(rounds)), scheme, over)
    if initials:
        title = title and text_with_initials(str(title), players_of(subject.rounds).cat.categories)
        subject = subject._replace(rounds=as_shown(subject.rounds, initials=True))
    elif subject.own:
        title = title or subject.own.name
    story = story_of_competition(subject, words, assumed=subject.own is None, title=title)
    return replace(story, emblem=emblem)
