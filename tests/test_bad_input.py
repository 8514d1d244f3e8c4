"""Bad input does what was plainly meant, or gets our own error, which names the argument.

Each public callable has one good call in `good_calls`. Each of its arguments is replaced in turn by
each value of `BAD`, which must be refused unless `MEANT` lists it.
"""

# ruff: noqa: C408 (keywords read as the call does)

import errno
import inspect
import os
import pickle
import re
import shutil
import tempfile
import warnings
from contextlib import chdir
from dataclasses import fields
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import boerenstats as bs
from boerenstats.cli import lab, serve
from boerenstats.cli.main import build_parser, main
from boerenstats.text import Words, collected_warnings
from tests.play.test_history import WHOLE, save_practice
from tests.test_public import flags, public

BAD = {
    "None": None,
    "negative": -1,
    "fraction": 1.5,
    "NaN": float("nan"),
    "huge": 10**30,
    "True": True,
    "no": "no",
    "word": "xyz",
    "blank": "",
    "control": "a\0b",
    "bytes": b"xyz",
    "list": ["xyz", "zyx"],
    "nested": [["xyz"], [-1, None]],
    "dict": {"xyz": -1},
    "array": np.array([-1.5, 2.5]),
    "frame": pd.DataFrame({"xyz": ["x", "y"]}),
    "object": object(),
}

SWITCH = "None negative fraction huge True no blank"
TEXT = "None negative fraction NaN huge True no word blank object"
NAME = "no word"
TITLE = "negative fraction huge True no word object"


def each(prefix, names, value):
    return {f"{prefix}{name}": value for name in names.split()}


# What an argument takes of `BAD`, besides None where that is its default and True where that is a
# switch. An entry is for every argument of that name, or after "callable:" for that one alone.
MEANT = {
    **each("", "force initials deleted joker replace labels now over tournaments", SWITCH),
    **each("", "play.Deal:hook play.Deal:forehead play.View:hook play.View:forehead", SWITCH),
    **each("", "dayfirst hook", "True"),
    **each("", "label note title", TEXT),
    **each("", "Club.rounds:label stats.select:label", f"{TEXT} list dict array"),
    **each("", "date since until split play.simulate:start trump", "None NaN"),
    **each("", "turned turn suits play.Match:rules", "None"),
    **each("", "language encoding stats.winning_bids:bids", "blank"),
    **each("", "Explorer:source Importer:club Sharer:source Competitions:club", "blank"),
    "Rules.hook_applies:cards": "NaN array",
    **each("", "name Game.join:player stats.beats:player opponent", NAME),
    **each("", "Club:path Club.from_export:to Club.from_backup:to", NAME),
    "Club.unmerge:name": "",
    "trumps": "no",
    "color": "None",
    **each("plots.", "progression:game win_chances:game", "negative"),
    **each("share.", "recap:game summary:game", "negative"),
    **each("Game.", "adjust:points readjust:points", "negative"),
    **each("", "Game:players Club.new_game:players blank_sheet:players", "list"),
    **each("play.", "Match:players Match.shuffled:players simulate:players", "list"),
    "play.pusoy.Game:players": "list",
    **each(
        "",
        "Game.join:start made made_per_trick made_per_square",
        "negative",
    ),
    **each("", "missed missed_per_trick missed_per_off missed_growing", "negative"),
    **each("", "zero zero_per_card", "negative"),
    **each("Scoring.points:", "bid tricks cards players", "NaN True array"),
    "Scoring.points:extra": "NaN True array negative",
    "Scoring.points:trump": "NaN no blank array",
    "seed": "huge",
    "seating:seed": "None negative huge True",
    "stats.title_chances:seed": "None negative huge True",
    "Club.new_tournament:seed": "",
    **each("", "seating:players Club.new_tournament:players", "list"),
    **each("Club.", "new_season:name new_tournament:name", TITLE),
    **each("", "Season.edit:name Tournament.edit:name", TITLE),
    **each("Club.", "competition:name keep_apart:name", ""),
    "Club.add:dealer": f"{NAME} negative",  # no game in it lacks its dealers
    "Game.rotate_deal:dealer": "negative",
    **each("Tournament.", "join:player replace:other", NAME),
    "absent": "negative fraction",
    "minimum": "None",
    "Season.edit:games_left": "None",
    **each("play.", "duel.Game:seed pusoy.Game:seed", ""),
    **each("", "stats.ratings:seed stats.win_chances:seed", "None negative huge True"),
    "plots.win_chances:seed": "None negative huge True",
    **each("play.pusoy.", "Game.play:cards Round.after:cards classify:cards", "blank"),  # a pass
    **each("", "play last gone", "blank"),
}

