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
from boerenstats.stats.columns import MissingColumnError
from boerenstats.stats.wording import heading
from boerenstats.text import render
from boerenstats.widgets.explorer.answer import Answer
from boerenstats.widgets.explorer.questions import GAMES, QUESTIONS, Question
from boerenstats.widgets.explorer.source import Source
from boerenstats.widgets.screen import Address, Place, Screen, action, stylesheet

_PAGE_WIDTH, _FILE_WIDTH = 4.3, 6.0  # inches
_MOST_BUTTONS = 12  # any further players go in a list


class ExplorerForm(Screen):
    """The form behind `bs.Explorer`."""

    _css = stylesheet("sheet.css", "widgets/explorer/explorer.css")

    def __init__(
        self, source: ClubOrPath | pd.DataFrame | None = None, *, language: str | None = None
    ) -> None:
        games = Source(source)
        super().__init__(language=language)
        self._source, self._question = games, Question()
        self._kept: tuple[object, Answer] | None = None
        self._show()

    def _follow(self) -> bool:
        was_sample, changed = self._source.is_sample, self._source.refresh()
        if was_sample != self._source.is_sample:  # other games altogether, so the filters go
            self._question = Question(self._question.measure, self._question.choice)
        return changed

    def _address(self) -> Address:
        return {"measure": self._question.measure}

    def _visit(self, address: Address) -> None:
        measure = address.get("measure", "")
        if measure in QUESTIONS and measure != self._question.measure:
            self._question = replace(self._question, measure=measure, choice=None, second=None)

    def _place(self) -> Place:
        return asdict(self._question) | {"practice": self._source.is_practice}

    def _return_to(self, place: Place) -> None:
        question = dict(place)
        self._source.switch(practice=question.pop("practice"))
        self._question = replace(Question(**question), players=tuple(place["players"]))

    @property
    def _answer(self) -> Answer:
        key = self._source.version, self._question
        if self._kept is None or self._kept[0] != key:
            self._kept = key, Answer(self._source, self._question, self._words)
        return self._kept[1]

    def _draw(self) -> Markup:
        question, answer = self._question, self._answer
        measure = QUESTIONS[question.measure]
        option = measure.option
        return render(
            "widgets/explorer/page.html",
            self._words,
            question=question,
            answer=answer,
            source=self._source,
            measure=measure,
            measures=[(name, self._words(f"measures.{name}_question")) for name in QUESTIONS],
            choices=option and [(c, option.name_of(c, self._words)) for c in option.choices],
            seconds=[(name, heading(name, self._words)) for name in question.seconds],
            buttons=_MOST_BUTTONS,
            result=self._result(answer) if len(answer.games) else None,
        )

    def _result(self, answer: Answer) -> dict[str, Any]:
        result: dict[str, Any] = dict.fromkeys(("lack", "chart", "table", "sentences", "sheet"))
        try:
            table = answer.table
        except MissingColumnError as lack:
            if answer.games["totals_only"].all():
                return result | {"lack": answer.when_empty}
            column = heading(lack.fields.get("column", ""), self._words).lower()
            return result | {"lack": self._words(lack.key, column=column)}
        if answer.chart:
            size = _PAGE_WIDTH, answer.height
            key = self._source.version, self._question
            result["shape"] = size[0] / size[1]  # so that the page does not jump when it arrives
            draw = partial(picture.svg, answer.draw, size=size)
            result["chart"] = self._host.later("chart", key, draw)
        if table is not None:
            measure = QUESTIONS[self._question.measure]
            shown = measure.arrange(table, self._words)
            result |= {"table": answer.worded(shown), "rows": len(shown)}
            result["sentences"] = measure.sentences(table, self._words)
            result["remark"] = measure.remark(answer.rounds, self._words)
        if self._question.measure == GAMES:
            result["sheet"] = sheet_rows(answer.facts)
        return result

    @action
    def _choose(self) -> None:
        fields, now = self._host.fields, self._question
        days = {name: clean_date(fields.get(name) or None) for name in ("since", "until", "split")}
        since, until, split = (day.isoformat() if day else None for day in days.values())
        labels = {shown: label for label, shown in self._answer.labels.items()}
        measure = fields["measure"]
        own = fields if measure == now.measure else {}  # another question opens on its own split
        self._question = replace(
            now,
            measure=measure,
            choice=own.get("choice"),
            second=own.get("second") or None,
            split=split,
            since=since,
            until=until,
            label=labels.get(fields.get("label", "")),
            table_size=next((n for n in self._source.sizes if str(n) == fields.get("size")), None),
            initials=bool(fields.get("initials")),
        )

    @action
    def _switch(self, practice: bool) -> None:
        if practice != self._source.is_practice:
            self._source.switch(practice=practice)
            self._question = Question(self._question.measure, self._question.choice)

    @action
    def _toggle(self, number: int | None = None, version: int | None = None) -> None:
        # Players go by number, so that no name is in the page while initials are shown.
        picked = str(self._host.fields.get("another") if number is None else number)
        for at, player in enumerate(self._source.players):
            if str(at) == picked and version == self._source.version:
                players = set(self._question.players) ^ {player}
                self._question = replace(self._question, players=tuple(sorted(players)))

    @action
    def _clear(self) -> None:
        self._question = replace(
            self._question, players=(), since=None, until=None, label=None, table_size=None
        )

    @action
    def _browse(self, step: int | None = None) -> None:
        game = self._host.fields.get("game") if step is None else self._answer.neighbour(step)
        self._question = replace(self._question, game=game or self._question.game)

    @action
    def _save(self, format: str) -> None:
        answer, question = self._answer, self._question
        contents = picture.file_bytes(answer.draw, format, size=(_FILE_WIDTH, answer.height))
        name = "-".join(filter(None, ("boerenstats", question.measure, question.option)))
        self._host.download(f"{name.replace('_', '-')}.{format}", contents)
