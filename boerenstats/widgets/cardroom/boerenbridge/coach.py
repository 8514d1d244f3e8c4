"""The reviews that a table has asked for. They are made a round at a time, so a bar can fill."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from boerenstats.play.boerenbridge.coach import review
from boerenstats.play.boerenbridge.deal import Deal, course
from boerenstats.play.boerenbridge.match import id_of, seating
from boerenstats.play.boerenbridge.position import View
from boerenstats.play.boerenbridge.practice import Practice


class Round(NamedTuple):
    """One round of a game, by its number."""

    game: Practice
    number: int

    @property
    def key(self) -> tuple[Deal, int]:
        """All that its review depends on."""
        return self.game.match.deals[self.number - 1], self.number

    @property
    def names(self) -> tuple[str, ...]:
        """The players by seat."""
        return seating(self.game.match, self.number)


class Lesson(NamedTuple):
    """A `row` of a review, what the person saw then, and the `step` of the replay that shows it."""

    row: Any
    view: View
    names: tuple[str, ...]
    step: int

    @property
    def is_clear(self) -> bool:
        """Whether it is a mistake, and the playouts that chose the expert's move saw that too."""
        return bool(self.row.mistake and self.row.reason != "close")


def completed(game: Practice) -> list[Round]:
    """The rounds that have been played to their end."""
    deals = enumerate(game.match.deals, 1)
    return [Round(game, number) for number, deal in deals if deal.turn is None]


class Coach:
    """Reviews the person's rounds, and remembers them."""

    def __init__(self) -> None:
        self._reviews: dict[tuple[Deal, int], pd.DataFrame] = {}

    def pending(self, rounds: Iterable[Round]) -> list[Round]:
        """Those that `study` has yet to be given."""
        return [one for one in rounds if one.key not in self._reviews]

    def study(self, one: Round) -> None:
        """Review a round. This takes a while."""
        self._reviews[one.key] = review(one.game, one.game.players[0], round=one.number)

    def frame(self, rounds: list[Round]) -> pd.DataFrame:
        """Their reviews as one frame, with the name that the person has in the last of them."""
        frames = (self._reviews[one.key].assign(game=id_of(one.game.match)) for one in rounds)
        return pd.concat(frames, ignore_index=True).assign(player=rounds[-1].game.players[0])

    def lessons(self, one: Round) -> list[Lesson]:
        """Each of the person's moves in a round."""
        seat, first = one.names.index(one.game.players[0]), one.game.moves_before(one.number)
        positions = enumerate((before for before, _ in course(one.key[0])), first)
        turns = [(step, deal.view(seat)) for step, deal in positions if deal.turn == seat]
        return [
            Lesson(row, view, one.names, step)
            for row, (step, view) in zip(self._reviews[one.key].itertuples(), turns, strict=True)
        ]

    def worst(self, rounds: Iterable[Round]) -> list[Lesson]:
        """The clear mistakes, the dearest first."""
        mistakes = [lesson for one in rounds for lesson in self.lessons(one) if lesson.is_clear]
        return sorted(mistakes, key=lambda lesson: -lesson.row.lost)
