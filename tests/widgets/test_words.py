"""No page shows an entity, a Python name or a catalogue key, whatever is tapped and typed."""

import random
import re

import pytest

import boerenstats as bs
from boerenstats.text import Words
from boerenstats.text.catalogue import entries
from boerenstats.widgets.cardroom.boerenbridge.advisor import Advisor
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from boerenstats.widgets.cardroom.duel.table import DuelTable
from boerenstats.widgets.cardroom.pusoy.table import PusoyTable
from tests.playing import NAMES, play_out
from tests.screens import User
from tests.text.test_catalogue import PARTS
from tests.widgets.test_importer import SHEET

NOT_FOR_PLAYERS = re.compile(
    rf"""&\#?\w+; | \b[a-z]+_[a-z_]+\b | \b[a-z]+= | \b(True|False|nan|NaT)\b
    | \bNone\b(?!\ of) | to\ 1000000000
    | \b(bs|{"|".join(PARTS)})\.(?!db|json|csv)[a-z]+ | \b(seat|plaats|plek)\ 0 | [{{}}`]""",
    re.VERBOSE,
)
TYPED = ["", "0", "-1", "2", "3", "40", "1.5", "x", "Anna", "Anna, Bram", "1, 2", "2020-12-25"]
SHEETS = [SHEET, SHEET.replace("0/1", "0/5"), "milk", "Round,Anna,Bram\n1,7,9\n2,18,21", "{}"]
FORMS = {
    "pad": bs.ScorePad,
    "importer": bs.Importer,
    "explorer": bs.Explorer,
    "sharer": bs.Sharer,
    "advisor": Advisor,
    "boerenbridge": BoerenbridgeTable,
    "duel": DuelTable,
    "pusoy": PusoyTable,
}
COMPILED = ("advisor", "boerenbridge", "duel")
# These are only said to someone who writes Python or runs a command.
NOT_IN_A_FORM = re.compile(
    "help_.*|not_a_source|not_an_export|database|more_findings|assumed_rule|two_way_date"
    "|club_not_empty|near_name"
)
pytestmark = [
    pytest.mark.parametrize("language", ["en", "nl"]),
    pytest.mark.usefixtures("without_charts"),
]


def _words_in(element):
    for child in element.children:
        if child.name is None:
            yield child
        elif child.name not in ("pre", "code", "svg", "style", "textarea"):
            yield from (child.get("aria-label", ""), child.get("title", ""), *_words_in(child))


def faults(user):
    """What a page says that is not for players, outside the Python that it offers to copy."""
    text = " ".join(" ".join(_words_in(user.page)).split())
    return [text[max(m.start() - 40, 0) : m.end() + 20] for m in NOT_FOR_PLAYERS.finditer(text)]


def wander(user, rng, taps):
    """Type into and tap anything at all, and look at each page that comes of it."""
    for _ in range(taps):
        page, fields = user.page, user._fields()
        assert faults(user) == []
        for field in page.select("[name]:not([type=file])"):
            if field.name == "textarea":
                fields[field["name"]] = rng.choice(SHEETS)
            elif rng.random() < 0.15 and field.name == "select" and field.select("option"):
                fields[field["name"]] = rng.choice(field.select("option"))["value"]
            elif rng.random() < 0.3 and field.name == "input" and not field.get("type"):
                fields[field["name"]] = rng.choice(TYPED)
        wired = page.select(
            "[data-do]:not([disabled], [type=file], [data-do=save], [data-do=recap])"
        )
        do = rng.choice(sorted({element["data-do"] for element in wired}))
        element = rng.choice([element for element in wired if element["data-do"] == do])
        edited = {name: was for name, was in user._fields().items() if fields[name] != was}
        user.send(user.message_of(element) | {"fields": fields, "edited": edited})


@pytest.mark.parametrize(
    "form",
    [pytest.param(f, marks=pytest.mark.slow) if f in COMPILED else f for f in FORMS],
)
@pytest.mark.slow
def test_whatever_is_tapped_and_typed_the_words_are_for_players(form, language):
    play_out(bs.Club().new_game(NAMES[:3], bs.Rules(max_cards=3)), rounds=2)
    taps = {"pad": 40, "importer": 30, "explorer": 8, "sharer": 2}.get(form, 25)
    wander(User(FORMS[form](language=language)), random.Random(language), taps)


@pytest.mark.slow
def test_a_whole_game_with_the_default_rules(language):
    game = bs.Club().new_game(NAMES[:4])
    user = User(bs.ScorePad(language=language))
    while game.turn:
        play_out(game, len(game.upcoming), rounds=1)
        user.wait()
        assert faults(user) == []


def test_the_last_round_shows_a_range_of_bids_as_text(language):
    play_out(bs.Club().new_game(NAMES[:2], bs.Rules(schedule=[1, 12])), rounds=1)
    user = User(bs.ScorePad(language=language))
    assert "–\u206012" in user.text
    assert faults(user) == []


def test_each_field_of_the_rules_is_refused_in_plain_words(language):
    user = User(bs.ScorePad(language=language))
    user.fill(scoring="custom")
    for field in user.page.select(".bs-rules input:not([type])"):
        for typed in {"en": ("-1", "x"), "nl": ("", "99999999999")}[language]:
            user.fill(**{field["name"]: typed})
            assert faults(user) == []
        user.fill(**{field["name"]: field["value"]})


def test_each_refusal_and_finding_of_a_sheet_has_words_for_players(language):
    words = Words(language, for_players=True)
    for name, entry in entries("sheets").items():
        fields = dict.fromkeys(re.findall(r"\{(\w+)", str(entry["en"])), 2)
        said = words(f"sheets.{name}", count=2, **{k: v for k, v in fields.items() if k != "count"})
        assert NOT_IN_A_FORM.fullmatch(name) or not NOT_FOR_PLAYERS.search(said), name
