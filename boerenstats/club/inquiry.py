"""Asking about the sheets that do not prove their own reading, for the form and the command."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from boerenstats import sheets
from boerenstats.club.club import Club, file_of
from boerenstats.club.importing.files import Delivery, delivery_in, load, without_clubs
from boerenstats.club.importing.outcomes import Offer
from boerenstats.club.storage import answers, former_names, players
from boerenstats.club.storage.near_names import person_key
from boerenstats.copies.document import Answers
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.points import PRESETS, Scoring
from boerenstats.sheets import Doubt, File, Options, Question, Reading, marking
from boerenstats.sheets.layouts.layout import SETTINGS
from boerenstats.sheets.options import fits_a_sheet
from boerenstats.text import BoerenstatsError, Message

Plain = dict[str, Any]  # a layout as JSON gives it back


@dataclass(frozen=True)
class Open:
    """One question, for all the `files` that a yes would settle. The first is the one to show."""

    files: list[str]
    doubts: list[Doubt]
    layout: Plain | None  # the proposed answer; None if it is about the rule


Asker = Callable[["Inquiry", Open], bool]  # whether the answer is yes


class Inquiry:
    """Some files, read as far as the answers go. What is left to ask is `open`.

    The `arguments` are those of `Options.of`. What is answered goes into `given`, which is for the
    club to remember once the games are added. A sheet without points is scored by `rule`.
    """

    def __init__(
        self,
        files: list[File],
        arguments: Mapping[str, Any],
        club: Club | None = None,
        given: Answers | None = None,
        rule: Scoring | None = None,
    ) -> None:
        self.files = {file.name: replace(file, load=cache(file.load)) for file in files}
        self.given: Answers = {} if given is None else given
        self.open: list[Open] = []
        self.without_points: list[str] = []
        self.club_rule, self._known = answers.STANDARD, Answers()
        if club is not None:
            with file_of(club).reading() as db:
                self.club_rule, self._known = answers.rule_of(db), answers.answers_in(db)
        self._arguments, self.chosen_rule = dict(arguments), rule
        self._options = Options.of(**arguments)
        self._readings: dict[str, Reading] = {}
        self._layouts: dict[str, Plain | None] = {}  # by which each file was last read

    @property
    def rule(self) -> Scoring:
        """The rule for sheets without points: the one that was chosen, or else the proposal."""
        proposed = self.club_rule if fits_a_sheet(self.club_rule) else answers.STANDARD
        return self.chosen_rule or proposed

    @property
    def rules(self) -> list[Scoring]:
        """The rules to choose from, the club's first."""
        rules = [self.club_rule, *map(Scoring.parse, PRESETS), self.rule]
        return list(filter(fits_a_sheet, dict.fromkeys(rules)))

    def delivery(self, ask: Asker | None = None) -> Delivery:
        """What the files of `reading` offer a club."""
        reading = self._asking(ask, without_clubs)
        return delivery_in(reading, self.files.values())

    def reading(self, ask: Asker | None = None) -> Reading:
        """The games of the files that have no open question, once `ask` has been put each."""
        return self._asking(ask, lambda reading: reading)

    def tried(self, name: str, layout: Plain | None, rule: Scoring | None = None) -> Reading:
        """A file as this layout would read it, and as this rule would score it without points."""
        reading, rule = self._load(name, layout), rule or self.rule
        if reading.assumed and rule != answers.STANDARD:
            return replace(self._load(name, layout, scoring=rule), assumed=[])
        return reading

    def proposal(self, name: str, settings: Plain | None = None) -> Plain:
        """The layout that the reader proposes, given some settings; empty if it sees no game."""
        reading = self._attempt(name, settings or {})
        return _plain(reading.layout if reading else {}) | (settings or {})

    def doubts_about(self, name: str) -> list[Doubt]:
        """What the reader doubts in a file, whether that was answered or not."""
        reading = self._attempt(name, {})
        return [doubt for asked in reading.questions for doubt in asked.doubts] if reading else []

    def layout_of(self, name: str) -> Plain:
        """The layout by which a file is read at present."""
        return _plain(self._layouts.get(name) or self.proposal(name))

    def grids(self, name: str, layout: Plain | None = None) -> list[sheets.Grid]:
        """The tabs of a file that have any cells."""
        encoding = self._arguments.get("encoding") or (layout or {}).get("encoding")
        grids = sheets.grids_in(self.files[name], Options.of(encoding=encoding))
        return [grid for grid in grids if grid.rows]

    def spellings(self, name: str) -> dict[str, str]:
        """A file's first cells beyond ASCII, in each encoding that spells them another way."""
        proposed = self.proposal(name).get("encoding")
        others = (encoding for encoding in sheets.ENCODINGS if not encoding.startswith("utf"))
        samples: dict[str, str] = {}
        for encoding in filter(None, (proposed, *others)):
            rows = (row for grid in self.grids(name, {"encoding": encoding}) for row in grid.rows)
            cells = dict.fromkeys(cell[:20] for row in rows for cell in row if not cell.isascii())
            samples.setdefault(", ".join(list(cells)[:3]), encoding)
        return {encoding: sample for sample, encoding in samples.items() if sample}

    def agree(self, question: Open) -> None:
        """Say yes."""
        if question.layout is None:
            self.choose_rule(self.rule)
        else:
            self.answer(question.files[0], question.layout)

    def choose_rule(self, rule: Scoring) -> None:
        """Score the sheets without points by this rule. The club remembers only its own."""
        self.chosen_rule = rule
        self._give(_key("rule", self.club_rule), rule == self.club_rule)

    def answer(self, name: str, layout: Plain) -> None:
        """Read a file by this layout, and others like it too. That replaces any earlier answer.

        A yes holds for the sheets of its shape, and a correction of the columns for those that also
        have its headings. Anything else holds for this very sheet.
        """
        own, unaided = self._load(name, layout), self._attempt(name, {})
        rounds = own.rounds

        def gives_the_same(other: Mapping[Any, Any]) -> bool:
            reading = self._attempt(name, other)
            return reading is not None and not reading.questions and reading.rounds.equals(rounds)

        covered = gives_the_same({})
        for question in unaided.questions if unaided else ():
            settings = {key: layout[key] for key in SETTINGS if key in layout}
            agrees = gives_the_same(self.proposal(name, settings))
            in_columns = not agrees and not any(":" in key for key in layout)
            in_columns = in_columns and gives_the_same(sheets.corrected(question, layout))
            self._give(_heading_key(question), in_columns and layout)
            if question.shape:
                self._give(_key("shape", question.shape), agrees and (settings or True))
                covered = agrees or in_columns
        if unaided and len(own.findings) < len(unaided.findings):
            covered = False  # it leaves out numbers that would be reported as unused
        self._give(self._sheet_key(name), not covered and layout)

    def newcomers(self, club: Club, offers: Iterable[Offer]) -> dict[str, list[str]]:
        """The names that are new to a club that has players, each with the files to doubt it in.

        Those are the sheets of scores alone, where a kitty looks just like a player.
        """
        with file_of(club).reading() as db:
            person = person_key(db, former_names.bearers(db))
            members = set(map(person, players.regulars(db)))
        found: dict[str, tuple[str, list[str]]] = {}
        for offer in offers if members else ():
            for name in (name for name in offer.facts.seats if person(name) not in members):
                _, files = found.setdefault(person(name), (name, []))
                if offer.file not in files and self._has_scores_alone(offer):
                    files.append(offer.file)
        return dict(found.values())

    def leave_out(self, name: str, files: list[str]) -> None:
        """Read these files without the lines of a name that is no player's."""
        for file in files:
            layout = self.layout_of(file)
            self.answer(file, marking.without_player(layout, self.grids(file, layout), name))

    def to_remember(self) -> Answers:
        """The answers that are news to the club. A layout among the arguments is an answer too."""
        given = dict(self.given)
        if layout := self._arguments.get("layout"):
            unaided = Inquiry(list(self.files.values()), self._arguments | {"layout": None})
            waiting = {name for question in self.open for name in question.files}
            for name in (name for name in self.files if name not in waiting and self.grids(name)):
                with suppress(BoerenstatsError):
                    unaided.answer(name, layout)
            given = unaided.given | given
        return {key: said for key, said in given.items() if said != self._known.get(key, False)}

    def _has_scores_alone(self, offer: Offer) -> bool:
        """Whether a game has no bids, and was read by a layout, unlike one of an export."""
        if any(entry.bid is not None for played in offer.facts.rounds for entry in played.entries):
            return False
        return offer.club is None and bool(self.layout_of(offer.file))

    def _asking(self, ask: Asker | None, part: Callable[[Reading], Reading]) -> Reading:
        reading, put = self._read(part), list[tuple[bool, str]]()
        while ask and (left := [q for q in self.open if (q.layout is None, q.files[0]) not in put]):
            put.append((left[0].layout is None, left[0].files[0]))
            if ask(self, left[0]):
                self.agree(left[0])
                reading = self._read(part)
        return reading

    def _read(self, part: Callable[[Reading], Reading]) -> Reading:
        asked: dict[object, Open] = {}

        def loader(file: File, _: Options) -> Reading:
            return part(self._settled(file.name, asked) or Reading(frame_of([])))

        self.open, self.without_points = [], []
        files = list(self.files.values())
        reading = sheets.read_files(files, self._options, loader=loader)
        self.open = sorted(asked.values(), key=lambda question: question.layout is None)
        return reading

    def _give(self, key: str, said: bool | Plain) -> None:
        self.given[key] = _plain(said) if isinstance(said, dict) else said

    def _said(self, key: str) -> bool | Plain:
        """What the caller says of the columns goes before what the club remembers."""
        stated = self._arguments.get("layout") or self._arguments.get("columns")
        known = {} if stated and not key.startswith("rule") else self._known
        return self.given.get(key, known.get(key, False))

    def _sheet_key(self, name: str) -> str:
        return _key("sheet", self.files[name].load())

    def _settled(self, name: str, asked: dict[object, Open]) -> Reading | None:
        """A file's reading; or None, with the file among those that a question is `asked` about."""
        layout, question = self._answered(name)
        self._layouts[name] = layout
        if question:
            proposal = _plain(layout or question.layout)
            topic = question.shape if question.shape and not layout else (name,)
            asked.setdefault(topic, Open([], question.doubts, proposal)).files.append(name)
            return None
        reading = self._load(name, layout)
        if reading.assumed:
            self.without_points.append(name)
            agreed = self.club_rule == answers.STANDARD or self._said(_key("rule", self.club_rule))
            if not (agreed or self.chosen_rule):
                doubt = Message("asking.no_points")
                asked.setdefault(None, Open([], [Doubt(doubt)], None)).files.append(name)
                return None
            reading = self.tried(name, layout)
        return replace(reading, questions=[])

    def _answered(self, name: str) -> tuple[Plain | None, Question | None]:
        """The layout that the answers give a file, unless it is the proposal, and any question."""
        own = self._said(self._sheet_key(name))
        if isinstance(own, dict) and self._attempt(name, own):
            return own, None
        question = next(iter(self._load(name).questions), None)
        if question is None:
            return None, None
        if isinstance(alike := self._said(_heading_key(question)), dict):
            layout = _plain(sheets.corrected(question, alike))
            if layout != _plain(question.layout) and (reading := self._attempt(name, layout)):
                return layout, None if question.shape and not reading.questions else question
        agreed = question.shape and self._said(_key("shape", question.shape))
        if isinstance(agreed, dict) and self._attempt(name, agreed):
            return self.proposal(name, agreed), None
        return None, None if agreed is True else question

    def _load(self, name: str, layout: Mapping[Any, Any] | None = None, **instead: Any) -> Reading:
        """A file's reading, made once."""
        arguments = self._arguments | instead
        if layout:
            arguments |= {"layout": layout, "columns": None}
        if (key := repr((name, arguments))) not in self._readings:
            self._readings[key] = load(self.files[name], Options.of(**arguments))
        return replace(self._readings[key], findings=list(self._readings[key].findings))

    def _attempt(self, name: str, layout: Mapping[Any, Any]) -> Reading | None:
        with suppress(BoerenstatsError):
            return self._load(name, layout)
        return None


def _key(kind: str, subject: object) -> str:
    """What an answer is filed under. A digest keeps it short, whatever the sheet."""
    data = subject if isinstance(subject, bytes) else ascii(str(subject)).encode()
    return f"{kind} {hashlib.sha256(data).hexdigest()[:24]}"


def _heading_key(question: Question) -> str:
    """With the shape, so that a correction settles no doubt that it was not given for."""
    return _key("heading", (question.heading, question.shape))


def _plain(layout: Mapping[Any, Any]) -> Plain:
    return dict(json.loads(json.dumps(layout)))
