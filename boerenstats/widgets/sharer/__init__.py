"""The form that makes pictures and reports."""

from boerenstats.widgets.sharer.form import Sharer

__all__ = ["Sharer"]
