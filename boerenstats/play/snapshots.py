"""Frozen positions check what they are made of. Those that follow from them need not."""

from typing import Any, TypeVar

Snapshot = TypeVar("Snapshot")


def unchecked(kind: type[Snapshot], **fields: Any) -> Snapshot:
    """A frozen dataclass from all of its fields, which are known to be right."""
    snapshot = object.__new__(kind)
    vars(snapshot).update(fields)
    return snapshot


def changed(snapshot: Snapshot, **changes: Any) -> Snapshot:
    """As `dataclasses.replace`, without the checks, which would slow every move."""
    return unchecked(type(snapshot), **vars(snapshot) | changes)
