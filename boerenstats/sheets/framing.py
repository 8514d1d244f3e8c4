"""The games that were found in a file, as a rounds frame with their ids, dates and findings."""

import datetime as dt
from collections import Counter
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np

from boerenstats.scoring.frame import in_playing_order, rounds_frame
from boerenstats.scoring.game_ids import fingerprint, sheet_id
from boerenstats.scoring.names import name_key
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import LARGEST_NUMBER, clean_label
from boerenstats.sheets import limits
from boerenstats.sheets.cells.captions import Caption, caption_of
from boerenstats.sheets.cells.dates import date_of_title, day_order
from boerenstats.sheets.cells.grid import Grid
from boerenstats.sheets.combining import Reading
from boerenstats.sheets.errors import Finding, SheetError, finding
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.options import Options
from boerenstats.sheets.tables import Found

_HEADING_ROWS = 50  # in which a sheet shows its language


def reading_of(found: Found, grids: list[Grid], name: str, options: Options) -> Reading:
    """The games of the file with this name."""
    games = found.games
    limits.check_names({player for game in games for player in game.draft.players})
    texts = (text for grid in grids for row in grid.rows[:_HEADING_ROWS] for text in row)
    dates = [game.draft.dated or date_of_title(PurePath(name).stem) for game in games]
    dayfirst, doubts = day_order(filter(None, dates), options.dayfirst, texts)
    findings, listed = found.findings + doubts, dict[str, dict[str, str | None]]()
    tables, copies, assumed = [], Counter[object](), set()
    for game, own, dated in zip(games, _own_numbers(games), dates, strict=True):
        draft, day = game.draft, dated.read(dayfirst) if dated else None
        columns = _columns(game, day)
        keys = map({player: name_key(player) for player in draft.players}.get, columns["player"])
        lines: Any = zip(columns["round"], keys, map(int, columns["points"]), strict=True)
        copies[(mark := fingerprint(lines)), day] += 1
        game_id = own or sheet_id(mark, day, copies[mark, day])
        tables.append(columns | {"game": [game_id] * len(columns["round"])})
        if game.assumed:
            assumed.add(game_id)
        if draft.totals_only:
            seats = enumerate(map(name_key, draft.players))
            listed[game_id] = {who: draft.cell(0, seat, "points") for seat, who in seats}
        in_order = sorted(draft.findings, key=lambda slip: slip.round or 0)
        findings += [replace(slip, game=game_id) for slip in in_order]
    rounds = rounds_frame(
        {key: [value for table in tables for value in table[key]] for key in tables[0]}
    )
    findings += _about_rules(games, options.scoring)
    files = [name] if assumed else []
    return Reading(in_playing_order(rounds), findings, files, listed=listed, assumed_games=assumed)


def _own_numbers(games: list[Game]) -> list[str | None]:
    """The number that a sheet gives each game, unless it gives that to another game too."""
    captions = (caption_of(game.draft.name or "") or Caption() for game in games)
    numbers = [caption.number if caption.game is None else caption.game for caption in captions]
    times = Counter(numbers)
    return [str(n) if n is not None and times[n] == 1 else None for n in numbers]


def _columns(game: Game, day: dt.date | None) -> dict[str, list[Any]]:
    """What a game knows of the rounds frame, but for its id."""
    if max(abs(game.points).max(), abs(game.points.cumsum(axis=0)).max()) > LARGEST_NUMBER:
        raise SheetError("sheets.no_game")
    draft, (rows, seats) = game.draft, np.nonzero(game.present)
    hands, players = [draft.hands[row] for row in rows], [draft.players[seat] for seat in seats]
    numbers = {
        "cards": game.cards[rows],
        "bid": game.bid[rows, seats],
        "tricks": game.tricks[rows, seats],
        "written_hit": game.hit[rows, seats],
        "adjustment": game.adjustment[rows, seats],
        "points": game.points[rows, seats],
        "table_size": game.present.sum(axis=1)[rows],
        "placed": game.present[rows[-1], seats],  # `rounds_frame` adds those who left late
    }
    of_the_game = {
        "date": day and np.datetime64(day, "us"),
        "label": clean_label(draft.label),
        "scoring": game.rule and str(game.rule),
        "finished": draft.finished,
    }
    return {
        "round": [hand.number for hand in hands],
        "trump": [hand.trump for hand in hands],
        "player": players,
        "dealer": [h.dealer and h.dealer == p for h, p in zip(hands, players, strict=True)],
        **{name: values.tolist() for name, values in numbers.items()},
        **{name: [value] * len(rows) for name, value in of_the_game.items()},
    }


def _about_rules(games: list[Game], given: Scoring | None) -> list[Finding]:
    notices = []
    if count := sum(game.inexpressible for game in games):
        notices.append(finding("sheets.unknown_rule", kind="notice", count=count))
    if given and (other := next((g.rule for g in games if g.rule not in (None, given)), None)):
        notices.append(finding("sheets.other_rule", kind="notice", rule=rule_name(other)))
    return notices


def rule_name(rule: Scoring) -> str:
    """A rule as a user would pass it."""
    return rule.name or str(rule)
