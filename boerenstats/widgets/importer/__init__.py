"""The import form."""

from boerenstats.widgets.importer.form import ImporterForm

__all__ = ["ImporterForm"]
