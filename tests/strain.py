"""Real processes that write to one club, and are killed while they do.

A writer reports each call that has returned. Whatever it reported must be in the file.
"""

import contextlib
import multiprocessing
import random
import shutil
import sqlite3
import time
import warnings
from collections import Counter
from pathlib import Path

import pandas as pd

import boerenstats as bs
from boerenstats.club.backups.keeper import renew_all
from boerenstats.scoring.game import ledger_of
from tests.playing import play_out, table_of

# Forking spares each of hundreds of writers the import of pandas; a fork server has no threads.
_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PROCESSES = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
if _CAN_FORK:
    PROCESSES.set_forkserver_preload(["boerenstats.club"])
GAMES_IN_AN_IMPORT = 3
VERSION_1 = Path(__file__).with_name("fixtures") / "club-version-1.db"
VERSION_2 = VERSION_1.with_name("club-version-2.db")


def _taps(game):
    facts = ledger_of(game).facts
    rounds = [*facts.rounds, *filter(None, [facts.current])]
    return sum(len(played.values("bid")) + len(played.values("tricks")) for played in rounds)


def _score_and_import(path, seed, said):
    rng, club = random.Random(seed), bs.Club(path)
    games = [play_out(table_of(4, max_cards=9), f"{seed} {n}") for n in range(GAMES_IN_AN_IMPORT)]
    sheet = pd.concat(game.rounds for game in games).assign(label=f"import {seed}")
    playing = club.games().query("status == 'playing'")["game"].tolist()
    game = club.game(playing[0]) if playing else club.new_game(["Anna", "Bram", "Cas"])
    import_at = rng.randrange(16)
    said.send(("ready", None, None))
    for step in range(10**6):
        if step == import_at:
            club.add(sheet)
            said.send(("import", f"import {seed}", None))
        if game.turn is None:
            game = club.new_game(["Anna", "Bram", "Cas"])
        game.enter(rng.choice(game.legal_entries()))
        said.send(("tap", game.id, _taps(game)))


def kill_writers(path, kills):
    """Kill so many writers at random moments. Gives counts of what happened."""
    rng, club, seen = random.Random(0), bs.Club(path), Counter()
    for seed in range(kills):
        hears, says = PROCESSES.Pipe(duplex=False)
        writer = PROCESSES.Process(target=_score_and_import, args=(path, seed, says))
        writer.start()
        says.close()
        hears.recv()
        time.sleep(rng.uniform(0, 0.4 if seed % 4 == 0 else 0.08))  # some outlive their import
        assert writer.is_alive(), "the writer failed by itself"
        writer.kill()
        writer.join()
        seen["kills inside a write"] += Path(f"{path}-journal").exists()
        promised = {}
        with hears, contextlib.suppress(EOFError, OSError):
            while True:
                kind, what, taps = hears.recv()
                promised[what] = taps
                seen[f"acknowledged {kind}s"] += 1
        imported = club.games()["label"].value_counts()
        assert set(imported) <= {GAMES_IN_AN_IMPORT}, "an import is all or nothing"
        for what, taps in promised.items():
            assert what in imported if taps is None else _taps(club.game(what)) - taps in (0, 1)
        assert integrity(path) == "ok"
    return seen


def _convert_and_restore(path, old, said):
    """Open a club of an older format, score in it, and go back to a backup, again and again."""
    warnings.simplefilter("ignore")
    said.send("ready")
    club = bs.Club(path)
    said.send("converted")
    while True:
        club.new_game(["Anna", "Bram"]).enter(0)
        club = bs.Club.from_backup(old, path)


def kill_converters(folder, old, kills):
    """Kill so many while they convert or restore a copy of the club file `old`. Gives counts."""
    rng, seen = random.Random(0), Counter()
    rounds = bs.Club(shutil.copy(old, folder / "whole.db")).rounds()
    for number in range(kills):
        (folder / str(number)).mkdir()
        path = Path(shutil.copy(old, folder / str(number) / "club.db"))
        hears, says = PROCESSES.Pipe(duplex=False)
        writer = PROCESSES.Process(target=_convert_and_restore, args=(path, old, says))
        writer.start()
        with hears, says:
            hears.recv()
            if number % 2:
                hears.recv()
            time.sleep(rng.uniform(0, 0.12 if number % 2 else 0.02))
            assert writer.is_alive(), "the writer failed by itself"
            writer.kill()
            writer.join()
        seen["kills inside a write"] += any(path.parent.glob("*-journal"))
        seen["kills that left a draft"] += any(path.parent.rglob(".draft-*"))
        with contextlib.closing(sqlite3.connect(path)) as db:
            converted = db.execute("PRAGMA user_version").fetchone() != (1,)
        seen["kills after the conversion" if converted else "kills before its end"] += 1
        copies = list(map(dump, path.parent.glob("backups/*conversion.db")))
        assert copies == [dump(old)] or not (converted or copies)
        for file in (path, *path.parent.glob("club-set-aside-*.db")):
            assert bs.Club(file).rounds().equals(rounds)
            assert integrity(file) == "ok"
    return seen


def flip_bits(folder, flips):
    """Flip one bit in each of so many copies of a club, use it, and restore. Gives counts."""
    rng, seen, sound = random.Random(0), Counter(), bs.Club(folder / "sound" / "club.db")
    for seed in range(4):
        play_out(sound.new_game(["Anna", "Bram", "Cas"], bs.Rules(max_cards=4)), seed)
    renew_all()
    contents = sound.path.read_bytes()
    in_use = [at for at, byte in enumerate(contents) if byte]  # most of a small file is empty
    for number in range(flips):
        path, spoilt = (
            shutil.copytree(sound.path.parent, folder / str(number)) / "club.db",
            bytearray(contents),
        )
        spoilt[rng.choice(in_use)] ^= 1 << rng.randrange(8)
        path.write_bytes(spoilt)
        with warnings.catch_warnings(action="ignore", category=bs.BoerenstatsWarning):
            try:
                _read_all(bs.Club(path))
            except bs.StorageError:
                seen["called damage"] += 1
            restored = _read_all(bs.Club.from_backup(to=path))
        seen["restored to the same rounds" if restored.equals(sound.rounds()) else "to others"] += 1
    return seen


def _read_all(club):
    for game in club.games()["game"]:
        club.game(game)._repr_html_()
    club.export(club.path.with_suffix(".json"))
    return club.rounds()


def _add_points(path, game_id, player, times):
    game = bs.Club(path).game(game_id)
    own = bs.Club(path).new_game([player, "Zoë"])
    for _ in range(times):
        own.adjust(player, 1)
        while True:
            with contextlib.suppress(bs.StaleError):
                game.adjust(player, 1)
                break


def write_together(path, times):
    """Four processes each add a point so many times, to one game and to one of their own."""
    players, club = ["Anna", "Bram", "Cas", "Daan"], bs.Club(path)
    shared = club.new_game(players).id
    writers = [
        PROCESSES.Process(target=_add_points, args=(path, shared, p, times)) for p in players
    ]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert [writer.exitcode for writer in writers] == [0] * 4
    assert integrity(path) == "ok"
    return sum(club.game(game).totals.sum() for game in club.games()["game"])


def dump(path):
    """All that a database holds, as SQL, and its format version."""
    with contextlib.closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), *db.execute("PRAGMA user_version")]


def integrity(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        return db.execute("PRAGMA integrity_check").fetchone()[0]
