"""What is too large is refused before it is parsed; our own exports may be far larger."""

import json
from pathlib import Path

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import Grid
from tests.sheets.inventing import as_xlsx
from tests.sheets.test_apps import oh_hell, saved

HEAD, ROUND = "Cards,Anna,Bram\n", "1,1/1,1/0\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (lambda: HEAD + ROUND * 300_000, "more than 50000 rows"),
        (lambda: (HEAD + ROUND * 300_000).replace("\n", "\r").encode(), "more than 50000 rows"),
        (lambda: pd.DataFrame({"Anna": range(300_000), "Bram": 0}), "more than 50000 rows"),
        (lambda: b"[" + b"[]," * 7_000_000 + b"[]]", "limit of 20 MB"),
        (lambda: b"[" + b"0," * 1_000_000 + b"0]", "limit of 2 MB"),
        (lambda: b'{"format": "boerenstats", "games": [' + b"{}," * 10**6, "limit of 2 MB"),
    ],
)
def test_what_is_too_large_is_refused_without_being_parsed(monkeypatch, source, cause):
    monkeypatch.delattr(Grid, "of")
    monkeypatch.delattr(json, "loads")
    with pytest.raises(bs.SheetError, match=cause):
        bs.read(source())


def test_our_own_exports_are_not_held_to_the_limits_of_other_sheets(monkeypatch):
    club = bs.Club()
    club.add(bs.sample())
    Path("other.xlsx").write_bytes(as_xlsx(Scores=[["Anna", "Bram"], *[[10, -2]] * 400]))
    for limit, lower in {
        "FILE_BYTES": 20_000,
        "SAVE_BYTES": 1000,
        "CELLS": 500,
        "ROWS": 50,
    }.items():
        monkeypatch.setattr(limits, limit, lower)
    for file in ("a.csv", "a.xlsx", "a.json"):
        club.export(file)
        assert Path(file).stat().st_size > limits.FILE_BYTES
        pd.testing.assert_frame_equal(bs.read(file), club.rounds())
    with pytest.raises(bs.SheetError, match=r"limit|more than"):
        bs.read("other.xlsx")


def test_a_name_of_more_than_100_characters_is_refused_in_a_sheet_and_in_a_save():
    name, save = "x" * 101, oh_hell()
    save["players"][0]["name"] = name
    layout = {"A": "cards", "B": (name, "bid", "tricks"), "C": ("Bram", "bid", "tricks")}
    for source, options in ((saved(save), {}), (HEAD + ROUND, {"layout": layout})):
        with pytest.raises(bs.SheetError, match="limit of 100 characters"):
            bs.read(source, **options)
