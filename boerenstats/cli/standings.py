"""`boerenstats standings`: the leaderboard in a terminal."""

import argparse
import unicodedata
from typing import Any

from boerenstats.cli.filters import add_filters, filtered_rounds
from boerenstats.text import Words

_COLUMNS = ("games", "wins", "beaten", "form", "mean_place", "points_per_round", "hit_rate")


def register(commands: Any) -> None:
    """Add the command."""
    about = Words()("standings.about")
    parser = commands.add_parser("standings", help=about, description=about)
    add_filters(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Print the leaderboard of the chosen games."""
    from boerenstats import stats
    from boerenstats.stats.wording import worded

    words, rounds = Words(), filtered_rounds(args)
    if rounds.empty:
        filtered = args.since or args.until or args.label
        print(words("standings.none_match" if filtered else "standings.empty"))
        return 0
    table = stats.leaderboard(rounds)
    rows = worded(table[list(_COLUMNS)], words).rows
    for row, provisional in zip(rows, table["provisional"], strict=True):
        row[0] += " *" * provisional
    headings = [words("columns.player"), *(words(f"standings.{name}") for name in _COLUMNS)]
    finished = rounds.drop_duplicates("game")["finished"]
    print(words("standings.title", count=int(finished.sum())), end="\n\n")
    print(_aligned([headings, *rows]), end="\n\n")
    print(words("standings.key"))
    if table["provisional"].any():
        print(words("plots.provisional"))
    if not finished.all():
        print(words("standings.unfinished", count=int((~finished).sum())))
    return 0


def _aligned(rows: list[list[str]]) -> str:
    """Names to the left and figures to the right. A plain minus suits every terminal."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *figures in rows:
        plain = (figure.replace("−", "-").replace("–", "-") for figure in figures)
        cells = (figure.rjust(width) for figure, width in zip(plain, widths[1:], strict=True))
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *cells]))
    return "\n".join(lines)


def _width(text: str) -> int:
    """The columns that text takes in a terminal."""
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
