"""What was read, and several readings as one."""

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd

from boerenstats.copies.copy import Copy, copies_in, known_facts
from boerenstats.copies.differences import compare, in_words
from boerenstats.copies.document import Document
from boerenstats.copies.identity import Register
from boerenstats.copies.pocket_line import Sent
from boerenstats.scoring.carried import carrying
from boerenstats.scoring.frame import frame_of, in_playing_order
from boerenstats.scoring.game_ids import free_id
from boerenstats.scoring.names import usual_spellings
from boerenstats.sheets.checks.restated import about_totals, full_games
from boerenstats.sheets.choosing import Choice
from boerenstats.sheets.errors import BadDate, Finding, finding
from boerenstats.sheets.formats.pocket import latest
from boerenstats.sheets.layouts.layout import Layout
from boerenstats.sheets.questions import Question
from boerenstats.text import Message


@dataclass
class Reading:
    """The games of one or more files or tabs."""

    rounds: pd.DataFrame
    findings: list[Finding] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)  # the files scored by the standard rule
    assumed_games: set[str] = field(default_factory=set, kw_only=True)  # the games of those
    files: dict[str, str] = field(default_factory=dict)  # where each game came from
    clubs: list[tuple[str, Document]] = field(default_factory=list)  # the files that are a club
    saved: float = 0  # the Unix time of a single file, if that is known
    # The games that a sheet gives by their final totals, with each person's cell.
    listed: dict[str, dict[str, str | None]] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)  # the rounds are by their proposals
    choices: list[Choice] = field(default_factory=list)  # of one file, until its question is made
    layout: Layout = field(default_factory=Layout)  # that was proposed for a single file
    sent: list[Sent] = field(default_factory=list)  # the pocket pad's messages among the games

    def carrying_lines(self) -> pd.DataFrame:
        """The rounds, from which a club can take all that the pocket pad has sent."""
        return carrying(self.rounds, "pocket", [one.line for one in self.sent])


class _Version(NamedTuple):
    copy: Copy
    rows: pd.DataFrame
    file: str
    saved: float


def combined(readings: list[Reading]) -> Reading:
    """Several readings as one, with each game once and each name in one spelling.

    Of the copies of a game, the one that has got furthest is kept. Among those that is the last
    saved if they differ, with a finding, and else the fullest.
    """
    readings = _without_overviews(_without_earlier_messages(readings))
    if len(readings) == 1:
        return readings[0]
    whole = Reading(frame_of([]), assumed=[name for r in readings for name in r.assumed])
    whole.questions = [question for reading in readings for question in reading.questions]
    whole.clubs = [club for r in sorted(readings, key=lambda r: r.saved) for club in r.clubs]
    whole.sent = [one for reading in readings for one in reading.sent]
    whole.listed = {game: cells for r in readings for game, cells in r.listed.items()}
    register, versions = Register(), dict[str, list[_Version]]()
    for reading in readings:
        copies, ids = list(copies_in(reading.rounds)), dict[str | None, str]()
        games = (rows for _, rows in reading.rounds.groupby("game", sort=False))
        for copy, known, rows in zip(copies, register.match(copies), games, strict=True):
            game = ids[copy.id] = known.id if known else free_id(copy.id, versions)
            if not known or copy.progress > known.progress:
                register.add(replace(copy, id=game))
            version = _Version(copy, rows, reading.files[copy.id], reading.saved)
            versions.setdefault(game, []).append(version)
        whole.assumed_games |= {ids[game] for game in ids.keys() & reading.assumed_games}
        whole.findings += [replace(f, game=ids.get(f.game, f.game)) for f in reading.findings]
    if versions:
        rounds = pd.concat(_take(whole, game, found) for game, found in versions.items())
        rounds["player"] = rounds["player"].map(usual_spellings(rounds["player"]))
        whole.rounds = in_playing_order(rounds)
    return whole


