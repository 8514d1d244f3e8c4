"""The page that sets up a tournament, or changes its name, scheme, length and rules."""

import re
from collections.abc import Callable
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.club.competitions.competition import plan_of
from boerenstats.club.competitions.tournament import Tournament, floor_of
from boerenstats.competitions.scheme import COMMON, unfairness
from boerenstats.competitions.seating import MOST_SESSIONS, table_sizes
from boerenstats.scoring import RuleError
from boerenstats.scoring.names import clean_names, find_name
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_PLAYERS
from boerenstats.widgets.competition.scheme_form import SchemeForm
from boerenstats.widgets.rules_form import RulesForm
from boerenstats.widgets.screen import Fields, Host, Page, action

_SCHEMES = ("share", "places", "totals", "wins")
_REGULARS_SHOWN = 30


class TournamentSetupPage(Page):
    """Who plays, at what tables, and by which scheme and rules. `enter` opens it once saved."""

    template = "widgets/competition/tournament_setup.html"
    kept = ("form", "opened", "scheme.fields", "rules.fields")
    sizes = range(FEWEST_PLAYERS + 1, MOST_PLAYERS + 1)
    lengths = range(1, MOST_SESSIONS + 1)

    def __init__(
        self, host: Host, club: Club, tournament: Tournament | None, enter: Callable[[str], None]
    ) -> None:
        super().__init__(host)
        self._club, self.tournament, self._enter = club, tournament, enter
        self.known = club.players(retired=False)
        self.form: Fields = {"name": "", "names": "", "sessions": 3, "size": 5, "final": False}
        self.rules = RulesForm(tournament.rules if tournament else queries.usual_rules(club))
        self.scheme = SchemeForm(tournament.scheme if tournament else COMMON["share"], _SCHEMES)
        if tournament:
            self.form |= {"name": tournament.name, "sessions": len(plan_of(tournament).sessions)}
        self.opened = self.form | self.scheme.fields | {"rules": repr(self.rules.rules())}

    def context(self) -> dict[str, Any]:
        typed = self._typed_names()
        regulars = {name: bool(find_name(name, typed)) for name in self.known[:_REGULARS_SHOWN]}
        context: Fields = {"form": self.form, "regulars": regulars, "tables": (), "problem": None}
        context["colors"] = queries.colors_of(self._club, regulars)
        context["has_begun"] = self.tournament and floor_of(self.tournament).last_begun
        if self.tournament or not typed:
            return context
        try:
            size = int(self.form["size"])
            tables = table_sizes(len(clean_names(typed)), size)
            context |= {"tables": tables, "hands": self.rules.rules().hands(size)}
            return context | {"problem": unfairness(self.scheme.scheme(), tables)}
        except RuleError as problem:
            return context | {"tables": (), "problem": problem}

    @action
    def change(self, **chosen: str) -> None:
        self.form |= {name: self.host.fields[name] for name in self.form.keys() & self.host.fields}
        self.scheme.take(self.host.fields)
        self.rules.take(self.host.edited | chosen)

    @action
    def toggle(self, player: str) -> None:
        self.change()
        names = self._typed_names()
        others = [name for name in names if not find_name(name, [player])]
        self.form["names"] = "\n".join([*names, player] if others == names else others)

    @action
    def save(self) -> None:
        self.change()
        form, scheme, sessions = self.form, self.scheme.scheme(), int(self.form["sessions"])
        if tournament := self.tournament:
            rules = self.rules.rules()
            terms = {"name": form["name"], "scheme": scheme, "sessions": sessions, "rules": rules}
            changed = self.scheme.changed(form | {"rules": repr(rules)}, since=self.opened)
            tournament.edit(**{name: terms[name] for name in changed})
        else:
            sessions += form["final"] and sessions == 1  # a final needs a session before it
            players, rules, size = self._typed_names(), self.rules.rules(), int(form["size"])
            tournament = self._club.new_tournament(
                form["name"], players, rules, scheme, sessions, size
            )
            if form["final"]:
                tournament.reseat("final")
        self._enter(tournament.id)

    def _typed_names(self) -> list[str]:
        """A name on each line or between commas. One that the club knows may hold a comma."""
        names = []
        for line in self.form["names"].splitlines():
            names += [line] if find_name(line, self.known) else re.split("[,;\t]", line)
        return [name.strip() for name in names if name.strip()]
