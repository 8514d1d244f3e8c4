"""Other layouts that are one step from one that was read: a row left out, a game cut in two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.places import places
from boerenstats.sheets.cells.values import number_in
from boerenstats.sheets.cells.vocabulary import FINAL, SCORES
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import either, known
from boerenstats.sheets.layouts.layout import FINALS, IGNORED, NEW_GAME, ROUND, Meaning, Part
from boerenstats.sheets.proposers.roles import Proposal
from boerenstats.sheets.verify.trying import Tried, hand_sizes, has_word_for_date

_UNUSUAL = 4.0  # the odds against a quirk that nothing on the sheet points to
_LINES_OF_A_TITLE = 4  # with the empty ones around it
_MOST_GAMES = 4  # of equal length, that one run of rounds is cut into


def variants_of(reading: Tried) -> Iterator[Proposal]:
    """What else a table may be."""
    proposal, part, games = reading.proposal, reading.part, reading.games
    if len(proposal.parts) > 1:
        return
    if reading.totals_only:
        yield from _with(proposal, dict.fromkeys(_sums_of_games(games), IGNORED), explains=True)
    else:
        yield from _with(proposal, dict.fromkeys(_unread_finals(part, games), FINALS))
        if not part.numbered:
            yield from _with(proposal, dict.fromkeys(_last_rows_without_outcome(games), FINALS))
            yield from _without_sums(proposal, games)
            yield from _cut(reading) if NEW_GAME not in part.fields.values() else ()
            yield from _joined(reading)
            if games[0].draft.has_counts and reading.holds and not part.stacked:
                yield from _with_named_rounds(proposal)
        elif _unread(part, games):
            fields = {at: meaning for at, meaning in part.fields.items() if meaning != ROUND}
            yield _changed(proposal, _UNUSUAL, fields=fields)
        if not part.blank and any(map(_may_have_blank_misses, games)):
            yield _changed(proposal, 1, blank=True)
    yield from _with(proposal, dict.fromkeys(reading.rows, IGNORED))
    everyone = list(dict.fromkeys(m.player for m in part.fields.values() if m.player))
    outer = [] if games[0].draft.has_counts and reading.holds else everyone[:1] + everyone[-1:]
    for player in dict.fromkeys([*reading.players, *outer]) if len(everyone) > 2 else ():
        derived = _is_derived(player, games)
        if derived or player in reading.players:
            yield _without(proposal, player, derived)
        elif not (reading.totals_only or proposal.named):
            yield _without(proposal, player, derived)._replace(needs_proof=True)


def _changed(proposal: Proposal, odds: float, **changes: Any) -> Proposal:
    part = replace(proposal.parts[0], **changes)
    return proposal._replace(parts=(part,), odds=proposal.odds + odds)


def _with_named_rounds(proposal: Proposal) -> Iterator[Proposal]:
    """A row without a hand size may be a round all the same, such as "blind"."""
    records = proposal.parts[0].records
    for row in [row for row, said in records.items() if said == IGNORED][:_MOST_GAMES]:
        yield _changed(proposal, 1, records={n: said for n, said in records.items() if n != row})


def _may_have_blank_misses(game: Game) -> bool:
    """Whether scores are left out, where none of those that are written is a miss."""
    scores = _scores(game)
    plays = game.present if game.draft.has_counts else game.present.any(axis=1, keepdims=True)
    return bool(
        (plays & ~known(scores)).any()
        and (game.written > 0).any()
        and not (game.written <= 0).any()
    )


def _with(
    proposal: Proposal, records: dict[int, Meaning], *, explains: bool = False, odds: float = 0
) -> Iterator[Proposal]:
    (part,) = proposal.parts
    if any(part.records.get(row) != said for row, said in records.items()):
        ignored = [row for row, said in records.items() if said == IGNORED and explains]
        cells = {part.grid.address(row, at) for row in ignored for at in part.fields}
        changed = replace(part, records=part.records | records)
        yield Proposal((changed,), proposal.named, proposal.odds + odds, proposal.explained | cells)


def _without(proposal: Proposal, player: str, derived: bool) -> Proposal:
    (part,) = proposal.parts
    theirs = [at for at, meaning in part.fields.items() if meaning.player == player]
    cells = {part.grid.address(row, at) for row in part.rows for at in theirs if derived}
    changed = replace(part, fields=part.fields | dict.fromkeys(theirs, IGNORED))
    return Proposal(
        (changed,), proposal.named, proposal.odds + _UNUSUAL, proposal.explained | cells
    )


def _scores(game: Game) -> Floats:
    return either(game.draft["total"], game.draft["points"])


def _unread(part: Part, games: list[Game]) -> list[int]:
    read = {row for game in games for hand in game.draft.hands for row in hand.rows}
    unsaid = (row for row in part.rows if part.records.get(row, IGNORED) == IGNORED)
    return [row for row in unsaid if row not in read and part.has_numbers(row)]


def _unread_finals(part: Part, games: list[Game]) -> Iterator[int]:
    """The rows without a round that have a game's totals, but for one slip."""
    totals = [game.sums() for game in games] if (unread := _unread(part, games)) else []
    starts = [game.draft.hands[0].rows[0] for game in games]
    for row in unread:
        due = totals[max(int(np.searchsorted(starts, row)) - 1, 0)]
        right = {
            meaning.player
            for at, meaning in part.fields.items()
            if set(meaning.roles) <= {*SCORES, FINAL} and meaning.player in due
            if number_in(part.grid.rows[row][at]) == due[meaning.player]
        }
        if len(right) >= max(len(due) - 1, 2):
            yield row


