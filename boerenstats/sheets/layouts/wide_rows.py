"""The rows of a wide table as rounds, and the rounds as games. A round may take several rows."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, permutations

import numpy as np

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.limits import ROUNDS
from boerenstats.sheets.cells.schedules import LARGEST_STEP, is_schedule
from boerenstats.sheets.cells.vocabulary import OF_A_PLAYER, OTHER, SCORES
from boerenstats.sheets.layouts.draft import known, steps_of
from boerenstats.sheets.layouts.wide_margin import Line

_LEAST_LABELLED = 1 / 6  # of the rows, for a role that every round has; a subtotal comes less often
_MOST_ROWS_A_ROUND = 4  # bid, tricks, points and total
_HEIGHTS = (2, 3)  # rows to a round that people use without a margin
_ROUNDS_TO_SEE_A_PATTERN = 4  # in fewer, rows without a margin alternate by chance
_LOWEST_SCORE = 9  # smaller numbers are mostly bids and tricks
_HIGH_SCORE = 30  # larger numbers are mostly totals
_ROUNDS_TO_A_SUBTOTAL = 3  # after fewer, a round or a running total may be their sum by chance
_TRICKS_SMALL = 0.9  # of the numbers in the rows of tricks: a big hand may give more
_BIDS_SMALL, _SCORES_SMALL = 0.97, 0.25  # likewise, where only their sizes tell the rows apart
_STEPS_FIT = 0.7  # of the points are the steps of the totals under them, slips apart


@dataclass
class Lines:
    """The rows of one game."""

    rounds: list[list[Line]] = field(default_factory=list)
    totals: list[Line] = field(default_factory=list)
    extras: list[tuple[int, Line]] = field(default_factory=list)  # with the rounds above them
    guessed: bool = False  # nothing but the hand sizes shows that a new game starts here

    @property
    def last(self) -> list[Line]:
        """The rows of the last round, unless a row of totals has closed it."""
        return self.rounds[-1] if self.rounds and not self.totals else []


class _Pattern:
    """How a table spreads a round over its rows."""

    def __init__(self, lines: list[Line], height: int | None) -> None:
        self.counted = [line for line in lines if line.count is not None]
        self.roles = _roles_of_rows(lines)
        runs = [len(list(run)) for _, run in groupby(line.count for line in self.counted)]
        # On how many of its rows a round's number is written.
        self.repeats = min(runs) if len(runs) > 1 and min(runs) <= _MOST_ROWS_A_ROUND else 1
        self.height = height or max(self.repeats, _usual_height(lines))

    def continues(self, last: list[Line], line: Line) -> bool:
        """Whether a row belongs to the round above it."""
        counts = [other.count for other in (*last, line) if other.count is not None]
        if len(set(counts)) > 1:
            return False
        if self.roles:
            return not line.role or (line.role, line.word) not in {(o.role, o.word) for o in last}
        room = sum(other.filled for other in last) < self.height and len(counts) <= self.repeats
        return room and (self.height > 1 or counts not in ([], [line.count]))

    def is_footer(self, game: Lines, line: Line) -> bool:
        """Whether a row has no round's number, and comes after the last round of its game."""
        if not (game.rounds and self.counted) or line.count is not None:
            return False
        if self.roles or line.is_round:
            return line.role == "total"
        at = bisect(self.counted, line.row, key=lambda other: other.row)
        first = self.counted[0].count
        return all(other.after_gap and other.count == first for other in self.counted[at : at + 1])


def _roles_of_rows(lines: list[Line]) -> set[str | None]:
    """The roles that have a row of their own in each round."""
    filled = [line.role for line in lines if line.filled]
    least = max(2, _LEAST_LABELLED * len(filled))
    roles: set[str | None] = {role for role in OF_A_PLAYER if filled.count(role) >= least}
    if {"bid", "tricks"} <= set(filled):
        roles |= {"bid", "tricks"}
    return roles if len({line.word for line in lines if line.role in roles}) > 1 else set()


