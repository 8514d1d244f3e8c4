"""Games that are known only by their final totals, through every part."""

import io
import warnings

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.figure import Figure

import boerenstats as bs
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.totals_only import totals_only
from boerenstats.share.player_card import card_figure
from boerenstats.text import Words
from boerenstats.widgets.explorer.questions import QUESTIONS
from tests.screens import User
from tests.stats.clubs import STANDARD, played, season, sheet, simulate, with_habit

TRIO, DAY = ["Anna", "Bram", "Cas"], "2025-02-07"
NEEDS_ROUNDS = "This needs the rounds of a game, and only final totals are known."


def by_totals(date=DAY, **totals):
    game = bs.Game(totals, date=date)
    game.record_totals(totals)
    return game


def two_rounds(game):
    """Anna 22, Bram 8, Cas 12."""
    game.record([1, 0, 1], [1, 0, 0])
    game.record([0, 1, 2], [0, 0, 2])
    return game


def said_by(chart, rounds, **options):
    ax = chart(rounds, Figure().add_subplot(), **options)
    return " ".join(" ".join(text.get_text() for text in ax.texts).split())


@pytest.fixture
def club():
    return bs.Club()


# The game


def test_totals_replace_the_rounds_in_one_step_that_undo_takes_back(club):
    game = two_rounds(club.new_game(TRIO))
    game.adjust("Anna", -4)
    before = game.rounds
    game.record_totals(pd.Series({"cas": 0, "Anna": 112}))
    assert repr(club.game(game.id)) == "<Game with final totals only: Anna 112, Cas 0>"
    assert game.standings.values.tolist() == [[1, 112], [2, 0]]
    assert club.rounds()[["round", "points", "total"]].values.tolist() == [[0, 112, 112], [0, 0, 0]]
    assert club.games()[["players", "rounds"]].values.tolist() == [[["Anna", "Cas"], 0]]
    game.record_totals([112, 120, 0])
    assert ledger_of(game).facts.winners == ["Bram"]
    game.undo()
    game.undo()
    assert club.rounds().equals(before)


@pytest.mark.parametrize(
    ("totals", "refusal"),
    [
        ([1, None, None], "At least two players"),
        ([1, 2], "2 totals were given"),
        ([1, 2, 2.5], "The total of Cas must be a whole number"),
        ({"Anna": 1, "Dirk": 2}, "Dirk is not in this game"),
        ({"Anna": 1, "anna": 2}, "The total of Anna is given twice"),
        (None, "Give a list"),
    ],
)
def test_bad_totals_are_refused(totals, refusal):
    with pytest.raises(bs.RuleError, match=refusal):
        bs.Game(TRIO).record_totals(totals)


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.reschedule([1]),
        lambda game: game.edit(scoring="triple"),
        lambda game: game.amend(0, bids=[1, 1]),
        lambda game: game.adjust("Anna", -4),
        lambda game: game.record([1, 1], [1, 0]),
        lambda game: game.join("Cas"),
    ],
)
def test_what_needs_rounds_is_refused(change):
    with pytest.raises(bs.RuleError, match="final totals only"):
        change(by_totals(Anna=3, Bram=5))


def test_real_rounds_that_are_numbered_from_zero_stay_rounds():
    with_bids, points = played(TRIO[:2], ([1, 1], [1, 0])), sheet(Anna=[12, 10], Bram=[-2, 10])
    rounds = season(with_bids, points).assign(round=lambda rows: rows["round"] - 1)
    assert not totals_only(rounds).any()
    assert bs.stats.scores(rounds, by="player")["rounds"].groupby("player").sum().tolist() == [3, 3]


# Statistics

OF_TOTALS = ["best_game", "worst_game", "biggest_win", "closest_finish", "win_streak"]
ACROSS_GAMES = ["made_run", "missed_run"]  # a game of unknown bids ends these
PER_ROUND = ["points_per_round", "bids", "hit_rate"]


def per_round(rounds, game):
    stats = bs.stats
    for by in ("player", "bid", "round", "month", "standing", "phase", "table_bid", "table_size"):
        yield from (each(rounds, by) for each in (stats.accuracy, stats.scores, stats.bid_bias))
    yield from (stats.adjusted_accuracy(rounds), stats.bids_and_tricks(rounds))
    yield from (stats.dealing_cost(rounds, measure=measure) for measure in ("hit", "points"))
    yield from (stats.ratings(rounds), stats.rating_history(rounds), stats.skill_share(rounds))
    yield from (stats.form(rounds), stats.form_change(rounds), stats.habits(rounds))
    yield stats.leaderboard(rounds)[PER_ROUND].query("bids > 0").sort_index()
    yield stats.records(rounds).drop(OF_TOTALS + ACROSS_GAMES, errors="ignore")
    yield stats.new_records(game, rounds).drop(OF_TOTALS + ACROSS_GAMES, errors="ignore")
    yield stats.win_chances(game, rounds, finishes=100)
    with warnings.catch_warnings(action="ignore"):  # that games are left out
        yield from (stats.rescore(rounds, "10 / 0"), stats.other_winners(rounds, "oh-hell"))


