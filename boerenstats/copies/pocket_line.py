"""The line in which the pocket pad sends a whole game. It is a stored format: never change it.

A line is "bspad", the format's version, and one large number in base 62. So it has letters and
digits alone, which no chat app formats or cuts a link at. As in an IBAN, the number leaves 1 when
divided by a prime. The quotient, in binary and after its leading 1, is the game as `SHAPE` has it.
"""

import datetime as dt
import re
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import reduce
from itertools import islice
from typing import Any, Self

from boerenstats.scoring import formula
from boerenstats.scoring.dealing import dealt_by
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Adjustment, Entry, Facts, Round
from boerenstats.scoring.limits import check_new_names, check_storable
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.points import parts_of
from boerenstats.scoring.rule_text import write_rule
from boerenstats.scoring.rules import Rules, check_deck, check_table_size, clean_hands

START, VERSION = "bspad", "1"
LINE = re.compile(rf"{START}\d[0-9A-Za-z]*")
DIGITS, PRIME = string.digits + string.ascii_uppercase + string.ascii_lowercase, 2**32 - 5
LONGEST = 30_000  # characters; twelve players need half of that for the longest game

# How a value is written, by its shape:
#   k                a number n from 0: n + 2**k in binary, after a 0 for each digit over k + 1
#   "signed"         0, -1, 1, -2, … as the numbers 0, 1, 2, 3, … of shape 1
#   "text"           its UTF-8 bytes, as a list of shape 7
#   ("one of", …)    its place among these, of shape 0
#   ("list", shape)  its length, of shape 0, and then its items
#   ("each", shape)  an item for each of the seats
#   {name: shape}    these in turn
_FLAG = ("one of", False, True)
_TRUMP = ("one of", None, "clubs", "diamonds", "hearts", "spades", "none")
_CASE = ("one of", "made", "missed", "zero", "missed zero", "overbid", "underbid")
_LETTER = ("one of", "t", "d", "b", "x", "cards", "players", "d(d+1)/2")
_TERM = {"factor": "signed", "letters": ("list", _LETTER)}
_SEATS = ("list", 2)  # some of them, counted from 0
_RULES = {
    "scoring": ("list", {"case": _CASE, "terms": ("list", _TERM)}),
    "double": _TRUMP,
    "schedule": ("one of", "up", "down", "up-down", "down-up", None),  # None: the game's hands
    "max_cards": 2,  # 0 for none
    "hook": 0,  # from this size of hand; 0 for never
    "decks": 1,
    "largest_times": ("one of", 1, 2, 3, "players"),
    "odd_only": _FLAG,
    "no_trump_middle": _FLAG,
    "forehead": _FLAG,
    "misdeal_penalty": 3,
    "trumps": ("list", _TRUMP),
    "deck": 6,
    "whole_deck": _FLAG,
    "void_tricks": 0,
    "dealer_first": _FLAG,
    "tie_break": ("one of", None, "made", "last round"),
}
_ROUND = {
    "dealer": 2,
    "trump": _TRUMP,  # as it was turned; None where the hand has one
    "out": _SEATS,  # who is not dealt in
    "bids": ("each", 1),  # 0 for whoever has none
    "tricks": ("each", 1),
    "extras": ("list", "signed"),  # by seat; empty if none was typed
}
SHAPE = {
    "id": ("list", 32),  # its two halves
    "day": 15,  # since 1970
    "time": 31,  # of the last change, in Unix seconds. Phones' clocks differ, so it orders nothing.
    "version": ("list", {"copy": 24, "changes": 8}),  # how many each phone's copy has made
    "seats": ("list", "text"),
    "rules": _RULES,
    "hands": ("list", {"cards": 3, "hook": _FLAG, "trump": _TRUMP}),  # as planned at the start
    "rounds": ("list", _ROUND),  # while it is being played, the last is under way
    "to_bid": _SEATS,  # who has no bid yet in that round
    "to_take": _SEATS,  # and who has no tricks
    "away": _SEATS,
    "adjustments": ("list", {"seat": 2, "points": "signed", "round": 3}),  # 0 for no round yet
    "status": ("one of", "playing", "finished", "abandoned"),
}
Plain = dict[str, Any]


class LineError(RuleError):
    """A line was cut or changed, or is of a later format."""


@dataclass(frozen=True)
class Sent:
    """A game as one line has it."""

    line: str
    facts: Facts = field(compare=False)
    changed: float = field(compare=False)
    version: Mapping[int, int] = field(compare=False)

    @classmethod
    def of(cls, line: str) -> Self:
        """Read a line. Anyone can have written it, so all is checked."""
        if not line.startswith(START + VERSION):
            raise LineError("pocket.newer")
        try:
            game = _Bits(line.removeprefix(START + VERSION)).game()
            version = {one["copy"]: one["changes"] for one in game["version"]}
            return cls(line, _facts(game), float(game["time"]), version)
        except (ValueError, LookupError, OverflowError):
            raise LineError("pocket.damaged") from None

    def knows(self, other: Self) -> bool:
        """Whether this is the other, or came of it. Where two phones each went on, neither does."""
        ahead = (self.version.get(copy, 0) >= n for copy, n in other.version.items())
        return self.facts.id == other.facts.id and all(ahead)


