"""The user's home folder, and the folders that come with the package."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

from boerenstats.files.paths import clean_path


def home_folder() -> Path:
    """`BOERENSTATS_HOME` (which `--home` sets), else `Boerenstats` among the user's documents."""
    chosen = os.environ.get("BOERENSTATS_HOME")
    if chosen:
        return clean_path(chosen, "BOERENSTATS_HOME").absolute()
    return platformdirs.user_documents_path() / "Boerenstats"


def shipped_folder(name: Literal["data", "notebooks"]) -> Path:
    """A folder that lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
