"""The form that makes recaps, player cards and reports, and hands them to the browser."""

import base64
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

import pandas as pd
from markupsafe import Markup

from boerenstats import stats
from boerenstats.club.opening import ClubOrPath
from boerenstats.plots.picture import MEDIA_TYPES
from boerenstats.scoring.validation import one_of
from boerenstats.share.evening import Evening
from boerenstats.share.player_card import card_bytes
from boerenstats.share.recap import recap_bytes, recap_name, summary_of
from boerenstats.share.report import report_html
from boerenstats.stats.wording import short_date
from boerenstats.text import render
from boerenstats.widgets.explorer.source import Source
from boerenstats.widgets.screen import Place, Screen, action

T = TypeVar("T")
Choices = list[tuple[str, str]]
_GAMES_LISTED = 200  # the latest


class Sharer(Screen):
    """A form to download the recap of a game, a player's card or a report.

    `source` is a `Club`, by default your own, the path of a club file, or a rounds frame. While a
    club has no games, the form shows the simulated season and says so.
    """

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        games = Source(source)
        super().__init__(language=language)
        self._source = games
        self._form: dict[str, Any] = {"kind": "recap", "initials": False}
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
            lists=lists,
            formats=MEDIA_TYPES if preview else ["html"],
            preview=preview,
            is_sample=self._source.is_sample,
        )

    def _lists(self) -> dict[str, Choices]:
        words, rounds = self._words, self._source.rounds
        if self._form["kind"] == "recap":
            latest = rounds["game"].unique()[-_GAMES_LISTED:]
            games = rounds[rounds["game"].isin(latest)].groupby("game", sort=False)
            return {"game": [(str(game), self._name_of(rows)) for game, rows in games][::-1]}
        years = sorted(rounds["date"].dt.year.dropna().unique().astype(int), reverse=True)
        periods = {"period": [("", words("share.all_time")), *((f"{y}", f"{y}") for y in years)]}
        if self._form["kind"] == "report":
            return periods
        return {"player": [(player, player) for player in self._source.players]} | periods

    def _name_of(self, game: pd.DataFrame) -> str:
        when = short_date(game["date"].iloc[0], self._words)
        return f"{when} · {', '.join(dict.fromkeys(game['player']))}"

    def _evening(self, rounds: pd.DataFrame, form: dict[str, Any]) -> Evening:
        game = rounds[rounds["game"] == form["game"]]
        return Evening(game, rounds, initials=form["initials"], words=self._words)

    def _card(self, rounds: pd.DataFrame, form: dict[str, Any], format: str) -> bytes:
        rounds = _in_period(rounds, form)
        return card_bytes(
            rounds, form["player"], format, initials=form["initials"], words=self._words
        )

    def _preview(self, rounds: pd.DataFrame, form: dict[str, Any]) -> str:
        evening = self._evening(rounds, form) if form["kind"] == "recap" else None
        png = recap_bytes(evening) if evening else self._card(rounds, form, "png")
        text = summary_of(evening) if evening else None
        return render(
            "widgets/sharer/preview.html",
            self._words,
            png=base64.b64encode(png).decode(),
            text=text,
        )

    @action
    def _choose(self, **chosen: str) -> None:
        self._form |= self._host.fields | chosen

    @action
    def _save(self, format: str) -> None:
        self._choose()
        rounds, form = self._source.rounds, self._form
        if form["kind"] == "report":
            options = {"initials": form["initials"], "watch": self._watch}
            html = report_html(_in_period(rounds, form), self._words, **options)
            self._host.download("boerenbridge.html", html.encode())
            return
        format = one_of(format, MEDIA_TYPES, "format")
        if form["kind"] == "recap":
            evening = self._evening(rounds, form)
            self._host.download(recap_name(evening, format), recap_bytes(evening, format))
        else:
            self._host.download(f"boerenbridge-player.{format}", self._card(rounds, form, format))

    def _watch(self, steps: Iterable[T], total: int) -> Iterator[T]:
        for done, step in enumerate(steps):
            self._host.progress(done / total)
            yield step


def _in_period(rounds: pd.DataFrame, form: dict[str, Any]) -> pd.DataFrame:
    year = form["period"] or None
    return stats.select(rounds, since=year, until=year)
