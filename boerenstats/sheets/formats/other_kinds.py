"""Files that are no score sheet, told by how they start."""

import re

from boerenstats.files import SIGNATURE
from boerenstats.sheets.errors import SheetError

_KINDS = {
    "sheets.database": (SIGNATURE,),
    "formats.document": (b"%PDF-", b"{\\rtf"),
    "formats.picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
}
# A declaration, or one element from start to end. A first cell such as "<b>Anna</b>" is neither.
_MARKUP = re.compile(r"(?is)\s*+<(\?xml|!doctype|([\w:-]++)[\s>].*</\2>\s*+\Z)")


def check_bytes(data: bytes) -> None:
    """Refuse a database, a document or a picture as what it is."""
    for key, starts in _KINDS.items():
        if data.startswith(starts):
            raise SheetError(key)


def check_text(text: str) -> None:
    """Refuse XML or a web page as what it is."""
    if _MARKUP.match(text):
        raise SheetError("formats.markup")
