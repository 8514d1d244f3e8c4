"""What the Share form can be about: a game, an evening, a year, or a club's competition.

Each is a choice in a list, whose value is an id, a date, a year, or blank for all time.
"""

import datetime as dt
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import pandas as pd

from boerenstats import stats
from boerenstats.club.competitions.competition import Competition, Season, earlier_games, plan_of
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.competitions.scheme import Scheme
from boerenstats.competitions.sessions import contests_in
from boerenstats.share.evening_story import story_of_evening, story_of_tournament
from boerenstats.share.season_news import in_its_club
from boerenstats.share.story import Story
from boerenstats.stats.wording import short_date
from boerenstats.text import Words
from boerenstats.widgets.explorer.source import Source

Choices = list[tuple[str, str]]
_GAMES_LISTED = 200  # the latest


class Subjects:
    """The games and competitions of a source, as they are now."""

    def __init__(self, source: Source, words: Words) -> None:
        self.rounds, self._club, self._words = source.rounds, source.club, words

    @cached_property
    def _competitions(self) -> dict[str, Competition[Any]]:
        """By id, the newest first."""
        if (club := self._club) is None:
            return {}
        return {one: club.competition(one) for one in club.competitions()["competition"][::-1]}

    @cached_property
    def _tournament_of(self) -> dict[str, Competition[Any]]:
        return {game: one for one in self._competitions.values() for game in plan_of(one).games}

    @cached_property
    def competitions(self) -> Choices:
        """Those that have a finished game."""
        played = (one for one in self._competitions.values() if one.rounds["finished"].any())
        return [(one.id, one.name) for one in played]

    @property
    def years(self) -> Choices:
        """Those with games, the latest first."""
        years = sorted(self.rounds["date"].dt.year.dropna().unique().astype(int), reverse=True)
        return [(str(year), str(year)) for year in years]

    @property
    def contests(self) -> Choices:
        """The competitions and then the years, each with what it is: a season may be "2026" too."""
        if not self.competitions:
            return self.years
        named = [
            (one, "share.a_season" if self.is_season(one) else "share.a_tournament", name)
            for one, name in self.competitions
        ]
        named += [(year, "share.a_year", year) for year, _ in self.years]
        return [(choice, self._words(key, name=name)) for choice, key, name in named]

    def recaps(self) -> Iterator[tuple[str, str]]:
        """The latest games, and before them their tournament or their evening."""
        words, firsts = self._words, self.rounds.drop_duplicates("game")
        ordinary = firsts[firsts["finished"] & ~firsts["game"].isin(self._tournament_of)]
        finished = ordinary["date"].dt.date.value_counts().to_dict()
        of_a_day = ordinary.dropna(subset="date").set_index("game")["date"].dt.date
        numbers = of_a_day.groupby(of_a_day).cumcount()[of_a_day.duplicated(keep=False)] + 1
        unlisted = dict(self.competitions)
        latest = self.rounds[self.rounds["game"].isin(firsts["game"].tail(_GAMES_LISTED))]
        for game, rows in reversed(list(latest.groupby("game", sort=False))):
            day = rows["date"].iloc[0]
            when = short_date(day, words)
            if tournament := self._tournament_of.get(str(game)):
                if name := unlisted.pop(tournament.id, None):
                    yield tournament.id, f"{when} · {name}"
            elif pd.notna(day) and (count := finished.pop(day.date(), 0)) > 1:
                games = words("common.games", count=count)
                yield str(day.date()), words("review.whole_evening", date=when, games=games)
            if game in numbers:
                when += f" · {words('share.game_number', number=numbers[game])}"
            yield str(game), f"{when} · {', '.join(dict.fromkeys(rows['player']))}"

    def telling(self, choice: str, *, initials: bool) -> Story:
        """What there is to tell of one of the `recaps`."""
        rounds, words = self.rounds, self._words
        if isinstance(tournament := self._competitions.get(choice), Tournament):
            story = story_of_tournament(tournament, rounds, initials=initials, words=words)
        else:
            own = rounds[~rounds["game"].isin(self._tournament_of.keys() - {choice})]
            story = story_of_evening(own, rounds, initials=initials, words=words, game=choice)
        return in_its_club(story, rounds, initials=initials)

    def is_competition(self, choice: str | None) -> bool:
        """Whether this choice has a scheme of its own."""
        return choice in self._competitions

    def is_season(self, choice: str) -> bool:
        """Whether this choice is one of the club's seasons."""
        return isinstance(self._competitions.get(choice), Season)

    def may_be_over(self, choice: str) -> bool:
        """Whether only the user knows if all games of this season or year have been played."""
        if own := self._competitions.get(choice):
            return self.is_season(choice) and not own.finished
        return not _is_past(choice)

    def in_year(self, year: str) -> pd.DataFrame:
        """The rounds of a year, or of all time."""
        return stats.select(self.rounds, since=year or None, until=year or None)

    def has_season(self, year: str) -> bool:
        """Whether some games of a year, or of all time, are of one of the club's seasons."""
        played = set(self.in_year(year)["game"].unique())
        return any(not one.tables and played & set(one.games) for one in contests_in(self.rounds))

    def contest(self, choice: str, scheme: Scheme | None, *, over: bool) -> dict[str, Any]:
        """The `rounds`, `scheme` and `over` for a review or a report. A user may say it is over."""
        said = True if over and self.may_be_over(choice) else None
        if not choice:  # all time has no end of its own
            return {"rounds": self.rounds, "scheme": scheme, "over": over}
        if own := self._competitions.get(choice):
            return {"rounds": own.rounds, "scheme": None, "over": said}
        return {"rounds": self.in_year(choice), "scheme": scheme, "over": said}

    def history(self, choice: str) -> pd.DataFrame | None:
        """The games among which a report finds the year before."""
        return earlier_games(own) if (own := self._competitions.get(choice)) else self.rounds


def _is_past(year: str) -> bool:
    """Whether a choice is a year that has ended."""
    return year.isdecimal() and int(year) < dt.date.today().year
