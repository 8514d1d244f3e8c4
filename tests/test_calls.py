"""How the statistics, charts and pictures are called, and how they describe themselves."""

import inspect
import re

import pandas as pd
import pytest
from matplotlib.figure import Figure

import boerenstats as bs

PARTS = (bs.stats, bs.plots, bs.share)
FUNCTIONS = {
    f"{part.__name__.rpartition('.')[2]}.{name}": getattr(part, name)
    for part in PARTS
    for name in part.__all__
}
OF_ROUNDS = [
    name
    for name, function in FUNCTIONS.items()
    if {"rounds", "chances"} & set(inspect.signature(function).parameters)
]
NEEDED = {"player": "Anna", "opponent": "Bram", "scoring": "five", "cards": 2, "path": "a.svg"}
WINS = bs.Scheme("wins")


def play(game, *rounds):
    for tricks in rounds:
        game.record([1] * len(tricks), tricks)
    return game


def new_game(club, date, schedule=(1, 1)):
    return club.new_game(["Anna", "Bram"], bs.Rules(schedule=schedule), date=date)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Anna wins in 2020, Bram in 2021."""
    club = bs.Club(tmp_path_factory.mktemp("club") / "club.db")
    play(new_game(club, "2020-05-01"), [1, 0], [1, 0])
    play(new_game(club, "2021-05-01"), [0, 1], [0, 1])
    return club


def lines(ax):
    return {line.get_label(): line.get_ydata().tolist() for line in ax.lines}


@pytest.mark.parametrize("name", OF_ROUNDS)
def test_a_club_stands_for_its_rounds(name, club, monkeypatch):
    parameters = inspect.signature(FUNCTIONS[name]).parameters
    options = {n: NEEDED[n] for n, p in list(parameters.items())[1:] if p.default is p.empty}
    if "ax" in parameters:
        options["ax"] = Figure().add_subplot()
    if "path" in parameters:
        options["path"] = "a.svg"
    if name == "share.report":
        options["path"] = "a.html"
        monkeypatch.setattr("boerenstats.plots.picture.svg", lambda *_, **__: "")
    with pytest.raises(bs.FrameError, match=r"a Club, a Game.* not a str"):
        FUNCTIONS[name]("games.csv", **options)
    answer = FUNCTIONS[name](club, **options)
    if "ax" in parameters:
        assert answer.axison  # which it is not when it has nothing to show
    elif "path" in parameters:
        assert "Anna" in answer.read_text("utf-8")
    else:
        assert str(answer) == str(FUNCTIONS[name](club.rounds(), **options))


def test_game_means_the_same_in_a_club_a_statistic_a_chart_and_a_text(club):
    first = club.game(0)
    for which in (0, -2, first.id, "2020-05-01", first.date):
        for source in (club, club.rounds()):
            assert set(bs.stats.winning_bids(source, 1, game=which)["player"]) == {"Anna"}
    assert bs.stats.win_chances(club, game=0).iloc[-1].idxmax() == "Anna"
    assert list(bs.stats.turning_round(club, game=0).index) == ["Anna"]
    assert set(bs.stats.new_records(club, game=0)["game"]) == {first.id}
    ax = bs.plots.progression(club, Figure().add_subplot(), game=0)
    assert lines(ax)["Anna"] == [0, 12, 24]
    assert "Anna wins" in bs.share.summary(club, game=0)
    assert set(bs.stats.winning_bids(club, 1)["player"]) == {"Bram"}


def test_a_position_counts_a_clubs_game_that_has_no_rounds_yet():
    club = bs.Club()
    play(new_game(club, "2020-05-01"), [1, 0], [1, 0])
    new_game(club, "2020-06-01")
    assert bs.stats.win_chances(club, game=-1).empty
    assert len(bs.stats.win_chances(club, game=-2)) == len(bs.stats.win_chances(club)) == 2
    assert "Anna wins" in bs.share.summary(club, game=-2)


def test_every_source_but_a_frame_knows_the_rounds_to_come():
    club = bs.Club()
    kerst = club.new_tournament("Kerst", ["Anna", "Bram"], bs.Rules(schedule=[1, 2, 3]))
    season = club.new_season("All", tournaments=True)
    game = play(kerst.game(1), [1, 0])
    expected = bs.stats.win_chances(game.rounds, upcoming=[2, 3])
    for source in (game, kerst, season, club):
        pd.testing.assert_frame_equal(bs.stats.win_chances(source), expected)
    with pytest.raises(bs.FrameError, match="not finished"):
        bs.stats.win_chances(club.rounds())


def test_history_is_any_source_and_by_default_the_games_before(club):
    last = club.game(-1)
    for ask in (bs.stats.win_chances, bs.stats.new_records):
        expected = ask(last.rounds, club.game(0))
        for table in (ask(last, club), ask(club)):
            pd.testing.assert_frame_equal(table, expected)
    assert bs.share.summary(last, history=club) == bs.share.summary(club)


def test_a_season_brings_its_scheme_and_the_year_before(monkeypatch):
    club = bs.Club()
    for day in ("2020-05-01", "2021-05-01", "2021-06-01"):
        club.new_game(["Anna", "Bram"], date=day).record_totals([9, 1])
    season = club.new_season("Ours", WINS, "2021", "2021")
    assert bs.stats.competition(season)["points"].tolist() == [2, 0]
    assert bs.stats.competition(season, bs.Scheme("total"))["points"].tolist() == [18, 2]
    assert bs.stats.title_chances(season, games_left=1, history=club)["certain"].iloc[0]
    assert lines(bs.plots.race(season, ax=Figure().add_subplot()))["Anna"] == [1, 2]
    monkeypatch.setattr("boerenstats.plots.picture.svg", lambda *_, **__: "")
    assert "Place 2020" in bs.share.report(season, "a.html").read_text("utf-8")


def test_a_tournament_is_told_whole_also_past_midnight():
    kerst = bs.Club().new_tournament("Kerst", ["Anna", "Bram"], scheme=WINS, sessions=2)
    with pytest.raises(bs.ShareError, match="nothing to share"):
        bs.share.summary(kerst)
    for session, day in ((1, "2020-12-25"), (2, "2020-12-26")):
        kerst.game(1, session).record_totals({"Anna": 9, "Bram": 1})
        kerst.game(1, session).edit(date=day)
    told = bs.share.summary(kerst).splitlines()
    assert told[1:3] == ["Anna wins the tournament, after 2 games with 2 players.", "1. Anna 2"]


@pytest.mark.parametrize("say", [bs.stats.habit_sentences, bs.stats.record_sentences])
def test_what_words_a_table_says_which_table_it_wants(say, club):
    for given in (club, club.rounds()):
        with pytest.raises(bs.BoerenstatsError, match=r"the table that (habits|records) gives"):
            say(given)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_offers_its_public_names_alone(part):
    assert dir(part) == sorted(part.__all__)
    assert all(inspect.isfunction(getattr(part, name)) for name in dir(part))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_docstring_has_every_parameter_the_result_and_an_example(name):
    text = inspect.getdoc(FUNCTIONS[name])
    arguments = text.partition("\nArgs:\n")[2].partition("\n\nReturns:\n")[0]
    described = re.findall(r"^    (\w+): \S", arguments, re.MULTILINE)
    assert described == list(inspect.signature(FUNCTIONS[name]).parameters)
    assert "\n\nReturns:\n" in text
    assert f"bs.{name}(" in text.partition("\n\nExample:\n    >>> ")[2]
