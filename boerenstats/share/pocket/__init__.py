"""The pocket pad: static files that score a game on a phone, with no laptop and no network."""

from boerenstats.share.pocket.folder import pocket_files, pocket_pad

__all__ = ["pocket_files", "pocket_pad"]
