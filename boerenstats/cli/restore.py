"""`boerenstats restore`: listing the club's backups, and going back to one."""

import argparse
from typing import Any

from boerenstats.club import Club
from boerenstats.club.backups import restoring
from boerenstats.club.backups.folder import folder_of
from boerenstats.club.file import club_file
from boerenstats.text import Words


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    about = words("cli.restore")
    parser = commands.add_parser("restore", help=about, description=about)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("file", nargs="?", metavar="FILE", help=words("cli.restore_file"))
    which.add_argument("--latest", action="store_true", help=words("cli.restore_latest"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Restore the chosen backup, or else list them all."""
    words, file = Words(), club_file()
    if args.file is None and not args.latest:
        backups = list(restoring.listed(file.keeper))
        print(words("cli.backups" if backups else "backups.none", folder=folder_of(file)))
        for backup in backups:
            print(f"  {backup.path.name}  {', '.join(map(words.say, backup.contents))}")
        return 0
    games = words("common.games", count=len(Club.from_backup(args.file).games()))
    print(words("backups.restored"), words("cli.club_has", games=games))
    return 0