# These have None as their default, but the good call cannot do without them.
NOT_OPTIONAL = {
    "Game.record:bids",
    "Game.record:tricks",
    "Scoring.points:cards",
    "Scoring.points:players",
    "Scoring.points:extra",
    "Club.from_backup:path",
}

# The plain words that a message may have in place of an argument's name.
WORDS = {
    **each("", "players player name into opponent", "players?"),
    **each("", "Game.enter:value move", "bid"),
    **each("", "bids tricks Game.amend:points", "bid|players"),
    **each("", "cards upcoming schedule", "size of a hand|hand sizes|card"),
    **each("", "hand hands first_hand second_hand", "hands?|card"),
    **each("", "rank suit turned play last gone must_play", "card"),
    **each("play.", "Card.parse:text pusoy.PlayedCard:value", "card"),
    **each("", "check:source propose:source read:source", "files?|folder|DataFrame|text|be opened"),
    **each("Game.", "adjust:points readjust:points", "penalty or bonus"),
    "Game.join:start": "starting score",
    "ScorePad:source": "Club or a Game",
    "Scoring.parse:text": "scoring rule",
    "double": "trump",
    "Game.record_totals:totals": "total|players",
    "other": "player",
    "game_id": "game",
    **each("", "path to", "file|name must end|be opened"),
    "play.simulate:players": "players?|level",
    "revision": "game was changed",
    "rounds": "these games",
    "Club.from_backup:path": "path|backup",
    "Club.add:rounds": "rounds|file|be opened",
}

PLAYERS = ["Anna", "Bram"]
SHEET = "cards,Anna,Bram\n1,1/1=12,1/0=-2\n2,0/1=-2,1/1=12"
RULE = bs.Scoring.parse(
    "players+x / 0 / zero cards / double spades"
)  # it uses all that `points` takes


def penalised():
    played = game()
    played.adjust("Anna", -4)
    return played


def game():
    """Three players after one round."""
    played = bs.Game([*PLAYERS, "Cas"], bs.Rules(schedule=[1, 2, 3]), date="2025-12-25")
    played.record(bids=[1, 1, 0], tricks=[1, 0, 0])
    return played


@cache
def rounds(label="family"):
    """A finished game."""
    played = bs.Game(PLAYERS, bs.Rules(schedule=[1, 2]), date="2025-12-25", label=label)
    played.record(bids=[1, 1], tricks=[1, 0])
    played.record(bids=[0, 2], tricks=[0, 2])
    return played.rounds.assign(game="7")


def club():
    """A new club, with one game and a merged name."""
    made = bs.Club(Path(tempfile.mkdtemp(dir="."), "club.db"))
    made.add(rounds())
    made.merge("Annie", into="Anna")
    return made


def season():
    return club().new_season("2025")


def tournament():
    return club().new_tournament("Kerst", [*PLAYERS, "Cas"], sessions=2)


def club_at_odds():
    ours = club()
    theirs = bs.Club(shutil.copy(ours.path, ours.path.with_name("theirs.db")))
    ours.rename("Bram", "Abraham"), theirs.rename("Bram", "Brammetje")
    shutil.copy(theirs.path, ours.path)
    with collected_warnings():
        return bs.Club(ours.path)


def export():
    club().export("club.json")
    return "club.json"


@cache
def axes():
    """One for all charts, since a new figure takes longer than a refusal."""
    return Figure().add_subplot()


def deal():
    return bs.play.Deal.from_hands(["AS", "KS"], turned="5H", forehead=True)


def match():
    return bs.play.Match.shuffled(PLAYERS, bs.Rules(schedule=[1]))


