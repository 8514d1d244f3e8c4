"""Reading by a proposal, and weighing the result against the game's arithmetic."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.cells.grid import place_of
from boerenstats.sheets.cells.schedules import LARGEST_STEP
from boerenstats.sheets.cells.values import count_numeric, number_in, numbers_in
from boerenstats.sheets.cells.vocabulary import SCORES
from boerenstats.sheets.errors import BadDate, NothingFoundError
from boerenstats.sheets.inference.complete_game import games_of
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import either, known
from boerenstats.sheets.layouts.layout import FINALS, IGNORED, Part
from boerenstats.sheets.layouts.reader import drafts_by
from boerenstats.sheets.proposers.roles import Proposal
from boerenstats.sheets.verify.fit import SLIP, Fit, far_apart, fit_of, fit_of_totals, plain_cost

_SLIPS = 1 / 7  # of the entries at most, in a game whose arithmetic holds
_SCORES_TO_SPARE = 15  # fewer scores alone prove nothing if one of them is a slip
_GAMES_JUDGED = 20  # of a table whose headings and round numbers say all


@dataclass
class Tried:
    """A proposal that was read and held against the arithmetic."""

    proposal: Proposal
    games: list[Game]
    fits: list[Fit]  # of the games that were judged; of final totals, one for all
    gain: float = 0  # the logarithm of how much likelier its numbers are than by chance
    rows: list[int] = field(default_factory=list)  # of which too much is wrong to be a slip
    players: list[str] = field(default_factory=list)  # likewise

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
        return [game.sums() for game in self.games]

    @cached_property
    def holds(self) -> bool:
        """Whether the arithmetic of every game holds, but for a few slips."""
        return not (self.rows or self.players) and all(map(_holds, self.games, self.fits))

    @property
    def named(self) -> bool:
        """Whether headings say what its numbers are, and most of those bear that out."""
        draft, entries = self.games[0].draft, sum(fit.wrong.size for fit in self.fits)
        lone = len(draft.hands) == 1 and not (draft.has_counts or draft.margin or self.totals_only)
        borne_out = 3 * sum(fit.wrong.sum() for fit in self.fits) <= max(entries, 6)
        return self.proposal.named and borne_out and not lone  # one line may be a league table

    @property
    def is_settled(self) -> bool:
        """Whether no other roles need be tried: these are named, or proven beyond doubt."""
        written = self.games[0].draft.written.keys()
        is_whole = self.holds and written > {"bid", "tricks"} and bool(written & set(SCORES))
        return is_whole or self.is_flawless or (self.named and not (self.rows or self.players))

    @property
    def is_flawless(self) -> bool:
        """Whether the arithmetic holds without a slip."""
        return self.holds and not any(fit.slips.any() for fit in self.fits)

    @cached_property
    def cells(self) -> set[str]:
        """The addresses of the players' cells."""
        drafts = [game.draft for game in self.games]
        finals = (cell for draft in drafts for _, _, cell in draft.finals)
        return set(finals).union(*(draft.cells.values() for draft in drafts))

    @property
    def area(self) -> set[str]:
        """The addresses of the whole rows that it reads or says something of."""
        part = self.part
        rows = {row for game in self.games for hand in game.draft.hands for row in hand.rows}
        rows.update(row for row, said in part.records.items() if said in (FINALS, IGNORED))
        return self.cells | {part.grid.address(row, at) for row in rows for at in part.columns}

    @property
    def restarts(self) -> list[int]:
        """The rows where a game's hand sizes start again, as if it were two."""
        rows: list[int] = []
        for game in self.games:
            sizes = hand_sizes(game)
            for at, hand in enumerate(game.draft.hands[1:], 1):
                turns = sizes[at] == sizes[at - 1] != sizes[1] and 2 < at < len(sizes) - 2
                jumps = abs(sizes[at] - sizes[at - 1]) > LARGEST_STEP
                rows += hand.rows[:1] if sizes[at] == sizes[0] and (turns or jumps) else []
        return rows

    @property
    def is_plain(self) -> bool:
        """Whether headings name its numbers and count its rounds, whatever stands beside them."""
        counted = self.part.numbered or known(self.games[0].draft.cards).any()
        return self.named and bool(self.totals_only or counted)

    @cached_property
    def is_thorough(self) -> bool:
        """Whether it is plain, or else reads most of the numbers in its rows."""
        if self.is_plain:
            return True
        rows = (part.grid.rows[row] for part in self.proposal.parts for row in part.rows)
        used = len(self.cells) + sum(len(game.draft.margin) for game in self.games)
        return 2 * used >= sum(map(count_numeric, rows))


def tried(proposal: Proposal, scoring: Scoring | None) -> Tried:
    """Read by a proposal, and weigh the result. One that gives no game raises `SheetError`."""
    games, part = games_of(drafts_by(proposal.parts), scoring), proposal.parts[0]
    judged = games
    seats = np.concatenate([game.present.sum(axis=1) for game in games[:_GAMES_JUDGED]])
    if np.percentile(seats[seats > 0], 90) < 2:
        raise NothingFoundError("sheets.no_game")
    if games[0].draft.totals_only:
        players, totals = final_totals(games)
        result = Tried(proposal, games, [fit := fit_of_totals(totals)])
        rows, columns = (np.flatnonzero((fit.wrong == known(totals)).all(axis=n)) for n in (1, 0))
        odd = sorted({*rows.tolist(), *_remarks(games, totals)})
        result.rows = [row for at in odd for row in games[at].draft.hands[0].rows]
        result.players = [players[seat] for seat in columns]
    else:
        judged = games[:_GAMES_JUDGED] if proposal.named and part.numbered else games
        result = Tried(proposal, games, list(map(fit_of, judged)))
        result.players = _odd_players(result)
        result.rows = [] if part.numbered else _odd_rows(result)
    gain = sum(map(_plain_cost_of, judged)) - sum(fit.cost for fit in result.fits)
    places = (place_of(cell)[:: -1 if part.grid.turned else 1] for cell in proposal.explained)
    explained = [number for row, at in places for number in numbers_in(part.grid.rows[row][at])]
    result.gain = gain * len(games) / len(judged) - proposal.odds
    result.gain += plain_cost(np.array(explained, float)).sum()
    if proposal.needs_proof and not result.holds:
        result.gain = -np.inf
    return result


