"""The progress of long jobs: a bar in a terminal or a notebook, or else told to a form."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

T = TypeVar("T")
Listener = Callable[[float], object]  # takes the share that is done

_PATIENCE, _PAUSE = 0.5, 0.1  # seconds before a bar appears, and between its steps


class _Job:
    """The loops under way for one listener. An inner loop is one step of the loop around it."""

    def __init__(self, listener: Listener) -> None:
        self._listener, self._due = listener, time.monotonic() + _PATIENCE
        self._loops: dict[object, tuple[int, int]] = {}  # steps done and in all, outermost first

    def follow(self, items: Iterable[T], total: int) -> Iterator[T]:
        self._loops[loop := object()] = 0, total
        try:
            for done, item in enumerate(items, 1):
                yield item
                self._loops[loop] = done, total
                if time.monotonic() >= self._due:
                    self._tell()
        finally:
            del self._loops[loop]

    def _tell(self) -> None:
        share = 0.0
        for done, total in reversed(self._loops.values()):
            share = (done + share) / total
        self._listener(share)
        self._due = time.monotonic() + _PAUSE


_job: ContextVar[_Job | None] = ContextVar("progress", default=None)


def progress(items: Iterable[T], description: str, *, total: int | None = None) -> Iterator[T]:
    """Go through `items`, with a bar that appears only if that takes more than a moment.

    `total` is their number, if they have no length. No bar is written to a file or a pipe.
    """
    total = len(cast(Collection[T], items)) if total is None else total
    job = _job.get()
    yield from job.follow(items, total) if job else _with_a_bar(iter(items), description, total)


def _with_a_bar(rest: Iterator[T], description: str, total: int) -> Iterator[T]:
    due = time.monotonic() + _PATIENCE
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() >= due:
            from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

            layout = "{l_bar}{bar}| {n_fmt}/{total_fmt}"
            yield from tqdm(
                rest, description, total, leave=False, initial=done, disable=None, bar_format=layout
            )


@contextmanager
def progress_to(listener: Listener) -> Iterator[None]:
    """Tell `listener` of the progress in this block and thread, in place of a bar.

    The moment that it waits counts from the start of the block, which may have many short loops.
    """
    token = _job.set(_Job(listener))
    try:
        yield
    finally:
        _job.reset(token)
