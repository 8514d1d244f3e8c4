import gc
import io

import ipywidgets
import pytest
from matplotlib.figure import Figure
from PIL import Image

import boerenstats as bs
from tests.browser import PHONE
from tests.playing import HOSTILE, NAMES, play_out, table_of
from tests.screens import User

pytestmark = pytest.mark.usefixtures("slow_parts")


def keys(user, *values):
    for value in values:
        user.tap(value, css=".bs-keys button")


def seat(user, *names):
    for name in names:
        user.fill(name=name)
        user.tap("Add")


def menu(user, section):
    user.tap("More")
    user.tap(section)


def at_table(club, players=3, **rules):
    club.new_game(NAMES[:players], bs.Rules(**rules))
    return User(bs.ScorePad(club))


def test_a_trump_that_can_double_is_asked_for_before_the_tricks(club):
    user = at_table(club, 2, scoring="10+2t / -2d / double spades")
    keys(user, 1, 1)
    assert user.texts(".bs-prompt b") == ["What is trump?"]
    assert user.page.select(".bs-keys button:not([disabled])") == []
    user.tap("spades")
    keys(user, 1, 0)
    assert user.screen.game.totals.tolist() == [24, -4]


def test_a_first_game_from_names_to_the_winner_in_two_taps_a_player_a_round(club, slow_parts):
    slow_parts.add("accuracy")
    user = User(bs.ScorePad(club))
    seat(user, "Anna", "Bram")
    user.fill(max_cards=2)
    assert user.texts(".bs-planned") == ["1 and 2 cards"]
    assert user.texts(".bs-start .bs-preview") == ["Standard: 10 + 2 a trick · 2 rounds"]
    user.tap("Start")
    keys(user, 1, 1, 1, 0, 2, 1, 1, 1)
    assert user.texts(".bs-winner > :is(h2, p)") == ["Anna wins", "by 28 points"]
    assert user.texts(".bs-podium li") == ["Anna 24", "Bram −4"]
    assert user.page.select_one("[data-slot=accuracy] svg")["aria-label"].startswith("Anna made")
    assert club.rounds()["total"].tolist() == [12, -2, 24, -4]


def test_seating_dealer_and_a_custom_rule_need_no_code(club):
    user = User(bs.ScorePad(club))
    seat(user, "Anna", "Bram", "Cas", "Daan")
    user.tap("Move Cas up")
    user.tap("Remove Daan")
    user.tap("Anna deals first")
    user.fill(scoring="five")
    user.fill(scoring="custom")
    user.fill(missed_per_off="−3", zero=7, double="spades")
    assert user.texts(".bs-examples b") == ["+7", "+7", "−3", "−6"]
    user.tap("Own list")
    user.fill(hands="3 1, 3", hook=2, forehead=True)
    user.tap("Start")
    game = user.screen.game
    assert (game.players, game.turn.player) == (["Anna", "Cas", "Bram"], "Cas")
    assert game.rules == bs.Rules(
        "5+t / -3d / zero 7 / double spades", [3, 1, 3], hook=2, forehead=True
    )


def test_the_form_says_what_is_wrong_before_the_game_starts(club):
    user = User(bs.ScorePad(club))
    seat(user, "Anna", "Bram", "anna")
    assert "already at the table" in user.notices[0]
    user.fill(name="", max_cards=30)
    assert "need 60 cards" in user.texts(".bs-preview")[0]
    user.tap("Start")
    assert club.games().empty


@pytest.mark.parametrize(
    "rules",
    [
        bs.Rules(
            "wizard", "down-up", 5, True, 2, largest_times=2, odd_only=True, misdeal_penalty=9
        ),
        bs.Rules("3+t / -1 / zero 0+cards", [2, 2], hook=15, no_trump_middle=True),
    ],
)
def test_last_times_rules_are_preselected_and_known_players_are_one_tap(club, rules):
    club.new_game(["Anna", "Bram"], rules)
    user = User(bs.ScorePad(club))
    for label in ("Games", "New game", "Bram", "Anna", "Start"):
        user.tap(label)
    assert (user.screen.game.players, user.screen.game.rules) == (["Bram", "Anna"], rules)


