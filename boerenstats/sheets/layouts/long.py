"""A row for each player in each round, as other apps export it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any

from boerenstats.scoring.names import clean_name, find_name, name_key
from boerenstats.sheets.cells import (
    Caption,
    caption_of,
    content_of,
    is_blank,
    is_name,
    number_in,
    numbers_in,
    switch_in,
)
from boerenstats.sheets.dates import Dated, date_cell, date_in, date_of_title
from boerenstats.sheets.draft import Draft, Hand, Table
from boerenstats.sheets.errors import Finding, SheetError
from boerenstats.sheets.grid import Grid
from boerenstats.sheets.layouts.long_header import Plan, plans_in
from boerenstats.sheets.schedules import counts_rounds
from boerenstats.sheets.vocabulary import OTHER, role_of, trump_of
from boerenstats.text import Message


@dataclass
class Record:
    """One player's row."""

    row: int
    player: str
    game: str = ""
    dated: Dated | None = None
    round: int | None = None
    cards: int | None = None
    title: int = 0  # how many titles stand above it


def tables_in(grid: Grid, roles: Sequence[str | None] | None = None) -> Iterator[Table]:
    """Each table of this layout. `roles` says what each column holds, in place of a header."""
    for plan in plans_in(grid, roles):
        records, totals = _records(grid, plan)
        repeats = len({record.player for record in records}) < len(records)
        if not records or not (repeats or "round" in plan.columns or "cards" in plan.columns):
            continue
        if _is_summary(plan, records):
            continue
        _number_rounds(grid, plan, records)
        drafts = [_draft(grid, plan, game, totals) for game in _games(records)]
        if max(len(draft.players) for draft in drafts) > 1:
            announced = any(r.cards for r in records) or "round" in plan.announced
            yield Table(drafts, plan.rows, range(grid.width), announced, plan.spare)


def _is_summary(plan: Plan, records: list[Record]) -> bool:
    """Whether "rounds" says how many rounds someone played, as it does in a league table."""
    if "round" not in plan.columns or "bid" in plan.announced:
        return False
    numbers = {record.round or 0 for record in records}
    return max(numbers) > 1 and (
        (len(numbers) < 3 and min(numbers) > 1) or len({r.player for r in records}) == len(records)
    )


@dataclass
class _Above:
    """What the titles between the rows have said so far."""

    caption: Caption = field(default_factory=Caption)
    dated: Dated | None = None
    titles: int = 0

    def take(self, text: str) -> bool:
        """Take in a row without numbers, and tell whether it is a title."""
        caption, dated = caption_of(text), date_of_title(text)
        if caption and (caption.round or caption.cards):
            self.caption = caption
        elif dated or (caption and caption.game):
            self.dated, self.titles = dated or self.dated, self.titles + 1
        else:
            return False
        return True


def _records(grid: Grid, plan: Plan) -> tuple[list[Record], list[Record]]:
    """The rows of the rounds, and those that give a player's final total."""
    records: list[Record] = []
    totals: list[Record] = []
    names = _spellings(grid.rows[number][plan.columns["player"]] for number in plan.rows)
    carried, previous, seated, above = plan.carried(grid), dict[str, str](), set[str](), _Above()
    for number in plan.rows:
        row = grid.rows[number]
        texts = {role: row[index] for role, index in plan.columns.items()}
        filled = any(numbers_in(row[index]) for index in plan.slots)
        counted = any(numbers_in(texts.get(role, "")) for role in ("round", "cards"))
        if (
            not filled
            and not counted
            and (above.take(" ".join(row).strip()) or texts["player"] not in seated)
        ):
            continue
        texts |= {role: texts[role] or previous.get(role, "") for role in carried}
        name = names.get(texts["player"])
        margin = (row[0], *(texts.get(role, "") for role in ("round", "cards", "player")))
        sums_up = any(role_of(text) in ("total", OTHER) for text in margin)
        if sums_up and not (counted and plan.header is None):
            totals += [Record(number, name)] if name else []
        elif name:
            record = Record(number, name, texts.get("game", ""), above.dated, title=above.titles)
            _read_round(record, texts, above.caption)
            if found := date_cell(texts.get("date", "")) or date_in(record.game):
                record.dated = found._replace(
                    cell=grid.address(number, plan.columns.get("date", 0))
                )
            records.append(record)
            seated.add(texts["player"])
            previous = texts
        elif filled and counted:
            raise SheetError("sheets.no_player", cell=grid.address(number, plan.columns["player"]))
    return records, totals


