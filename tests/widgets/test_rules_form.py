"""The one rules form, in each form that embeds it."""

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from boerenstats.widgets.rules_form import RulesForm
from tests.browser import LAPTOP, settle, tap
from tests.screens import User

OWN = bs.Rules("5+t / -3d / zero 7", [3, 1, 3], hook=2, decks=2, forehead=True)


def choose_own_rules(user):
    user.fill(scoring="five")
    user.fill(scoring="custom")
    user.fill(missed_per_off="−3", zero=7)
    user.tap("Own list")
    user.fill(hands="3 1, 3", hook=2, decks=2, forehead=True)
    assert user.texts(".bs-examples b") == ["+7", "+7", "−3", "−6"]


@pytest.mark.parametrize(
    "rules",
    [
        bs.Rules(),
        OWN,
        bs.Rules("wizard", "down-up", 5, True, largest_times=2, odd_only=True, misdeal_penalty=0),
        bs.Rules("10+b^2 / -2 / double hearts", hook=15, no_trump_middle=True),
    ],
)
def test_rules_come_out_as_they_went_in(rules):
    form = RulesForm(rules)
    form.take({name: v if isinstance(v, bool) else str(v) for name, v in form.fields.items()})
    assert form.rules() == rules


def test_the_card_table_deals_by_them_and_offers_them_again():
    user = User(BoerenbridgeTable())
    choose_own_rules(user)
    user.tap("Deal")
    assert user.screen.replayed().match.rules == OWN
    user.tap("Exit")
    assert User(BoerenbridgeTable()).find(css="[name=hands]")["value"] == "3, 1, 3"


def test_a_paper_sheet_is_laid_out_and_scored_by_them():
    user = User(bs.Importer())
    user.tap("Type in or print a sheet")
    user.fill(names="Anna, Bram")
    choose_own_rules(user)
    user.tap("Type the sheet in")
    assert user.texts(".bs-hand [selected]") == ["3", "1", "3"]
    user.fill(**{"cell-0-0": 0, "cell-0-1": 0, "cell-0-2": 1, "cell-0-3": 3})
    user.tap("Check the sheet")
    user.tap("Add 1 game to the club")
    assert bs.Club().rounds()["points"].tolist() == [7, -6]


def test_a_look_at_a_preset_does_not_wipe_the_own_rule():
    form = RulesForm(OWN)
    for scoring in ("standard", "five", "custom"):
        form.take({"scoring": scoring})
    assert form.rules() == OWN


@pytest.mark.browser
@pytest.mark.slow
def test_a_slow_click_straight_after_mending_a_field_lands(show):
    page = show("bs.Importer()", viewport=LAPTOP)
    tap(page, "Type in or print a sheet")
    page.locator("[name=names]").fill("Anna, Bram")
    for largest in ("40", "3"):
        page.locator("[name=max_cards]").fill(largest)
        page.get_by_role("button", name="Type the sheet in").click(delay=300)
        settle(page)
    expect(page.locator("[data-grid]")).to_be_visible()
