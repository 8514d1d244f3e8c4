"""The report's section on the champion: which games it is of, and the year before them."""

import datetime as dt

import pandas as pd
from markupsafe import Markup

from boerenstats.plots import picture
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import find_name
from boerenstats.scoring.scheme import Scheme
from boerenstats.share.review import Review, with_sessions
from boerenstats.stats.awards import attendance
from boerenstats.stats.selecting import select
from boerenstats.stats.wording import UNKNOWN
from boerenstats.text import Words, naming, render

_YEAR = pd.DateOffset(years=1)


def this_year(rounds: pd.DataFrame, scheme: Scheme | None) -> pd.DataFrame:
    """The latest calendar year of games that span more than twelve months, else all of them.

    With a scheme they are one competition, however long.
    """
    days = rounds["date"][rounds["finished"]].dropna()
    if scheme is not None or days.empty or days.max() < days.min() + _YEAR:
        return rounds
    year = str(days.max().year)
    return select(rounds, since=year, until=year)


def year_before(
    this: pd.DataFrame, rounds: pd.DataFrame, history: pd.DataFrame | None
) -> pd.DataFrame:
    """The finished games of the calendar year before `this`, from `rounds` and `history`.

    Before a season that runs through New Year, they are those of the twelve months up to it.
    """
    with naming("history"):
        known = [rounds] if history is None else [rounds, with_sessions(history)]
    days = this["date"][this["finished"]].dropna()
    if days.empty:
        return rounds.iloc[:0]
    first = days.min().normalize()
    end = first.replace(month=1, day=1) if first.year == days.max().year else first
    own, *more = (
        part[part["finished"] & part["date"].between(end - _YEAR, end, inclusive="left")]
        for part in known
    )
    before = pd.concat([own, *(part[~part["game"].isin(own["game"])] for part in more)])
    names = this["player"].unique()
    spelt = {name: find_name(name, names) or name for name in before["player"].unique()}
    return before.assign(player=before["player"].map(spelt).astype(TEXT))


def review_section(
    rounds: pd.DataFrame,
    before: pd.DataFrame,
    scheme: Scheme | None,
    words: Words,
    *,
    over: bool | None,
    chart_width: float,
) -> Markup:
    """The champion, standings, race, awards and attendance, with the year `before` beside them."""
    this = this_year(rounds, scheme)
    now = Review(this, scheme, words, over=_is_over(this) if over is None else over)
    then = Review(before, scheme, words, over=True) if len(before) else None
    reviews = [now, then] if then else [now]
    years = [_years_of(told, words) for told in reviews]
    left_out = rounds.drop(this.index)
    race = now.race_height and picture.svg(
        now.draw_race,
        size=(chart_width, now.race_height / 72),
        alt=words("share.chart", about=f"{words('review.race')}."),
    )
    return render(
        "share/review.html",
        words,
        now=now,
        then=then,
        years=years,
        only_year=len(left_out) > 0,
        undated=left_out["game"][left_out["date"].isna()].nunique(),
        race=race,
        unknown=UNKNOWN,
        **_attendance(reviews, years, words),
    )


def _is_over(rounds: pd.DataFrame) -> bool:
    """Whether a final has been played, or else the year of the last game has passed."""
    has_final = "final" in rounds and rounds["final"][rounds["finished"]].any()
    return bool(has_final or rounds["date"].max().year < dt.date.today().year)


def _years_of(told: Review, words: Words) -> str:
    """Such as "2025" or "2024–2025"."""
    years = told.table.evenings["date"].dt.year.dropna().astype(int)
    ends = dict.fromkeys([years.min(), years.max()] if len(years) else [])
    return "–".join(map(str, ends)) or words("common.undated")


def _attendance(reviews: list[Review], years: list[str], words: Words) -> dict[str, object]:
    """Each player's evenings in each year, and a sentence on each year. One day has neither."""
    counts = [attendance(told.table.games) for told in reviews]
    if counts[0][1] < 2:
        return {"present": [], "turnout": []}
    present = pd.DataFrame({str(at): came for at, (came, _) in enumerate(counts)}).fillna(0)
    turnout = [
        words("review.turnout", year=year, count=days, mean=words.number(came.sum() / days, 1))
        for year, (came, days) in zip(years, counts, strict=True)
    ]
    keenest = present.astype(int).sort_values(list(present.columns), ascending=False, kind="stable")
    return {"present": list(keenest.itertuples()), "turnout": turnout}
