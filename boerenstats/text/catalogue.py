"""The catalogue: one TOML file in `words/` for each part, with both languages side by side.

The key `pad.undo` is the entry `undo` of `words/pad.toml`. A text is a format string, or a pair
of them for one and many, which the field `count` chooses between. The base of our errors is here
too: they are worded by the catalogue, and it raises one itself.
"""

import datetime as dt
import locale
import os
import re
import tomllib
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, ClassVar

from babel import Locale, dates, numbers

LANGUAGES = ("en", "nl")
_LOCALES = {"en": "en_GB", "nl": "nl_NL"}
_KEY = re.compile(r"[a-z_]+\.[\w-]+")
_SETTINGS = ("BOERENSTATS_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def system_language() -> str:
    """Dutch where the system speaks it, else English."""
    spoken = next((os.environ[name] for name in _SETTINGS if os.environ.get(name)), None)
    spoken = spoken or locale.setlocale(locale.LC_CTYPE)  # Windows says "Dutch_Netherlands"
    return "nl" if spoken.lower().startswith(("nl", "dutch")) else "en"


@cache
def entries(part: str) -> dict[str, dict[str, Any]]:
    """The entries of one part of the catalogue, by name and language."""
    return tomllib.loads((Path(__file__).parent / "words" / f"{part}.toml").read_text("utf-8"))


def texts_in(language: str) -> Iterator[str]:
    """Every text of the catalogue, with its fields still open."""
    for file in (Path(__file__).parent / "words").glob("*.toml"):
        for entry in entries(file.stem).values():
            yield from text if isinstance(text := entry[language], list) else [text]


@cache
def _signs(locale: str) -> dict[int, str]:
    group, decimal = numbers.get_group_symbol(locale), numbers.get_decimal_symbol(locale)
    return str.maketrans({",": group, ".": decimal, "-": "−"})


class Words:
    """The catalogue in one language, by default the system's.

    Those of a page are `for_players`: where `words/players.toml` has a text for a key, or a word
    for an argument, they use that instead of the one that speaks of Python.

    >>> words = Words("nl")
    >>> words("common.rounds", count=3), words.number(1234.5, 1), words.percent(0.25)
    ('3 rondes', '1.234,5', '25%')
    """

    # How a text that advises an option of `bs.read` spells it.
    _options: ClassVar = {"flag": "", "day_first": "dayfirst=True", "month_first": "dayfirst=False"}

    def __init__(self, language: str | None = None, *, for_players: bool = False) -> None:
        if language and language not in LANGUAGES:
            raise ArgumentError("common.unknown_language", language=language)
        self.language = language or system_language()
        self._locale = _LOCALES[self.language]
        self._plain = entries("players") if for_players else {}

    def __call__(self, key: str, /, **fields: object) -> str:
        part, _, name = key.partition(".")
        entry = self._plain.get(f"{part}-{name}") or entries(part)[name]
        text: str | list[str] = entry[self.language]
        for field in ("what", "column"):
            if word := self._plain.get(f"name-{fields.get(field)}"):
                fields[field] = word[self.language]
        if isinstance(text, list):
            text = text[0 if fields["count"] == 1 else 1]
        return text.format_map(self._options | {field: self.say(v) for field, v in fields.items()})

    def say(self, value: Any) -> Any:
        """Put a message, error, date or list into this language; leave anything else as it is."""
        if hasattr(value, "key") and hasattr(value, "fields"):
            return self(value.key, **value.fields)
        if isinstance(value, dt.date):
            return self.date(value)
        if isinstance(value, list | tuple):
            *others, last = [str(self.say(item)) for item in value] or [""]
            return self("common.and", first=", ".join(others), last=last) if others else last
        return value

    def date(self, day: dt.date, pattern: str = "d MMMM y") -> str:
        """A date in words; `pattern` is a Unicode date pattern."""
        return dates.format_date(day, pattern, locale=self._locale)

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        """A number with this language's separators and a true minus sign."""
        value = round(float(value), decimals) + 0.0  # adding zero turns -0.0 into 0.0
        digits = f"{value:,.{decimals}f}".translate(_signs(self._locale))
        return f"+{digits}" if signed and value > 0 else digits

    def ordinal(self, number: int) -> str:
        """A place: "2nd" or "2e"."""
        return self(f"common.ordinal_{Locale.parse(self._locale).ordinal_form(number)}", n=number)

    def percent(self, share: float, decimals: int = 0) -> str:
        """A share of one as a percentage."""
        return f"{self.number(100 * share, decimals)}%"


class Keyed(Exception):
    """An error or warning that reads as English, and that `Words.say` can say again.

    It is made from a key with its fields, from a `Message`, or from plain text.
    """

    key: str
    fields: dict[str, Any]

    def __init__(self, key: Any, /, **fields: Any) -> None:
        if hasattr(key, "fields"):
            key, fields = key.key, key.fields
        elif not _KEY.fullmatch(str(key)):
            key, fields = "common.as_is", {"text": key}
        super().__init__(Words("en")(key, **fields))
        self.key, self.fields = key, fields

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.key, **self.fields), ()


class BoerenstatsError(Keyed):
    """The base of every error that is meant for a user. It carries a `key` and `fields`.

    >>> try:
    ...     bs.Game(["Anna", "anna"])
    ... except bs.BoerenstatsError as error:
    ...     print(error.key, error.fields)
    scoring.duplicate_name {'player': 'anna'}
    """


class ArgumentError(BoerenstatsError, ValueError):
    """An option has a value that means nothing, such as a language that we do not speak.

    >>> bs.Club().export("club.xlsx", language="fr")
    Traceback (most recent call last):
    boerenstats.text.catalogue.ArgumentError: ...no language 'fr'...
    """
