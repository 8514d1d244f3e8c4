"""Players' names: when two spellings are one name, and which of them is shown."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from boerenstats.scoring.errors import RuleError


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What two spellings of one name share: case, spacing and Unicode form do not count."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def clean_name(name: object) -> str:
    """A name as it was typed, without stray spaces."""
    if not isinstance(name, str) or not is_printable(name):
        raise RuleError("scoring.name_not_text", value=repr(name))
    if not name_key(name):
        raise RuleError("scoring.empty_name")
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_printable(text: str) -> bool:
    """Whether text is free of control characters and half surrogates, which files cannot hold."""
    return all(unicodedata.category(c) not in ("Cc", "Cs") or c.isspace() for c in text)


def clean_names(names: Iterable[object]) -> tuple[str, ...]:
    """The names at one table, each of them once."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise RuleError("scoring.names_not_a_list", value=repr(names))
    seated: dict[str, str] = {}
    for name in map(clean_name, names):
        if name_key(name) in seated:
            raise RuleError("scoring.duplicate_name", player=name)
        seated[name_key(name)] = name
    return tuple(seated.values())


def find_name(name: object, among: Iterable[str]) -> str | None:
    """The spelling that `among` has for this name, if it is there."""
    key = name_key(name) if isinstance(name, str) else None
    return next((known for known in among if name_key(known) == key), None)


def usual_spellings(
    names: Iterable[str] | Mapping[str, int], key: Callable[[str], str] = name_key
) -> dict[str, str]:
    """For each spelling, the one to show: the commonest with the same `key`, else the first.

    `names` has a name for each time that it was written, or how often each was.

    >>> usual_spellings(["anna", "Anna", "Anna", "Bram", "BRAM"])
    {'anna': 'Anna', 'Anna': 'Anna', 'Bram': 'Bram', 'BRAM': 'Bram'}
    """
    counts = Counter(names)
    usual: dict[str, str] = {}
    for name, _ in counts.most_common():
        usual.setdefault(key(name), name)
    return {name: usual[key(name)] for name in counts}


def words_in(text: str) -> list[str]:
    """The words and numbers of a text, without case or accents. "tricksWon" is two words."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text)
    letters = unicodedata.normalize("NFKD", parted.casefold())
    return re.findall(r"[^\W\d_]+|\d+", re.sub("[\u0300-\u036f]", "", letters))
