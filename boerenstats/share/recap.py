"""A game or an evening for the family chat: a picture, and a few lines of text."""

from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Literal

from boerenstats.club import Club, queries
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.competitions.scheme import Scheme
from boerenstats.plots.style import colored
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.game import Game
from boerenstats.scoring.validation import one_of
from boerenstats.scoring.which_game import WhichGame
from boerenstats.share.evening_story import story_of_evening, story_of_sessions
from boerenstats.share.picture import Picture, picture_bytes, shown_or_saved
from boerenstats.share.saving import Place
from boerenstats.share.season_news import in_its_club
from boerenstats.share.story import Story
from boerenstats.share.story_picture import square_figure, story_figure
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import ClubLike, Source, rounds_of
from boerenstats.stats.wording import UNKNOWN
from boerenstats.text import Words

_SHAPES = {"tall": story_figure, "square": square_figure}


@documented
def recap(
    rounds: Source,
    path: Place | None = None,
    *,
    game: WhichGame | None = None,
    history: Source | None = None,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
    scheme: Scheme | None = None,
    shape: Literal["tall", "square"] = "tall",
) -> Picture | Path:
    """One picture of a game or an evening, and of what that did to the club's seasons.

    Args:
        game: The date of an evening, or the id or position of one game. By default the latest
            evening, which is all games of one date; or the whole of a tournament.
        history: The games that records are held against. By default those before.
        scheme: How several games add up. By default a tournament's own, or else a rule that suits
            who played whom.
        shape: A "square" has the standings, and as much of the news as fits.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.recap(game, "recap.png").name
        'recap.png'
    """
    story = story_of(rounds, game, history, scheme, colors, initials=initials, language=language)
    return shown_or_saved(picture_of(story, shape), path)


@documented
def summary(
    rounds: Source,
    *,
    game: WhichGame | None = None,
    history: Source | None = None,
    initials: bool = False,
    language: str | None = None,
    scheme: Scheme | None = None,
) -> str:
    """A few lines of plain text about a game or an evening.

    Args:
        game: The evening or the game, as in `recap`.
        history: The games that records are held against. By default those before.
        scheme: How several games add up, as in `recap`.

    Returns:
        The text, for pasting into a chat.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> print(bs.share.summary(game))
        Boerenbridge
        Anna wins, with 12 points after 1 round.
        1. Anna 12
        2. Bram −2
        Anna won by 14 points.
        ...
    """
    return summary_of(story_of(rounds, game, history, scheme, initials=initials, language=language))


def story_of(
    source: Source,
    game: WhichGame | None = None,
    history: Source | None = None,
    scheme: Scheme | None = None,
    colors: Colors = None,
    *,
    initials: bool = False,
    language: str | None = None,
) -> Story:
    """What `recap` and `summary` tell."""
    words, rounds = Words(language), colored(rounds_of(source), colors)
    kept_in = queries.path_of(source) if isinstance(source, Game) else None
    of_the_club = Club(kept_in).rounds() if kept_in else rounds
    before = of_the_club if history is None else rounds_of(history)
    if isinstance(source, ClubLike) and isinstance(game, Integral):  # as the club counts them
        game = source.game(game).id
    if isinstance(source, Tournament) and game is None:
        scheme, over = scheme or source.scheme, source.finished
        story = story_of_sessions(rounds, before, scheme, over=over, initials=initials, words=words)
    else:
        story = story_of_evening(
            rounds, before, initials=initials, words=words, game=game, scheme=scheme
        )
    return in_its_club(story, of_the_club, initials=initials)


def picture_of(story: Story, shape: str = "tall") -> Picture:
    """A story as the picture of `recap`."""
    return Picture(partial(_SHAPES[one_of(shape, _SHAPES, "shape")], story))


def recap_bytes(story: Story, shape: str = "tall", format: str = "png") -> bytes:
    """The contents of that picture's file."""
    return picture_bytes(partial(_SHAPES[shape], story), format)


def summary_of(story: Story) -> str:
    """A story as the text of `summary`."""
    story = story.abridged()
    lines = [" · ".join([story.title, *story.occasion]), f"{story.headline}, {story.subline}."]
    for one in story.standings:
        place, points = f"{one.place}." if one.place else UNKNOWN, one.points
        if one.final:
            points = story.words("share.in_final", points=points, total=one.final)
        lines.append(f"{place} {one.player} {points}")
    lines += story.notes
    for result in story.results:
        others = f"; {', '.join(result.others)}" if result.others else ""
        lines.append(f"{result.title}: {result.winners}{others}.")
    lines += [*filter(None, [story.course]), *story.highlights, *story.footnotes]
    lines += [f"{season.name}: {' '.join(season.sentences)}" for season in story.seasons]
    return "\n".join(lines)


def recap_name(story: Story, format: str = "png") -> str:
    """A file name with the date, and without names or labels, which may not suit a file."""
    return f"boerenbridge-{story.date or 'recap'}.{format}"
