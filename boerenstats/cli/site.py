"""`boerenstats site`: the club's site, as a folder for any web host."""

import argparse
from typing import Any

from boerenstats.text import Words


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    parser = commands.add_parser("site", help=words("site.help"), description=words("site.help"))
    parser.add_argument("folder", metavar="FOLDER", help=words("site.help_folder"))
    parser.add_argument("--initials", action="store_true", help=words("cli.initials"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Write the site, or bring it up to date."""
    from boerenstats import share
    from boerenstats.club import Club

    folder = share.site(Club(), args.folder, initials=args.initials)
    print(Words()("cli.written", path=folder.absolute() / "index.html"))
    return 0
