"""Copying the notebooks to the home folder, never over one that the user has changed."""

import hashlib
import json
from pathlib import Path

from boerenstats.files import replacing, shipped_folder
from boerenstats.text import Message

PAD = "1-score.ipynb"
_RECORD = ".notebooks.json"  # the fingerprint of each notebook as it was last delivered


def deliver(home: Path) -> list[Message]:
    """Bring the notebooks in `home` up to date, and say what the user should know about that."""
    home.mkdir(parents=True, exist_ok=True)
    delivered, news = _read_record(home / _RECORD), []
    for shipped in sorted(shipped_folder("notebooks").glob("*.ipynb")):
        target, fresh = home / shipped.name, _fingerprint(shipped)
        if not target.exists():
            _copy(shipped, target)
        elif fresh not in (found := _fingerprint(target), delivered.get(shipped.name)):
            if found is not None and found == delivered.get(shipped.name):
                _copy(shipped, target)
            else:
                beside = _beside(target, fresh)
                if not beside.exists():
                    _copy(shipped, beside)
                news.append(Message("cli.notebook_kept", kept=target.name, new=beside.name))
        delivered[shipped.name] = fresh
    with replacing(home / _RECORD) as draft:
        draft.write_text(json.dumps(delivered, indent=1), "utf-8")
    return news


def shipped_code(home: Path) -> dict[str, list[str]]:
    """The code cells that we have shipped in each notebook of `home`, by the notebook's name."""
    code = {}
    for path in shipped_folder("notebooks").glob("*.ipynb"):
        cells = [source for kind, source in _cells(path) if kind == "code"]
        code[path.name] = code[_beside(home / path.name, _fingerprint(path)).name] = cells
    return code


def _beside(changed: Path, fingerprint: str | None) -> Path:
    """Where a newer notebook goes, when the user has changed the one that it replaces."""
    return changed.with_stem(f"{changed.stem}-new-{str(fingerprint)[:6]}")


def _cells(notebook: Path) -> list[tuple[str, str]]:
    cells = json.loads(notebook.read_text("utf-8"))["cells"]
    said = [(cell["cell_type"], "".join(cell["source"])) for cell in cells]
    return [cell for cell in said if cell[1]]


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as draft:
        draft.write_bytes(source.read_bytes())


def _fingerprint(notebook: Path) -> str | None:
    """A hash of what the cells say. Running a notebook and saving it does not change that."""
    try:
        return hashlib.sha256(json.dumps(_cells(notebook)).encode()).hexdigest()
    except (ValueError, LookupError, TypeError):
        return None


def _read_record(path: Path) -> dict[str, str | None]:
    try:
        return dict(json.loads(path.read_text("utf-8")))
    except (OSError, ValueError, TypeError):
        return {}