def test_a_tournaments_table_sets_neither_the_next_games_rules_nor_its_players(club):
    play_out(club.new_game(NAMES[:2], bs.Rules(max_cards=3)))
    tournament = club.new_tournament("Kerst", NAMES[2:5], bs.Rules(max_cards=2))
    play_out(tournament.game(1))
    user = User(bs.ScorePad(club))
    assert "a game of a tournament" in user.text and "Rematch" not in user.text
    user.tap("Games")
    assert user.find("Rematch").span.text == "Anna and Bram"
    user.tap("New game")
    assert user.find(css="[name=max_cards]")["value"] == "3"


def test_the_first_page_offers_the_games_and_players_of_an_import(club):
    user = User(bs.ScorePad(club))
    club.add(play_out(table_of(2, max_cards=2)).rounds)
    user.wait()
    assert user.find("Games") and user.find("Bram")


def test_a_rematch_is_one_tap_and_the_deal_goes_on(club):
    play_out(club.new_game(NAMES[:3], bs.Rules("five", [1]), label="family"))
    user = User(bs.ScorePad(club))
    user.tap("Rematch")
    game = user.screen.game
    assert (game.rules.scoring.name, game.label, game.turn) == ("five", "family", ("Bram", "bid"))


def test_a_new_pad_resumes_at_the_same_tap_and_offers_other_unfinished_games(club):
    other = club.new_game(["Daan", "Els"])
    keys(at_table(club), 1, 0)
    user = User(bs.ScorePad())
    assert user.texts(".bs-prompt") == ["Cas bids… 1 of 1 bid"]
    user.tap("Games")
    user.tap(css=".bs-playing button:last-of-type")
    assert user.screen.game.id == other.id


def test_impossible_keys_are_disabled_and_a_forced_one_still_needs_its_tap(club):
    user = at_table(club, schedule=[2, 1], hook=True)
    keys(user, 1, 0)
    assert user.texts(".bs-keys [disabled]") == ["1"]
    keys(user, 2, 2)
    assert "Overbid by 1" in user.text
    keys(user, 0)
    assert (user.texts(".bs-keys .bs-primary"), len(club.rounds())) == (["0"], 0)


def test_tapping_a_name_enters_out_of_order_and_undo_goes_back_tap_by_tap(club):
    user = at_table(club, schedule=[2])
    user.tap("Cas")
    keys(user, 2, 1)
    user.tap("hearts")
    prompts = []
    for _ in range(3):
        user.tap("Undo")
        prompts += user.texts(".bs-prompt")
    assert prompts == ["Bram bids… 3 of 2 bid", "Anna bids… 2 of 2 bid", "Anna bids… 0 of 2 bid"]
    assert user.find("Undo").has_attr("disabled")


def test_a_burst_of_late_taps_never_lands_on_the_next_players(club):
    user = at_table(club, schedule=[2])
    for tap in [user.message(value, css=".bs-keys button") for value in (2, 1, 0)]:
        user.send(tap)
    assert user.texts(".bs-prompt") == ["Bram bids… 2 of 2 bid"]
    assert "earlier screen" in user.notices[0]


def test_a_double_tap_on_start_begins_one_game_and_says_nothing(club):
    user = User(bs.ScorePad(club))
    seat(user, "Anna", "Bram")
    start = user.message("Start")
    user.send(start), user.send(start)
    assert (user.notices, len(club.games())) == ([], 1)


@pytest.mark.parametrize(
    ("totals", "steps"),
    [([9, 8, 7, 6], 3), ([9, 8, 7, 7], 2), ([9, 8, 8, 8], 1), ([9, 9, 9, 9], 3), ([9, 8, 8], 3)],
)
def test_those_who_share_a_lesser_place_are_all_on_the_podium_or_all_under_it(club, totals, steps):
    game = club.new_game(NAMES[: len(totals)])
    user = User(bs.ScorePad(club))
    game.record_totals(totals)
    user.wait()
    assert len(user.texts(".bs-podium li")) == steps
    assert len(user.texts(".bs-others b")) == len(totals) - steps


