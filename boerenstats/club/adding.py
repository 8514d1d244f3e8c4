"""Taking imported games into the club, without taking any of them twice."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import replace

import pandas as pd

from boerenstats.club import backups, players, tables
from boerenstats.club.near_names import person_key
from boerenstats.club.reading import read_rounds
from boerenstats.files import Database
from boerenstats.scoring.frame import FrameError, conform
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.identity import MARK, Register, fingerprints, imported_id
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.validation import clean_date, clean_label
from boerenstats.scoring.whole_games import check_whole

_SHORTEST_OWN_ID = 12  # "1" or "Christmas" in someone's own table may name any game


def add(
    file: Database,
    rounds: pd.DataFrame,
    *,
    label: object = None,
    date: object = None,
    merges: Iterable[tuple[str, str]] = (),
) -> list[str]:
    """Keep the games that are new once these names are merged, all or none, and give their ids."""
    frame, tag = _with_date(_prepared(rounds), date), clean_label(label)
    with file.writing() as db:
        for name, into in merges:
            players.enrol(db, [into])
            players.merge(db, name, into)
        new, added = new_games(db, frame), []
        for facts in facts_from(frame[frame["game"].isin(new)]):
            clean_names(facts.seats)
            # A deleted copy stays among the deleted games, with whatever was corrected in it.
            retire = "UPDATE games SET id = ? WHERE id = ? AND deleted"
            db.execute(retire, (secrets.token_hex(8), new[facts.id]))
            tables.insert(db, replace(facts, id=new[facts.id], label=tag or facts.label))
            added.append(new[facts.id])
    backups.keep(file)
    return added


def _prepared(rounds: pd.DataFrame) -> pd.DataFrame:
    frame = conform(rounds)
    for column in ("game", "player"):
        if frame[column].isna().any():
            raise FrameError("scoring.blank_in_column", column=column)
    # Two layouts of one game have the same id, also after `pd.concat`.
    frame = frame.drop_duplicates(["game", "round", "player", "points"], ignore_index=True)
    check_whole(frame)
    return frame


def _with_date(frame: pd.DataFrame, date: object) -> pd.DataFrame:
    if (day := clean_date(date)) is None:
        return frame
    keeps_its_own = frame["date"].notna() & (frame["game"].nunique() > 1)
    return frame.assign(date=frame["date"].where(keeps_its_own, pd.Timestamp(day)))


def new_games(db: sqlite3.Connection, rounds: pd.DataFrame) -> dict[str, str]:
    """The games of a frame that the club lacks, each with the id that it is to get there."""
    dates: dict[str, str | None] = dict(db.execute("SELECT id, date FROM games WHERE NOT deleted"))
    person = person_key(db)
    register, new = _register(db, rounds, dates, person), {}
    for (game, mark, day), (_, as_written, _) in zip(
        fingerprints(rounds, person), fingerprints(rounds), strict=True
    ):
        redated = game.startswith(as_written) and game != imported_id(as_written, day)
        same_id = game in dates and len(game) >= _SHORTEST_OWN_ID and not redated
        if same_id or register.find(mark, day) or register.find(as_written, day):
            continue
        new[game] = secrets.token_hex(8) if game in dates else game
        register.add(new[game], mark, day)
    return new


def _register(
    db: sqlite3.Connection,
    rounds: pd.DataFrame,
    dates: dict[str, str | None],
    person: Callable[[str], str],
) -> Register:
    """The club's games, as they were imported and as they are now."""
    register = Register()
    for game, day in dates.items():
        register.add(game, game[:MARK], day)
    kept = read_rounds(db, "NOT deleted", {})
    sums = kept.groupby("game", sort=False)["points"].transform("sum")
    for found in fingerprints(kept[sums.isin(rounds.groupby("game")["points"].sum())], person):
        register.add(*found)
    return register
