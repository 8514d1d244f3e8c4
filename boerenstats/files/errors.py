"""Why a file cannot be read or written."""

from boerenstats.text import BoerenstatsError, Words


class StorageError(BoerenstatsError):
    """A club or play file cannot be read or changed. The file is as it was.

    >>> _ = bs.Club().path.write_text("Not a club.")
    >>> try:
    ...     bs.Club()
    ... except bs.StorageError as error:
    ...     print(error.fields["path"].name)
    club.db
    """

    def _render_traceback_(self) -> list[str]:
        """In a notebook the message is all that helps: the fault is not in anyone's code."""
        return [Words().say(self)]


class BusyError(StorageError):
    """Another process keeps the file locked."""


class UnusableError(StorageError):
    """The file is no longer what it was, so that a backup may help."""


class DamagedError(UnusableError):
    """Its pages or its values make no sense."""


class ForeignError(UnusableError):
    """It is another program's database."""


class WriteError(BoerenstatsError, OSError):
    """A file could not be saved. It has the system's `errno`, `strerror` and `filename`.

    >>> bs.Club().export("missing/club.json")
    Traceback (most recent call last):
    boerenstats.files.errors.WriteError: Nothing can be saved at the path missing/club.json...
    """

    def __init__(self, key: str, /, **fields: object) -> None:
        super().__init__(key, **fields)
        self.errno, self.strerror, self.filename = map(self.fields.get, ("errno", "cause", "path"))

    def __str__(self) -> str:
        return str(self.args[0])
