"""What a club refuses, and what it warns about."""

from boerenstats.text import BoerenstatsError, BoerenstatsWarning


class ClubError(BoerenstatsError, ValueError):
    """The club has no such game or player, or cannot do this to them. It is as it was."""


class LostGamesWarning(BoerenstatsWarning):
    """A backup has games that the club does not have."""