def _spellings(texts: Iterable[str]) -> dict[str, str]:
    """For each way of writing a name, the commonest one. A full stop after it does not count."""
    usual: dict[str, str] = {}
    return {
        text: usual.setdefault(name_key(text).rstrip("."), clean_name(text))
        for text, _ in Counter(texts).most_common()
        if name_key(text)
    }


def _read_round(record: Record, texts: dict[str, str], title: Caption) -> None:
    record.round, record.cards = title.round, title.cards
    if caption := caption_of(texts.get("round", "")):
        record.round = record.round if caption.count is None else caption.count
        record.cards = caption.cards or record.cards
    if (caption := caption_of(texts.get("cards", ""))) and caption.count is not None:
        record.cards = caption.count


def _number_rounds(grid: Grid, plan: Plan, records: list[Record]) -> None:
    """Give each record its round, also where the "round" column turns out to hold hand sizes."""
    if "round" in plan.columns:
        for record in records:
            if record.round is None:
                index = plan.columns["round"]
                cell, text = grid.address(record.row, index), grid.rows[record.row][index]
                raise SheetError("sheets.no_round", cell=cell, text=text[:40])
        first = [r.round or 0 for r in records if r.player == records[0].player]
        turns = [b - a for a, b in pairwise(first)]
        sizes = not counts_rounds(first) and sum(abs(t) <= 2 for t in turns) >= 0.8 * len(turns)
        if not (sizes and turns) or any(record.cards for record in records):
            return
        for record in records:
            record.round, record.cards = None, record.round
    if any(record.round is None for record in records):
        for _, game in groupby(records, lambda r: (r.game, r.dated and r.dated[1:3], r.title)):
            _count_rounds(list(game))


def _count_rounds(records: list[Record]) -> None:
    if len(records) > 1 and records[0].player == records[1].player:  # sorted by player
        played: Counter[str] = Counter()
        for record in records:
            played[record.player] += 1
            record.round = played[record.player]
        return
    number, seen, cards = 1, set[str](), records[0].cards
    for record in records:
        if record.player in seen or record.cards != cards:
            anew = record.cards == records[0].cards and abs((record.cards or 0) - (cards or 0)) > 2
            number, seen, cards = 1 if anew else number + 1, set(), record.cards
        seen.add(record.player)
        record.round = number


def _games(records: list[Record]) -> Iterator[list[Record]]:
    """Part the rows by game and date, and further wherever the rounds start again."""
    groups: dict[object, list[Record]] = {}
    for record in records:
        day = record.dated and record.dated[1:3]
        groups.setdefault((record.game, day, record.title), []).append(record)
    joined: list[list[Record]] = []
    for group in groups.values():
        last = joined[-1] if joined else []
        if last and _goes_on(last, group):
            last += group  # past midnight, or a date that was left out
        else:
            joined.append(group)
    for group in joined:
        yield from _restarts(sorted(group, key=lambda record: record.row))


def _goes_on(earlier: list[Record], later: list[Record]) -> bool:
    seen = {(record.round, record.player) for record in earlier}
    if any((record.round, record.player) in seen for record in later):
        return False
    if earlier[-1].game != later[0].game:  # one row with a slip in its game's number
        days = {record.dated and record.dated[1:3] for record in (earlier[0], later[0])}
        return 1 in (len(earlier), len(later)) and len(days) == 1
    late = min(record.round or 0 for record in later) > 1
    return late or bool(later[0].game) or (earlier[0].dated is None) != (later[0].dated is None)


def _restarts(records: list[Record]) -> Iterator[list[Record]]:
    keys = [(record.round, record.player) for record in records]
    first = records[0].round
    by_round = len(records) > 1 and records[1].round == first
    unique = len(set(keys)) == len(keys)
    if unique and not (by_round and counts_rounds([record.round or 0 for record in records])):
        yield records
        return
    start, seen = 0, set[object]()
    for at, (record, key) in enumerate(zip(records, keys, strict=True)):
        following = records[at + 1].round if at + 1 < len(records) else None
        back = by_round and at > 0 and record.round == first == following != records[at - 1].round
        if back or (
            key in seen
            and record.round == first
            and key != keys[at - 1]
            and following is not None
            and keys[at + 1] in seen
        ):
            yield records[start:at]
            start, seen = at, set()
        seen.add(key)
    yield records[start:]


