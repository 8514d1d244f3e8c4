"""Whose each row of a long table is, and to which round and game it belongs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from boerenstats.scoring.dates import Dated, date_cell, date_in
from boerenstats.scoring.names import clean_name, name_key, usual_spellings
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import Caption, caption_of
from boerenstats.sheets.cells.dates import date_of_title
from boerenstats.sheets.cells.schedules import LARGEST_STEP, counts_rounds
from boerenstats.sheets.cells.values import count_numeric
from boerenstats.sheets.cells.vocabulary import OTHER, role_of
from boerenstats.sheets.errors import SheetError
from boerenstats.sheets.layouts.long_columns import Plan

_MARGIN = ("game", "date", "round", "cards", "player")
_LEFT_EMPTY = 0.45  # of the rows, where a value is written once for two or more, as in merged cells
_SMALL_STEPS = 0.8  # of a player's rounds, where the column "hand" holds hand sizes


@dataclass
class Record:
    """One player's row."""

    row: int
    player: str
    game: str = ""
    dated: Dated | None = None
    round: int | None = None
    cards: int | None = None
    titles: int = 0  # how many titles of games stand above it

    @property
    def heading(self) -> tuple[str, object, int]:
        """What the rows of one game share."""
        return self.game, self.dated and self.dated.days, self.titles

    @property
    def entry(self) -> tuple[int, str]:
        """What a game has only once."""
        return self.round or 0, self.player


@dataclass
class _Titles:
    """What the titles between the rows have said so far, such as "Round 3" or a date."""

    caption: Caption
    dated: Dated | None = None
    games: int = 0

    def take(self, text: str) -> bool:
        """Take in a row without numbers, and tell whether it is a title."""
        caption, dated = caption_of(text) or Caption(), date_of_title(text)
        if caption.round or caption.cards:
            self.caption = caption
        elif dated or caption.game:
            self.dated, self.games = dated or self.dated, self.games + 1
        else:
            return False
        return True


def records_of(plan: Plan) -> tuple[list[Record], list[Record]]:
    """The rows of the rounds, and those that give a player's final total."""
    records, totals, seated = list[Record](), list[Record](), set[str]()
    names, carried, titles = _names(plan), _carried(plan), _Titles(Caption())
    for number in plan.rows:
        row, texts = plan.grid.rows[number], _margin(plan, number)
        filled = count_numeric(plan.numbers(number))
        counted = count_numeric([texts["round"], texts["cards"]])
        bare = not filled + counted
        if bare and (titles.take(" ".join(row).strip()) or texts["player"] not in seated):
            continue
        texts = _margin(plan, number, **carried)
        name = names.get(texts["player"], "")
        margin = map(role_of, (row[0], texts["round"], texts["cards"], texts["player"]))
        if {"total", OTHER}.intersection(margin) and not (counted and plan.header is None):
            totals.append(Record(number, name))
        elif name:
            records.append(_record(plan, number, texts | {"player": name}, titles))
            seated.add(texts["player"])
            carried = {role: texts[role] for role in carried}
        elif filled and counted:
            raise SheetError("sheets.no_player", cell=plan.cell(number, "player"))
    return records, totals


def _margin(plan: Plan, row: int, **carried: str) -> dict[str, str]:
    return {role: plan.text(row, role) or carried.get(role, "") for role in _MARGIN}


def _names(plan: Plan) -> dict[str, str]:
    """The name to show for each cell of the column. A full stop after it does not count."""
    written = Counter(plan.text(number, "player") for number in plan.rows)
    named = {text: times for text, times in written.items() if name_key(text)}
    usual = usual_spellings(named, key=lambda text: name_key(text).rstrip("."))
    return {text: clean_name(name) for text, name in usual.items()}


def _carried(plan: Plan) -> dict[str, str]:
    """An empty start for each role that is written once and holds for the rows below."""
    rows = [number for number in plan.rows if count_numeric(plan.numbers(number))]
    empty = {role: sum(not plan.text(number, role) for number in rows) for role in _MARGIN}
    return {role: "" for role in _MARGIN if empty[role] >= _LEFT_EMPTY * len(rows)}


