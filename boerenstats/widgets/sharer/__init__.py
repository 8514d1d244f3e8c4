"""The form that makes pictures and reports."""

from boerenstats.widgets.sharer.form import SharerForm

__all__ = ["SharerForm"]
