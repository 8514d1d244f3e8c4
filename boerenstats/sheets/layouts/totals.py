"""Games of which only the final totals are left: a row for each game, or for each player in it.

    Date        Anna  Bram          date        player  total
    2023-01-14  96    74            2023-01-14  Anna    96
    2023-02-18  62    110           2023-01-14  Bram    74

A row may also have a name and a total for each place. This only finds out what each column is;
`stated` then reads them.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from boerenstats.scoring.dates import Dated, date_cell, date_in
from boerenstats.scoring.names import clean_name, name_key, words_in
from boerenstats.sheets.cells.captions import caption_of, is_name, role_over
from boerenstats.sheets.cells.dates import date_of_title
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.cells.schedules import is_schedule
from boerenstats.sheets.cells.values import count_numeric, is_blank, number_in
from boerenstats.sheets.cells.vocabulary import FINAL, OTHER, SCORES, SEASONS, SUMS, role_of
from boerenstats.sheets.errors import Finding, finding
from boerenstats.sheets.layouts import stated
from boerenstats.sheets.layouts.draft import Draft, Table
from boerenstats.sheets.options import Meaning

Columns = dict[int, Meaning]
_DATE = Meaning(roles=("date",))
_OF_ROUNDS = {"bid", "cards", "trump"}  # headings that no list of results has
_OUTSIZE = 2  # times the highest total of a dated game; more is a balance carried over


def tables_in(grid: Grid) -> Iterator[Table]:
    """Each table that has the shape of a list of results, whatever its numbers look like."""
    for sheet in (grid, grid.transposed()):
        headers = list(_headers(sheet))
        if sheet.turned and headers[1:]:
            return  # these columns of names are rather the places of each row's game
        tables = [
            (table := _table(part, *rows)) and replace(table, grid=sheet, columns=columns)
            for columns, part in (_side_by_side(sheet, headers[0]) if headers else ())
            for rows in pairwise([*(headers if part is sheet else _headers(part)), len(sheet.rows)])
        ]
        if found := [table for table in tables if table]:
            turned = [replace(t, grid=grid, rows=t.columns, columns=t.rows) for t in found]
            yield from turned if sheet.turned else found
            return


def _side_by_side(grid: Grid, header: int) -> Iterator[tuple[range, Grid]]:
    """Each list that has its own dates and names, in a grid that is empty beside it."""
    headings = grid.rows[header]
    roles = list(map(role_of, headings))
    dates = [at for at, role in enumerate(roles) if role == "date"]
    dates = [at for at in dates if headings[at] == headings[dates[0]]]
    if not dates[1:] or {"round", *_OF_ROUNDS}.intersection(roles):
        yield range(grid.width), grid
        return
    for start, stop in pairwise([0, *(at - dates[0] for at in dates[1:]), grid.width]):
        rows = [[""] * start + row[start:stop] for row in grid.rows]
        yield range(start, stop), replace(grid, rows=rows)


def _headers(grid: Grid) -> Iterator[int]:
    """The rows that start a table. Under a column of players, "Anna, ill" does not."""
    listed, above = False, list[str]()
    for number, row in enumerate(grid.rows):
        if not _is_header(row):
            continue
        if any(map(role_of, row)) or not (listed or _is_remark(grid, number, above)):
            listed, above = "player" in map(role_of, row), row
            yield number


def _is_remark(grid: Grid, number: int, header: list[str]) -> bool:
    """Whether words amid the games fail to give a name of its own to each total under them."""
    if not (header and count_numeric(grid.rows[number - 1])):
        return False
    below = (grid.rows[n] for n in range(number + 1, len(grid.rows)))
    totals = next(filter(count_numeric, below), header)
    seats = [at for at, name in enumerate(header) if is_name(name) and count_numeric([totals[at]])]
    return len({name_key(t) for at in seats if is_name(t := grid.rows[number][at])}) < len(seats)


def _is_header(row: list[str]) -> bool:
    words = [text for text in row if not is_blank(text)]
    if len(words) <= 1 or count_numeric(words) or any(map(date_in, words)):
        return False
    roles = list(map(role_of, words))
    return sum(map(is_name, words)) > 1 or "player" in roles or sum(map(roles.count, SCORES)) > 1


def _table(grid: Grid, header: int, end: int) -> Table | None:
    rows = [n for n in range(header + 1, end) if _is_result(grid.rows[n])]
    cells = [[t for n in rows if not is_blank(t := grid.rows[n][at])] for at in range(grid.width)]
    headings = grid.rows[header]
    if not rows or any(map(_is_about_rounds, headings, cells)):
        return None
    keys = _keys(headings, cells)
    named = [n for n, texts in enumerate(cells) if _mostly(list(map(is_name, texts)))]
    names = [n for n in named if role_of(headings[n]) == "player"]
    keys = {at: key for at, key in keys.items() if not _are_seats(at, names, headings, cells)}
    if names and not keys and sum(map(_is_a_game, headings, cells)) > 1:
        return None  # the games go across, and a column of totals only adds them up
    each = {} if names else _of_each(headings, cells, keys)
    own = _of_each_place([n for n in named if n not in keys], headings, cells) or each
    in_a_row = bool(own)
    if not (own := own or (_of_one_player(names[0], headings, cells) if names else {})):
        return None
    players = set() if in_a_row else set(cells[names[0]])
    blotted = [n for n in range(header + 1, end) if _is_blotted(grid.rows[n], own, players)]
    rows = sorted(rows + blotted)
    if in_a_row:
        rows = _games_among(grid, rows, keys, own)
    else:
        rows = [n for n in rows if name_key(t := grid.rows[n][names[0]]) and number_in(t) is None]
    if not (table := _dated_games(grid, range(header + 1, end), rows, keys | own)):
        return None
    if own is each:
        table.drafts[0].findings += _about_words(grid, header, rows[-1])
    numbered = any(_is_a_number(headings[at]) for at in keys)
    told_apart = sum(meaning.roles != ("label",) for meaning in keys.values()) > numbered
    span = range(header, end if end == len(grid.rows) else rows[-1] + 1)  # without the next title
    return replace(table, rows=span, announced=told_apart, unsure_of_players=own is each)


def _dated_games(grid: Grid, span: range, rows: list[int], columns: Columns) -> Table | None:
    """The games in these rows, each with its own date or else the one that stands above it."""
    titles = _titles(grid, span, set(rows))
    starts = dict.fromkeys(titles, Meaning(roles=("game",)))
    if not (table := stated.table_of(grid, columns, dict.fromkeys(rows) | starts, sure=True)):
        return None
    dates = {grid.address(n, at): dated for n, dated in titles.items() for at in columns}
    for draft in table.drafts:
        draft.dated = draft.dated or dates.get(next(iter(draft.cells.values())))
    if titles or _DATE in columns.values():
        _take_dates_from_above(table.drafts)
    return table


def _games_among(grid: Grid, rows: list[int], keys: Columns, own: Columns) -> list[int]:
    """The rows that are a game, and not sums, a balance carried over or the like."""
    captions = {n: " ".join(grid.rows[n][at] for at in keys) for n in rows}
    numbers = {n: np.array([number_in(grid.rows[n][at]) or 0 for at in own]) for n in rows}
    keyed = {n for n in rows if re.search(r"\d", captions[n])}
    first, last = min(keyed, default=0), max(keyed, default=len(grid.rows))
    dated = {n for n in keyed if date_in(captions[n])}
    most = _OUTSIZE * max(abs(numbers[n]).max() for n in dated) if len(dated) > 1 else np.inf
    games, since = list[int](), 0
    sums = np.zeros((2, len(own)))  # of all games, and of those since the last row of sums
    for n, totals in numbers.items():
        words, played = words_in(captions[n]), totals != 0
        counts = len(games), len(games) - since
        agree = [(totals == s)[played] for s, count in zip(sums, counts, strict=True) if count > 1]
        added = any(_mostly(list(same)) and (n not in dated or same.all()) for same in agree)
        if added or not SUMS.isdisjoint(words) or role_of("".join(words[:1])) == "total":
            sums[1], since = 0, len(games)
            continue
        fits = n < last if words else not keys or (n > first and _DATE in keys.values())
        if (n in keyed or fits) and not _mostly(list(totals[played] > most)):
            games.append(n)
            sums += totals
    return games


def _titles(grid: Grid, span: range, results: set[int]) -> dict[int, Dated]:
    """The first result under each date that has a row to itself, with that date."""
    titles, dated = dict[int, Dated](), None
    for n in span:
        filled = [at for at, text in enumerate(grid.rows[n]) if text]
        if n in results and dated:
            titles[n], dated = dated, None
        elif n not in results and len(filled) == 1:
            text, cell = grid.at(n, filled[0])
            dated = found._replace(cell=cell) if (found := date_of_title(text)) else dated
    return titles


def _about_words(grid: Grid, header: int, last: int) -> Iterator[Finding]:
    """A notice for each row of words amid the games, since names and remarks look alike."""
    for n in range(header, last):
        row, amid = grid.rows[n], n > 0 and count_numeric(grid.rows[n - 1]) > 1
        if not (amid and _is_header(row)) or any(map(role_of, row)):
            continue
        if n > header or not set(filter(is_name, row)) <= set(chain(*grid.rows[:n])):
            text, cell = grid.at(n, list(map(is_name, row)).index(True))
            key = "totals.read_as_names" if n == header else "totals.read_as_remark"
            yield finding(key, cell, "notice", text=text)


def _take_dates_from_above(drafts: list[Draft]) -> None:
    """A date may be written once an evening. It may also be unknown, hence the notice."""
    bare = [n for n, draft in enumerate(drafts) if not (draft.dated or draft.findings)]
    bare = [n for n in bare if n and drafts[n].written]
    for n in bare:
        drafts[n].dated = drafts[n - 1].dated
    for draft in (drafts[n] for n in bare[:1]):
        cell = draft.cell(0, 0, "points")
        draft.findings.append(finding("sheets.same_evening", cell, "notice", count=len(bare)))


def _is_a_number(heading: str) -> bool:
    """Whether a heading such as "Nr" or "#" leaves open what it numbers."""
    return role_of(heading) == "round" and set(words_in(heading)) <= {"no", "nr"}


def _are_seats(at: int, names: list[int], headings: list[str], cells: list[list[str]]) -> bool:
    """Whether a column "Nr" changes with each player, and so does not number the games."""
    changing = (_mostly([a != b for a, b in pairwise(cells[n])]) for n in (at, *names[:1]))
    return bool(names) and _is_a_number(headings[at]) and all(changing)


def _is_a_game(heading: str, texts: list[str]) -> bool:
    """Whether a column of numbers is headed "Game 2", or by a word such as a place or a month."""
    caption = caption_of(heading)
    return _are_totals(texts) and (is_name(heading) or bool(caption and caption.game))


def _is_result(row: list[str]) -> bool:
    return count_numeric(row) > 0 and role_of(row[0]) != OTHER and "total" not in map(role_of, row)


def _is_blotted(row: list[str], own: Columns, players: set[str]) -> bool:
    """Whether a row is a game's by its date, or a player's, but has only such as "#REF!"."""
    totals = [row[at] for at in own if own[at].is_a_players and not is_blank(row[at])]
    placed = players.intersection(row) or any(date_in(t) for t in row if t not in totals)
    return bool(totals and placed and not count_numeric(row))


def _is_about_rounds(heading: str, texts: list[str]) -> bool:
    """Whether a column has bids or the like, or numbers rounds. It may say how many there were."""
    counts = [c.count for text in texts if (c := caption_of(text)) and c.count is not None]
    rounds = role_of(heading) == "round" and not _is_a_number(heading)
    if rounds or any((c := caption_of(t)) and c.round for t in texts):
        return min(counts, default=0) <= 1 or is_schedule(counts)
    return role_of(heading) in _OF_ROUNDS and bool(texts)


def _keys(headings: list[str], cells: list[list[str]]) -> Columns:
    """The columns that tell one game from the next, and its label."""
    keys, vague = dict[str, int](), []
    for at, (heading, texts) in enumerate(zip(headings, cells, strict=True)):
        role = "game" if _is_a_number(heading) else role_over(heading, texts)
        if _mostly([bool((date_cell if role == "date" else date_in)(text)) for text in texts]):
            keys.setdefault("date", at)
        elif role in ("game", "label") and texts:
            keys.setdefault(role, at)
        elif texts and _are_vague_dates(heading, texts):
            vague.append(at)
    if vague:
        keys.setdefault("date", vague[0])  # so each game says that it has none
    if not keys.keys() - {"label"}:
        return {}
    return {at: Meaning(roles=(role,)) for role, at in keys.items()}


def _are_vague_dates(heading: str, texts: list[str]) -> bool:
    """Whether a column has a year or season for each game, or words where dates should be."""
    years = all(re.fullmatch(r"(19|20)\d\d", text) for text in texts)
    if role_of(heading) == "date":
        return years or not _are_totals(texts)  # "Dag" over totals may be a player
    seasons = years or not SEASONS.isdisjoint(words_in(heading))
    return seasons and len(set(texts)) == len(texts)


def _of_each_place(names: list[int], headings: list[str], cells: list[list[str]]) -> Columns:
    """The columns of "1st, points, 2nd, points": a name and its total, again and again."""
    pairs = [at for at in names if at + 1 < len(cells) and _are_totals(cells[at + 1])]
    pairs = [at for at in pairs if at - 2 in pairs or at + 2 in pairs]
    if pairs and pairs[-1] + 2 in names and headings[pairs[0] - 1] == headings[pairs[0] + 1]:
        return {}  # the totals stand before their names
    return {at + n: Meaning(roles=(r,)) for at in pairs for n, r in enumerate(("player", FINAL))}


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
    """Whether these are numbers, but for some blots or a recurring word such as "ill"."""
    words = [text for text in texts if number_in(text) is None]
    return len(texts) - len(words) >= max(len(set(words)), 1)


def _mostly(verdicts: list[bool]) -> bool:
    return sum(verdicts) > len(verdicts) / 2
