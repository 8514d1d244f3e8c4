"""One game that stands in several tables: bids here and tricks there, or in two halves.

Bids  Anna Bram      Tricks  Anna Bram
1     1    1         1       1    0
"""

from dataclasses import replace

import numpy as np

from boerenstats.sheets.layouts.draft import Draft, Table


def joined(tables: list[Table]) -> list[Table]:
    """These tables, with those that belong together as one."""
    wholes: list[Table] = []
    for table in tables:
        last = wholes[-1] if wholes else None
        if last and _completes(last, table):
            wholes[-1] = replace(last, drafts=[_overlaid(last, table)], used=last.used | table.used)
        elif last and last.role == table.role and _goes_on(last.drafts[-1], table.drafts[0]):
            whole = _stacked(last.drafts[-1], table.drafts[0])
            drafts = [*last.drafts[:-1], whole, *table.drafts[1:]]
            wholes[-1] = replace(last, drafts=drafts, used=last.used | table.used)
        else:
            wholes.append(table)
    return wholes


def _completes(table: Table, other: Table) -> bool:
    """Whether the title of the other table names a number that this one lacks for the same game."""
    first, second = table.drafts[0], other.drafts[0]
    has = {slot.label or table.role for slot in first.written}
    return (
        len(table.drafts) == len(other.drafts) == len(second.written) == 1
        and len(has) == len(first.written)
        and None not in has
        and other.role not in (*has, None)
        and first.players == second.players
        and len(first.hands) == len(second.hands)
    )


def _overlaid(*tables: Table) -> Draft:
    """The one game of these tables, with each table's title as the label of its numbers."""
    whole = replace(tables[0].drafts[0], written={}, cells={}, unreadable={}, finals=[])
    for table in tables:
        draft = table.drafts[0]
        for slot, matrix in draft.written.items():
            whole.written[slot._replace(label=slot.label or table.role)] = matrix
        for (slot, row, seat), cell in draft.cells.items():
            whole.cells[slot._replace(label=slot.label or table.role), row, seat] = cell
        whole.unreadable |= draft.unreadable
        whole.finals += draft.finals
    return whole


def _goes_on(first: Draft, second: Draft) -> bool:
    """Whether the second half of a game follows under a header of its own."""
    if first.players != second.players or (second.dated and second.dated != first.dated):
        return False
    start, end, following = first.hands[0], first.hands[-1], second.hands[0]
    if following.number == end.number + 1:
        return True
    if first.finals or end.cards is None or following.cards is None:
        return False
    one_way = abs(end.cards - (start.cards or 0)) == len(first.hands) - 1 > 1
    return one_way and not second.numbered and abs(following.cards - end.cards) <= 1


def _stacked(first: Draft, second: Draft) -> Draft:
    shift, last = len(first.hands), first.hands[-1].number
    slots = first.written | second.written
    later = [replace(hand, number=number) for number, hand in enumerate(second.hands, last + 1)]
    whole = replace(first, hands=first.hands + later, finals=second.finals)
    whole.written = {slot: np.vstack([first.of(slot), second.of(slot)]) for slot in slots}
    cells = {(slot, row + shift, seat): c for (slot, row, seat), c in second.cells.items()}
    unreadable = {(row + shift, seat): f for (row, seat), f in second.unreadable.items()}
    whole.cells, whole.unreadable = first.cells | cells, first.unreadable | unreadable
    whole.findings = first.findings + second.findings
    if not second.numbered:
        whole.doubt("sheets.same_game_guessed", shift, None, later[0].cell, kind="notice")
    return whole
