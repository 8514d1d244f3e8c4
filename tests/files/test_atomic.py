import os
from pathlib import Path

import pytest

from boerenstats.files import replacing


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    target = tmp_path / "sheet.csv"
    target.write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(target) as draft:
        draft.write_text(f"new {1 / 0}")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("sheet.csv", "old")]


def test_a_missing_folder_is_reported_under_the_name_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as failure, replacing(tmp_path / "no" / "sheet.csv"):
        pass
    assert failure.value.filename.endswith("sheet.csv")


def test_no_draft_stays_where_read_only_files_cannot_be_replaced_or_deleted(tmp_path, monkeypatch):
    def as_on_windows(change):
        def changed(*paths):
            if not paths[-1].stat().st_mode & 0o200:
                raise PermissionError(13, "Access is denied")
            change(*paths)

        return changed

    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(Path, "replace", as_on_windows(os.replace))
    monkeypatch.setattr(Path, "unlink", as_on_windows(os.unlink))
    target = tmp_path / "sheet.csv"
    target.write_text("old")
    target.chmod(0o444)
    with pytest.raises(PermissionError, match=r"sheet\.csv"), replacing(target) as draft:
        draft.write_text("new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("sheet.csv", "old")]


def test_a_target_that_is_being_read_on_windows_is_replaced_once_it_is_free(tmp_path, monkeypatch):
    readers = ["another page"]

    def as_on_windows(draft, target):
        if readers:
            raise PermissionError(13, "Access is denied")
        os.replace(draft, target)  # noqa: PTH105 (Path's is the one that is patched)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda _: readers.clear())
    with replacing(tmp_path / "copy.db") as draft:
        draft.write_text("new")
    assert (tmp_path / "copy.db").read_text() == "new"
