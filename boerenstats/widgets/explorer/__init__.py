"""The form that analyses past games."""

from boerenstats.widgets.explorer.form import ExplorerForm

__all__ = ["ExplorerForm"]
