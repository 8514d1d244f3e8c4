"""How each kind of game comes back from `play.db`, and how it went for the person who played it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from boerenstats.files import StorageError
from boerenstats.play import duel, pusoy
from boerenstats.play.boerenbridge.match import scored
from boerenstats.play.boerenbridge.practice import Practice
from boerenstats.play.duel.game import YOUR_SEAT, lay, position_of
from boerenstats.play.store import SavedGame
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.places import places

PASS = "pass"  # in Pusoy Dos


class Summary(NamedTuple):
    """A game as a list shows it. `place` and `points` are the person's, once it is finished."""

    player: str
    table_size: int
    level: str
    finished: bool
    place: int | None = None
    points: int | None = None


class Kind(NamedTuple):
    """How to play a game back. `after` a move it may be the same object, or a new one."""

    dealt: Callable[[SavedGame], Any]
    after: Callable[[Any, str], Any]
    is_over: Callable[[Any], bool]
    summary: Callable[[Any], Summary]


def _practice_summary(game: Practice) -> Summary:
    you = game.players[0]
    summary = Summary(you, len(game.players), game.level, game.over)
    if not game.over:
        return summary
    facts = ledger_of(scored(game.match)).facts
    return summary._replace(place=facts.places[you], points=facts.totals[you])


def _placed(summary: Summary, points: dict[str, int]) -> Summary:
    place = places(list(points.values()))[list(points).index(summary.player)]
    return summary._replace(place=int(place), points=points[summary.player])


def _duel_dealt(saved: SavedGame) -> duel.Game:
    return duel.Game(**saved.rules, hands=saved.cards, auto=False)


def _duel_after(game: duel.Game, move: str) -> duel.Game:
    lay(game, move)
    return game


def _duel_summary(game: duel.Game) -> Summary:
    summary = Summary(game.players[YOUR_SEAT], 2, game.level, game.turn is None)
    cards = {name: 2 * n for name, n in zip(game.players, position_of(game).tricks, strict=True)}
    return summary if game.turn else _placed(summary, cards)


def _pusoy_dealt(saved: SavedGame) -> pusoy.Game:
    options: dict[str, Any] = saved.rules | {
        "rules": msgspec.convert(saved.rules["rules"], pusoy.Rules)
    }
    return pusoy.Game(**options, hands=saved.cards, auto=False)


def _pusoy_after(game: pusoy.Game, move: str) -> pusoy.Game:
    game.play(() if move == PASS else move)
    return game


def _pusoy_summary(game: pusoy.Game) -> Summary:
    level = next(iter(game.bots.values()), "expert")
    summary = Summary(game.players[0], len(game.players), level, game.turn is None)
    if game.turn:
        return summary
    place, penalty = map(int, game.results[["place", "penalty"]].iloc[0])
    return summary._replace(place=place, points=-penalty if game.rules.penalties else None)


KINDS = {
    "boerenbridge": Kind(
        Practice.dealt_in, Practice.after, lambda game: game.over, _practice_summary
    ),
    "duel": Kind(_duel_dealt, _duel_after, lambda game: not game.turn, _duel_summary),
    "pusoy": Kind(_pusoy_dealt, _pusoy_after, lambda game: not game.turn, _pusoy_summary),
}


def replayed(saved: SavedGame, moves: int | None = None) -> Any:
    """A saved game as an object of its own: as it stands, or after its first `moves`."""
    try:
        kind = KINDS[saved.kind]
        game = kind.dealt(saved)
        for move in saved.moves[:moves]:
            game = kind.after(game, move)
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise StorageError("store.unreadable", game=saved.id, cause=error) from error
    return game


def summary_of(saved: SavedGame) -> Summary:
    """Who played a saved game, and how it went."""
    game = replayed(saved)
    return KINDS[saved.kind].summary(game)
