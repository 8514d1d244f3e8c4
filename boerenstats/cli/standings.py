"""`boerenstats standings`: the leaderboard, or a competition's table, in a terminal."""

import argparse
import unicodedata
from typing import TYPE_CHECKING, Any

from boerenstats.cli.filters import add_filters, chosen_competition, filtered_rounds
from boerenstats.text import Words

if TYPE_CHECKING:
    from boerenstats.club.competitions.competition import Competition

_COLUMNS = ("games", "wins", "beaten", "form", "mean_place", "points_per_round", "hit_rate")


def register(commands: Any) -> None:
    """Add the command."""
    about = Words()("standings.about")
    parser = commands.add_parser("standings", help=about, description=about)
    add_filters(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Print the table of the chosen competition, or the leaderboard of the chosen games."""
    if competition := chosen_competition(args):
        _print_table(competition)
    else:
        _print_leaderboard(args)
    return 0


def _print_table(competition: "Competition[Any]") -> None:
    from boerenstats.club.competitions.competition import table_of
    from boerenstats.club.competitions.tournament import Tournament
    from boerenstats.competitions.scheme import scheme_in_words
    from boerenstats.stats.competition_words import leaders_in_words, lines_of

    words, table = Words(), table_of(competition)
    lines = lines_of(table, words)
    print(f"{competition.name}: {leaders_in_words(lines, words, finished=competition.finished)}")
    has_final = any(line.final for line in lines)
    names = ("columns.player", "compete.points", "standings.games", "standings.wins")
    rows = [[*map(words, names), words("compete.final") * has_final, ""]]
    for line in lines:
        place = f"{line.place}." if line.place else "-"
        move = f"{line.move:+d}" if line.move else ""
        note = words("compete.lacking", count=line.lacking) if line.lacking else move
        figures = [line.points, str(line.games), str(line.wins), line.final, note]
        rows.append([f"{place:>{len(str(len(lines))) + 1}} {line.player}", *figures])
    if lines:
        print(f"\n{_aligned(rows)}")
    print(f"\n{scheme_in_words(table.scheme, words)}")
    if has_final:
        print(words("compete.final_decides"))
    for problem in competition.problems if isinstance(competition, Tournament) else ():
        print(words.say(problem))


def _print_leaderboard(args: argparse.Namespace) -> None:
    from boerenstats import stats
    from boerenstats.stats.wording import usual_rule_note, worded

    words, rounds = Words(), filtered_rounds(args)
    if rounds.empty:
        filtered = args.since or args.until or args.label
        print(words("standings.none_match" if filtered else "standings.empty"))
        return
    table = stats.leaderboard(rounds)
    rows = worded(table[list(_COLUMNS)], words).rows
    for row, provisional in zip(rows, table["provisional"], strict=True):
        row[0] += " *" * provisional
    headings = [words("columns.player"), *(words(f"standings.{name}") for name in _COLUMNS)]
    finished = rounds.drop_duplicates("game")["finished"]
    print(words("standings.title", count=int(finished.sum())), end="\n\n")
    print(_aligned([headings, *rows]), end="\n\n")
    print(words("standings.key"))
    if note := usual_rule_note(rounds, words):
        print(note)
    if table["provisional"].any():
        print(words("plots.provisional"))
    if not finished.all():
        print(words("standings.unfinished", count=int((~finished).sum())))


def _aligned(rows: list[list[str]]) -> str:
    """Names to the left and figures to the right. A plain minus suits every terminal."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for name, *figures in rows:
        plain = (figure.replace("−", "-").replace("–", "-") for figure in figures)
        cells = (figure.rjust(width) for figure, width in zip(plain, widths[1:], strict=True))
        lines.append("  ".join([name + " " * (widths[0] - _width(name)), *cells]).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    """The columns that text takes in a terminal."""
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
