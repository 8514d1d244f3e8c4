"""Scoring as a formula, with an extra number for each player."""

import warnings
from itertools import product

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import boerenstats as bs
from tests.browser import key
from tests.playing import NAMES, play_out
from tests.screens import User
from tests.widgets.test_pad import keys, seat
from tests.widgets.test_words import faults

STAKES = "10+b^2+x / -x / zero 10+cards+x"
# Worked by hand, with 8 cards, 4 players and an extra of 10: a made 0, a made 2, bid 3 took 1,
# bid 1 took 2, bid 0 took 3.
WORKED = {
    STAKES: (28, 24, -10, -10, -10),
    "(10+t)(1+x) / 0": (110, 132, 0, 0, 0),
    "20b+x / -10d / zero 10cards / missed zero -10cards": (80, 50, -20, -10, -80),
    "10+b / -(10+b)": (10, 12, -13, -11, -10),
    "10+t / -d^2": (10, 12, -4, -1, -9),
    "10+t / t / overbid -10d": (10, 12, -20, 2, 3),
    "players*t / 0 / underbid -1": (0, 8, 0, -1, -1),
    "goed 10 + bod² + extra / fout −x / nul 10 + kaarten + x / fout nul 0": (28, 24, -10, -10, 0),
}


@pytest.mark.parametrize(("text", "points"), WORKED.items())
def test_a_formula_scores_as_worked_by_hand_and_reads_back(text, points):
    rule, results = bs.Scoring.parse(text), [(0, 0), (2, 2), (3, 1), (1, 2), (0, 3)]
    assert tuple(rule.points(b, t, cards=8, players=4, extra=10) for b, t in results) == points
    assert bs.Scoring.parse(str(rule)) == rule


def test_two_ways_to_write_a_rule_are_one_rule():
    written = bs.Scoring("10 + b*t / -(d+d) / dubbel schoppen")
    assert written == bs.Scoring("10+b^2 / -2d / double spades")


