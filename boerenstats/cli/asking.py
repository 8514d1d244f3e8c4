"""A question about sheets at a terminal: the doubt, the reading, and the totals that follow."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from boerenstats.cli.wording import CommandWords
from boerenstats.club.inquiry import Inquiry, Open
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.totals_only import totals_only
from boerenstats.sheets import SheetError
from boerenstats.sheets.errors import message_of
from boerenstats.sheets.formats.sources import bytes_at
from boerenstats.sheets.framing import rule_name
from boerenstats.sheets.marking import in_words, tables_in
from boerenstats.text import BoerenstatsError, Words

_SHOWN = 5  # games, and tables


def layout_at(path: str) -> dict[str, Any]:
    """The layout in a JSON file."""
    try:
        layout = json.loads(bytes_at(path))
    except SheetError as error:
        raise SheetError(
            "sheets.in_file", file=f"--layout {path}", message=message_of(error)
        ) from None
    except (ValueError, RecursionError) as error:
        raise SheetError("asking.not_a_layout", file=path, cause=str(error)) from None
    if not isinstance(layout, dict) or not layout:
        raise SheetError("asking.not_a_layout", file=path, cause=json.dumps(layout)[:40])
    return layout


def is_terminal() -> bool:
    """Whether someone can see a question and answer it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def say_yes(_: Inquiry, question: Open) -> bool:
    """The answer of `--yes`. It names the doubts about a layout, which may leave a player out."""
    if question.layout:
        _say_doubts(question)
    return True


def ask(inquiry: Inquiry, question: Open) -> bool:
    """Put a question. Only a yes, in either language, is one."""
    _show(inquiry, question)
    return _answer(Words()("asking.prompt", count=len(question.files))) in ("y", "yes", "j", "ja")


def is_a_player(name: str) -> bool:
    """Ask about a new name. Only a no, in either language, leaves it out."""
    return _answer(Words()("asking.is_a_player", name=name)) not in ("n", "no", "nee")


def _answer(prompt: str) -> str:
    try:
        return input(f"{prompt} ").strip().lower()
    except EOFError:
        return ""


def leave_open(inquiry: Inquiry, *, shown: bool) -> None:
    """Name the sheets that are left out, with their question if that was not `shown` yet."""
    words = Words()
    for question in inquiry.open:
        if not shown:
            _show(inquiry, question)
        print(words("asking.left_out", files=question.files, count=len(question.files)))
        if question.layout is None:
            print(words("asking.pass_rule", rule=rule_name(inquiry.rule)))
        elif "encoding" in question.layout:
            print(words("asking.pass_encoding"))
            for encoding, sample in inquiry.spellings(question.files[0]).items():
                print(f"  --encoding {encoding}: {sample}")
        else:
            print(words("asking.pass_layout"))
            print(json.dumps(question.layout, ensure_ascii=False))
        print()


def results(rounds: pd.DataFrame) -> Iterator[str]:
    """A line for each game, with its totals."""
    words = Words()
    for _, rows in rounds.groupby("game", sort=False):
        first = rows.iloc[0]
        day, rule = words("common.undated"), words("sheets.rule_unknown")
        if pd.notna(first["date"]):
            day = words.date(first["date"].date())
        if isinstance(first["scoring"], str):
            rule = rule_name(Scoring.parse(first["scoring"]))
        if totals_only(rows).any():
            about = words("totals.only")
        else:
            about = f"{words('common.rounds', count=rows['round'].nunique())}, {rule}"
        totals = rows.groupby("player", sort=False)["total"].last()
        yield f"{day}, {about}: {', '.join(f'{p} {n}' for p, n in totals.items())}"


def _say_doubts(question: Open) -> None:
    for message in dict.fromkeys(doubt.message for doubt in question.doubts):
        print(CommandWords()("sheets.in_file", file=question.files[0], message=message))


def _show(inquiry: Inquiry, question: Open) -> None:
    words, name = CommandWords(), question.files[0]
    _say_doubts(question)
    if question.layout:
        tables = tables_in(question.layout, inquiry.grids(name, question.layout))
        for table in tables[:_SHOWN]:
            if len(tables) > 1:
                print(f"  {table.title}:")
            for line in in_words(table, words):
                print(f"    {line}")
    try:
        rounds = inquiry.tried(name, question.layout or inquiry.layout_of(name) or None).rounds
    except BoerenstatsError as refusal:
        print(f"  {words.say(refusal)}")
        return
    for line in islice(results(rounds), _SHOWN):
        print(f"  {line}")
    if (more := rounds["game"].nunique() - _SHOWN) > 0:
        print(f"  {words('importer.more', count=more)}")
