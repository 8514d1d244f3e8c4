"""A folder for a web host: ours is renewed, the user's stays, and a failure changes nothing."""

import errno
from itertools import count
from pathlib import Path

import pytest

from boerenstats.files import WriteError, save_folder

OLD = {"index.html": b"one\n", "games/1.html": b"first", "same.css": b"same"}
NEW = {"index.html": b"two\n", "players/anna.html": b"Anna", "same.css": b"same"}


def held():
    files = (path for path in Path("site").rglob("*") if path.is_file())
    found = {path.relative_to("site").as_posix(): path.read_bytes() for path in files}
    return {name: contents for name, contents in found.items() if ".boerenstats" not in name}


def test_our_files_are_renewed_or_removed_and_the_users_stay():
    folder = save_folder("site", OLD)
    (folder / "CNAME").write_bytes(b"club.example")
    (folder / "index.html").write_bytes(b"one\r\n")  # as git checks it out on Windows
    save_folder("site/pad", {"index.html": b"pad"})
    save_folder("site", NEW)
    assert held() == NEW | {"CNAME": b"club.example", "pad/index.html": b"pad"}
    assert not (folder / "games").exists()


@pytest.mark.parametrize("name", ["index.html", "players/anna.html"])
def test_a_file_that_the_user_changed_or_wrote_is_not_replaced(name):
    path = save_folder("site", OLD) / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"mine")
    with pytest.raises(WriteError, match=f"{path.name} is in the way"):
        save_folder("site", NEW)
    assert held() == OLD | {name: b"mine"}


def test_a_file_that_the_user_changed_is_not_removed():
    (save_folder("site", OLD) / "games/1.html").write_bytes(b"mine")
    save_folder("site", NEW)
    assert held() == NEW | {"games/1.html": b"mine"}


@pytest.mark.parametrize(("step", "steps"), [("write_bytes", 2), ("replace", 5)])
def test_a_failure_at_any_step_leaves_the_old_folder_whole(monkeypatch, step, steps):
    real = getattr(Path, step)
    for failing in range(steps):
        save_folder("site", OLD)
        calls = count(-failing)

        def faulty(*arguments, calls=calls):
            if next(calls) == 0:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments)

        with monkeypatch.context() as patch, pytest.raises(WriteError, match="No space left"):
            patch.setattr(Path, step, faulty)
            save_folder("site", NEW)
        assert held() == OLD
    save_folder("site", NEW)
    assert held() == NEW


def test_a_file_is_no_folder():
    Path("site").write_bytes(b"mine")
    with pytest.raises(WriteError, match="site"):
        save_folder("site", NEW)
    assert Path("site").read_bytes() == b"mine"
