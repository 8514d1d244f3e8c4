"""The commands `import`, `check` and `export`."""

import argparse
import glob
import os
import re
import sys
from typing import Any, NoReturn

from boerenstats.cli.wording import CommandWords
from boerenstats.club import Club, importing, queries
from boerenstats.club.offers import dated, with_dealers
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.totals_only import totals_only
from boerenstats.scoring.validation import clean_date, clean_label
from boerenstats.sheets.combining import Reading
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.formats.sources import File, files_of
from boerenstats.sheets.options import Options, columns_in
from boerenstats.sheets.pipeline import rule_name
from boerenstats.sheets.read import assumptions, read_files
from boerenstats.text import Words


def register(commands: Any) -> None:
    """Add the three commands."""
    words = Words()

    def command(name: str, run: object) -> argparse.ArgumentParser:
        about = words(f"sheets.help_{name}")
        parser: argparse.ArgumentParser = commands.add_parser(name, help=about, description=about)
        parser.set_defaults(run=run)
        return parser

    keeping, checking = command("import", _import), command("check", _check)
    for parser in (keeping, checking):
        parser.add_argument("sources", nargs="+", metavar="FILE", help=words("sheets.help_sources"))
        parser.add_argument("--scoring", metavar="RULE", help=words("sheets.help_scoring"))
        parser.add_argument(
            "--columns", type=columns_in, metavar="ROLES", help=words("sheets.help_columns")
        )
        parser.add_argument(
            "--dayfirst", action=argparse.BooleanOptionalAction, help=words("sheets.help_dayfirst")
        )
        parser.add_argument("--encoding", metavar="NAME", help=words("sheets.help_encoding"))
    keeping.add_argument("--label", help=words("sheets.help_label"))
    keeping.add_argument("--date", help=words("sheets.help_date"))
    keeping.add_argument("--dealer", type=_seat, help=words("dealing.help_dealer"))
    keeping.add_argument("--replace", action="store_true", help=words("sheets.help_replace"))
    writing = command("export", _export)
    writing.add_argument("target", metavar="FILE", help=words("sheets.help_target"))
    writing.add_argument(
        "--separator", default=",", metavar="SIGN", help=words("sheets.help_separator")
    )


def _seat(text: str) -> str | int:
    return int(text) if text.removeprefix("-").isdecimal() else text


def _sources(args: argparse.Namespace) -> tuple[list[File], Options]:
    files = [file for source in args.sources for file in _files(source)]
    return files, Options.of(args.scoring, args.columns, args.dayfirst, args.encoding)


def _files(source: str) -> list[File]:
    """The files of one argument. Windows' shells leave `*` and `?` to us; `[` is a plain sign."""
    if source == "-":
        return files_of(sys.stdin.buffer)
    place = os.path.expanduser(source)  # noqa: PTH111 (Path's raises for "~lock")
    if not re.fullmatch(".*[*?].*", source) or os.path.lexists(place):
        return files_of(source)
    found = glob.glob(place.replace("[", "[[]"))  # noqa: PTH207 (Path's takes no absolute pattern)
    return files_of(sorted(found)) or [File(source, _no_match)]


def _no_match() -> NoReturn:
    raise SheetError("cli.no_match")


def _say_findings(reading: Reading) -> None:
    for message in assumptions(reading) + [finding.located for finding in reading.findings]:
        print(CommandWords().say(message))


def _import(args: argparse.Namespace) -> int:
    """The exit code is 1 if a file or tab could not be read."""
    words, label, day = Words(), clean_label(args.label), clean_date(args.date)
    delivery = importing.delivery_of(*_sources(args))
    _say_findings(delivery.reading)
    club, offers = Club(), with_dealers(dated(delivery.offers, day), args.dealer)
    before = set(club.near_names())
    added = queries.add(club, offers, label, people=delivery.people, replace_all=args.replace)
    for message in added.messages(None if args.replace else "--replace") + added.counts():
        print(words.say(message))
    for name, other in club.near_names():
        if (name, other) not in before:
            print(words("sheets.near_name", name=name, other=other))
    return int(any(finding.kind == "unread" for finding in delivery.reading.findings))


def _check(args: argparse.Namespace) -> int:
    """The exit code is 1 if there is a slip, or if a file or tab could not be read."""
    words, reading = Words(), read_files(*_sources(args), loader=importing.load)
    _say_findings(reading)
    games = reading.rounds.groupby("game", sort=False)
    for _, rows in games:
        first = rows.iloc[0]
        day = (
            words.date(first["date"].date())
            if rows["date"].notna().iloc[0]
            else words("common.undated")
        )
        known = isinstance(first["scoring"], str)
        rule = rule_name(Scoring.parse(first["scoring"])) if known else words("sheets.rule_unknown")
        played = words("common.rounds", count=rows["round"].nunique())
        played = words("totals.only") if totals_only(rows).any() else played
        totals = rows.groupby("player", sort=False)["total"].last()
        print(f"{day}, {played}, {rule}: {', '.join(f'{p} {n}' for p, n in totals.items())}")
    read = words("common.games", count=games.ngroups)
    print(words("sheets.checked", games=read, count=len(reading.findings)))
    return int(any(finding.kind != "notice" for finding in reading.findings))


def _export(args: argparse.Namespace) -> int:
    Club().export(args.target, separator=args.separator)
    print(Words()("sheets.exported", path=args.target))
    return 0
