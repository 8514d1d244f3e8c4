"""The refusal of an option's value, which says what it should be."""

import reprlib

from boerenstats.text.catalogue import ArgumentError
from boerenstats.text.messages import Message


def wrong_kind(value: object, what: str, wanted: str, **fields: object) -> ArgumentError:
    """The error that `what` must be as the entry `wanted` of `words/arguments.toml` says.

    >>> print(wrong_kind("eighty", "--port", "a_port"))
    --port must be a number from 0 to 65535, not 'eighty'.
    """
    shown = type(value).__name__ if getattr(value, "ndim", 0) else reprlib.repr(value)
    kind = Message(f"arguments.{wanted}", **fields)
    return ArgumentError("arguments.wrong_kind", what=what, wanted=kind, value=shown)