def played_match():
    return bs.play.game(save_practice(WHOLE).id)


def duel():
    return bs.play.duel.Game(hands=["2S KS", "3S AS"])


def pusoy():
    """With 3C on the table, and Bram to move."""
    played = bs.play.pusoy.Game(PLAYERS, hands=["3C 9D", "4C 5D"])
    played.play("3C")
    return played


def fields_of(snapshot):
    return {field.name: getattr(snapshot, field.name) for field in fields(snapshot)}


def good_calls():
    """For each callable, a function that gives the arguments of a good call, `self` included."""
    p, one_round = bs.play, bs.Rules(schedule=[1])
    on_rounds = "accuracy adjusted_accuracy bid_bias bids_and_tricks dealing_cost head_to_head"
    on_rounds += " leaderboard new_records rating_history ratings records results select"
    on_rounds += (
        " skill_share with_initials form form_change habits scores awards competition title_chances"
    )
    charts = "adjusted_accuracy bid_accuracy bid_bias bids_and_tricks dealing_cost head_to_head"
    charts += " leaderboard progression rating_history ratings skill_share win_chances"
    charts += " form scores race"

    def advice():
        return dict(hand="AS", turned="5H", players=2, playouts=8)

    def waiting_for_a_bot():
        return p.pusoy.Game(PLAYERS, bots=["Anna"], hands=["3C", "4C"], auto=False)

    return {
        **each(
            "",
            "Club Competitions Explorer Importer Rules Scheme ScorePad Scoring Sharer sample",
            dict,
        ),
        "CardRoom": lambda: dict(game="duel"),
        "CardRoom.close": lambda: dict(self=bs.CardRoom("duel")),
        **each(
            "Club.",
            "colors competitions conflicts games merges near_names players rounds",
            lambda: dict(self=club()),
        ),
        **each("Club.", "delete game restore", lambda: dict(self=club(), game_id="7")),
        "Club.add": lambda: dict(self=club(), rounds=rounds()),
        "Club.export": lambda: dict(self=club(), path="out.json"),
        "Club.from_backup": lambda: dict(path=club().path, to="restored.db"),
        "Club.from_export": lambda: dict(path=export(), to="restored.db"),
        "Club.merge": lambda: dict(self=club(), name="Abraham", into="Bram"),
        "Club.new_game": lambda: dict(self=club(), players=PLAYERS),
        "Club.new_season": lambda: dict(self=club(), name="2025"),
        "Club.new_tournament": lambda: dict(self=club(), name="Kerst", players=PLAYERS),
        "Club.competition": lambda: dict(self=bs.Club(season()._file.path), name="2025"),
        **each("Season.", "delete edit restore", lambda: dict(self=season())),
        **each("Tournament.", "delete edit restore", lambda: dict(self=tournament())),
        "Tournament.game": lambda: dict(self=tournament(), table=1),
        "Tournament.join": lambda: dict(self=tournament(), player="Daan"),
        "Tournament.leave": lambda: dict(self=tournament(), player="Cas"),
        "Tournament.replace": lambda: dict(self=tournament(), player="Cas", other="Daan"),
        "Tournament.reseat": lambda: dict(self=tournament(), by="final"),
        "Tournament.swap": lambda: dict(self=tournament(), player="Anna", other="Cas"),
        "seating": lambda: dict(players=PLAYERS),
        "Club.keep_apart": lambda: dict(self=club(), name="Anna", other="Bram"),
        "Club.recolor": lambda: dict(self=club(), player="Bram", color="teal"),
        "Club.rename": lambda: dict(self=club(), player="Bram", name="Abraham"),
        "Club.pick": lambda: dict(
            self=(at := club_at_odds()), version=at.conflicts()["version"][0]
        ),
        "Club.unmerge": lambda: dict(self=club(), name="Annie"),
        "Game": lambda: dict(players=PLAYERS),
        **each(
            "Game.",
            "abandon edit finish legal_entries refresh reseat undo",
            lambda: dict(self=game()),
        ),
        "Game.adjust": lambda: dict(self=game(), player="Anna", points=-4),
        "Game.amend": lambda: dict(self=game(), round=1),
        "Game.enter": lambda: dict(self=game(), value=1),
        "Game.join": lambda: dict(self=game(), player="Daan"),
        "Game.leave": lambda: dict(self=game(), player="Cas"),
        "Game.record": lambda: dict(self=game(), bids=[1, 1, 1], tricks=[1, 1, 0]),
        "Game.record_totals": lambda: dict(self=game(), totals=[3, 2, 1]),
        "Game.rotate_deal": lambda: dict(self=game(), dealer="Cas"),
        "Game.readjust": lambda: dict(self=penalised(), number=0, points=-2),
        "Game.reschedule": lambda: dict(self=game(), upcoming=[2]),
        "Rules.hands": lambda: dict(self=bs.Rules(), players=4),
        "Rules.hook_applies": lambda: dict(self=bs.Rules(hook=3), cards=2),
        "Scoring.parse": lambda: dict(text="standard"),
        "Scoring.points": lambda: dict(self=RULE, bid=0, tricks=0, cards=1, players=2, extra=1),
        **each("", "advise play.advise", advice),
        "blank_sheet": lambda: dict(players=PLAYERS, path="out.html"),
        **each("", "check propose read", lambda: dict(source=SHEET.encode())),
        "write": lambda: dict(rounds=rounds(), path="out.csv"),
        "play.Card": lambda: dict(rank="A", suit="S"),
        "play.Card.parse": lambda: dict(text="AS"),
        "play.Deal": lambda: fields_of(deal()),
        "play.Deal.after": lambda: dict(self=deal(), move=1),
        "play.Deal.from_hands": lambda: dict(hands=["AS", "KS"]),
        "play.Deal.legal_moves": lambda: dict(self=deal()),
        "play.Deal.shuffled": lambda: dict(players=2, cards=1),
        "play.Deal.view": lambda: dict(self=deal(), seat=0),
        "play.Match": lambda: fields_of(match()),
        "play.Match.after": lambda: dict(self=match(), move=1),
        "play.Match.shuffled": lambda: dict(players=PLAYERS, rules=one_round),
        "play.Match.view": lambda: dict(self=match(), player="Anna"),
        "play.View": lambda: fields_of(deal().view(0)),
        "play.View.legal_moves": lambda: dict(self=deal().view(0)),
        "play.advise_view": lambda: dict(view=deal().view(0)),
        **each("play.", "bot games rounds", dict),
        **each("play.", "delete game", lambda: dict(game_id=save_practice(WHOLE).id)),
        "play.review": lambda: dict(match=played_match(), player="Anna"),
        "play.simulate": lambda: dict(
            players=dict.fromkeys(PLAYERS, "beginner"), rules=one_round, games=1
        ),
        "play.duel.Game": dict,
        **each("play.duel.Game.", "legal_moves review", lambda: dict(self=duel())),
        "play.duel.Game.play": lambda: dict(self=duel(), card="AS"),
        "play.duel.Game.step": lambda: dict(self=p.duel.Game(auto=False)),
        "play.duel.solve": lambda: dict(first_hand="AS", second_hand="KS", winner_leads=False),
        "play.pusoy.Game": lambda: dict(players=PLAYERS),
        **each("play.pusoy.Game.", "hint pass_turn", lambda: dict(self=pusoy())),
        "play.pusoy.Game.hand": lambda: dict(self=pusoy(), player="Anna"),
        "play.pusoy.Game.play": lambda: dict(self=pusoy(), cards="4C"),
        "play.pusoy.Game.step": lambda: dict(self=waiting_for_a_bot()),
        "play.pusoy.Kind": lambda: dict(name="pair", size=2),
        "play.pusoy.PlayedCard": lambda: dict(value="AS"),
        "play.pusoy.PlayedCard.parse": lambda: dict(card="AS"),
        "play.pusoy.Round": lambda: fields_of(pusoy().round),
        "play.pusoy.Round.after": lambda: dict(self=pusoy().round, cards="4C"),
        "play.pusoy.Round.from_hands": lambda: dict(hands=["3C", "4C"]),
        "play.pusoy.Round.legal_moves": lambda: dict(self=pusoy().round),
        "play.pusoy.Rules": dict,
        "play.pusoy.Rules.reversed": lambda: dict(self=p.pusoy.classic),
        "play.pusoy.beats": lambda: dict(play="4C", last="3C"),
        "play.pusoy.classify": lambda: dict(cards="3C"),
        **each("plots.", charts, lambda: dict(rounds=rounds(), ax=axes())),
        "plots.advice": lambda: dict(bids=p.advise_view(deal().view(0)), ax=axes()),
        "plots.points_lost": lambda: dict(reviews=p.review(played_match(), "Anna"), ax=axes()),
        "plots.points_split": lambda: dict(review=p.review(played_match(), "Anna"), ax=axes()),
        "plots.duel": lambda: dict(moves=duel().moves, ax=axes()),
        "plots.pusoy": lambda: dict(moves=pusoy().moves, ax=axes()),
        "share.player_card": lambda: dict(rounds=rounds(), player="Anna", path="out.svg"),
        "share.recap": lambda: dict(rounds=rounds(), path="out.svg"),
        "share.report": lambda: dict(rounds=rounds(), path="out.html"),
        "share.review": lambda: dict(rounds=rounds(), path="out.svg"),
        "share.summary": lambda: dict(rounds=rounds()),
        **each("stats.", on_rounds, lambda: dict(rounds=rounds())),
        **each("stats.", "other_winners rescore", lambda: dict(rounds=rounds(), scoring="five")),
        "stats.beats": lambda: dict(rounds=rounds(), player="Anna", opponent="Bram"),
        "stats.record_sentences": lambda: dict(table=bs.stats.records(rounds())),
        "stats.habit_sentences": lambda: dict(table=bs.stats.habits(rounds())),
        "stats.turning_round": lambda: dict(chances=rounds()),
        "stats.win_chances": lambda: dict(rounds=rounds(), finishes=10),
        "stats.winning_bids": lambda: dict(rounds=rounds(), cards=2),
    }


