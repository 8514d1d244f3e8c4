"""The Boerenbridge table: one person against bots."""

from typing import Any

from markupsafe import Markup

from boerenstats.play.boerenbridge.advisor import best_bid
from boerenstats.play.boerenbridge.bots import LEVELS
from boerenstats.play.boerenbridge.deal import as_dealt
from boerenstats.play.boerenbridge.match import scored
from boerenstats.play.boerenbridge.position import Move
from boerenstats.play.boerenbridge.practice import KIND, NEXT_ROUND, Practice
from boerenstats.play.store import SavedGame
from boerenstats.scoring import RuleError, Rules
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS, rules_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.widgets.cardroom.table import Table, table_stylesheet
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import Fields, Place, action, move, typed_number

_PAUSE, _PAUSE_AFTER_A_TRICK = 450, 1200  # ms
_FIRST_GAME: dict[str, Any] = {"players": [""] * 4, "level": "regular", "rules": {"max_cards": 7}}


class BoerenbridgeTable(Table[Practice]):
    """Boerenbridge against bots, with hints, and the advisor's view of your bid after a round."""

    _kind = KIND
    _css = table_stylesheet(
        "sheet.css",
        "cards/deal.css",
        "widgets/rules_form/rules.css",
        "widgets/cardroom/boerenbridge/boerenbridge.css",
    )
    _last_hint: tuple[str, Move | None, Markup] = ("", None, Markup())  # with its moment

    def _clear(self) -> None:
        self._form: Fields = {}  # the introduction's own fields, once that is drawn
        self._rules = RulesForm(Rules())
        self._wants_hint = False

    def _place(self) -> Place:
        return {"form": dict(self._form), "rules": dict(self._rules.fields)}

    def _return_to(self, place: Place) -> None:
        self._form = place["form"]
        self._rules.fields |= place["rules"]

    def _deal(self, saved: SavedGame) -> Practice:
        return Practice.dealt_in(saved)

    def _apply(self, game: Practice, move: str) -> Practice:
        return game.after(move)

    def _is_over(self, game: Practice) -> bool:
        return game.over

    def _draw_introduction(self, last: dict[str, Any], resumable: bool) -> Markup:
        if not self._form:
            last = last or _FIRST_GAME
            name = "" if last["players"][0] == self._words("cardroom.you") else last["players"][0]
            self._form = {"name": name, "level": last["level"], "players": len(last["players"])}
            self._rules = RulesForm(Rules(**last["rules"]))
        return self._render(
            "introduction.html",
            form=self._form,
            rules=self._rules,
            table_sizes=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
            levels=LEVELS,
            resumable=resumable,
        )

    def _draw_game(self, game: Practice) -> Markup:
        view, facts = game.view, ledger_of(scored(game.match)).facts
        context = {
            "game": game,
            "view": view,
            "names": game.names,
            "facts": facts,
            "rows": sheet_rows(facts),
            "rules": rules_in_words(game.match.rules),
        }
        if view.turn is None:
            review = self._host.later("review", self._moment(), lambda: self._review(game))
            held = as_dealt(game.deal)["hands"][view.seat]
            return self._render(
                "result.html",
                **context,
                review=review,
                held=held,
            )
        moment, hint = self._moment(), self._last_hint
        hinted, thought = hint[1:] if hint[0] == moment else (None, Markup())
        if view.turn != view.seat:
            pause = _PAUSE_AFTER_A_TRICK if view.plays and not view.trick else _PAUSE
            thought = self._bot(lambda: str(game.bot_move()), pause=pause)
        elif self._wants_hint and hinted is None:
            thought = self._host.later("hint", moment, lambda: self._find_hint(game, moment))
        return self._render(
            "table.html",
            **context,
            hinted=hinted,
            thought=thought,
        )

    def _find_hint(self, game: Practice, moment: str) -> Markup:
        """Think in the background, and then have the page ask to be drawn again."""
        advice = game.advice() if game.deal.bidding else None
        best = game.best_card() if advice is None else best_bid(advice)
        hint = self._render("hint.html", advice=advice, best=best)
        self._last_hint = moment, best, hint
        return self._render("hint_found.html")

    def _review(self, game: Practice) -> Markup:
        advice, own = game.advice(), game.deal.bids[game.view.seat]
        return self._render(
            "review.html",
            advice=advice,
            best=best_bid(advice),
            own=own,
        )

    @action
    def _change(self, **chosen: str) -> None:
        self._form |= self._host.fields
        self._rules.take(self._host.fields | chosen)

    @action
    def _start(self) -> None:
        self._change()
        form, rules = self._form, self._rules.rules()
        name = form["name"].strip() or self._words("cardroom.you")
        game = Practice.new(name, typed_number(form["players"]), form["level"], rules)
        self._begin(**game.to_save())

    @move
    def _bid(self, bid: int) -> None:
        self._make_own(str(bid))

    @move
    def _play(self, card: str) -> None:
        self._make_own(str(card))

    @move
    def _lay_down(self) -> None:
        """Play a forehead card, which the page must not name beforehand."""
        self._make_own("".join(map(str, self._open_game()[1].view.hand)))

    @move
    def _next_round(self) -> None:
        self._make(NEXT_ROUND)

    @move
    def _hint(self) -> None:
        self._wants_hint = True

    def _make_own(self, chosen: str) -> None:
        view = self._open_game()[1].view
        if view.turn not in (view.seat, None):
            raise RuleError("boerenbridge.wait_your_turn")
        self._make(chosen)
