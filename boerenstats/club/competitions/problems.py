"""What an organiser should know of a tournament, since its standings alone would not show it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from boerenstats.club.competitions.progress import Floor, Sitting
from boerenstats.text import Message


class Unseated(Message):
    """A `player` who was dealt in, or has earned the final, has no chair in this `session`."""

    remedy = "seat"


class Gone(Message):
    """A pad has dealt out a `player` who has a chair from this `session` on."""

    remedy = "unseat"


class GameDeleted(Message):
    """A table's `game` is deleted."""

    remedy = "bring_back"


def problems_of(floor: Floor, ranks: Mapping[str, int]) -> list[Message]:
    """Each problem, given the `ranks` that the sessions before any final give."""
    found = list(_left_out(floor))
    for number, tables in floor.sittings.items():
        found += [said for table in tables for said in _of_the_game(floor, table)]
        found += _seated_twice(number, tables)
    return [*found, *_comings_and_goings(floor), *_finalists(floor, ranks), *of_the_scheme(floor)]


def _left_out(floor: Floor) -> Iterator[Message]:
    """Games that were played for a version of the plan that was not picked."""
    for facts in filter(None, map(floor.games.get, floor.plan.left_out)):
        if facts.rounds:
            totals = ", ".join(f"{player} {total}" for player, total in facts.totals.items())
            yield Message("compete.left_out", totals=totals)


def _of_the_game(floor: Floor, table: Sitting) -> Iterator[Message]:
    session = floor.plan.sessions[table.session - 1]
    where = {"session": table.session, "table": table.table}
    if table.facts is None and (game := session.tables[table.table - 1].game):
        yield GameDeleted("compete.game_deleted", **where, game=game)
    elif table.facts and table.facts.status == "abandoned":
        key = "compete.final_stopped" if session.by == "final" else "compete.stopped"
        yield Message(key, **where)
    elif table.session < floor.last_begun and not table.ended:
        yield Message("compete.not_ended", **where)


def _seated_twice(session: int, tables: list[Sitting]) -> Iterator[Message]:
    playing = (table.facts.contenders if table.facts else table.players for table in tables)
    for player, count in Counter(player for players in playing for player in players).items():
        if count > 1:
            yield Message("compete.seated_twice", player=player, session=session)


def _comings_and_goings(floor: Floor) -> Iterator[Message]:
    """Those whom a table's pad has dealt in or out, while the next session does not know."""
    now, sessions = floor.last_begun, floor.plan.sessions
    if not 0 < now < len(sessions):
        return
    games = [table.facts for table in floor.sittings[now] if table.facts]
    staying = {player for facts in games for player in facts.present}
    for player in dict.fromkeys(player for facts in games for player in facts.seats):
        if player not in staying and player in sessions[now].players:
            yield Gone("compete.dealt_out", player=player, session=now + 1)
    if sessions[now].by != "final":  # a chair in that has to be earned
        for player in _dealt_in(floor):
            yield Unseated("compete.dealt_in", player=player, session=now + 1)


def _dealt_in(floor: Floor) -> list[str]:
    """Who plays at a table now, and is entered for neither this session nor the next."""
    now = floor.last_begun
    entered = {p for session in floor.plan.sessions[now - 1 : now + 1] for p in session.players}
    games = (table.facts for table in floor.sittings.get(now, ()) if table.facts)
    return list(dict.fromkeys(p for facts in games for p in facts.present if p not in entered))


def _finalists(floor: Floor, ranks: Mapping[str, int]) -> Iterator[Message]:
    """Those who are there, or were dealt in, and stand above someone in the final."""
    if not (final := floor.final):
        return
    there = {*floor.plan.sessions[-1].players, *_dealt_in(floor)} - set(final.players)
    if passed := [player for player in ranks if player in there and final.passed_by(player, ranks)]:
        about = {"players": passed[:3], "finalist": final.passed_by(passed[0], ranks)}
        chair = {"player": passed[0], "session": final.session}
        kind = Message if final.begun else Unseated
        yield kind("compete.passed_over", count=len(passed), **about, **chair)


def of_the_scheme(floor: Floor) -> list[Message]:
    """What is wrong with the scheme for these sessions and tables."""
    minimum, problems = floor.plan.scheme.minimum, []
    if minimum > (games := sum(session.by != "final" for session in floor.plan.sessions)):
        problems.append(Message("compete.minimum_too_high", minimum=minimum, count=games))
    if unfair := floor.unfairness:
        problems.append(unfair)
    return problems
