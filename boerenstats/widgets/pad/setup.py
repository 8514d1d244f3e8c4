"""The page that starts a game: who plays, where they sit, and by which rules."""

from collections.abc import Callable, Sequence
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.scoring import Game, RuleError, Rules
from boerenstats.scoring.colors import table_colors
from boerenstats.scoring.names import clean_names, find_name
from boerenstats.scoring.rules import FEWEST_PLAYERS, check_table_size
from boerenstats.text import Message
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import Fields, Host, Page, action, move

REGULARS_SHOWN = 16
_NAMED_RULES = ("standard", "oh-hell", "wizard")


class SetupPage(Page):
    """A new game, filled in `like` another or with the latest rules. `score` opens it."""

    template = "widgets/pad/setup.html"
    kept = ("seats", "form", "_dealer", "rules.fields")

    def __init__(
        self, host: Host, club: Club, score: Callable[[Game], None], like: Game | None = None
    ) -> None:
        super().__init__(host)
        self.club, self._score = club, score
        self._games = queries.stamp(club).games
        self.known = club.players(retired=False)
        self.seats = queries.players_for_rematch(like) if like else []
        self.rules = RulesForm(like.rules if like else queries.usual_rules(club))
        self.form: Fields = {"name": "", "label": ""}
        self._dealer: str | None = None

    @property
    def dealer(self) -> str | None:
        """Who deals first: whoever was chosen, else the last to be seated."""
        return self._dealer if self._dealer in self.seats else next(reversed(self.seats), None)

    @property
    def has_games(self) -> bool:
        """Whether there are games to go back to."""
        return self._games > 0

    def follow(self) -> bool:
        """An import brings games, and players to choose from."""
        before, self._games = self._games, queries.stamp(self.club).games
        if self._games != before:
            self.known = self.club.players(retired=False)
        return self._games != before

    def context(self) -> dict[str, Any]:
        regulars = self.known[:REGULARS_SHOWN]
        offered = list(dict.fromkeys([*regulars, *self.seats]))
        context = {
            "form": self.form,
            "regulars": regulars,
            "offered": offered,
            "colors": table_colors(offered, self.club.colors()),
            "named_rules": [None] * self.has_games + list(_NAMED_RULES),
        }
        try:
            rules = self.rules.rules()
            hands = rules.hands(len(self.seats)) if len(self.seats) >= FEWEST_PLAYERS else ()
        except RuleError as problem:
            return context | {
                "hands": (),
                "problem": True,
                "summary": [problem],
                "chosen_rules": "",
            }
        is_ours = self.has_games and rules == queries.usual_rules(self.club)
        chosen = None if is_ours else rules.scoring.name or ""
        summary = _in_a_line(rules, hands) if hands else [Message("pad.needs_players")]
        return context | {
            "hands": hands,
            "problem": False,
            "summary": summary,
            "chosen_rules": chosen,
        }

    def keep_edits(self, edited: Fields) -> None:
        self.form |= {name: edited[name] for name in self.form.keys() & edited}
        self.rules.take(edited)

    @action
    def change(self, **chosen: str) -> None:
        self.rules.take(chosen)

    @action
    def play_by(self, name: str | None) -> None:
        """The club's own rules, or those with a scoring that has a name."""
        self.rules = RulesForm(queries.usual_rules(self.club))
        if name:
            self.rules.take({"scoring": name})

    @action
    def toggle(self, player: str) -> None:
        if player in self.seats:
            self.seats.remove(player)
        else:
            self._seat(player)

    @action
    def add(self) -> None:
        self._seat(self.form["name"])
        self.form["name"] = ""

    @action
    def shift(self, player: str) -> None:
        if player in self.seats:
            seat = self.seats.index(player)
            self.seats[seat - 1], self.seats[seat] = player, self.seats[seat - 1]

    @action
    def deals(self, player: str) -> None:
        self._dealer = player

    @move
    def start(self) -> None:
        if self.form["name"].strip():  # typed, and plainly meant to play
            self.add()
        rules, label = self.rules.rules(), self.form["label"]
        self._score(self.club.new_game(self.seats, rules, dealer=self.dealer, label=label))

    def _seat(self, name: str) -> None:
        seats = clean_names([*self.seats, find_name(name, self.known) or name])
        check_table_size(max(len(seats), FEWEST_PLAYERS))
        self.seats = list(seats)


def _in_a_line(rules: Rules, hands: Sequence[int]) -> list[Message]:
    """What a table wants to know before the first deal: the scoring, the length and the hook."""
    name = rules.scoring.name
    parts = [
        Message(f"rules_form.scoring_{name}" if name else "pad.own_scoring"),
        Message("common.rounds", count=len(hands)),
    ]
    return [*parts, Message("pad.with_hook")] if rules.hook else parts
