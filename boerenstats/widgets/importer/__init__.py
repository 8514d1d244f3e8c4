"""The import form."""

from boerenstats.widgets.importer.form import Importer

__all__ = ["Importer"]
