"""Where files live, and how they are written without ever being half there."""

from boerenstats.files.atomic import clear_drafts, replacing
from boerenstats.files.database import SIGNATURE, Database, well_formed
from boerenstats.files.errors import DamagedError, StorageError, UnusableError, WriteError
from boerenstats.files.folders import home_folder, machine_id, shipped_folder
from boerenstats.files.paths import clean_path, save
from boerenstats.files.published import save_folder, saved_in

__all__ = [
    "SIGNATURE",
    "DamagedError",
    "Database",
    "StorageError",
    "UnusableError",
    "WriteError",
    "clean_path",
    "clear_drafts",
    "home_folder",
    "machine_id",
    "replacing",
    "save",
    "save_folder",
    "saved_in",
    "shipped_folder",
    "well_formed",
]
