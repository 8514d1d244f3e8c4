import pandas as pd
import pytest
from matplotlib.figure import Figure

import boerenstats as bs

ADVICE = pd.DataFrame(
    {"chance": [0.25, 0.7, 0.02], "expected_points": [1.0, 7.8, -3.5]},
    pd.Index([0, 1, 3], name="bid"),
)


def test_each_bid_has_a_bar_of_its_points_beside_its_chance():
    ax = bs.plots.advice(ADVICE, Figure().add_subplot(), language="nl")
    assert ax.get_title() == "Het beste bod is 1"
    assert [bar.get_width() for bar in ax.patches] == [1.0, 7.8, -3.5]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Bod 0", "Bod 1", "Bod 3"]
    assert [text.get_text() for text in ax.texts] == ["+1,0 (25%)", "+7,8 (70%)", "−3,5 (2%)"]


def test_a_rounds_frame_is_refused():
    with pytest.raises(bs.BoerenstatsError, match="advise"):
        bs.plots.advice(bs.Game(["Anna", "Bram"]).rounds)
