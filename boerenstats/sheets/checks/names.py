"""Names that nobody would type, as they come from a file that was saved in another encoding."""

import re
from collections.abc import Collection

from boerenstats.sheets.errors import Finding, SheetError, finding

_FOREIGN_ALPHABET = re.compile(r"[\x80-\xff]{4}")  # "Íàòàøà" for "Наташа"
_GARBLED = re.compile(r"[a-z][\xa1-\xb3\xb5-\xdeŠŽŒŸƒˆ˜‘‚„“†‡•…‰‹›™\u2200-\u259f]")  # "Dani‘l"


def check_names(names: Collection[str]) -> list[Finding]:
    """Refuse a name that is nothing but accents, and point out the first with a stray sign."""
    if foreign := next(filter(_FOREIGN_ALPHABET.search, names), None):
        raise SheetError("sheets.bad_encoding", cause=foreign)
    garbled = next(filter(_GARBLED.search, names), None)
    return [finding("sheets.garbled_name", kind="notice", player=garbled)] if garbled else []
