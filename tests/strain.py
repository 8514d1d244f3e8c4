"""Real processes that write to one club, and are killed while they do.

A writer reports each call that has returned. Whatever it reported must be in the file.
"""

import contextlib
import multiprocessing
import random
import sqlite3
import time
from collections import Counter
from pathlib import Path

import pandas as pd

import boerenstats as bs
from boerenstats.scoring.game import ledger_of
from tests.playing import play_out, table_of

# Forking spares each of hundreds of writers the import of pandas; a fork server has no threads.
_CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PROCESSES = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
if _CAN_FORK:
    PROCESSES.set_forkserver_preload(["boerenstats.club"])
GAMES_IN_AN_IMPORT = 3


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
        time.sleep(rng.uniform(0, 0.08))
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


def integrity(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        return db.execute("PRAGMA integrity_check").fetchone()[0]
