"""A season, a tournament or a year in one picture: the champion, the race and the awards."""

from pathlib import Path

import pandas as pd

from boerenstats.competitions.scheme import Scheme
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored
from boerenstats.scoring.colors import Colors
from boerenstats.share.competition_story import story_of_competition
from boerenstats.share.saving import Place, format_of
from boerenstats.share.story import as_shown
from boerenstats.share.story_picture import story_bytes
from boerenstats.share.subject import subject_of
from boerenstats.stats.anonymous import text_with_initials
from boerenstats.stats.columns import players_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.text import Words


@documented
def review(
    rounds: Source,
    path: Place,
    *,
    scheme: Scheme | None = None,
    title: str | None = None,
    over: bool | None = None,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
) -> Path:
    """Save one picture of a season, a tournament or a year: the champion, the race and the awards.

    Games that are one of the club's competitions go by its scheme and name.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.review(game, "review.png", title="Our season").name
        'review.png'
    """
    format = format_of(path, picture.MEDIA_TYPES)
    rounds, words = colored(rounds_of(rounds), colors), Words(language)
    contents = review_bytes(
        rounds, scheme, words, title=title, initials=initials, over=over, format=format
    )
    return save(path, contents)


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
    subject = subject_of(as_shown(colored(rounds)), scheme, over)
    if initials:
        title = title and text_with_initials(str(title), players_of(subject.rounds).cat.categories)
        subject = subject._replace(rounds=as_shown(subject.rounds, initials=True))
    elif subject.own:
        title = title or subject.own.name
    story = story_of_competition(subject, words, assumed=subject.own is None, title=title)
    return story_bytes(story, format)
