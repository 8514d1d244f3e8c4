"""A table whose players are found, and whose numbers have no roles yet."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from boerenstats.scoring.dates import date_cell, date_in
from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.captions import caption_of
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.schedules import (
    LARGEST_STEP,
    counts_rounds,
    is_schedule,
    without_repeats,
)
from boerenstats.sheets.cells.values import content_of, is_blank, numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, role_of, trump_of
from boerenstats.sheets.layouts.layout import IGNORED, NUMBER, Meaning, Part

_YEARS = range(1900, 2100)
SAMPLE = 300  # rows that a proposal looks at


class Slot(NamedTuple):
    """One of the numbers that each player has in each round."""

    row: Hashable  # which of the round's rows, and of the player's columns, by label or offset
    column: Hashable
    place: int  # in that cell


@dataclass(frozen=True)
class Table:
    """`owners` gives each column of numbers its player, if it has one, and its kind."""

    grid: Grid
    rows: range
    columns: range
    header: tuple[str, ...]
    margin: dict[int, Meaning]
    owners: dict[int, tuple[str | None, Hashable]]
    kinds: dict[int, Hashable] = field(default_factory=dict)  # of each row, if a round has several
    records: dict[int, Meaning] = field(default_factory=dict)
    title: str | None = None  # the role that its title gives its one number
    one_each: bool = False  # each player has one row, so that there are no rounds
    guessed: bool = False  # a column under a word that we do not know is taken to count rounds
    odds: float = 0  # against this way of making rounds of its rows

    @property
    def dated_each(self) -> bool:
        """Whether most rows have a date of their own, so that they are games and not rounds."""
        columns = [at for at, meaning in self.margin.items() if meaning == Meaning.of("date")]
        dates = [self.grid.rows[row][at] for row in self.rows[:SAMPLE] for at in columns]
        days = {dated.days for dated in map(date_in, dates) if dated}
        return 2 * len(days) > max(sum(map(bool, dates)), 2)

    @property
    def cells(self) -> set[str]:
        """The addresses of the players' cells."""
        return {self.grid.address(row, at) for row in self.rows for at in self.owners}

    @cached_property
    def slots(self) -> dict[Slot, list[int]]:
        """The values of each slot that is often filled. Ticks and crosses alone are 1 and 0."""
        values: dict[Slot, list[int]] = defaultdict(list)
        for row in self.rows[:SAMPLE]:
            if row in self.records or (self.kinds and row not in self.kinds):
                continue
            for at, (_, kind) in self.owners.items():
                if content := content_of(self.grid.rows[row][at]):
                    mark = () if content.mark is None else (int(content.mark),)
                    for place, value in enumerate(content.numbers or mark):
                        values[Slot(self.kinds.get(row), kind, place)].append(value)
        most = max(map(len, values.values()), default=0)
        return {
            slot: found
            for slot, found in values.items()
            if len(found) > most / 5 or (self.label_of(slot) in OF_A_PLAYER and not slot.place)
        }

    def has_marks(self, slot: Slot) -> bool:
        """Whether a slot is one of ticks and crosses."""
        rows = (row for row in self.rows[:SAMPLE] if self.kinds.get(row) == slot.row)
        columns = [at for at, (_, kind) in self.owners.items() if kind == slot.column]
        return not any(
            numbers_in(self.grid.rows[row][at]) for row in islice(rows, 12) for at in columns
        )

    def label_of(self, slot: Slot) -> str | None:
        """The role that a heading gives a slot."""
        kinds = (kind for kind in (slot.column, slot.row) if kind in (*OF_A_PLAYER, OTHER))
        return next(map(str, kinds), None)

    def laid_out(self, roles: Mapping[Slot, str]) -> Part:
        """The layout in which the slots have these roles, and all others are skipped."""

        def in_cell(row: Hashable, column: Hashable) -> tuple[str | None, ...]:
            places = [slot.place for slot in self.slots if slot[:2] == (row, column)]
            found = tuple(
                roles.get(Slot(row, column, n)) for n in range(max(places, default=0) + 1)
            )
            return found if any(found) else ()

        # The rows tell the roles of a player's fullest column. Any other is filled in one row only.
        filled = Counter(slot.column for slot in self.slots if not slot.place)
        first = max((kind for _, kind in self.owners.values()), key=filled.__getitem__)
        rows = {slot.column: slot.row for slot in roles}
        fields, records = dict(self.margin), dict(self.records)
        for at, (player, kind) in self.owners.items():
            if self.kinds and kind == first:
                fields[at] = Meaning(player) if player else NUMBER
            elif found := in_cell(rows.get(kind), kind):
                fields[at] = Meaning(player, found)
        by_kind = {kind: Meaning(None, in_cell(kind, first)) for kind in set(self.kinds.values())}
        part = Part(self.grid, self.rows, self.columns, dict(sorted(fields.items())), records)
        for row in self.rows if self.kinds else ():
            if row in self.kinds:
                records.setdefault(row, by_kind[self.kinds[row]])
            elif part.has_numbers(row):
                records.setdefault(row, IGNORED)
        return part


