"""Games of which only the final totals are left: a row for each game, or for each player in it.

    Date        Anna  Bram          date        player  total
    2023-01-14  96    74            2023-01-14  Anna    96
    2023-02-18  62    110           2023-01-14  Bram    74

This only finds out what each column is; `stated` then reads them.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from boerenstats.scoring.dates import date_cell, date_in
from boerenstats.scoring.names import clean_name, name_key, words_in
from boerenstats.sheets.cells.captions import caption_of, is_name
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.schedules import is_schedule
from boerenstats.sheets.cells.values import count_numeric, is_blank, number_in
from boerenstats.sheets.cells.vocabulary import FINAL, OTHER, SCORES, SEASONS, role_of
from boerenstats.sheets.layouts import stated
from boerenstats.sheets.layouts.draft import Table
from boerenstats.sheets.options import Meaning

Columns = dict[int, Meaning]
_OF_ROUNDS = {"bid", "cards", "trump", "dealer"}  # headings that no list of results has


def tables_in(grid: Grid) -> Iterator[Table]:
    """Each table that has the shape of a list of results, whatever its numbers look like."""
    for sheet in (grid, grid.transposed()):
        headers = [n for n, row in enumerate(sheet.rows) if _is_header(row)]
        tables = [_table(sheet, *rows) for rows in pairwise([*headers, len(sheet.rows)])]
        if found := [table for table in tables if table]:
            turned = [replace(t, grid=grid, rows=t.columns, columns=t.rows) for t in found]
            yield from turned if sheet.turned else found
            return


def _is_header(row: list[str]) -> bool:
    words = [text for text in row if not is_blank(text)]
    if len(words) <= 1 or count_numeric(words) or any(map(date_in, words)):
        return False
    return sum(map(is_name, words)) > 1 or "player" in map(role_of, words)


def _table(grid: Grid, header: int, end: int) -> Table | None:
    rows = [n for n in range(header + 1, end) if _is_result(grid.rows[n])]
    cells = [[t for n in rows if not is_blank(t := grid.rows[n][at])] for at in range(grid.width)]
    headings = grid.rows[header]
    if not rows or any(map(_is_about_rounds, headings, cells)):
        return None
    keys = _keys(headings, cells)
    names = [n for n, text in enumerate(headings) if role_of(text) == "player"]
    names = [n for n in names if _mostly(list(map(is_name, cells[n])))]
    own = _of_one_player(names[0], headings, cells) if names else _of_each(headings, cells, keys)
    if not own:
        return None
    dates = [at for at, meaning in keys.items() if meaning.roles == ("date",)]
    if keys and any(meaning.player for meaning in own.values()):
        keyed = [n for n in rows if any(grid.rows[n][at] for at in keys)]
        if len(rows) - len(keyed) > len(keyed):  # rounds, with the date at the first of each game
            return None
        rows = keyed  # a row without one may be sums
    rows = [n for n in rows if all(date_cell(t) for at in dates if (t := grid.rows[n][at]))]
    table = stated.table_of(grid, keys | own, dict.fromkeys(rows))
    span = range(header, end)
    return table and replace(table, rows=span, announced=bool(keys), unsure_of_players=not names)


def _is_result(row: list[str]) -> bool:
    return count_numeric(row) > 0 and role_of(row[0]) != OTHER and "total" not in map(role_of, row)


def _is_about_rounds(heading: str, texts: list[str]) -> bool:
    """Whether a column has bids or the like, or numbers rounds. It may say how many there were."""
    counts = [c.count for text in texts if (c := caption_of(text)) and c.count is not None]
    if role_of(heading) == "round" or any((c := caption_of(t)) and c.round for t in texts):
        return min(counts, default=0) <= 1 or is_schedule(counts)
    return role_of(heading) in _OF_ROUNDS and bool(texts)


def _keys(headings: list[str], cells: list[list[str]]) -> Columns:
    """The columns that tell one game from the next, and its label."""
    keys: dict[str, int] = {}
    for at, (heading, texts) in enumerate(zip(headings, cells, strict=True)):
        role = role_of(heading)
        if _mostly([bool((date_cell if role == "date" else date_in)(text)) for text in texts]):
            keys.setdefault("date", at)
        elif role in ("game", "label") and texts:
            keys.setdefault(role, at)
        elif SEASONS.intersection(words_in(heading)) and len(set(texts)) == len(texts):
            keys.setdefault("season", at)
    if (season := keys.pop("season", None)) is not None and not keys.keys() - {"label"}:
        keys["game"] = season
    if not keys.keys() - {"label"}:
        return {}
    return {at: Meaning(roles=(role,)) for role, at in keys.items()}


def _of_one_player(names: int, headings: list[str], cells: list[list[str]]) -> Columns:
    """The column of names and that of the totals, where each row is one player's."""
    scores = [n for n, h in enumerate(headings) if role_of(h) in SCORES and _are_totals(cells[n])]
    if len(scores) != 1:
        return {}
    return {names: Meaning(roles=("player",)), scores[0]: Meaning(roles=(FINAL,))}


def _of_each(headings: list[str], cells: list[list[str]], keys: Columns) -> Columns:
    names = {
        at: clean_name(heading)
        for at, heading in enumerate(headings)
        if at not in keys
        and is_name(heading)
        and _are_totals(cells[at])
        and SEASONS.isdisjoint(words_in(heading))
    }
    if not 1 < len(names) == len(set(map(name_key, names.values()))):
        return {}
    return {at: Meaning(name, (FINAL,)) for at, name in names.items()}


def _are_totals(texts: list[str]) -> bool:
    return _mostly([number_in(text) is not None for text in texts])


def _mostly(verdicts: list[bool]) -> bool:
    return sum(verdicts) > len(verdicts) / 2
