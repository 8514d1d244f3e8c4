"""The table of Pusoy Dos."""

from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from boerenstats.play.cards import Card
from boerenstats.play.pusoy import Game, Rules
from boerenstats.play.pusoy.bots import BOTS
from boerenstats.play.pusoy.cards import Hand, parse_played, written
from boerenstats.play.pusoy.comparisons import kind_of
from boerenstats.play.pusoy.errors import MissingLowestCardError, WrongSizeError
from boerenstats.play.pusoy.game import check_turn, moves_of
from boerenstats.play.pusoy.round import refusal, view_of
from boerenstats.play.pusoy.rules import as_rules
from boerenstats.play.pusoy.selection import Selection
from boerenstats.play.saved import PASS
from boerenstats.scoring.names import name_key
from boerenstats.widgets.cardroom.pusoy.form import CHOICES, SWITCHES, fields_of, rules_in
from boerenstats.widgets.cardroom.table import Table, colors_of
from boerenstats.widgets.screen import Fields, Place, action, move

_BOT_NAMES = ("Luz", "Paolo", "Tala", "Ramon")
_MOST_BOTS = 3
_YOU = 0


class PusoyTable(Table[Game]):
    """You against one to three bots."""

    _kind, _levels = "pusoy", "pusoy."
    _selection: Selection | None = None

    def _clear(self) -> None:
        self._hint: Hand | None = None
        self._form: Fields = {}  # the introduction's fields, once that is drawn

    def _place(self) -> Place:
        return super()._place() | {"form": dict(self._form)}

    def _return_to(self, place: Place) -> None:
        super()._return_to(place)
        self._form = place["form"]

    def _draw_introduction(self, last: dict[str, Any]) -> Markup:
        if not self._form:
            self._form = {"name": "", "bots": _MOST_BOTS, "level": "expert"} | fields_of(Rules())
            if game := self._game:
                self._form |= fields_of(game.rules) | {"name": game.players[_YOU]}
                self._form |= {"bots": len(game.bots), "level": game.bots[game.players[-1]]}
        return self._render(
            "introduction.html",
            form=self._form,
            resumable=self._resumable(),
            choices=CHOICES | {"level": list(BOTS), "bots": range(1, _MOST_BOTS + 1)},
            switches=SWITCHES,
        )

    def _draw_replay(self, game: Game) -> Markup:
        return self._render_game("replay.html", game, moves=moves_of(game), kind_of=kind_of)

    def _draw_review(self, game: Game) -> Markup:
        chart = self._chart("pusoy", game.moves, colors=colors_of(game.players))
        return self._render_game("review.html", game, chart=chart)

    def _draw_game(self, game: Game) -> Markup:
        state = game.round
        context: dict[str, Any] = {"moves": moves_of(game), "kind_of": kind_of}
        if game.turn is None:
            return self._render_game("end.html", game, **context)
        cue = Markup()
        if game.turn in game.bots:
            bot, view = BOTS[game.bots[game.turn]], view_of(state)
            pause = 700 if state.hands[_YOU] else 250
            cue = self._bot(lambda: written(bot(view)) or PASS, pause=pause)
        selection = self._selected()
        context |= {"cue": cue, "selection": selection, "hint": self._hint}
        refused = refusal(state, selection.hand)
        context |= {"refusal": refused, "no_pass": refusal(state, ())}
        context["lacks_lowest"] = isinstance(refused, MissingLowestCardError)
        context["other_size"] = isinstance(refused, WrongSizeError)
        return self._render_game("table.html", game, **context)

    def _selected(self) -> Selection:
        """What you have picked up. It lasts until your cards or their order change."""
        game = self._own_game()[1]
        held, rules = game.hand(game.players[_YOU]), game.round.rules
        if not self._selection or (self._selection.held, self._selection.rules) != (held, rules):
            self._selection = Selection(held, rules)
        return self._selection

    @action
    def _change(self) -> None:
        """Take in the fields. Another preset sets all the rules anew."""
        preset = self._form.get("rules")
        self._form |= self._host.fields
        if self._form["rules"] != preset:
            self._form |= fields_of(as_rules(self._form["rules"]))

    @move
    def _start(self) -> None:
        self._change()
        name = self._typed_name()
        count = int(self._form["bots"])
        others = [bot for bot in _BOT_NAMES if name_key(bot) != name_key(name)][:count]
        bots = dict.fromkeys(others, str(self._form["level"]))
        self._deal_anew([name, *others], rules_in(self._form), bots)

    @move
    def _again(self) -> None:
        game = self._own_game()[1]
        self._deal_anew(list(game.players), game.rules, game.bots)

    def _deal_anew(self, players: list[str], rules: Rules, bots: dict[str, str]) -> None:
        game = Game(players, rules=rules, bots=bots, auto=False)
        self._selection = None
        options = {"players": players, "bots": bots, "seed": game.seed, "rules": asdict(game.rules)}
        self._begin(rules=options, cards=[list(map(str, hand)) for hand in game.round.hands])

    @action
    def _toggle(self, place: int, card: str) -> None:
        # Cards may be picked up while the bots move, so this tap names its card, not its moment.
        selection = self._selected()
        if card in map(str, selection.held[place : place + 1]):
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
        self._make(PASS)
        self._selection = None

    def _on_your_turn(self) -> Game:
        game = self._own_game()[1]
        check_turn(game, game.players[_YOU])
        return game
