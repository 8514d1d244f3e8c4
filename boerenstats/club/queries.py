"""What the forms ask of a club beyond its public methods. Each call is one transaction."""

import datetime as dt
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from boerenstats.club.backups.conflicts import Conflict, conflicts_of
from boerenstats.club.club import Club, file_of
from boerenstats.club.competitions.competition import Season, games_of
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.club.importing import adding
from boerenstats.club.importing.outcomes import Offer
from boerenstats.club.storage import plans, players, tables
from boerenstats.club.storage.ledger import FileLedger
from boerenstats.scoring import Game, Rules
from boerenstats.scoring.colors import table_colors
from boerenstats.scoring.dealing import next_dealer
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.names import name_key
from boerenstats.text import Words

Shelf = Literal["playing", "ended", "deleted"]
_SHELVES = {
    "playing": "NOT deleted AND status = 'playing'",
    "ended": "NOT deleted AND status != 'playing'",
    "deleted": "deleted",
}
_SCORED_HERE = "changed IS NOT NULL AND NOT deleted"


class Stamp(NamedTuple):
    """A value that changes whenever a game is added, changed or deleted."""

    games: int  # the deleted ones too
    revisions: int
    times: float  # these tell apart two files that have had as many changes


def stamp(club: Club, without: str | None = None) -> Stamp:
    """The stamp of all games, or of all but the one with the id `without`."""
    query = "SELECT count(*), ifnull(sum(revision), 0), total(changed) FROM games WHERE id IS NOT ?"
    return Stamp(*_rows(club, query, without)[0])


def results_stamp(club: Club) -> tuple[object, ...]:
    """A value that changes with the competitions and the games that have ended, not at each tap."""
    query = """SELECT count(*), total(revision), total(changed),
               (SELECT group_concat(plan) FROM competitions) FROM games WHERE status != 'playing'"""
    return tuple(_rows(club, query)[0])


def colors_of(club: Club, names: Iterable[str]) -> dict[str, str]:
    """A colour for each of these names, also for those who have yet to play."""
    names = list(dict.fromkeys(names))
    with file_of(club).reading() as db:
        return table_colors(names, players.colors(db, names))


def tournament_games(club: Club) -> list[str]:
    """The ids of the games that were played in a tournament."""
    with file_of(club).reading() as db:
        return plans.tournament_games(db)


def competitions_with(club: Club, game_id: str) -> list[Season | Tournament]:
    """The competitions that a game is part of, the newest first."""
    found = []
    with file_of(club).reading() as db:
        db.create_function("name_key", 1, name_key)
        for plan in reversed(plans.load_all(db)):
            where, values = games_of(db, plan)
            query = f"SELECT 1 FROM games WHERE id = :game AND {where}"
            if not plan.deleted and db.execute(query, values | {"game": game_id}).fetchone():
                found.append(plan.id)
    return list(map(club.competition, found))


def newest_first(club: Club, shelf: Shelf, count: int, skip: int = 0) -> list[str]:
    """The ids of `count` games on a shelf, after the `skip` newest."""
    query = f"""SELECT id FROM games WHERE {_SHELVES[shelf]}
                ORDER BY date DESC, game DESC LIMIT ? OFFSET ?"""
    return [game_id for (game_id,) in _rows(club, query, count, skip)]


def last_touched(club: Club) -> tuple[str, float] | None:
    """The id of the game that was last scored or corrected, and the Unix time of that."""
    query = f"SELECT id, changed FROM games WHERE {_SCORED_HERE} ORDER BY changed DESC LIMIT 1"
    return next(iter(_rows(club, query)), None)


def latest_scored(club: Club) -> Game | None:
    """The latest game that was scored here, rather than imported, and not in a tournament."""
    query = f"""SELECT id FROM games WHERE {_SCORED_HERE}
                AND id NOT IN (SELECT value FROM json_each(?))
                ORDER BY date DESC, game DESC LIMIT 1"""
    found = _rows(club, query, json.dumps(tournament_games(club)))
    return next((club.game(game_id) for (game_id,) in found), None)


