from tests.strain import kill_writers, write_together


def test_no_acknowledged_entry_is_lost_to_a_kill(tmp_path):
    assert kill_writers(tmp_path / "club.db", kills=20)["acknowledged taps"] > 0


def test_four_processes_lose_none_of_each_others_entries(tmp_path):
    assert write_together(tmp_path / "club.db", times=15) == 4 * 2 * 15
