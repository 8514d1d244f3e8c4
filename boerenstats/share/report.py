"""The report: one HTML file that needs nothing else, not even a network."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
from markupsafe import Markup

from boerenstats.club.competitions.competition import Season, earlier_games
from boerenstats.competitions.scheme import Scheme
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored, colors_of
from boerenstats.scoring.colors import Colors, colors_in, with_colors
from boerenstats.scoring.frame import in_playing_order
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import whole
from boerenstats.share.emblem import emblem_in
from boerenstats.share.game_story import story_of_game
from boerenstats.share.measures import MEASURES, answer
from boerenstats.share.saving import Place, ShareError, format_of
from boerenstats.share.story import as_shown, occasion
from boerenstats.share.subject import Subject, finished_in, subject_of
from boerenstats.share.years import review_section, year_before
from boerenstats.stats.anonymous import text_with_initials
from boerenstats.stats.columns import players_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.text import Words, progress, render

SHEETS = 500
_CHART_WIDTH, _CHART_HEIGHT = 4.3, 4.3  # inches, which suit a phone
_CHARTED = ("head_to_head",)  # the others' charts would repeat their rankings


@documented
def report(
    rounds: Source,
    path: Place,
    *,
    scheme: Scheme | None = None,
    history: Source | None = None,
    over: bool | None = None,
    title: str | None = None,
    sheets: int = SHEETS,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
) -> Path:
    """Save a report on a game, a season or all time as one page that needs nothing else.

    The statistics cover every game. Several games open with their `review`, beside the year before.

    Args:
        path: The file to write, whose name ends in .html.
        scheme: Review all the games by this. Without it the review is of the club's latest
            competition among them, or else of the latest calendar year if they span more than one.
        history: Games among which to find the year before. A `Season` finds it in its club.
        sheets: So many of the latest games get their score sheet.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.report(game, "report.html").name
        'report.html'
    """
    format_of(path, ("html", "htm"))
    words = Words(language)
    if history is None and isinstance(rounds, Season):
        history = earlier_games(rounds)
    html = report_html(
        colored(rounds_of(rounds), colors),
        words,
        scheme=scheme,
        history=None if history is None else rounds_of(history),
        over=over,
        title=title,
        sheets=whole(sheets, "sheets", 0),
        initials=initials,
    )
    return save(path, html.encode())


def report_html(
    rounds: pd.DataFrame,
    words: Words,
    *,
    scheme: Scheme | None = None,
    history: pd.DataFrame | None = None,
    over: bool | None = None,
    title: str | None = None,
    sheets: int = SHEETS,
    initials: bool = False,
) -> str:
    """The page that `report` saves."""
    emblem = emblem_in(rounds, initials=initials)
    rounds = in_playing_order(as_shown(rounds))
    if rounds.empty:
        raise ShareError("share.no_rounds")
    this = subject_of(rounds, scheme, over, latest=True)
    before = year_before(this, rounds, history)
    if initials:
        everyone = players_of(pd.concat([rounds, before.rounds])).cat.categories
        title = title and text_with_initials(str(title), everyone)
        rounds, this, before = _with_initials(rounds, this, before)
    elif this.own and finished_in(this.rounds) == finished_in(rounds):
        title = title or this.own.name
    review = Markup()
    if len(finished_in(rounds)) > 1:
        assumed = scheme is None and not this.own
        review = review_section(
            rounds, this, before, words, scheme_assumed=assumed, chart_width=_CHART_WIDTH
        )
    games = rounds["game"].unique()
    latest = rounds[rounds["game"].isin(games[len(games) - min(sheets, len(games)) :])]
    steps = _parts(rounds, latest, words)
    total = len(MEASURES) + latest["game"].nunique()
    parts = list(progress(steps, words("share.making_report"), total=total))
    story, progression = None, None
    if len(games) == 1:
        story = story_of_game(rounds, None, initials=False, words=words)
        progression = story.chart and picture.svg(story.chart, size=(_CHART_WIDTH, _CHART_HEIGHT))
    return render(
        "share/report.html",
        words,
        title=title or emblem.name or words("share.game"),
        felt=emblem.felt,
        occasion=occasion(rounds, words),
        games=len(games),
        unfinished=rounds.loc[~rounds["finished"], "game"].nunique(),
        review=review,
        story=story,
        progression=progression,
        sections={name: part for name, part in zip(MEASURES, parts, strict=False) if part},
        sheets=parts[len(MEASURES) :][::-1],
    )


def _with_initials(
    rounds: pd.DataFrame, this: Subject, before: Subject
) -> tuple[pd.DataFrame, Subject, Subject]:
    """All three at once, so that a player has the same initials in each."""
    both = with_colors(pd.concat([rounds, before.rounds]), colors_in(rounds))
    public = as_shown(both, initials=True)
    short = dict(zip(both["player"], public["player"], strict=True))

    def hide(rows: pd.DataFrame) -> pd.DataFrame:
        hidden = as_shown(rows.assign(player=rows["player"].map(short), label=None))
        return with_colors(hidden, colors_in(public))

    this, before = (
        one._replace(rounds=hide(one.rounds), own=one.own and replace(one.own, name=None))
        for one in (this, before)
    )
    return hide(rounds), this, before


def _parts(rounds: pd.DataFrame, latest: pd.DataFrame, words: Words) -> Iterator[Markup]:
    """Each measure's section, empty if it has nothing to tell; then the `latest` sheets."""
    colors = colors_of(rounds)
    for name, measure in MEASURES.items():
        found, chart = answer(name, rounds, words), None
        if found.table.empty:
            yield Markup()
            continue
        if name in _CHARTED and measure.chart:
            draw = partial(measure.chart, rounds, language=words.language)
            chart = picture.svg(draw, size=(_CHART_WIDTH, found.chart_height))
        yield render(
            "share/section.html", words, name=name, answer=found, chart=chart, colors=colors
        )
    for facts in facts_from(latest):
        yield render("share/sheet.html", words, facts=facts, rows=sheet_rows(facts))
