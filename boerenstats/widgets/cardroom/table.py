"""What every card table shares: a game saved at each move, and bots that think in a thread."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, TypeVar

import pandas as pd
from markupsafe import Markup

from boerenstats.play.saved import KINDS, replayed
from boerenstats.play.store import SavedGame, Store
from boerenstats.play.warming import lacks_numba, warm_up
from boerenstats.scoring import StaleError
from boerenstats.scoring.colors import PALETTE
from boerenstats.scoring.names import clean_name
from boerenstats.text import render
from boerenstats.widgets.cardroom.listing import Listing
from boerenstats.widgets.screen import (
    Address,
    Place,
    Screen,
    action,
    move,
    stylesheet,
    typed_number,
)

G = TypeVar("G")
_REPLAY_PAUSE = 900  # ms


def table_stylesheet(*templates: str) -> str:
    """The cards and the felt, followed by these CSS templates."""
    return stylesheet("cards/cards.css", "cards/felt.css", "widgets/cardroom/table.css", *templates)


def colors_of(players: Iterable[str]) -> dict[str, str]:
    """The colour of each player's disc, and of their line in a chart."""
    return dict(zip(players, PALETTE, strict=False))


class RoomForm(Screen):
    """A form that has the computer players compiled as soon as a browser shows it."""

    _kind: ClassVar[str]  # the game's name in `play.db`, and the name of its folder
    _warming = False

    def _render(self, template: str, **context: object) -> Markup:
        """Fill a template in this game's own folder."""
        return render(f"widgets/cardroom/{self._kind}/{template}", self._words, **context)

    def _draw_page(self) -> Markup:
        raise NotImplementedError

    def _draw(self) -> Markup:
        if self._moment():  # the rest is said before a game, not in it
            return self._draw_page()
        context = {"lacking": lacks_numba(self._kind), "warming": self._warming}
        return render(
            "widgets/cardroom/warming.html", self._words, page=self._draw_page(), **context
        )

    def _follow(self) -> bool:
        before, self._warming = self._warming, warm_up(self._kind)
        return before != self._warming