def _without_earlier_messages(readings: list[Reading]) -> list[Reading]:
    """The readings without a game of the pocket pad that another has a later message of."""
    kept = set(latest([one for reading in readings for one in reading.sent]))

    def up_to_date(reading: Reading) -> Reading:
        if not (gone := {one.facts.id for one in reading.sent if one not in kept}):
            return reading
        rounds = reading.rounds[~reading.rounds["game"].isin(gone)]
        findings = [found for found in reading.findings if found.game not in gone]
        sent = [one for one in reading.sent if one in kept]
        return replace(reading, rounds=rounds, findings=findings, sent=sent)

    return list(map(up_to_date, readings))


def _without_overviews(readings: list[Reading]) -> list[Reading]:
    """The readings without the final totals of games whose rounds are there too."""
    if not any(reading.listed for reading in readings):
        return readings
    copies = [(reading, copy) for reading in readings for copy in copies_in(reading.rounds)]
    listed = [copy for reading, copy in copies if copy.totals_only and copy.id in reading.listed]
    full = full_games(listed, [copy for _, copy in copies if not copy.totals_only])
    findings, gone = list[Finding](), dict[str, Copy]()
    for reading, copy in copies:
        if copy in full:
            twice, found = about_totals(copy, full[copy], reading.listed[copy.id])
            said = {(f.cell, f.message.key) for f in reading.findings}  # when its file was read
            new = (f for f in found if (f.cell, f.message.key) not in said)
            findings += [replace(f, file=reading.files[copy.id]) for f in new]
            gone |= {copy.id: full[copy]} if twice else {}
    left_out = [(reading, copy) for reading, copy in copies if copy.id in gone]
    for reading, copy in left_out[:1]:
        cell = next(iter(reading.listed[copy.id].values()))
        notice = finding("totals.restated", cell, "notice", count=len(left_out))
        findings.append(replace(notice, file=reading.files[copy.id]))
    dates = {gone[copy.id].id: copy.date for _, copy in left_out if copy.date}
    first, *others = (_without(reading, gone, dates) for reading in readings)
    return [replace(first, findings=first.findings + findings), *others]


def _without(reading: Reading, gone: dict[str, Copy], dates: dict[str, dt.date]) -> Reading:
    """A reading without some games, whose dates and findings go to those that they restate."""
    rounds = reading.rounds[~reading.rounds["game"].isin(gone)]
    days = pd.Series([dates.get(game) for game in rounds["game"]], rounds.index, "datetime64[us]")
    findings = [
        replace(found, game=gone[found.game].id) if found.game in gone else found
        for found in reading.findings
        if not (found.game in gone and isinstance(found, BadDate))
    ]
    rounds = in_playing_order(rounds.assign(date=rounds["date"].fillna(days)))
    files = {game: file for game, file in reading.files.items() if game not in gone}
    return replace(reading, rounds=rounds, findings=findings, files=files)


def _take(whole: Reading, game: str, versions: list[_Version]) -> pd.DataFrame:
    """The rows of the version to keep, with the date that any has. The others become findings."""
    best, *later = sorted(versions, key=lambda version: version.saved)
    for version in later:
        seen = compare(best.copy, version.copy)
        if version.copy.progress != best.copy.progress:
            best = version if seen.further else best
        elif seen.conflicts or _fullness(version.copy) > _fullness(best.copy):
            best = version
    whole.files[game] = best.file
    whole.findings += [replace(_about(v, best), game=game) for v in versions if v is not best]
    if len(versions) == 1 and best.copy.id == game:
        return best.rows
    dates = pd.concat(version.rows["date"] for version in versions)
    return best.rows.assign(game=game, date=best.rows["date"].fillna(dates.min()))


def _fullness(copy: Copy) -> int:
    return sum(map(known_facts, copy.rounds)) + bool(copy.date) + bool(copy.label)


def _about(unused: _Version, used: _Version) -> Finding:
    seen = compare(unused.copy, used.copy)
    differences = seen.conflicts
    if not differences and seen.further and unused.saved > used.saved:  # a round was taken back
        differences = [
            Message("copies.rounds", count=len(used.copy.rounds), ours=len(unused.copy.rounds))
        ]
    if differences:
        fields = {
            "other": unused.file,
            "game": used.copy.title,
            "differences": in_words(differences),
        }
        return replace(finding("copies.in_two_files", None, "notice", **fields), file=used.file)
    return replace(finding("sheets.same_game", kind="notice", other=used.file), file=unused.file)
