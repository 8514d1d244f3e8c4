"""Whether a reading is confirmed, and if not, what to ask.

It is confirmed when headings name every number that it uses, or when the game's arithmetic holds. A
few cells that do not fit are slips. A whole row or column that does not fit is a question, and so
is a second reading that gives other totals and is about as likely.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.names import words_in
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.cells.captions import caption_of, is_name
from boerenstats.sheets.cells.values import number_in, numbers_in
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SUMS
from boerenstats.sheets.errors import Finding, finding
from boerenstats.sheets.inference.complete_game import games_of
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import known
from boerenstats.sheets.layouts.layout import IGNORED, NEW_GAME, Meaning, Part
from boerenstats.sheets.layouts.reader import drafts_by
from boerenstats.sheets.proposers.roles import Proposal
from boerenstats.sheets.verify.fit import Fit, fit_of, fit_of_totals, plain_cost

_SURE = 3.0  # how much likelier than any other a reading must be: twenty times
_SLIPS = 1 / 7  # of the entries at most
_GAMES_JUDGED = 20  # of a table whose headings and round numbers say all


@dataclass
class Tried:
    """A proposal that was read and held against the arithmetic."""

    proposal: Proposal
    games: list[Game]
    fits: list[Fit]  # of the games that were judged; of final totals, one for all
    gain: float = 0  # the logarithm of how much likelier its numbers are than by chance
    rows: list[int] = field(default_factory=list)  # that do not fit
    players: list[str] = field(default_factory=list)

    @property
    def part(self) -> Part:
        """Its first table."""
        return self.proposal.parts[0]

    @property
    def totals_only(self) -> bool:
        """Whether it takes the numbers for final totals."""
        return self.games[0].draft.totals_only

    @cached_property
    def totals(self) -> list[dict[str, float]]:
        """What follows from it, near enough to tell it from another reading."""
        found = []
        for game in self.games:
            points = game.written if known(game.written).any() else game.by_rule()
            totals = zip(
                game.draft.players, np.nansum(points, axis=0), game.present.any(axis=0), strict=True
            )
            found.append({player: total for player, total, plays in totals if plays})
        return found

    @cached_property
    def holds(self) -> bool:
        """Whether the arithmetic of every game holds, but for a few slips."""
        return not (self.rows or self.players) and all(map(_holds, self.games, self.fits))

    @property
    def cells(self) -> set[str]:
        """The addresses of the players' cells."""
        return {cell for game in self.games for cell in game.draft.cells.values()}


def tried(proposal: Proposal, scoring: Scoring | None) -> Tried:
    """Read by a proposal, and weigh the result. One that gives no game raises `SheetError`."""
    games, part = games_of(drafts_by(proposal.parts), scoring), proposal.parts[0]
    numbered = Meaning.of("round") in part.fields.values()
    if games[0].draft.totals_only:
        players = list(dict.fromkeys(player for game in games for player in game.draft.players))
        result = Tried(proposal, games, [fit_of_totals(_final_totals(games, players))])
        wrong = result.fits[0].wrong
        counted = known(_final_totals(games, players))
        rows = np.flatnonzero((wrong == counted).all(axis=1))
        result.rows = [row for at in rows for row in games[at].draft.hands[0].rows]
        result.players = [
            p
            for p, w, c in zip(players, wrong.T, counted.T, strict=True)
            if c.any() and (w == c).all()
        ]
        judged = games
    else:
        judged = games[:_GAMES_JUDGED] if proposal.named and numbered else games
        result = Tried(proposal, games, list(map(fit_of, judged)))
        _blame(result, rows=not numbered)
    gain = sum(map(_plain_cost_of, judged)) - sum(fit.cost for fit in result.fits)
    cells = ((row, at) for row in part.rows for at in part.fields) if proposal.explained else ()
    texts = (
        part.grid.rows[row][at]
        for row, at in cells
        if part.grid.address(row, at) in proposal.explained
    )
    explained = np.array([n for text in texts for n in numbers_in(text)], float)
    result.gain = gain * len(games) / len(judged) + plain_cost(explained).sum() - proposal.odds
    return result


def _final_totals(games: list[Game], players: list[str]) -> Floats:
    totals, seats = (
        np.full((len(games), len(players)), np.nan),
        dict(zip(players, range(len(players)), strict=True)),
    )
    for row, game in zip(totals, games, strict=True):
        row[[seats[player] for player in game.draft.players]] = game.points[0]
    return totals


def _plain_cost_of(game: Game) -> float:
    """What the numbers that a game has used would cost if they were no game."""
    draft = game.draft
    cost = sum(
        plain_cost(getattr(game, role)).sum() for role in ("bid", "tricks", "points", "total")
    )
    counts = [hand.number for hand in draft.hands if hand.cell] + [
        hand.cards or np.nan for hand in draft.hands
    ]
    points = np.nansum(game.written if known(game.written).any() else game.by_rule(), axis=0)
    finals = [total for seat, total, _ in draft.finals if total == points[seat]]
    named = [number_in(draft.name or "") or np.nan]
    return float(
        cost + known(game.hit).sum() + plain_cost(np.array(counts + finals + named, float)).sum()
    )


