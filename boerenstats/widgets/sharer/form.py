"""The form that makes recaps, player cards, reviews and reports, and hands them to the browser."""

import base64
import datetime as dt
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

import pandas as pd
from markupsafe import Markup

from boerenstats import stats
from boerenstats.club.opening import ClubOrPath
from boerenstats.plots.picture import MEDIA_TYPES
from boerenstats.scoring.scheme import COMMON
from boerenstats.scoring.validation import one_of
from boerenstats.share.player_card import card_bytes
from boerenstats.share.recap import recap_bytes, recap_name, summary_of
from boerenstats.share.report import report_html
from boerenstats.share.review import review_bytes
from boerenstats.share.several_games import Telling, telling_of
from boerenstats.stats.wording import short_date
from boerenstats.text import render
from boerenstats.widgets.explorer.source import Source
from boerenstats.widgets.screen import Place, Screen, action

T = TypeVar("T")
Choices = list[tuple[str, str]]
_GAMES_LISTED = 200  # the latest
_KINDS = {
    "recap": "share.kind_recap",
    "card": "share.kind_card",
    "review": "review.kind",
    "report": "share.kind_report",
}
_LABELS = {"year": "share.which_period", "scheme": "review.which_scheme"}


class Sharer(Screen):
    """A form to download the recap of a game or evening, a player's card, a review or a report.

    `source` is a `Club`, by default your own, the path of a club file, or a rounds frame. While a
    club has no games, the form shows the simulated season and says so.
    """

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        games = Source(source)
        super().__init__(language=language)
        self._source = games
        self._form: dict[str, Any] = {"kind": "recap", "initials": False, "over": False}
        self._show()

    def _follow(self) -> bool:
        return self._source.refresh()

    def _place(self) -> Place:
        return dict(self._form)

    def _return_to(self, place: Place) -> None:
        self._form = place

    def _draw(self) -> Markup:
        lists = self._lists()
        for name, choices in lists.items():
            if self._form.get(name) not in dict(choices):
                self._form[name] = choices[0][0] if choices else ""
        form, preview = dict(self._form), None
        if form["kind"] != "report":
            key = self._source.version, form
            preview = self._host.later(
                "preview", key, partial(self._preview, self._source.rounds, form)
            )
        return render(
            "widgets/sharer/form.html",
            self._words,
            form=form,
            kinds=_KINDS,
            lists=lists,
            labels=_LABELS,
            asks_over="scheme" in lists and not _is_past(form),
            formats=MEDIA_TYPES if preview else ["html"],
            preview=preview,
            is_sample=self._source.is_sample,
        )

    def _lists(self) -> dict[str, Choices]:
        words, rounds = self._words, self._source.rounds
        if self._form["kind"] == "recap":
            return {"game": list(self._recaps(rounds))}
        years = sorted(rounds["date"].dt.year.dropna().unique().astype(int), reverse=True)
        periods = {"period": [("", words("share.all_time")), *((f"{y}", f"{y}") for y in years)]}
        schemes = {"scheme": [(name, words(f"scheme.named_{name}")) for name in COMMON]}
        if self._form["kind"] == "review":
            return {"year": periods["period"][1:] + periods["period"][:1]} | schemes
        if self._form["kind"] == "report":
            return periods | (schemes if self._form.get("period") else {})
        return {"player": [(player, player) for player in self._source.players]} | periods

    def _recaps(self, rounds: pd.DataFrame) -> Iterator[tuple[str, str]]:
        """The latest games by id, and before them their date where it has several finished ones."""
        words, firsts = self._words, rounds.drop_duplicates("game")
        finished = firsts["date"][firsts["finished"]].dt.date.value_counts().to_dict()
        latest = rounds[rounds["game"].isin(firsts["game"].tail(_GAMES_LISTED))]
        for game, rows in reversed(list(latest.groupby("game", sort=False))):
            day = rows["date"].iloc[0]
            when = short_date(day, words)
            if pd.notna(day) and (count := finished.pop(day.date(), 0)) > 1:
                games = words("common.games", count=count)
                yield str(day.date()), words("review.whole_evening", date=when, games=games)
            yield str(game), f"{when} · {', '.join(dict.fromkeys(rows['player']))}"

    def _evening(self, rounds: pd.DataFrame, form: dict[str, Any]) -> Telling:
        game, initials = form["game"], form["initials"]
        return telling_of(rounds, None, initials=initials, words=self._words, game=game)

    def _picture(self, rounds: pd.DataFrame, form: dict[str, Any], format: str) -> bytes:
        rounds, words, initials = _in_period(rounds, form), self._words, form["initials"]
        if form["kind"] == "card":
            return card_bytes(rounds, form["player"], format, initials=initials, words=words)
        scheme, over = COMMON[form["scheme"]], form["over"] or _is_past(form)
        return review_bytes(rounds, scheme, words, initials=initials, over=over, format=format)

    def _preview(self, rounds: pd.DataFrame, form: dict[str, Any]) -> str:
        evening = self._evening(rounds, form) if form["kind"] == "recap" else None
        png = recap_bytes(evening) if evening else self._picture(rounds, form, "png")
        text = summary_of(evening) if evening else None
        return render(
            "widgets/sharer/preview.html",
            self._words,
            png=base64.b64encode(png).decode(),
            text=text,
            about="review.picture" if form["kind"] == "review" else "share.kind_card",
        )

    @action
    def _choose(self, **chosen: str) -> None:
        self._form |= self._host.fields | chosen

    @action
    def _save(self, format: str) -> None:
        self._choose()
        rounds, form = self._source.rounds, self._form
        if form["kind"] == "report":
            options = {"history": rounds, "initials": form["initials"], "watch": self._watch}
            if form["period"]:  # the list of schemes may not have been drawn yet
                scheme = COMMON.get(form.get("scheme", ""))
                options |= {"scheme": scheme, "over": form["over"] or None}
            html = report_html(_in_period(rounds, form), self._words, **options)
            self._host.download("boerenbridge.html", html.encode())
            return
        format = one_of(format, MEDIA_TYPES, "format")
        if form["kind"] == "recap":
            evening = self._evening(rounds, form)
            self._host.download(recap_name(evening, format), recap_bytes(evening, format))
        else:
            name = "player" if form["kind"] == "card" else form["year"] or "review"
            contents = self._picture(rounds, form, format)
            self._host.download(f"boerenbridge-{name}.{format}", contents)

    def _watch(self, steps: Iterable[T], total: int) -> Iterator[T]:
        for done, step in enumerate(steps):
            self._host.progress(done / total)
            yield step


def _year(form: dict[str, Any]) -> str | None:
    return form["year" if form["kind"] == "review" else "period"] or None


def _is_past(form: dict[str, Any]) -> bool:
    year = _year(form)
    return year is not None and int(year) < dt.date.today().year


def _in_period(rounds: pd.DataFrame, form: dict[str, Any]) -> pd.DataFrame:
    return stats.select(rounds, since=_year(form), until=_year(form))