def hand_sizes(game: Game) -> Floats:
    """Each round's cards, as written or as its tricks add up."""
    taken = np.where(game.present, game.draft["tricks"], 0).sum(axis=1)
    return either(game.draft.cards, np.where(game.present.any(axis=1), taken, np.nan))


def final_totals(games: list[Game]) -> tuple[list[str], Floats]:
    """Those who have a final total, and a row of their totals for each game."""
    sums = [game.sums() for game in games]
    players = list(dict.fromkeys(player for totals in sums for player in totals))
    return players, np.array([[totals.get(p, np.nan) for p in players] for totals in sums])


def _plain_cost_of(game: Game) -> float:
    """What the numbers that a game has used would cost if they were no game."""
    draft = game.draft
    margin = [n for text in draft.margin.values() if (n := number_in(text)) is not None]
    margin += [total for _, total, _ in draft.finals]
    cost = plain_cost(np.array([game.bid, game.tricks, game.points, game.total]))
    cost = cost[:, game.present].sum()
    cost += known(game.hit).sum() + plain_cost(np.array(margin, float)).sum()
    return float(cost - SLIP * _finals_off(game))


def _finals_off(game: Game) -> int:
    """How many players have a final total that their rounds do not add up to."""
    if not game.draft.finals:
        return 0
    sums, players = game.sums(), game.draft.players
    return sum(sums[players[seat]] not in theirs for seat, theirs in game.finals().items())


def _remarks(games: list[Game], totals: Floats) -> list[int]:
    """Among dated final totals, the rows without a date that have words, or only records."""
    dated = np.array([bool(game.draft.dated) for game in games])
    if not dated.any():
        return []
    records = np.nanmin(totals, axis=1) > np.nanmax(totals[dated])
    worded = [bool(game.draft.unreadable) or has_word_for_date(game) for game in games]
    return np.flatnonzero(~dated & (records | worded)).tolist()


def has_word_for_date(game: Game) -> bool:
    """Whether a game's date is a word such as "Record", and not a date with a slip in it."""
    dates = (found for found in game.draft.findings if isinstance(found, BadDate))
    return any(not re.search(r"\d", found.message.fields["text"]) for found in dates)


def _odd_players(result: Tried) -> list[str]:
    """Those whose numbers are often impossible, or who often lack one that the others have."""
    wrong, entries = Counter[str](), Counter[str]()
    for game, fit in zip(result.games, result.fits, strict=False):
        odd = fit.wrong | (game.present & ~known(game.written) & known(game.written).any())
        for matrix in (game.bid, game.tricks, game.points, game.total):
            odd |= game.present & ~known(matrix) & (2 * known(matrix).sum() > game.present.sum())
        wrong.update(dict(zip(game.draft.players, odd.sum(axis=0), strict=True)))
        entries.update(dict(zip(game.draft.players, game.present.sum(axis=0), strict=True)))
    players = [p for p in wrong if wrong[p] > max(entries[p] / 3, 2) or 1 < wrong[p] == entries[p]]
    return players if len(players) <= len(entries) / 2 else []  # or it is the reading that is odd


def _odd_rows(result: Tried) -> list[int]:
    """The rounds with several slips, few players, no bids or tricks, or a game to themselves."""
    rows: list[int] = []
    for game, fit in zip(result.games, result.fits, strict=True):
        seats = known(np.fmax.reduce([game.bid, game.tricks, game.points, game.total])).sum(axis=1)
        odd = fit.slips > (np.maximum(seats / 2, 1) if game.draft.has_counts else 1)
        odd |= (seats > 0) & (seats <= np.median(seats) / 2) & (not game.draft.has_counts)
        odd |= (fit.slips > 0) & (far_apart(game.written).sum(axis=1) > 1)
        scored = known(game.written).any(axis=1)  # a round under way has no tricks yet
        for counts, due in ((game.bid, seats > 0), (game.tricks, scored)):
            has_them = known(counts).any(axis=1)
            odd |= due & ~has_them & (has_them.sum() == len(seats) - 1 > 2)
        odd |= len(seats) == 1 and any(len(other.cards) > 1 for other in result.games)
        rows += [row for at in np.flatnonzero(odd) for row in game.draft.hands[at].rows]
    return rows


def _holds(game: Game, fit: Fit) -> bool:
    entries, rounds = game.present.sum(), game.present.any(axis=1).sum()
    one = 2 if "total" in game.draft.written and rounds > 3 else 1  # a total spoils two rounds
    if not game.draft.has_counts and entries < _SCORES_TO_SPARE:
        few = not fit.slips.any() and 2 * _finals_off(game) <= len(game.draft.players)
    else:
        few = fit.slips.sum() <= max(_SLIPS * entries, one)
    return bool(fit.proven and few and (fit.slips > 0).sum() <= max(rounds / 2, one))
