"""Who sits where in a tournament, and who deals first."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

import numpy as np
import pandas as pd

from boerenstats.competitions.mixing import ABSENT, Mix, best_mix
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.names import clean_names, name_key
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from boerenstats.scoring.validation import whole

MOST_ENTRANTS = 100
MOST_SESSIONS = 20
_SMALLEST_KEPT = 3  # players at a table; rather than have smaller ones, a table is broken up

Tables = tuple[tuple[str, ...], ...]  # one session; the last seat of each table deals first


def seating(
    players: Sequence[str], sessions: int = 3, table_size: int = 5, seed: int = 0
) -> pd.DataFrame:
    """A table plan in which people meet again as seldom as can be found.

    After that the smaller tables are shared out, and then the first deal, which is the last seat's.
    It is a tabu search and no proof: 30 players at tables of 5 over 5 sessions usually keep one to
    three repeats. A pair's third meeting counts as worse than another pair's second.

    Args:
        players: Their names.
        sessions: How many games each of them plays.
        table_size: The largest table. Tables differ by one player at most.
        seed: The same seed gives the same plan.

    Returns:
        A row for each `session`, `table` and `seat`, with its `player`.

    >>> plan = bs.seating(list("ABCDEFGHIJKLMN"), sessions=3, table_size=5)
    >>> plan[plan["session"] == 1].groupby("table").size().tolist()
    [5, 5, 4]
    """
    attending = [clean_names(players)] * whole(sessions, "sessions", 1, MOST_SESSIONS)
    return seating_frame(mixed(attending, table_size, (), seed))


def seating_frame(sessions: Sequence[Tables]) -> pd.DataFrame:
    """A row for each seat of these sessions."""
    rows = [
        (session, table, seat, player)
        for session, tables in enumerate(sessions, 1)
        for table, seated in enumerate(tables, 1)
        for seat, player in enumerate(seated, 1)
    ]
    return pd.DataFrame(rows, columns=["session", "table", "seat", "player"])


def table_sizes(count: int, table_size: int) -> list[int]:
    """The fewest tables of at most `table_size` for so many players, the larger ones first.

    >>> table_sizes(14, 5), table_sizes(11, 5)
    ([5, 5, 4], [4, 4, 3])
    """
    largest = whole(table_size, "table_size", FEWEST_PLAYERS, MOST_PLAYERS)
    if count < FEWEST_PLAYERS:
        raise RuleError("seating.too_few", count=count, fewest=FEWEST_PLAYERS)
    if count > MOST_ENTRANTS:
        raise RuleError("seating.too_many", count=count, most=MOST_ENTRANTS)
    tables = ceil(count / largest)
    size, larger = divmod(count, tables)
    if size < FEWEST_PLAYERS:
        raise RuleError("seating.table_of_one", count=count, size=largest)
    return [size + 1] * larger + [size] * (tables - larger)


def mixed(
    attending: Sequence[Sequence[str]], table_size: int, played: Sequence[Tables], seed: int
) -> list[Tables]:
    """Seat a session for each list of names, as `seating` does, after those already `played`."""
    random = np.random.default_rng(seed)
    coming = [sorted(clean_names(names)) for names in attending]
    keys = sorted({name_key(name) for names in coming for name in names})
    numbers = {keys[index]: number for number, index in enumerate(random.permutation(len(keys)))}
    start = []
    for session, names in enumerate(coming):
        in_order = sorted(names, key=lambda name: numbers[name_key(name)])
        start.append(_shifted(in_order, table_sizes(len(names), table_size), session))
    if not start:
        return []
    found = best_mix(_mix(start, numbers), _mix(played, numbers), random)
    sessions = []
    for names, table_of in zip(coming, found, strict=True):
        tables: list[list[str]] = [[] for _ in range(table_of.max() + 1)]
        for index in random.permutation(len(names)):
            tables[table_of[numbers[name_key(names[index])]]].append(names[index])
        sessions.append(tuple(map(tuple, tables)))
    return _with_fair_deals(sessions, played)


def refitted(
    tables: Tables, attending: Sequence[str], table_size: int, others: Sequence[Tables]
) -> Tables:
    """These tables for those now `attending`, with as few as can be on another chair.

    Whoever needs a chair gets one at a smallest table, beside those whom they meet least in the
    `others` sessions. The first seats move, so that who deals first stays.

    >>> refitted((("A", "B", "C", "D"), ("E", "F", "G")), "ABCDEG", 4, [])
    (('B', 'C', 'D'), ('A', 'E', 'G'))
    """
    fewest = len(table_sizes(len(attending), table_size))
    count = max(fewest, min(len(tables), len(attending) // _SMALLEST_KEPT))
    homes = {player: at for at, table in enumerate(tables[:count]) for player in table}
    seated = [
        [player for player in table if player in attending and homes[player] == at]
        for at, table in enumerate((*tables, *[()] * count)[:count])
    ]
    waiting = [player for player in attending if player not in homes]
    met = [set(table) for session in others for table in session]

    def meetings(player: str, table: list[str]) -> int:
        return sum(len(company.intersection(table)) for company in met if player in company)

    while waiting or max(map(len, seated)) - min(map(len, seated)) > 1:
        player = waiting.pop(0) if waiting else max(seated, key=len).pop(0)
        min(seated, key=lambda table: (len(table), meetings(player, table))).insert(0, player)
    return tuple(map(tuple, seated))


def with_fair_deal(tables: Sequence[Sequence[str]], played: Sequence[Tables]) -> Tables:
    """The same tables, each turned so that someone who has dealt first least often sits last."""
    return _with_fair_deals([tuple(map(tuple, tables))], played)[0]


def _shifted(names: Sequence[str], sizes: Sequence[int], session: int) -> Tables:
    """Where the search starts: after each session, seat k moves on k tables.

    With a prime number of full tables that is often perfect, where swaps alone would not get there.
    """
    tables: list[list[str]] = [[] for _ in sizes]
    for index, name in enumerate(names):
        seat, table = divmod(index, len(sizes))
        tables[(table + seat * session) % len(sizes)].append(name)
    return tuple(sorted(map(tuple, tables), key=len, reverse=True))


def _mix(sessions: Sequence[Tables], numbers: dict[str, int]) -> Mix:
    """These sessions as arrays. Whoever has no number has gone home, and is left out."""
    table_of = np.full((len(sessions), len(numbers)), ABSENT)
    at_smaller = np.zeros_like(table_of)
    for session, tables in enumerate(sessions):
        for table, names in enumerate(tables):
            seated = [numbers[key] for key in map(name_key, names) if key in numbers]
            table_of[session, seated] = table
            at_smaller[session, seated] = len(names) < max(map(len, tables))
    return Mix(table_of, at_smaller)


def _with_fair_deals(sessions: Sequence[Tables], played: Sequence[Tables]) -> list[Tables]:
    """Turn each table until its first dealer sits last."""
    deals = Counter(name_key(table[-1]) for tables in played for table in tables)
    seated = [list(map(name_key, table)) for tables in sessions for table in tables]
    dealers = iter(_dealers(seated, deals))

    def turned(table: tuple[str, ...]) -> tuple[str, ...]:
        cut = list(map(name_key, table)).index(next(dealers)) + 1
        return table[cut:] + table[:cut]

    return [tuple(map(turned, tables)) for tables in sessions]


def _dealers(tables: Sequence[Sequence[str]], deals: Counter[str]) -> list[str]:
    """A player of each table, such that with these `deals` the counts are as even as can be.

    Each table in turn adds one deal. It goes to whoever has fewest among its own players, those
    to whom they could pass a deal that they have at another table, and so on: an optimal matching.
    """
    deals_at: dict[str, set[int]] = {player: set() for table in tables for player in table}
    dealers = [""] * len(tables)
    for new in range(len(tables)):
        reached_at = dict.fromkeys(reversed(tables[new]), new)
        queue, fewest = list(reached_at), min(deals[player] for player in deals_at)
        for player in queue:
            if deals[player] == fewest:
                break
            for table in sorted(deals_at[player]):
                found = [other for other in tables[table] if other not in reached_at]
                reached_at |= dict.fromkeys(found, table)
                queue += found
        player = min(queue, key=deals.__getitem__)
        deals[player] += 1
        while player:  # each takes over a deal from the one before, back to the new table
            table = reached_at[player]
            deals_at[player].add(table)
            dealers[table], player = player, dealers[table]
            deals_at.get(player, set()).discard(table)
    return dealers
