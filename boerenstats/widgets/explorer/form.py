"""The explorer's page and its taps."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import pandas as pd
from markupsafe import Markup

from boerenstats.club.opening import ClubOrPath
from boerenstats.plots import picture
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.scoring.validation import clean_date
from boerenstats.stats.findings import Finding
from boerenstats.text import render
from boerenstats.widgets.explorer.questions import GAMES, NEMESIS, QUESTIONS, Question
from boerenstats.widgets.explorer.selection import Selection
from boerenstats.widgets.explorer.source import Source
from boerenstats.widgets.felt import felt_for, on_felt
from boerenstats.widgets.screen import Address, Place, Screen, action, stylesheet

_PAGE_WIDTH, _FILE_WIDTH = 4.0, 5.4  # inches
_MOST_BUTTONS = 12  # any further players go in a list


class ExplorerForm(Screen):
    """The form behind `bs.Explorer`. Taps name players as shown, so perhaps by initials."""

    _css = stylesheet("sheet.css", "finding.css", "widgets/explorer/explorer.css")

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        games = Source(source)
        super().__init__(language=language)
        self._source, self._question = games, Question()
        self._wants_sample = self._shows_filters = False
        self._kept: tuple[object, Selection] | None = None
        self._show()

    def _follow(self) -> bool:
        was_sample, changed = self._source.is_sample, self._source.refresh()
        if was_sample != self._source.is_sample:  # other games altogether, so the filters go
            self._question = Question(self._question.measure, self._question.choice)
        return changed

    def _address(self) -> Address:
        return {"measure": self._question.measure} | (
            {"sample": "yes"} if self._wants_sample else {}
        )

    def _visit(self, address: Address) -> None:
        self._wants_sample = "sample" in address
        self._ask(address.get("measure", ""))

    def _place(self) -> Place:
        switches = {"practice": self._source.is_practice, "sample": self._wants_sample}
        return asdict(self._question) | switches

    def _return_to(self, place: Place) -> None:
        question = dict(place)
        self._source.switch(practice=question.pop("practice"))
        self._wants_sample = question.pop("sample")
        self._question = replace(Question(**question), players=tuple(place["players"]))

    @property
    def _selection(self) -> Selection:
        key = self._source.version, self._question
        if self._kept is None or self._kept[0] != key:
            self._kept = key, Selection(self._source, self._question, self._words)
        return self._kept[1]

    def _draw(self) -> Markup:
        return on_felt(felt_for(self._source.club), self._page())

    def _page(self) -> Markup:
        source, question, words = self._source, self._question, self._words
        page = partial(render, "widgets/explorer/page.html", words, source=source)
        if source.is_sample and not self._wants_sample:
            return page(chosen=None)
        chosen, names = self._selection, self._selection.names
        offered = dict.fromkeys([*source.regulars[:_MOST_BUTTONS], *question.players])
        filled_in = {
            "choice": question.option,
            "me": names.get(question.me or ""),
            "initials": question.initials,
            "since": question.since,
            "until": question.until,
            "label": chosen.labels.get(question.label or ""),
            "size": question.table_size,
        }
        return page(
            chosen=chosen,
            measure=question.measure,
            questions={name: words(f"measures.{name}_question") for name in QUESTIONS},
            form={name: value or "" for name, value in filled_in.items()},
            choices=self._choices(),
            offered=[names[player] for player in offered if player in names],
            others=[name for player, name in names.items() if player not in offered],
            everyone=[("", "…"), *((name, name) for name in names.values())],
            personal=question.measure == NEMESIS,
            filters=self._shows_filters,
            in_notebook=self._host.serving.links is None,
            **dict.fromkeys(("finding", "guests", "chart", "table", "code")) | self._result(chosen),
        )

    def _choices(self) -> dict[str, Any] | None:
        """The question's option: what it is called, its values, and where their words are."""
        names, is_chart = QUESTIONS[self._question.measure], self._question.measure == GAMES
        label = self._words("measures.option_chart" if is_chart else "measures.option_by")
        prefix = "measures.choice_" if is_chart else "columns."
        return {"label": label, "names": names, "prefix": prefix} if names else None

    def _result(self, chosen: Selection) -> dict[str, Any]:
        """The finding or the score sheet, and what goes with it."""
        if chosen.games.empty:
            return {"finding": Finding(self._words("explorer.no_games"))}
        if self._question.measure == NEMESIS and chosen.players is None:
            return {"finding": Finding(self._words("explorer.who"))}
        result: dict[str, Any] = {"code": chosen.code}
        if chosen.chart:
            size = _PAGE_WIDTH, chosen.height
            key = self._source.version, self._question
            result["shape"] = size[0] / size[1]  # so that the page does not jump when it arrives
            draw = partial(picture.svg, chosen.draw, size=size)
            result["chart"] = self._host.later("chart", key, draw)
        if (answer := chosen.answer) is None:
            return result | {"rows": sheet_rows(chosen.facts)}
        if answer.table.columns.empty:  # the games lack what it takes, so the Python would fail
            return {"finding": answer.finding}
        if chosen.chart:
            table = answer.worded(self._words)
            result |= {"table": table, "about": chosen.about(len(table.rows))}
        return result | {"finding": answer.finding, "guests": answer.guests}

    def _player(self, shown: object) -> str | None:
        return next((p for p, name in self._selection.names.items() if name == shown), None)

    def _set(self, **changes: Any) -> None:
        self._question = replace(self._question, **changes)

    @action
    def _ask(self, measure: str | None = None) -> None:
        asked = self._host.fields.get("measure") if measure is None else measure
        if asked in QUESTIONS and asked != self._question.measure:
            self._set(measure=asked, choice=None)

    @action
    def _change(self) -> None:
        fields = self._host.fields
        days = {name: clean_date(fields.get(name) or None) for name in ("since", "until")}
        labels = {shown: label for label, shown in self._selection.labels.items()}
        self._set(
            **{name: day and day.isoformat() for name, day in days.items()},
            choice=fields.get("choice"),
            label=labels.get(fields.get("label", "")),
            table_size=next((n for n in self._source.sizes if str(n) == fields.get("size")), None),
            initials=bool(fields.get("initials")),
        )
        if self._player(fields.get("another")) not in self._question.players:
            self._toggle(fields.get("another"))

    @action
    def _introduce(self, player: str | None = None) -> None:
        self._set(me=self._player(player or self._host.fields.get("me")) or self._question.me)

    @action
    def _toggle(self, player: str | None) -> None:
        if picked := self._player(player):
            self._set(players=tuple(sorted(set(self._question.players) ^ {picked})))

    @action
    def _invite(self) -> None:
        self._set(guests=True)

    @action
    def _remove(self, name: str) -> None:
        if name in dict(self._selection.active):
            self._set(**{name: getattr(Question(), name)})

    @action
    def _filter(self, shown: bool) -> None:
        self._shows_filters = shown

    @action
    def _sample(self) -> None:
        self._wants_sample = True

    @action
    def _switch(self, practice: bool) -> None:
        if practice != self._source.is_practice:
            self._source.switch(practice=practice)
            self._question = Question(self._question.measure, self._question.choice)

    @action
    def _browse(self, step: int | None = None) -> None:
        game = self._host.fields.get("game") if step is None else self._selection.neighbour(step)
        self._set(game=game or self._question.game)

    @action
    def _save(self, format: str) -> None:
        chosen, question = self._selection, self._question
        contents = picture.file_bytes(chosen.draw, format, size=(_FILE_WIDTH, chosen.height))
        name = "-".join(filter(None, ("boerenstats", question.measure, question.option)))
        self._host.download(f"{name.replace('_', '-')}.{format}", contents)
