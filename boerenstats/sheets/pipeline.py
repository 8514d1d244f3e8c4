"""One file as a rounds frame with its findings."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePath

import pandas as pd

from boerenstats.copies.copy import copies_in
from boerenstats.copies.document import Document
from boerenstats.scoring.checks import game_problems
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of, in_playing_order
from boerenstats.scoring.game_ids import sheet_id
from boerenstats.scoring.names import name_key
from boerenstats.sheets import limits
from boerenstats.sheets.apps import escalier, save_in
from boerenstats.sheets.apps.save import Save, rounds_of
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.checks.tidy_table import checked_frame
from boerenstats.sheets.checks.unused import unused
from boerenstats.sheets.combining import Reading, combined
from boerenstats.sheets.errors import Doubt, Finding, NoGameError, SheetError, finding, message_of
from boerenstats.sheets.formats import chat, club_json, other_kinds, pocket, text, workbook, zipped
from boerenstats.sheets.formats.false_dates import false_dates_in
from boerenstats.sheets.formats.own_tabs import without_repeats
from boerenstats.sheets.formats.sources import Content, File
from boerenstats.sheets.framing import reading_of
from boerenstats.sheets.layouts import tidy
from boerenstats.sheets.layouts.layout import Layout, plain_layout
from boerenstats.sheets.options import Options
from boerenstats.sheets.questions import Question, heading_of, shape_of
from boerenstats.sheets.tables import games_in
from boerenstats.text import Message


def load(file: File, options: Options) -> Reading:
    """Read one file, whatever its name says that it is."""
    reading = _of_content(_content_of(file), file.name, options)
    reading.findings = [replace(found, file=file.name) for found in reading.findings]
    reading.saved = file.saved
    _ask(reading, file.name, options)
    return _from(file.name, reading)


def _content_of(file: File) -> Content:
    content = file.load()
    return (isinstance(content, bytes) and zipped.chat_in(content)) or content


def _ask(reading: Reading, name: str, options: Options) -> None:
    """Make one question of a file's doubts, unless the caller takes whatever is proposed."""
    doubts = [found for found in reading.findings if isinstance(found, Doubt)]
    reading.findings = [found for found in reading.findings if not isinstance(found, Doubt)]
    reading.layout.update(doubt.setting for doubt in doubts if doubt.setting)
    if doubts and not options.accepts:
        unsure = [choice for choice in reading.choices if choice.doubts]
        shape, heading = shape_of(unsure, doubts), heading_of(reading.choices)
        reading.questions = [Question(name, reading.layout, doubts, shape, heading)]
    reading.choices = []


def grids_in(file: File, options: Options) -> list[Grid]:
    """The cells of each tab of a file, read or refused; none if it does not come as cells."""
    with suppress(SheetError):
        content = _content_of(file)
        if isinstance(content, bytes | str):
            limits.check_size(len(content), content)
        if isinstance(content, bytes):
            other_kinds.check_bytes(content)
            if workbook.is_workbook(content):
                return workbook.grids_of(content)[0]
            content = text.decode(content, options.encoding or text.encoding_of(content))
        if isinstance(content, str) and not club_json.is_json(content):
            content = found.rest if (found := pocket.messages_in(content)) else content
            other_kinds.check_text(content)
            return [chat.grid_of(content) or text.grid_of(content)]
    return []


def _from(place: str, reading: Reading) -> Reading:
    reading.files = dict.fromkeys(reading.rounds["game"].unique().tolist(), place)
    return reading


def _of_content(content: Content, name: str, options: Options) -> Reading:
    if isinstance(content, Document):
        return _of_club(content, name)
    if isinstance(content, pd.DataFrame):
        if not options.layout and (table := tidy.from_frame(content)):
            return _of_tidy(table, options)
        limits.check_cells(*content.shape, export=False)
        return _of_grids([Grid.of_frame(content)], name, options)
    limits.check_size(len(content), content)
    if isinstance(content, str):
        return _of_text(content, name, options)
    return _of_bytes(content, name, options)


def _of_bytes(content: bytes, name: str, options: Options) -> Reading:
    other_kinds.check_bytes(content)
    if workbook.is_workbook(content):
        return _of_workbook(content, name, options)
    if options.encoding:
        return _of_text(text.decode(content, options.encoding), name, options)
    if not options.layout and (table := tidy.from_csv(content)):
        return _of_tidy(table, options)
    guess = text.encoding_of(content)
    reading = _of_text(text.decode(content, guess), name, options)
    if not (content.isascii() or guess.startswith("utf")):
        players = reading.rounds["player"].unique().tolist()
        names = [player for player in players if not player.isascii()]
        if guess != "cp1252" or not all(map(_is_spelt_as_a_name, names)):
            question = Message("sheets.other_encoding", encoding=guess, names=names or players)
            reading.findings.append(Doubt(question, recurs=True, setting=("encoding", guess)))
    return reading


