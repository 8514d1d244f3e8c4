"""The mistakes that a user would really make get our own error, which says what is wrong."""

import errno
import os
import pickle
import re
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.cli.main import main
from boerenstats.text import Words

PLAYERS = ["Anna", "Bram"]
SHEET = "cards,Anna,Bram\n1,1/1=12,1/0=-2\n2,0/1=-2,1/1=12"


def game():
    """Three players after one round."""
    played = bs.Game([*PLAYERS, "Cas"], bs.Rules(schedule=[1, 2, 3]))
    played.record(bids=[1, 1, 0], tricks=[1, 0, 0])
    return played


@cache
def rounds():
    """A finished game."""
    played = bs.Game(PLAYERS, bs.Rules(schedule=[1, 2]), date="2025-12-25")
    played.record(bids=[1, 1], tricks=[1, 0])
    played.record(bids=[0, 2], tricks=[0, 2])
    return played.rounds


def club():
    made = bs.Club()
    made.new_game(PLAYERS)
    return made


MISTAKES = [
    # Rules and a game
    (lambda: bs.Rules("standrad"), "'standrad' is no scoring rule.*standard"),
    (lambda: bs.Rules(schedule="up and down"), "schedule.*up-down"),
    (lambda: bs.Rules(schedule=[1, 0]), "size of a hand"),
    (lambda: bs.Rules(max_cards=0), "max_cards"),
    (lambda: bs.Rules(tie_break="most"), "tie_break.*made, last round"),
    (lambda: bs.Rules(largest_times="each"), "largest_times.*players"),
    (lambda: bs.Rules(hook="yes"), "hook"),
    (lambda: bs.Rules(trumps="swords"), "trumps.*spades"),
    (lambda: bs.Scoring.parse("10+cards / 0").points(1, 1), "cards"),
    (lambda: bs.Game("Anna, Bram"), "list"),
    (lambda: bs.Game(["Anna"]), "players"),
    (lambda: bs.Game(["Anna", "anna"]), "anna"),
    (lambda: bs.Game(PLAYERS, "wizard"), "Rules"),
    (lambda: bs.Game(PLAYERS, dealer="Cas"), "Cas"),
    (lambda: bs.Game(PLAYERS, date="25-12-2025"), "25-12-2025"),
    (lambda: game().record([1, 1], [1, 1, 0]), "Round 2.*bids"),
    (lambda: game().record([1, 1, 1]), "Round 2.*tricks"),
    (lambda: game().record(["1", "1", "1"], [1, 1, 0]), "bid of Anna"),
    (lambda: game().record([1, 1, 1], [1, 1, 0], trump="swords"), "trump"),
    (lambda: game().enter(3), "Bram.*3"),
    (lambda: game().amend(7, bids={"Anna": 0}), "7"),
    (lambda: game().adjust("Ana", -4), "Ana"),
    (lambda: game().record_totals({"Anna": 3}), "two"),
    # The club and its competitions
    (lambda: club().game("1999-01-01"), "no game '1999-01-01'"),
    (lambda: club().rounds(since="last year"), "since.*last year"),
    (lambda: club().rename("Ana", "Annie"), "Ana"),
    (lambda: club().recolor("Anna", "greenish"), "greenish"),
    (lambda: club().retire("Otto"), "Otto"),
    (lambda: club().edit(logo="logo.png"), "logo.png cannot be read"),
    (lambda: club().competition("Kerst"), "Kerst"),
    (lambda: club().new_season("2026", since="2026", until="2025"), "2025"),
    (lambda: club().new_season("2026", [3, 2, 1]), "Scheme"),
    (lambda: club().export("club.txt"), r"\.json"),
    (lambda: bs.Club.from_backup("missing.db"), "missing.db"),
    (lambda: bs.Scheme([1, 2, 3]), "Place 2"),
    (lambda: bs.seating([*PLAYERS, "Cas"], table_size=2), "3"),
    # Sheets
    (lambda: bs.read("missing.xlsx"), "missing.xlsx"),
    (lambda: bs.read(SHEET.encode(), encoding="utf-9"), "utf-9"),
    (lambda: bs.read(SHEET, scoring="standrad"), "standrad"),
    (lambda: bs.write(rounds(), "out.txt"), r"\.csv"),
    (lambda: bs.write(rounds(), "out.csv", separator="|"), "separator"),
    # Statistics, charts and pictures
    (lambda: bs.stats.leaderboard("sheet.xlsx"), "str"),
    (lambda: bs.stats.leaderboard(pd.DataFrame({"Anna": [12], "Bram": [-2]})), "column"),
    (lambda: bs.stats.rescore(rounds(), "fife"), "fife"),
    (lambda: bs.stats.accuracy(rounds(), by="colour"), "colour"),
    (lambda: bs.plots.progression(rounds(), game=5), "no game 5"),
    (lambda: bs.share.summary(rounds(), language="fr"), "'fr'"),
    (lambda: bs.share.recap(rounds(), "recap.doc"), r"\.png"),
    (lambda: bs.share.player_card(rounds(), "Cas", "card.png"), "Cas"),
    # Playing, and the forms
    (lambda: bs.advise("AS 1X", turned="5H", players=3), "1X"),
    (lambda: bs.advise("AS AS", turned="5H", players=3), "AS"),
    (lambda: bs.play.bot("master"), "master"),
    (lambda: bs.play.pusoy.Game(PLAYERS, bots=["Cas"]), "Cas"),
    (lambda: bs.ScorePad("clob.db"), r"no club file .*clob\.db"),
    (lambda: bs.CardRoom("poker"), "poker"),
]


@pytest.mark.parametrize(("call", "cause"), MISTAKES, ids=[cause for _, cause in MISTAKES])
def test_a_mistake_is_refused_with_its_cause_in_either_language(call, cause):
    with pytest.raises(bs.BoerenstatsError, match=cause) as refusal:
        call()
    assert Words("nl").say(refusal.value) != str(refusal.value)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_a_form_opens_a_club_file_but_does_not_start_one(home):
    bs.Importer(str(bs.Club("club.db").path)).close()
    with pytest.raises(bs.ArgumentError):
        bs.Importer(Path("clob.db"))
    assert not Path("clob.db").exists()
    assert not (home / "club.db").exists()


def test_a_failure_to_save_keeps_what_the_system_said():
    with pytest.raises(bs.WriteError, match=r"^Nothing can be saved at the path missing") as error:
        bs.write(rounds(), "missing/out.csv")
    assert isinstance(error.value, OSError)
    assert (error.value.errno, error.value.filename) == (errno.ENOENT, "missing/out.csv")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("--language fr standings", "language"),
        ("--home sheet.csv standings", "home"),
        ("standings --since 2025-13-45", "since"),
        ("standings --competition Kerst", "Kerst"),
        ("import missing.csv", "file|folder"),
        ("import sheet.csv --scoring standrad", "scoring"),
        ("import sheet.csv --layout missing.json", "layout"),
        ("export out.txt", "name must end"),
        ("restore missing.db", "missing.db"),
        ("serve --port 65536", "port"),
    ],
)
def test_a_command_refuses_a_mistake_with_its_cause(command, cause, capsys, home):
    Path("sheet.csv").write_text(SHEET)
    try:
        code = main(command.split())
    except SystemExit as stop:
        code = stop.code
    assert code in (1, 2)
    assert re.search(cause, capsys.readouterr().err.splitlines()[-1])
    assert os.environ["BOERENSTATS_HOME"] == str(home)
