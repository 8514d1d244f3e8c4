"""The page that lists the club's backups, and goes back to one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from boerenstats.club import Club
from boerenstats.club.backups import restoring
from boerenstats.club.file import club_file
from boerenstats.widgets.screen import Host, Page, action, move


class BackupsPage(Page):
    """The backups of the club file at `path`. `reopen` starts the pad anew.

    `club` is None if that file cannot be opened.
    """

    template = "widgets/pad/backups.html"

    def __init__(
        self, host: Host, path: Path, club: Club | None, reopen: Callable[[], None]
    ) -> None:
        super().__init__(host)
        self._path, self.club, self._reopen = path, club, reopen
        self._backups = {one.path.name: one for one in restoring.listed(club_file(path).keeper)}
        self.chosen: str | None = None

    def context(self) -> dict[str, Any]:
        return {"backups": self._backups}

    def moment(self) -> str:
        return str(self.chosen)

    @action
    def choose(self, name: str | None) -> None:
        self.chosen = name

    @move
    def restore(self, name: str) -> None:
        Club.from_backup(self._backups[name].path, self._path)
        self._reopen()
        self.host.tell(self.host.words("backups.restored"))

    @move
    def back(self) -> None:
        self._reopen()
