"""The card tables, and the room that holds them."""

from boerenstats.widgets.cardroom.room import CardRoom, SharedRoom

__all__ = ["CardRoom", "SharedRoom"]
