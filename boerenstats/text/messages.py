"""Messages and warnings that read as English and can be said again in Dutch."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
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
    """The base of every warning that is meant for a user. It carries a `key` and `fields`.

    >>> str(bs.BoerenstatsWarning("scoring.duplicate_name", player="Anna"))
    'Anna is already ...'
    """


# Python's own filters are shared by all threads, so two that change them can lose all warnings.
_listener: ContextVar[Callable[[BoerenstatsWarning], object] | None] = ContextVar(
    "listener", default=None
)


@contextmanager
def warnings_to(listener: Callable[[BoerenstatsWarning], object]) -> Iterator[None]:
    """Give each of our warnings in this block and thread to `listener`, and to nobody else."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def collected_warnings() -> Iterator[list[BoerenstatsWarning]]:
    """Gather our warnings in this block and thread in a list, instead of issuing them."""
    collected: list[BoerenstatsWarning] = []
    with warnings_to(collected.append):
        yield collected


def warn(warning: BoerenstatsWarning | Message) -> None:
    """Tell whoever listens, or else issue the warning at the user's own line."""
    if isinstance(warning, Message):
        warning = BoerenstatsWarning(warning)
    if listener := _listener.get():
        listener(warning)
        return
    callers = traceback.walk_stack(inspect.currentframe())
    modules = (frame.f_globals.get("__name__", "") for frame, _ in callers)
    inside = list(takewhile(lambda name: name.startswith(("boerenstats.", "functools")), modules))
    warnings.warn(warning, stacklevel=len(inside) + 1)
