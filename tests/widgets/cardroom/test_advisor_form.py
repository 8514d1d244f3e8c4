import pytest

import boerenstats as bs
from boerenstats.widgets.cardroom.boerenbridge.advisor import Advisor
from tests.browser import fits, tap
from tests.screens import User


def picked(*cards, language=None):
    user = User(Advisor(language=language))
    for card in cards:
        user.tap(card, css=".bs-picker button")
    return user


def chosen(user):
    return [card["data-card"] for card in user.page.select(".bs-chosen .bs-card")]


@pytest.mark.slow
def test_the_form_gives_the_advice_of_the_function():
    user = picked("5 of hearts", "ace of spades", "2 of hearts")
    user.fill(players=3)
    user.fill(bid_0=1)
    user.fill(bid_1=0, hook=True, scoring="triple")
    advice = bs.advise("AS 2H", turned="5H", players=3, bids=[1, 0], hook=True, scoring="triple")
    best = advice["expected_points"].idxmax()
    assert f"Bid {best}. You make that {advice['chance'][best]:.0%} of the time" in user.text
    assert user.find(css="svg")["aria-label"].startswith(f"The best bid is {best}.")
    assert "You are the dealer." in user.text


@pytest.mark.slow
def test_there_is_no_advice_until_the_trump_is_settled():
    user = User(Advisor(language="nl"))
    user.tap("Je kaarten")
    user.tap("schoppen aas")
    assert not user.page.select("svg")
    user.tap("Geen troef")
    assert "Bied 1. Dat haal je in 100% van de gevallen" in user.text


def test_a_card_is_never_picked_more_often_than_the_decks_hold_it():
    user = picked("5 of hearts", "ace of spades", "2 of clubs", "2 of clubs")
    assert chosen(user) == ["5H", "AS"]
    user.fill(decks=2)
    user.tap("ace of spades")
    assert chosen(user) == ["5H", "AS", "AS"]
    user.tap("Turned card")
    user.tap("ace of spades, ×2")
    assert chosen(user) == ["AS", "AS"]
    user.tap("New hand")
    assert chosen(user) == []


def test_a_hand_that_the_deck_cannot_deal_is_explained():
    user = picked("5 of hearts", *(f"{rank} of clubs" for rank in range(2, 7)))
    user.fill(players=12)
    assert "12 players cannot have 5 cards each" in user.text


@pytest.mark.browser
@pytest.mark.slow
def test_cards_are_picked_on_a_phone(show):
    page = show("bs.CardRoom('advisor')")
    for card in ("5 of hearts", "ace of hearts", "king of hearts"):
        tap(page, card)
    page.get_by_role("img", name="The best bid is 2").wait_for()
    assert fits(page)
