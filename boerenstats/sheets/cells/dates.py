"""A sheet's dates: which title holds one, and whether the day comes first."""

import re
from collections.abc import Iterable

from boerenstats.scoring.dates import Dated, date_in, doubt_about, two_way_dates
from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.vocabulary import LONGEST, NOT_ENGLISH
from boerenstats.sheets.errors import Doubt, Finding
from boerenstats.text import Message

_NOT_WHEN_PLAYED = re.compile(
    r"export|print|generat|creat|saved|updat|download|afgedrukt|gegenereerd|bijgewerkt|aangemaakt"
)


def date_of_title(title: str) -> Dated | None:
    """The date in a title, unless that says when the file was made."""
    return None if _NOT_WHEN_PLAYED.search(title.lower()) else date_in(title)


def day_order(
    dates: Iterable[Dated], dayfirst: bool | None, texts: Iterable[str] = ()
) -> tuple[bool | None, list[Finding]]:
    """Whether the day comes first in a file with these `texts`, or else the question.

    A file in another language than English has the day first, unless a date shows otherwise.
    """
    dayfirst, doubtful = two_way_dates(dates, dayfirst)
    if not doubtful or any(NOT_ENGLISH.intersection(words_in(text[:LONGEST])) for text in texts):
        return dayfirst, []
    question = Message("sheets.two_way_date", **doubt_about(doubtful))
    return None, [Doubt(question, doubtful[0].cell, recurs=True, setting=("dayfirst", True))]