def usual_rules(club: Club) -> Rules:
    """The rules to offer for the next game: those of the latest that was scored here.

    A club that has only imported games keeps the scoring of the latest. A sheet does not tell how
    its hands were planned, so the rest is standard.
    """
    if latest := latest_scored(club):
        return latest.rules
    query = """SELECT id FROM games WHERE changed IS NULL AND NOT deleted
               ORDER BY date DESC, game DESC LIMIT 1"""
    imported = (club.game(game_id).rules for (game_id,) in _rows(club, query))
    return next((Rules(one.scoring, void_tricks=one.void_tricks) for one in imported), Rules())


def path_of(game: Game) -> Path | None:
    """The club file that keeps a game, if one does."""
    ledger = ledger_of(game)
    return ledger.file.path if isinstance(ledger, FileLedger) else None


def players_for_rematch(last: Game) -> list[str]:
    """Those at the table, and whoever only sat out the last round."""
    facts = ledger_of(last).facts
    away = set(facts.away)
    if facts.current is None and len(facts.rounds) > 1:
        away -= set(facts.rounds[-2].players) - set(facts.rounds[-1].players)
    return [player for player in facts.seats if player not in away]


def rematch(club: Club, last: Game) -> Game:
    """A game with the players, rules and label of `last`. The deal goes on to the left.

    If another page has begun a game of these players since, today, it is that one.
    """
    facts, players, today = ledger_of(last).facts, players_for_rematch(last), dt.date.today()
    dealer = next_dealer(replace(facts, away=frozenset(facts.seats) - set(players)))
    new = ledger_of(Game(players, last.rules, dealer=dealer, date=today, label=last.label)).facts
    since = f"""SELECT game FROM games WHERE {_SHELVES["playing"]} AND date = ?
                AND game >= (SELECT game FROM games WHERE id = ?) ORDER BY game"""
    with file_of(club).writing() as db:
        for (number,) in db.execute(since, (str(today), last.id)).fetchall():
            begun, _ = tables.load(db, number)
            if set(players) <= set(begun.seats) and not (begun.id == last.id and begun.rounds):
                new = begun
                break
        else:
            tables.insert_scored(db, new)
    return club.game(new.id)


def latest_rematch(club: Club, game: Game) -> Game:
    """The last of the games that this one's players went on to here, one after the other."""
    later = f"""SELECT game FROM games WHERE {_SCORED_HERE}
                AND game > (SELECT game FROM games WHERE id = ?) ORDER BY game"""
    with file_of(club).reading() as db:
        elsewhere = plans.tournament_games(db)
        games = [
            tables.load(db, number)[0] for (number,) in db.execute(later, (game.id,)).fetchall()
        ]
    for facts in games:
        first = next(iter(facts.rounds), facts.current)
        began = set(facts.seats), first and set(first.players)
        if set(players_for_rematch(game)) in began and facts.id not in elsewhere:
            game = club.game(facts.id)
    return game


def add(club: Club, offers: Sequence[Offer], label: str | None, **options: Any) -> adding.Added:
    """`Club.add` for games that were read already, with the options of `adding.add`."""
    return adding.add(file_of(club), offers, label, **options)


def conflicts(club: Club) -> list[Conflict]:
    """What two computers changed differently."""
    return conflicts_of(file_of(club))


def conflicts_stamp(club: Club) -> list[Any]:
    """A row for each conflict, which changes with its versions."""
    query = """SELECT versions.vector, group_concat(rivals.vector)
               FROM rivals JOIN versions USING (key, kind) GROUP BY key, kind"""
    return _rows(club, query)


def exported(club: Club, suffix: str, words: Words) -> bytes:
    """What `Club.export` would write to a file with this suffix, for Excel in that language."""
    from boerenstats.club import exporting  # it loads the sheet readers

    return exporting.bytes_of(file_of(club), suffix, words, words("common.csv_separator"))


def _rows(club: Club, query: str, *values: object) -> list[Any]:
    with file_of(club).reading() as db:
        return db.execute(query, values).fetchall()
