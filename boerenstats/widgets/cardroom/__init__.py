"""The card tables, and the room that holds them."""

from boerenstats.widgets.cardroom.room import RoomMenu, table_for

__all__ = ["RoomMenu", "table_for"]
