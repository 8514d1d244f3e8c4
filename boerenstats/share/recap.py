"""A game or an evening for the family chat: a picture, and a few lines of text."""

from numbers import Integral
from pathlib import Path

from boerenstats.club.competitions.tournament import Tournament
from boerenstats.competitions.scheme import Scheme
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.which_game import WhichGame
from boerenstats.share.evening_story import story_of_evening, story_of_sessions
from boerenstats.share.saving import Place, format_of
from boerenstats.share.story import Story
from boerenstats.share.story_picture import story_bytes
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import ClubLike, Source, rounds_of
from boerenstats.stats.wording import UNKNOWN
from boerenstats.text import Words


@documented
def recap(
    rounds: Source,
    path: Place,
    *,
    game: WhichGame | None = None,
    history: Source | None = None,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
    scheme: Scheme | None = None,
) -> Path:
    """Save one picture of a game or an evening.

    Args:
        game: The date of an evening, or the id or position of one game. By default the latest
            evening, which is all games of one date; or the whole of a tournament.
        history: The games that records are held against. By default those before.
        scheme: How several games add up. By default a tournament's own, or else a rule that suits
            who played whom.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.recap(game, "recap.png").name
        'recap.png'
    """
    format = format_of(path, picture.MEDIA_TYPES)
    story = _story(rounds, game, history, scheme, colors, initials, Words(language))
    return save(path, story_bytes(story, format))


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
    return summary_of(_story(rounds, game, history, scheme, None, initials, Words(language)))


def _story(
    source: Source,
    game: WhichGame | None,
    history: Source | None,
    scheme: Scheme | None,
    colors: Colors,
    initials: bool,
    words: Words,
) -> Story:
    before = None if history is None else rounds_of(history)
    rounds = colored(rounds_of(source), colors)
    if isinstance(source, Tournament) and game is None:
        scheme, over = scheme or source.scheme, source.finished
        return story_of_sessions(rounds, before, scheme, over=over, initials=initials, words=words)
    if isinstance(source, ClubLike) and isinstance(game, Integral):  # as the club counts them
        game = source.game(game).id
    return story_of_evening(
        rounds, before, initials=initials, words=words, game=game, scheme=scheme
    )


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
    return "\n".join([*lines, *story.highlights, *story.footnotes])


def recap_name(story: Story, format: str = "png") -> str:
    """A file name with the date, and without names or labels, which may not suit a file."""
    return f"boerenbridge-{story.date or 'recap'}.{format}"
