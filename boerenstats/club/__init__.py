"""The club: one SQLite file with every game, and its backups."""

from boerenstats.club.club import Club

__all__ = ["Club"]
