"""The one ipywidget behind every form. README.md in this folder explains it."""

from boerenstats.widgets.screen.screen import Screen, action, move, stylesheet

__all__ = ["Screen", "action", "move", "stylesheet"]
