"""The table of Pusoy Dos."""

from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from boerenstats.play.cards import Card
from boerenstats.play.pusoy import Game, Rules
from boerenstats.play.pusoy.bots import BOTS
from boerenstats.play.pusoy.cards import Hand, parse_played, written
from boerenstats.play.pusoy.comparisons import kind_of
from boerenstats.play.pusoy.game import check_turn, moves_of
from boerenstats.play.pusoy.round import refusal, view_of
from boerenstats.play.pusoy.rules import PRESETS, restored
from boerenstats.play.pusoy.selection import Selection
from boerenstats.play.store import SavedGame
from boerenstats.scoring.names import name_key
from boerenstats.scoring.validation import whole
from boerenstats.widgets.cardroom.table import Table, table_stylesheet
from boerenstats.widgets.screen import action, move

_BOT_NAMES = ("Luz", "Paolo", "Tala", "Ramon")
_MOST_BOTS = 3
_YOU = 0
_PASS = "pass"


class PusoyTable(Table[Game]):
    """You against one to three bots."""

    _css = table_stylesheet("widgets/cardroom/pusoy/pusoy.css")
    _kind = "pusoy"
    _selection: Selection | None = None

    def _deal(self, saved: SavedGame) -> Game:
        options: dict[str, Any] = saved.rules | {"rules": restored(saved.rules["rules"])}
        return Game(**options, hands=saved.cards, auto=False)

    def _apply(self, game: Game, move: str) -> Game:
        game.play(() if move == _PASS else move)
        return game

    def _is_over(self, game: Game) -> bool:
        return game.turn is None

    def _clear(self) -> None:
        self._hint: Hand | None = None

    def _draw_introduction(self, last: dict[str, Any], resumable: bool) -> Markup:
        return self._render(
            "introduction.html",
            game=self._game,
            resumable=resumable,
            presets=PRESETS,
            levels=BOTS,
            most_bots=_MOST_BOTS,
        )

    def _draw_game(self, game: Game) -> Markup:
        state = game.round
        context: dict[str, Any] = {"game": game, "moves": moves_of(game), "kind_of": kind_of}
        if game.turn is None:
            chart = self._chart("pusoy", game.moves)
            return self._render("end.html", **context, chart=chart)
        cue = Markup()
        if game.turn in game.bots:
            bot, view = BOTS[game.bots[game.turn]], view_of(state)
            pause = 700 if state.hands[_YOU] else 250
            cue = self._bot(lambda: written(bot(view)) or _PASS, pause=pause)
        selection = self._selected()
        context |= {"cue": cue, "selection": selection, "hint": self._hint}
        context |= {"refusal": refusal(state, selection.hand), "no_pass": refusal(state, ())}
        return self._render("table.html", **context)

    def _selected(self) -> Selection:
        """What you have picked up. It lasts until your cards or their order change."""
        game = self._open_game()[1]
        held, rules = game.hand(game.players[_YOU]), game.round.rules
        if not self._selection or (self._selection.held, self._selection.rules) != (held, rules):
            self._selection = Selection(held, rules)
        return self._selection

    @move
    def _start(self) -> None:
        name = self._typed_name()
        count = whole(int(self._host.fields["bots"]), "bots", 1, _MOST_BOTS)
        others = [bot for bot in _BOT_NAMES if name_key(bot) != name_key(name)][:count]
        bots = dict.fromkeys(others, str(self._host.fields["level"]))
        self._deal_anew([name, *others], self._host.fields["rules"], bots)

    @move
    def _again(self) -> None:
        game = self._open_game()[1]
        self._deal_anew(list(game.players), game.rules, game.bots)

    def _deal_anew(self, players: list[str], rules: Rules | str, bots: dict[str, str]) -> None:
        game = Game(players, rules=rules, bots=bots, auto=False)
        self._begin(
            rules={
                "players": players,
                "bots": bots,
                "seed": game.seed,
                "rules": asdict(game.rules),
            },
            cards=[[str(card) for card in hand] for hand in game.round.hands],
        )

    @action
    def _toggle(self, place: int, card: str) -> None:
        # Cards may be picked up while the bots move, so this tap names its card, not its moment.
        selection = self._selected()
        if card in map(str, selection.held[place : place + 1]) and place >= 0:
            self._selection, self._hint = selection.toggled(place), None

    @action
    def _declare(self, place: int) -> None:
        card = Card(self._host.fields[f"rank{place}"], self._host.fields[f"suit{place}"])
        self._selection, self._hint = self._selected().declaring(place, card), None

    @move
    def _advise(self) -> None:
        self._hint = parse_played(self._on_your_turn().hint())
        self._selection = self._selected().of(self._hint)

    @move
    def _play(self) -> None:
        self._on_your_turn()
        if hand := self._selected().hand:
            self._make(written(hand))

    @move
    def _pass(self) -> None:
        self._on_your_turn()
        self._make(_PASS)
        self._selection = None

    def _on_your_turn(self) -> Game:
        game = self._open_game()[1]
        check_turn(game, game.players[_YOU])
        return game
