import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.play.store import Store
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from boerenstats.widgets.cardroom.duel.table import DuelTable
from boerenstats.widgets.cardroom.pusoy.table import PusoyTable
from tests.browser import LAPTOP, PHONE, REACTION, command, double_tap, fits, open_page, tap
from tests.play.test_history import WHOLE, save_practice
from tests.screens import User

TABLES = [BoerenbridgeTable, DuelTable, PusoyTable]
BOX = {"left": "x", "top": "y", "width": "width", "height": "height"}


def start(user, name):
    user.fill(name=name)
    user.tap(css="button.bs-primary")
    return user


def coached(user):
    while user.page.select('[data-do="redraw"]'):
        user.wait()
    return user


def cards(user, css=".bs-felt"):
    return [card["data-card"] for card in user.page.select(f"{css} .bs-card:not([data-card=none])")]


@pytest.mark.parametrize("table", TABLES)
def test_two_people_each_have_their_own_game_also_after_a_reload(table):
    anna = start(User(table(shared=True)), "Anna")
    bram = User(table(shared=True))
    assert bram.find(css="[name=name]")["value"] == "" and not bram.page.select(".bs-seat")
    start(bram, "Bram")
    for user, name, number in ((anna, "Anna", 1), (bram, "Bram", 2)):
        user.wait()
        again = user.reloaded(table(shared=True))
        assert again.screen._saved.id == number and again.page.select(".bs-seat")
        assert bs.play.games().loc[number, "player"] == name and not user.notices


@pytest.mark.parametrize("table", TABLES)
def test_dealing_anew_keeps_the_unfinished_game_to_resume(table):
    user = start(User(table()), "<b>Anna</b>")
    before = user.text
    user.tap("Exit")
    start(user, "Bram").tap("Exit")
    assert user.texts(".bs-listing b") == ["Bram", "<b>Anna</b>"]
    user.tap("Resume", css='[data-game="1"] button')
    assert user.text == before == User(table()).text


def test_deleting_asks_first_and_tells_the_page_that_was_playing():
    playing, other = start(User(DuelTable()), "Anna"), User(DuelTable(shared=True))
    other.tap("Delete")
    late = other.message("Delete for good")
    other.tap("Cancel")
    other.send(late)
    assert len(bs.play.games()) == 1
    other.tap("Delete")
    other.tap("Delete for good")
    assert bs.play.games().empty and "Your games" not in other.text
    playing.wait()
    assert playing.notices == ["That game has been deleted."] and playing.find("Lets Play!")


def test_the_list_follows_the_file_and_reaches_every_game():
    user = User(BoerenbridgeTable())
    for _ in range(9):
        save_practice(WHOLE)
    user.wait()
    assert "Place 2 of 2 · score 10" in user.text
    user.tap("Show more games")
    assert len(user.page.select("[data-game]")) == 9


@pytest.mark.slow
def test_a_result_opens_again_and_is_replayed_with_all_cards_open():
    save_practice(WHOLE)
    user = User(BoerenbridgeTable(shared=True))
    user.tap("Result")
    assert "Bo wins" in user.text
    user.tap("Replay")
    user.fill(round=2)
    assert cards(user, ".bs-open-seat > .bs-fans") == ["3C", "2D", "4C", "5C"]
    for _ in range(3):
        user.tap("Next move")
    assert cards(user, ".bs-laid") == ["3C"]
    user = coached(user.reloaded(BoerenbridgeTable(shared=True)))
    assert "You played the 4 of clubs" in user.text
    user.fill(round=1)
    assert cards(user, ".bs-open-seat > .bs-fans") == ["AH", "2C"]


