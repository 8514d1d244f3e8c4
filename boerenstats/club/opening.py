"""The club that a form is given."""

import os

from boerenstats.club.club import Club
from boerenstats.files import clean_path
from boerenstats.text import ArgumentError, wrong_kind

ClubOrPath = Club | str | os.PathLike[str]


def given_club(club: object, what: str) -> Club:
    """A club, the one in a file, or else the user's own. A mistyped path does not start a club."""
    if isinstance(club, Club):
        return club
    if club is None:
        return Club()
    if not isinstance(club, str | os.PathLike):
        raise wrong_kind(club, what, "a_club")
    path = clean_path(club, what)
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
        raise ArgumentError("arguments.no_such_club", what=what, path=repr(str(path)))
    return Club(path)