class Table(RoomForm, Generic[G]):
    """An introduction with the list of games, and one game of type `G` from `play.db`.

    A table keeps to its own game, whatever other pages start. In a notebook it begins at the game
    that was open. A `shared` table may be anybody's, and so begins at none.

    Every page of a game extends `frame.html`. Its pieces are in `parts.html` and `cards/`.
    """

    _css = table_stylesheet()
    _levels: ClassVar[str]  # what the catalogue's keys for the bots' levels start with

    def __init__(self, *, language: str | None = None, shared: bool = False) -> None:
        super().__init__(language=language)
        self._saved: SavedGame | None = None
        self._game: G | None = None
        self._thought: tuple[str, str] | None = None
        self._at, self._step = "introduction", 0  # the page, and the moves that a replay has shown
        self._aside = ""  # "rules" or "sheet", while that is open
        self._plays_itself = False  # the replay
        self._listing = Listing(self._kind)
        self._clear()
        with self._reporting():
            if not shared and (latest := self._store.latest(self._kind)):
                self._load(latest)
                self._at = "game" if latest.open else "introduction"
        self._show()

    # What a table provides

    def _draw_introduction(self, last: dict[str, Any]) -> Markup:
        """The form that starts a game. `last` holds the saved rules of the previous one, if any."""
        raise NotImplementedError

    def _draw_game(self, game: G) -> Markup:
        raise NotImplementedError

    def _draw_review(self, game: G) -> Markup:
        """How the part that is `_revealed` was played."""
        raise NotImplementedError

    def _draw_replay(self, game: G) -> Markup:
        """An earlier position with all cards open, in a template that extends `replay.html`."""
        raise NotImplementedError

    def _clear(self) -> None:
        """Forget what belonged to the state before, such as a hint. Called before any drawing."""

    def _revealed(self) -> int:
        """How many moves can be replayed without giving away a card that is still in play."""
        saved, game = self._own_game()
        return len(saved.moves) if KINDS[self._kind].is_over(game) else 0

    # What a table uses

    def _begin(self, *, rules: dict[str, Any], cards: Any) -> None:
        """Start a new game."""
        self._load(self._store.start(self._kind, rules=rules, cards=cards))
        self._at, self._aside, self._plays_itself = "game", "", False

    def _make(self, move: str) -> None:
        """Make a move and save it, or do neither."""
        saved, game = self._own_game()
        self._game = KINDS[self._kind].after(game, move)
        try:
            self._saved = self._store.add(saved, move)
        except BaseException as error:
            self._load(saved)
            if isinstance(error, StaleError):
                self._catch_up()
            raise
        self._clear()

    def _own_game(self) -> tuple[SavedGame, G]:
        if self._saved is None or self._game is None:
            raise StaleError("store.gone")
        return self._saved, self._game

    def _resumable(self) -> bool:
        return self._game is not None and not KINDS[self._kind].is_over(self._game)

    def _typed_name(self) -> str:
        """The introduction's field "name"; "You" if it was left empty."""
        typed = self._host.fields.get("name", "").strip()
        return clean_name(typed or self._words("cardroom.you"))

    def _bot(self, think: Callable[[], str], *, pause: int = 500) -> Markup:
        """Markup that has `think` choose a move in a thread, and makes it `pause` ms later."""
        moment = self._moment()

        def job() -> str:
            self._thought = moment, think()
            return self._cue("bot_moves", pause, moment=moment)

        return self._host.later("bot", moment, job)

    def _cue(self, do: str, pause: int = 0, **arguments: object) -> Markup:
        """Markup that calls an action by itself."""
        context = {"do": do, "pause": pause, "arguments": arguments}
        return render("widgets/cardroom/cue.html", self._words, **context)

    def _chart(self, name: str, frame: pd.DataFrame, **options: object) -> Markup:
        """The chart of this name in `plots`, drawn in a thread."""

        def job() -> str:
            import boerenstats.plots as plots  # matplotlib takes a while to load
            from boerenstats.plots.picture import svg

            draw = partial(getattr(plots, name), frame, language=self._words.language, **options)
            return svg(draw, size=(4.6, 3.6))

        return self._host.later(name, self._moment(), job)

    def _render_game(self, template: str, game: Any, **context: object) -> Markup:
        """Fill a template that extends `frame.html`."""
        step, steps = self._step, self._revealed()
        if self._plays_itself:
            context["ticking"] = self._cue("tick", _REPLAY_PAUSE, step=step)
        frame = {"at": self._at, "aside": self._aside, "step": step, "steps": steps}
        is_over = not self._resumable()
        return self._render(
            template, game=game, colors=colors_of(game.players), is_over=is_over, **frame, **context
        )

    # What a page may call

    @move
    def _bot_moves(self, moment: str) -> None:
        thought = self._thought
        if thought and thought[0] == moment == self._moment() and not self._catch_up():
            self._make(thought[1])

    @action
    def _exit(self) -> None:
        # A bot's move must not make this tap a late one.
        self._at = "introduction"
        if self._saved:
            self._store.close(self._saved)

    @action
    def _go_to(self, page: str, game: int | None = None, step: int = 0) -> None:
        """Open a page of one of the listed games, or of this table's own."""
        if (saved := self._store.game(self._own_game()[0].id if game is None else game)) is None:
            raise StaleError("store.gone")
        self._turn_to(saved, page, step)
        if page == "game":
            self._store.reopen(saved)

    @action
    def _skip(self, moves: int) -> None:
        self._step = min(max(self._step + moves, 0), self._revealed())
        self._plays_itself = False

    @action
    def _play_or_pause(self, play: bool) -> None:
        self._plays_itself = play
        if play and self._step == self._revealed():
            self._step = 0

    @move
    def _tick(self, step: int) -> None:
        if self._plays_itself and step == self._step:
            self._step += 1
            self._plays_itself = self._step < self._revealed()

    @action
    def _open_aside(self, aside: str) -> None:
        self._aside = aside

    @action
    def _delete(self, game: int) -> None:
        if self._listing.doomed == game:
            self._store.delete(game)
            self._catch_up()

    # The screen

    def _actors(self) -> tuple[object, ...]:
        return self, self._listing

    def _draw_page(self) -> Markup:
        if self._saved is None or self._game is None or self._at == "introduction":
            form = self._draw_introduction(self._saved.rules if self._saved else {})
            games = Markup()
            with self._reporting():
                games = self._listing.draw(self._store, self._words, self._levels)
            return Markup('<div class="bs-lobby">{}{}</div>').format(form, games)
        if self._at == "replay":
            return self._draw_replay(replayed(self._saved, self._step))
        if self._at == "review":
            return self._draw_review(self._game)
        return self._draw_game(self._game)

    def _moment(self) -> str:
        if self._saved is None or self._at == "introduction":
            return ""
        return f"{self._saved.id} {len(self._saved.moves)} {self._at}"

    def _address(self) -> Address:
        if self._saved is None or self._at == "introduction":
            return {"page": "games"}
        return {"page": self._at, "number": str(self._saved.id)}

    def _visit(self, address: Address) -> None:
        if "number" in address:
            self._go_to(address.get("page", "game"), typed_number(address["number"]) or 0)
        else:
            self._at = "introduction"

    def _place(self) -> Place:
        # An id alone could be that of a stranger's game, in a file that was made anew.
        game = self._saved and [self._saved.id, str(self._saved.started)]
        return {"game": game, "at": self._at, "step": self._step}

    def _return_to(self, place: Place) -> None:
        game, started = place["game"] or (0, None)
        saved = self._store.game(game)
        if saved and str(saved.started) == started:
            self._turn_to(saved, place["at"], place["step"])
        else:
            self._load(None)

    def _follow(self) -> bool:
        listed = self._at == "introduction" and self._listing.is_behind(self._store)
        return any([super()._follow(), self._catch_up(), listed])

    def _catch_up(self) -> bool:
        """Take in what another page did to this game, and say whether there was anything."""
        if self._saved is None or (now := self._store.game(self._saved.id)) == self._saved:
            return False
        if now is None or (now.started, now.cards) != (self._saved.started, self._saved.cards):
            if self._at != "introduction":
                self._host.tell(self._words("store.gone"), "warning")
            now = None
        self._load(now)
        return True

    @cached_property
    def _store(self) -> Store:
        return Store()

    def _turn_to(self, saved: SavedGame, page: str, step: int) -> None:
        self._load(saved)
        self._at, self._step, self._aside = page, 0, ""
        if self._at in ("replay", "review") and not self._revealed():
            self._at = "game"
        self._skip(step)

    def _load(self, saved: SavedGame | None) -> None:
        self._saved = self._game = None
        self._clear()
        try:
            self._saved, self._game = saved, replayed(saved) if saved else None
        finally:
            if self._game is None:
                self._at = "introduction"

    def replayed(self) -> G | None:
        """This table's game, as an object of its own."""
        return replayed(self._saved) if self._saved else None