sums = st.recursive(
    st.integers(0, 12).map(str) | st.sampled_from(["b", "t", "d", "cards", "players", "x"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("(-{}**{})".format, inner, st.integers(0, 2))
    ),
    max_leaves=6,
)


@given(sums, sums)
def test_any_arithmetic_scores_as_python_works_it_out(made, missed):
    made = made.replace("cards", "C").replace("d", "t").replace("C", "cards")
    try:
        rule = bs.Scoring.parse(f"{made} / {missed}")
    except bs.RuleError as refusal:
        assume("too large" not in str(refusal))
        raise
    assert bs.Scoring.parse(str(rule)) == rule
    for b, t in product(range(3), repeat=2):
        values = {"b": b, "t": t, "d": abs(b - t), "cards": 7, "players": 5, "x": -3}
        assert rule.points(b, t, cards=7, players=5, extra=-3) == eval(
            missed if b != t else made, values
        )


@pytest.mark.parametrize(
    "text", ["b^5 / 0", "(((9^4)^4)^4)^4 / 0", "(b+cards+players+x+1)^4 / 0", "99999x / 0"]
)
def test_a_formula_that_is_too_large_is_refused(text):
    with pytest.raises(bs.RuleError, match="too large"):
        bs.Scoring.parse(text)


def with_stakes(start=bs.Game):
    game = start(NAMES[:3], bs.Rules(STAKES, [8, 2, 1]))
    game.record([2, 0, 5], [2, 0, 6], extras=[10, 5, 10])
    game.record([1, 1, 1], [1, 1, 0], extras={"Cas": 20})
    return game


def test_stakes_are_scored_corrected_and_kept():
    club = bs.Club()
    game = with_stakes(club.new_game)
    assert game.totals.tolist() == [35, 34, -30]
    game.amend(2, extras={"Anna": 5})
    assert club.rounds()["points"].tolist() == [24, 23, -10, 16, 11, -20]
    assert club.rounds()["extra"].tolist() == [10, 5, 10, 5, 0, 20]
    with pytest.raises(bs.RuleError, match="no extra number"):
        bs.Game(NAMES[:2]).record([1, 0], [1, 0], extras=[1, 1])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("file", ["a.csv", "a.xlsx", "a.json"])
def test_they_are_exported_and_still_scored_by_their_rule(file):
    rounds, club = with_stakes().rounds, bs.Club()
    bs.write(rounds, file)
    pd.testing.assert_frame_equal(bs.read(file), rounds)
    game = club.game(*club.add(bs.read(file)))
    game.amend(1, extras={"Cas": 0})
    assert game.totals["Cas"] == -20


@pytest.mark.parametrize("rule", WORKED)
def test_rescoring_gives_what_playing_by_the_rule_does_or_leaves_the_game_out(rule):
    played = play_out(bs.Game(NAMES[:3], bs.Rules(rule, max_cards=6))).rounds
    plain = bs.stats.rescore(played, "standard")
    pd.testing.assert_frame_equal(bs.stats.rescore(plain, rule), played)
    for column in ("bid", "tricks"):  # as on a sheet that does not say how a bid was missed
        hidden = plain.assign(**{column: plain[column].where(plain["hit"])})
        with warnings.catch_warnings(record=True, action="always") as left_out:
            points = bs.stats.rescore(hidden, rule)["points"].tolist()
        assert points == ([] if left_out else played["points"].tolist())
        assert not (left_out and rule == STAKES)


def test_what_cannot_honour_an_extra_number_says_so():
    game = with_stakes()
    with pytest.warns(bs.BoerenstatsWarning, match="without 'extra'"):
        assert bs.stats.rescore(bs.sample(), STAKES).empty
    for refused in (
        lambda: bs.stats.winning_bids(game.rounds, 1),
        lambda: bs.advise("AS", turned="5H", players=2, scoring=STAKES),
        lambda: bs.play.Match.shuffled(NAMES[:2], game.rules),
        lambda: bs.read("Cards,Anna,Bram\n1,1/1,1/0", STAKES),
    ):
        with pytest.raises(bs.BoerenstatsError, match="extra number"):
            refused()
    chances = bs.stats.win_chances(game.rounds, upcoming=game.upcoming).iloc[-1]
    assert chances["Cas"] < 0.05 < min(chances["Anna"], chances["Bram"])


def test_a_sheet_goes_by_a_formula_without_one():
    assert bs.read("Cards,Anna,Bram\n3,3/3,3/0", "10+t / -d^2")["points"].tolist() == [13, -9]


@pytest.mark.slow
def test_the_advisor_goes_by_a_formula_without_one():
    advice = bs.advise("AS", turned="5S", players=3, scoring="players*cards / -1", playouts=100)
    assert advice["expected_points"].round().to_dict() == {0: -1, 1: 3}


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_form_explains_a_formula_or_says_what_is_wrong(language):
    user = User(bs.ScorePad(language=language))
    user.fill(scoring="formula")
    assert user.find(css="[name=formula]")["value"] == "10+2t / -2d"
    for text in ("10+2u / 0", "b^9 / 0", *WORKED):
        user.fill(formula=text)
        assert faults(user) == []
        assert len(user.texts(".bs-examples b")) == 4 * (text in WORKED)


def test_stakes_are_typed_on_the_pad_and_a_table_without_them_sees_none():
    user = User(bs.ScorePad())
    seat(user, "Anna", "Bram")
    user.fill(scoring="formula")
    user.fill(formula=STAKES, max_cards=2)
    assert "A made bid scores 10 + the bid squared + the extra number." in user.text
    assert user.texts(".bs-examples b") == ["+25", "+24", "−10", "−10"]
    user.tap("Start")
    user.fill(**{"extra-1-Anna": 10, "extra-1-Bram": 5})
    keys(user, 1, 1, 1, 0)
    assert user.screen.game.totals.tolist() == [21, -5]
    assert "cannot be told" in user.text
    user.tap("Correct round 1")
    user.fill(**{"extras Bram": 20})
    user.tap("Save")
    assert user.screen.game.totals.tolist() == [21, -20]
    assert User(bs.ScorePad(bs.Game(NAMES[:2]))).page.select("input") == []


@pytest.mark.browser
@pytest.mark.slow
def test_a_game_with_stakes_in_a_browser(show):
    bs.Club().new_game(NAMES[:2], bs.Rules(STAKES, [1, 2]))
    page = show("bs.ScorePad()")
    for stakes, taps in (((10, 5), (1, 1, 1, 0)), ((20, 5), (0, 2, 0, 2))):
        for field, stake in zip(page.locator(".bs-extras input").all(), stakes, strict=True):
            field.fill(str(stake))
        for value in taps:
            key(page, value)
    assert bs.Club().rounds()["total"].tolist() == [21, -5, 40, 27]
