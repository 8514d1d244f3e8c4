"""From drafts to games: find the rule, check, fill in what is certain, and add up."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.points import Scoring
from boerenstats.sheets import slips
from boerenstats.sheets.certainty import Flags, narrowed
from boerenstats.sheets.detection import KNOWN_RULES, detect
from boerenstats.sheets.draft import Draft
from boerenstats.sheets.errors import Finding, NoGameError, SheetError
from boerenstats.sheets.schedules import is_schedule
from boerenstats.sheets.working import Working, working_of
from boerenstats.text import Message


@dataclass(frozen=True)
class Settled:
    """One game's columns of the rounds frame, without its id and date."""

    draft: Draft
    columns: dict[str, NDArray[Any]]
    rule: Scoring | None
    assumed: bool  # the sheet has no points, and nothing says which rule to use
    inexpressible: bool  # its points follow no rule that `Scoring` can state


def settle(drafts: list[Draft], scoring: Scoring | None) -> list[Settled]:
    """The games of one table."""
    worked = [(game, game.present.any(axis=0).sum()) for game in map(working_of, drafts)]
    games = [game for game, players in worked if players > 1]
    if not games:
        raise NoGameError("sheets.nothing_played")
    for alone in (game.draft for game, players in worked if players == 1):
        games[0].draft.findings.append(Finding(Message("sheets.alone"), alone.hands[0].cell))
    for game in games:
        _find_cards(game)
    scored = [game for game in games if not np.isnan(game.written).all()]
    _find_rules(scored, scoring)
    return [_settled(game, scoring) for game in games]


