"""Which game is meant by an id, a date or a position: in a club, a statistic and a chart alike."""

import datetime as dt
from collections.abc import Sequence
from numbers import Integral

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.validation import clean_date
from boerenstats.text import BoerenstatsError

WhichGame = str | int | dt.date


def which_game(
    game: WhichGame, ids: Sequence[str], dates: Sequence[object], refusal: type[BoerenstatsError]
) -> str | None:
    """The id of the game that is meant, of those with these `ids` and `dates` in playing order.

    `game` is its id, or else its position from 0 or -1, or else its date. A date that has several
    games raises `refusal`.

    >>> ids, dates = ["7", "kerst"], [None, "2025-12-25"]
    >>> [which_game(game, ids, dates, bs.ClubError) for game in (7, -1, "2025-12-25", 2)]
    ['7', 'kerst', 'kerst', None]
    """
    if str(game) in ids:
        return str(game)
    if isinstance(game, Integral):
        position = int(game)
        return ids[position] if -len(ids) <= position < len(ids) else None
    try:
        day = clean_date(game)
    except RuleError:
        return None
    # From the end, since a position from the start may be another game's id.
    found = [at for at, date in enumerate(dates, -len(ids)) if day and clean_date(date) == day]
    if len(found) > 1:
        span = {"first": found[0], "last": found[-1]}
        raise refusal("stats.games_on_date", count=len(found), date=day, **span)
    return ids[found[0]] if found else None
