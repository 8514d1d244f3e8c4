"""A row for each player in each round, as other apps export it.

round  player  bid  tricks
1      Anna    1    1
1      Bram    1    0
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import mode
from typing import Any

from boerenstats.scoring.names import find_name
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.values import content_of, is_blank, switch_in
from boerenstats.sheets.cells.vocabulary import SCORES, trump_of
from boerenstats.sheets.errors import Finding, finding, given_twice
from boerenstats.sheets.layouts.draft import Draft, Hand, Table
from boerenstats.sheets.layouts.folded import shared_cells, unfolded
from boerenstats.sheets.layouts.long_columns import Plan, Roles, given_plan, plans_in
from boerenstats.sheets.layouts.long_rows import Record, games_of, number_rounds, records_of

_GAME_LENGTHS = 2  # that a league table lists under "rounds"; a game has more different numbers
_ROWS_BEFORE_TOTALS = 2  # an empty row and a heading
_ROUNDS_TO_SEE_A_TYPO = 4  # in a shorter game, two people may well have swapped for a round

Seated = dict[str, Record]  # the rows of one round, by player


def tables_in(grid: Grid, roles: Roles = ()) -> Iterator[Table]:
    """Each table of this layout. `roles` says what each column holds, in place of a header."""
    for plan in given_plan(grid, roles) if roles else plans_in(unfolded(grid)):
        records, totals = records_of(plan)
        if not records or _is_league_table(plan, records):
            continue
        number_rounds(plan, records)
        drafts = [_draft(plan, game, totals) for game in games_of(records)]
        if any(len(draft.players) > 1 for draft in drafts):
            announced = "round" in plan.announced or any(record.cards for record in records)
            table = Table(
                drafts, plan.grid, plan.rows, range(plan.grid.width), announced, plan.spare
            )
            table.used = {plan.cell(r.row, role) for r in records for role in plan.columns}
            table.used.update(shared_cells(plan.grid))
            yield table


def _is_league_table(plan: Plan, records: list[Record]) -> bool:
    """Whether each row sums a player up, and "rounds" at most says how many they played."""
    once_each = len({record.player for record in records}) == len(records)
    if "round" not in plan.columns:
        return once_each and "cards" not in plan.columns
    numbers = {record.round or 0 for record in records}
    lengths = len(numbers) <= _GAME_LENGTHS and min(numbers) > 1
    return "bid" not in plan.announced and max(numbers) > 1 and (lengths or once_each)


def _draft(plan: Plan, records: list[Record], totals: list[Record]) -> Draft:
    players, findings = list(dict.fromkeys(record.player for record in records)), list[Finding]()
    rounds = _by_round(plan, records, findings)
    shift = max(1 - min(rounds), 0)  # some programs count from 0
    hands = [_hand(plan, n + shift, seated, players, findings) for n, seated in rounds.items()]
    first, dated = records[0].row, next((r.dated for r in records if r.dated), None)
    draft = Draft(players, hands, findings=findings, dated=dated)
    draft.name = mode(record.game for record in records)
    draft.label = plan.text(first, "label") or None
    draft.finished = switch_in(plan.text(first, "finished")) is not False
    if dated is None:
        draft.put_date(plan.text(first, "date"), plan.cell(first, "date"))
    _put_numbers(plan, draft, list(rounds.values()))
    _put_finals(plan, draft, totals, records[-1].row)
    if len(rounds) >= _ROUNDS_TO_SEE_A_TYPO:
        _doubt_misspellings(plan, draft, list(rounds.values()))
    return draft


def _by_round(plan: Plan, records: list[Record], findings: list[Finding]) -> dict[int, Seated]:
    """The rows of each round. One that stands twice counts once, unless the two differ."""
    rounds: dict[int, Seated] = {}
    for record in sorted(records, key=lambda record: record.round or 0):
        earlier = rounds.setdefault(record.round or 0, {}).setdefault(record.player, record)
        if earlier is not record:
            cells = [plan.cell(r.row, "player") for r in (earlier, record)]
            about: dict[str, Any] = {"round": record.round, "player": record.player}
            if plan.numbers(earlier.row) != plan.numbers(record.row):
                raise given_twice(record.round or 0, record.player, cells)
            again = tuple(plan.grid.address(record.row, index) for index in plan.slots)
            findings.append(replace(finding("sheets.row_repeated", cells[1], **about), cells=again))
    return rounds


def _hand(
    plan: Plan, number: int, seated: Seated, players: list[str], findings: list[Finding]
) -> Hand:
    records = list(seated.values())
    sizes = [record.cards for record in records if record.cards is not None]
    cell = plan.cell(records[0].row, "cards", "round", "player")
    hand = Hand(number, max(sizes, key=sizes.count, default=None), cell=cell)
    for record in records:
        size, trump, dealer = (plan.text(record.row, r) for r in ("cards", "trump", "dealer"))
        hand.trump = hand.trump or trump_of(trump)
        hand.dealer = hand.dealer or _dealer(dealer, record.player, players)
        if record.cards != hand.cards and not is_blank(size):
            about: dict[str, Any] = {"round": number, "player": record.player}
            cell, text = plan.cell(record.row, "cards"), size[: limits.QUOTED]
            findings.append(finding("sheets.cards_differ", cell, text=text, **about))
    return hand


def _dealer(text: str, player: str, players: list[str]) -> str | None:
    """Whom a cell of the dealer's column names, or marks in their own row."""
    named = find_name(text, players) if is_name(text) else None
    return named or (player if switch_in(text) or text in ("x", "X", "*") else None)


def _put_numbers(plan: Plan, draft: Draft, rounds: list[Seated]) -> None:
    spare = plan.spare
    for row, seated in enumerate(rounds):
        for player, record in seated.items():
            for index, slot in plan.slots.items():
                text, cell = plan.grid.at(record.row, index)
                if slot not in spare or content_of(text):
                    draft.put(slot, row, draft.players.index(player), text, cell)


def _put_finals(plan: Plan, draft: Draft, totals: list[Record], last: int) -> None:
    scores = [index for index, slot in plan.slots.items() if slot.label in SCORES]
    for total in totals:
        near = 0 < total.row - last <= len(draft.players) + _ROWS_BEFORE_TOTALS
        for index in scores if near and total.player in draft.players else ():
            draft.put_final(draft.players.index(total.player), *plan.grid.at(total.row, index))


def _doubt_misspellings(plan: Plan, draft: Draft, rounds: list[Seated]) -> None:
    """Someone who plays just the one round that another misses is likely that other."""
    played = Counter(player for seated in rounds for player in seated)
    for row, seated in enumerate(rounds):
        guests = [player for player in seated if played[player] == 1]
        absent = [player for player in played.keys() - seated if played[player] == len(rounds) - 1]
        if len(guests) == len(absent) == 1:
            seat, cell = draft.players.index(guests[0]), plan.cell(seated[guests[0]].row, "player")
            draft.doubt("sheets.misspelt", row, seat, cell, other=absent[0])
