import re

import pytest

import boerenstats as bs
from boerenstats.play.saved import replayed
from boerenstats.play.store import Store
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from tests.browser import PHONE, fits, settle, tap
from tests.screens import User

OWN_MOVES = ".bs-bids button:not([disabled]), .bs-hand button:not([disabled])"


def sit_down(language=None, schedule=None, **fields):
    user = User(BoerenbridgeTable(language=language))
    if schedule:
        user.tap(schedule)
    user.fill(**{"name": "Anna", "players": 3, "level": "beginner", "max_cards": 2} | fields)
    user.tap(css="button.bs-primary")
    return user


def saved_game():
    return replayed(Store().latest("boerenbridge"))


def step(user):
    if user.page.select(OWN_MOVES):
        user.tap(css=OWN_MOVES)
    elif user.page.select('[data-do="next_round"]'):
        user.tap(css='[data-do="next_round"]')
    else:
        user.wait()


def play_until(user, css):
    for _ in range(300):
        if user.page.select(css):
            return
        step(user)
    raise AssertionError(f"{css} never showed")


def cards_shown(user):
    return set(re.findall(r'"([2-9TJQKA][CDHS])"', str(user.page)))


@pytest.mark.parametrize(("language", "again"), [("en", "Play again"), ("nl", "Nog een keer")])
def test_a_game_is_played_to_its_end_and_stays_out_of_the_club(language, again):
    user = sit_down(language, name="<b>Bo</b>", hook="always", no_trump_middle=True)
    play_until(user, ".bs-podium")
    rounds = saved_game().match.rounds
    totals = rounds.groupby("player")["total"].last()
    shown = dict(zip(user.texts(".bs-podium .bs-clip"), user.texts(".bs-podium b"), strict=True))
    assert shown == {name: str(total).replace("-", "−") for name, total in totals.items()}
    assert rounds["finished"].all() and bs.Club().rounds().empty
    user.tap(again)
    assert saved_game().players[0] == "<b>Bo</b>" and len(bs.play.games()) == 2


@pytest.mark.parametrize("forehead", [False, True])
def test_the_page_never_holds_a_card_that_the_player_may_not_see(forehead):
    user = sit_down(forehead=forehead, max_cards=3)
    while not (game := saved_game()).over:
        deal, seat = game.deal, game.view.seat
        shown = {s for s in range(3) if (s == seat) != deal.forehead}
        held = {s: set(map(str, hand)) for s, hand in enumerate(deal.hands)}
        for other, cards in held.items():
            assert cards <= cards_shown(user) if other in shown else not cards & cards_shown(user)
        step(user)


def test_only_legal_moves_can_be_tapped():
    user = sit_down(schedule="Down", max_cards=6, hook="always", players=2)
    while (game := saved_game()).round < 3:
        offered = [button["data-with"] for button in user.page.select(OWN_MOVES)]
        assert [re.search(r': "?(\w+)', text)[1] for text in offered] == [
            str(move) for move in game.view.legal_moves()
        ]
        step(user)


def test_a_reload_resumes_the_deal_and_the_result_of_a_round():
    user = sit_down(schedule="Down", max_cards=3)
    for css in (".bs-swept", "[data-do=next_round]"):
        play_until(user, css)
        assert User(BoerenbridgeTable()).text == user.text


@pytest.mark.slow
def test_a_hint_marks_the_advisors_bid_and_then_the_coachs_card():
    user = sit_down(schedule="Down", max_cards=5)
    advice = bs.play.advise_view(saved_game().view)
    user.tap("Hint")
    user.wait()
    assert user.texts(".bs-hinted") == [str(advice["expected_points"].idxmax())]
    play_until(user, ".bs-hand button:not([disabled])")
    assert not user.page.select(".bs-hinted")
    user.tap("Hint")
    user.wait()
    card = user.find(css=".bs-hinted .bs-card")["data-card"]
    game = saved_game()
    assert card == bs.play.review(game.match.after(card), "Anna")["expert"].iloc[-1]


@pytest.mark.slow
def test_after_a_round_your_bid_stands_beside_the_advice_that_you_could_have_had():
    user = sit_down(schedule="Down", max_cards=7)
    advice = bs.play.advise_view(saved_game().view)
    best = advice["expected_points"].idxmax()
    own = 7 if best < 4 else 0
    user.tap(own)
    play_until(user, '[data-do="next_round"]')
    user.tap("Replay")
    while not user.page.select(".bs-coach"):
        user.wait()
    (sentence,) = user.texts(".bs-coach")
    assert sentence.startswith(f"The coach would bid {best}")
    assert sentence.endswith(
        f"you make your bid {advice['chance'][best]:.0%} of the time, "
        f"against {advice['chance'][own]:.0%} with your bid of {own}."
    )


def test_a_second_tap_does_not_move_for_a_bot():
    user = sit_down()
    message = user.message(0)
    user.send(message)
    user.send(message)
    user.send(message | {"moment": user.screen.shown["moment"]})
    assert user.notices == ["It is not your turn."]
    assert saved_game().deal.bids == (0,)


def test_impossible_rules_are_explained_and_the_form_keeps_what_was_typed():
    user = sit_down(players=12, max_cards=9)
    assert "need 108 cards" in user.notices[0]
    assert user.find(css="[name=max_cards]")["value"] == "9"


def test_the_largest_hand_follows_the_size_of_the_table():
    user, sizes = User(BoerenbridgeTable()), []
    for players in (12, 8, 3):
        user.fill(players=players)
        sizes.append(user.find(css="[name=max_cards]")["value"])
    assert sizes == ["4", "6", "7"]


def test_a_rule_of_your_own_is_played_and_a_bot_never_takes_your_name():
    sit_down(name="bo", players=12, scoring="custom", made=6)
    match = saved_game().match
    assert (match.rules.scoring.points(0, 0), len(match.players), match.players[1]) == (
        6,
        12,
        "Cas",
    )


@pytest.mark.browser
@pytest.mark.slow
def test_a_game_is_played_on_a_phone_across_a_reload(show):
    page = show("bs.CardRoom('boerenbridge')")
    page.locator("[name=max_cards]").fill("2")
    page.locator("[name=players]").select_option("3")
    tap(page, "Deal")
    tap(page, "Hint")
    page.locator(".bs-bids .bs-hinted").click()
    page.locator(".bs-hand button:enabled").wait_for()
    card = page.locator(".bs-hand .bs-card").get_attribute("data-card")
    page.reload()
    page.locator(f'.bs-hand [data-card="{card}"]').wait_for()
    choices = page.locator(f"{OWN_MOVES}, .bs-buttons .bs-primary")
    while choices.first.inner_text() != "Play again":
        assert fits(page)
        assert page.locator(".bs-cardtable").bounding_box()["height"] <= PHONE["height"]
        choices.first.click()
        settle(page)
    assert saved_game().over
