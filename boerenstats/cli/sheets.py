"""The commands `import`, `check` and `export`."""

import argparse
import glob
import os
import re
import sys
from pathlib import Path
from typing import Any, NoReturn

from boerenstats.cli import asking
from boerenstats.cli.wording import CommandWords
from boerenstats.club import Club, queries
from boerenstats.club.importing.files import Delivery
from boerenstats.club.importing.outcomes import dated, dates_ahead, with_dealers
from boerenstats.club.inquiry import Inquiry
from boerenstats.files import home_folder
from boerenstats.scoring.validation import clean_date, clean_label
from boerenstats.sheets.combining import Reading
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.formats.sources import File, files_of
from boerenstats.sheets.options import Options, columns_in
from boerenstats.sheets.read import assumptions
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
        parser.add_argument("--layout", metavar="FILE.json", help=words("asking.help_layout"))
        parser.add_argument("--yes", action="store_true", help=words("asking.help_yes"))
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


def _arguments(args: argparse.Namespace) -> dict[str, Any]:
    """The flags, as the arguments of `bs.read`. One that cannot be is refused at once."""
    names = ("scoring", "columns", "dayfirst", "encoding")
    arguments = {name: getattr(args, name) for name in names}
    arguments["layout"] = None if args.layout is None else asking.layout_at(args.layout)
    Options.of(**arguments)
    return arguments


def _sources(args: argparse.Namespace) -> list[File]:
    return [file for source in args.sources for file in _files(source)]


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
    """The exit code is 1 if a file or tab could not be read, or has an open question."""
    words, label, day = Words(), clean_label(args.label), clean_date(args.date)
    files, arguments, club = _sources(args), _arguments(args), Club()
    inquiry = Inquiry(files, arguments, club)
    at_a_terminal = "-" not in args.sources and asking.is_terminal()
    if args.yes:
        delivery = inquiry.delivery(asking.say_yes)
    elif at_a_terminal:
        delivery = _asked(inquiry, club)
    else:
        delivery = inquiry.delivery()
    _say_findings(delivery.reading)
    asking.leave_open(inquiry, shown=at_a_terminal)
    offers = with_dealers(dated(delivery.offers, day), args.dealer)
    if names := list(inquiry.newcomers(club, offers)):
        print(words("asking.new_names", names=names))
    before = set(club.near_names())
    added = queries.add(
        club,
        offers,
        label,
        people=delivery.people,
        answered=inquiry.to_remember(),
        replace_all=args.replace,
    )
    messages = added.messages(None if args.replace else "--replace")
    for message in messages + dates_ahead(offers, added.outcomes) + added.counts():
        print(words.say(message))
    for name, other in club.near_names():
        if (name, other) not in before:
            print(words("sheets.near_name", name=name, other=other))
    unread = any(finding.kind == "unread" for finding in delivery.reading.findings)
    return int(unread or bool(inquiry.open))


def _asked(inquiry: Inquiry, club: Club) -> Delivery:
    """What the files offer, once their questions and their doubtful new names have been put."""
    delivery = inquiry.delivery(asking.ask)
    for name, files in inquiry.newcomers(club, delivery.offers).items():
        if files and not asking.is_a_player(name):
            inquiry.leave_out(name, files)
            delivery = inquiry.delivery()
    return delivery


def _check(args: argparse.Namespace) -> int:
    """The exit code is 1 if there is a slip or a question, or a file or tab could not be read."""
    club = Club() if (home_folder() / "club.db").exists() else None  # for what it remembers
    words, inquiry = Words(), Inquiry(_sources(args), _arguments(args), club)
    reading = inquiry.reading(asking.say_yes if args.yes else None)
    _say_findings(reading)
    for line in asking.results(reading.rounds):
        print(line)
    asking.leave_open(inquiry, shown=False)
    read = words("common.games", count=reading.rounds["game"].nunique())
    print(words("sheets.checked", games=read, count=len(reading.findings) + len(inquiry.open)))
    return int(any(finding.kind != "notice" for finding in reading.findings) or bool(inquiry.open))


def _export(args: argparse.Namespace) -> int:
    Club().export(args.target, separator=args.separator)
    print(Words()("cli.written", path=Path(args.target).absolute()))
    return 0
