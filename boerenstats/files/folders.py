"""The user's home folder, this computer's name, and the folders that come with the package."""

import os
import secrets
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs

from boerenstats.files.atomic import replacing
from boerenstats.files.paths import clean_path


def home_folder() -> Path:
    """`BOERENSTATS_HOME` (which `--home` sets), else `Boerenstats` among the user's documents."""
    chosen = os.environ.get("BOERENSTATS_HOME")
    if chosen:
        return clean_path(chosen, "BOERENSTATS_HOME").absolute()
    return platformdirs.user_documents_path() / "Boerenstats"


def machine_id() -> str:
    """A random name that this computer keeps, as it does not keep its host name."""
    record = platformdirs.user_state_path("boerenstats", appauthor=False) / "machine"
    with suppress(OSError, ValueError):
        return bytes.fromhex(record.read_text("ascii"))[:4].hex().zfill(8)
    with suppress(OSError):
        record.parent.mkdir(parents=True, exist_ok=True)
        with replacing(record) as draft:
            draft.write_text(name := secrets.token_hex(4), "ascii")
        return name
    return f"{uuid.getnode():012x}"[-8:]  # nothing can be kept: the network card is the next best


def shipped_folder(name: Literal["data", "notebooks"]) -> Path:
    """A folder that lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
