from dataclasses import asdict

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.play.pusoy import Rules, classic, pickering
from boerenstats.play.store import Store
from boerenstats.widgets.cardroom.pusoy.table import PusoyTable
from tests.browser import fits, tap
from tests.screens import User


def seated(hands, moves=(), rules=pickering):
    options = {"players": ["Anna", "Luz"], "bots": {"Luz": "beginner"}, "rules": asdict(rules)}
    Store().add(Store().start("pusoy", rules=options, cards=[h.split() for h in hands]), *moves)
    return User(PusoyTable())


def prompt(user):
    return user.texts(".bs-prompt")[0].partition(" The joker is")[0]


def test_the_chosen_cards_are_named_and_judged():
    user = seated(["3C 3H 9D", "4C 5C"])
    assert prompt(user) == "You open, with the 3 of clubs, so you may not pass."
    assert user.find("Pass").has_attr("disabled")
    verdicts = []
    for card in ("9 of diamonds", "3 of clubs", "9 of diamonds", "3 of hearts"):
        user.tap(card)
        verdicts.append((prompt(user), not user.find("Play").has_attr("disabled")))
    assert verdicts == [
        ("Single, but without the 3 of clubs", False),
        ("These cards make no hand", False),
        ("Single", True),
        ("Pair", True),
    ]


def test_a_hand_that_cannot_beat_the_last_says_why():
    user = seated(["5C 5H 9D", "3C KC 4D"], ["3C", "9D", "KC"])
    user.tap("5 of clubs")
    assert prompt(user) == "Single, but not high enough"
    user.tap("5 of hearts")
    assert prompt(user) == "Pair, but you need 1 card"
    user.tap("Hint")
    assert prompt(user) == "Hint: pass."


def test_a_joker_fits_itself_in_and_can_be_declared_otherwise():
    user = seated(["3C 9D joker", "4C 5C"])
    user.tap("3 of clubs")
    user.tap("joker")
    assert prompt(user) == "Pair" and user.find("3 of spades, joker", css=".bs-hand .bs-card")
    user.fill(rank2="K")
    assert prompt(user) == "These cards make no hand"
    user.fill(rank2="3", suit2="H")
    user.tap("Play")
    assert Store().latest("pusoy").moves == ("3C joker=3H",)
    assert user.find("3 of hearts, joker", css=".bs-last .bs-card")


@pytest.mark.parametrize("fourth", ["9 of spades", "joker"])
def test_four_of_a_kind_asks_for_a_fifth_card(fourth):
    user = seated(["3C 9C 9D 9H 9S joker", "4C 5C"])
    for card in ("9 of clubs", "9 of diamonds", "9 of hearts", fourth):
        user.tap(card)
    assert prompt(user) == "Four of a kind needs a fifth card: add any."
    assert {card["data-card"][0] for card in user.page.select("[aria-pressed=true] .bs-card")} == {
        "9"
    }
    user.tap("3 of clubs")
    assert prompt(user) == "Four of a kind"


def test_a_reversal_is_shown_and_sorts_the_hand_anew():
    user = seated(["3C 9C 9D 9H 9S 4D AS", "5C 6C"], ["3C 9C 9D 9H 9S"])
    assert user.texts(".bs-order") == ["Reversed until the next four of a kind!"]
    assert "Low to high: 2 A … 4 3" in user.text
    assert [card["data-card"] for card in user.page.select(".bs-hand .bs-card")] == ["AS", "4D"]


def test_the_order_turning_back_is_told_and_so_is_why_one_must_lead():
    hands = ["3C 9C 9D 9H 9S 4D AS", "5C 5D 5H 5S 6C 7C 8C"]
    user = seated(hands, ["3C 9C 9D 9H 9S", "5C 5D 5H 5S 6C"])
    assert user.texts(".bs-order") == ["The order has turned back!"]
    assert "Low to high: 3 4" in user.text
    assert "you may not pass" in prompt(seated(hands, ["3C", "pass"]))


