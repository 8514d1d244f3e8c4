"""The club as a file to take elsewhere, and back."""

from boerenstats import sheets
from boerenstats.club.backups import restoring
from boerenstats.club.errors import ClubError
from boerenstats.club.file import ClubFile
from boerenstats.club.storage.documents import document_of, fill
from boerenstats.club.storage.reading import read_rounds
from boerenstats.copies.document import Document
from boerenstats.files import Database
from boerenstats.sheets.write import check_separator
from boerenstats.text import Words


def bytes_of(file: Database, suffix: str, words: Words, separator: str) -> bytes:
    """The contents of an export."""
    check_separator(separator)
    with file.reading() as db:
        held = document_of(db) if suffix == ".json" else read_rounds(db, "NOT deleted", {})
    if isinstance(held, Document):
        return sheets.dumps(held).encode()
    return sheets.bytes_of(held, suffix, words, separator)


def restore(file: ClubFile, whole: Document) -> None:
    """Fill a club file that has no games or competitions. Like a restore, that stays."""
    bare = file.keeper.file
    bare.prepare()
    file.keeper.renew()
    with bare.writing() as db:
        if db.execute("SELECT 1 FROM games UNION SELECT 1 FROM competitions").fetchone():
            raise ClubError("sheets.club_not_empty", path=file.path)
        fill(db, whole)
        restoring.overrule_copies(file.keeper, db)
