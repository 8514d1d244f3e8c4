"""The score pad: a `Screen` that turns from page to page."""

from boerenstats.widgets.pad.pad import PadForm
from boerenstats.widgets.pad.watch import WatchForm

__all__ = ["PadForm", "WatchForm"]
