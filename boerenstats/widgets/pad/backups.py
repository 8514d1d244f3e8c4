"""The page that lists the club's backups, and goes back to one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from boerenstats.club import Club, queries, restoring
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
        self._backups = {backup.path.name: backup for backup in restoring.listed(club_file(path))}
        self.chosen: str | None = None

    def context(self) -> dict[str, Any]:
        return {"backups": self._backups, "missing": any(b.missing for b in self._backups.values())}

    def moment(self) -> str:
        return str(self.chosen)

    @action
    def choose(self, name: str | None) -> None:
        self.chosen = name

    @move
    def restore(self, name: str) -> None:
        Club.from_backup(self._backups[name].path, self._path)
        self._reopen()
        self.host.tell(self.host.words("pad.restored"))

    @move
    def take_missing(self, name: str) -> None:
        assert self.club
        added = queries.add_missing(self.club, self._backups[name].path)
        self._reopen()
        for message in (*added.counts(), *added.messages()):
            self.host.tell(message)

    @move
    def forgo(self) -> None:
        assert self.club
        queries.forgo_lost_games(self.club)
        self._reopen()

    @move
    def back(self) -> None:
        self._reopen()
