import pytest

from boerenstats.files import Database, StorageError

FIRST = "CREATE TABLE notes (text TEXT);\nINSERT INTO notes VALUES ('kept');\n"


def prepared(path, *versions):
    database = Database(path, 7, versions)
    database.prepare()
    return database


def test_an_older_file_is_brought_up_to_date(tmp_path):
    prepared(tmp_path / "a.db", FIRST)
    with prepared(tmp_path / "a.db", FIRST, "ALTER TABLE notes ADD size DEFAULT 3").reading() as db:
        assert db.execute("SELECT * FROM notes").fetchall() == [("kept", 3)]
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_migration_that_fails_halfway_changes_nothing(tmp_path):
    before = prepared(tmp_path / "a.db", FIRST).path.read_bytes()
    with pytest.raises(StorageError):
        prepared(tmp_path / "a.db", FIRST, "DELETE FROM notes;\nDROP TABLE absent")
    assert (tmp_path / "a.db").read_bytes() == before


def test_a_path_may_hold_spaces_accents_and_the_signs_of_an_address(tmp_path):
    path = tmp_path / "Zoë 100% #1" / "a&b.db"
    prepared(path, FIRST)
    assert list(path.parent.iterdir()) == [path]