def _last_rows_without_outcome(games: list[Game]) -> list[int]:
    """What seem the bids of a round that was never played may be the final totals."""
    open_ended = (g for g in games if known(g.draft["bid"][-1]).any() and not g.present[-1].any())
    return [game.draft.hands[-1].rows[0] for game in open_ended if not known(game.draft.cards[-1])]


def _without_sums(proposal: Proposal, games: list[Game]) -> Iterator[Proposal]:
    """Rows that add up those above them, as subtotals or as a game's end; and rows of places."""
    subtotals, ends = dict[int, Meaning](), dict[int, Meaning]()
    for game in games:
        scores, hands = np.nan_to_num(_scores(game)), game.draft.hands
        running = "total" in game.draft.written
        whole = part = np.zeros(scores.shape[1])
        rounds, counts = 0, known(np.fmax(game.draft["bid"], game.draft["tricks"]))
        for at, (hand, row) in enumerate(zip(hands, scores, strict=True)):
            late = at >= len(hands) - 2 and rounds > 2
            off = min(np.count_nonzero(row - sums) for sums in (whole, part))
            is_sum = rounds > 1 and row.any() and off <= (late and not running)
            is_round = hand.cards or (counts[at].any() and not running and at < len(hands) - 1)
            if is_sum and (late or not running) and not is_round:
                last = at == len(hands) - 1 or (_are_places(scores[-1], whole) and late)
                subtotals |= dict.fromkeys(hand.rows, FINALS if last else IGNORED)
                ends |= dict.fromkeys(hand.rows, FINALS)
                ends |= {} if last else {hands[at + 1].rows[0]: NEW_GAME}
                part = 0 * part
            elif rounds > 1 and _are_places(row, whole) and not counts[at].any():
                subtotals |= dict.fromkeys(hand.rows, IGNORED)
                ends |= dict.fromkeys(hand.rows, IGNORED)
            else:
                whole, part = (row, row) if running else (whole + row, part + row)
                rounds += 1
    yield from _with(proposal, subtotals, explains=True)
    if ends != subtotals and not proposal.parts[0].records.keys() & ends.keys():
        yield from _with(proposal, ends, explains=True)


