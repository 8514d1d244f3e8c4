"""Whether numba is installed. Some computers have no build of it."""

from importlib.util import find_spec

from boerenstats.text import BoerenstatsError


class NoNumbaError(BoerenstatsError, ImportError):
    """What was asked for is compiled by numba, which is not there."""


def has_numba() -> bool:
    """Whether it is installed, found out without loading it."""
    return find_spec("numba") is not None


def need_numba() -> None:
    """Raise `NoNumbaError` without it. Call this before importing a compiled module."""
    if not has_numba():
        raise NoNumbaError("cardroom.no_numba")