def _blame(result: Tried, *, rows: bool) -> None:
    """Find the rounds and the players of which too much is wrong to be a slip."""
    wrong, entries = Counter[str](), Counter[str]()
    for game, fit in zip(result.games, result.fits, strict=False):
        most = np.maximum(game.present.sum(axis=1) / 2, 1) if game.draft.has_counts else 1
        for at in np.flatnonzero(fit.slips > most) if rows else ():
            result.rows += game.draft.hands[at].rows
        wrong.update(dict(zip(game.draft.players, fit.wrong.sum(axis=0), strict=True)))
        entries.update(dict(zip(game.draft.players, game.present.sum(axis=0), strict=True)))
    result.players = [player for player in wrong if wrong[player] > max(entries[player] / 3, 2)]
    if len(result.players) > len(entries) / 2:
        result.players = []  # then it is the reading that does not fit


def _holds(game: Game, fit: Fit) -> bool:
    entries, rounds = game.present.sum(), game.present.any(axis=1).sum()
    miscopied = 2 if "total" in game.draft.written and rounds > 3 else 1  # it spoils two rounds
    few = max(_SLIPS * entries, miscopied if game.draft.has_counts or entries > 8 else 0)
    return bool(
        fit.proven and fit.slips.sum() <= few and (fit.slips > 0).sum() <= max(rounds / 2, few)
    )


def doubts_about(best: Tried, others: list[Tried]) -> list[Finding]:
    """Why the best reading of a table is not confirmed; nothing if it is."""
    doubts = [*_left_out(best), *_misfits(best), *_cuts(best)]
    if not doubts and not (best.holds or best.proposal.named):
        doubts.append(_doubt("totals" if best.totals_only else "unproven", best))
    rivals = (o for o in others if o.holds or o.totals_only or not best.holds)
    close = [
        other for other in rivals if other.gain > best.gain - _SURE and other.totals != best.totals
    ]
    if not doubts and (close or _are_standings(best)):
        doubts.append(_doubt("two_readings", best))
    return doubts


def _doubt(key: str, best: Tried, cells: list[str] | None = None, **fields: object) -> Finding:
    cells = cells or [*best.games[0].draft.cells.values()][:1]
    found = finding(f"verify.{key}", cells[0], "notice", **fields)
    return Finding(found.message, found.cell, kind="notice", cells=tuple(cells))


def _left_out(best: Tried) -> Iterator[Finding]:
    """A column or row with scores that is not read, and does not say itself what it is."""
    part, grid = best.part, best.part.grid
    for at in (at for at, meaning in part.fields.items() if meaning == IGNORED):
        cells = [grid.address(row, at) for row in part.rows if grid.rows[row][at]]
        yield _doubt("column_left_out", best, cells, line=grid.column(at))
    read = {row for game in best.games for hand in game.draft.hands for row in hand.rows}
    finals = {cell for game in best.games for _, _, cell in game.draft.finals}
    own = [at for at, meaning in part.fields.items() if meaning.is_a_players]
    patterned = any(
        (meaning.is_a_players and not meaning.roles) or meaning.roles == ("number",)
        for meaning in part.fields.values()
    )
    for row in part.rows:
        if row in read or part.records.get(row, IGNORED) != IGNORED or not part.has_numbers(row):
            continue
        cells = [grid.address(row, at) for at in own if numbers_in(grid.rows[row][at])]
        margin = [grid.rows[row][at] for at in part.columns if at not in own]
        repeated = any(cell in game.draft.margin for cell in cells[:1] for game in best.games)
        spare = patterned and (row + 1 in read or row - 1 in read) and any(map(is_name, margin))
        if finals.isdisjoint(cells) and not (any(map(_says_no_round, margin)) or repeated or spare):
            explained = cells[0] in best.proposal.explained
            yield _doubt(
                "row_follows" if explained else "row_left_out", best, cells, line=grid.row(row)
            )
            return


def _says_no_round(text: str) -> bool:
    caption = caption_of(text)
    return bool((caption and caption.role in (*OF_A_PLAYER, OTHER)) or SUMS & set(words_in(text)))


def _misfits(best: Tried) -> Iterator[Finding]:
    grid = best.part.grid
    for row in best.rows[:1]:
        cells = [grid.address(row, at) for at in best.part.fields]
        yield _doubt("row_misfits", best, cells, line=grid.row(row))
    for player in (
        best.players[:1] if not (best.proposal.named and best.games[0].draft.has_counts) else ()
    ):
        yield _doubt("player_misfits", best, name=player)
    for game in best.games if not best.totals_only else ():
        alone = np.flatnonzero(game.present.sum(axis=1) == 1)
        if len(best.games) > 1 and len(alone) and alone[0] == 0:
            row = game.draft.hands[0].rows[0]
            yield _doubt(
                "row_misfits",
                best,
                [grid.address(row, at) for at in best.part.fields],
                line=grid.row(row),
            )
            return


def _cuts(best: Tried) -> Iterator[Finding]:
    """A new game where nothing on the sheet shows one."""
    part = best.part
    for row, said in part.records.items():
        if said == NEW_GAME and part.has_numbers(row) and row - 1 not in part.records:
            cells = [part.grid.address(row, at) for at in part.fields]
            yield _doubt("new_game", best, cells, line=part.grid.row(row))
            return


def _are_standings(best: Tried) -> bool:
    """Whether final totals only ever rise from game to game, as a season's standings do."""
    if not best.totals_only:
        return False
    steps = np.diff(
        _final_totals(best.games, list({p: 0 for g in best.games for p in g.draft.players})), axis=0
    )
    return bool(known(steps).sum() > 7 and (steps[known(steps)] >= 0).all())
