"""The report: one HTML file that needs nothing else, not even a network."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from boerenstats import plots, stats
from boerenstats.plots import picture
from boerenstats.scoring.frame import conform, in_playing_order
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import whole
from boerenstats.share.evening import Evening, for_the_public, occasion
from boerenstats.share.saving import Place, ShareError, format_of, save
from boerenstats.stats.columns import MissingColumnError
from boerenstats.stats.wording import worded
from boerenstats.text import Words, progress, render

SHEETS = 500
_CHART_WIDTH = 4.7  # inches, which suits a phone
_MOST_ROWS = 200
_PERFECT_GAMES = 5


class _Section(NamedTuple):
    """A question: the function of `stats` and of `plots` that answer it, and the columns shown."""

    table: Callable[[pd.DataFrame], pd.DataFrame]
    chart: Callable[..., object]
    columns: str


def _nemeses(rounds: pd.DataFrame) -> pd.DataFrame:
    return stats.head_to_head(rounds).query("nemesis")


_SECTIONS = {
    "leaderboard": _Section(
        stats.leaderboard, plots.leaderboard, "games wins beaten mean_place points_per_round"
    ),
    "ratings": _Section(stats.ratings, plots.ratings, "rating low high best"),
    "accuracy": _Section(stats.accuracy, plots.bid_accuracy, "rounds hits hit_rate low high"),
    "head_to_head": _Section(_nemeses, plots.head_to_head, "wins ties losses"),
}


def report(
    rounds: pd.DataFrame,
    path: Place,
    *,
    title: str | None = None,
    sheets: int = SHEETS,
    initials: bool = False,
    language: str | None = None,
) -> Path:
    """Save a report on a game, a season or all time as one .html file, and give its path.

    The statistics cover every game. The latest `sheets` games also get their score sheet.

    >>> bs.share.report(bs.sample(), "season.html", title="Winter").name
    'season.html'
    """
    format_of(path, ("html", "htm"))
    words = Words(language)
    html = report_html(
        rounds,
        words,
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
    title: str | None = None,
    sheets: int = SHEETS,
    initials: bool = False,
    watch: Callable[..., Iterable[Any]] = lambda steps, total: steps,
) -> str:
    """The page that `report` saves. `watch` goes through the steps of making it."""
    rounds = in_playing_order(conform(rounds))
    if rounds.empty:
        raise ShareError("share.no_rounds")
    if initials:
        rounds = for_the_public(rounds)
    games = rounds["game"].unique()
    latest = rounds[rounds["game"].isin(games[len(games) - min(sheets, len(games)) :])]
    shown = latest["game"].nunique()
    parts = list(watch(_parts(rounds, latest, words), total=len(_SECTIONS) + 1 + shown))
    evening = Evening(rounds, None, initials=False, words=words) if len(games) == 1 else None
    return render(
        "share/report.html",
        words,
        title=title or words("share.game"),
        occasion=occasion(rounds, words),
        games=len(games),
        unfinished=rounds.loc[~rounds["finished"], "game"].nunique(),
        evening=evening,
        progression=evening and _chart(plots.progression, rounds, words, 4.0, evening.headline),
        names=[*_SECTIONS, "records"],
        sections=parts[: len(_SECTIONS) + 1],
        sheets=parts[len(_SECTIONS) + 1 :][::-1],
    )


def _parts(rounds: pd.DataFrame, latest: pd.DataFrame, words: Words) -> Iterator[Markup]:
    for name, section in _SECTIONS.items():
        yield render(
            "share/section.html", words, name=name, **_answer(name, section, rounds, words)
        )
    yield _records(rounds, words)
    for facts in facts_from(latest):
        yield render("share/sheet.html", words, facts=facts, rows=sheet_rows(facts))


def _records(rounds: pd.DataFrame, words: Words) -> Markup:
    book = stats.records(rounds)
    perfect = book[book.index == "perfect_game"]
    longest = perfect.nlargest(_PERFECT_GAMES, "value")
    records = pd.concat([book[book.index != "perfect_game"], longest])
    sentences = stats.record_sentences(records, language=words.language)
    rules = records["scoring"] if records["scoring"].nunique() > 1 else [None] * len(records)
    lines = [
        (sentence, None if pd.isna(day) else day, rule if isinstance(rule, str) else None)
        for sentence, day, rule in zip(sentences, records["date"], rules, strict=True)
    ]
    more_perfect = len(perfect) - len(longest)
    return render("share/records.html", words, records=lines, more_perfect=more_perfect)


def _answer(name: str, section: _Section, rounds: pd.DataFrame, words: Words) -> dict[str, Any]:
    try:
        table = section.table(rounds)
    except MissingColumnError as lack:
        return {"lack": words.say(lack)}
    lacking = table.empty and name != "head_to_head"
    if lacking or (name != "accuracy" and not rounds["finished"].any()):
        return {"lack": words("plots.no_games")}
    text = worded(table.head(_MOST_ROWS)[section.columns.split()], words)
    inches = 1.7 + 0.3 * min(rounds["player"].nunique(), 12 if name == "head_to_head" else 25)
    chart = _chart(section.chart, rounds, words, inches, words(f"share.about_{name}"))
    provisional = table["provisional"].tolist() if "provisional" in table else []
    return {
        "lack": None,
        "chart": chart,
        "table": text,
        "provisional": provisional,
        "rows": len(table),
    }


def _chart(
    draw: Callable[..., object], rounds: pd.DataFrame, words: Words, inches: float, about: str
) -> Markup:
    drawing = partial(draw, rounds, language=words.language)
    return picture.svg(drawing, size=(_CHART_WIDTH, inches), alt=words("share.chart", about=about))
