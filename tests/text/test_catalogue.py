import datetime as dt
import pickle
import re
import string
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.text import Message, Words
from boerenstats.text.catalogue import entries, system_language

PACKAGE = Path(bs.__file__).parent
PARTS = sorted(path.stem for path in (PACKAGE / "text" / "words").glob("*.toml"))


def fields_in(text):
    texts = text if isinstance(text, list) else [text]
    return {field for t in texts for _, field, _, _ in string.Formatter().parse(t) if field}


@pytest.mark.parametrize("part", PARTS)
def test_every_entry_has_both_languages_with_the_same_fields(part):
    for name, entry in entries(part).items():
        assert set(entry) == {"en", "nl"}, name
        assert fields_in(entry["en"]) == fields_in(entry["nl"]), name


def test_every_key_that_the_code_names_is_in_the_catalogue():
    spelt_out = re.compile(
        rf"""(?:words|Error|Warning|Message)\(\s*["']({"|".join(PARTS)})\.([\w-]+)["']\s*[,)]"""
    )
    sources = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html")]
    named = {key for path in sources for key in spelt_out.findall(path.read_text("utf-8"))}
    assert len(named) > 300
    assert [(part, name) for part, name in named if name not in entries(part)] == []


def test_each_text_for_players_stands_for_a_key_and_uses_only_its_fields():
    for key, entry in entries("players").items():
        part, _, name = key.partition("-")
        assert part == "name" or fields_in(entry["en"]) <= fields_in(entries(part)[name]["en"]), key


def test_an_error_reads_as_english_and_can_be_said_in_dutch():
    with pytest.raises(bs.RuleError) as refusal:
        bs.Game(["Anna", "Bram"]).record([0.5, 0], [1, 0])
    assert str(refusal.value) == "Round 1: the bid of Anna must be a whole number, not 0.5."
    dutch = "Ronde 1: het bod van Anna moet een heel getal zijn, niet 0.5."
    assert Words("nl").say(refusal.value) == dutch
    assert Words("nl").say(pickle.loads(pickle.dumps(refusal.value))) == dutch


def test_a_warning_can_be_made_anew_from_its_text():
    warning = bs.BoerenstatsWarning("scoring.duplicate_name", player="{Anna}")
    assert str(type(warning)(*warning.args)) == str(warning)


def test_braces_in_a_name_are_not_read_as_fields():
    assert Message("scoring.already_left", player="{player}").startswith("{player} has")


def test_dates_numbers_and_lists_follow_the_language():
    english, dutch = Words("en"), Words("nl")
    assert english.date(dt.date(2025, 3, 1)) == "1 March 2025"
    assert dutch.date(dt.date(2025, 3, 1)) == "1 maart 2025"
    assert (english.number(-1234.56, 1), dutch.number(-1234.56, 1)) == ("−1,234.6", "−1.234,6")
    assert english.number(-0.01, 1) == "0.0"
    assert dutch.say(["A", "B", "C"]) == "A, B en C"


@pytest.mark.parametrize(
    ("setting", "language"), [("nl_NL.UTF-8", "nl"), ("nl_BE", "nl"), ("C", "en"), ("de_DE", "en")]
)
def test_the_default_language_is_the_systems(monkeypatch, setting, language):
    for name in ("BOERENSTATS_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", setting)
    assert system_language() == language


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="no language 'fr'"):
        Words("fr")
