"""A chart as a picture: inline in a page, or as a file. None of this touches pyplot."""

import hashlib
import io
import re
import threading
from collections.abc import Callable
from typing import Any

from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boerenstats.plots.theme import house_style, ink
from boerenstats.scoring.validation import one_of

Draw = Callable[[Axes], object]
MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}

SIZE = (6.0, 4.0)  # inches
_DPI = 200
_LEAST_FONT = 12 / 340  # of the width: 12 px in a panel on a phone
_DRAWING = threading.RLock()  # matplotlib's caches are shared between figures


def svg(draw: Draw, *, size: tuple[float, float] = SIZE, alt: str | None = None) -> Markup:
    """What `draw(ax)` draws, as SVG that fills its box and takes the colour of the page's text.

    `size` is in inches. `alt` describes the picture; by default its title and subtitle do.
    """
    with house_style(_LEAST_FONT * 72 * size[0]), _DRAWING:
        figure = _figure(draw, size)
        alt = alt or str(figure.axes[0].get_label())
        text, own_ink = io.StringIO(), ink()
        figure.savefig(
            text, format="svg", dpi=_DPI, transparent=True, bbox_inches=figure.bbox_inches
        )
    body = text.getvalue().partition("<svg")[2].partition(">")[2]
    body = re.sub(r"(?s)<!--.*?-->|<metadata>.*?</metadata>|<style.*?</style>", "", body)
    body = re.sub(r"\s+", " ", re.sub(r'<g id="[^"]*"', "<g", body)).replace("> <", "><")
    body = _own_ids(re.sub(rf"(fill|stroke): {own_ink}", r"\1: currentColor", body))
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {72 * size[0]:g} {72 * size[1]:g}" role="img" aria-label="{escape(alt)}" '
        'fill="currentColor" stroke-linejoin="round" '
        f'style="display: block; width: 100%; height: auto">{body.strip()}'
    )


def _own_ids(body: str) -> str:
    """Give ids that depend on the picture alone, since the pictures in a page share them."""
    seen: dict[str, int] = {}
    mention = re.compile(r'( id="|href="#|url\(#)([^")]+)')
    body = mention.sub(lambda m: f"{m[1]}\0{seen.setdefault(m[2], len(seen))}", body)
    return body.replace("\0", f"c{hashlib.sha256(body.encode()).hexdigest()[:6]}-")


def file_bytes(draw: Draw, format: str = "png", *, size: tuple[float, float] = SIZE) -> bytes:
    """What `draw(ax)` draws, as the contents of a PNG, SVG or PDF file with a background."""
    return figure_bytes(lambda: _figure(draw, size), format)


@house_style()
def figure_bytes(make: Callable[[], Figure], format: str = "png") -> bytes:
    """The same for a whole figure, which `make` makes."""
    format = one_of(format, MEDIA_TYPES, "format")
    contents = io.BytesIO()
    with _DRAWING:
        figure = make()
        for ax in figure.axes:
            ax.set_facecolor("none")
        page: dict[str, Any] = {"facecolor": "white", "bbox_inches": figure.bbox_inches}
        figure.savefig(contents, format=format, dpi=_DPI, transparent=False, **page)
    return contents.getvalue()


def _figure(draw: Draw, size: tuple[float, float]) -> Figure:
    figure = Figure(figsize=size)
    figure.set_layout_engine("none")  # a chart makes its own room, in half the time
    figure.subplots_adjust(0, 0, 1, 1)
    draw(figure.add_subplot())
    return figure
