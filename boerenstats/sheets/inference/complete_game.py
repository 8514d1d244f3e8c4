"""Takes played games, and gives each its rule, the numbers that are certain, and all its points.

cards  player  bid  hit  points
2      Anna    1    yes  12         she took 1 trick, as she bid
2      Bram    0    no   -2         so he took the other
"""

from dataclasses import replace

import numpy as np

from boerenstats.scoring.checks import void_tricks_from
from boerenstats.scoring.points import Scoring
from boerenstats.sheets.errors import LonePlayer, NoGameError, SheetError
from boerenstats.sheets.inference.played_rounds import Game, played_game
from boerenstats.sheets.inference.possible_tricks import narrowed
from boerenstats.sheets.inference.scoring_rule import KNOWN_RULES, detect
from boerenstats.sheets.layouts.draft import Draft, Flags, either, known
from boerenstats.text import Message, Words, progress

_MAKE_A_SCORE = ("total", "points", "bid", "tricks")
_MOST_UNSCORED = 1 / 5  # of the entries are gaps; more means that the sheet cannot be scored


def games_of(drafts: list[Draft], scoring: Scoring | None) -> list[Game]:
    """The games of one table that had two or more players, each with its rule."""
    for roles in (draft.written.keys() for draft in drafts):
        if not (roles & {"points", "total"} or ("bid" in roles and roles & {"tricks", "hit"})):
            raise SheetError("sheets.too_little")
    games = _with_company(list(map(played_game, drafts)))
    _find_rules([game for game in games if known(game.written).any()], scoring)
    for game in games:
        if not known(game.written).any():
            stated = _rule_of_finals(game, scoring) or scoring
            game.rule, game.assumed = stated or Scoring(), stated is None
        if len(game.cards) > 1:
            _take_starting_scores(game)
    return games


def _with_company(played: list[Game]) -> list[Game]:
    games = [game for game in played if game.present.any(axis=0).sum() > 1]
    if not games:
        raise NoGameError("sheets.nothing_played")
    for alone in (game.draft for game in played if game.present.any(axis=0).sum() == 1):
        cells = tuple(alone.cells.values())
        found = LonePlayer(Message("sheets.alone"), alone.hands[0].cell or cells[0], cells=cells)
        games[0].draft.findings.append(found)
    for lost in (game.draft for game in played if game.present.any(axis=0).sum() <= 1):
        told = [f for f in lost.findings if f.kind == "notice" or f in lost.unreadable.values()]
        games[0].draft.findings += [replace(f, cells=(f.cell or "",)) for f in told]
    return games


def _find_rules(games: list[Game], scoring: Scoring | None) -> None:
    fits, previous = [], None
    for game in progress(games, Words()("sheets.reading")):
        fits.append(detect(game.evidence(), (scoring, previous)) if game.draft.has_counts else None)
        previous = fits[-1].rule if fits[-1] else previous
    # Among games under a rule that we cannot state, one that nearly fits does so by chance.
    wary = fits.count(None) > len(fits) / 2
    for game, fit in zip(games, fits, strict=True):
        if fit and not (wary and (fit.slips or fit.rule not in KNOWN_RULES)):
            game.rule = fit.rule
        elif known(game.written + np.fmax(game.bid, game.tricks)).any():
            game.inexpressible = True
        else:
            game.rule = scoring


def _rule_of_finals(game: Game, scoring: Scoring | None) -> Scoring | None:
    """The rule that gives the most final totals, if those are several, and all or all but one."""
    finals, right = game.finals(), dict[Scoring, int]()
    for rule in filter(None, (scoring, *KNOWN_RULES)) if finals else ():
        totals = np.nansum(game.by_rule(rule) + game.adjustment, axis=0)
        right[rule] = sum(totals[seat] in theirs for seat, theirs in finals.items())
    fitting = [rule for rule, count in right.items() if count > 1 and count >= len(finals) - 1]
    return scoring if scoring in fitting else max(fitting, key=right.__getitem__, default=None)


def _take_starting_scores(game: Game) -> None:
    """What a first total has over the first score is a starting score, where it can be no slip.

    That is so for a late joiner, and where the points are written too and follow the rule.
    """
    due, first = game.by_rule(), game.present.argmax(axis=0)
    for seat, row in enumerate(first):
        at = row, seat
        start = np.nan_to_num(game.steps[at] - either(game.points, due)[at] - game.adjustment[at])
        carried = (game.steps == game.points)[row + 1 : row + 2, seat].any()
        if row > first.min() or (carried and game.points[at] == due[at] + game.adjustment[at]):
            game.adjustment[at] += start
            game.points[at] += start


def void_tricks_in(games: list[Game]) -> int:
    """How many tricks a round may lack by a house rule, going by all the games of one table."""
    shortfalls = [game.cards - np.where(game.present, game.tricks, 0).sum(axis=1) for game in games]
    return void_tricks_from(np.concatenate(shortfalls))


def fill_in(game: Game, sound: Flags) -> None:
    """Fill in a bid, tricks, or made or missed, where only one value is left.

    In a round that holds together its sum counts too. In a round with a slip, only a player's own
    cells count, and nothing follows for whoever made the slip.
    """
    draft, evidence = game.draft, game.evidence()
    choices, unknown = evidence.choices(game.rule), known(evidence.given) & ~evidence.whole
    for row in np.flatnonzero(unknown.any(axis=1)).tolist():
        options, blamed = evidence.options(choices, row), _blamed(game, sound, row)
        if sound[row] and (evidence.present[row] == game.present[row]).all():
            options = narrowed(options, game.cards[row])
        for seat in np.flatnonzero(unknown[row]).tolist():
            has_bid, given = not np.isnan(evidence.bid[row, seat]), evidence.given[row, seat]
            left = options[seat] if has_bid else np.flatnonzero(choices[row, seat]).tolist()
            if draft.players[seat] in blamed or not left:
                continue
            if len(left) == 1 and (sound[row] or blamed):
                (game.tricks if has_bid else game.bid)[row, seat] = left[0]
            elif left == [given] or given not in left:
                game.hit[row, seat] = given in left


def _blamed(game: Game, sound: Flags, row: int) -> set[str]:
    """Whose slip spoils a round. A miscopied total spoils the round after it too."""
    if sound[row]:
        return set()
    rounds = [hand.number for hand in game.draft.hands[max(row - 1, 0) : row + 1]]
    return {f.player for f in game.draft.findings if f.player and f.round in rounds}


def add_up(game: Game) -> None:
    """Give every entry its points, such that each running total on the sheet is kept."""
    draft, points = game.draft, either(game.written, game.by_rule() + game.adjustment)
    gaps = np.argwhere(game.present & np.isnan(points) & np.isnan(game.total)).tolist()
    most = max(len(draft.players), _MOST_UNSCORED * game.present.sum())
    if len(gaps) > most and not known(game.written).any():
        row, seat = gaps[0]
        raise SheetError("sheets.cannot_score", cell=draft.cell(row, seat, "hit", "tricks", "bid"))
    for row, seat in gaps:
        if (row, seat) not in draft.unreadable:
            blank = (role for role in _MAKE_A_SCORE if np.isnan(draft[role][row, seat]))
            draft.doubt("sheets.no_score", row, seat, draft.cell(row, seat, *blank, "bid"))
    game.points = np.where(game.present, either(points, game.adjustment), 0)
    for row, totals in enumerate(game.total):
        game.points[row] = either(totals - game.points[:row].sum(axis=0), game.points[row])