def is_callable(value):
    """Errors take any text, as Python's own do."""
    is_class = inspect.isclass(value) and not issubclass(value, BaseException)
    return is_class or inspect.isroutine(value)


CALLABLES = {path.removeprefix("bs."): value for path, value in public() if is_callable(value)}
GOOD = good_calls()
ARGUMENTS = [
    f"{name}:{argument}"
    for name, value in CALLABLES.items()
    for argument in inspect.signature(value).parameters
    if argument != "self"
]


def entry(table, case):
    return table.get(case, table.get(case.partition(":")[2], ""))


def meant(case):
    """The names of the values of `BAD` that this argument takes."""
    name, argument = case.split(":")
    default = inspect.signature(CALLABLES[name]).parameters[argument].default
    usual = {"None"} if default is None else {"True"} if isinstance(default, bool) else set()
    return (set() if case in NOT_OPTIONAL else usual) | set(entry(MEANT, case).split())


def outcome(name, arguments):
    """The error that a call raises, if any."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", bs.BoerenstatsWarning)
            result = CALLABLES[name](**arguments)
    except Exception as error:
        return error
    if hasattr(result, "close"):
        result.close()
    return None


def fault_in(error, words):
    """What is wrong with this as the refusal of an argument that goes by these words."""
    if error is None:
        return "was taken"
    if not isinstance(error, bs.BoerenstatsError):
        return f"raised {error!r}"
    if not re.search(rf"(?<![a-z])({words})(?![a-z])", str(error), re.IGNORECASE):
        return f"is not named in: {error}"
    Words("nl").say(error)
    return None


def cases(names):
    def marks(name):
        draws = name.startswith(("plots.", "share.", "Explorer:", "Sharer:"))
        return [pytest.mark.slow] * draws

    return [pytest.param(name, marks=marks(name)) for name in names]


def test_every_public_callable_has_a_good_call():
    assert sorted(GOOD) == sorted(CALLABLES)


def test_the_tables_name_only_arguments_that_exist():
    known = {*ARGUMENTS, *(case.partition(":")[2] for case in ARGUMENTS)}
    assert {*MEANT, *WORDS, *NOT_OPTIONAL} - known == set()


@pytest.mark.parametrize("case", cases(ARGUMENTS))
def test_a_bad_value_is_refused_by_name(case):
    name, argument = case.split(":")
    words = "|".join(filter(None, [argument, entry(WORDS, case)]))
    faults, good = {}, GOOD[name]()
    for bad in sorted(BAD.keys() - meant(case)):
        if fault := fault_in(outcome(name, good | {argument: BAD[bad]}), words):
            faults[bad] = fault
    assert faults == {}


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLABLES)
def test_the_good_call_works_and_takes_what_is_plainly_meant(name):
    changes = [
        {argument: BAD[value]}
        for argument in (case.split(":")[1] for case in ARGUMENTS if case.startswith(f"{name}:"))
        for value in sorted(meant(f"{name}:{argument}"))
    ]
    for number, change in enumerate([{}, *changes]):
        Path(str(number)).mkdir()
        with chdir(str(number)):
            assert outcome(name, GOOD[name]() | change) is None, change


# What is plainly meant


@pytest.mark.parametrize(
    ("switch", "is_on"),
    [*((on, True) for on in (1, np.True_, "Yes")), *((off, False) for off in (0, None, "no"))],
)
def test_a_switch_means_what_it_says(switch, is_on):
    forced = dict(self=game(), bids=[1, 1, 1], tricks=[2, 2, 2], force=switch)
    assert (outcome("Game.record", forced) is None) == is_on
    assert club().games(deleted=switch).empty == is_on
    assert ("Anna" not in bs.share.summary(rounds(), initials=switch)) == is_on


@pytest.mark.slow
@pytest.mark.parametrize("name", ["share.player_card", "share.report"])
def test_no_initials_leaves_the_names(name):
    assert "Anna" in CALLABLES[name](**GOOD[name](), initials="no").read_text("utf-8")


def test_a_trump_is_doubled_however_it_is_written():
    points = partial(bs.Scoring(double="spades").points, 1, 1)
    trumps = ["Spades", " spades", "S", "♠", "schoppen", "Hearts", "H", "no trump", None, np.nan]
    expected = [24] * 5 + [12] * 5
    assert [points(trump=trump) for trump in trumps] == expected
    for several in (trumps, np.array(trumps, object), pd.Series(trumps, dtype="str")):
        assert points(trump=several).tolist() == expected


def test_arrays_are_scored_as_written_if_they_fit_each_other():
    points = bs.Scoring().points(np.array([-1, np.nan, 1]), np.array([-1, 1, 1]))
    np.testing.assert_equal(points, [8, np.nan, 12])
    with pytest.raises(bs.BoerenstatsError, match="equally long"):
        bs.Scoring().points([1, 2], [1, 2, 3])


@pytest.mark.parametrize(
    ("labels", "games"),
    [(["A", "b"], "12"), ({"c"}, "3"), (pd.Series(["a", None]), "14"), ([], ""), ("", "1234")],
)
def test_several_labels_stand_for_any_of_them(labels, games):
    tagged = enumerate(["a", "b", "c", None], 1)
    season = pd.concat(rounds(tag).assign(game=str(n), date=f"2025-01-0{n}") for n, tag in tagged)
    kept = bs.Club()
    kept.add(season)
    for found in (bs.stats.select(season, label=labels), kept.rounds(label=labels)):
        assert "".join(found["game"].unique()) == games


@pytest.mark.parametrize(
    "case", cases(f"{form} opens a path" for form in ("Explorer", "Importer", "ScorePad", "Sharer"))
)
def test_a_form_opens_a_club_file_but_does_not_start_one(case, home):
    form = CALLABLES[case.split()[0]]
    form(str(bs.Club("club.db").path)).close()
    with pytest.raises(bs.BoerenstatsError, match=r"no club file .*clob\.db"):
        form(Path("clob.db"))
    assert not Path("clob.db").exists()
    assert not (home / "club.db").exists()


def test_more_steps_than_games_are_a_step_for_each():
    history = partial(bs.stats.rating_history, rounds())
    assert history(steps=10**9).equals(history())


def test_any_seed_of_numpy_is_taken():
    ratings = partial(bs.stats.ratings, rounds())
    for seed in (np.uint8(3), 3.0, [3], np.random.default_rng(3)):
        assert ratings(seed=seed).equals(ratings(seed=3))


# What Python would have raised can still be caught


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda: bs.share.summary(rounds(), language="fr"), ValueError),
        (lambda: bs.stats.leaderboard(rounds(), players=3), TypeError),
        (lambda: bs.write(rounds(), None), TypeError),
        (lambda: bs.write(rounds(), "missing/out.csv"), FileNotFoundError),
        (lambda: bs.write(rounds(), "x" * 300 + ".csv"), OSError),
        (lambda: bs.blank_sheet(PLAYERS, "missing/out.html"), FileNotFoundError),
        (lambda: club().export("missing/out.json"), FileNotFoundError),
    ],
)
def test_our_error_is_also_the_one_that_python_has_for_it(call, kind):
    with pytest.raises(kind) as refusal:
        call()
    assert isinstance(refusal.value, bs.BoerenstatsError)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_a_failure_to_save_keeps_what_the_system_said():
    with pytest.raises(OSError, match=r"^Nothing can be saved at the path missing") as refusal:
        bs.write(rounds(), "missing/out.csv")
    assert (refusal.value.errno, refusal.value.filename) == (errno.ENOENT, "missing/out.csv")


# The commands

NOBODY = ["~nosuchuser/out.csv"] * (os.name == "posix")  # Windows takes any user's name
DATES = ["xyz", "2025-13-45", "-1"]

# For each flag or argument, the words for it and the values that it refuses. A switch refuses any.
FLAGS = {
    **each(
        "--", "version no-browser lan dayfirst no-dayfirst initials replace latest", ("", ["no"])
    ),
    **each("--", "since until date", ("", DATES)),
    **each("--", "label title", ("", ["a\bb"])),
    **each("--", "keep-address new-address", ("", ["no"])),
    "--dealer": ("", ["a\bb"]),
    "--competition": ("", ["xyz", ""]),
    "--home": ("", [*NOBODY, "sheet.csv"]),
    "--language": ("", ["fr", ""]),
    "--port": ("", ["-1", "65536", "1.5", "xyz", ""]),
    "--scoring": ("", ["xyz", "-1", ""]),
    "--columns": ("", ["xyz", "bid,bid", "a=b", ""]),
    "--separator": ("", ["xyz", ""]),
    "--encoding": ("", ["xyz", "hex"]),
    "--layout": ("", ["missing.json", "sheet.csv", ""]),
    "--yes": ("", ["no"]),
    "sources": ("file|folder", ["missing.csv", "x" * 300, *NOBODY]),
    "target": (
        "path|name must end",
        ["out.xyz", "", "missing/out.csv", "sheet.csv/out.csv", *NOBODY],
    ),
    "file": ("path|name must end|be opened", ["out.xyz", "", *NOBODY]),
}
NEEDED = {"import": ["sheet.csv"], "check": ["sheet.csv"], "export": ["out.csv"]}
BARE, *SUBCOMMANDS = (line.split()[1:] for line in flags(build_parser()))
COMMANDS = BARE + [f"{command} {flag}" for command, *its in SUBCOMMANDS for flag in its]


@pytest.mark.parametrize("case", cases(COMMANDS))
def test_a_command_refuses_a_bad_value_by_name(case, monkeypatch, capsys, home):
    for server in (lab, serve):
        monkeypatch.setattr(server, "run", lambda args: pytest.fail("A server would start."))
    Path("sheet.csv").write_text(SHEET)
    *command, flag = case.split()
    if command == ["report"]:
        bs.Club().add(rounds())
    words, values = FLAGS[flag]
    for value in values:
        is_flag, needed = flag.startswith("-"), NEEDED.get("".join(command), [])
        try:
            code = main([*command, *([*needed, f"{flag}={value}"] if is_flag else [value])])
        except SystemExit as stop:
            code = stop.code
        said = capsys.readouterr().err.splitlines()
        assert code in (1, 2), value
        assert re.search(words or flag.lstrip("-"), said[-1], re.IGNORECASE), value
        assert os.environ["BOERENSTATS_HOME"] == str(home)
