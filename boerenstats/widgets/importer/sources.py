"""The files that are being looked over, and what the user has said about reading them."""

from dataclasses import dataclass
from typing import Any

from boerenstats.club.importing import Delivery, delivery_of
from boerenstats.sheets import File, Grid, Options, columns_in, grids_in
from boerenstats.widgets.screen import Fields


@dataclass(frozen=True)
class Sources:
    """The `choices` hold for all files, but for what `said` gives about one."""

    files: list[File]
    choices: Fields

    def said(self, name: str) -> dict[str, Any]:
        """The `columns` and the `layout` of one file, to look at or to change."""
        said: dict[str, Any] = self.choices.setdefault("said", {}).setdefault(name, {})
        return said

    def options(self, name: str, **instead: Any) -> Options:
        """How to read one file."""
        choices = self.choices
        columns = columns_in(choices["columns"]) if choices["columns"] else None
        said: dict[str, Any] = {"columns": columns} | self.said(name) | instead
        return Options.of(
            choices["own_rule"].strip() or choices["scoring"] or None,
            dayfirst={"day": True, "month": False}.get(choices["dayfirst"]),
            encoding=choices["encoding"] or None,
            **said,
        )

    def read(self) -> Delivery:
        """What the files offer."""
        own = {file.name: self.options(file.name) for file in self.files}
        return delivery_of(self.files, Options(), own=own, quiet=True)

    def named(self, name: str) -> File:
        """The file with this name."""
        return next(file for file in self.files if file.name == name)

    def grids(self, name: str) -> list[Grid]:
        """The tabs of a file that have any cells."""
        return [grid for grid in grids_in(self.named(name), self.options(name)) if grid.rows]
