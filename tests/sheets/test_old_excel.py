from pathlib import Path

import boerenstats as bs


def test_a_workbook_of_excel_97_is_read():
    rounds = bs.read(Path(__file__).parents[1] / "fixtures" / "simulated.xls", "standard")
    assert rounds.groupby("player")["total"].last().to_dict() == {"Anna": 20, "Zoë": 24}