def rules_as_sent(rules: Rules) -> Plain | None:
    """The rules as a line holds them; None if it cannot."""
    plain = {option.name: getattr(rules, option.name) for option in fields(rules)}
    hands = [] if isinstance(rules.schedule, str) else list(rules.schedule)
    plain |= {"max_cards": rules.max_cards or 0, "hook": int(rules.hook)}
    plain |= {"schedule": None if hands else rules.schedule, "double": rules.scoring.double}
    plain["scoring"] = [
        {"case": case, "terms": [{"factor": n, "letters": term} for term, n in terms.items()]}
        for case, terms in parts_of(rules.scoring).items()
    ]
    plain = {name: plain[name] for name in _RULES}
    return plain if _rules(plain, hands) == rules else None


class _Bits:
    """The bits of a line, read from the front."""

    def __init__(self, digits: str) -> None:
        number = reduce(lambda n, digit: n * len(DIGITS) + DIGITS.index(digit), digits[:LONGEST], 0)
        _require(number % PRIME == 1 and len(digits) <= LONGEST)
        self._bits: Iterator[str] = iter(f"{number // PRIME:b}"[1:])
        self._game: Plain = {}

    def game(self) -> Plain:
        for name, shape in SHAPE.items():
            self._game[name] = self._read(shape)
        _require(next(self._bits, None) is None)
        return self._game

    def _read(self, shape: Any) -> Any:
        match shape:
            case int(order):
                while not self._take(1):
                    order += 1
                return (1 << order) + self._take(order) - (1 << shape)
            case "signed":
                half, is_negative = divmod(self._read(1), 2)
                return -half - 1 if is_negative else half
            case "text":
                return bytes(self._read(("list", 7))).decode()
            case ("one of", *values):
                return values[self._read(0)]
            case (kind, item):
                count = self._read(0) if kind == "list" else len(self._game["seats"])
                return [self._read(item) for _ in range(count)]
        return {name: self._read(part) for name, part in shape.items()}

    def _take(self, count: int) -> int:
        bits = "".join(islice(self._bits, count))
        _require(len(bits) == count)
        return int(bits or "0", 2)


def _facts(game: Plain) -> Facts:
    (high, low), seats = game["id"], clean_names(game["seats"])
    hands = clean_hands(hand["cards"] for hand in game["hands"])
    rules, playing = _rules(game["rules"], list(hands)), game["status"] == "playing"
    check_new_names(seats)
    check_deck(rules, hands, check_table_size(len(seats)))
    about = Facts(
        id=(high.to_bytes(4) + low.to_bytes(4)).hex(),
        rules=rules,
        seats=seats,
        date=dt.date(1970, 1, 1) + dt.timedelta(game["day"]),
        away=frozenset(seats[seat] for seat in game["away"]),
        status=game["status"],
    )
    count = len(game["rounds"])
    rounds = [_round(about, game, at, playing and at == count - 1) for at in range(count)]
    current = rounds.pop() if playing else None
    adjustments = tuple(
        Adjustment(seats[one["seat"]], one["points"], one["round"] or None)
        for one in game["adjustments"]
    )
    _require(all(not a.round or a.player in rounds[a.round - 1].players for a in adjustments))
    _require(rounds or game["status"] != "finished")
    _require(not (current and current.complete("tricks")))
    check_table_size(len(about.present))
    later = hands[count:] if playing else ()
    facts = replace(
        about, rounds=tuple(rounds), current=current, later=later, adjustments=adjustments
    )
    check_storable(facts)
    return facts


def _round(facts: Facts, game: Plain, at: int, is_current: bool) -> Round:
    played, hand, entries = game["rounds"][at], game["hands"][at], []
    for seat, player in enumerate(facts.seats):
        bid = None if is_current and seat in game["to_bid"] else played["bids"][seat]
        tricks = None if is_current and seat in game["to_take"] else played["tricks"][seat]
        extra = played["extras"][seat] if played["extras"] else 0
        is_noted = facts.has_extras and (extra or not is_current)
        if seat not in played["out"]:
            entries.append(Entry(player, bid=bid, tricks=tricks, extra=extra if is_noted else None))
    check_table_size(len(entries))
    trump = hand["trump"] or played["trump"]
    undealt = Round(at + 1, tuple(entries), hand["cards"], trump, hand["hook"])
    return dealt_by(facts, undealt, facts.seats[played["dealer"]])


def _rules(plain: Plain, hands: list[int]) -> Rules:
    options = dict(plain)
    parts = {
        part["case"]: formula.added(*({tuple(t["letters"]): t["factor"]} for t in part["terms"]))
        for part in plain["scoring"]
    }
    double = options.pop("double")
    options["scoring"] = write_rule(parts) + (f" / double {double}" if double else "")
    options["schedule"] = plain["schedule"] or hands
    options["max_cards"] = plain["max_cards"] or None
    options["hook"] = plain["hook"] if plain["hook"] > 1 else bool(plain["hook"])
    return Rules(**options)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
