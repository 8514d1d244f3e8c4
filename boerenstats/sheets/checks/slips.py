"""Checking a game's arithmetic. Each slip is reported once, where it was made.

Cards  Anna    Bram
1      1/1=12  1/0=-2
2      0/1=11  1/1=10       Anna's total is 11, where 10 was due
3      3/3=26  0/0=20       and this total, which is right again, is no second slip
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from boerenstats.scoring.checks import ImpossibleBid, problems_in
from boerenstats.scoring.facts import Entry, Floats, Round
from boerenstats.scoring.rules import CARDS_IN_A_DECK
from boerenstats.sheets.cells.vocabulary import SCORES
from boerenstats.sheets.errors import Finding
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.inference.possible_tricks import Evidence, adds_up, narrowed
from boerenstats.sheets.layouts.draft import Draft, Flags, known

USUAL_DECKS = 2  # big tables shuffle in a second one
_MOST_NAMED = 4  # scores that a message lists as possible, the nearest first


def check_rounds(game: Game, void_tricks: int = 0) -> Flags:
    """Note every slip in the game's draft, and tell which rounds hold together."""
    evidence = game.evidence()
    sound = np.array([_check_counts(game, row, void_tricks) for row in range(len(game.cards))])
    _check_deck(game)
    _check_spellings(game)
    _check_totals(game)
    belied = known(game.hit) & (game.hit != evidence.made) & sound[:, None]
    for row, seat in np.argwhere(belied).tolist():
        game.draft.doubt("sheets.hit_slip", row, seat, game.draft.cell(row, seat, "hit"))
    _check_scores(game, evidence, sound)
    return _check_open_rounds(game, evidence, sound)


def _check_counts(game: Game, row: int, void_tricks: int) -> bool:
    """Whether the rules allow a round's bids and tricks."""
    draft, seats = game.draft, np.flatnonzero(game.present[row]).tolist()
    bids, tricks = (list(map(_whole, matrix[row])) for matrix in (game.bid, game.tricks))
    entries = tuple(Entry(draft.players[s], bid=bids[s], tricks=tricks[s]) for s in seats)
    played = Round(draft.hands[row].number, entries, _whole(game.cards[row]))
    problems = list(problems_in(played, void_tricks)) if seats else []
    for problem in problems:
        player = problem.fields.get("player")
        role = "bid" if isinstance(problem, ImpossibleBid) else "tricks"
        cells = draft.span(row, [draft.players.index(player)] if player else seats, role)
        draft.findings.append(Finding(problem, cells, played.number, player))
    return not problems


def _whole(value: float) -> int | None:
    return None if np.isnan(value) else int(value)


def _check_deck(game: Game) -> None:
    """A third deck, for one round only, is more likely a slip."""
    dealt = np.nan_to_num(game.cards) * game.present.sum(axis=1)
    decks = np.ceil(dealt / CARDS_IN_A_DECK)
    row = int(decks.argmax())
    if decks[row] > USUAL_DECKS and (decks == decks[row]).sum() == 1:
        sizes = {"dealt": dealt[row], "decks": decks[row] - 1, "cards": game.cards[row]}
        whole = {name: int(size) for name, size in sizes.items()}
        game.draft.doubt("sheets.deck_too_small", row, None, game.draft.hands[row].cell, **whole)


def _check_spellings(game: Game) -> None:
    """Someone who plays just the one round that another misses is rather a slip in that name."""
    rounds = game.present.sum(axis=0)
    for seat in np.flatnonzero(rounds == 1).tolist() if len(game.cards) > 3 else ():
        row = int(game.present[:, seat].argmax())
        for other in np.flatnonzero((rounds == len(game.cards) - 1) & ~game.present[row])[:1]:
            cell = game.draft.cell(row, seat, "bid", *SCORES)
            game.draft.doubt("sheets.misspelt", row, seat, cell, other=game.draft.players[other])


def _check_totals(game: Game) -> None:
    """Hold the running totals against the points, in a sheet that has both."""
    errors = np.nan_to_num(game.steps - game.points)
    errors[errors == game.adjustment] = 0
    for row, seat in _first_of_each(errors, game.present):
        _wrong(game, "total", row, seat, errors)


def _check_scores(game: Game, evidence: Evidence, sound: Flags) -> None:
    """Hold the scores against the rule, where both bid and tricks are written."""
    if game.rule is None:
        return
    errors = np.nan_to_num(evidence.score - evidence.scores(game.rule)[..., 0]) * evidence.whole
    # Where the points are miswritten and the total is right, that was noted already.
    errors[np.nan_to_num(game.steps - game.points) == -errors] = 0
    errors[~sound & (np.count_nonzero(errors, axis=1) == 1)] = 0  # the very tricks that are off
    for row, seat in _first_of_each(errors, game.present):
        _wrong(game, "total" if np.isnan(game.points[row, seat]) else "points", row, seat, errors)


def _first_of_each(errors: Floats, present: Flags) -> Iterator[tuple[int, int]]:
    """The errors, without those that only put a miscopied total right again."""
    undone = set()
    for row, seat in np.argwhere(errors).tolist():
        if (row, seat) not in undone:
            yield row, seat
            following = row + 1 + np.flatnonzero(present[row + 1 :, seat])[:1]
            undone |= {(int(n), seat) for n in following if errors[n, seat] == -errors[row, seat]}


