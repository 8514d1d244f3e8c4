"""The flags that choose games, for every command that sums them up."""

import argparse
from typing import TYPE_CHECKING

from boerenstats.text import BoerenstatsError, BoerenstatsWarning, Words, warn

if TYPE_CHECKING:
    import pandas as pd

    from boerenstats.club.competitions.competition import Season
    from boerenstats.club.competitions.tournament import Tournament


def add_filters(parser: argparse.ArgumentParser) -> None:
    """Give a command --since, --until and --label, or instead of those --competition."""
    words = Words()
    parser.add_argument("--since", metavar="DATE", help=words("standings.since"))
    parser.add_argument("--until", metavar="DATE", help=words("standings.until"))
    parser.add_argument("--label", help=words("standings.label"))
    parser.add_argument("--competition", metavar="NAME", help=words("compete.flag"))


def chosen_competition(args: argparse.Namespace) -> "Season | Tournament | None":
    """The competition that those flags name, if they do."""
    from boerenstats.club import Club

    if getattr(args, "competition", None) is None:
        return None
    if args.since or args.until or args.label:
        raise BoerenstatsError("compete.flag_alone")
    return Club().competition(args.competition)


def filtered_rounds(args: argparse.Namespace) -> "pd.DataFrame":
    """The club's rounds that pass those flags. A warning counts the undated games left out."""
    from boerenstats.club import Club
    from boerenstats.stats.selecting import undated_left_out

    club, filters = Club(), {"since": args.since, "until": args.until, "label": args.label}
    rounds = club.rounds(**filters)
    if undated := undated_left_out(club.games().query("rounds > 0"), **filters):
        warn(BoerenstatsWarning("stats.undated", count=undated))
    return rounds
