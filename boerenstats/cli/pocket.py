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
    from boerenstats.club import Club, queries
    from boerenstats.scoring.rules import rules_in_words

    club, words = Club(), Words()
    rules = queries.usual_rules(club)
    folder = share.pocket_pad(club, args.folder, language=args.language, rules=rules)
    print(words("cli.written", path=folder.absolute()))
    print(*map(words.say, rules_in_words(rules)), words("pocket.other_rules"))
    print(words("pocket.put_online"))
    return 0