def _wrong(game: Game, role: str, row: int, seat: int, errors: Floats) -> None:
    written, cell = int(getattr(game, role)[row, seat]), game.draft.cell(row, seat, role)
    expected = written - int(errors[row, seat])
    game.draft.doubt(f"sheets.{role}_slip", row, seat, cell, total=written, expected=expected)


def _check_open_rounds(game: Game, evidence: Evidence, sound: Flags) -> Flags:
    """The sound rounds, without those whose missing bids or tricks can have no value."""
    draft, choices = game.draft, evidence.choices(game.rule)
    unknown, possible = game.present & ~evidence.whole, sound.copy()
    impossible = unknown & ~choices.any(axis=2)
    for row in np.flatnonzero(unknown.any(axis=1) & sound).tolist():
        options = evidence.options(choices, row)
        possible[row] = not impossible[row].any() and adds_up(options, game.cards[row])
    rows = np.flatnonzero(sound & ~possible).tolist()
    while rows:
        row = rows.pop(0)
        seats = np.flatnonzero(impossible[row]).tolist()
        if rows[:1] == [row + 1] and (miscopied := _miscopied(game, evidence, row)):
            rows, seats = rows[1:], miscopied
        for seat in seats:
            _impossible(game, evidence, row, seat)
        if not seats:
            cells = draft.span(row, np.flatnonzero(game.present[row]), "hit", *SCORES, "bid")
            draft.doubt("sheets.contradiction", row, None, cells, count=int(game.cards[row]))
    return possible


def _impossible(game: Game, evidence: Evidence, row: int, seat: int) -> None:
    """Note a score that cannot be, with those that the rest of the round leaves for it."""
    role = "points" if "points" in game.draft.written else "total"
    cell, written = game.draft.cell(row, seat, role, "bid"), getattr(game, role)[row, seat]
    due = _scores_left(game, evidence, row, seat) - evidence.score[row, seat] + written
    fitting = sorted({int(n) for n in due[known(due)]} - {written}, key=lambda n: abs(n - written))
    doubt = partial(game.draft.doubt, row=row, seat=seat, cell=cell)
    if len(fitting) == 1:
        doubt(f"sheets.{role}_slip", total=int(written), expected=fitting[0])
    elif fitting:
        listed = ", ".join(map(str, fitting[:_MOST_NAMED]))
        doubt("sheets.one_of_these", total=int(written), expected=listed)
    else:
        doubt("sheets.impossible_score")


def _scores_left(game: Game, evidence: Evidence, row: int, seat: int) -> Floats:
    """What a player can have scored, going by all but their own score."""
    if game.rule is None:
        return np.array([])
    free, choices = evidence.choices(), evidence.choices(game.rule)
    doubted = ~np.asarray(choices.any(axis=2))
    doubted[row, seat] = True
    options = evidence.options(np.where(doubted[..., None], free, choices), row)
    left = narrowed(options, game.cards[row])[seat] if known(evidence.bid)[row, seat] else []
    scores: Floats = evidence.scores(game.rule)[row, seat, left or free[row, seat]]
    return scores


def _miscopied(game: Game, evidence: Evidence, row: int) -> list[int]:
    """The seat whose one wrong total would explain that this round and the next are impossible."""
    if game.rule is None or "points" in game.draft.written:
        return []
    for seat in np.flatnonzero(evidence.testable[row] & evidence.testable[row + 1]).tolist():
        for right in np.unique(evidence.scores(game.rule)[row, seat]):
            score = evidence.score.copy()
            score[row : row + 2, seat] += np.array([1, -1]) * (right - score[row, seat])
            choices = replace(evidence, score=score).choices(game.rule)
            if all(adds_up(evidence.options(choices, n), game.cards[n]) for n in (row, row + 1)):
                return [seat]
    return []


def with_cells(draft: Draft) -> list[Finding]:
    """A draft's findings, each with the cells of its round or of its player in that round."""
    cells = defaultdict[tuple[int | None, str | None], dict[str, None]](dict)
    for (_, row, seat), cell in draft.cells.items() if draft.findings else ():
        for player in (None, draft.players[seat]):
            cells[draft.hands[row].number, player][cell] = None
    findings = []
    for found in draft.findings:
        own = [found.cell] if found.cell and ":" not in found.cell.rpartition("!")[2] else []
        about = cells[found.round, found.player] if found.kind == "slip" else {}
        findings.append(replace(found, cells=found.cells or (*dict.fromkeys([*own, *about]),)))
    return findings


def check_finals(game: Game) -> None:
    """Hold a row of final totals against the sums of the rounds."""
    finals, totals = game.finals(), game.points.sum(axis=0).astype(int).tolist()
    wrong = [seat for seat in finals if totals[seat] not in finals[seat]]
    last = int(np.flatnonzero(game.present.any(axis=1))[-1])
    for seat in wrong:
        total, cell = next(iter(finals[seat].items()))
        if len(wrong) > max(1, len(finals) / 2):  # so many slips are rather another rule
            game.draft.doubt("sheets.finals_differ", last, None, cell)
            return
        game.draft.doubt("sheets.final_slip", last, seat, cell, total=total, expected=totals[seat])
