"""What every form is made of. README.md in this folder explains how it works."""

from boerenstats.widgets.screen.fields import Fields, typed_number, typed_numbers
from boerenstats.widgets.screen.page import Address, Host, Page, Place, action, move
from boerenstats.widgets.screen.screen import PagedScreen, Screen, stylesheet

__all__ = [
    "Address",
    "Fields",
    "Host",
    "Page",
    "PagedScreen",
    "Place",
    "Screen",
    "action",
    "move",
    "stylesheet",
    "typed_number",
    "typed_numbers",
]
