"""The page that sets up a season, or changes one."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from boerenstats.club import Club, queries
from boerenstats.club.competitions.competition import Season, plan_of
from boerenstats.competitions.scheme import COMMON, Scheme
from boerenstats.scoring import RuleError
from boerenstats.scoring.names import usual_spellings
from boerenstats.stats.selecting import select
from boerenstats.widgets.competition.scheme_form import SchemeForm
from boerenstats.widgets.screen import Fields, Host, Page, action

_YEARS = 6  # that are offered in one tap


class SeasonSetupPage(Page):
    """A name, dates or a label, and a scheme. `enter` opens the season once it is saved."""

    template = "widgets/competition/season_setup.html"
    kept = ("form", "opened", "scheme.fields")

    def __init__(
        self, host: Host, club: Club, season: Season | None, enter: Callable[[str], None]
    ) -> None:
        super().__init__(host)
        self._club, self.season, self._enter = club, season, enter
        self._games = club.games().query("finished")
        self.form: Fields = {"label": "", "tournaments": False}
        self.scheme = SchemeForm(season.scheme if season else Scheme(), COMMON)
        if season:
            plan = plan_of(season)
            known = {name: getattr(plan, name) for name in ("name", "since", "until", "label")}
            self.form = {name: str(value or "") for name, value in known.items()}
            self.form["tournaments"] = plan.tournaments
        else:
            self._take_year(dt.date.today().year)
        self.opened = self.form | self.scheme.fields

    def context(self) -> dict[str, Any]:
        form, this_year = self.form, dt.date.today().year
        years = {this_year, this_year + 1, *self._games["date"].dropna().dt.year}
        labels = set(usual_spellings(self._games["label"].dropna()).values())
        apart = () if form["tournaments"] else queries.tournament_games(self._club)
        counted = self._games[~self._games["game"].isin(apart)]
        try:
            games: int | None = len(select(counted, **self._choice()))
        except RuleError:
            games = None
        shown = {"years": sorted(years)[-_YEARS:], "labels": sorted(labels), "games": games}
        return shown | {"form": form}

    @action
    def change(self) -> None:
        self.form |= {name: self.host.fields[name] for name in self.form.keys() & self.host.fields}
        self.scheme.take(self.host.fields)

    @action
    def year(self, year: int) -> None:
        self.change()
        self._take_year(year)

    @action
    def save(self) -> None:
        self.change()
        terms: Fields = self.form | self._choice() | {"scheme": self.scheme.scheme()}
        if season := self.season:
            changed = self.scheme.changed(self.form, since=self.opened)
            season.edit(**{name: terms[name] for name in changed})
        else:
            season = self._club.new_season(**terms)
        self._enter(season.id)

    def _choice(self) -> dict[str, Any]:
        return {name: self.form[name] or None for name in ("since", "until", "label")}

    def _take_year(self, year: int) -> None:
        """A name that someone typed stays."""
        name = self.form.get("name", "").strip()
        self.form["name"] = str(year) if name.isdecimal() or not name else name
        self.form |= {"since": f"{year}-01-01", "until": f"{year}-12-31"}
