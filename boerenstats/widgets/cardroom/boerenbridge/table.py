"""The Boerenbridge table: one person against bots."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from markupsafe import Markup

from boerenstats.files import StorageError
from boerenstats.play.boerenbridge.bots import LEVELS
from boerenstats.play.boerenbridge.match import scored
from boerenstats.play.boerenbridge.practice import KIND, NEXT_ROUND, Practice
from boerenstats.play.boerenbridge.reasons import Comparison, compared
from boerenstats.play.compiler import has_numba
from boerenstats.play.saved import replayed
from boerenstats.scoring import RuleError, Rules
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.names import name_key
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS, largest_hand, rules_in_words
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.widgets.cardroom.boerenbridge.coach import Coach, Round, completed
from boerenstats.widgets.cardroom.table import Table, table_stylesheet
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import Fields, Place, action, move, typed_number

_PAUSE, _PAUSE_AFTER_A_TRICK = 450, 1200  # ms
_MOST_GAMES = 10  # in the chart of the points lost: each has to be reviewed first
_USUAL_HAND = 7
_FIRST_GAME: dict[str, Any] = {
    "players": [""] * 4,
    "level": "regular",
    "rules": {"max_cards": _USUAL_HAND},
}


class BoerenbridgeTable(Table[Practice]):
    """Boerenbridge against bots, with hints, and a coach after each round and game."""

    _kind, _levels = KIND, "boerenbridge.level_"
    _css = table_stylesheet("sheet.css", "widgets/rules_form/rules.css")
    _last_hint: tuple[str, Comparison | None] = ("", None)  # with its moment

    def _clear(self) -> None:
        self._form: Fields = {}  # the introduction's own fields, once that is drawn
        self._rules = RulesForm(Rules(), table=False)
        self._wants_hint = False
        self._earlier: list[Round] | None = None

    @cached_property
    def _coach(self) -> Coach:
        return Coach()

    def _place(self) -> Place:
        return super()._place() | {"form": dict(self._form), "rules": dict(self._rules.fields)}

    def _return_to(self, place: Place) -> None:
        super()._return_to(place)
        self._form = place["form"]
        self._rules.fields |= place["rules"]

    def _revealed(self) -> int:
        saved, game = self._own_game()
        if game.deal.turn is None:
            return len(saved.moves)
        return max(game.moves_before(game.round) - 1, 0)

    def _draw_introduction(self, last: dict[str, Any]) -> Markup:
        if not self._form:
            last = last or _FIRST_GAME
            name = "" if last["players"][0] == self._words("cardroom.you") else last["players"][0]
            self._form = {"name": name, "level": last["level"], "players": len(last["players"])}
            self._rules = RulesForm(Rules(**last["rules"]), table=False)
        return self._render(
            "introduction.html",
            form=self._form,
            rules=self._rules,
            table_sizes=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
            levels=LEVELS if has_numba() else ["beginner"],
            resumable=self._resumable(),
        )

    def _draw_game(self, game: Practice) -> Markup:
        view, facts = game.view, ledger_of(scored(game.match)).facts
        context = {
            "view": view,
            "facts": facts,
            "rows": sheet_rows(facts),
            "rules": rules_in_words(game.match.rules),
        }
        if game.over:
            return self._render_game("end.html", game, **context)
        if view.turn is None:
            one = Round(game, game.round)
            work = self._study([one])
            # The dearest mistake, or else the bid.
            lesson = None if work else (self._coach.worst([one]) or self._coach.lessons(one))[0]
            return self._render_game("table.html", game, **context, work=work, lesson=lesson)
        moment, thought = self._moment(), Markup()
        hint = self._last_hint[1] if self._last_hint[0] == moment else None
        if view.turn != view.seat:
            pause = _PAUSE_AFTER_A_TRICK if view.plays and not view.trick else _PAUSE
            thought = self._bot(lambda: str(game.bot_move()), pause=pause)
        elif self._wants_hint and hint is None:
            thought = self._host.later("hint", moment, lambda: self._find_hint(game, moment))
        return self._render_game("table.html", game, **context, hint=hint, thought=thought)

    def _draw_review(self, game: Practice) -> Markup:
        rounds, coach = completed(game), self._coach
        if work := self._study(rounds):
            return self._render_game("review.html", game, work=work, split=None)
        moves, earlier = coach.frame(rounds), self._earlier_rounds()
        split, work, trend = self._chart("points_split", moves), self._study(earlier), None
        if earlier and not work:
            trend = self._chart("points_lost", coach.frame(earlier + rounds))
        context = {"moves": moves, "lessons": coach.worst(rounds), "split": split, "trend": trend}
        return self._render_game("review.html", game, work=work, **context)

    def _draw_replay(self, game: Practice) -> Markup:
        rounds = completed(self._own_game()[1])
        shown = rounds[game.round - 1]
        work = self._study([shown])
        lessons = () if work else self._coach.lessons(shown)
        lesson = next((lesson for lesson in lessons if lesson.step == self._step), None)
        context = {"rounds": len(rounds), "lesson": lesson, "work": work}
        return self._render_game("replay.html", game, **context)

    def _study(self, rounds: list[Round]) -> tuple[int, int, Markup] | None:
        """While any lack a review: how many have one, of how many, and a slot to make the next."""
        if not (pending := self._coach.pending(rounds)):
            return None
        if not has_numba():
            return 0, 0, Markup("<p>{}</p>").format(self._words("cardroom.no_numba"))

        def job() -> Markup:
            self._coach.study(pending[0])
            return self._cue("redraw", after=hash(pending[0].key) % 10**9)

        slot = self._host.later("coach", pending[0].key, job)
        return len(rounds) - len(pending), len(rounds), slot

    def _earlier_rounds(self) -> list[Round]:
        """Those of this person's last games before this one, oldest first."""
        if self._earlier is None:
            (own, game), games = self._own_game(), list[list[Round]]()
            for saved in self._store.games(KIND):
                with suppress(StorageError, LookupError, TypeError):  # the list tells of these
                    is_theirs = name_key(saved.rules["players"][0]) == name_key(game.players[0])
                    if is_theirs and saved.id < own.id and len(games) + 1 < _MOST_GAMES:
                        games += filter(None, [completed(replayed(saved))])
            self._earlier = [one for rounds in reversed(games) for one in rounds]
        return self._earlier

    def _find_hint(self, game: Practice, moment: str) -> Markup:
        """Think in the background, and then have the page ask to be drawn again."""
        self._last_hint = moment, compared(game.view)
        return self._cue("hint")

    @action
    def _redraw(self, after: int) -> None:
        """Show what the coach has found. `after` makes each of these cues a new one to the page."""

    @action
    def _skip_to_round(self) -> None:
        game = self._own_game()[1]
        number = int(self._host.fields["round"])
        self._skip(game.moves_before(number) - self._step)

    @action
    def _change(self, **chosen: str) -> None:
        before = self._form.get("players")  # none, if the game has begun since
        self._form |= self._host.fields
        self._rules.take(self._host.fields | chosen)
        if before and (players := int(self._form["players"])) != int(before):
            self._fit_hand(int(before), players)

    def _fit_hand(self, before: int, players: int) -> None:
        """Shrink the largest hand to what this table can be dealt, or let it grow back."""
        deck = Rules(decks=int(self._rules.fields["decks"]))
        cards = typed_number(str(self._rules.fields["max_cards"]))
        if isinstance(cards, int):
            wanted = max(cards, _USUAL_HAND) if cards == largest_hand(deck, before) else cards
            self._rules.fields["max_cards"] = min(wanted, largest_hand(deck, players))

    @move
    def _start(self) -> None:
        self._change()
        form, rules = self._form, self._rules.rules()
        game = Practice.new(self._typed_name(), int(form["players"]), form["level"], rules)
        self._begin(**game.to_save())

    @move
    def _again(self) -> None:
        last = self._own_game()[1]
        game = Practice.new(last.players[0], len(last.players), last.level, last.match.rules)
        self._begin(**game.to_save())

    @move
    def _bid(self, bid: int) -> None:
        self._make_own(str(bid))

    @move
    def _play(self, card: str) -> None:
        self._make_own(card)

    @move
    def _lay_down(self) -> None:
        """Play a forehead card, which the page must not name beforehand."""
        self._make_own("".join(map(str, self._own_game()[1].view.hand)))

    @move
    def _next_round(self) -> None:
        self._make(NEXT_ROUND)

    @move
    def _hint(self) -> None:
        self._wants_hint, self._aside = True, ""

    def _make_own(self, chosen: str) -> None:
        view = self._own_game()[1].view
        if view.turn not in (view.seat, None):
            raise RuleError("boerenbridge.wait_your_turn")
        self._make(chosen)
