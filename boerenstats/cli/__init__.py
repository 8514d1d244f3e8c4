"""The `boerenstats` command."""

from boerenstats.cli.main import main

__all__ = ["main"]