def test_a_replay_stops_short_of_cards_that_are_still_in_play():
    save_practice("1 0 AH 2C next 0")
    user = User(BoerenbridgeTable())
    user.send({"do": "go_to", "with": {"page": "replay", "step": 6}})
    assert user.find("Next move").has_attr("disabled") and "3C" not in cards(user)
    duel = start(User(DuelTable()), "Anna")
    duel.send({"do": "go_to", "with": {"page": "replay"}})
    assert not duel.page.select(".bs-open-seat > .bs-fans")


@pytest.mark.slow
def test_the_coach_shows_a_mistake_with_its_position_and_charts_the_games():
    save_practice(WHOLE, name="Cas"), save_practice(WHOLE), save_practice("0" + WHOLE[1:])
    user = User(BoerenbridgeTable())
    user.tap("Review")
    assert user.find(css="progress")["max"] == "2"
    first = coached(user).page.select_one(".bs-lesson")
    assert (
        "cost 14.0 points The coach would bid 1: "
        "you make your bid 100% of the time, against 0% with your bid of 0."
    ) in user.text
    assert [card["data-card"] for card in first.select(".bs-row .bs-fan .bs-card")] == ["AH"]
    assert "2C" not in str(first)
    split, trend = (chart["aria-label"] for chart in user.page.select(".bs-chart svg"))
    assert "Where the points came from" in split and "Points lost a round" in trend
    assert len(user.screen._earlier) == 2  # Anna's other game, and not that of Cas
    user.tap("See this with all cards open")
    assert cards(user, ".bs-open-seat > .bs-fans") == ["AH", "2C"] and "your bid of 0" in user.text


def test_each_card_of_a_trick_lies_before_its_seat():
    save_practice("1 0 AH 2C next 0 1 3C")
    user = User(BoerenbridgeTable())
    assert user.texts(".bs-spot b") == ["Bo"] and cards(user, '[aria-label="Bo"]') == ["3C"]
    assert user.texts(".bs-prompt") == ["Your turn: follow clubs."]
    user.tap("4 of clubs")
    assert cards(user, ".bs-swept .bs-taker") == ["4C"]


@pytest.mark.parametrize(
    ("bids", "said"),
    [("0 1", "bid 1 on target"), ("0 0", "bid 0 1 too many"), ("0 2", "bid 2 needs 1")],
)
def test_a_seat_says_in_words_how_its_bid_stands(bids, said):
    save_practice(f"1 0 AH 2C next {bids} 3C 4C")
    assert User(BoerenbridgeTable()).texts(".bs-speech .bs-seat p") == [said]


def test_the_explorer_shows_practice_games_apart_from_the_clubs():
    user = User(bs.Explorer())
    assert "Practice games" not in user.text
    save_practice(WHOLE, name="Zoë")
    user.screen._source._next_read = 0
    user.wait()
    assert "Zoë" not in user.text
    user.tap("Practice games")
    for page in (user, user.reloaded(bs.Explorer())):
        assert "Zoë" in page.text and "bs.play.rounds()" in page.text
    user.tap("Club games")
    assert "Zoë" not in user.text


