"""One file as a rounds frame with its findings."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from boerenstats.scoring.checks import game_problems
from boerenstats.scoring.frame import COLUMNS, conform, frame_of, in_playing_order
from boerenstats.scoring.identity import fingerprint, imported_id
from boerenstats.scoring.names import name_key
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import LARGEST_NUMBER, clean_label
from boerenstats.sheets import delimited, document, limits, workbooks
from boerenstats.sheets.dates import date_of_title, doubts_about, order_shown_by
from boerenstats.sheets.errors import Finding, NoGameError, SheetError
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.layouts import tidy
from boerenstats.sheets.names import check_names
from boerenstats.sheets.options import Options
from boerenstats.sheets.recognition import games_in
from boerenstats.sheets.screening import checked_frame
from boerenstats.sheets.settling import Settled
from boerenstats.sheets.sources import File
from boerenstats.text import Message


@dataclass
class Reading:
    """What was read."""

    rounds: pd.DataFrame
    findings: list[Finding] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)  # the files scored by the standard rule
    files: dict[str, str] = field(default_factory=dict)  # where each game came from


def load(file: File, options: Options) -> Reading:
    """Read one file, whatever its name says that it is."""
    reading = _load(file, options)
    if not options.encoding:
        reading.findings += check_names(reading.rounds["player"].unique().tolist())
    reading.findings = [replace(finding, file=file.name) for finding in reading.findings]
    reading.files = dict.fromkeys(reading.rounds["game"].unique().tolist(), file.name)
    return reading


def _load(file: File, options: Options) -> Reading:
    content = file.load()
    if isinstance(content, pd.DataFrame):
        if table := tidy.from_frame(content):
            return Reading(*checked_frame(table, options.dayfirst))
        return _of_grids([Grid.of_frame(content)], file.name, options)
    limits.check_size(len(content))
    if isinstance(content, bytes):
        if workbooks.is_workbook(content):
            return _of_grids(workbooks.grids_of(content), file.name, options)
        if not options.encoding and (table := tidy.from_csv(content)):
            return Reading(*checked_frame(table, options.dayfirst))
        content = delimited.decode(content, options.encoding)
    if not content.strip():
        raise NoGameError("sheets.empty")
    if document.is_json(content):
        games = document.loads(content).in_play
        findings = [
            Finding(
                problem, None, problem.fields["round"], problem.fields.get("player"), game=game.id
            )
            for game in games
            for problem in game_problems(game)
        ]
        return Reading(in_playing_order(frame_of(games)), findings)
    return _of_grids([delimited.grid_of(content)], file.name, options)


def _of_grids(grids: list[Grid], name: str, options: Options) -> Reading:
    tables = [tidy.from_grid(grid) for grid in grids]
    readings = [Reading(*checked_frame(table, options.dayfirst)) for table in tables if table]
    ids = {game for reading in readings for game in reading.rounds["game"].unique()}
    # Our own workbook shows each game of its tidy table on a tab that ends with the game's id.
    others = [
        g
        for g, table in zip(grids, tables, strict=True)
        if not table and not (g.rows and ids & set(g.rows[-1]))
    ]
    try:
        if others or not readings:
            readings.append(_of_games(*games_in(others, options), name, options))
    except NoGameError:
        if not readings:
            raise
    rounds = pd.concat([reading.rounds for reading in readings], ignore_index=True)
    findings = [finding for reading in readings for finding in reading.findings]
    if len(readings) > 1:
        rounds = in_playing_order(rounds.drop_duplicates(["game", "round", "player"]))
    return Reading(rounds, findings, readings[-1].assumed)


def _of_games(
    games: list[Settled], findings: list[Finding], name: str, options: Options
) -> Reading:
    named = date_of_title(PurePath(name).stem)
    dates = [game.draft.dated or named for game in games]
    dayfirst = order_shown_by(filter(None, dates)) if options.dayfirst is None else options.dayfirst
    findings += doubts_about(filter(None, dates)) if dayfirst is None else []
    parts: list[dict[str, Any]] = []
    times: Counter[str] = Counter()
    for game, dated in zip(games, dates, strict=True):
        day, columns = dated and dated.read(dayfirst is not False), game.columns
        keys = map({p: name_key(p) for p in game.draft.players}.__getitem__, columns["player"])
        mark = fingerprint(
            zip(
                columns["round"].tolist(), keys, columns["points"].astype(int).tolist(), strict=True
            )
        )
        times[mark + str(day)] += 1
        game_id = imported_id(mark, day, times[mark + str(day)])
        about = {
            "game": game_id,
            "date": day,
            "label": clean_label(game.draft.label),
            "scoring": game.rule and str(game.rule),
            "finished": game.draft.finished,
        }
        parts.append(
            columns | {k: np.full(len(columns["round"]), v, object) for k, v in about.items()}
        )
        in_order = sorted(game.draft.findings, key=lambda finding: finding.round or 0)
        findings += [replace(finding, game=game_id) for finding in in_order]
    if count := sum(game.inexpressible for game in games):
        findings.append(Finding(Message("sheets.unknown_rule", count=count), kind="notice"))
    other = next(
        (g.rule for g in games if options.scoring and g.rule not in (None, options.scoring)), None
    )
    if other:
        findings.append(Finding(Message("sheets.other_rule", rule=rule_name(other)), kind="notice"))
    frame = pd.DataFrame(
        {k: np.concatenate([part[k] for part in parts]) for k in COLUMNS if k in parts[0]}
    )
    if abs(frame[["points", "total"]].to_numpy()).max() > LARGEST_NUMBER:
        raise SheetError("sheets.no_game")
    assumed = [name] if any(game.assumed for game in games) else []
    return Reading(in_playing_order(conform(frame)), findings, assumed)


def rule_name(rule: Scoring) -> str:
    """A rule as a user would pass it."""
    return rule.name or str(rule)