def _usual_height(lines: list[Line]) -> int:
    """How many rows of numbers usually stand from one round's number to the next."""
    heights: list[int] = []
    for line in lines:
        if line.count is not None:
            heights.append(0)
        if heights and line.filled and line.role is None and not line.worded:
            heights[-1] += 1
    usual = Counter(filter(None, heights)).most_common(1)
    return usual[0][0] if usual else 1


def height_without_margin(lines: list[Line], numbers: Floats) -> int:
    """The rows to a round, from their numbers alone. It also marks the rows of sums and places."""
    if len(numbers) < _ROUNDS_TO_SEE_A_PATTERN or not known(numbers).any():
        return 1
    if not known(numbers[:-1]).any() and (abs(numbers[-1]) > _LOWEST_SCORE).any():
        lines[-1].role = "total"  # the only plain numbers, under cells such as "1/1"
        return 1
    if _are_places(numbers[-1], numbers[:-1]):
        lines[-1].role, lines, numbers = OTHER, lines[:-1], numbers[:-1]
    _mark_sums(lines, numbers)
    numbers = numbers[[not line.role for line in lines]]
    return next((height for height in _HEIGHTS if _repeats_every(height, numbers)), 1)


def _are_places(row: Floats, above: Floats) -> bool:
    """Whether a row ranks the totals or the points above it, and can hardly be a round itself."""
    if not (row.min() == 1 < row.max() <= len(row)):
        return False
    ahead = row[:, None] < row
    ranks = any((t[:, None] >= t)[ahead].all() for t in (above[-1], np.nansum(above, axis=0)))
    return bool((ranks and 1 not in above) or above[-1].max() > _HIGH_SCORE)


def _mark_sums(lines: list[Line], numbers: Floats) -> None:
    """Mark final totals, and set subtotals aside. A sum and an empty line may part two games."""
    rounds: list[int] = []
    since, values = 0, np.nan_to_num(numbers)  # the rounds above the latest sum
    for at, (line, row) in enumerate(zip(lines, numbers, strict=True)):
        last = at == len(lines) - 1
        if not (last or since or abs(values[at]).max() > abs(values[at + 1]).max()):
            rounds.append(at)  # running totals go on from here
        elif _is_sum(row, values[rounds[-ROUNDS:]], last):
            for earlier in lines[:at]:
                earlier.role = earlier.role and OTHER  # a sum of all rounds makes them one game
            line.role, since = "total" if last else OTHER, len(rounds)
        elif since and _is_sum(row, values[rounds[since : since + ROUNDS]], last=False):
            line.role = OTHER
            if lines[rounds[since]].after_gap and (last or lines[at + 1].after_gap):
                line.role = lines[rounds[since] - 1].role = "total"
            since = len(rounds)
        elif last and _equals(row, numbers[at - 1]) and (line.after_gap or _all_move(values[:at])):
            line.role = "total"
        else:
            rounds.append(at)


def _all_move(rows: Floats) -> bool:
    """Whether these are running totals to which each round adds or takes something."""
    return bool(rows[-1].max() > _HIGH_SCORE and np.diff(rows, axis=0).all())


def _equals(row: Floats, other: Floats) -> bool:
    return bool(known(row).sum() > 1 and (row == other)[known(row)].all())


def _is_sum(row: Floats, rounds: Floats, last: bool) -> bool:
    """Whether a row adds up these rounds. The last row needs less proof than one between rounds."""
    if len(rounds) < _ROUNDS_TO_A_SUBTOTAL:
        return False
    sums, highest = rounds.sum(axis=0), abs(rounds).max()
    # All but one will do, if they are not zeros: the check of the final totals names that slip.
    right = abs(row[(row == sums) & (abs(row) >= _LOWEST_SCORE)])
    nearly = len(right) >= known(row).sum() - 1 and (len(right) > 1 or right.sum() > 2 * highest)
    return bool((nearly or _equals(row, sums)) and (last or (right > highest).any()))


