"""The progress bar of long jobs, in a terminal or a notebook."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], description: str, *, total: int | None = None) -> Iterable[T]:
    """Go through `items`, with a bar that appears only if that takes more than a moment."""
    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets

    layout = "{l_bar}{bar}| {n_fmt}/{total_fmt}"
    return tqdm(items, desc=description, total=total, delay=0.5, leave=False, bar_format=layout)
