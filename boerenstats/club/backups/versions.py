"""Version vectors, which tell an item that went on from one that went another way.

A vector gives for each writer when it last changed the item. One version is later than another if
it has all of that one's changes. A writer is one unbroken run of changes by one process: a whole
computer would not do, for its file can be swapped for an earlier one at any time.
"""

import os
import secrets
import time
from collections.abc import Iterable
from typing import NamedTuple, Self

import msgspec

from boerenstats.club.backups.items import Contents, with_games_of

_latest: dict[tuple[int, str], int] = {}  # of each writer that this process has been


class Vector(dict[str, int]):
    """For each writer, the Unix time of its last change in milliseconds."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """The vector that `text` gave."""
        return cls(msgspec.json.decode(text, type=dict[str, int]))

    @classmethod
    def covering(cls, vectors: Iterable["Vector"]) -> Self:
        """The least vector that has the changes of all of these."""
        return cls(sorted(pair for vector in vectors for pair in vector.items()))

    @property
    def text(self) -> str:
        """As it is stored: the same for equal vectors."""
        return msgspec.json.encode(self, order="sorted").decode()

    @property
    def moment(self) -> int:
        """When the last change was made."""
        return max(self.values(), default=0)

    def has(self, other: "Vector") -> bool:
        """Whether this version is the other, or went on from it."""
        return all(self.get(writer, -1) >= moment for writer, moment in other.items())

    def advanced(self) -> "Vector":
        """The vector after one more change by this process."""
        ours = (name for name, moment in self.items() if _latest.get((os.getpid(), name)) == moment)
        writer = next(ours, None) or secrets.token_hex(6)
        _latest[os.getpid(), writer] = now = max(time.time_ns() // 10**6, self.moment + 1)
        return Vector(self | {writer: now})


class Version(NamedTuple):
    """One state of an item."""

    vector: Vector
    contents: Contents


def standing(versions: Iterable[Version]) -> list[Version]:
    """Those that no other went on from, the last changed first. More than one is a conflict.

    Two ways that came to the same contents are one version, and so are two of a tournament that
    differ only in which tables they opened.
    """
    distinct = list({version.vector.text: version for version in versions}.values())
    ends = [v for v in distinct if not any(o is not v and o.vector.has(v.vector) for o in distinct)]
    ends.sort(key=lambda version: (version.vector.moment, version.vector.text), reverse=True)
    kept: list[Version] = []
    for version in ends:
        for at, other in enumerate(kept):
            joined = with_games_of(other.contents, version.contents)
            if joined == with_games_of(version.contents, other.contents):
                kept[at] = Version(Vector.covering([other.vector, version.vector]), joined)
                break
        else:
            kept.append(version)
    return kept
