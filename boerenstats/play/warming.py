"""Compiling the computer players in a thread, before anybody has to wait for them."""

import threading
from contextlib import suppress
from functools import cache

from boerenstats.play.boerenbridge.bots import bot
from boerenstats.play.boerenbridge.deal import Deal
from boerenstats.play.compiler import has_numba
from boerenstats.play.duel import solve


def _boerenbridge() -> None:
    view = Deal.from_hands(["AS 2H", "KS 3D"]).view(0)
    for level in ("regular", "expert"):
        bot(level, playouts=1)(view)


def _duel() -> None:
    solve("AS 2H", "KS 3H")


_FIRST_USES = {"boerenbridge": _boerenbridge, "duel": _duel}


def lacks_numba(kind: str) -> bool:
    """Whether this kind of game has parts that cannot be compiled here."""
    return kind in _FIRST_USES and not has_numba()


def warm_up(kind: str) -> bool:
    """Start compiling what this kind of game needs, once. Says whether that is still going on."""
    return kind in _FIRST_USES and has_numba() and _thread(kind).is_alive()


@cache
def _thread(kind: str) -> threading.Thread:
    def work() -> None:
        with suppress(Exception):  # the first real use meets the same fault, and reports it
            _FIRST_USES[kind]()

    thread = threading.Thread(target=work, name="warming up", daemon=True)
    thread.start()
    return thread
