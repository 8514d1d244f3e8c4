import pandas as pd
import pytest
from matplotlib.figure import Figure

import boerenstats as bs

pytestmark = pytest.mark.filterwarnings("error")

REVIEW = pd.DataFrame(
    [
        ("z", 1, 0, 3.0, 12, 5.0),
        ("z", 1, 1, 1.0, None, None),
        ("z", 2, 0, 0.0, -2, -9.0),
        ("z", 2, 1, 4.0, None, None),
        ("a", 1, 0, 1.0, 10, 2.0),
        ("a", 2, 0, 9.0, None, None),  # a round that is not over
    ],
    columns=["game", "round", "trick", "lost", "points", "luck"],
).assign(player="$Anna$")


def test_the_split_goes_from_an_experts_score_to_the_players():
    ax = bs.plots.points_split(REVIEW[REVIEW["game"] == "z"], Figure().add_subplot())
    bars = [(bar.get_x(), bar.get_width()) for bar in ax.patches]
    assert bars == [(0, 22), (22, -4), (18, -3), (15, -5), (0, 10)]
    assert [text.get_text() for text in ax.texts] == ["22", "−4", "−3", "−5", "10"]


def test_the_points_lost_are_means_over_the_completed_rounds_of_each_game():
    ax = bs.plots.points_lost(REVIEW, Figure().add_subplot())
    assert ax.lines[0].get_xydata().tolist() == [[1, 4], [2, 1]]


@pytest.mark.parametrize("chart", [bs.plots.points_split, bs.plots.points_lost])
def test_another_frame_is_refused_and_an_empty_one_is_explained(chart):
    with pytest.raises(bs.BoerenstatsError, match=r"bs\.play\.review"):
        chart(bs.sample())
    assert chart(REVIEW.iloc[:0], Figure().add_subplot()).texts


def test_the_split_does_not_add_up_two_players():
    with pytest.raises(bs.BoerenstatsError, match="one player"):
        bs.plots.points_split(pd.concat([REVIEW, REVIEW.assign(player="Bram")]))
