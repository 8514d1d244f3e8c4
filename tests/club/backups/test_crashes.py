"""Kills, rival processes and flipped bits, simulated on a club file."""

import pytest

from tests.strain import VERSION_1, flip_bits, kill_converters, kill_writers, write_together

pytestmark = pytest.mark.slow


def test_no_acknowledged_entry_is_lost_to_a_kill(tmp_path):
    assert kill_writers(tmp_path / "club.db", kills=12)["acknowledged taps"] > 0


def test_four_processes_lose_none_of_each_others_entries(tmp_path):
    assert write_together(tmp_path / "club.db", times=15) == 4 * 2 * 15


def test_a_kill_during_conversion_or_restore_leaves_a_whole_club(tmp_path):
    assert kill_converters(tmp_path, VERSION_1, kills=8)["kills after the conversion"] >= 4


def test_after_any_flipped_bit_the_latest_backup_can_be_read(tmp_path):
    assert flip_bits(tmp_path, flips=12)["restored to the same rounds"] == 12
