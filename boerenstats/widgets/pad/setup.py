"""The page that starts a game: who plays, where they sit, and by which rules."""

from typing import TYPE_CHECKING, Any

from boerenstats.club import Club, queries
from boerenstats.scoring import Game, RuleError, Rules, Scoring
from boerenstats.scoring.names import clean_names, find_name
from boerenstats.scoring.points import PRESETS, scoring_in_words
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_DECKS, SCHEDULES, check_table_size
from boerenstats.scoring.validation import TRUMPS
from boerenstats.widgets.pad import rules_form
from boerenstats.widgets.pad.page import Page
from boerenstats.widgets.screen import action, move

if TYPE_CHECKING:
    from boerenstats.widgets.pad.pad import ScorePad

REGULARS_SHOWN = 16
_EXAMPLES = ((0, 0), (2, 2), (2, 1), (1, 3))  # bid and tricks, out of _EXAMPLE_CARDS
_EXAMPLE_CARDS = 5


class SetupPage(Page):
    """A new game, with the rules of the last one filled in."""

    name = "setup"

    def __init__(self, pad: "ScorePad", club: Club, like: Game | None = None) -> None:
        super().__init__(pad)
        self.club, self.known = club, club.players()
        self.seats = like.players if like else []
        self._dealer: str | None = None
        self.club_size = queries.stamp(club).games
        like = like or queries.latest_scored(club)
        self.form = rules_form.fields_of(like.rules if like else Rules()) | {
            "name": "",
            "label": "",
        }

    @property
    def dealer(self) -> str | None:
        """Who deals first: whoever was chosen, else the last to be seated."""
        return self._dealer if self._dealer in self.seats else next(reversed(self.seats), None)

    def context(self) -> dict[str, Any]:
        preview: dict[str, Any] = {"sentences": [], "examples": [], "hands": (), "problem": None}
        try:
            scoring = rules_form.scoring_of(self.form)
            preview["sentences"] = scoring_in_words(scoring)
            preview["examples"] = [
                (bid, tricks, scoring.points(bid, tricks, cards=_EXAMPLE_CARDS))
                for bid, tricks in _EXAMPLES
            ]
            rules = rules_form.rules_of(self.form)
            if len(self.seats) >= FEWEST_PLAYERS:
                preview["hands"] = rules.hands(len(self.seats))
        except RuleError as problem:
            preview["problem"] = problem
        return preview | {
            "form": self.form,
            "regulars": self.known[:REGULARS_SHOWN],
            "scorings": (*PRESETS, rules_form.CUSTOM),
            "schedules": (*SCHEDULES, rules_form.LISTED),
            "switches": rules_form.SWITCHES,
            "trumps": TRUMPS,
            "most_decks": MOST_DECKS,
        }

    @action
    def change(self, **chosen: str) -> None:
        if self.form["scoring"] != rules_form.CUSTOM:  # a custom rule starts as the last preset
            self.form |= rules_form.scoring_fields(Scoring.parse(self.form["scoring"]))
        self.form |= self.pad._fields | chosen

    @action
    def toggle(self, player: str) -> None:
        self.change()
        if player in self.seats:
            self.seats.remove(player)
        else:
            self._seat(player)

    @action
    def add(self) -> None:
        self.change()
        self._seat(self.form["name"])
        self.form["name"] = ""

    @action
    def shift(self, player: str) -> None:
        self.change()
        if player in self.seats:
            seat = self.seats.index(player)
            self.seats[seat - 1], self.seats[seat] = player, self.seats[seat - 1]

    @action
    def deals(self, player: str) -> None:
        self.change()
        self._dealer = player

    @move
    def start(self) -> None:
        self.change()
        if self.form["name"].strip():  # typed, and plainly meant to play
            self.add()
        rules, label = rules_form.rules_of(self.form), self.form["label"]
        self.pad._score(self.club.new_game(self.seats, rules, dealer=self.dealer, label=label))

    def _seat(self, name: str) -> None:
        seats = clean_names([*self.seats, find_name(name, self.known) or name])
        check_table_size(max(len(seats), FEWEST_PLAYERS))
        self.seats = list(seats)