def _draft(grid: Grid, plan: Plan, records: list[Record], totals: list[Record]) -> Draft:
    players = list(dict.fromkeys(record.player for record in records))
    rounds: dict[int, dict[str, Record]] = {}
    findings = []
    for record in sorted(records, key=lambda record: record.round or 0):
        earlier = rounds.setdefault(record.round or 0, {}).setdefault(record.player, record)
        if earlier is not record:
            findings.append(_given_twice(grid, plan, earlier, record))
    shift = 1 - min(rounds) if min(rounds) < 1 else 0
    hands = [
        _hand(grid, plan, number + shift, list(rs.values()), players, findings)
        for number, rs in rounds.items()
    ]
    dated = next((record.dated for record in records if record.dated), None)
    draft = Draft(players, hands, findings=findings, dated=dated)
    seats = {player: seat for seat, player in enumerate(players)}
    for row, seated in enumerate(rounds.values()):
        for player, record in seated.items():
            for index, slot in plan.slots.items():
                text = grid.rows[record.row][index]
                if slot not in plan.spare or content_of(text):
                    draft.put(slot, row, seats[player], text, grid.address(record.row, index))
    texts = {role: grid.rows[records[0].row][index] for role, index in plan.columns.items()}
    draft.label = texts.get("label") or None
    draft.finished = switch_in(texts.get("finished", "")) is not False
    if dated is None and not is_blank(texts.get("date", "")):
        cell = grid.address(records[0].row, plan.columns["date"])
        findings.append(Finding(Message("sheets.no_date", text=texts["date"][:40]), cell))
    _doubt_misspellings(draft, list(rounds.values()), grid, plan)
    last = max(record.row for record in records)
    scores = [index for index, slot in plan.slots.items() if slot.label in ("points", "total")]
    for total in totals:
        if total.player in seats and 0 < total.row - last <= len(players) + 2:
            numbers = ((number_in(grid.rows[total.row][index]), index) for index in scores)
            draft.finals += [
                (seats[total.player], n, grid.address(total.row, i))
                for n, i in numbers
                if n is not None
            ]
    return draft


def _doubt_misspellings(
    draft: Draft, rounds: list[dict[str, Record]], grid: Grid, plan: Plan
) -> None:
    """Someone who plays just the one round that another misses is likely that other."""
    for row, seated in enumerate(rounds if len(rounds) > 3 else ()):
        others = rounds[:row] + rounds[row + 1 :]
        guests = [p for p in seated if not any(p in played for played in others)]
        absent = [p for p in others[0] if p not in seated and all(p in played for played in others)]
        if len(guests) == len(absent) == 1:
            cell = grid.address(seated[guests[0]].row, plan.columns["player"])
            seat = draft.players.index(guests[0])
            draft.doubt("sheets.misspelt", row, seat, cell, other=absent[0])


def _given_twice(grid: Grid, plan: Plan, earlier: Record, record: Record) -> Finding:
    cells = [grid.address(r.row, plan.columns["player"]) for r in (earlier, record)]
    fields: dict[str, Any] = {"round": record.round, "player": record.player, "cells": cells}
    if any(grid.rows[earlier.row][index] != grid.rows[record.row][index] for index in plan.slots):
        raise SheetError("sheets.given_twice", **fields)
    return Finding(Message("sheets.row_repeated", **fields), cells[1], record.round, record.player)


def _hand(
    grid: Grid,
    plan: Plan,
    number: int,
    records: list[Record],
    players: list[str],
    findings: list[Finding],
) -> Hand:
    def texts(role: str) -> list[str]:
        return [
            grid.rows[r.row][plan.columns[role]] if role in plan.columns else "" for r in records
        ]

    index = plan.columns.get("cards", plan.columns.get("round", plan.columns["player"]))
    sizes = Counter(record.cards for record in records if record.cards is not None)
    cards = sizes.most_common(1)[0][0] if sizes else None
    for record, text in zip(records, texts("cards"), strict=True):
        if record.cards != cards and not is_blank(text):
            message = Message("sheets.cards_differ", round=number, text=text[:40], cards=cards)
            findings.append(
                Finding(message, grid.address(record.row, index), number, record.player)
            )
    dealers = (
        (find_name(text, players) if is_name(text) else None)
        or (r.player if switch_in(text) or text in ("x", "X", "*") else None)
        for r, text in zip(records, texts("dealer"), strict=True)
    )
    trump = next(filter(None, map(trump_of, texts("trump"))), None)
    return Hand(
        number, cards, trump, next(filter(None, dealers), None), grid.address(records[0].row, index)
    )