@pytest.mark.browser
@pytest.mark.slow
@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_game_is_played_left_found_and_reviewed_with_double_taps(browser, viewport):
    rules = {"schedule": [3], "decks": 2}
    options = {"players": ["Anna", "Bo"], "level": "beginner", "seed": 1, "rules": rules}
    dealt = {"hands": [["AH", "AH", "KH"], ["2C", "3C", "4C"]], "turned": "5H"}
    Store().start("boerenbridge", rules=options, cards=[dealt])
    with command("serve") as address:
        page, other = (open_page(browser, address, viewport=viewport) for _ in range(2))
        for one in (page, other):
            one.locator('[data-tab="play"]').click()
        page.locator(".bs-listing").wait_for()
        page.goto(f"{address}&tab=play&game=boerenbridge&page=game&number=1")
        double_tap(page, page.locator(".bs-bids button").first)
        own = page.locator(".bs-hand button:enabled")
        double_tap(page, own.last)
        assert len(bs.play.game(1).deal.hands[0]) == 2
        tap(page, "Exit")
        tap(other, "Deal")
        page.reload()
        page.get_by_text("Your games").wait_for()
        page.wait_for_timeout(REACTION * 1000)
        tap(page, "Resume")
        for left in (1, 0):
            double_tap(page, own.last)
            assert len(bs.play.game(1).deal.hands[0]) == left
        expect(page.get_by_text("Bo wins")).to_be_visible()
        page.wait_for_timeout(REACTION * 1000)
        tap(page, "Review")
        expect(page.locator(".bs-lesson")).to_contain_text("The coach would bid 3")
        expect(page.locator(".bs-chart svg")).to_be_visible()
        tap(page, "See this with all cards open")
        expect(page.locator(".bs-fan .bs-card")).to_have_count(6)
        tap(page, "Result")
        double_tap(page, page.get_by_role("button", name="Play again"))
        assert len(bs.play.games()) == 3
        assert fits(page) and not page.locator(".bs-notice").count()
        expect(other.get_by_text("Round 1 of 7")).to_be_visible()


@pytest.mark.browser
@pytest.mark.slow
def test_a_double_tap_plays_one_card_and_leaves_the_result_in_view(show):
    rules = {"schedule": [1, 3], "decks": 3}
    options = {"players": ["Anna", "Bo"], "level": "beginner", "seed": 1, "rules": rules}
    hands = [["2C", "3C", "4C"], ["AH", "AH", "AH"]]
    dealt = [{"hands": [["AH"], ["2C"]], "turned": "5H"}, {"hands": hands, "turned": "5H"}]
    saved = Store().start("boerenbridge", rules=options, cards=dealt)
    Store().add(saved, *["1", "0", "AH", "2C", "next", "0", "3", "2C"])
    page = show("bs.CardRoom('boerenbridge')")
    own = page.locator(".bs-hand button:enabled")
    double_tap(page, own.nth(1))  # she wins the trick and has the lead, with two more such aces
    assert len(bs.play.game(1).deal.plays) == 2
    for _ in range(2):
        double_tap(page, own.first)
    expect(page.get_by_text("You win!")).to_be_visible()


@pytest.mark.browser
@pytest.mark.slow
def test_a_double_tap_on_the_last_card_of_a_duel_does_not_deal_again(show):
    rules = {"name": "Anna", "level": "greedy", "winner_leads": True, "seed": 1}
    Store().add(Store().start("duel", rules=rules, cards=[["KS"], ["AS"]]), "KS")
    page = show("bs.CardRoom('duel')")
    tap(page, "View cards")
    again = page.get_by_role("button", name="Play again")
    select = page.get_by_role("button", name="Select").bounding_box()
    # Wherever the layout puts it, the new button is made to land under the finger.
    spot = "; ".join(f"{side}: {select[key]}px" for side, key in BOX.items())
    page.add_style_tag(content=f"[data-do=again] {{ position: fixed; z-index: 9; {spot} }}")
    double_tap(page, page.get_by_role("button", name="Select"))
    expect(again).to_be_visible()
    assert bs.play.games()["finished"].tolist() == [True]


@pytest.mark.slow
def test_a_saved_game_has_one_id_in_every_frame():
    saved = save_practice(WHOLE)
    match = bs.play.game(saved.id)
    frames = (
        bs.play.rounds(),
        match.rounds,
        bs.play.review(match, "Anna"),
        bs.CardRoom().game.rounds,
    )
    assert [set(frame["game"]) for frame in frames] == [{str(saved.id)}] * 4


@pytest.mark.slow
def test_the_replay_of_a_lesson_comes_back_to_the_review():
    save_practice(WHOLE)
    user = User(BoerenbridgeTable())
    user.tap("Review")
    coached(user).tap(css=".bs-lesson button")
    assert "The coach would" in coached(user).text
    user.tap("Review")
    assert user.page.select("[data-page=review]")
