"""What an organiser should know of a tournament, since its standings alone would not show it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from boerenstats.club.competitions.progress import Floor, Sitting
from boerenstats.text import Message


class Unseated(Message):
    """A pad has dealt in a `player` who has no chair from this `session` on."""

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
        if player in staying and player not in (*sessions[now - 1].players, *sessions[now].players):
            yield Unseated("compete.dealt_in", player=player, session=now + 1)
        elif player not in staying and player in sessions[now].players:
            yield Gone("compete.dealt_out", player=player, session=now + 1)


def _finalists(floor: Floor, ranks: Mapping[str, int]) -> Iterator[Message]:
    final, tables = floor.plan.sessions[-1], floor.sittings[len(floor.plan.sessions)]
    if final.by != "final" or not tables:
        return
    seated = tables[0].players
    lowest = max(seated, key=lambda player: ranks.get(player, len(ranks)))
    bar = ranks.get(lowest, len(ranks))
    if passed := [p for p in ranks if ranks[p] < bar and p in final.players and p not in seated]:
        yield Message("compete.passed_over", players=passed[:3], count=len(passed), finalist=lowest)


def of_the_scheme(floor: Floor) -> list[Message]:
    """What is wrong with the scheme for these sessions and tables."""
    minimum, problems = floor.plan.scheme.minimum, []
    if minimum > (games := sum(session.by != "final" for session in floor.plan.sessions)):
        problems.append(Message("compete.minimum_too_high", minimum=minimum, count=games))
    if unfair := floor.unfairness:
        problems.append(unfair)
    return problems
