"""The form that analyses past games."""

from boerenstats.widgets.explorer.form import Explorer

__all__ = ["Explorer"]
