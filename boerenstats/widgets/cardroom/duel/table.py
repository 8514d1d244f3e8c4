"""The table of the duel."""

from typing import Any

from markupsafe import Markup

from boerenstats.play.cards import Card
from boerenstats.play.compiler import has_numba
from boerenstats.play.duel import Game
from boerenstats.play.duel.game import HIS_SEAT, plays_of, position_of
from boerenstats.play.duel.levels import LEVELS, choose
from boerenstats.play.duel.position import next_card
from boerenstats.scoring import RuleError
from boerenstats.widgets.cardroom.table import Table, table_stylesheet
from boerenstats.widgets.screen import Place, action, move


class DuelTable(Table[Game]):
    """You against Tharindu."""

    _css = table_stylesheet("widgets/cardroom/duel/duel.css")
    _kind, _levels = "duel", "duel."
    _viewed: Card | None = None
    _whole_hand = False

    def _clear(self) -> None:
        self._has_looked = False  # since the last card was laid

    def _place(self) -> Place:
        return super()._place() | {"whole_hand": self._whole_hand}

    def _return_to(self, place: Place) -> None:
        super()._return_to(place)
        self._whole_hand = bool(place["whole_hand"])

    def _draw_replay(self, game: Game) -> Markup:
        return self._render_replay(game=game, position=position_of(game), plays=plays_of(game))

    def _draw_introduction(self, last: dict[str, Any]) -> Markup:
        levels = [level for level in LEVELS if level != "perfect" or has_numba()]
        context = {"last": last, "resumable": self._resumable(), "levels": levels}
        return self._render("introduction.html", **context)

    def _draw_game(self, game: Game) -> Markup:
        position = position_of(game)
        context: dict[str, Any] = {"game": game, "position": position, "plays": plays_of(game)}
        if game.turn is None:
            review = self._host.later("review", self._moment(), lambda: self._review(game))
            chart = self._chart("duel", game.moves)
            return self._render("end.html", **context, review=review, chart=chart)
        cue = Markup()
        if position.turn == HIS_SEAT:
            pause = 350 if position.led or not context["plays"] else 900  # time to see the trick
            cue = self._bot(lambda: str(choose(position, game.level, game.seed)), pause=pause)
        shown = self._viewed if self._viewed in game.hand else None
        context |= {"cue": cue, "shown": shown, "whole_hand": self._whole_hand}
        return self._render("table.html", **context)

    def _review(self, game: Game) -> Markup:
        tricks = list(game.review().itertuples())
        return self._render("review.html", tricks=tricks)

    @move
    def _start(self) -> None:
        level, winner_leads = self._host.fields["level"], not self._host.fields["always_leads"]
        self._deal_anew(name=self._typed_name(), level=level, winner_leads=winner_leads)

    @move
    def _again(self) -> None:
        rules = self._own_game()[0].rules
        self._deal_anew(**{option: rules[option] for option in ("name", "level", "winner_leads")})

    def _deal_anew(self, **options: Any) -> None:
        game = Game(**options, auto=False)
        hands = [[str(card) for card in hand] for hand in position_of(game).hands]
        self._begin(rules=options | {"seed": game.seed}, cards=hands)
        self._viewed = None

    @action
    def _view(self) -> None:
        game = self._own_game()[1]
        led = game.led if game.legal_moves() and not self._has_looked else None
        self._viewed, self._has_looked = next_card(game.hand, self._viewed, led), True

    @action
    def _toggle_hand(self) -> None:
        self._whole_hand = not self._whole_hand

    @move
    def _play(self, card: str) -> None:
        if position_of(self._own_game()[1]).turn == HIS_SEAT:
            raise RuleError("duel.not_your_turn")
        self._make(str(Card.parse(card)))
