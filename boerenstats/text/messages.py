"""Messages and warnings that read as English and can be said again in Dutch."""

import inspect
import traceback
import warnings
from itertools import takewhile
from typing import Any, Self

from boerenstats.text.catalogue import Keyed, Words


class Message(str):
    """English text that remembers its catalogue key and fields, for `Words.say`."""

    key: str
    fields: dict[str, Any]

    def __new__(cls, key: str, /, **fields: Any) -> Self:
        message = super().__new__(cls, Words("en")(key, **fields))
        message.key, message.fields = key, fields
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.key,), self.fields


class BoerenstatsWarning(Keyed, UserWarning):
    """The base of every warning that is meant for a user. It carries a `key` and `fields`."""


def warn(warning: BoerenstatsWarning) -> None:
    """Issue a warning at the user's own line, however deep in the package it arose."""
    callers = traceback.walk_stack(inspect.currentframe())
    modules = (frame.f_globals.get("__name__", "") for frame, _ in callers)
    inside = list(takewhile(lambda name: name.startswith(("boerenstats.", "functools")), modules))
    warnings.warn(warning, stacklevel=len(inside) + 1)
