"""What a club takes in: no more than each of its exports can hold, and read back."""

import datetime as dt
from collections.abc import Iterable, Iterator
from operator import attrgetter

from boerenstats.scoring.checks import refuse
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.names import is_printable
from boerenstats.scoring.validation import LARGEST_NUMBER
from boerenstats.text import Message

PLAYERS = 40  # in one game, over all of its rounds
ROUNDS = 500  # in one game
LONGEST_NAME = 100  # of a new player
LONGEST_TEXT = 32_000  # what a cell of a workbook holds, and an earlier release may have stored
FIRST_DAY = dt.date(1900, 3, 1)  # a workbook has no true dates before it
_QUOTED = 40  # characters of a text that a message repeats
_OF_AN_ENTRY = ("position", "bid", "tricks", "written_score", "extra")
_COLUMNS = (*_OF_AN_ENTRY, "adjustment", "points", "total", "round", "cards")
_numbers_of = attrgetter(*_OF_AN_ENTRY)


def long_names(names: Iterable[str]) -> list[str]:
    """The names that a new player may not have."""
    return [name for name in names if len(name) > LONGEST_NAME]


def check_new_names(names: Iterable[str]) -> None:
    """Refuse a name that is too long for a new player."""
    for name in long_names(names):
        raise RuleError("scoring.name_too_long", text=name[:_QUOTED], limit=LONGEST_NAME)


def check_storable(facts: Facts) -> None:
    """Refuse a game that is past a limit."""
    refuse(list(_excesses(facts).values()))


def check_change(before: Facts, after: Facts) -> None:
    """Refuse a change that takes a game past a limit. An earlier release may have stored one."""
    if after.settled != before.settled and (excesses := _excesses(after)):  # not at every tap
        known = _excesses(before)
        refuse([excess for limit, excess in excesses.items() if limit not in known])


def _excesses(facts: Facts) -> dict[str, Message]:
    """What is said of each limit that a game is past."""
    found, game = {}, repr(facts.id[:_QUOTED])
    if not facts.id or facts.id != facts.id.strip() or not is_printable(facts.id):
        found["id"] = Message("scoring.bad_id", game=game)
    if facts.date and facts.date < FIRST_DAY:
        found["date"] = Message("scoring.too_early", date=str(facts.date))
    if (size := len(facts.seats)) > PLAYERS:
        found["seats"] = Message("scoring.too_many_players", game=game, players=size, limit=PLAYERS)
    if (size := len(facts.rounds) + len(facts.upcoming)) > ROUNDS:
        found["rounds"] = Message("scoring.too_many_rounds", game=game, rounds=size, limit=ROUNDS)
    texts = facts.id, facts.label or "", facts.note or "", *facts.seats
    if len(text := max(texts, key=len)) > LONGEST_TEXT:
        found["text"] = Message("scoring.text_too_long", text=text[:_QUOTED], limit=LONGEST_TEXT)
    if not found and (large := next(_large_numbers(facts), None)):
        found["numbers"] = large
    return found


def _large_numbers(facts: Facts) -> Iterator[Message]:
    totals = dict[str, int]()
    for played in facts.rounds:
        for entry, points in zip(played.entries, facts.points(played).values(), strict=True):
            total = totals[entry.player] = totals.get(entry.player, 0) + points
            adjustment = facts.adjusted.get((played.number, entry.player))
            values = *_numbers_of(entry), adjustment, points, total, played.number, played.cards
            for column, value in zip(_COLUMNS, values, strict=True):
                if value and abs(value) > LARGEST_NUMBER:
                    where = {"round": played.number, "player": entry.player, "column": column}
                    yield Message("scoring.too_large", value=value, limit=LARGEST_NUMBER, **where)
