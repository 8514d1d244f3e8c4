"""The progress of long jobs: a bar in a terminal or a notebook, or else told to a form."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar, cast

T = TypeVar("T")
Listener = Callable[[float], object]  # takes the share that is done

_PATIENCE, _PAUSE = 0.5, 0.1  # seconds before a bar appears, and between its steps
_job: ContextVar[tuple[Listener, float] | None] = ContextVar("progress", default=None)


def progress(items: Iterable[T], description: str, *, total: int | None = None) -> Iterator[T]:
    """Go through `items`, with a bar that appears only if that takes more than a moment.

    `total` is their number, if they have no length. No bar is written to a file or a pipe.
    """
    total, rest = len(cast(Collection[T], items)) if total is None else total, iter(items)
    listener, start = _job.get() or (None, time.monotonic())
    due = start + _PATIENCE
    for done, item in enumerate(rest, 1):
        yield item
        if time.monotonic() < due:
            continue
        if listener:
            listener(done / total)
            due = time.monotonic() + _PAUSE
        else:
            from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

            layout = "{l_bar}{bar}| {n_fmt}/{total_fmt}"
            yield from tqdm(
                rest,
                desc=description,
                total=total,
                leave=False,
                initial=done,
                disable=None,
                bar_format=layout,
            )


@contextmanager
def progress_to(listener: Listener) -> Iterator[None]:
    """Tell `listener` of the progress in this block and thread, in place of a bar.

    The moment that it waits counts from the start of the block, which may have many short loops.
    """
    token = _job.set((listener, time.monotonic()))
    try:
        yield
    finally:
        _job.reset(token)
