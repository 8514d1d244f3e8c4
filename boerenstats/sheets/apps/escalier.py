"""The JSON and CSV exports of L'Escalier (github.com/mayerwin/Escalier-Oh-Hell-Score-Keeper)."""

from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from boerenstats.scoring.dates import date_in
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import clean_label, whole, yes_or_no
from boerenstats.sheets.apps.save import Result, Save, SavedRound, day_of

NAME = "Escalier"
_OVER = ("played", "skipped")


class _Line(NamedTuple):
    """A row of the CSV. Its headings are in the app's language, and its statuses are not."""

    round: str
    cards: str
    status: str
    dealer: str
    opens: str
    player: str
    bid: str
    tricks: str
    adjustment: str
    points: str
    total: str


def recognises(plain: dict[str, Any]) -> bool:
    """The export names its app."""
    return NAME in str(plain.get("app"))


def convert(plain: dict[str, Any]) -> Save:
    """Its rounds count once their status is "played". Only a button sets `finished`."""
    game, rule = plain["game"], plain["game"]["scoring"]
    players = sorted(plain["players"], key=lambda player: whole(player["seat"], "seat"))
    written = [player["name"] for player in players]
    names = dict(zip(written, clean_names(written), strict=True))
    made, per_trick, per_off = (whole(rule[key], key) for key in ("ptsBid", "ptsTrick", "ptsMiss"))
    strict = yes_or_no(rule.get("strict", False), "strict")
    played_out = all(hand["status"] in _OVER for hand in plain["rounds"])
    others = [hand for hand in plain["rounds"] if hand["status"] != "played"]
    return Save(
        totals={names[p["name"]]: whole(p["total"], "total") for p in players},
        starts={names[p["name"]]: whole(p.get("carryIn") or 0, "carryIn") for p in players},
        rounds=[_round(hand, names) for hand in plain["rounds"] if hand["status"] == "played"],
        left_out=[whole(hand["number"], "number") for hand in others if _has_tricks(hand)],
        finished=yes_or_no(game["finished"], "finished") or played_out,
        date=day_of(game.get("created")),
        label=clean_label(game.get("name")),
        scoring=_rule(made, per_trick, per_off, strict),
    )


def _rule(made: int, per_trick: int, per_off: int, strict: bool) -> Scoring:
    return Scoring(f"{made} + {per_trick}t / {per_trick if strict else 0}t - {per_off}d")


def _has_tricks(hand: dict[str, Any]) -> bool:
    return any(line.get("tricks") for line in hand.get("results") or ())


def _round(hand: dict[str, Any], names: dict[str, str]) -> SavedRound:
    clean_names(line["player"] for line in hand["results"])  # which refuses one who is there twice
    results, credits = {}, {}
    for line in hand["results"]:
        player = names[line["player"]]
        if yes_or_no(line["satOut"], "satOut"):
            credits[player] = whole(line.get("points") or 0, "points")
        else:
            points, bid, tricks = (whole(line[key], key) for key in ("points", "bid", "tricks"))
            adjustment = whole(line.get("adjustment") or 0, "adjustment")
            results[player] = Result(points, bid, bid == tricks, tricks, adjustment)
    number, cards = (whole(hand[key], key) for key in ("number", "cards"))
    dealer, opener = (names[hand[key]] if hand.get(key) else None for key in ("dealer", "opens"))
    return SavedRound(number, cards, hand.get("trump"), dealer, opener, results, credits)


def from_csv(rows: list[list[str]], title: str) -> Save | None:
    """The game in these cells, if they are just as the app writes them. A `title` may date it."""
    if len(rows) < 2 or len(rows[0]) != len(_Line._fields) or rows[0][0].isdigit():
        return None
    lines = [_Line(*row) for row in rows[1:]]
    if any(line.status == "played" for line in lines):
        with suppress(ValueError, LookupError):
            return _of_lines(lines, title)
    return None


def _of_lines(lines: list[_Line], title: str) -> Save:
    written = list(dict.fromkeys(line.player for line in lines if line.player))
    names = dict(zip(written, clean_names(written), strict=True))
    hands = [list(own) for _, own in groupby(lines, lambda line: line.round)]
    numbers = [int(hand[0].round) for hand in hands]
    if numbers != sorted(numbers):
        raise ValueError("these are several games")
    played = [hand for hand in hands if any(line.status == "played" for line in hand)]
    rounds = [_round(_as_in_json(hand), names) for hand in played]
    counted = [line for hand in played for line in hand if line.total]
    starts = {names[n.player]: int(n.total) - int(n.points or 0) for n in reversed(counted)}
    totals = dict.fromkeys(names.values(), 0) | {names[n.player]: int(n.total) for n in counted}
    dated = date_in(title)
    return Save(
        totals=totals,
        starts=starts,
        rounds=rounds,
        left_out=[],
        finished=all(line.status in (*_OVER, "sat_out") for line in lines),
        date=dated.read(None) if dated and len(set(dated.days) - {None}) == 1 else None,
        scoring=_rule_of([result for hand in rounds for result in hand.results.values()]),
    )


def _as_in_json(hand: list[_Line]) -> dict[str, Any]:
    results = [
        {"player": line.player, "satOut": line.status == "sat_out"}
        | {key: int(text) for key, text in list(line._asdict().items())[6:] if text}
        for line in hand
    ]
    first = hand[0]
    about = {"number": int(first.round), "cards": int(first.cards), "results": results}
    return about | {"dealer": first.dealer, "opens": first.opens}


def _rule_of(results: list[Result]) -> Scoring | None:
    """The app's settings, if just one choice of them gives all of these points."""
    bid, tricks = np.array([(result.bid, result.tricks) for result in results]).T
    scores, rules = np.array([result.points - result.adjustment for result in results]), []
    for strict in (False, True):
        terms = np.column_stack(
            [bid == tricks, tricks * ((bid == tricks) | strict), -abs(bid - tricks)]
        )
        solved, _, rank, _ = np.linalg.lstsq(terms, scores, rcond=None)
        if rank == len(solved) and (terms @ solved.round() == scores).all():
            made, per_trick, per_off = map(round, solved)
            rules.append(_rule(made, per_trick, per_off, strict))
    return rules[0] if len(set(rules)) == 1 else None
