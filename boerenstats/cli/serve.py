"""`boerenstats serve`: the forms as one page without code, for a phone on the table."""

import argparse
import socket
import sys
from pathlib import Path
from typing import Any

import psutil
import segno

from boerenstats.cli import listening
from boerenstats.club import Club
from boerenstats.text import BoerenstatsError, Words

_USUAL_PORT = 8866
_PAGE = Path(__file__).with_name("page") / "boerenstats.ipynb"


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    parser = commands.add_parser("serve", help=words("cli.serve"), description=words("cli.serve"))
    parser.add_argument("--lan", action="store_true", help=words("cli.lan"))
    listening.add_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace, notebook: Path = _PAGE) -> int:
    """Serve the page until stopped."""
    listening.use_own_environment()
    from boerenstats.cli.server import run_server

    words = Words()
    print(words("cli.games_are_in", home=Club().path.parent))  # a bad file is better told here
    host = "0.0.0.0" if args.lan else listening.LOOPBACK
    shown_host = _address_at_home() if args.lan else host
    port, token = listening.choose_port(args, _USUAL_PORT, host), listening.new_token()
    address = f"http://{shown_host}:{port}/?token={token}"

    def announce() -> None:
        if args.lan:
            print_code(address)
            print(words("cli.not_encrypted"))
        print(words("cli.open", address=address))
        print(words("cli.how_to_stop"), flush=True)

    opened = address if listening.wants_browser(args) else None
    run_server(notebook, host=host, port=port, token=token, ready=announce, browse=opened)
    return 0


def print_code(address: str) -> None:
    """Draw an address as a QR code, in half blocks where the terminal has them."""
    has_blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(address).terminal(compact=has_blocks, border=2)


def _address_at_home() -> str:
    """This machine's address on its network."""

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    return likeliest_at_home(addresses)


def likeliest_at_home(addresses: list[str]) -> str:
    """Home routers hand out 192.168 addresses, or else 10; 172 is mostly a virtual machine's."""
    usable = [address for address in addresses if not address.startswith(("127.", "169.254."))]
    if not usable:
        raise BoerenstatsError("cli.no_network")
    return min(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))
