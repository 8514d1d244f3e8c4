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
from boerenstats.widgets.cardroom.table import Table, colors_of
from boerenstats.widgets.screen import action, move


class DuelTable(Table[Game]):
    """You against Tharindu."""

    _kind, _levels = "duel", "duel."
    _viewed: Card | None = None

    def _clear(self) -> None:
        self._has_looked = False  # since the last card was laid

    def _draw_replay(self, game: Game) -> Markup:
        return self._render_duel("replay.html", game)

    def _draw_introduction(self, last: dict[str, Any]) -> Markup:
        levels = [level for level in LEVELS if level != "perfect" or has_numba()]
        context = {"last": last, "resumable": self._resumable(), "levels": levels}
        return self._render("introduction.html", **context)

    def _draw_game(self, game: Game) -> Markup:
        if game.turn is None:
            return self._render_duel("end.html", game)
        position, cue = position_of(game), Markup()
        if position.turn == HIS_SEAT:
            pause = 350 if position.led or not plays_of(game) else 1000  # time to see the trick
            cue = self._bot(lambda: str(choose(position, game.level, game.seed)), pause=pause)
        shown = self._viewed if self._viewed in game.hand else None
        taken = plays_of(game)[: 2 * sum(position.tricks)][-2:]
        return self._render_duel("table.html", game, cue=cue, shown=shown, taken=taken)

    def _draw_review(self, game: Game) -> Markup:
        def slips() -> Markup:
            return self._render("slips.html", tricks=list(game.review().itertuples()))

        review = self._host.later("review", self._moment(), slips)
        chart = self._chart("duel", game.moves, colors=colors_of(game.players))
        return self._render_duel("review.html", game, review=review, chart=chart)

    def _render_duel(self, template: str, game: Game, **context: object) -> Markup:
        position, plays = position_of(game), plays_of(game)
        trick = plays[-1:] if position.led else plays[-2:]  # it stays until the next card is led
        return self._render_game(template, game, position=position, trick=trick, **context)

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

    @move
    def _play(self, card: str) -> None:
        if position_of(self._own_game()[1]).turn == HIS_SEAT:
            raise RuleError("duel.not_your_turn")
        self._make(str(Card.parse(card)))
