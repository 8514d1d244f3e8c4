"""Whether a reading is confirmed, and if not, what to ask.

It is confirmed when headings name every number that it uses, or when the game's arithmetic holds. A
few cells that do not fit are slips. A whole row or column that does not fit is a question, and so
is a second reading that gives other totals and is about as likely.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from boerenstats.scoring.names import words_in
from boerenstats.sheets.cells.captions import caption_of, is_name, is_placeholder
from boerenstats.sheets.cells.grid import Grid, place_of
from boerenstats.sheets.cells.schedules import LARGEST_STEP
from boerenstats.sheets.cells.values import count_numeric, numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SUMS, role_of
from boerenstats.sheets.errors import Doubt, LonePlayer
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import known
from boerenstats.sheets.layouts.layout import FINALS, IGNORED, NEW_GAME
from boerenstats.sheets.verify.trying import Tried, final_totals
from boerenstats.text import Message

_SURE = 3.0  # how much likelier than any other a reading must be: twenty times
_LEAST_GAIN = 0.3  # for each cell; a real game has several times that
_STEADY_ROUNDS, _STEADY_GAMES = 12, 2  # that a real player may have alike
_RISES_BY_CHANCE = 7  # from one game's total to the next


def doubts_about(best: Tried, others: list[Tried]) -> list[Doubt]:
    """Why the best reading of a table is not confirmed; nothing if it is."""
    if doubts := [*_columns_left_out(best), *_rows_left_out(best), *_misfits(best), *_cuts(best)]:
        return doubts
    if best.totals_only and _are_places(best):
        return [_doubt("places", best)]
    if _are_standings(best) or _names_count_up(best):
        return [_doubt("two_readings", best)]
    if not (best.named or (best.holds and best.gain > _LEAST_GAIN * len(best.cells))):
        return [_of_its_shape(_doubt("totals" if best.totals_only else "unproven", best))]
    rivals = (other for other in others if other.holds or other.totals_only or not best.holds)
    close = (
        other for other in rivals if other.gain > best.gain - _SURE or _is_plainer(other, best)
    )
    if any(other.totals != best.totals for other in close):
        return [_doubt("two_readings", best)]
    return []


def _is_plainer(other: Tried, best: Tried) -> bool:
    """Whether another reading holds with its bids, without rounds of several rows."""
    is_flat = not other.part.stacked and other.games[0].draft.has_counts
    return best.part.stacked and not best.named and is_flat and other.holds


def doubts_about_a_tab(grid: Grid, tables: list[Tried], read: set[str]) -> list[Doubt]:
    """What no table shows by itself: one game in two tables, or a game that was overlooked.

    `read` has the cells of this tab that any table reads.
    """
    if sum(len(table.games[0].cards) == 1 and not table.totals_only for table in tables) > 1:
        return [_row_doubt("new_game", tables[1], tables[1].games[0].draft.hands[0].rows[0])]
    for above, below in pairwise(tables):
        if _may_go_on(above, below) or _is_nearly_a_copy(above.games[-1], below.games[0]):
            return [_row_doubt("new_game", below, below.games[0].draft.hands[0].rows[0])]
        if _may_be_a_remark(above, below):
            return [_row_doubt("new_names", below, below.part.rows.start - 1)]
    if not all(table.is_plain for table in tables):
        used = len(read) + sum(len(game.draft.margin) for t in tables for game in t.games)
        if 2 * used < sum(map(count_numeric, grid.rows)):
            return [_doubt("most_left_out", tables[0])]
    rows = {place_of(cell)[0] for cell in read}
    rows.update(*(t.part.columns if t.part.grid.turned else t.part.rows for t in tables))
    left = [at for at, row in enumerate(grid.rows) if at not in rows and count_numeric(row) > 2]
    if len(left) <= max(2, len(rows) / 4):
        return []
    cells = [grid.address(row, at) for row in left for at in range(grid.width)]
    return [_leaving_out(_doubt("row_left_out", tables[0], cells, line=grid.row(left[0])))]


def _may_go_on(above: Tried, below: Tried) -> bool:
    """Whether the hand sizes of one table take up where those of the one before it stop."""
    first, second = above.games[-1].draft, below.games[0].draft
    if above.totals_only or below.totals_only or below.part.numbered or first.finals:
        return False
    before, after = above.fits[-1].hands, below.fits[0].hands
    if set(first.players) != set(second.players) or not before or not after:
        return False
    is_whole = len(before) > 2 and before[0] == before[-1]
    return not is_whole and bool(abs(after[0] - before[-1]) <= LARGEST_STEP)


def _is_nearly_a_copy(one: Game, other: Game) -> bool:
    """Whether two games differ in only a few bids and tricks, as a game and its fair copy may."""
    if one.bid.shape != other.bid.shape or not known(one.bid).all():
        return False
    differs = (one.bid != other.bid) | (abs(one.tricks - other.tricks) > 0)
    return bool(0 < differs.mean() < 1 / 8)


def _may_be_a_remark(above: Tried, below: Tried) -> bool:
    """Whether a table has only new names, and lacks the headings of the one that it interrupts."""
    grid, top = below.part.grid, below.part.rows.start - 1
    margin = [at for at, meaning in below.part.fields.items() if not meaning.is_a_players]
    if not (margin and grid is above.part.grid and above.part.rows.start < top):
        return False
    headed = [role_of(grid.rows[row][margin[0]]) for row in (above.part.rows.start - 1, top)]
    return bool(headed[0] and not headed[1])


def _doubt(key: str, best: Tried, cells: list[str] | None = None, **fields: object) -> Doubt:
    """A doubt about this sheet alone."""
    cells = cells or [next(iter(best.games[0].draft.cells.values()))]
    return Doubt(Message(f"verify.{key}", **fields), cells[0], cells=tuple(cells))


def _row_doubt(key: str, best: Tried, row: int) -> Doubt:
    grid = best.part.grid
    return _doubt(key, best, [grid.address(row, at) for at in best.part.fields], line=grid.row(row))


def _of_its_shape(doubt: Doubt) -> Doubt:
    return replace(doubt, recurs=True)


def _leaving_out(doubt: Doubt) -> Doubt:
    return replace(doubt, leaves_out=True)


def _columns_left_out(best: Tried) -> Iterator[Doubt]:
    """Numbers under a name are someone's, unless the others' tricks add up without them."""
    part, grid = best.part, best.part.grid
    if not (best.holds and known(best.games[0].tricks).any()):
        for at in (at for at, meaning in part.fields.items() if meaning == IGNORED):
            cells = [grid.address(row, at) for row in part.rows if grid.rows[row][at]]
            doubt = _doubt("column_left_out", best, cells, line=grid.column(at))
            yield _of_its_shape(_leaving_out(doubt))


def _rows_left_out(best: Tried) -> Iterator[Doubt]:
    """The first row with scores that is not read, and does not itself say that it is no round."""
    part, grid = best.part, best.part.grid
    read = {row for game in best.games for hand in game.draft.hands for row in hand.rows}
    own = [at for at, meaning in part.fields.items() if meaning.is_a_players]
    for row in part.rows:
        if row in read or part.records.get(row, IGNORED) != IGNORED or not part.has_numbers(row):
            continue
        if not (
            cells := [grid.address(row, at) for at in own if any(numbers_in(grid.rows[row][at]))]
        ):
            continue  # zeros change no total
        cell = cells[0]
        margin = [grid.rows[row][at] for at in part.columns if at < max(own) and at not in own]
        used = cell in best.cells or any(cell in game.draft.margin for game in best.games)
        of_a_round = part.stacked and {row - 1, row + 1} & read and any(map(is_name, margin))
        if not (used or of_a_round or any(map(_says_no_round, margin))):
            if cell in best.proposal.explained:
                yield _of_its_shape(_leaving_out(_row_doubt("row_follows", best, row)))
            else:
                yield _leaving_out(_row_doubt("row_left_out", best, row))
            return


def _says_no_round(text: str) -> bool:
    role = caption.role if (caption := caption_of(text)) else None
    return role in (*OF_A_PLAYER, OTHER) or not SUMS.isdisjoint(words_in(text))


def _misfits(best: Tried) -> Iterator[Doubt]:
    if best.rows:
        yield _row_doubt("row_misfits", best, best.rows[0])
    for player in best.players[:1] + _counters(best)[:1]:
        yield _of_its_shape(_doubt("player_misfits", best, name=player))
    scraps = [game.draft for game in best.games if len(game.cards) == 1 and game.draft.unreadable]
    if scraps and any(len(game.cards) > 2 for game in best.games):  # a remark is no game
        yield _row_doubt("row_misfits", best, scraps[0].hands[0].rows[0])
    if best.totals_only:
        return
    # A slip in the number of a round or a game can start a game.
    for found in best.games[0].draft.findings:
        if isinstance(found, LonePlayer):
            yield _doubt("alone", best, list(found.cells))
    if lonely := [game for game in best.games[1:] if game.present[0].sum() == 1]:
        yield _row_doubt("new_game", best, lonely[0].draft.hands[0].rows[0])


def _counters(best: Tried) -> list[str]:
    """The players whose total grows by the same amount every time, as a kitty does."""
    game = best.games[0]
    players, steps, most = game.draft.players, game.written, _STEADY_ROUNDS
    if best.totals_only:
        players, totals = final_totals(best.games)
        steps, most = np.diff(totals, axis=0), _STEADY_GAMES
    if game.draft.has_counts or len(steps) <= most:
        return []
    return [p for p, own in zip(players, steps.T, strict=True) if own[0] and (own == own[0]).all()]


def _cuts(best: Tried) -> Iterator[Doubt]:
    """The first new game that nothing on the sheet shows, and a gap between the players."""
    part = best.part
    firsts = {m.player: at for at, m in reversed(part.fields.items()) if m.player}
    gaps = [
        at
        for at in sorted(firsts.values())[1:]
        if not any(part.grid.rows[row][at - 1] for row in part.rows)
    ]
    if 0 < len(gaps) < len(firsts) - 1 and not (best.holds and best.games[0].draft.has_counts):
        yield _of_its_shape(_doubt("players_apart", best, line=part.grid.column(gaps[0])))
    for game in best.games[1:] if not best.totals_only else ():
        if _has_other_names(best, row := game.draft.hands[0].rows[0] - 1):
            yield _row_doubt("names_passed", best, row)
            break
    if not part.numbered:
        yield from (_row_doubt("restart", best, row) for row in best.restarts[:1])
    for above, below, game in zip(best.fits, best.fits[1:], best.games[1:], strict=False):
        row = game.draft.hands[0].rows[0]
        after_sums = part.records.get(row - 1) == FINALS and part.has_numbers(row - 1)
        carried_on = np.count_nonzero(game.adjustment[0]) > len(game.draft.players) / 2
        if not part.numbered and (carried_on or (after_sums and above.hands != below.hands)):
            yield _row_doubt("new_game", best, row)
    marks = (row for row, said in part.records.items() if said == NEW_GAME)
    for row in marks:
        all_missed = part.blank and not any(part.grid.rows[row])  # as an empty row may mean
        if all_missed or (part.has_numbers(row) and row - 1 not in part.records):
            yield _row_doubt("new_game", best, row)
            return


def _has_other_names(best: Tried, row: int) -> bool:
    """Whether a row has a name over a player's column, which the header does not have there."""
    part, rows = best.part, best.part.grid.rows
    header = rows[max(part.rows.start - 2, 0) : part.rows.start]
    texts = ((at, rows[row][at]) for at, meaning in part.fields.items() if meaning.player)
    new = [text for at, text in texts if text not in (line[at] for line in header)]
    return not part.has_numbers(row) and any(text.replace(" ", "").isalpha() for text in new)


def _are_standings(best: Tried) -> bool:
    """Whether final totals only ever rise from game to game, as a season's standings do."""
    steps = np.diff(final_totals(best.games)[1], axis=0) if best.totals_only else np.array([])
    by_chance = _RISES_BY_CHANCE if best.named else 0
    return bool(known(steps).sum() > by_chance and (steps[known(steps)] >= 0).all())


def _names_count_up(best: Tried) -> bool:
    """Whether the names are one word with a number each, as rounds are in any language."""
    players = best.games[0].draft.players
    return len({name.rstrip("0123456789") for name in players}) == 1 and not is_placeholder(
        players[0]
    )


def _are_places(best: Tried) -> bool:
    """Whether each game's totals run from 1 to no more than its number of players."""
    totals = [list(game.values()) for game in best.totals]
    return all(min(game) == 1 and max(game) <= len(game) for game in totals)
