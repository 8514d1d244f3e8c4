"""Reading and checking any number of sheets."""

import warnings
from dataclasses import replace

import pandas as pd

from boerenstats.scoring.frame import frame_of, in_playing_order
from boerenstats.scoring.identity import Register, fingerprints
from boerenstats.scoring.names import name_key
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.errors import Finding, SheetError, SheetWarning, message_of
from boerenstats.sheets.loading import Reading, load
from boerenstats.sheets.options import Columns, Options
from boerenstats.sheets.sources import File, Source, files_of
from boerenstats.text import BoerenstatsError, Message, Words, progress

_MOST_WARNINGS = 30
_FINDINGS = {
    "file": "str",
    "cell": "str",
    "game": "str",
    "round": "Int64",
    "player": "str",
    "message": "str",
}


def read(
    source: Source,
    scoring: Scoring | str | None = None,
    *,
    columns: Columns | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    r"""The rounds frame of a path, a folder, a list, a file object, a DataFrame or pasted text.

    - `scoring`: the rule for sheets without points; by default the standard rule.
    - `columns`: what the numbers are, where the sheet does not show it. Either a dict from
      heading to role, or a list of roles: those of each player's numbers, or, if "player" is among
      them, those of all columns.
    - `dayfirst`: whether 01-02-2024 is the first of February.
    - `encoding`: that of a text file that is neither Unicode nor Western European.

    Doubtful cells give a `SheetWarning` and are kept as written. What cannot be read raises
    `SheetError`, unless other files could be read: then it is a warning too.

    >>> rounds = bs.read("cards,Anna,Bram\n1,1/1=12,1/0=-2\n2,0/1=-2,1/1=12")
    >>> rounds[["round", "player", "bid", "tricks", "total"]]
       round player  bid  tricks  total
    0      1   Anna    1       1     12
    1      1   Bram    1       0     -2
    2      2   Anna    0       1     10
    3      2   Bram    1       1     10
    """
    reading = read_files(files_of(source), Options.of(scoring, columns, dayfirst, encoding))
    findings = sorted(reading.findings, key=lambda finding: finding.kind == "slip")
    shown = max(_MOST_WARNINGS, sum(finding.kind != "slip" for finding in findings))
    messages = assumptions(reading) + [finding.located for finding in findings[:shown]]
    if findings[shown:]:
        messages.append(Message("sheets.more_findings", count=len(findings) - shown))
    for message in messages:
        warnings.warn(SheetWarning(message.key, **message.fields), stacklevel=2)
    return reading.rounds


def check(
    source: Source,
    scoring: Scoring | str | None = None,
    *,
    columns: Columns | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    language: str | None = None,
) -> pd.DataFrame:
    r"""A row for each finding, with its file, cell, game, round, player and message.

    It takes what `read` takes.

    >>> findings = bs.check("cards,Anna,Bram\n1,1/1,1/0\n2,0/1,1/2")
    >>> findings[["cell", "message"]].to_numpy().tolist()
    [['B3:C3', 'Round 2: the tricks add up to 3, but 2 cards were dealt.']]
    """
    words = Words(language or "en")
    reading = read_files(files_of(source), Options.of(scoring, columns, dayfirst, encoding))
    rows = [
        (f.file, f.cell, f.game, f.round, f.player, words.say(f.message)) for f in reading.findings
    ]
    return pd.DataFrame(rows, columns=list(_FINDINGS), dtype=object).astype(_FINDINGS)


def assumptions(reading: Reading) -> list[Message]:
    """The word that sheets without points were scored by the standard rule."""
    files = reading.assumed
    return [Message("sheets.assumed_rule", file=files[0], count=len(files))] if files else []


def read_files(files: list[File], options: Options, *, quiet: bool = False) -> Reading:
    """Read every file that can be read. If none can, the first error is raised."""
    readings, refusals = [], []
    for file in files if quiet or len(files) < 2 else progress(files, Words()("sheets.reading")):
        try:
            readings.append(load(file, options))
        except BoerenstatsError as error:
            refusals.append(Finding(message_of(error), kind="unread", file=file.name))
    if len(refusals) > 1 and not readings:
        raise SheetError("sheets.none_read", count=len(refusals), first=refusals[0].located)
    if refusals and not readings:
        raise SheetError(refusals[0].located.key, **refusals[0].located.fields)
    reading = readings[0] if len(readings) == 1 else _combined(readings)
    reading.findings += refusals
    return reading


def _combined(readings: list[Reading]) -> Reading:
    """Several files as one, with each game once and each name in one spelling."""
    whole = Reading(frame_of([]), assumed=[name for r in readings for name in r.assumed])
    register, versions = Register(), dict[str, list[pd.DataFrame]]()
    for reading in readings:
        same: dict[str | None, str | None] = {}
        marks = list(fingerprints(reading.rounds))
        for game, mark, date in marks:
            if original := game if game in versions else register.find(mark, date):
                same[game] = original
                message = Message("sheets.same_game", other=whole.files[original])
                whole.findings.append(
                    Finding(message, kind="notice", file=reading.files[game], game=original)
                )
        for (game, mark, date), (_, rows) in zip(
            marks, reading.rounds.groupby("game", sort=False), strict=True
        ):
            register.add(same.get(game) or game, mark, date)
            versions.setdefault(same.get(game) or game, []).append(rows)
            whole.files.setdefault(same.get(game) or game, reading.files[game])
        whole.findings += [replace(f, game=same.get(f.game, f.game)) for f in reading.findings]
    if versions:
        rounds = pd.concat([_fullest(game, frames) for game, frames in versions.items()])
        spellings: dict[str, str] = {}
        names = {
            name: spellings.setdefault(name_key(name), name) for name in rounds["player"].unique()
        }
        whole.rounds = in_playing_order(
            rounds.assign(player=rounds["player"].map(names).astype("str"))
        )
    return whole


def _fullest(game: str, versions: list[pd.DataFrame]) -> pd.DataFrame:
    """The version of a game that says the most, with the date that any of them has."""
    if len(versions) == 1:
        return versions[0]
    best = max(versions, key=lambda rows: int(rows.count().sum())).copy()
    best["game"] = pd.array([game] * len(best), dtype="str")
    best["date"] = best["date"].fillna(pd.concat(rows["date"] for rows in versions).min())
    return best
