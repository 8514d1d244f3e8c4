"""Every measure is complete. A test fails here for whatever a new one still lacks."""

import re

import pytest

import boerenstats as bs
from boerenstats.share.measures import MEASURES, answer
from boerenstats.stats.wording import heading
from boerenstats.text import Words
from boerenstats.text.catalogue import entries
from tests.stats.clubs import ragged

ROUNDS = ragged()["mixed rules"]
DUTCH = Words("nl")


@pytest.mark.parametrize("name", MEASURES)
def test_a_measure_has_public_functions_and_all_its_words(name):
    measure, found = MEASURES[name], answer(name, ROUNDS, DUTCH)
    assert {f"{name}_question", f"{name}_tab"} <= set(entries("measures"))
    assert measure.table.__name__ in bs.stats.__all__
    if measure.chart:
        assert measure.chart.__name__ in bs.plots.__all__
        assert f"{name}_about" in entries("measures")
        columns = {*found.table.index.names, *found.table} - {"high"}  # that one goes with `low`
        assert [column for column in columns if heading(column, DUTCH) == column] == []
        cells = [cell for row in found.worded(DUTCH).rows for cell in row]
        assert [cell for cell in cells if re.search(r"\d\.\d", cell)] == []