def _is_spelt_as_a_name(name: str) -> bool:
    """Whether it has plain letters, and beside those only accents: not ChloŽ, No‘l or Àííà."""
    pairs = [(before, sign) for before, sign in pairwise(f" {name}") if not sign.isascii()]
    accents = all(sign.isalpha() and not (sign.isupper() and b.islower()) for b, sign in pairs)
    return accents and len(pairs) < sum(map(str.isalpha, name))


def _of_workbook(content: bytes, name: str, options: Options) -> Reading:
    grids, unseen = workbook.grids_of(content)
    try:
        reading = _of_grids(grids, name, options)
    except NoGameError as error:
        if not unseen:
            raise
        fields = {"refusal": message_of(error), "cause": unseen[0].message}
        raise SheetError("formats.perhaps_because", **fields) from None
    reading.findings += unseen
    return reading


def _of_text(content: str, name: str, options: Options) -> Reading:
    if not content.strip():
        raise NoGameError("sheets.empty")
    if club_json.is_json(content):
        plain = club_json.parsed(content)
        club = club_json.club_in(plain)
        return _of_club(club, name) if club else _of_save(save_in(plain))
    if messages := pocket.messages_in(content):
        return _of_messages(messages, name, options)
    other_kinds.check_text(content)
    if grid := chat.grid_of(content):
        return _of_chat(grid, name, options)
    grid = text.grid_of(content)
    save = None if options.describes(grid) else escalier.from_csv(grid.rows, PurePath(name).stem)
    return _of_save(save) if save else _of_grids([grid], name, options)


def _of_messages(messages: pocket.Messages, name: str, options: Options) -> Reading:
    """The pocket pad's games, and any other results in the same chat."""
    reading = _from(name, _of_games([sent.facts for sent in messages.games]))
    reading.findings, reading.sent = messages.findings + reading.findings, messages.games
    try:
        others = _from(name, _of_text(messages.rest, name, options))
    except SheetError as error:
        if not messages.games:
            raise messages.refusal() from None
        if not isinstance(error, NoGameError):
            reading.findings.append(Finding(message_of(error), kind="unread"))
        return reading
    return replace(combined([reading, others]), choices=others.choices, layout=others.layout)


def _of_chat(grid: Grid, name: str, options: Options) -> Reading:
    layout = options.layout or Options.of(layout=chat.LAYOUT).layout
    reading = _of_grids([grid], name, replace(options, layout=layout))
    if not options.layout:
        reading.findings[:0], reading.layout = chat.doubts_in(grid), Layout(chat.LAYOUT, [grid])
    return reading


def _of_save(save: Save) -> Reading:
    rounds, findings = rounds_of(save)
    (copy,) = copies_in(rounds)
    game = sheet_id(copy.mark, copy.date)
    return Reading(rounds.assign(game=game), [replace(found, game=game) for found in findings])


def _of_club(document: Document, name: str) -> Reading:
    return replace(_of_games(document.in_play), clubs=[(name, document)])


def _of_games(games: list[Facts]) -> Reading:
    findings = [
        replace(finding(problem.key, **problem.fields), game=game.id)
        for game in games
        for problem in game_problems(game)
    ]
    return Reading(in_playing_order(frame_of(games)), findings)


def _of_tidy(table: tidy.Tidy, options: Options) -> Reading:
    return _accounted(Reading(*checked_frame(table, options.dayfirst)), [table.rest()], set())


def _accounted(reading: Reading, grids: list[Grid], used: set[str]) -> Reading:
    """The reading, with a notice for the numbers that it neither used nor names in a finding."""
    accounted = used.union(*(found.cells for found in reading.findings))
    names = {
        name_key(t) for of in ("player", "label") for t in reading.rounds[of].dropna().unique()
    }
    reading.findings += [found for grid in grids for found in unused(grid, accounted, names)]
    return reading


def _of_grids(grids: list[Grid], name: str, options: Options) -> Reading:
    readings, others, ids = [], [], set()
    for grid in grids:
        if not options.describes(grid) and (table := tidy.from_grid(grid)):
            readings.append(_from(grid.tab, _of_tidy(table, options)))
            ids.update(readings[-1].rounds["game"].unique())
        else:
            others.append(grid)
    others = without_repeats(others, ids)
    guessed = (grid for grid in others if not options.describes(grid))
    spoilt = [(grid, cause) for grid in guessed if (cause := false_dates_in(grid))]
    others = [grid for grid in others if all(grid is not tab for tab, _ in spoilt)]
    choices = []
    try:
        found = games_in(others, options)
        choices, doubts = found.choices, [doubt for c in found.choices for doubt in c.doubts]
        of_games = reading_of(found, others, name, options)
        readings.append(_from(name, _accounted(of_games, others, found.used)))
        readings[-1].findings[:0] = doubts
    except NoGameError as error:
        if not readings:
            raise (spoilt[0][1] if spoilt else error) from None
        _accounted(readings[0], others, set())
    reading = combined(readings)
    parts = [part for choice in choices for part in choice.best.proposal.parts]
    reading.choices, reading.layout = choices, Layout(plain_layout(parts), grids)
    for grid, cause in spoilt:
        fields = {"tab": grid.tab, "cause": message_of(cause)}
        reading.findings.append(finding("sheets.tab_skipped", None, "unread", **fields))
    return reading