def test_the_regulars_come_first_also_after_old_sheets_were_added(club):
    for day, players in [("2026-05-01", "AB"), ("1998-05-01", "CD"), ("2010-05-01", "EF")]:
        club.new_game(list(players), date=day).record_totals([2, 1])
    assert club.players() == list("ABEFCD")


def test_a_second_pad_follows_and_is_told_when_it_was_behind(club):
    first, second = at_table(club), User(bs.ScorePad())
    keys(first, 1)
    keys(second, 0)
    assert "changed elsewhere" in second.notices[0]
    keys(second, 0)
    first.wait()
    assert first.texts(".bs-prompt") == second.texts(".bs-prompt") == ["Cas bids… 1 of 1 bid"]


def test_a_correction_is_checked_as_a_whole_and_keeps_what_was_chosen(club):
    user = at_table(club, 2)
    keys(user, 1, 1, 1, 0)
    user.tap("Correct round 1")
    user.fill(**{"tricks Bram": 1})
    user.tap("Save")
    assert user.notices == ["Round 1: the tricks add up to 2, but 1 card was dealt."]
    user.fill(**{"tricks Anna": 0, "trump": "clubs"})
    user.tap("Save")
    assert club.rounds()[["points", "trump"]].values.tolist() == [[-2, "clubs"], [12, "clubs"]]


def test_a_sheet_of_totals_alone_opens_and_is_corrected(club):
    club.add(bs.read(io.StringIO("Round,Anna,Bram\n1,12,-2\n2,10,12\n3,24,8\n4,20,22\n")))
    user = User(bs.ScorePad(club))
    user.tap(css=".bs-ended button")
    user.tap("Correct round 2")
    user.fill(**{"points Anna": -4})
    user.tap("Save")
    assert user.screen.game.totals.tolist() == [18, 22]


def test_joining_sitting_out_penalties_and_a_misdeal(club):
    user = at_table(club, schedule=[1, 17])
    keys(user, 1, 1, 0, 1, 0, 0)
    menu(user, "Someone joins")
    user.fill(name="Zoë", start="lowest", after="Anna")
    user.tap("Deal in")
    assert "now 12 at most" in user.notices[0]
    menu(user, "Someone leaves or sits out")
    user.tap("Cas")
    menu(user, "Penalty or bonus")
    user.tap("Anna")
    user.fill(points=3, note="revoke")
    user.tap("Save")
    menu(user, "Someone joins")
    user.tap("Cas")
    keys(user, 0, 0, 0, 1)
    menu(user, "Misdeal")
    user.tap("Bram")
    assert user.screen.game.totals.to_dict() == {"Anna": 21, "Zoë": 8, "Bram": -6, "Cas": 20}
    assert "Round 1: Anna −3 (revoke)" in user.text


@pytest.mark.parametrize(
    ("answer", "counts"), [("Yes, it counts", True), ("No, it does not count", False)]
)
def test_stopping_early_asks_whether_the_game_counts(club, answer, counts):
    user = at_table(club, 2)
    keys(user, 1, 1, 1, 0)
    menu(user, "Stop early")
    user.tap(answer)
    assert club.games()["finished"].tolist() == [counts]
    assert ("Anna wins" in user.text) == counts


def test_the_schedule_date_label_and_names_can_change_and_a_game_be_restored(club):
    user = at_table(club, 2)
    menu(user, "Change the rounds to come")
    user.fill(hands="4, 2")
    user.tap("Save")
    menu(user, "Date, label and note")
    user.fill(date="2020-02-29", label="leap", remark="<b>cake</b>")
    user.tap("Save")
    menu(user, "Delete this game")
    user.tap(css=".bs-deleted button")
    user.tap("Games")
    assert "<b>cake</b>" in user.text
    user.tap("Club"), user.tap("Bram")
    user.fill(name="Abraham")
    rename = user.message("Rename")
    user.send(rename), user.send(rename)
    assert user.notices == ["Bram is now called Abraham, in every game."]
    game = club.game(club.games()["game"][0])
    assert (game.upcoming, str(game.date), game.label) == ([4, 2], "2020-02-29", "leap")
    assert game.players == ["Anna", "Abraham"]


