"""The report: one HTML file that needs nothing else, not even a network."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from markupsafe import Markup

from boerenstats import stats
from boerenstats.club.competitions.competition import Season, earlier_games
from boerenstats.competitions.scheme import Scheme
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored
from boerenstats.scoring.colors import Colors, colors_in, with_colors
from boerenstats.scoring.frame import in_playing_order
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import whole
from boerenstats.share.game_story import story_of_game
from boerenstats.share.measures import MEASURES, PERFECT_GAMES, ROW_INCHES
from boerenstats.share.saving import Place, ShareError, format_of
from boerenstats.share.story import as_shown, occasion
from boerenstats.share.subject import Subject, finished_in, subject_of
from boerenstats.share.years import review_section, year_before
from boerenstats.stats.anonymous import text_with_initials
from boerenstats.stats.columns import MissingColumnError, players_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.recordbook import together
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.text import Words, progress, render

SHEETS = 500
_CHART_WIDTH, _CHART_HEIGHT = 4.7, 4.0  # inches, which suit a phone
_AROUND_ROWS, _MOST_CHART_ROWS = 1.7, 25  # for a chart of rows: inches besides them, and how many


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
        watch=partial(progress, description=words("share.making_report")),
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
    watch: Callable[..., Iterable[Any]] = lambda steps, total: steps,
) -> str:
    """The page that `report` saves. `watch` goes through the steps of making it."""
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
    positions = {name: m.section.position for name, m in MEASURES.items() if m.section}
    measures = sorted(positions, key=positions.__getitem__)
    names = [*measures, "records"]
    steps = _parts(measures, rounds, latest, words)
    parts = list(watch(steps, total=len(names) + latest["game"].nunique()))
    story, progression = None, None
    if len(games) == 1:
        story = story_of_game(rounds, None, initials=False, words=words)
        progression = story.chart and _chart(story.chart, words, story.headline)
    return render(
        "share/report.html",
        words,
        title=title or words("share.game"),
        occasion=occasion(rounds, words),
        games=len(games),
        unfinished=rounds.loc[~rounds["finished"], "game"].nunique(),
        review=review,
        story=story,
        progression=progression,
        names=names,
        sections=parts[: len(names)],
        sheets=parts[len(names) :][::-1],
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


def _parts(
    measures: list[str], rounds: pd.DataFrame, latest: pd.DataFrame, words: Words
) -> Iterator[Markup]:
    """A section for each measure, the records, and the sheet of each of the `latest` games."""
    for name in measures:
        yield render("share/section.html", words, name=name, **_section(name, rounds, words))
    yield _records(rounds, words)
    for facts in facts_from(latest):
        yield render("share/sheet.html", words, facts=facts, rows=sheet_rows(facts))


def _records(rounds: pd.DataFrame, words: Words) -> Markup:
    book = stats.records(rounds)
    perfect = book[book.index == "perfect_game"]
    longest = perfect.nlargest(PERFECT_GAMES, "value")
    records = together(pd.concat([book[book.index != "perfect_game"], longest]))
    sentences = stats.record_sentences(records, language=words.language)
    lines = [
        (sentence, None if pd.isna(day) else day)
        for sentence, day in zip(sentences, records["date"], strict=True)
    ]
    more_perfect = len(perfect) - len(longest)
    return render("share/records.html", words, records=lines, more_perfect=more_perfect)


def _section(name: str, rounds: pd.DataFrame, words: Words) -> dict[str, Any]:
    """What section.html shows of a measure: its chart and table, or what these games `lack`."""
    measure = MEASURES[name]
    section = measure.section
    assert section and measure.table and measure.chart
    if section.needs_finished and not rounds["finished"].any():
        return {"lack": words("plots.no_games")}
    try:
        table = measure.table(rounds)
    except MissingColumnError as lack:
        return {"lack": words.say(lack)}
    about, rows = words(f"measures.{name}_summary"), measure.chart_rows(table)
    listed = measure.arrange(table[table[section.only]] if section.only else table, words)
    draw = partial(measure.chart, rounds, language=words.language)
    return {
        "lack": None,
        "chart": _chart(draw, words, about, rows),
        "only": section.only,
        "remark": measure.remark(rounds, words),
        "table": measure.worded(listed[list(section.columns)], words),
        "provisional": list(listed.get("provisional", [])),
        "rows": len(listed),
    }


def _chart(draw: picture.Draw, words: Words, about: str, rows: int | None = None) -> Markup:
    """A chart as SVG, high enough for its `rows` if it has those."""
    inches = _AROUND_ROWS + ROW_INCHES * min(rows, _MOST_CHART_ROWS) if rows else _CHART_HEIGHT
    return picture.svg(draw, size=(_CHART_WIDTH, inches), alt=words("share.chart", about=about))
