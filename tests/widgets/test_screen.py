import pytest
from markupsafe import Markup

import boerenstats as bs
from boerenstats.widgets.screen import Screen, action, screen
from tests.screens import User


class Desk(Screen):
    def __init__(self):
        super().__init__(language="nl")
        self.files, self.made = [], []
        self._show()

    def _draw(self):
        slow = self._host.later(
            "slow", len(self.files), lambda: self.made.append(1) or "<p>slow</p>"
        )
        return Markup('<input type="file" data-do="take"><button data-do="fail">x</button>') + slow

    @action
    def _take(self, files):
        self.files = files

    @action
    def _fail(self):
        bs.Game(["<i>", "<I>"])


def test_an_error_is_shown_as_text_in_the_forms_language_until_the_next_tap():
    user = User(Desk())
    user.tap("x")
    assert user.notices == ["<I> zit al aan tafel. Twee spelers kunnen niet dezelfde naam hebben."]
    user.upload({"a.csv": b"1"})
    assert user.notices == []


@pytest.mark.parametrize(
    "name", ["disconnect", "receive", "show", "_show", "download", "__class__"]
)
def test_a_page_can_call_nothing_but_actions(name):
    user = User(Desk())
    user.send({"do": name})
    assert "niet gebruikt" in user.notices[0]


def test_a_slow_part_is_made_again_only_for_a_new_key():
    user = User(Desk())
    assert user.text.endswith("slow")
    user.tap("x")
    user.upload({"a.csv": b"1", "b.csv": b""})
    assert (len(user.screen.made), user.screen.files) == (2, [("a.csv", b"1"), ("b.csv", b"")])


def test_an_upload_that_is_too_large_or_incomplete_is_refused(monkeypatch):
    user = User(Desk())
    user.send(user.message(css="input", upload=10))
    assert "niet heel aangekomen" in user.notices[0]
    monkeypatch.setattr(screen, "MOST_FILES", 2)
    user.upload(dict.fromkeys("abcd", b"1"))
    assert "meer dan 2 bestanden" in user.notices[0]
    monkeypatch.setattr(screen, "LARGEST_UPLOAD", 2_000_000)
    user.upload({"a.csv": bytes(2_000_001)})
    assert ("meer dan 2 MB" in user.notices[0], user.screen.files) == (True, [])
