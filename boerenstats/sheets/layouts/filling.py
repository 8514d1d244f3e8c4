"""From the cells of a game's rounds, each with its role, to a draft's numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from boerenstats.scoring.dates import date_cell, date_in
from boerenstats.scoring.names import find_name
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import Caption, caption_of
from boerenstats.sheets.cells.values import content_of, is_blank, number_in
from boerenstats.sheets.cells.vocabulary import FINAL, SCORES, trump_of
from boerenstats.sheets.errors import BadDate, finding
from boerenstats.sheets.layouts.draft import Draft, Hand, known, steps_of
from boerenstats.text import Message

Roles = tuple[str | None, ...]  # of the numbers in one cell


class Cell(NamedTuple):
    """A cell's text, and what a spreadsheet calls it."""

    text: str
    address: str


@dataclass
class Row:
    """The cells of a row, or of a whole round: what describes it by role, and the players' own."""

    about: dict[str, Cell] = field(default_factory=dict)
    entries: dict[tuple[str, Roles], Cell] = field(default_factory=dict)  # by player and roles
    rows: tuple[int, ...] = ()
    is_sum: bool = False  # it has the final totals of a game's rounds

    @property
    def has_finals(self) -> bool:
        """Whether it is a whole game's result."""
        return any(FINAL in roles for _, roles in self.entries)

    def text(self, role: str) -> str:
        """What its cell with this role says."""
        return self.about[role].text if role in self.about else ""

    def count(self, role: str) -> int | None:
        """The number of its "round", or of its "cards"."""
        caption = caption_of(self.about[role].text) if role in self.about else None
        if caption and role == "cards" and caption.cards is not None:
            return caption.cards
        return caption.count if caption else None


def draft_of(
    rounds: dict[int, Row], finals: list[Row], names: Mapping[str, str], *, blank: bool
) -> Draft:
    """One game. `names` has each player's usual spelling, and `blank` makes empty scores misses."""
    rounds = dict(sorted(rounds.items()))
    players = list(dict.fromkeys(names[p] for played in rounds.values() for p, _ in played.entries))
    from_zero = max(1 - min(rounds), 0) * (not rounds[min(rounds)].has_finals)  # as programs count
    draft = Draft(players, [_hand(n + from_zero, played, players) for n, played in rounds.items()])
    seats = {name: seat for seat, name in enumerate(players)}
    for row, played in enumerate(rounds.values()):
        for (player, roles), cell in played.entries.items():
            _put(draft, roles, row, seats[names[player]], cell)
    about = {role: c for played in reversed(rounds.values()) for role, c in played.about.items()}
    _put_details(draft, about)
    scored = not set(SCORES).isdisjoint(draft.written)
    for (player, roles), (text, address) in (e for row in finals for e in row.entries.items()):
        fits = not scored or not {FINAL, *SCORES}.isdisjoint(roles)
        if fits and names.get(player) in seats and (total := number_in(text)) is not None:
            draft.finals.append((seats[names[player]], total, address))
    _add_rows_of_penalties(draft)
    if blank:
        _fill_blanks(draft)
    return draft


def _hand(number: int, played: Row, players: list[str]) -> Hand:
    cell = played.about.get("cards") or played.about.get("round")
    caption = caption_of(cell.text) if cell else None
    cards = played.count("cards") if "cards" in played.about else (caption or Caption()).cards
    beside = caption.trump if caption and cell and len(cell.text) > 1 else None
    trump, dealer = trump_of(played.text("trump")), find_name(played.text("dealer"), players)
    return Hand(number, cards, trump or beside, dealer, cell and cell.address, played.rows)


def _put_details(draft: Draft, about: dict[str, Cell]) -> None:
    draft.label = about["label"].text if "label" in about else None
    if "game" in about:
        draft.name, address = about["game"]
        draft.dated = (dated := date_in(draft.name)) and dated._replace(cell=address)
    if "date" in about and not is_blank((cell := about["date"]).text):
        if dated := date_cell(cell.text):
            draft.dated = dated._replace(cell=cell.address)
        else:
            text = cell.text[: limits.QUOTED]
            draft.findings.append(BadDate(Message("sheets.no_date", text=text), cell.address))


