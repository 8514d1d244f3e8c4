"""The simulated season that comes with the package."""

import pandas as pd

from boerenstats.files import shipped_folder
from boerenstats.scoring.frame import conform


def sample() -> pd.DataFrame:
    """The rounds frame of a season that bots played. Its label is "simulated".

    >>> bs.sample()["label"].unique().tolist()
    ['simulated']
    """
    path = shipped_folder("data") / "simulated-season.csv"
    return conform(pd.read_csv(path, encoding="utf-8-sig"))
