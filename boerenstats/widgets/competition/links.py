"""Addresses that open a table or a scoreboard on another device, under `boerenstats serve`."""

import os
from urllib.parse import urlencode, urlsplit

import segno
from markupsafe import Markup


def link_to(tournament: str, **where: object) -> str:
    """The address of a `table` or the `board`; empty where no server gives out pages."""
    address = os.environ.get("BOERENSTATS_ADDRESS")
    query = urlencode({"tab": "compete", "competition": tournament, **where})
    return f"{address}&{query}" if address else ""


def code_for(tournament: str, table: int) -> Markup:
    """A QR code for a table, in whichever session; empty if no phone can reach the server."""
    link = link_to(tournament, table=table)
    if not link or urlsplit(link).hostname == "127.0.0.1":
        return Markup()
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
