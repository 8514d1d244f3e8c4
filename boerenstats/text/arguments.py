"""Refusals that name the argument."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

from boerenstats.text.catalogue import ArgumentError, BoerenstatsError
from boerenstats.text.messages import Message


def wrong_kind(value: object, what: str, wanted: str, **fields: object) -> ArgumentError:
    """The error that `what` must be as the entry `wanted` of `words/arguments.toml` says.

    >>> print(wrong_kind(3, "players", "a_list"))
    players must be a list, not 3.
    """
    shown = type(value).__name__ if getattr(value, "ndim", 0) else reprlib.repr(value)
    kind = Message(f"arguments.{wanted}", **fields)
    return ArgumentError("arguments.wrong_kind", what=what, wanted=kind, value=shown)


@contextmanager
def naming(what: str) -> Iterator[None]:
    """Put an argument's name before any refusal within this, where that could be of several."""
    try:
        yield
    except BoerenstatsError as error:
        raise type(error)("arguments.named", what=what, problem=error) from None
