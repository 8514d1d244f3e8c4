"""The report's section on the champion: which games it is of, and the year before them."""

from dataclasses import replace

import pandas as pd
from markupsafe import Markup

from boerenstats.competitions.sessions import contests_in
from boerenstats.plots import picture
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import find_name
from boerenstats.share.competition_story import few_names, story_of_competition
from boerenstats.share.story import as_shown
from boerenstats.share.story_picture import chart_height
from boerenstats.share.subject import YEAR, Subject, finished_in, last_of
from boerenstats.stats.awards import attendance
from boerenstats.stats.games import Games
from boerenstats.stats.wording import UNKNOWN
from boerenstats.text import Words, render


def year_before(this: Subject, rounds: pd.DataFrame, history: pd.DataFrame | None) -> Subject:
    """The club's season before `this`, or else the calendar year, from `rounds` and `history`.

    Before a season that runs through New Year, that year is the twelve months up to it.
    """
    known = [rounds] if history is None else [rounds, as_shown(history)]
    days = this.rounds["date"][this.rounds["finished"]].dropna()
    if days.empty:
        return Subject(rounds.iloc[:0], this.scheme, over=True)
    first = days.min().normalize()
    end = first.replace(month=1, day=1) if first.year == days.max().year else first
    given, *more = (part[part["finished"] & (part["date"] < first)] for part in known)
    earlier = pd.concat([given, *(part[~part["game"].isin(given["game"])] for part in more)])
    names = this.rounds["player"].unique()
    spelt = {name: find_name(name, names) or name for name in earlier["player"].unique()}
    earlier = earlier.assign(player=earlier["player"].map(spelt).astype(TEXT))
    year = earlier[earlier["date"].between(end - YEAR, end, inclusive="left")]
    played, in_year = finished_in(earlier), finished_in(year)
    seasons = [
        one
        for part in known
        for one in contests_in(part)
        if not one.tables and played.issuperset(one.games) and in_year.intersection(one.games)
    ]
    if own := last_of(seasons, year):
        return Subject(own.rows_in(earlier), own.scheme, own.over, own)
    return Subject(year, this.scheme, over=True)


def review_section(
    rounds: pd.DataFrame,
    this: Subject,
    before: Subject,
    words: Words,
    *,
    scheme_assumed: bool,
    chart_width: float,
) -> Markup:
    """The champion, standings, race, awards and attendance, with the year `before` beside them.

    A scheme that neither the club nor the caller chose is told in the heading itself.
    """
    subjects = [this, before] if len(before.rounds) else [this]
    stories = [story_of_competition(one, words, assumed=scheme_assumed) for one in subjects]
    now, then = stories[0], stories[1] if len(stories) > 1 else None
    first = [line.player for line in stories[-1].standings if line.place == 1]
    if then and first and not (before.own and before.over):  # only the club crowns a champion
        headline = words("review.came_first", players=few_names(first, words), count=len(first))
        then = replace(then, headline=headline)
    years = [_name_of(subject, words) for subject in subjects]
    left_out = rounds[rounds["finished"] & ~rounds["game"].isin(this.rounds["game"])]
    size = chart_width, max(chart_width, chart_height(now) / 72)
    return render(
        "share/review.html",
        words,
        now=now,
        then=then,
        own=[subject.own for subject in subjects],
        years=years,
        old_places={line.player: line.place for line in stories[-1].standings},
        only_year=len(left_out) > 0,
        undated=left_out["game"][left_out["date"].isna()].nunique(),
        race=now.chart and picture.svg(now.chart, size=size),
        unknown=UNKNOWN,
        **_attendance(subjects, years, words),
    )


def _name_of(subject: Subject, words: Words) -> str:
    """The club's name for it, or else such as "2025" or "2024–2025"."""
    if subject.own and subject.own.name:
        return subject.own.name
    years = subject.rounds["date"][subject.rounds["finished"]].dt.year.dropna().astype(int)
    if years.empty:
        return words("common.undated")
    return "–".join(map(str, sorted({years.min(), years.max()})))


def _attendance(subjects: list[Subject], years: list[str], words: Words) -> dict[str, object]:
    """Each player's evenings in each year, and a sentence on each year. One day has neither."""
    counts = [attendance(Games(subject.rounds)) for subject in subjects]
    if counts[0][1] < 2:
        return {"present": [], "turnout": []}
    present = pd.DataFrame({str(at): came for at, (came, _) in enumerate(counts)}).fillna(0)
    turnout = [
        words("review.turnout", year=year, count=days, mean=words.number(came.sum() / days, 1))
        for year, (came, days) in zip(years, counts, strict=True)
    ]
    keenest = present.astype(int).sort_values(list(present.columns), ascending=False, kind="stable")
    return {"present": list(keenest.itertuples()), "turnout": turnout}