def _find_cards(game: Working) -> None:
    """Without hand sizes, the tricks show them, as long as they keep to a schedule."""
    complete = (game.present == ~np.isnan(game.tricks)).all(axis=1) & game.present.any(axis=1)
    rows = np.flatnonzero(complete)
    if not np.isnan(game.cards).all() or not len(rows):
        return
    sums = np.nansum(game.tricks, axis=1)[rows]
    numbers = np.array([hand.number for hand in game.draft.hands], dtype=float)
    for schedule in (numbers, numbers[-1] + 1 - numbers):
        if (sums == schedule[rows]).mean() >= 0.75:
            game.cards = schedule
            return
    steps = abs(np.diff(sums))
    by_ones = (steps <= 1).sum() >= len(steps) - 2 * max(1, len(steps) // 6)
    for at in range(1, len(rows) - 1):
        between = abs(sums[at + 1] - sums[at - 1]) == 2 == rows[at + 1] - rows[at - 1]
        if between and by_ones and len(rows) > 4 and (steps == 1).mean() > 0.5:
            sums[at] = (sums[at - 1] + sums[at + 1]) / 2
    if (
        is_schedule(sums.astype(int).tolist()) or len(set(sums)) < 3
    ) and 0 < sums.min() <= sums.max() <= 52:
        game.cards[rows] = sums


def _find_rules(games: list[Working], scoring: Scoring | None) -> None:
    fits, previous = [], None
    for game in games:
        fits.append(detect(game.evidence(), (scoring, previous)))
        previous = fits[-1].rule if fits[-1] else previous
    # Among games under a rule that we cannot state, one that nearly fits does so by chance.
    wary = 2 * fits.count(None) > len(fits)
    for game, fit in zip(games, fits, strict=True):
        if fit and not (wary and (fit.slips or fit.rule not in KNOWN_RULES)):
            game.rule = fit.rule
        elif not game.evidence().testable.any():
            game.rule = scoring


def _settled(game: Working, scoring: Scoring | None) -> Settled:
    unscored = bool(np.isnan(game.written).all())
    shown = _rule_of_finals(game, scoring) if unscored else None
    if unscored:
        game.rule = shown or scoring or Scoring()
    _take_starting_scores(game)
    inexpressible = game.rule is None and bool(game.evidence().testable.any())
    _fill_in(game, slips.check(game))
    points = _points(game)
    slips.check_finals(game, points.sum(axis=0))
    assumed = unscored and not (shown or scoring)
    return Settled(game.draft, _columns(game, points), game.rule, assumed, inexpressible)


def _rule_of_finals(game: Working, scoring: Scoring | None) -> Scoring | None:
    """The rule that gives the final totals of a sheet that has no other points."""
    claims = slips.final_claims(game)
    for rule in filter(None, (scoring, *KNOWN_RULES)) if len(claims) > 1 else ():
        totals = np.nansum(_by_rule(game, rule) + game.adjustment, axis=0)
        right = sum(any(n == totals[seat] for n, _ in claim) for seat, claim in claims.items())
        if right >= max(2, len(claims) - 1):
            return rule
    return None


def _by_rule(game: Working, rule: Scoring | None) -> Floats:
    """The score of each entry where the rule gives the same for all that could have happened."""
    if rule is None:
        return game.draft.blank()
    evidence = game.evidence()
    scores = evidence.scores(rule)
    possible = np.where(evidence.choices(), scores, np.nan)
    low, high = np.fmin.reduce(possible, axis=2), np.fmax.reduce(possible, axis=2)
    half_known = ~np.isnan(np.fmax(game.bid, game.tricks)) & (low == high)
    return np.where(
        np.isnan(game.bid + game.tricks), np.where(half_known, low, np.nan), scores[..., 0]
    )


def _take_starting_scores(game: Working) -> None:
    """What a late joiner's first total has over their first score is a starting score."""
    scored = np.where(np.isnan(game.points), _by_rule(game, game.rule), game.points)
    first = game.present.argmax(axis=0)
    for seat in np.flatnonzero(first > first.min()):
        at = first[seat], seat
        start = np.nan_to_num(game.steps[at] - scored[at] - game.adjustment[at])
        game.adjustment[at] += start
        game.points[at] += start


def _fill_in(game: Working, sound: Flags) -> None:
    evidence = game.evidence()
    choices = evidence.choices(game.rule)
    unknown = game.present & np.isnan(game.bid + game.tricks)
    unknown &= ~np.isnan(np.fmax(game.bid, game.tricks))
    for row in np.flatnonzero(sound & unknown.any(axis=1)):
        everyone = bool((evidence.present[row] == game.present[row]).all())
        options = narrowed(evidence.options(choices, row), game.cards[row] if everyone else np.nan)
        for seat in np.flatnonzero(unknown[row]).tolist():
            bids_known = not np.isnan(game.bid[row, seat])
            left = options[seat] if bids_known else np.flatnonzero(choices[row, seat]).tolist()
            given, missing = (game.bid, game.tricks) if bids_known else (game.tricks, game.bid)
            if len(left) == 1:
                missing[row, seat] = left[0]
            elif left and given[row, seat] not in left:
                game.hit[row, seat] = 0


def _points(game: Working) -> Floats:
    """Each entry's points, such that every running total on the sheet is kept."""
    draft = game.draft
    points = np.where(
        np.isnan(game.written), _by_rule(game, game.rule) + game.adjustment, game.written
    )
    unknown = game.present & np.isnan(points) & np.isnan(game.total)
    if (
        unknown.sum() > max(len(draft.players), game.present.sum() / 5)
        and np.isnan(game.written).all()
    ):
        row, seat = np.argwhere(unknown)[0].tolist()
        raise SheetError("sheets.cannot_score", cell=draft.cell(row, seat, "hit", "tricks", "bid"))
    for row, seat in np.argwhere(unknown).tolist():
        if (row, seat) not in draft.unreadable:
            blank = [
                role
                for role in ("total", "points", "bid", "tricks")
                if np.isnan(draft[role][row, seat])
            ]
            draft.doubt("sheets.no_score", row, seat, draft.cell(row, seat, *blank, "bid"))
    points = np.where(game.present, np.where(np.isnan(points), game.adjustment, points), 0)
    running = np.zeros(len(draft.players))
    for row, totals in enumerate(game.total):
        points[row] = np.where(np.isnan(totals), points[row], totals - running)
        running += points[row]
    return points


def _columns(game: Working, points: Floats) -> dict[str, NDArray[Any]]:
    hands, (rows, seats) = game.draft.hands, np.nonzero(game.present)
    players = np.array(game.draft.players, dtype=object)[seats]
    dealers = np.array([hand.dealer for hand in hands], dtype=object)[rows]
    hit = np.where(np.isnan(game.bid + game.tricks), game.hit, game.bid == game.tricks)
    return {
        "round": np.array([hand.number for hand in hands])[rows],
        "cards": game.cards[rows],
        "trump": np.array([hand.trump for hand in hands], dtype=object)[rows],
        "player": players,
        "dealer": np.where(dealers.astype(bool), dealers == players, np.nan),
        "bid": game.bid[rows, seats],
        "tricks": game.tricks[rows, seats],
        "hit": hit[rows, seats],
        "adjustment": game.adjustment[rows, seats],
        "points": points[rows, seats],
        "total": points.cumsum(axis=0)[rows, seats],
    }
