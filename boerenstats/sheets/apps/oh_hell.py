"""A saved game of Oh-Hell (github.com/rickytann14/Oh-Hell): bids, made or set, and points."""

from typing import Any

from boerenstats.scoring.names import clean_names
from boerenstats.scoring.validation import whole, yes_or_no
from boerenstats.sheets.apps.save import Result, Save, SavedRound, day_of

NAME = "Oh-Hell"


def recognises(plain: dict[str, Any]) -> bool:
    """A save does not name its app, but its rounds have `playerData`."""
    hands = plain.get("rounds")
    return isinstance(hands, list) and any(isinstance(h, dict) and "playerData" in h for h in hands)


def convert(plain: dict[str, Any]) -> Save:
    """Its rounds count once they are `scored`. The points depend on stakes, and are kept.

    The app has no end to a game: it lays out a further round, which then nobody touches.
    """
    names = clean_names(player["name"] for player in plain["players"])
    totals = [whole(player["score"], "score") for player in plain["players"]]
    scored = [yes_or_no(hand.get("scored", False), "scored") for hand in plain["rounds"]]
    return Save(
        totals=dict(zip(names, totals, strict=True)),
        starts={},
        rounds=[_round(at + 1, h, names) for at, h in enumerate(plain["rounds"]) if scored[at]],
        left_out=[at + 1 for at, counts in enumerate(scored) if not counts and True in scored[at:]],
        finished=scored[-1] or not any(map(_touched, plain["rounds"][-1]["playerData"])),
        date=day_of(plain.get("createdAt") or plain.get("savedAt")),
    )


def _touched(line: dict[str, Any]) -> bool:
    return any(line.get(key) for key in ("bid", "gotSet", "deferred"))


def _round(number: int, hand: dict[str, Any], names: tuple[str, ...]) -> SavedRound:
    results, credits = {}, {}
    for seat, line in enumerate(hand["playerData"]):  # a late joiner may have no line yet
        if yes_or_no(line.get("participating", True), "participating"):
            bid, made = whole(line["bid"], "bid"), not yes_or_no(line["gotSet"], "gotSet")
            points = whole(line["score"], "score")
            results[names[seat]] = Result(points, bid, made, bid if made else None)
        else:
            credits[names[seat]] = whole(line.get("score") or 0, "score")
    deals = whole(hand["dealerIndex"], "dealerIndex", 0, len(names) - 1)
    in_seating_order = not any(line.get("deferred") for line in hand["playerData"])
    dealer, opener = names[deals], names[(deals + 1) % len(names)] if in_seating_order else None
    cards = whole(hand["handSize"], "handSize")
    return SavedRound(number, cards, hand.get("trumpSuit"), dealer, opener, results, credits)
