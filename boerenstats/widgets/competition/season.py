"""The page of a season: its table, its race, and what may yet happen or might have."""

from functools import partial
from typing import Any

from boerenstats import stats
from boerenstats.club.competitions.competition import Season, plan_of
from boerenstats.competitions.scheme import COMMON, scheme_in_words
from boerenstats.stats.competition_words import lines_of
from boerenstats.stats.competitions import Table
from boerenstats.stats.pace import games_to_expect
from boerenstats.stats.selecting import select, undated_left_out
from boerenstats.stats.wording import chance_in_words
from boerenstats.text import render
from boerenstats.widgets.competition.page import CompetitionPage
from boerenstats.widgets.screen import action, typed_number

_PODIUM = 3  # players who are named under another scheme


class SeasonPage(CompetitionPage[Season]):
    """A season's standings. Until the user says how many games are left, the pace is a guess."""

    template = "widgets/competition/season.html"

    def context(self) -> dict[str, Any]:
        context, plan = super().context(), plan_of(self.competition)
        table, later = self.table, self.host.later
        games = self.club.games().query("finished")
        choice: dict[str, Any] = {"since": plan.since, "until": plan.until, "label": plan.label}
        counted = int(table.evenings["games"].sum())
        said = self.competition.games_left
        left = games_to_expect(table, plan.until) if said is None else said
        is_open = self.lines and not context["finished"] and left is not None
        chances = partial(self._chances, table, left, is_guess=said is None)
        return context | {
            "plan": plan,
            "games": counted,
            "undated": undated_left_out(games, **choice),
            "apart": len(select(games, **choice)) - counted,
            "left": said,
            "guess": left if said is None else None,
            "chances": is_open and later("title", (self.stamp, left), chances),
            "others": self.lines and later("others", self.stamp, partial(self._others, table)),
        }

    @action
    def games_left(self) -> None:
        self.competition.edit(games_left=typed_number(self.host.fields["left"]))

    def _chances(self, table: Table, left: Any, *, is_guess: bool) -> str:
        words, rounds = self.host.words, table.games.rounds
        found = stats.title_chances(rounds, table.scheme, left, history=self.club.rounds())
        certain = None if is_guess else next(iter(found.index[found["certain"]]), None)
        settled = (certain is not None or not left) | (~found["possible"] & (not is_guess))
        shown = [
            (p, c, chance_in_words(c, words, settled=settled[str(p)]))
            for p, c in found["chance"].to_dict().items()
        ]
        template = "widgets/competition/chances.html"
        return render(
            template, words, chances=shown, colors=self.colors, certain=certain, left=left
        )

    def _others(self, table: Table) -> str:
        words, podiums = self.host.words, []
        for name, scheme in COMMON.items():
            lines = lines_of(Table(table.games.rounds, scheme), words)
            best = [line for line in lines if line.place and line.place <= _PODIUM]
            podiums.append((name, scheme_in_words(scheme, words), scheme == table.scheme, best))
        return render("widgets/competition/others.html", words, podiums=podiums, colors=self.colors)