def test_a_joker_is_said_not_to_count_as_the_lowest_card():
    user = seated(["3C 9D joker", "4C 5C"])
    user.tap("joker")
    assert prompt(user) == "Single, but a joker does not count as the 3 of clubs"


def test_the_rules_of_the_form_are_played_and_offered_again():
    user = User(PusoyTable())
    user.fill(rules="classic")
    user.tap("Deal")
    assert bs.play.game(1).rules == classic
    user.tap("Exit")
    user.fill(rules="pickering")
    user.fill(ranks="threes", suits="", jokers=4, reverse_on="triple", reverses_ranks=False)
    own = Rules(ranks="456789TJQKA23", suits=None, jokers=4, reverse_on="triple", reverses="suits")
    for number in (2, 3):
        user.tap("Deal")
        assert bs.play.game(number).rules == own
        user.tap("Exit")


def test_a_finished_game_is_replayed_with_all_hands_open():
    user = seated(["3C 9D", "4C 5C"], ["3C", "4C", "9D"])
    user.tap("Replay")
    user.tap("Next move")
    shown = [card["data-card"] for card in user.page.select(".bs-felt .bs-card")]
    assert shown == ["3C", "9D", "4C", "5C"]


def test_a_replay_plays_itself_to_the_end_or_until_it_is_paused(without_charts):
    user = seated(["3C 9D", "4C 5C"], ["3C", "4C", "9D"])
    user.tap("Review"), user.tap("Replay"), user.tap("Play"), user.wait()
    late = user.message(css="[data-after]", automatic=True)
    user.tap("Pause"), user.send(late), user.wait()
    assert "Move 1 of 3" in user.text
    user.tap("Play"), user.wait(), user.wait(), user.wait()
    assert "Move 3 of 3" in user.text and user.find("Play")
    user.tap("Games"), user.tap("Review")
    assert user.page.select("[data-page=review]")


def test_cards_can_be_picked_up_while_a_bot_moves_but_not_played():
    user = seated(["5C 9D", "3C 4D"])
    early = user.message("9 of diamonds")
    user.send(early | {"do": "pass", "with": {}})
    assert user.notices == ["It is the turn of Luz, not of Anna."]
    user.wait()
    user.send(early)
    user.tap("Play")
    assert Store().latest("pusoy").moves == ("3C", "9D")


def test_the_end_of_a_classic_game_shows_the_penalties():
    user = seated(["3C", "4C 5C"], ["3C"], classic)
    assert user.texts(".bs-ending h2") == ["You win!"]
    assert user.texts("tbody tr") == ["Anna 1 0 0", "Luz 2 2 2"]


def test_a_game_in_dutch_is_played_by_hints(without_charts):
    user = User(PusoyTable(language="nl"))
    user.fill(name="Luz", bots=2, rules="classic", level="beginner")
    user.tap("Kaarten geven")
    assert user.texts(".bs-spot b") == ["Paolo", "Tala"]
    while "Nog een keer" not in user.text:
        if user.find("Hint").has_attr("disabled"):
            user.wait()
        else:
            user.tap("Hint")
            user.tap("Pas" if prompt(user) == "Hint: pas." else "Speel")
        assert not user.notices
    assert len(user.texts("tbody tr")) == 3


@pytest.mark.browser
@pytest.mark.slow
def test_a_game_is_played_to_its_end(show):
    page = show('bs.CardRoom("pusoy")')
    page.get_by_label("Opponents").select_option("2")
    tap(page, "Deal")
    end, hint = page.locator("[data-page=end]"), page.locator("[data-do=advise]:enabled")
    while end.or_(hint).wait_for() or not end.count():
        assert fits(page)
        tap(page, "Hint")
        tap(page, "Pass" if page.get_by_text("Hint: pass.").count() else "Play")
    expect(page.locator("tbody tr")).to_have_count(3)
