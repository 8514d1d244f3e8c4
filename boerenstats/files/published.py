"""A folder that we write for a web host, and that may hold the user's own files too.

A hidden list in it has the digest of each file that we wrote. No other file is ever touched.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from boerenstats.files.atomic import replacing
from boerenstats.files.errors import WriteError
from boerenstats.files.paths import clean_path

_LIST = ".boerenstats.json"
_Digests = dict[str, list[str]]  # by name; two while a file is being replaced


def save_folder(path: str | os.PathLike[str], files: Mapping[str, bytes]) -> Path:
    """Make these files, by names such as "games/1.html", all that we have in a folder.

    If that fails, or another's file is in the way, the folder stays as it was.
    """
    folder = clean_path(path, "folder")
    new = {name: _digest(contents) for name, contents in files.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        old = _own_files(folder)
        for name in sorted(new.keys() - old.keys()):
            if os.path.lexists(folder / name) and _digest_at(folder / name) != new[name]:
                raise WriteError("files.not_ours", path=str(folder / name))
        # If we are killed half-way, the next run must know both versions for our own.
        _note(folder, {n: [d[n] for d in (old, new) if n in d] for n in old | new})
        changed = {name: files[name] for name in new if new[name] != old.get(name)}
        _swap(folder, changed, gone=sorted(old.keys() - new.keys()))
        _note(folder, {name: [digest] for name, digest in new.items()})
    except WriteError:
        raise
    except OSError as error:
        fields = {"path": str(path), "cause": error.strerror or str(error), "errno": error.errno}
        raise WriteError("arguments.cannot_write", **fields) from error
    return folder


def saved_in(path: str | os.PathLike[str]) -> dict[str, bytes]:
    """The files in a folder that are still as `save_folder` wrote them."""
    folder = clean_path(path, "folder")
    try:
        return {name: (folder / name).read_bytes() for name in _own_files(folder)}
    except OSError:  # saving there will tell why
        return {}


def _swap(folder: Path, files: Mapping[str, bytes], gone: list[str]) -> None:
    """Write everything aside, and then move it in. A move that fails takes the others back."""
    with TemporaryDirectory(prefix=".draft-", dir=folder) as aside, ExitStack() as way_back:
        moves = [(folder / name, Path(aside, f"gone-{at}")) for at, name in enumerate(gone)]
        for at, (name, contents) in enumerate(files.items()):
            (draft := Path(aside, f"new-{at}")).write_bytes(contents)
            if (folder / name).exists():
                moves.append((folder / name, Path(aside, f"old-{at}")))
            moves.append((draft, folder / name))
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            way_back.callback(target.replace, source)
        way_back.pop_all()
    for parent in (parent for name in gone for parent in Path(name).parents[:-1]):
        with suppress(OSError):  # unless it is empty now
            (folder / parent).rmdir()


def _own_files(folder: Path) -> dict[str, str]:
    """The digest of each file that is still as we wrote it."""
    try:
        listed: _Digests = dict(json.loads((folder / _LIST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    inside = (n for n in listed if not Path(n).anchor and ".." not in Path(n).parts)
    return {n: found for n in inside if (found := _digest_at(folder / n)) and found in listed[n]}


def _note(folder: Path, digests: _Digests) -> None:
    with replacing(folder / _LIST) as draft:
        draft.write_text(json.dumps(digests, indent=0, sort_keys=True), "ascii")


def _digest_at(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None


def _digest(contents: bytes) -> str:
    """Git may give a file other line endings, which leaves it ours."""
    return hashlib.sha256(contents.replace(b"\r\n", b"\n")).hexdigest()[:16]
