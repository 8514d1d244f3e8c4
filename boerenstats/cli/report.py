"""`boerenstats report`: the club's games as one HTML file."""

import argparse
from typing import Any

from boerenstats.cli.filters import add_filters, chosen_competition, filtered_rounds
from boerenstats.text import Words


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    parser = commands.add_parser(
        "report", help=words("cli.report"), description=words("cli.report")
    )
    parser.add_argument("file", nargs="?", default="report.html", help=words("cli.report_file"))
    parser.add_argument("--title", help=words("cli.title"))
    parser.add_argument("--initials", action="store_true", help=words("cli.initials"))
    add_filters(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Write the report on the chosen games, beside the year before under the same label."""
    from boerenstats import share
    from boerenstats.club import Club
    from boerenstats.club.competitions.competition import earlier_games

    if own := chosen_competition(args):
        rounds, history = own.rounds, earlier_games(own)
    else:
        rounds = filtered_rounds(args)
        history = Club().rounds(label=args.label) if args.since else None
    path = share.report(
        rounds, args.file, history=history, title=args.title, initials=args.initials
    )
    print(Words()("cli.written", path=path.absolute()))
    return 0
