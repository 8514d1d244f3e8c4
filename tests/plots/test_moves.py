import pandas as pd
import pytest
from matplotlib.figure import Figure

import boerenstats as bs


def drawn(chart, moves, **options):
    return chart(moves, Figure().add_subplot(), **options)


def lines(ax):
    return {line.get_label(): line.get_xydata().tolist() for line in ax.lines}


def test_the_duel_shows_cards_won_after_each_finished_trick():
    game = bs.play.duel.Game("Anna", hands=["AS 2H 5D", "KS 3H 6D"], winner_leads=False)
    game.play("KS")
    game.play("3H")
    assert lines(drawn(bs.plots.duel, game.moves)) == {
        "Tharindu": [[1, 2], [2, 2]],
        "Anna": [[1, 0], [2, 2]],
    }


def test_pusoy_dos_shows_cards_left_and_shades_a_reversal():
    game = bs.play.pusoy.Game(["Anna", "Bram"], hands=["3C 9C 9D 9H 9S AS", "4C 5D"])
    for move in ("3C 9C 9D 9H 9S", "", "AS"):
        game.play(move)
    ax = drawn(bs.plots.pusoy, game.moves, language="nl")
    assert lines(ax) == {
        "Anna": [[0, 6], [1, 1], [2, 1], [3, 0]],
        "Bram": [[0, 2], [1, 2], [2, 2], [3, 2]],
    }
    assert [(shade.get_x(), shade.get_width()) for shade in ax.patches] == [(1, 2)]
    assert ax.get_title() == "Anna was als eerste uit"


def test_a_game_that_has_not_begun_says_so():
    assert "No trick" in drawn(bs.plots.duel, bs.play.duel.Game().moves).texts[0].get_text()
    moves = bs.play.pusoy.Game(["Anna", "Bram"]).moves
    assert "No move" in drawn(bs.plots.pusoy, moves).texts[0].get_text()


@pytest.mark.parametrize("chart", [bs.plots.duel, bs.plots.pusoy])
def test_another_frame_is_refused(chart):
    with pytest.raises(bs.BoerenstatsError, match="`moves` frame"):
        chart(pd.DataFrame({"player": ["Anna"]}))
