"""Takes the JSON that another scorekeeping app saved, and gives its game."""

from boerenstats.sheets import limits
from boerenstats.sheets.apps import escalier, oh_hell
from boerenstats.sheets.apps.save import Save
from boerenstats.sheets.errors import NoGameError, SheetError

APPS = (escalier, oh_hell)  # each has a `NAME`, `recognises` and `convert`


def save_in(plain: object) -> Save:
    """The game in parsed JSON. That of an unknown app is refused, with the names of the known."""
    for app in APPS:
        if isinstance(plain, dict) and app.recognises(plain):
            try:
                save: Save = app.convert(plain)
            except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
                cause = error if hasattr(error, "key") else str(error)[: limits.CAUSE]
                raise SheetError("formats.bad_save", app=app.NAME, cause=cause) from None
            return save
    raise NoGameError("formats.foreign_json", apps=[app.NAME for app in APPS])
