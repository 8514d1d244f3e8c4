"""What every source and statistic takes from here: places, spellings and the table's bid."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boerenstats.scoring.facts import Entry, Round
from boerenstats.scoring.names import usual_spellings
from boerenstats.scoring.places import places


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(-3, 3))))
def test_a_place_is_one_more_than_the_number_of_higher_totals_in_its_game(rows):
    counted = [1 + sum(g == game and t > total for g, t in rows) for game, total in rows]
    assert places([total for _, total in rows], [game for game, _ in rows]).tolist() == counted


@given(st.lists(st.sampled_from(["Zoë", "Zoe\u0308", "ZOË", "Zoe", "van Dam", "Van  Dam"])))
def test_a_name_is_shown_in_its_commonest_spelling_and_else_its_first(names):
    people = [{"Zoë", "Zoe\u0308", "ZOË"}, {"Zoe"}, {"van Dam", "Van  Dam"}]
    shown = usual_spellings(names)
    for name in names:
        (spellings,) = (person for person in people if name in person)
        assert shown[name] == max((n for n in names if n in spellings), key=names.count)


@pytest.mark.parametrize(
    ("bids", "surplus", "word"),
    [
        ((3, 2), 2, "overbid"),
        ((0, 2), -1, "underbid"),
        ((1, 2), 0, "even"),
        ((3, None), None, None),
    ],
)
def test_a_table_is_over_or_underbid_once_everyone_has_bid(bids, surplus, word):
    played = Round(1, (Entry("Anna", bid=bids[0]), Entry("Bram", bid=bids[1])), cards=3)
    assert (played.surplus, played.table_bid) == (surplus, word)