def _repeats_every(height: int, rows: Floats) -> bool:
    """Whether every so many rows have the same empty cells, or the same kind of numbers."""
    sums, shapes = np.nansum(rows, axis=1).astype(int).tolist(), np.isnan(rows).tolist()
    if shapes[height:] == shapes[:-height] and shapes[1:] != shapes[:-1]:
        return bool(np.nanmin(rows) < _LOWEST_SCORE)  # else the empty cells are rather misses
    if len(rows) < _ROUNDS_TO_SEE_A_PATTERN * height or is_schedule(sums):
        return False
    layers = [rows[n::height][: len(rows) // height] for n in range(height)]
    small = list(map(_share_of_small, layers))
    tricks = any(is_schedule(sums[n::height]) and small[n] > _TRICKS_SMALL for n in range(height))
    totals = any((a == steps_of(b)).mean() > _STEPS_FIT for a, b in permutations(layers, 2))
    return tricks or totals or (max(small) > _BIDS_SMALL and min(small) < _SCORES_SMALL)


def _share_of_small(matrix: Floats) -> float:
    numbers = matrix[known(matrix)]
    return float(((numbers >= 0) & (numbers < _LOWEST_SCORE)).mean()) if len(numbers) else 1.0


def games_of(lines: list[Line], height: int | None = None) -> list[Lines]:
    """Rows as rounds and rounds as games. `height` is the rows to a round where nothing says so."""
    pattern, games = _Pattern(lines, height), [Lines()]
    titles: list[Line] = []  # which belong to the round that follows
    for line in lines:
        game, loose = games[-1], line.count is None and line.role not in pattern.roles
        if loose and not line.filled:
            titles.append(line)
        elif loose and (line.role or line.worded):
            _set_aside(game, line)
        elif game.last and pattern.continues(game.last, line):
            game.last.append(line)
        elif pattern.is_footer(game, line):
            game.totals.append(line)
        else:
            _begin_round(games, line, titles)
            titles = []
    return games


def _set_aside(game: Lines, line: Line) -> None:
    if line.role in SCORES:
        game.totals.append(line)
    elif not game.totals:
        game.extras.append((len(game.rounds), line))


def _begin_round(games: list[Lines], line: Line, titles: list[Line]) -> None:
    for title in titles:
        line.dated, line.game = line.dated or title.dated, line.game or title.game
    if (game := games[-1]).rounds:
        sure = _starts_again(game, line) or _is_set_apart(game, line)
        step = abs((line.count or 0) - (game.rounds[-1][0].count or 0))
        if sure or (_is_first_again(game, line) and step > LARGEST_STEP):
            games.append(Lines(guessed=not sure))
        else:
            game.totals.clear()  # they were subtotals
    games[-1].rounds.append([line])


def _is_first_again(game: Lines, line: Line) -> bool:
    first = game.rounds[0][0]
    same = (line.round, line.round or line.cards) == (first.round, first.round or first.cards)
    return same and line.count is not None and len(game.rounds) > 1


def _starts_again(game: Lines, line: Line) -> bool:
    """Whether a row has another game's number, or the first round's after a gap or later rounds."""
    name, last = game.rounds[0][0].game, game.rounds[-1][0].round
    if None not in (line.game, name) and line.game != name:
        return True
    if line.round is not None and last is not None:
        return _is_first_again(game, line) or line.round == 1 < last - 1
    return _is_first_again(game, line) and (line.after_gap or bool(game.totals))


def _is_set_apart(game: Lines, line: Line) -> bool:
    """Whether a new date or a row of totals comes before a round that does not simply follow."""
    first, last = game.rounds[0][0], game.rounds[-1][0]
    if last.round is not None and line.round == last.round + 1:
        return False
    if line.dated and first.dated and line.dated.days != first.dated.days:
        return True
    if line.round is None and line.cards is not None and last.cards is not None:
        return bool(game.totals) and abs(line.cards - last.cards) > 1
    return bool(game.totals)
