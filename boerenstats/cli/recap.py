"""`boerenstats recap`: the latest evening as a picture and a few lines, for the club's chat."""

import argparse
import sys
from typing import Any

from boerenstats.text import Words


def register(commands: Any) -> None:
    """Add the command."""
    words = Words()
    parser = commands.add_parser("recap", help=words("cli.recap"), description=words("cli.recap"))
    parser.add_argument("file", nargs="?", help=words("cli.recap_file"))
    parser.add_argument("--game", metavar="DATE", help=words("cli.recap_game"))
    parser.add_argument("--square", action="store_true", help=words("cli.square"))
    parser.add_argument("--initials", action="store_true", help=words("cli.initials"))
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Save the picture and print the text, which is all that goes to the standard output."""
    from boerenstats.club import Club
    from boerenstats.share.recap import picture_of, recap_name, story_of, summary_of

    story = story_of(Club(), game=args.game, initials=args.initials)
    picture = picture_of(story, "square" if args.square else "tall")
    path = picture.save(args.file or recap_name(story))
    print(summary_of(story))
    print(Words()("cli.written", path=path.absolute()), file=sys.stderr)
    return 0
