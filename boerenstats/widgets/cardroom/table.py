"""What every card table shares: a game saved at each move, and bots that think in a thread."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, TypeVar

import pandas as pd
from markupsafe import Markup

from boerenstats.files import StorageError
from boerenstats.play.store import SavedGame, Store
from boerenstats.scoring import StaleError
from boerenstats.scoring.names import clean_name
from boerenstats.text import render
from boerenstats.widgets.screen import Screen, action, move, stylesheet

G = TypeVar("G")


def table_stylesheet(*templates: str) -> str:
    """The cards and the felt, followed by these CSS templates."""
    return stylesheet("cards/cards.css", "cards/felt.css", "widgets/cardroom/table.css", *templates)


class Table(Screen, Generic[G]):
    """An introduction, and then a game of type `G` that always equals the one in `play.db`.

    The markup for cards, hands, seats and tricks is in `parts.html` and `cards/cards.html`.
    """

    _css = table_stylesheet()
    _kind: ClassVar[str]  # the game's name in `play.db`, and the name of its folder

    def __init__(self, *, language: str | None = None) -> None:
        super().__init__(language=language)
        self._saved: SavedGame | None = None
        self._game: G | None = None
        self._thought: tuple[str, str] | None = None
        self._clear()
        with self._reporting():
            self._follow()
        self._show()

    # What a table provides

    def _deal(self, saved: SavedGame) -> G:
        """The game before its first move, from its saved rules and cards."""
        raise NotImplementedError

    def _apply(self, game: G, move: str) -> G:
        """The game after anyone's move. It may be the same object. Refusals are raised."""
        raise NotImplementedError

    def _is_over(self, game: G) -> bool:
        raise NotImplementedError

    def _draw_introduction(self, last: dict[str, Any], resumable: bool) -> Markup:
        """The page that starts a game. `last` holds the saved rules of the previous one, if any."""
        raise NotImplementedError

    def _draw_game(self, game: G) -> Markup:
        raise NotImplementedError

    def _clear(self) -> None:
        """Forget what belonged to the state before, such as a hint. Called before any drawing."""

    # What a table uses

    def _begin(self, *, rules: dict[str, Any], cards: Any) -> None:
        """Start a new game."""
        self._load(self._store.start(self._kind, rules=rules, cards=cards))

    def _make(self, move: str) -> None:
        """Make a move and save it, or do neither."""
        saved, game = self._open_game()
        self._game = self._apply(game, move)
        try:
            self._saved = self._store.add(saved, move)
        except StaleError:
            self._load(self._store.latest(self._kind))
            raise
        except BaseException:
            self._load(saved)
            raise
        self._clear()

    def _open_game(self) -> tuple[SavedGame, G]:
        if self._saved is None or self._game is None or not self._saved.open:
            raise StaleError("store.stale")
        return self._saved, self._game

    def _render(self, template: str, **context: object) -> Markup:
        """Fill a template in this table's own folder."""
        return render(f"widgets/cardroom/{self._kind}/{template}", self._words, **context)

    def _typed_name(self) -> str:
        """The introduction's field "name"; "You" if it was left empty."""
        return clean_name(
            str(self._host.fields.get("name", "")).strip() or self._words("cardroom.you")
        )

    def _bot(self, think: Callable[[], str], *, pause: int = 500) -> Markup:
        """Markup that has `think` choose a move in a thread, and makes it `pause` ms later."""
        moment = self._moment()

        def job() -> str:
            self._thought = moment, think()
            return render("widgets/cardroom/cue.html", self._words, moment=moment, pause=pause)

        return self._host.later("bot", moment, job)

    def _chart(self, name: str, frame: pd.DataFrame) -> Markup:
        """The chart of this name in `plots`, drawn in a thread."""

        def job() -> str:
            import boerenstats.plots as plots  # matplotlib takes a while to load
            from boerenstats.plots.picture import svg

            draw = partial(getattr(plots, name), frame, language=self._words.language)
            return svg(draw, size=(4.6, 3.6))

        return self._host.later("chart", self._moment(), job)

    # What a page may call

    @move
    def _bot_moves(self, moment: str) -> None:
        thought = self._thought
        if thought and thought[0] == moment == self._moment() and not self._follow():
            self._make(thought[1])

    @action
    def _exit(self) -> None:
        # A bot's move must not make this tap a late one, and `_resume` takes it back.
        if self._saved:
            self._saved = self._store.close(self._saved)

    @move
    def _resume(self) -> None:
        if self._saved:
            self._store.reopen(self._saved)
        self._follow()

    # The screen

    def _draw(self) -> Markup:
        if self._saved is None or self._game is None:
            return self._draw_introduction({}, False)
        if self._saved.open:
            return self._draw_game(self._game)
        return self._draw_introduction(self._saved.rules, not self._is_over(self._game))

    def _moment(self) -> str:
        saved = self._saved
        return f"{saved.id} {len(saved.moves)} {saved.open}" if saved else ""

    def _follow(self) -> bool:
        latest = self._store.latest(self._kind)
        if latest == self._saved:
            return False
        self._load(latest)
        return True

    @cached_property
    def _store(self) -> Store:
        return Store()

    def _load(self, saved: SavedGame | None) -> None:
        self._saved, self._game = saved, None
        self._clear()
        self._game = self.replayed()

    def replayed(self) -> G | None:
        """The saved game, as an object of its own."""
        if (saved := self._saved) is None:
            return None
        try:
            game = self._deal(saved)
            for made in saved.moves:
                game = self._apply(game, made)
        except (ValueError, TypeError, LookupError) as error:
            raise StorageError("store.unreadable", path=self._store.path, cause=error) from error
        return game
