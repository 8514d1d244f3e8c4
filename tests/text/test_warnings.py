"""Our warnings reach whoever listens in that thread, and otherwise Python."""

import threading
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.text import collected_warnings, warn


def undated(count):
    return bs.BoerenstatsWarning("scoring.players_missing", count=count)


def test_the_innermost_listener_alone_hears_a_warning():
    with collected_warnings() as outer:
        with collected_warnings() as inner:
            warn(undated(1))
        warn(undated(2))
    assert [[w.fields["count"] for w in heard] for heard in (inner, outer)] == [[1], [2]]


def test_threads_that_overlap_keep_their_own_warnings_and_leave_them_switched_on():
    both_listen, heard = threading.Barrier(2), {}

    def listen(count):
        with collected_warnings() as heard[count]:
            both_listen.wait()
            warn(undated(count))
            both_listen.wait()

    threads = [threading.Thread(target=listen, args=[count]) for count in (1, 2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert {n: [w.fields["count"] for w in heard[n]] for n in heard} == {1: [1], 2: [2]}
    with pytest.warns(bs.BoerenstatsWarning) as issued:
        warn(undated(3))
    assert issued[0].filename == __file__


def test_no_module_changes_the_filters_that_all_threads_share():
    sources = Path(bs.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if "catch_warnings" in path.read_text("utf-8")] == []