def per_game(rounds):
    yield from (bs.stats.results(rounds), bs.stats.head_to_head(rounds))
    yield bs.stats.leaderboard(rounds).drop(columns=PER_ROUND)
    records = bs.stats.records(rounds).drop(columns="round")
    yield records[records.index.isin(OF_TOTALS)]


@pytest.mark.slow
def test_totals_change_nothing_per_round_and_all_per_game_as_full_games_would():
    seed = 0
    rng, usual = np.random.default_rng(seed), simulate([0.6] * 5, 90, seed=seed)
    usual = with_habit(usual, usual["cards"] > 5, -0.4)
    assert len(bs.stats.habits(usual))
    tonight = simulate([0.9] * 4, 1, hands=[9, 12, 13], seed=seed).assign(game="tonight")
    bare, full = [], []
    for number in range(12):
        players = rng.choice([*usual["player"].unique(), "Guest"], rng.integers(2, 6), False)
        totals = dict(zip(players.tolist(), (40 * rng.integers(-2, 7, 5)).tolist(), strict=False))
        about = {"game": str(number), "scoring": str(STANDARD)}
        day = usual["date"].iloc[rng.integers(len(usual))]
        bare.append(by_totals(day, **totals).rounds.assign(**about))
        full.append(sheet(date=day, **{p: [7, n - 7] for p, n in totals.items()}).assign(**about))
    mixed = season(usual, *bare)  # their dates put them among the others
    for found, due in zip(per_round(mixed, tonight), per_round(usual, tonight), strict=True):
        pd.testing.assert_frame_equal(found, due)
    for found, due in zip(per_game(mixed), per_game(season(usual, *full)), strict=True):
        pd.testing.assert_frame_equal(found, due)


def test_a_club_of_totals_alone_has_places_and_records_but_no_ratings():
    first, second = by_totals(Anna=90, Bram=80).rounds, by_totals(Anna=120, Bram=70).rounds
    rounds = season(first, second)
    assert bs.stats.leaderboard(rounds)["wins"].to_dict() == {"Anna": 2, "Bram": 0}
    assert bs.stats.records(rounds)["value"].to_dict() == dict(
        zip(OF_TOTALS, [120, 70, 50, 10, 2], strict=True)
    )
    assert bs.stats.new_records(second, first).loc["best_game", "previous"] == 90
    for answer in (bs.stats.ratings, bs.stats.form, bs.stats.rating_history, bs.stats.skill_share):
        assert answer(rounds).empty
    assert bs.stats.beats(rounds, "Anna", "Bram") == 0.5
    for chart in (bs.plots.ratings, bs.plots.form, bs.plots.rating_history, bs.plots.bid_accuracy):
        assert said_by(chart, rounds) == NEEDS_ROUNDS
    card = card_figure(rounds, "Anna", Words("en"))
    assert "2 with final totals only" in [t.get_text() for t in card.findobj(_is_text)]


def _is_text(artist):
    return hasattr(artist, "get_text")


def test_a_question_about_the_course_of_such_a_game_is_refused():
    game = by_totals(Anna=90, Bram=80).rounds
    for ask in (bs.stats.win_chances, lambda rounds: bs.stats.winning_bids(rounds, 3)):
        with pytest.raises(ValueError, match=NEEDS_ROUNDS):
            ask(game)
    rounds = season(played(TRIO[:2], ([1, 1], [1, 0])), game)
    for chart in (bs.plots.progression, bs.plots.win_chances):
        assert said_by(chart, rounds, game=DAY) == NEEDS_ROUNDS


# Files and copies


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
def test_exports_read_back_and_are_known_again(club, tmp_path, suffix):
    club.new_game(TRIO, date=DAY).record_totals([112, None, -7])
    club.new_game(TRIO, bs.Rules("10+x / 0"), date="2025-07-02").record_totals([112, None, -7])
    two_rounds(club.new_game(TRIO)).finish()
    path, other = tmp_path / f"games.{suffix}", bs.Club(tmp_path / "other.db")
    club.export(path)
    assert bs.read(path).equals(club.rounds())
    for each in (other, other, club):
        each.add(bs.read(path))
        assert each.rounds().equals(club.rounds())


