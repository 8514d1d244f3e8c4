"""Files on their way into a club: sheets as their rounds, and other clubs with all they hold."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from boerenstats import sheets
from boerenstats.club.file import bare_file
from boerenstats.club.importing.adding import People
from boerenstats.club.importing.outcomes import Offer, offers_in, offers_of
from boerenstats.club.storage.documents import COMPETITIONS, document_of
from boerenstats.files import SIGNATURE, StorageError, clean_path
from boerenstats.sheets.formats.sources import is_text
from boerenstats.text import Message, warn


@dataclass
class Delivery:
    """What some files offer, with what was found in reading them."""

    reading: sheets.Reading  # its rounds are those of the sheets alone
    offers: list[Offer] = field(default_factory=list)
    people: People = field(default_factory=People)


def delivery_in(reading: sheets.Reading, files: Iterable[sheets.File]) -> Delivery:
    """What some files offer, from a reading of them `without_clubs`.

    The last saved are offered first, since the first copy is kept.
    """
    delivery, saved = Delivery(reading), {file.name: file.saved for file in files}
    for number, (name, club) in enumerate(reversed(reading.clubs)):
        delivery.offers += offers_of(club, number, name)
        delivery.people.merges += club.merges_in_order()
        delivery.people.apart += club.apart
        delivery.people.competitions += [(number, plan) for plan in club.competitions]
        delivery.people.answers = club.answers | delivery.people.answers
        delivery.people.colors = club.colors | delivery.people.colors
        delivery.people.retired += club.retired
        delivery.people.insignia = club.insignia | delivery.people.insignia
    sheet_offers = offers_in(reading.carrying_lines()) if len(reading.rounds) else []
    tables = [replace(o, file=reading.files[o.facts.id]) for o in sheet_offers]
    latest_club = max((saved[name] for name, _ in reading.clubs), default=inf)
    delivery.offers[:0] = [offer for offer in tables if saved[offer.file] > latest_club]
    delivery.offers += [offer for offer in tables if saved[offer.file] <= latest_club]
    return delivery


def club_at(path: str | os.PathLike[str]) -> Delivery:
    """What one club file, JSON export or text with the pocket pad's messages offers.

    Whatever cannot be read brings a warning.
    """
    is_message = isinstance(path, str) and is_text(path)
    if not is_message and os.path.isdir(path := clean_path(path)):  # noqa: PTH112 (as in `files_of`)
        raise sheets.SheetError("club.not_a_club", path=str(path))
    files = sheets.files_of(path)
    reading = without_clubs(sheets.read_files(files, sheets.Options(), loader=load))
    if not reading.sent and (reading.files or not reading.clubs):
        raise sheets.SheetError("club.not_a_club", path=files[0].name)
    for question in reading.questions[:1]:
        raise question.error()
    for message in (f.located for f in reading.findings if f.kind == "unread" or reading.sent):
        warn(sheets.SheetWarning(message))
    return delivery_in(reading, files)


def load(file: sheets.File, options: sheets.Options) -> sheets.Reading:
    """As `sheets.load`, and a club file too. That is left as it is; a damaged game is skipped."""
    content, unreadable = file.load(), list[str]()
    if isinstance(content, bytes) and content.startswith(SIGNATURE):
        with _club_in(file, content) as db:
            content = document_of(db, unreadable)
    reading = sheets.load(replace(file, load=lambda: content), options)
    games = len(set(unreadable) - {COMPETITIONS})
    damage = [Message("club.games_unreadable", count=games)] if games else []
    if COMPETITIONS in unreadable:
        damage.append(Message("compete.unreadable"))
    reading.findings += [sheets.Finding(said, kind="unread", file=file.name) for said in damage]
    return reading


@contextmanager
def _club_in(file: sheets.File, content: bytes) -> Iterator[sqlite3.Connection]:
    """A copy of a club file in memory. One on disk is read there, with its journal."""
    with TemporaryDirectory() as folder:
        path = Path(file.name) if file.saved else Path(folder, "club.db")
        if not file.saved:
            path.write_bytes(content)
        try:
            with bare_file(path).loaded() as db:
                yield db
        except StorageError as error:
            raise StorageError(error.key, **error.fields | {"path": file.name}) from error


def without_clubs(reading: sheets.Reading) -> sheets.Reading:
    """One file's reading, without its rounds if it is a club: that offers its games itself."""
    return replace(reading, rounds=reading.rounds.iloc[:0], files={}) if reading.clubs else reading
