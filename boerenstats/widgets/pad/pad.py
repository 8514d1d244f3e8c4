"""The score pad: which of its pages opens first, and the ways between them."""

import time
from pathlib import PurePosixPath

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.backups.keeper import ConflictWarning
from boerenstats.club.file import club_file
from boerenstats.club.opening import ClubOrPath, given_club
from boerenstats.files import DamagedError, StorageError, UnusableError
from boerenstats.scoring import Game
from boerenstats.text import Message, collected_warnings, render
from boerenstats.widgets.felt import felt_for, on_felt
from boerenstats.widgets.pad.backups import BackupsPage
from boerenstats.widgets.pad.club import ClubPage
from boerenstats.widgets.pad.conflicts import ConflictsPage
from boerenstats.widgets.pad.games import GamesPage
from boerenstats.widgets.pad.insights import Insights
from boerenstats.widgets.pad.page import GamePage
from boerenstats.widgets.pad.scoring import ScoringPage
from boerenstats.widgets.pad.setup import SetupPage
from boerenstats.widgets.screen import Address, PagedScreen, Place, action, move, stylesheet

_REOPEN_SECONDS = 3600  # for so long, the pad still opens on a game that has ended


class PadForm(PagedScreen):
    """The form behind `bs.ScorePad`, for the games of a club or for one game."""

    _css = stylesheet(
        "sheet.css",
        "competition.css",
        "widgets/rules_form/rules.css",
        "widgets/paper/paper.css",
        "widgets/pad/pad.css",
    )

    def __init__(
        self, source: ClubOrPath | Game | None = None, *, language: str | None = None
    ) -> None:
        if source is not None and not isinstance(source, Game):
            source = given_club(source, "source")
        super().__init__(language=language)
        self._one_game = source if isinstance(source, Game) else None
        self._club: Club | None = None  # for a pad that shows all of its games
        self._keeper: Club | None = None  # the club, if its file can be opened
        self._conflicts_seen, self._felt = 0, ""
        if isinstance(source, Game):
            self._path = queries.path_of(source)
        else:
            self._path = source.path if source else club_file().path
        self._open(source if isinstance(source, Club) else None)
        self._show()

    @property
    def game(self) -> Game | None:
        """The game that is open, if one is."""
        page = self._host.page
        return page.game if isinstance(page, GamePage) else None

    def _open(self, club: Club | None = None) -> None:
        """Start on the page where the pad was left, or else on the backups."""
        try:
            with collected_warnings() as heard:
                self._keeper = club or (Club(self._path) if self._path else None)
            self._insights = Insights(self._host, self._keeper)
            if self._one_game:
                self._one_game.refresh()
                self._score(self._one_game)
            elif self._keeper:
                self._club = self._keeper
                self._resume(self._keeper)
        except UnusableError as error:
            self._keeper = None
            self._backups()
            self._host.tell(_in_the_pads_words(error), "error")
            return
        for warning in heard:
            self._hear(warning)
        self._conflicts_seen = 0
        self._tell_of_conflicts()

    def _draw(self) -> Markup:
        if not (self._felt and isinstance(self._host.page, GamePage)):  # off the path of a tap
            self._felt = felt_for(self._keeper)
        return on_felt(self._felt, super()._draw())

    def _hear(self, warning: Warning) -> None:
        if not (self._club and isinstance(warning, ConflictWarning)):
            super()._hear(warning)

    def _follow(self) -> bool:
        changed = super()._follow()
        self._tell_of_conflicts()
        return changed

    def _tell_of_conflicts(self) -> None:
        """Ask the file: its warning is given once, maybe to another form, and has no button."""
        if self._club is None or isinstance(self._host.page, BackupsPage):
            return
        seen, self._conflicts_seen = self._conflicts_seen, len(queries.conflicts_stamp(self._club))
        shows_them = isinstance(self._host.page, GamesPage | ConflictsPage)
        if self._conflicts_seen > seen and not shows_them:
            told = Message("pad.has_conflicts", count=self._conflicts_seen)
            self._host.tell(self._with_button(told, "conflicts"), "warning")

    def _explain(self, error: Exception) -> str:
        if self._path and isinstance(error, UnusableError):
            return self._with_button(_in_the_pads_words(error), "backups")
        return super()._explain(error)

    def _with_button(self, text: object, page: str) -> Markup:
        said = self._words.say(text)
        return render("widgets/pad/notice_with_button.html", self._words, text=said, page=page)

    def _resume(self, club: Club) -> None:
        first_page = GamesPage if queries.stamp(club).games else SetupPage
        self._host.open(first_page(self._host, club, self._score))
        if last := queries.last_touched(club):
            game_id, touched_at = last
            with self._reporting():  # one game that cannot be read must not bar the others
                game = club.game(game_id)
                if game.turn or time.time() - touched_at < _REOPEN_SECONDS:
                    self._score(game)

    def _name(self) -> str:
        return f"ScorePad {self._one_game.id if self._one_game else ''}"

    def _return_to(self, place: Place) -> None:
        page = PurePosixPath(place["page"]).stem
        if page != "backups" and not isinstance(self._host.page, BackupsPage):
            self._turn_to(page, place.get("game"))
            self._host.page.return_to(place)

    def _visit(self, address: Address) -> None:
        if address != self._address() and (self._keeper or not self._path):
            self._turn_to(address.get("page", ""), address.get("game"))
            self._host.page.visit(address)

    def _turn_to(self, page: str, game: str | None) -> None:
        club, host = self._club, self._host
        if page == "backups":
            self._backups()
        elif club is None:
            assert self._one_game
            self._score(self._one_game)
        elif game:
            self._score(club.game(game))
        elif page == "club":
            host.open(ClubPage(host, club))
        elif page == "conflicts":
            self._conflicts()
        else:
            host.open((SetupPage if page == "setup" else GamesPage)(host, club, self._score))

    def _score(self, game: Game) -> None:
        self._host.open(ScoringPage(self._host, game, self._club, self._insights))

    @action
    def _backups(self) -> None:
        assert self._path
        self._host.open(BackupsPage(self._host, self._path, self._keeper, self._open))

    @move
    def _bring_back(self, game: str) -> None:
        assert self._keeper
        self._keeper.restore(game)
        self._score(self._one_game or self._keeper.game(game))
        self._follow()

    # What several pages offer. A pad for one game shows none of it.

    @move
    def _games(self) -> None:
        assert self._club
        self._host.open(GamesPage(self._host, self._club, self._score))

    @action
    def _conflicts(self) -> None:
        assert self._club
        self._host.open(ConflictsPage(self._host, self._club))

    @move
    def _delete(self, game: str) -> None:
        assert self._club
        self._club.delete(game)
        self._games()
        self._host.tell(self._words("pad.deleted"))

    @move
    def _rematch(self, game: str) -> None:
        assert self._club
        last = self._club.game(game)
        # This page stays if the rules no longer fit the table, so that they can be changed.
        self._host.open(SetupPage(self._host, self._club, self._score, like=last))
        self._score(queries.rematch(self._club, last))


def _in_the_pads_words(error: StorageError) -> object:
    """Damage as the pad tells it: without the command that its button stands for."""
    if isinstance(error, DamagedError):
        return Message("pad.cannot_be_read", path=error.fields["path"])
    return error