def test_a_player_is_merged_once_by_a_double_tap_and_can_be_parted_and_retired(club):
    for table in (["Anna", "Bram"], ["Hanna", "Bram"]):
        club.new_game(table, bs.Rules(schedule=[1])).record([1, 1], [1, 0])
    user = User(bs.ScorePad(club))
    user.tap("Games"), user.tap("Club"), user.tap("Hanna")
    user = user.reloaded(bs.ScorePad(club))
    user.fill(kept="Anna")
    merge = user.message("Merge")
    user.send(merge), user.send(merge)
    assert user.notices == ["The games of Hanna now count for Anna."]
    user.tap("Anna"), user.tap("Hanna is someone else after all"), user.tap("Retire")
    user.tap("Back"), user.tap("New game")
    assert user.texts(".bs-person") == ["Bram", "Hanna"]


def test_the_clubs_name_colour_and_logo_are_set_on_the_pad_and_show_there(club):
    club.new_game(["Anna", "Bram"])
    logo = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(logo, "PNG")
    user = User(bs.ScorePad(club))
    user.tap("Games"), user.tap("Club")
    user.fill(name="<De Kaartclub>", color="#000080")
    user.upload({"logo.png": logo.getvalue()})
    user.tap("Back")
    assert user.texts("h2") == ["<De Kaartclub>"]
    assert user.find(css=".bs-head img")["src"].startswith("data:image/png")
    assert user.find(css="[style]")["style"] == "--bs-felt: #000080"


def test_a_correction_keeps_a_forbidden_bid_only_after_asking(club):
    game = club.new_game(["Anna", "Bram"], bs.Rules(schedule=[1, 1], hook=True))
    game.record([1, 1], [1, 0])
    user = User(bs.ScorePad(club))
    user.tap("Correct round 1")
    user.fill(**{"bids Bram": 0})
    user.tap("Save"), user.tap("Save")
    assert club.rounds()["bid"].tolist() == [1, 1]
    user.tap("Yes, keep this bid")
    assert club.rounds()["bid"].tolist() == [1, 0]


def test_a_tie_break_and_the_largest_hand_once_each_are_chosen_and_stay_for_the_next_game(club):
    rules = bs.Rules(max_cards=2, largest_times="players", tie_break="last round")
    user = User(bs.ScorePad(club))
    user.fill(max_cards=2, largest_times="players", tie_break="last round")
    for name in ("Anna", "Bram"):
        user.fill(name=name), user.tap("Add")
    user.tap("Start"), user.tap("Games"), user.tap("New game")
    user.tap("Anna"), user.tap("Bram"), user.tap("Start")
    assert [club.game(game).rules for game in club.games()["game"]] == [rules, rules]


@pytest.mark.parametrize(
    ("earlier", "told"), [(None, []), ("five", []), ("standard", ["Best round", "Worst round"])]
)
def test_a_record_is_told_only_where_there_was_one_to_break(club, earlier, told, slow_parts):
    slow_parts.add("records")
    if earlier:
        club.new_game(["Anna", "Bram"], bs.Rules(earlier, schedule=[1])).record([1, 1], [1, 0])
    club.new_game(["Anna", "Bram"], bs.Rules(schedule=[1, 5, 1])).record([1, 1], [1, 0])
    user = User(bs.ScorePad(club))
    keys(user, 5, 5, 0, 5)
    assert [text.partition(":")[0] for text in user.texts(".bs-records p")] == told


def test_chances_and_needs_work_in_a_clubs_first_game(club, slow_parts):
    slow_parts.update({"chances", "needs"})
    user = at_table(club, 2, schedule=[1, 5, 1])
    assert len(user.texts(".bs-chances b")) == 2
    keys(user, 1, 1, 1, 0, 0, 5, 0, 5)
    assert user.texts(".bs-needs p")[1] == "Bram : cannot win."
    assert user.texts(".bs-chances b") == ["100%", "0%"]


