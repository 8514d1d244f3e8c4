"""Reading the command line, and reporting what goes wrong in plain words."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

import boerenstats
from boerenstats.cli import lab, pocket, recap, report, restore, serve, sheets, site, standings
from boerenstats.cli.wording import CommandWords
from boerenstats.files import clean_path, home_folder
from boerenstats.files.replaced import keeping_replaced
from boerenstats.text import LANGUAGES, BoerenstatsError, Words, warnings_to, wrong_kind


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, by default the program's, and give its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a terminal need not know every name's letters
            stream.reconfigure(errors="backslashreplace")
    early = argparse.ArgumentParser(prog="boerenstats", add_help=False, allow_abbrev=False)
    _add_settings(early)
    settings = early.parse_known_args(arguments)[0]
    try:
        _take_settings(settings)  # first, for --help in that language
    except BoerenstatsError as error:
        _complain(error)
        return 1
    args = build_parser().parse_args(arguments)
    args.language = settings.language  # also if it stands before the subcommand
    with warnings_to(_complain), keeping_replaced(home_folder() / "replaced", _say):
        try:
            return int(args.run(args))
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except BoerenstatsError as error:
            _complain(error)
        except OSError as error:
            _complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        except KeyboardInterrupt:
            return 130
    return 1


def build_parser() -> argparse.ArgumentParser:
    """The command, with all of its subcommands and flags."""
    parser = argparse.ArgumentParser(prog="boerenstats", description=Words()("cli.about"))
    parser.add_argument("--version", action="version", version=boerenstats.__version__)
    lab.configure(parser)
    commands = parser.add_subparsers(title=Words()("cli.commands"), metavar="COMMAND")
    for module in (serve, sheets, standings, recap, report, site, pocket, restore):
        module.register(commands)
    for command in (parser, *commands.choices.values()):
        command.allow_abbrev = False  # or a flag that is added later could break a script
        _add_settings(command)
    return parser


def _add_settings(parser: argparse.ArgumentParser) -> None:
    words = Words()
    parser.add_argument("--home", metavar="FOLDER", help=words("cli.home"))
    parser.add_argument("--language", choices=LANGUAGES, help=words("cli.language"))


def _take_settings(args: argparse.Namespace) -> None:
    """Through the environment they also reach Jupyter's kernels and the server's workers."""
    if args.language:
        os.environ["BOERENSTATS_LANGUAGE"] = args.language
    if home := args.home or os.environ.get("BOERENSTATS_HOME"):
        folder = clean_path(home, "--home" if args.home else "BOERENSTATS_HOME").absolute()
        if args.home and os.path.isfile(folder):  # noqa: PTH113 (Path's raises for a long name)
            raise wrong_kind(home, "--home", "a_folder")
        os.environ["BOERENSTATS_HOME"] = str(folder)


def _say(message: object) -> None:
    print(CommandWords().say(message))


def _complain(problem: object) -> None:
    print(CommandWords().say(problem), file=sys.stderr)
