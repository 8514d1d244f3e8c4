"""Changes to a tournament's seating: each function gives the plan that follows."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from typing import Any, get_args

from boerenstats.club.competitions.progress import Floor, Sitting
from boerenstats.competitions.plans import Seated, Seats, Session, TournamentPlan
from boerenstats.competitions.seating import MOST_SESSIONS, refitted, table_sizes
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.names import find_name
from boerenstats.scoring.rules import FEWEST_PLAYERS, Rules
from boerenstats.scoring.validation import one_of, whole


def join(
    floor: Floor, player: str, session: object, ranks: Callable[[], Mapping[str, int]]
) -> TournamentPlan:
    """Seat a player from this session on. One that has begun needs a free chair."""
    first, plan = _from(floor, session), floor.plan
    if (final := floor.final) and final.session == first and player not in final.players:
        return _join_final(floor, final, player, ranks())
    if all(player in later.players for later in plan.sessions[first - 1 :]):
        raise RuleError("compete.in_already", player=player, session=first)
    if first == floor.last_begun and not _table_of(floor, first, player):
        waiting = [table for table in floor.sittings[first] if not table.begun]
        table = min(waiting, key=lambda table: len(table.players), default=None)
        if table is None or len(table.players) >= plan.table_size:
            raise RuleError("compete.no_chair", player=player, session=first)
        plan = _with_table(plan, table, (player, *table.players))
    return _with_attendance(floor, plan, first, player, present=True)


def _join_final(
    floor: Floor, final: Sitting, player: str, ranks: Mapping[str, int]
) -> TournamentPlan:
    """A late finalist gets the chair of one who stands lower, or else an extra one."""
    plan, session = floor.plan, floor.plan.sessions[-1]
    if final.begun:
        raise RuleError("compete.no_chair", player=player, session=final.session)
    others = tuple(other for other in session.players if other != player)
    plan = plan.with_session(final.session, players=(*others, player))
    passed = final.passed_by(player, ranks)
    if passed and not session.by_hand:
        return plan  # the standings seat them
    if passed and len(final.players) >= plan.finalists:
        return _with_table(plan, final, tuple(player if p == passed else p for p in final.players))
    if len(final.players) >= plan.table_size:
        raise RuleError("compete.final_full", player=player)
    return _with_table(plan, final, (player, *final.players))


def leave(floor: Floor, name: object, session: object) -> TournamentPlan:
    """Take a player out from this session on."""
    first, plan, player = _from(floor, session), floor.plan, _entrant(floor, name)
    if not any(player in later.players for later in plan.sessions[first - 1 :]):
        raise RuleError("compete.out_already", player=player, session=first)
    if first == floor.last_begun and (table := _table_of(floor, first, player)):
        _check_waiting(table, player)
        if len(table.players) <= FEWEST_PLAYERS:
            raise RuleError("compete.left_alone", player=player, table=table.table)
        plan = _with_table(plan, table, tuple(p for p in table.players if p != player))
    return _with_attendance(floor, plan, first, player, present=False)


def substitute(floor: Floor, name: object, other: str, session: object) -> TournamentPlan:
    """Give a player's chairs to another from this session on. Nobody else moves."""
    first, plan, player = _from(floor, session), floor.plan, _entrant(floor, name)
    if player == other:
        raise RuleError("compete.same_player", player=player)
    theirs = [n for n, one in enumerate(plan.sessions, 1) if n >= first and player in one.players]
    if not theirs:
        raise RuleError("compete.out_already", player=player, session=first)
    for number in theirs:
        before = plan.sessions[number - 1]
        if _table_of(floor, number, other) or (other in before.players and before.by != "final"):
            raise RuleError("compete.in_already", player=other, session=number)
        attending = (other if p == player else p for p in before.players if p != other)
        plan = plan.with_session(number, players=tuple(attending))
        if table := _table_of(floor, number, player):
            _check_waiting(table, player)
            seats = tuple(other if p == player else p for p in table.players)
            plan = _with_table(plan, table, seats)
    return plan


def swap(floor: Floor, name: object, other: object, session: object) -> TournamentPlan:
    """Let two players change chairs. In a final, one of them may have had none."""
    number, plan = floor.number(session, floor.session or MOST_SESSIONS), floor.plan
    one, two = _entrant(floor, name), _entrant(floor, other)
    if one == two:
        raise RuleError("compete.same_player", player=one)
    tables = {player: _table_of(floor, number, player) for player in (one, two)}
    if not any(tables.values()):
        raise RuleError("compete.not_seated", player=one, session=number)
    for player, table in tables.items():
        if table:
            _check_waiting(table, player)
            swapped = tuple({one: two, two: one}.get(p, p) for p in table.players)
            plan = _with_table(plan, table, swapped)
        elif player not in plan.sessions[number - 1].players:
            raise RuleError("compete.not_seated", player=player, session=number)
    return plan


