"""A whole club as one value, on its way to or from a file."""

from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from boerenstats.competitions.plans import Plan
from boerenstats.copies.insignia import Insignia
from boerenstats.scoring.facts import Facts

# By question about a sheet: yes, a layout or its settings, or False if that was taken back.
Answers = dict[str, bool | dict[str, Any]]


class Past(NamedTuple):
    """What a player's name does not tell after a rename."""

    uid: str  # which names them on every computer
    former: dict[str, float]  # each earlier name, with the Unix time at which they gave it up


@dataclass(frozen=True)
class KeptGame:
    """A game with what a club knows about it besides."""

    facts: Facts
    deleted: bool = False
    changed: float | None = None  # when it was last scored on a pad, which gives it all its details
    uid: str | None = None  # which names it on every computer, if its id does not


@dataclass
class Document:
    """What a club holds. Games have their names as they were before any merge."""

    games: list[KeptGame] = field(default_factory=list)
    merges: dict[str, str] = field(default_factory=dict)
    colors: dict[str, str] = field(default_factory=dict)
    competitions: list[Plan] = field(default_factory=list)
    apart: list[tuple[str, str]] = field(default_factory=list)  # like names that are two people
    pasts: dict[str, Past] = field(default_factory=dict)
    answers: Answers = field(default_factory=dict)
    retired: list[str] = field(default_factory=list)
    insignia: Insignia = field(default_factory=dict)

    def merges_in_order(self) -> list[tuple[str, str]]:
        """Each merge before that of the name which it went into. A circle raises `ValueError`."""
        order = TopologicalSorter[str]()
        for name, into in self.merges.items():
            order.add(into, name)
        return [(name, self.merges[name]) for name in order.static_order() if name in self.merges]

    def people(self) -> dict[str, str]:
        """Whom each merged name stands for in the end."""
        people: dict[str, str] = {}
        for name, into in reversed(self.merges_in_order()):
            people[name] = people.get(into, into)
        return people

    @property
    def in_play(self) -> list[Facts]:
        """The games as the club shows them: with merged names, and without deleted ones."""
        people, shown = self.people(), (game.facts for game in self.games if not game.deleted)
        return [game.renamed(lambda name: people.get(name, name)) for game in shown]
