"""How a club shows itself on a picture or a page."""

import base64
from typing import NamedTuple

import pandas as pd

from boerenstats.scoring.carried import carried
from boerenstats.scoring.colors import FELT, felt_of


class Emblem(NamedTuple):
    """A club's name, its colour as a ground for white text, and its logo as a PNG."""

    name: str | None = None
    felt: str = FELT
    logo: bytes | None = None


NO_EMBLEM = Emblem()


def emblem_in(rounds: pd.DataFrame, *, initials: bool = False) -> Emblem:
    """What a club's rounds carry. With `initials` only the colour: the rest may name people."""
    own = dict(carried(rounds, "insignia"))
    felt = felt_of(own.get("color"))
    if initials:
        return Emblem(felt=felt)
    return Emblem(own.get("name"), felt, base64.b64decode(own.get("logo", "")) or None)
