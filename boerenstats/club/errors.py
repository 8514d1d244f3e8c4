"""What a club refuses."""

from boerenstats.text import BoerenstatsError


class ClubError(BoerenstatsError, ValueError):
    """The club has no such game or player, or cannot do this to them. It is as it was.

    >>> bs.Club().rename("Anna", "Annie")
    Traceback (most recent call last):
    boerenstats.club.errors.ClubError: ...Anna...
    """