def _record(plan: Plan, row: int, texts: dict[str, str], titles: _Titles) -> Record:
    beside, size = (caption_of(texts[role]) or Caption() for role in ("round", "cards"))
    dated = date_cell(texts["date"]) or date_in(texts["game"])
    return Record(
        row,
        texts["player"],
        texts["game"],
        dated._replace(cell=plan.cell(row, "date")) if dated else titles.dated,
        titles.caption.round if beside.count is None else beside.count,
        (beside.cards or titles.caption.cards) if size.count is None else size.count,
        titles.games,
    )


def number_rounds(plan: Plan, records: list[Record]) -> None:
    """Give each record its round, also where the "round" column turns out to hold hand sizes."""
    missing = next((record.row for record in records if record.round is None), None)
    if "round" in plan.columns:
        if missing is not None:
            text = plan.text(missing, "round")[: limits.QUOTED]
            raise SheetError("sheets.no_round", cell=plan.cell(missing, "round"), text=text)
        if not _are_hand_sizes(records):
            return
        for record in records:
            record.cards = record.round
    elif missing is None:
        return
    for _, game in groupby(records, lambda record: record.heading):
        _count_rounds(list(game))


def _are_hand_sizes(records: list[Record]) -> bool:
    numbers = [record.round or 0 for record in records if record.player == records[0].player]
    small = [abs(b - a) <= LARGEST_STEP for a, b in pairwise(numbers)]
    steady = bool(small) and sum(small) >= _SMALL_STEPS * len(small)
    return steady and not counts_rounds(numbers) and not any(record.cards for record in records)


def _count_rounds(records: list[Record]) -> None:
    if len(records) > 1 and records[0].player == records[1].player:  # sorted by player
        played: Counter[str] = Counter()
        for record in records:
            played[record.player] += 1
            record.round = played[record.player]
        return
    number, seen, cards = 1, set[str](), records[0].cards
    for record in records:
        cards = record.cards if cards is None else cards  # a round's first cell may be unreadable
        if record.player in seen or record.cards not in (cards, None):
            jumps = abs((record.cards or 0) - (cards or 0)) > LARGEST_STEP
            number = 1 if jumps and record.cards == records[0].cards else number + 1
            seen, cards = set(), record.cards
        seen.add(record.player)
        record.round = number


def games_of(records: list[Record]) -> Iterator[list[Record]]:
    """Part the rows by game and date, and further wherever the rounds start again."""
    groups: dict[object, list[Record]] = {}
    for record in records:
        groups.setdefault(record.heading, []).append(record)
    joined: list[list[Record]] = []
    for group in groups.values():
        if joined and _goes_on(joined[-1], group):
            joined[-1] += group
        else:
            joined.append(group)
    for group in joined:
        group.sort(key=lambda record: record.row)
        yield from (group[start:end] for start, end in pairwise([0, *_restarts(group), None]))


def _goes_on(earlier: list[Record], later: list[Record]) -> bool:
    """Whether rows under another heading go on with a game: past midnight, or through a slip."""
    if {record.entry for record in earlier} & {record.entry for record in later}:
        return False
    if earlier[-1].game != later[0].game:  # one row with a slip in its game's number
        return 1 in (len(earlier), len(later)) and earlier[0].heading[1] == later[0].heading[1]
    late = min(record.round or 0 for record in later) > 1
    return late or bool(later[0].game) or (earlier[0].dated is None) != (later[0].dated is None)


def _restarts(records: list[Record]) -> Iterator[int]:
    """Where the first round comes again, for two rows in a row: one such row is a slip."""
    entries = [record.entry for record in records]
    rounds = [number for number, _ in entries]
    by_round = rounds[1:2] == rounds[:1]
    if len(set(entries)) == len(entries) and not (by_round and counts_rounds(rounds)):
        return
    seen = {entries[0]}
    for at in range(1, len(records) - 1):
        back = by_round and rounds[at] == rounds[at + 1] != rounds[at - 1]
        again = entries[at] != entries[at - 1] and seen.issuperset(entries[at : at + 2])
        if rounds[at] == rounds[0] and (back or again):
            yield at
            seen = set()
        seen.add(entries[at])
