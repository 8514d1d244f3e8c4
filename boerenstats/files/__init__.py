"""Where files live, and how they are written without ever being half there."""

from boerenstats.files.atomic import replacing
from boerenstats.files.database import Database, StorageError, well_formed
from boerenstats.files.folders import home_folder, shipped_folder

__all__ = ["Database", "StorageError", "home_folder", "replacing", "shipped_folder", "well_formed"]
