"""Whether title chances come true as often as they say, in simulated seasons."""

import pandas as pd

import boerenstats as bs
from benchmarks.measure import report, sized
from tests.stats.seasons import calibration, forecasts

SEASONS = sized(400, 1)
SCHEMES = (bs.Scheme(), bs.Scheme(best=8), bs.Scheme("total", best=6, minimum=6, mean=True))


def main() -> None:
    forecast = pd.concat(forecasts(scheme, SEASONS) for scheme in SCHEMES)
    print(calibration(forecast).round(3))
    certain = forecast["won"][forecast["certain"]]
    report("caught after all", (certain < 1).sum(), at_most=0, detail=f"of {len(certain)}")
