"""Every measure is complete. A test fails here for whatever a new one still lacks."""

import inspect
import re

import pytest

import boerenstats as bs
from boerenstats.share.measures import MEASURES
from boerenstats.stats.wording import heading
from boerenstats.text import Words
from boerenstats.text.catalogue import entries
from tests.stats.clubs import ragged

ROUNDS = ragged()["mixed rules"]
DUTCH = Words("nl")

pytestmark = pytest.mark.parametrize("name", MEASURES)


def test_a_measure_has_its_words(name):
    section = MEASURES[name].section
    needed = ["question", "about"]
    if section:
        needed += ["section", "summary", *["only"] * bool(section.only)]
    assert {f"{name}_{part}" for part in needed} - set(entries("measures")) == set()


def test_its_functions_are_public_and_take_what_the_explorer_gives_them(name):
    measure = MEASURES[name]
    for part, function in ((bs.stats, measure.table), (bs.plots, measure.chart)):
        if function:
            keywords = inspect.signature(function).parameters
            assert function.__name__ in part.__all__
            assert ("players" in keywords) == measure.takes_players
            assert measure.option is None or measure.option.keyword in keywords


def test_every_column_has_a_heading_and_no_figure_is_left_raw(name):
    measure = MEASURES[name]
    options = {measure.option.keyword: measure.option.choices[0]} if measure.option else {}
    table = measure.arrange(measure.table(ROUNDS, **options), DUTCH)
    columns = {*table.index.names, *table} - {None, "high"}  # that one is shown with `low`
    assert [column for column in columns if heading(column, DUTCH) == column] == []
    rows = measure.worded(table, DUTCH).rows
    assert [cell for row in rows for cell in row if re.search(r"\d\.\d", cell)] == []
