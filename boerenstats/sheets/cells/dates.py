"""A sheet's dates: which title holds one, and whether the day comes first."""

import re
from collections.abc import Iterable

from boerenstats.scoring.dates import Dated, date_in, doubt_about, two_way_dates
from boerenstats.sheets.errors import Finding, finding

_NOT_WHEN_PLAYED = re.compile(
    r"export|print|generat|creat|saved|updat|download|afgedrukt|gegenereerd|bijgewerkt|aangemaakt"
)


def date_of_title(title: str) -> Dated | None:
    """The date in a title, unless that says when the file was made."""
    return None if _NOT_WHEN_PLAYED.search(title.lower()) else date_in(title)


def day_order(dates: Iterable[Dated], dayfirst: bool | None) -> tuple[bool | None, list[Finding]]:
    """Whether the day comes first in a file, as given or as its dates show; or else a notice."""
    dayfirst, doubtful = two_way_dates(dates, dayfirst)
    if not doubtful:
        return dayfirst, []
    return None, [
        finding("sheets.two_way_date", doubtful[0].cell, "notice", **doubt_about(doubtful))
    ]
