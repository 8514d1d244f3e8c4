"""`boerenstats pocket`: a score pad for phones, as a folder for any web host."""

import argparse
from typing import Any

from boerenstats.text import Words


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    about = words("pocket.help")
    parser = commands.add_parser("pocket", help=about, description=about)
    parser.add_argument("folder", metavar="FOLDER", help=words("pocket.help_folder"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Write the pad. Without `--language`, it opens in that of each phone."""
    from boerenstats import share
    from boerenstats.club import Club

    folder = share.pocket_pad(Club(), args.folder, language=args.language)
    print(Words()("cli.written", path=folder.absolute()))
    print(Words()("pocket.put_online"))
    return 0
