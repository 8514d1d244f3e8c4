"""Reading and checking any number of sheets."""

from collections.abc import Callable

import pandas as pd

from boerenstats.scoring.carried import with_assumed
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.combining import Reading, combined
from boerenstats.sheets.errors import Finding, SheetError, SheetWarning, message_of
from boerenstats.sheets.formats.sources import File, Source, files_of
from boerenstats.sheets.layouts.layout import Layout
from boerenstats.sheets.options import Columns, GivenLayout, Options
from boerenstats.sheets.pipeline import load
from boerenstats.text import BoerenstatsError, Message, Words, progress, warn

_MOST_WARNINGS = 30  # about a screenful; `check` lists every slip
_FINDINGS = ("file", "cell", "game", "round", "player", "message")


def read(
    source: Source,
    scoring: Scoring | str | None = None,
    *,
    columns: Columns | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    layout: GivenLayout | None = None,
) -> pd.DataFrame:
    r"""The rounds frame of a path, a folder, a list, a file object, a DataFrame or pasted text.

    Doubtful cells give a `SheetWarning`, and are kept as written.

    Args:
        source: The sheets.
        scoring: The rule for sheets without points; by default the standard rule.
        columns: What the numbers are, where the sheet does not show it. Either a dict from heading
            to role, or a list of roles: those of each player's numbers, or, if "player" is among
            them, those of all columns.
        dayfirst: Whether 01/02/2024 is the first of February.
        encoding: That of a text file, such as "cp850".
        layout: What each column or row is, by its letter or number, so that nothing is guessed:
            `{"A": "round", "B": ("Anna", "bid"), "C": ("Anna", "total"), 12: None}`.
            "proposed" says yes to whatever is proposed for each file.

    Raises:
        UnsureSheetError: A reading cannot be verified. The error has the proposal.
        SheetError: Nothing can be read. One such file among others is a warning.

    >>> rounds = bs.read("cards,Anna,Bram\n1,1/1=12,1/0=-2\n2,0/1=-2,1/1=12")
    >>> rounds[["round", "player", "bid", "tricks", "total"]]
       round player  bid  tricks  total
    0      1   Anna    1       1     12
    1      1   Bram    1       0     -2
    2      2   Anna    0       1     10
    3      2   Bram    1       1     10
    """
    options = Options.of(scoring, columns, dayfirst, encoding, layout)
    reading = read_files(files_of(source), options)
    for question in reading.questions[:1]:
        raise question.error()
    findings = sorted(reading.findings, key=lambda found: found.kind == "slip")
    shown = max(_MOST_WARNINGS, sum(found.kind != "slip" for found in findings))
    messages = assumptions(reading) + [found.located for found in findings[:shown]]
    if findings[shown:]:
        messages.append(Message("sheets.more_findings", count=len(findings) - shown))
    for message in messages:
        warn(SheetWarning(message.key, **message.fields))
    return with_assumed(reading.carrying_lines(), reading.assumed_games)


def propose(
    source: Source,
    scoring: Scoring | str | None = None,
    *,
    columns: Columns | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
) -> Layout:
    r"""The likeliest layout of one sheet, to look at, to change and to pass as `layout=`.

    In a notebook it shows the sheet with its columns and rows marked.

    Args:
        source: One sheet, in any form that `read` takes.
        scoring: The rule for sheets without points.
        columns: What the numbers are, as for `read`.
        dayfirst: Whether 01/02/2024 is the first of February.
        encoding: That of a text file.

    >>> bs.propose("cards,Anna,Bram\n1,1/1,1/0\n2,0/1,1/1")
    {'A': 'cards', 'B': ('Anna', 'bid', 'tricks'), 'C': ('Bram', 'bid', 'tricks')}
    """
    if len(files := files_of(source)) != 1:
        raise SheetError("sheets.one_file", count=len(files))
    return read_files(files, Options.of(scoring, columns, dayfirst, encoding)).layout


def check(
    source: Source,
    scoring: Scoring | str | None = None,
    *,
    columns: Columns | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    language: str | None = None,
    layout: GivenLayout | None = None,
) -> pd.DataFrame:
    r"""A row for each finding, with its file, cell, game, round, player and message.

    Args:
        source: The sheets, in any form that `read` takes.
        scoring: The rule for sheets without points.
        columns: What the numbers are, as for `read`.
        dayfirst: Whether 01/02/2024 is the first of February.
        encoding: That of a text file.
        language: That of the messages, "en" or "nl"; by default the chosen one.
        layout: What each column or row is, as for `read`.

    >>> findings = bs.check("cards,Anna,Bram\n1,1/1,1/0\n2,0/1,1/2")
    >>> findings[["cell", "message"]].to_numpy().tolist()
    [['B3:C3', 'Round 2: the tricks add up to 3, but 2 cards were dealt.']]
    """
    words = Words(language)
    options = Options.of(scoring, columns, dayfirst, encoding, layout)
    reading = read_files(files_of(source), options)
    found: list[Finding] = [doubt for question in reading.questions for doubt in question.doubts]
    found += reading.findings
    rows = [(f.file, f.cell, f.game, f.round, f.player, words.say(f.message)) for f in found]
    types = dict.fromkeys(_FINDINGS, TEXT) | {"round": "Int64"}
    return pd.DataFrame(rows, columns=list(_FINDINGS), dtype=object).astype(types)


def assumptions(reading: Reading) -> list[Message]:
    """The notice that sheets without points were scored by the standard rule."""
    files = reading.assumed
    return [Message("sheets.assumed_rule", file=files[0], count=len(files))] if files else []


def read_files(
    files: list[File],
    options: Options,
    *,
    loader: Callable[[File, Options], Reading] = load,
) -> Reading:
    """Read every file that can be read. If none can, the first error is raised."""
    readings, refusals = [], []
    for file in progress(files, Words()("sheets.reading")):
        try:
            readings.append(loader(file, options))
        except BoerenstatsError as error:
            refusals.append(Finding(message_of(error), kind="unread", file=file.name))
    if len(refusals) > 1 and not readings:
        raise SheetError("sheets.none_read", count=len(refusals), first=refusals[0].located)
    if refusals and not readings:
        raise SheetError(refusals[0].located.key, **refusals[0].located.fields)
    reading = combined(readings)
    reading.findings += refusals
    return reading
