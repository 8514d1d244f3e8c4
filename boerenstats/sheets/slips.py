"""Checking a game's arithmetic. Each slip is reported once, where it was made."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from boerenstats.scoring.checks import problems_in
from boerenstats.scoring.facts import Entry, Floats, Round
from boerenstats.scoring.rules import CARDS_IN_A_DECK
from boerenstats.sheets.certainty import Evidence, Flags, adds_up, narrowed
from boerenstats.sheets.errors import Finding
from boerenstats.sheets.working import Working

USUAL_DECKS = 2


def check(game: Working) -> Flags:
    """Note every slip in the draft, and tell which rounds hold together."""
    evidence = game.evidence()
    sound = np.ones(len(game.cards), dtype=bool)
    for row in np.flatnonzero(game.present.any(axis=1)):
        sound[row] = not _check_counts(game, int(row))
    _check_deck(game)
    _check_totals(game)
    _check_scores(game, evidence, sound)
    return sound


def _check_counts(game: Working, row: int) -> bool:
    draft, seats = game.draft, np.flatnonzero(game.present[row]).tolist()
    entries = (
        Entry(draft.players[s], bid=_whole(game.bid[row, s]), tricks=_whole(game.tricks[row, s]))
        for s in seats
    )
    number = draft.hands[row].number
    problems = list(problems_in(Round(number, tuple(entries), _whole(game.cards[row]))))
    for problem in problems:
        player, role = (
            problem.fields.get("player"),
            "bid" if problem.key.endswith("bid") else "tricks",
        )
        these = [draft.players.index(player)] if player else seats
        draft.findings.append(Finding(problem, draft.span(row, these, role), number, player))
    return bool(problems)


def _whole(value: Any) -> int | None:
    return None if np.isnan(value) else int(value)


def _check_deck(game: Working) -> None:
    """Big tables shuffle in a second deck. A third, for one round only, is more likely a slip."""
    dealt = np.nan_to_num(game.cards) * game.present.sum(axis=1)
    decks = np.ceil(dealt / CARDS_IN_A_DECK)
    row = int(decks.argmax())
    if decks[row] > USUAL_DECKS and (decks == decks[row]).sum() == 1:
        fields = {
            "dealt": int(dealt[row]),
            "decks": int(decks[row]) - 1,
            "cards": int(game.cards[row]),
        }
        game.draft.doubt(
            "sheets.deck_too_small", row, None, game.draft.hands[row].cell, "slip", **fields
        )


def _check_totals(game: Working) -> None:
    """Hold the running totals against the points, in a sheet that has both."""
    errors = np.nan_to_num(game.steps - game.points)
    errors[errors == game.adjustment] = 0
    for row, seat in _first_of_each(errors, game.present):
        total = int(game.total[row, seat])
        cell, expected = game.draft.cell(row, seat, "total"), total - int(errors[row, seat])
        game.draft.doubt("sheets.total_slip", row, seat, cell, total=total, expected=expected)


def _first_of_each(errors: Floats, present: Flags) -> Iterator[tuple[int, int]]:
    """The errors, without those that only put a miscopied total right again."""
    undone = set()
    for row, seat in np.argwhere(errors).tolist():
        if (row, seat) not in undone:
            yield row, seat
            following = row + 1 + np.flatnonzero(present[row + 1 :, seat])[:1]
            undone |= {(int(n), seat) for n in following if errors[n, seat] == -errors[row, seat]}


def _check_scores(game: Working, evidence: Evidence, sound: Flags) -> None:
    draft = game.draft
    whole = ~np.isnan(game.bid + game.tricks)
    belied = whole & ~np.isnan(game.hit) & (game.hit != (game.bid == game.tricks))
    for row, seat in np.argwhere(belied).tolist():
        if sound[row]:
            draft.doubt("sheets.hit_slip", row, seat, draft.cell(row, seat, "hit"))
    if game.rule is not None:
        errors = np.nan_to_num(
            np.where(whole, evidence.score - evidence.scores(game.rule)[..., 0], 0)
        )
        # Where the points are miswritten and the total is right, that was noted already.
        errors[np.nan_to_num(game.steps - game.points) == -errors] = 0
        for row in np.flatnonzero(~sound).tolist():
            if np.count_nonzero(errors[row]) == 1:  # the score of the very tricks that are off
                errors[row] = 0
        for row, seat in _first_of_each(errors, game.present):
            _wrong_score(game, row, seat, int(errors[row, seat]))
    _check_open_rounds(game, evidence, sound, game.present & ~whole)


def _wrong_score(game: Working, row: int, seat: int, error: int) -> None:
    role = "total" if np.isnan(game.points[row, seat]) else "points"
    written = int(getattr(game, role)[row, seat])
    cell = game.draft.cell(row, seat, role)
    game.draft.doubt(
        f"sheets.{role}_slip", row, seat, cell, total=written, expected=written - error
    )


def _check_open_rounds(
    game: Working, evidence: Evidence, sound: Flags, open_entries: Flags
) -> None:
    """The rounds in which bids or tricks are missing must still be possible."""
    draft, choices = game.draft, evidence.choices(game.rule)
    impossible = open_entries & ~choices.any(axis=2)
    rows = [
        int(row)
        for row in np.flatnonzero(open_entries.any(axis=1) & sound)
        if impossible[row].any() or not adds_up(evidence.options(choices, row), game.cards[row])
    ]
    sound[rows] = False
    while rows:
        row = rows.pop(0)
        seats = np.flatnonzero(impossible[row]).tolist()
        if rows[:1] == [row + 1] and (miscopied := _miscopied(game, evidence, row)):
            rows.pop(0)
            seats = miscopied
        for seat in seats:
            cell = draft.cell(
                row, seat, *(("total",) if "points" not in draft.roles else ()), "points", "bid"
            )
            draft.doubt("sheets.impossible_score", row, seat, cell)
        if not seats:
            cells = draft.span(
                row, np.flatnonzero(game.present[row]), "hit", "points", "total", "bid"
            )
            draft.doubt("sheets.contradiction", row, None, cells, count=int(game.cards[row]))


def _miscopied(game: Working, evidence: Evidence, row: int) -> list[int]:
    """The seat whose one wrong total would explain that this round and the next are impossible."""
    if game.rule is None or "points" in game.draft.roles:
        return []
    for seat in np.flatnonzero(evidence.testable[row] & evidence.testable[row + 1]).tolist():
        for right in np.unique(evidence.scores(game.rule)[row, seat]):
            score = evidence.score.copy()
            score[row : row + 2, seat] += np.array([1, -1]) * (right - score[row, seat])
            mended = replace(evidence, score=score)
            choices = mended.choices(game.rule)
            if all(
                all(narrowed(mended.options(choices, n), game.cards[n]).values())
                for n in (row, row + 1)
            ):
                return [seat]
    return []


def check_finals(game: Working, totals: Floats) -> None:
    """Hold a row of final totals against the sums of the rounds."""
    claims = final_claims(game)
    wrong = {
        seat: claim for seat, claim in claims.items() if all(n != totals[seat] for n, _ in claim)
    }
    last = int(np.flatnonzero(game.present.any(axis=1))[-1])
    for seat, ((total, cell), *_) in wrong.items():
        if len(wrong) > max(1, len(claims) / 2):
            game.draft.doubt("sheets.finals_differ", last, None, cell)
            return
        game.draft.doubt(
            "sheets.final_slip", last, seat, cell, total=total, expected=int(totals[seat])
        )


def final_claims(game: Working) -> dict[int, list[tuple[int, str]]]:
    """Each seat's final totals with their cells, without the sums of bids, tricks or the like."""
    claims: dict[int, list[tuple[int, str]]] = {}
    others = [m for slot, m in game.draft.written.items() if slot != game.draft.roles.get("points")]
    sums = np.array([np.nansum(m, axis=0) for m in (*others, game.bid == game.tricks)])
    for seat, total, cell in game.draft.finals:
        if total not in sums[:, seat] and game.present[:, seat].any():
            claims.setdefault(seat, []).append((total, cell))
    return claims
