import re

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.play.store import Store
from boerenstats.widgets.cardroom.duel.table import DuelTable
from tests.browser import REACTION, fits, tap
from tests.screens import User


def seated(hands=("KS 2S 4H", "3D 3S AS"), moves=("2S",), **options):
    rules = {"name": "Anna", "level": "greedy", "winner_leads": True, "seed": 1}
    Store().add(Store().start("duel", rules=rules, cards=[h.split() for h in hands]), *moves)
    return User(DuelTable(**options))


def shown(user):
    return user.find(css=".bs-hinted .bs-card")["data-card"]


def test_lets_play_hides_the_introduction_and_shows_the_name_as_text():
    user = User(DuelTable())
    assert "Your Name" in user.text and "aces are high" in user.text
    user.fill(name="<b>Bob</b>", level="random", always_leads=True)
    user.tap("Lets Play!")
    assert user.texts(".bs-seat > b") == ["Tharindu", "<b>Bob</b>"]
    assert not user.page.select("[name=name]")
    assert Store().latest("duel").rules.items() >= {("level", "random"), ("winner_leads", False)}


def test_the_last_trick_can_be_seen_again_once_the_next_is_led():
    user = seated(("KS 2S 4H", "3D 3S AS"), ("KS", "3S", "4H"))
    user.tap("Earlier")
    assert [card["data-card"] for card in user.page.select(".bs-aside .bs-card")] == ["KS", "3S"]


def test_view_cards_starts_at_the_suit_led_goes_round_and_keeps_the_cards():
    user, seen = seated(), []
    for _ in range(4):
        user.tap("View cards")
        seen.append(shown(user))
    assert seen == ["3S", "AS", "3D", "3S"]


def test_select_plays_the_card_shown_or_says_why_not():
    user = seated()
    assert user.find("Select").has_attr("disabled")
    for _ in range(3):
        user.tap("View cards")
    user.tap("Select")
    assert user.notices == ["You must follow spades."]
    user.tap("View cards")
    user.tap("Select")
    assert Store().latest("duel").moves == ("2S", "3S")
    user.tap("View cards")
    assert shown(user) == "AS"


def test_the_hand_marks_what_may_be_played():
    user = seated(language="nl")
    playable = [card["aria-label"] for card in user.page.select(".bs-pick:not([disabled])")]
    assert playable == ["schoppen 3", "schoppen aas"]


def test_the_page_shows_none_of_tharindus_cards():
    user = seated(moves=("2S", "3S", "3D"))
    assert not re.search(r"\b(KS|4H)\b", str(user.page))


def test_exit_returns_to_the_introduction_and_can_be_taken_back():
    user = seated()
    user.tap("Exit")
    assert user.find(css="[name=name]")["value"] == "Anna"
    user = User(DuelTable())
    user.tap("Resume")
    assert "follow spades" in user.text


@pytest.mark.slow
def test_the_end_shows_best_play_and_where_ground_was_lost():
    user = seated(("KS 2S", "3S AS"), ("2S", "AS", "3S"))
    user.wait()
    assert "A draw, 2–2." in user.text
    user.tap("Review")
    assert "these cards win you 4 of the 4. You gave away 2" in user.text
    assert [card["data-card"] for card in user.page.select(".bs-slips .bs-card")] == ["AS", "3S"]
    assert "Cards won after each trick" in user.find(css=".bs-chart svg")["aria-label"]
    assert bs.Club().rounds().empty
    user.tap("Result")
    user.tap("Play again")
    assert "Trick 1 of 26" in user.text


@pytest.mark.browser
@pytest.mark.slow
def test_a_duel_is_played_to_its_end_through_the_four_controls(show):
    page = show('bs.CardRoom("duel")')
    page.get_by_label("Your Name").fill("Anna")
    tap(page, "Lets Play!")
    prompt, card = page.locator(".bs-prompt"), page.locator(".bs-hinted .bs-card")
    for trick in range(26):
        if trick == 5:
            page.reload()
        expect(prompt).to_contain_text(re.compile("Your turn|Your lead|You have no"))
        page.wait_for_timeout(REACTION * 1000)  # his move may have shifted the buttons
        suit = re.search(r"follow (\w+)|$", prompt.inner_text())[1] or ""
        tap(page, "View cards")
        assert suit in card.get_attribute("aria-label")
        assert fits(page)
        tap(page, "Select")
    page.locator(".bs-podium").wait_for()
    page.wait_for_timeout(REACTION * 1000)
    tap(page, "Review")
    expect(page.get_by_text("With best play on both sides")).to_be_visible()
    expect(page.locator(".bs-chart svg")).to_be_visible()
    assert len(Store().latest("duel").moves) == 52
    tap(page, "Games")
    expect(page.get_by_label("Your Name")).to_have_value("Anna")
