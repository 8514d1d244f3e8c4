"""What `boerenstats` and `boerenstats serve` share: a port, a token and a browser."""

import argparse
import os
import secrets
import socket
from contextlib import suppress

from boerenstats.text import BoerenstatsError, Words, wrong_kind

LOOPBACK = "127.0.0.1"
_PORTS_TRIED, _LAST_PORT = 50, 65535


def add_flags(parser: argparse.ArgumentParser) -> None:
    """Add `--no-browser` and `--port`. Either may stand before or after a subcommand."""
    words, unset = Words(), argparse.SUPPRESS
    parser.add_argument(
        "--no-browser", action="store_true", default=unset, help=words("cli.no_browser")
    )
    parser.add_argument("--port", type=_port, default=unset, help=words("cli.port"))


def _port(text: str) -> int:
    with suppress(ValueError):
        if 0 <= int(text) <= _LAST_PORT:
            return int(text)
    raise argparse.ArgumentTypeError(Words().say(wrong_kind(text, "--port", "a_port")))


def wants_browser(args: argparse.Namespace) -> bool:
    """Whether to open the page."""
    return not getattr(args, "no_browser", False)


def choose_port(args: argparse.Namespace, usual: int, host: str = LOOPBACK) -> int:
    """The port that was asked for or, as in Jupyter, the next one that is free."""
    wanted: int = getattr(args, "port", usual)
    for port in range(wanted, wanted + _PORTS_TRIED):
        with socket.socket() as probe:
            if os.name == "posix":  # a port that was just closed is free; on Windows it is anyway
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((host, port))
            except (OSError, OverflowError):
                continue
            if port != wanted:
                print(Words()("cli.port_busy", wanted=wanted, port=port))
            return int(probe.getsockname()[1])
    raise BoerenstatsError("cli.no_port", first=wanted, last=wanted + _PORTS_TRIED - 1)


def new_token() -> str:
    """The secret in the address, without which nobody gets in."""
    return secrets.token_hex(16)