def _put(draft: Draft, roles: Roles, row: int, seat: int, cell: Cell) -> None:
    """Take in one cell, whose numbers have these roles in turn. A tick or cross is a `hit`."""
    content = content_of(cell.text)
    numbers: list[Any] = list(content.numbers if content else ())
    if content and content.mark is not None:
        if "hit" not in roles:
            roles = (*roles, "hit")
        numbers += [None] * (roles.index("hit") - len(numbers))
        numbers.insert(roles.index("hit"), content.mark)
    for at, role in enumerate("points" if role == FINAL else role for role in roles):
        if role:
            if role not in draft.written:
                draft.written[role] = draft.blank()
            draft.cells[role, row, seat] = cell.address
            if role == "hit" and at < len(numbers) and numbers[at] not in (None, 0, 1):
                content = None
            elif at < len(numbers) and numbers[at] is not None:
                draft.written[role][row, seat] = numbers[at]
    if content is None or (len(numbers) > len(roles) and roles != ("hit",)):
        key = "sheets.became_date" if date_in(cell.text) else "sheets.unreadable"
        where: dict[str, Any] = {"round": draft.hands[row].number, "player": draft.players[seat]}
        if content is None:
            found = finding(key, cell.address, text=cell.text[: limits.QUOTED], **where)
            draft.unreadable.setdefault((row, seat), found)
        else:
            draft.findings.append(finding("sheets.stray_number", cell.address, **where))


def _add_rows_of_penalties(draft: Draft) -> None:
    """A row of its own is not in the points of the round above, nor yet in its running totals."""
    extra = np.nan_to_num(draft["adjustment row"]) - abs(np.nan_to_num(draft["penalty row"]))
    if not extra.any():
        return
    if "total" in draft.written:
        draft.written["total"][-1] += extra[-1]
        extra = (
            np.vstack([0 * extra[0], extra[:-1]])
            + extra * (np.arange(len(extra)) == len(extra) - 1)[:, None]
        )
    if "points" in draft.written:
        draft.written["points"] += extra
    draft.written["adjustment"] = np.nan_to_num(draft["adjustment"]) + extra


def _fill_blanks(draft: Draft) -> None:
    for role in set(SCORES) & set(draft.written):
        matrix = draft.written[role]
        plays = np.outer(known(matrix).any(axis=1), known(matrix).any(axis=0))
        if draft.has_counts:
            plays = known(np.fmax(draft["bid"], draft["tricks"]))
        blank = plays & ~known(matrix)
        matrix[blank] = np.nancumsum(steps_of(matrix), axis=0)[blank] if role == "total" else 0


def joined(first: Draft, second: Draft) -> bool:
    """Give a game what the next table has of it, if that is other numbers of the same rounds."""
    alike = sorted(first.players) == sorted(second.players) and len(first.hands) == len(
        second.hands
    )
    roles = first.written.keys(), second.written.keys()
    if not alike or roles[0] & roles[1] or len(roles[1]) > 1 or first.totals_only:
        return False
    if "bid" not in roles[0] | roles[1] and not _go_together(first, second):
        return False
    seats = list(map(first.players.index, second.players))
    first.written |= {role: m[:, np.argsort(seats)] for role, m in second.written.items()}
    first.cells |= {(role, row, seats[s]): cell for (role, row, s), cell in second.cells.items()}
    first.finals += [(seats[seat], total, cell) for seat, total, cell in second.finals]
    first.unreadable |= {(row, seats[s]): found for (row, s), found in second.unreadable.items()}
    first.findings += second.findings
    first.margin |= second.margin
    return True


def _go_together(first: Draft, second: Draft) -> bool:
    """Whether one has the running totals of the other's points, but for slips."""
    points, totals = (first, second) if "points" in first.written else (second, first)
    return bool(
        first.players == second.players
        and (points["points"] == steps_of(totals["total"])).mean() > 1 / 2
    )
