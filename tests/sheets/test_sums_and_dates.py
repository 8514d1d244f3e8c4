import pytest

import boerenstats as bs


def totals_of(rounds):
    return rounds.groupby("player", sort=False)["total"].last().tolist()


def test_a_date_at_the_first_round_does_not_make_that_the_final_totals():
    sheet = (
        "Datum;Anna;Bram;Cas\n14-01-2023;30;-10;20\n;20;40;-20\n;-10;50;30\n;60;20;-30\n;70;-20;40"
    )
    assert totals_of(bs.read(sheet)) == [170, 80, 40]


def test_a_row_of_sums_with_one_slip_is_no_round():
    sheet = "Anna;Bram;Cas\n12;-2;10\n10;14;-2\n-2;12;12\n14;10;-4\n12;12;14\n10;10;14\n56;58;44"
    with pytest.warns(bs.SheetWarning, match="Bram"):
        assert totals_of(bs.read(sheet)) == [56, 56, 44]
