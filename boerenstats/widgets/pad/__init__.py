"""The score pad: a `Screen` that turns from page to page."""

from boerenstats.widgets.pad.pad import ScorePad

__all__ = ["ScorePad"]
