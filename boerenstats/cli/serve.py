"""`boerenstats serve`: the forms as one page without code, for a phone on the table."""

import argparse
import hashlib
import io
import re
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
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
_NOWHERE = "192.0.2.1", 9  # reserved for examples, so only the default route leads there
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


def run(args: argparse.Namespace) -> int:
    """Serve the page until stopped."""
    from boerenstats.web.server import run_server
    from boerenstats.widgets.screen.serving import Links

    words = Words()
    print(words("cli.games_are_in", home=Club().path.parent))  # a bad file is better told here
    host = "0.0.0.0" if args.lan else listening.LOOPBACK
    shown_host, *other_hosts = own_addresses() if args.lan else [host]
    keep = args.new_address or args.keep_address
    kept = _kept_address() if keep else None
    port = listening.choose_port(args, int(kept["port"]) if kept else _USUAL_PORT, host)
    token = kept["token"] if kept and not args.new_address else listening.new_token()

    def links(host: str, port: object = port) -> Links:
        return Links(f"http://{host}:{port}", token)

    address, others = links(shown_host).to(), [links(other).to() for other in other_hosts]
    if keep:  # a port that is busy today is still the one in the bookmark
        _keep_address(links(shown_host, kept["port"] if kept and "port" not in args else port).to())

    def announce() -> None:
        if args.lan:
            print_code(address)
            print(words("cli.not_encrypted"))
        print(words("cli.open", address=address))
        if others:
            print(words("cli.other_addresses"), *others, sep="\n  ")
        if not kept or kept[0] != address:
            print(words("cli.address_is_new"))
        print(words("cli.address_is_kept" if keep else "cli.how_to_keep"))
        print(words("cli.how_to_stop"), flush=True)
        if listening.wants_browser(args):  # on loopback, a browser allows every download
            here = links(listening.LOOPBACK).to()
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()

    run_server(
        links(shown_host),
        host=host,
        port=port,
        ready=announce,
        others=others,
        language=args.language,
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


def own_addresses() -> list[str]:
    """This machine's addresses, that of the default route first.

    Without such a route: home routers hand out 192.168, or else 10; 172 is mostly virtual.
    """
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = {
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    }
    usable = sorted(address for address in found if not address.startswith(("127.", "169.254.")))
    if not usable:
        raise BoerenstatsError("cli.no_network")
    routed = _address_of_default_route()
    return sorted(
        usable, key=lambda a: (a != routed, not a.startswith("192.168."), not a.startswith("10."))
    )


def _address_of_default_route() -> str | None:
    """Connecting a UDP socket sends nothing. It only has the system choose a route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None
