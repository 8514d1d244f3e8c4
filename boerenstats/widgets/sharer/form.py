"""The form that makes recaps, player cards, reviews, reports and the site, for the browser."""

import base64
from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd
from markupsafe import Markup

from boerenstats.club import queries
from boerenstats.club.opening import ClubOrPath
from boerenstats.competitions.scheme import COMMON
from boerenstats.plots.picture import MEDIA_TYPES
from boerenstats.scoring.colors import colors_in
from boerenstats.share.player_card import card_bytes
from boerenstats.share.recap import recap_bytes, recap_name, summary_of
from boerenstats.share.report import report_html
from boerenstats.share.review import review_bytes
from boerenstats.share.site import site_zip
from boerenstats.text import render
from boerenstats.widgets.explorer.source import Source
from boerenstats.widgets.felt import felt_for, on_felt
from boerenstats.widgets.screen import Address, Place, Screen, action, stylesheet
from boerenstats.widgets.sharer.subjects import Choices, Subjects

Form = dict[str, Any]
_KINDS = {
    "recap": "share.kind_recap",
    "card": "share.kind_card",
    "review": "review.kind",
    "report": "share.kind_report",
    "site": "site.kind",
}
_LABELS = {"year": "share.which_period", "scheme": "review.which_scheme"}


class SharerForm(Screen):
    """The form behind `bs.Sharer`."""

    _css = stylesheet("widgets/sharer/sharer.css")

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        games = Source(source)
        super().__init__(language=language)
        self._source, self._drawn_at = games, object()
        self._form: Form = {"kind": "recap", "initials": False, "over": False, "square": False}
        self._show()

    @property
    def _kinds(self) -> dict[str, str]:
        """Only a club's own games have a site."""
        has_site = self._source.club and not self._source.is_sample
        return {kind: key for kind, key in _KINDS.items() if has_site or kind != "site"}

    def _follow(self) -> bool:
        self._source.refresh()
        return self._version() != self._drawn_at

    def _version(self) -> object:
        club = self._source.club
        return self._source.version, club and queries.results_stamp(club)

    def _address(self) -> Address:
        return {"kind": self._form["kind"]}

    def _visit(self, address: Address) -> None:
        if address.get("kind") in self._kinds:
            self._form["kind"] = address["kind"]

    def _place(self) -> Place:
        return dict(self._form)

    def _return_to(self, place: Place) -> None:
        self._form = place

    def _draw(self) -> Markup:
        self._drawn_at, subjects, lists = self._version(), Subjects(self._source, self._words), {}
        for name, choices in self._lists(subjects):
            lists[name] = choices
            if self._form.get(name) not in dict(choices):
                self._form[name] = choices[0][0] if choices else ""
        form, preview = dict(self._form), None
        if form["kind"] not in ("report", "site"):
            draw = partial(self._preview, subjects, form)
            preview = self._host.later("preview", (self._drawn_at, form), draw)
        club = self._source.club
        page = render(
            "widgets/sharer/form.html",
            self._words,
            form=form,
            kinds=self._kinds,
            lists=lists,
            labels=_LABELS,
            asks_over=_takes_scheme(form) and subjects.may_be_over(_period(form)),
            formats=[one for one in MEDIA_TYPES if preview and one != "png"],
            club=club and club.name,
            colors=colors_in(subjects.rounds),
            has_tabs=self._host.serving.links,
            preview=preview,
            is_sample=self._source.is_sample,
        )
        return on_felt(felt_for(club), page)

    def _lists(self, subjects: Subjects) -> Iterator[tuple[str, Choices]]:
        """The lists to choose from. Whether there is one of schemes follows from the one before."""
        kind, all_time = self._form["kind"], [("", self._words("share.all_time"))]
        if kind == "recap":
            yield "game", list(subjects.recaps())
        elif kind == "card":
            yield "player", [(player, player) for player in self._source.players]
            yield "period", all_time + subjects.years
        elif kind == "review":
            yield "year", subjects.contests + all_time
        elif kind == "report":
            yield "period", all_time + subjects.contests
        if _takes_scheme(self._form) and not subjects.is_competition(_period(self._form)):
            names = ["own", *COMMON] if subjects.has_season(_period(self._form)) else list(COMMON)
            yield "scheme", [(name, self._words(f"scheme.named_{name}")) for name in names]

    def _picture(self, subjects: Subjects, form: Form, format: str) -> bytes:
        words, initials = self._words, form["initials"]
        if form["kind"] == "card":
            rounds = subjects.in_year(form["period"])
            return card_bytes(rounds, form["player"], format, initials=initials, words=words)
        return review_bytes(**_contest(subjects, form), words=words, format=format)

    def _preview(self, subjects: Subjects, form: Form) -> str:
        if form["kind"] == "recap":
            evening = subjects.telling(form["game"], initials=form["initials"])
            png, text = recap_bytes(evening, _shape(form)), summary_of(evening)
        else:
            png, text = self._picture(subjects, form, "png"), None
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
        subjects, form = Subjects(self._source, self._words), self._form
        if form["kind"] == "site" and (club := self._source.club):
            packed = site_zip(club, self._words, initials=form["initials"])
            self._host.download("boerenbridge-site.zip", packed)
            return
        if form["kind"] == "report":
            contest, history = _contest(subjects, form), subjects.history(form["period"])
            html = report_html(**contest, words=self._words, history=history)
            self._host.download("boerenbridge.html", html.encode())
            return
        if form["kind"] == "recap":
            evening = subjects.telling(form["game"], initials=form["initials"])
            contents = recap_bytes(evening, _shape(form), format)
            self._host.download(recap_name(evening, format), contents)
        else:
            year = "" if subjects.is_competition(_period(form)) else _period(form)
            name = "player" if form["kind"] == "card" else year or "review"
            contents = self._picture(subjects, form, format)
            self._host.download(f"boerenbridge-{name}.{format}", contents)


def _shape(form: Form) -> str:
    return "square" if form["square"] else "tall"


def _period(form: Form) -> str:
    return str(form["year" if form["kind"] == "review" else "period"])


def _takes_scheme(form: Form) -> bool:
    return bool(form["kind"] == "review" or (form["kind"] == "report" and form["period"]))


def _contest(subjects: Subjects, form: Form) -> dict[str, Any]:
    """The arguments that a review and a report share."""
    initials = form["initials"]
    if not _takes_scheme(form):
        return {"rounds": subjects.rounds, "initials": initials}
    scheme = COMMON.get(form.get("scheme", ""))  # their list may not have been drawn yet
    contest = subjects.contest(_period(form), scheme, over=form["over"])
    return contest | {"initials": initials}
