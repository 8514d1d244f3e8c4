"""`boerenstats serve`: the forms as one page without code, for a phone on the table."""

import argparse
import hashlib
import io
import os
import re
import socket
import sys
from pathlib import Path
from typing import Any

import platformdirs
import psutil
import segno

from boerenstats.cli import listening
from boerenstats.club import Club
from boerenstats.files import home_folder, replacing
from boerenstats.text import BoerenstatsError, Words

_USUAL_PORT = 8866
_PAGE = Path(__file__).with_name("page") / "boerenstats.ipynb"
_PREHEAT = "from boerenstats.widgets.app import preheat; preheat()"
_ADDRESS = re.compile(r"http://[^:]+:(?P<port>\d{1,5})/\?token=(?P<token>[0-9a-f]{32})")
# segno draws for a dark terminal. These two colours are not among the 16 that a theme changes.
_WHITE_ON_BLACK, _USUAL_BACKGROUND, _RESET = "\033[38;5;231m\033[48;5;16m", "\033[49m", "\033[0m"


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    parser = commands.add_parser("serve", help=words("cli.serve"), description=words("cli.serve"))
    parser.add_argument("--lan", action="store_true", help=words("cli.lan"))
    parser.add_argument("--keep-address", action="store_true", help=words("cli.keep_address"))
    parser.add_argument("--new-address", action="store_true", help=words("cli.new_address"))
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
    renew = getattr(args, "new_address", False)
    keep = renew or getattr(args, "keep_address", False)
    kept = _kept_address() if keep else None
    port = listening.choose_port(args, int(kept["port"]) if kept else _USUAL_PORT, host)
    token = kept["token"] if kept and not renew else listening.new_token()
    address = f"http://{shown_host}:{port}/?token={token}"
    if keep:  # a port that is busy today is still the one in the bookmark
        home_port = kept["port"] if kept and "port" not in args else port
        _keep_address(f"http://{shown_host}:{home_port}/?token={token}")

    os.environ["BOERENSTATS_ADDRESS"] = address  # for the QR codes of a tournament's tables

    def announce() -> None:
        if args.lan:
            print_code(address)
            print(words("cli.not_encrypted"))
        print(words("cli.open", address=address))
        if not kept or kept[0] != address:
            print(words("cli.address_is_new"))
        print(words("cli.address_is_kept" if keep else "cli.how_to_keep"))
        print(words("cli.how_to_stop"), flush=True)

    opened = address if listening.wants_browser(args) else None
    preheat = _PREHEAT if notebook == _PAGE else ""
    run_server(
        notebook, host=host, port=port, token=token, ready=announce, browse=opened, preheat=preheat
    )
    return 0


def _address_file() -> Path:
    """One for each home folder, but not in it: people copy, share and synchronise that."""
    club = hashlib.sha256(bytes(home_folder().resolve())).hexdigest()[:16]
    return platformdirs.user_state_path("boerenstats", appauthor=False) / "addresses" / club


def _kept_address() -> re.Match[str] | None:
    """Nothing for a damaged file, so that a token is never empty or short."""
    try:
        return _ADDRESS.fullmatch(_address_file().read_text("utf-8", "replace").strip())
    except FileNotFoundError:
        return None


def _keep_address(address: str) -> None:
    path = _address_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.parent.chmod(0o700)  # first, so that not even the draft can be opened by others
    with replacing(path) as draft:
        draft.write_text(address, "utf-8")
    path.chmod(0o600)


def print_code(address: str) -> None:
    """Draw an address as a QR code in black and white, in half blocks where there are any."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # its older console has colours switched off
    has_blocks, drawn = "utf" in (sys.stdout.encoding or "").lower(), io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=has_blocks, border=2)
    for line in drawn.getvalue().splitlines():
        own = line.replace(_RESET, _RESET + _WHITE_ON_BLACK).replace(_USUAL_BACKGROUND, "")
        print(_WHITE_ON_BLACK + own + _RESET)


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