def test_the_workbook_shows_totals_and_no_round(tmp_path):
    bs.write(by_totals(Anna=90, Bram=80).rounds, tmp_path / "game.xlsx")
    tab = openpyxl.load_workbook(io.BytesIO((tmp_path / "game.xlsx").read_bytes())).worksheets[0]
    assert tab["A3"].value.startswith("Final totals only")
    assert [cell.value for cell in tab[6] if cell.value is not None] == ["Total", 90, 80]


@pytest.mark.parametrize("finished", [True, False])
def test_rounds_and_totals_take_each_others_place_only_when_asked(club, finished):
    game = two_rounds(bs.Game(TRIO, date=DAY))
    if finished:
        game.finish()
    full = game.rounds
    game.record_totals([22, 8, 12])
    club.add(full)
    steps = [
        (full, game.rounds, "final totals only instead of 2 rounds"),
        (game.rounds, full, "2 rounds instead of final totals only"),
    ]
    for ours, theirs, difference in steps:
        with pytest.warns(UserWarning, match=f"kept its own.*{difference}"):
            club.add(theirs)
        assert club.rounds().equals(ours)
        with warnings.catch_warnings(action="ignore"):
            club.add(theirs, replace=True)
        assert club.rounds().equals(theirs)


def test_totals_arrive_for_a_game_that_has_not_begun_and_a_correction_is_told(club):
    game = club.new_game(TRIO, date=DAY)
    club.add(by_totals(Anna=90, Bram=80).rounds.assign(game=game.id))
    assert repr(club.game(game.id)) == "<Game with final totals only: Anna 90, Bram 80>"
    with pytest.warns(UserWarning, match="the total of Bram is 81 instead of 80"):
        club.add(by_totals(Anna=90, Bram=81).rounds.assign(game=game.id))


def test_the_paper_of_a_game_with_totals_is_not_added_as_a_second_game(club):
    club.add(by_totals(Anna=22, Bram=8).rounds)
    paper = f"{DAY}\nRound,Anna bid,Anna tricks,Bram bid,Bram tricks\n1,1,1,0,0\n2,0,0,1,2\n"
    with pytest.warns(UserWarning, match="2 rounds instead of final totals only"):
        club.add(bs.read(io.StringIO(paper), scoring="standard"))
    assert len(club.games()) == 1


def test_equal_totals_are_two_games_and_on_one_day_that_is_pointed_out(club):
    for day in (DAY, "2025-07-03", "2026-01-01"):
        club.add(by_totals(day, Anna=90, Bram=80).rounds.assign(game="1"))
    with pytest.warns(UserWarning, match="in the club twice"):
        club.add(by_totals(Anna=90, Bram=80).rounds)
    assert len(club.games()) == 4


# Forms


def test_the_pad_takes_totals_shows_them_and_corrects_them(club):
    game = club.new_game(TRIO, date=DAY)
    user = User(bs.ScorePad(club))
    user.tap("More")
    user.tap("Final totals only")
    user.fill(**{"total Anna": 0, "total Cas": "−7"})
    user.tap("Save")
    assert user.texts(".bs-winner h2, .bs-podium [data-place='1']") == ["Anna wins", "Anna 0"]
    assert user.texts(".bs-sheet") == ["Anna Cas Total 0 −7"]
    assert "1 round" not in user.text
    user.tap("Correct the totals")
    user.fill(**{"total Bram": 30, "total Cas": -7})
    game.refresh()
    game.record_totals([0, None, -8])  # on another page
    user.wait()
    assert user._fields()["total Cas"] == "-8"
    user.tap("Save")
    assert club.game(game.id).totals.tolist() == [0, 30, -8]
    user.tap("More")
    assert user.texts(".bs-menu button")[:2] == ["Final totals only", "Date, label and note"]
    user.tap("Back")
    user.tap("Games")
    assert user.texts(".bs-ended button") == [
        "7 February 2025 · final totals only Bram 30 Anna 0 Cas −8"
    ]


@pytest.mark.filterwarnings("ignore:.*left out")
def test_the_explorer_answers_every_question_about_totals_alone():
    user = User(bs.Explorer(by_totals(Anna=90, Bram=80).rounds))
    assert "1 with final totals only" in user.text
    user.send({"do": "introduce", "with": {"player": "Anna"}})
    for question in QUESTIONS:
        user.fill(measure=question)
        answers = question in ("leaderboard", "head_to_head", "records", "games")
        assert (NEEDS_ROUNDS not in user.text) == answers, question
    assert user.texts("select[name=game]") == ["1 · 7 Feb 2025 · final totals only"]
    assert user.texts(".bs-sheet") == ["Anna Bram Total 90 80"]