def test_a_bid_that_cannot_win_ends_a_players_chance(club, slow_parts):
    slow_parts.update({"chances", "needs"})
    user = at_table(club, 2, schedule=[1, 5])
    keys(user, 1, 1, 1, 0)  # Anna has 12, and Bram -2
    assert "0%" not in user.texts(".bs-chances b")
    keys(user, 0, 4)  # Bram's 10 leave him on 8, and Anna falls no further than 10
    assert user.texts(".bs-chances b") == ["100%", "0%"]


@pytest.mark.parametrize("language", ["en", "nl"])
def test_every_page_shows_names_as_text(club, language, slow_parts):
    slow_parts.update({"chances", "needs", "records", "progression"})
    play_out(club.new_game(HOSTILE, bs.Rules(max_cards=2)), rounds=1)
    user = User(bs.ScorePad(club, language=language))
    sections = ["join", "leave", "adjust", "misdeal", "reschedule", "edit", "stop"]
    steps = [("correct", {"number": 1}), ("back", {}), ("more", {})]
    steps += [("unfold", {"section": section}) for section in sections]
    steps += [(do, {}) for do in ("games", "open_club")] + [("choose", {"player": HOSTILE[0]})]
    steps += [("games", {}), ("new_game", {})]
    for do, arguments in steps:
        user.send({"do": do, "with": arguments, "moment": user.screen.shown["moment"]})
        assert user.notices == []
        assert "Bob" not in user.texts("b")
    assert user.texts(".bs-row button")[:6] == HOSTILE


def test_a_pad_for_one_game_follows_python_too():
    game = table_of(2)
    user = User(bs.ScorePad(game, language="nl"))
    game.enter(1)
    user.wait()
    assert user.texts(".bs-prompt") == ["Bram biedt… 1 van 1 geboden"]


@pytest.mark.slow
def test_a_long_evening_leaks_no_widgets_or_figures(club, slow_parts):
    slow_parts.add("progression")

    def alive():
        gc.collect()
        return sum(isinstance(thing, Figure | ipywidgets.Widget) for thing in gc.get_objects())

    user = at_table(club, 2, schedule=[1])
    counts = []
    for _ in range(2):
        keys(user, 1, 1, 1, 0)
        user.tap("Rematch")
        counts.append(alive())
    assert max(counts) == counts[0]


def test_a_colour_chosen_on_the_players_page_shows_in_the_pads_chart(slow_parts):
    slow_parts.add("progression")
    bs.Club().new_game(["Anna", "Bram"]).record([1, 1], [1, 0])
    user = User(bs.ScorePad())
    assert "#008080" not in str(user.page)
    user.tap("Games")
    user.tap("Club"), user.tap("Bram")
    user.fill(color="#008080")
    assert bs.Club().colors()["Bram"] == "#008080"
    user.tap("Back"), user.tap("Back")
    user.tap(css="[data-do=open_game]")
    assert "#008080" in str(user.find(css=".bs-chart"))


def test_the_end_tells_a_comeback_that_was_larger_than_the_lead(club):
    user = at_table(club, 2, schedule=[1, 5])
    keys(user, 1, 1, 1, 0)  # 12 and -2
    keys(user, 5, 4, 0, 5)  # Bram bids first: -2 - 10 = -12, and Anna 12 - 2 = 10
    assert user.texts(".bs-winner > p") == ["by 22 points"]
    user.tap("Undo"), user.tap("Undo"), user.tap("Undo")
    keys(user, 1, 5, 0)  # Bram makes five for 18, and Anna misses one for 10
    assert user.texts(".bs-winner > p") == ["from 14 behind after round 1"]


@pytest.mark.slow
def test_six_players_and_the_keypad_fit_a_phone_and_so_does_the_end(show, club):
    game = club.new_game(list("ABCDEF"), bs.Rules(schedule=[7, 8]))
    game.record([1] * 6, [2, 1, 1, 1, 1, 1])
    page = show("bs.ScorePad()")
    height = "document.documentElement.scrollHeight"
    assert page.evaluate(height) <= PHONE["height"]
    game.record([1] * 6, [3, 1, 1, 1, 1, 1])
    page.locator(".bs-podium").wait_for()
    assert page.evaluate(height) <= PHONE["height"]