def reseat(floor: Floor, by: object, session: object, finalists: object) -> TournamentPlan:
    """Have a session seated in another way. By default a final is the last, and else the next."""
    way: Any = one_of(by, (*get_args(Seated), "kept"), "by")
    plan, last = floor.plan, len(floor.plan.sessions)
    number = floor.number(session, last if way == "final" else floor.last_begun + 1)
    if way == "kept":
        if not plan.sessions[number - 1].tables:
            raise RuleError("compete.not_yet", session=number, now=floor.session)
        return plan.with_session(number, by_hand=True)
    if number <= floor.last_begun:
        raise RuleError("compete.session_begun", session=number)
    if way == "final" and (number != last or last == 1):
        raise RuleError("compete.final_is_last")
    if finalists is not None:
        count = whole(finalists, "finalists", FEWEST_PLAYERS, plan.table_size)
        plan = replace(plan, finalists=count)
    for later, one in enumerate(plan.sessions[number:], number + 1):
        if not one.by_hand:
            plan = _unseated(plan, later)
    return _unseated(plan.with_session(number, by=way), number)


def resize(floor: Floor, sessions: object) -> TournamentPlan:
    """More sessions or fewer. A final stays the last."""
    plan, count = floor.plan, whole(sessions, "sessions", 1, MOST_SESSIONS)
    *ordinary, last = plan.sessions
    final = [last] if last.by == "final" else []
    if count == len(plan.sessions):
        return plan
    if count - len(final) < floor.last_begun or (final and floor.last_begun > len(ordinary)):
        raise RuleError("compete.sessions_played", session=floor.last_begun)
    if final and count == 1:
        raise RuleError("compete.final_is_last")
    kept = (ordinary if final else [*ordinary, last])[: count - len(final)]
    more = [Session(last.players)] * (count - len(final) - len(kept))
    resized = replace(plan, sessions=(*kept, *more, *final))
    return reduce(_unseated, range(len(kept) + 1, count + 1), resized)


def with_rules(floor: Floor, rules: Rules) -> TournamentPlan:
    """Other rules, until a table begins. The games that were opened are dealt anew."""
    if floor.last_begun:
        raise RuleError("compete.rules_fixed")
    plan = floor.plan
    for number, tables in enumerate(floor.tables, 1):
        plan = plan.with_session(number, tables=tuple(map(Seats, tables)))
    return replace(plan, rules=rules)


def _from(floor: Floor, session: object) -> int:
    """The first session of a change in who is there: by default the first that has not begun."""
    number = floor.number(session, floor.last_begun + 1)
    if number < floor.last_begun or floor.session is None or number < floor.session:
        raise RuleError("compete.session_played", session=number)
    return number


def _entrant(floor: Floor, name: object) -> str:
    seated = (p for tables in floor.sittings.values() for t in tables for p in t.players)
    if (player := find_name(name, (*floor.plan.players, *seated))) is None:
        raise RuleError("compete.no_such_entrant", player=name)
    return player


def _table_of(floor: Floor, session: int, player: str) -> Sitting | None:
    return next((table for table in floor.sittings[session] if player in table.players), None)


def _check_waiting(table: Sitting, player: str) -> None:
    if table.begun:
        where = {"table": table.table, "session": table.session}
        raise RuleError("compete.table_begun", player=player, **where)


def _with_table(plan: TournamentPlan, table: Sitting, players: tuple[str, ...]) -> TournamentPlan:
    tables = list(plan.sessions[table.session - 1].tables)
    tables[table.table - 1] = Seats(players)
    return plan.with_session(table.session, tables=tuple(tables), by_hand=True)


def _with_attendance(
    floor: Floor, plan: TournamentPlan, first: int, player: str, *, present: bool
) -> TournamentPlan:
    for number, session in enumerate(plan.sessions[first - 1 :], first):
        others = tuple(other for other in session.players if other != player)
        plan = plan.with_session(number, players=(*others, player) if present else others)
        if number > floor.last_begun:
            plan = _refitted(floor, plan, number)
    return plan


def _refitted(floor: Floor, plan: TournamentPlan, number: int) -> TournamentPlan:
    """A session's tables for those who now attend it, unless they are to follow the standings."""
    session, others = plan.sessions[number - 1], floor.tables
    tables = others.pop(number - 1)
    if not tables or (session.by != "mixed" and not session.by_hand):
        return _unseated(plan, number)
    if session.by == "final":
        return plan if set(tables[0]) <= set(session.players) else _unseated(plan, number)
    unchanged = dict(zip(tables, session.tables, strict=True))
    fitted = refitted(tables, session.players, plan.table_size, others)
    return plan.with_session(number, tables=tuple(unchanged.get(t, Seats(t)) for t in fitted))


def _unseated(plan: TournamentPlan, number: int) -> TournamentPlan:
    """Without tables in this session. It is refused if that could not be seated."""
    session = plan.sessions[number - 1]
    count = len(session.players)
    table_sizes(min(count, FEWEST_PLAYERS) if session.by == "final" else count, plan.table_size)
    return plan.with_session(number, tables=(), by_hand=False)
