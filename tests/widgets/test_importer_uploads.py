"""An upload outlives a reload, and not much more."""

import os
import tempfile
import time

import pytest

import boerenstats as bs
from tests.screens import User
from tests.widgets.test_importer import SHEET


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def user():
    user = User(bs.Importer())
    user.upload({"a.csv": SHEET.encode(), "b.csv": SHEET.replace("Anna", "Cas").encode()})
    return user


def test_an_upload_and_its_review_survive_two_reloads(user, temporary):
    user.fill(label="kerst")
    user.fill(**{"keep-0": False})
    user = user.reloaded(bs.Importer()).reloaded(bs.Importer())
    user.tap("Add 1 game to the club")
    assert bs.Club().rounds(label="kerst")["player"].tolist() == ["Cas", "Daniël"] * 2
    assert not list(temporary.iterdir())


def test_going_back_removes_the_upload(user, temporary):
    assert list(temporary.iterdir())
    user.tap("Back")
    assert not list(temporary.iterdir())
    assert not user.reloaded(bs.Importer()).notices


def test_an_upload_that_was_left_for_a_day_is_removed_and_a_reload_says_so(user, temporary):
    (kept,) = temporary.iterdir()
    os.utime(kept, (time.time() - 25 * 60 * 60,) * 2)
    user = user.reloaded(bs.Importer())
    assert "Choose them again" in user.notices[0]
    assert not kept.exists()


def test_without_room_on_the_disk_an_upload_is_still_added(temporary):
    temporary.rmdir()
    user = User(bs.Importer())
    user.upload({"a.csv": SHEET.encode()})
    assert user.find("Add 1 game to the club")
