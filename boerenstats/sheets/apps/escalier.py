"""The JSON export of L'Escalier (github.com/mayerwin/Escalier-Oh-Hell-Score-Keeper)."""

from typing import Any

from boerenstats.scoring.names import clean_names
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import clean_label, whole, yes_or_no
from boerenstats.sheets.apps.save import Result, Save, SavedRound, day_of

NAME = "Escalier"


def recognises(plain: dict[str, Any]) -> bool:
    """The export names its app."""
    return NAME in str(plain.get("app"))


def convert(plain: dict[str, Any]) -> Save:
    """Its rounds count once their status is "played"."""
    game, rule = plain["game"], plain["game"]["scoring"]
    players = sorted(plain["players"], key=lambda player: whole(player["seat"], "seat"))
    written = [player["name"] for player in players]
    names = dict(zip(written, clean_names(written), strict=True))
    made, per_trick, per_off = (whole(rule[key], key) for key in ("ptsBid", "ptsTrick", "ptsMiss"))
    others = [hand for hand in plain["rounds"] if hand["status"] != "played"]
    return Save(
        totals={names[p["name"]]: whole(p["total"], "total") for p in players},
        starts={names[p["name"]]: whole(p.get("carryIn") or 0, "carryIn") for p in players},
        rounds=[_round(hand, names) for hand in plain["rounds"] if hand["status"] == "played"],
        left_out=[whole(hand["number"], "number") for hand in others if _has_tricks(hand)],
        finished=yes_or_no(game["finished"], "finished"),
        date=day_of(game.get("created")),
        label=clean_label(game.get("name")),
        scoring=Scoring(made=made, made_per_trick=per_trick, missed_per_off=-per_off),
    )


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
