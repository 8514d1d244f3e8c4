"""What is kept of a season or a tournament: its scheme and its games, and never its standings."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import msgspec

from boerenstats.competitions.scheme import Scheme
from boerenstats.competitions.seating import MOST_SESSIONS, table_sizes
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.names import clean_names, name_key
from boerenstats.scoring.rules import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Rules,
    check_table_size,
    rules_to_dict,
)
from boerenstats.scoring.validation import clean_label, one_of, whole

Seated = Literal["mixed", "standing", "final"]
_LONGEST_NAME = 100
MOST_GAMES_LEFT = 200
_Count = Annotated[int, msgspec.Meta(ge=0)]
AnyPlan = TypeVar("AnyPlan", bound="Plan")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What every competition has."""

    kind: ClassVar[str]
    id: str
    name: str
    scheme: Scheme
    deleted: bool = False

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone whom the plan names."""
        return ()

    @property
    def games(self) -> list[str]:
        """The ids of the games that the plan names."""
        return []

    def renamed(self, name_of: Callable[[str], str], ids: Mapping[str, str] = {}) -> Self:
        """This plan with other names for its players, and these other `ids` for its games."""
        return self


@dataclass(frozen=True, kw_only=True)
class SeasonPlan(Plan):
    """All games from one day to another that have a label, whenever they come to the club."""

    kind = "season"
    since: dt.date | None = None
    until: dt.date | None = None
    label: str | None = None
    tournaments: bool = False  # whether the games of those count too
    # So many games are to be played in all from that day on, if someone has said how many are left.
    expected_games: _Count | None = None
    expected_since: dt.date | None = None

    @property
    def over(self) -> bool:
        """Whether its last day is past."""
        return (self.until or dt.date.max) < dt.date.today()

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise RuleError("compete.ends_first", since=self.since, until=self.until)


@dataclass(frozen=True)
class Seats:
    """One table in one session. The last player deals first. It has no game until it is opened."""

    players: tuple[str, ...]
    game: str | None = None


@dataclass(frozen=True)
class Session:
    """One game at each table, for the `players` who are there. It may not be seated yet."""

    players: tuple[str, ...]
    by: Seated = "mixed"
    tables: tuple[Seats, ...] = ()
    by_hand: bool = False  # someone has changed or kept the tables: they follow no standings


@dataclass(frozen=True, kw_only=True)
class TournamentPlan(Plan):
    """Sessions at several tables, which all play the same hands."""

    kind = "tournament"
    rules: Rules
    table_size: int
    finalists: int
    sessions: tuple[Session, ...]
    date: dt.date | None = None  # without one, a game is of the day on which it is opened
    seed: _Count = 0
    left_out: tuple[str, ...] = ()  # games of a version that was not picked, which have no table

    @property
    def players(self) -> tuple[str, ...]:
        entered = [player for session in self.sessions for player in session.players]
        seated = [p for session in self.sessions for t in session.tables for p in t.players]
        return tuple(dict.fromkeys(entered + seated))

    @property
    def games(self) -> list[str]:
        return [table.game for session in self.sessions for table in session.tables if table.game]

    def renamed(self, name_of: Callable[[str], str], ids: Mapping[str, str] = {}) -> Self:
        def of_session(session: Session) -> Session:
            tables = (
                Seats(tuple(map(name_of, table.players)), ids.get(table.game or "", table.game))
                for table in session.tables
            )
            players = tuple(map(name_of, session.players))
            return replace(session, players=players, tables=tuple(tables))

        left_out = tuple(sorted(ids.get(game, game) for game in self.left_out))
        return replace(self, sessions=tuple(map(of_session, self.sessions)), left_out=left_out)

    def with_games_of(self, other: "TournamentPlan") -> Self:
        """This plan with the games of another version: at the same table if free, or left out."""
        plan = self
        sessions = zip(self.sessions, other.sessions, strict=False)
        for number, (ours, theirs) in enumerate(sessions, 1):
            opened = {t.players: t.game for t in theirs.tables if t.game not in self.games}
            tables = (Seats(t.players, t.game or opened.get(t.players)) for t in ours.tables)
            plan = plan.with_session(number, tables=tuple(tables))
        left_out = {*self.left_out, *other.left_out, *other.games} - set(plan.games)
        return replace(plan, left_out=tuple(sorted(left_out)))

    def with_session(self, number: int, **changes: Any) -> Self:
        """This plan with one session changed. They are numbered from 1."""
        changed = replace(self.sessions[number - 1], **changes)
        sessions = (*self.sessions[: number - 1], changed, *self.sessions[number:])
        return replace(self, sessions=sessions)


def clean_title(name: object) -> str:
    """A competition's name, without stray spaces."""
    title = " ".join((clean_label(name) or "").split())
    if not name_key(title):
        raise RuleError("compete.no_name")
    if len(title) > _LONGEST_NAME:
        raise RuleError("compete.long_name", most=_LONGEST_NAME)
    return title


def plan_to_dict(plan: Plan) -> dict[str, Any]:
    """The plan by value, as JSON gives it."""
    plain = {"kind": plan.kind} | {field.name: getattr(plan, field.name) for field in fields(plan)}
    if isinstance(plan, TournamentPlan):
        plain["rules"] = rules_to_dict(plan.rules)
    return msgspec.json.decode(msgspec.json.encode(plain), type=dict[str, Any])


def plan_from(plain: dict[str, Any]) -> Plan:
    """The plan that `plan_to_dict` gave. It is checked, for anyone may have edited it."""
    plain = plain | {"scheme": Scheme(**plain["scheme"])}
    if one_of(plain["kind"], (SeasonPlan.kind, TournamentPlan.kind), "kind") == SeasonPlan.kind:
        return checked(msgspec.convert(plain, SeasonPlan))
    return checked(msgspec.convert(plain | {"rules": Rules(**plain["rules"])}, TournamentPlan))


def checked(plan: AnyPlan) -> AnyPlan:
    """The plan, unless it has no name or cannot be played."""
    clean_title(plan.id)
    clean_title(plan.name)
    if not isinstance(plan, TournamentPlan):
        return plan
    whole(plan.table_size, "table_size", FEWEST_PLAYERS, MOST_PLAYERS)
    whole(plan.finalists, "finalists", FEWEST_PLAYERS, plan.table_size)
    whole(len(plan.sessions), "sessions", 1, MOST_SESSIONS)
    whole(len(set(plan.games)), "games", len(plan.games))  # each is at one table
    clean_names(plan.players)
    for session in plan.sessions:
        clean_names(session.players)
        for table in session.tables:
            check_table_size(len(clean_names(table.players)))
        if not session.tables and session.by != "final":
            table_sizes(len(session.players), plan.table_size)
    return plan