def margin_role(heading: str, texts: list[str], names: Container[str] = ()) -> str | None:
    """What a column says of each round or game, by its heading if its cells bear that out."""
    filled, role = [text for text in texts if not is_blank(text)], role_of(heading)

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(bool(test(text)) for text in filled) > len(filled) / 2

    if not filled or role == OTHER:
        return None
    if mostly(date_cell if role == "date" else date_in):
        return role if role == "game" else "date"
    if role in ("date", "label", "trump", "dealer"):
        return None if role != "dealer" and mostly(numbers_in) else role
    if role is None and mostly(lambda text: trump_of(text) and (text[1:] or not text.isalpha())):
        return "trump"
    if role is None and not heading and mostly(names.__contains__):
        return "dealer"
    return _counter_role(heading, filled)


def _counter_role(heading: str, texts: list[str]) -> str | None:
    """Whether a column counts games, rounds or cards."""
    role, counts = role_of(heading), counts_in(texts)
    captions = [caption for caption in map(caption_of, texts) if caption]
    if role == "game" or sum(caption.game is not None for caption in captions) > len(texts) / 2:
        is_a_stake = "pot" in words_in(heading) and counts and not counts_rounds(counts)
        return None if is_a_stake else "game"
    if len(counts) <= len(texts) / 2:
        return None
    if all(count in _YEARS for count in counts):
        return "game" if counts in (sorted(counts), sorted(counts)[::-1]) else None
    if role == "cards" or all(c.cards is not None and c.count == c.cards for c in captions):
        return "cards"
    if counts_rounds(counts) or (role == "round" and counts == sorted(counts)):
        return "round"
    even = all(abs(b - a) <= LARGEST_STEP for a, b in pairwise(counts))
    return "cards" if is_schedule(counts) or (role == "round" and even) else None


def counts_in(texts: Iterable[str]) -> list[int]:
    """The numbers of those cells that count rounds or cards."""
    return [c.count for c in map(caption_of, texts) if c and c.count is not None]


def as_margin(
    roles: Mapping[int, str | None], body: list[list[str]], rounds: int = 0
) -> dict[int, Meaning]:
    """The first column with each role. Of two that count up, the second has the hand sizes.

    One that steps far less often than another, or than the `rounds` in `body`, counts games.
    """
    counters = [at for at, role in roles.items() if role in ("round", "cards")]
    steps = {at: len(without_repeats(counts_in(row[at] for row in body))) for at in counters}
    margin: dict[str, int] = {}
    for at, role in roles.items():
        if role == "round" and 2 * steps[at] < max(*steps.values(), rounds):
            role = "game"
        if role:
            margin.setdefault("cards" if role == "round" and role in margin else role, at)
    return {at: Meaning.of(role) for role, at in margin.items()}


def kind_of(label: str) -> Hashable:
    """What a label of a row or column says: a role, or else just itself."""
    caption = caption_of(label)
    role = role_of(label) or (caption and caption.role)
    return role if role in (*OF_A_PLAYER, OTHER) else OTHER if role else label.casefold()


def labelled_rows(grid: Grid, rows: range, at: int) -> dict[int, Hashable]:
    """The kind of each row by its label in one column, if the same few labels return."""
    labels = {row: grid.rows[row][at] for row in rows if grid.rows[row][at]}
    texts = {
        row: "".join(c for c in text if not c.isdigit()).casefold() for row, text in labels.items()
    }
    times = Counter(texts.values())
    usual = [text for text, n in times.items() if text and n >= max(times.values()) / 2]
    kinds = {texts[row]: kind_of(labels[row]) for row in labels if texts[row] in usual}
    doubled = [kind for kind, n in Counter(kinds.values()).items() if n > 1]
    kinds |= {text: text for text, kind in kinds.items() if kind in doubled}
    return {row: kinds[text] for row, text in texts.items() if text in kinds} if usual[1:] else {}
