"""Names from a text file that did not say its encoding."""

import re
from collections.abc import Collection

from boerenstats.sheets.errors import Finding, SheetError, finding

_FOREIGN_ALPHABET = re.compile(r"[\x80-\xff]{4}")  # "Íàòàøà" for "Наташа"
_GARBLED = re.compile(  # a capital or a quote after a small letter, or a sign anywhere
    r"[a-z][\xc0-\xdeŠŽŒŸ‘„“]|[\xa1-\xb3\xb5-\xbf×÷ƒˆ˜‚†‡•…‰‹›™\u2200-\u259f]"
)  # "Dani‘l", "I¤aki"


def check_names(names: Collection[str], encoding: str) -> list[Finding]:
    """A notice if this guessed encoding may have spoilt a name; a refusal if it surely has.

    Unicode is certain, and Windows-1252 is believed unless it gives a stray sign. The other two
    are rare, and easily taken for each other, so any accent under them is pointed out.
    """
    if encoding.startswith("utf"):
        return []
    if foreign := next(filter(_FOREIGN_ALPHABET.search, names), None):
        raise SheetError("sheets.bad_encoding", cause=foreign)
    doubtful = [name for name in names if _GARBLED.search(name)]
    doubtful += [name for name in names if encoding != "cp1252" and not name.isascii()]
    return [finding("sheets.garbled_name", kind="notice", player=name) for name in doubtful[:1]]