def _are_places(row: Floats, totals: Floats) -> bool:
    """Whether a row ranks these totals, whatever it does about ties."""
    if row.min() < 1 or row.max() > len(row):
        return False
    best, worst = places(totals), len(totals) + 1 - places(-totals)
    dense = np.unique(-totals, return_inverse=True)[1] + 1
    return bool(((best <= row) & (row <= worst)).all() or (row == dense).all())


def _sums_of_games(games: list[Game]) -> Iterator[int]:
    """In a list of final totals, the rows that add up the games above them, or follow the last."""
    whole, season, count = Counter[str](), Counter[str](), 0
    for game in games:
        totals = {player: int(total) for player, total in game.sums().items()}
        is_sum = any(totals.items() <= sums.items() for sums in (whole, season))
        if count > 1 and (is_sum or (game is games[-1] and has_word_for_date(game))):
            yield from game.draft.hands[0].rows
            season = Counter()
        else:
            whole.update(totals)
            season.update(totals)
            count += 1


def _cut(reading: Tried) -> Iterator[Proposal]:
    """Several games for one: at gaps, where the hands start again, at a misfit, or evenly."""
    part, games = reading.part, reading.games
    gaps, ways = dict[int, Meaning](), [reading.restarts, reading.rows[:1]]
    for above, hand in (pair for game in games for pair in pairwise(game.draft.hands)):
        top = hand.rows[0]
        played = part.has_numbers(top - 1) or "-" in part.grid.rows[top - 1]  # a dash: a miss
        if top > above.rows[-1] + 1 and not played:
            gaps[top - 1] = NEW_GAME
        elif part.records.get(top - 1) == FINALS and not part.stacked:
            gaps[top] = NEW_GAME
    if len(gaps) < sum(len(game.cards) for game in games) / 2:
        yield from _with(reading.proposal, gaps)
    if len(games) == 1 and not known(hand_sizes(games[0])).any():
        hands = games[0].draft.hands
        lengths = (len(hands) // n for n in range(2, _MOST_GAMES + 1) if not len(hands) % n)
        ways += [[hand.rows[0] for hand in hands[n::n]] for n in lengths if n > 2]
    for rows in {tuple(rows) for rows in ways if not part.stacked}:
        if not all(row in gaps or row - 1 in gaps for row in rows):
            yield from _with(reading.proposal, dict.fromkeys(rows, NEW_GAME), odds=_UNUSUAL)


def _joined(reading: Tried) -> Iterator[Proposal]:
    """One game for two, where no date or row of totals stands between them."""
    part = reading.part
    marks = [row for row, said in part.records.items() if said == NEW_GAME]
    for mark in marks if len(marks) < (2 * _MOST_GAMES if reading.holds else 2) else ():
        near = range(max(mark - _LINES_OF_A_TITLE, part.rows.start), mark + 1)
        titles = (part.grid.rows[row] for row in near if not part.has_numbers(row))
        dated = any(date_in(text) for texts in titles for text in texts)
        if not (dated or part.has_numbers(mark) or FINALS in map(part.records.get, near)):
            records = {row: said for row, said in part.records.items() if row != mark}
            yield _changed(reading.proposal, 0, records=records)


def _is_derived(player: str, games: list[Game]) -> bool:
    """Whether a column is always the sum, the mean, the highest or the lowest of the others."""
    alike = [game for game in games if game.draft.players == games[0].draft.players]
    if player not in alike[0].draft.players:
        return False
    rows, seat = np.vstack([_scores(game) for game in alike]), alike[0].draft.players.index(player)
    rows = rows[known(rows[:, seat]) & (known(rows).sum(axis=1) > 2)]
    theirs, others = rows[:, seat], np.delete(rows, seat, axis=1)
    ways = (np.nansum, np.nanmean, np.nanmax, np.nanmin)
    tells = len(theirs) if games[0].draft.totals_only else len(set(theirs))
    return tells > 1 and any((abs(way(others, axis=1) - theirs) < 1).all() for way in ways)
