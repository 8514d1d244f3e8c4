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
