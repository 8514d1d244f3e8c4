"""What the pad adds to the score: charts, chances, needs and records, all made in the background.

The statistics and matplotlib are imported there too, so that the keypad does not wait for them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import pandas as pd
from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.competitions.competition import Season
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.scoring.colors import colors_in, table_colors, with_colors
from boerenstats.scoring.dealing import trump_by_rule
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.game import Game, ledger_of
from boerenstats.text import Words, render
from boerenstats.widgets.reading import Latest, rounds_of, rounds_stamp
from boerenstats.widgets.screen import Host

if TYPE_CHECKING:
    from boerenstats.share.story import Story
    from boerenstats.stats.chances import Forecaster
    from boerenstats.stats.recordbook import RecordBook

_CHART_INCHES = (4.4, 3.8)


class _History:
    """A club's other games, read once for all the rounds and all the pages of a game."""

    def __init__(self, club: Club | None, facts: Facts) -> None:
        from boerenstats.stats.selecting import apart_from, played_before

        everything = rounds_of(club) if club else frame_of([])
        looking_back = facts.current is None and (everything["game"] == facts.id).any()
        self.rounds = (played_before if looking_back else apart_from)(everything, frame_of([facts]))
        apart = everything["game"].isin(queries.tournament_games(club) if club else ())
        self._same_date = everything[
            ~apart & (everything["date"] == pd.Timestamp(facts.date or pd.NaT))
        ]

    def evening_with(self, game: pd.DataFrame) -> pd.DataFrame:
        """The games of that date that are of no tournament, with this one as it is now."""
        ids = self._same_date["game"]
        own = ids.isin(game["game"])
        later = own.cummax() & ~own
        rounds = pd.concat([self._same_date[~own & ~later], game, self._same_date[later]])
        return with_colors(rounds, colors_in(self._same_date) | colors_in(game))

    @cached_property
    def forecaster(self) -> "Forecaster":
        from boerenstats.stats.chances import Forecaster

        return Forecaster(self.rounds)

    @cached_property
    def book(self) -> "RecordBook":
        from boerenstats.stats.recordbook import RecordBook

        return RecordBook(self.rounds)


class Insights:
    """The slow parts of the scoring page.

    Unless it `looks_back`, it has no records, and chances without the club's other games. A
    tournament's tables would each read those again after every tap of the others.
    """

    def __init__(self, host: Host, club: Club | None, *, looks_back: bool = True) -> None:
        self._host, self._club, self._looks_back = host, club, looks_back

    def parts(self, game: Game) -> dict[str, Markup]:
        """A place on the page for each part that applies now; the others are empty."""
        study = self._study(game)
        facts = study.facts
        current, played = facts.current, bool(facts.rounds)
        has_chart = played and not facts.totals_only
        jobs: dict[str, tuple[object, Callable[[], str]]] = {
            "needs": (current and played and not facts.later, study.needs),
            "chances": (current, study.chances),
            "records": (self._looks_back and played and facts.status != "abandoned", study.records),
            "progression": (has_chart, partial(study.chart, "progression")),
            "accuracy": (has_chart and current is None, partial(study.chart, "bid_accuracy")),
            "summary": (played and current is None, study.summary),
            "competitions": (facts.status == "finished", study.standings),
        }
        parts = dict.fromkeys(jobs, Markup())
        results = self._club and current is None and queries.results_stamp(self._club)
        for name, (applies, job) in jobs.items():
            if applies:
                follows_bids = name in ("needs", "chances") and not facts.later
                seen = (facts if follows_bids else facts.settled, study.colors)
                others = name in ("summary", "competitions") and results  # another table may end
                apart = partial(self._host.serving.apart, job)
                parts[name] = self._host.later(name, (seen, others), apart)
        return parts

    def recap(self, game: Game) -> tuple[str, bytes]:
        """The file name and contents of the picture of a game, or of its evening."""
        name, contents = self._host.serving.apart(self._study(game).recap)
        return name, contents

    def _study(self, game: Game) -> "_Study":
        ledger, language = ledger_of(game), self._host.words.language
        return _Study(ledger.facts, ledger.colors, self._club, self._looks_back, language)


_histories: Latest[_History] = Latest()


@dataclass(frozen=True)
class _Study:
    """The making of each part. It holds only values, so that another process can do it."""

    facts: Facts
    colors: dict[str, str]
    club: Club | None
    looks_back: bool
    language: str

    @property
    def words(self) -> Words:
        return Words(self.language, for_players=True)

    def recap(self) -> tuple[str, bytes]:
        from boerenstats.share.recap import recap_name
        from boerenstats.share.story_picture import story_bytes

        evening = self._evening()
        return recap_name(evening), story_bytes(evening)

    def _evening(self) -> "Story":
        from boerenstats.share.season_news import in_its_club

        story = self._story()
        return in_its_club(story, rounds_of(self.club), initials=False) if self.club else story

    def _story(self) -> "Story":
        from boerenstats.share.evening_story import story_of_evening, story_of_tournament

        rounds, history = with_colors(frame_of([self.facts]), self.colors), self._history()
        tell = partial(story_of_evening, history=history.rounds, initials=False, words=self.words)
        if self.facts.status != "finished":
            return tell(rounds)
        for one in self._competitions_with():
            if isinstance(one, Tournament):
                return story_of_tournament(one, history.rounds, initials=False, words=self.words)
        return tell(history.evening_with(rounds))

    def _competitions_with(self) -> list[Season | Tournament]:
        return queries.competitions_with(self.club, self.facts.id) if self.club else []

    def standings(self) -> str:
        from boerenstats.widgets.pad.competitions import what_it_did

        return "".join(
            what_it_did(self.facts, one, self.words) for one in self._competitions_with()
        )

    def _history(self) -> _History:
        club, facts = self.club, self.facts
        if club is None or not self.looks_back:
            return _History(None, facts)
        key = facts.id, facts.date, facts.current is None, rounds_stamp(club, without=facts.id)
        return _histories.get(key, partial(_History, club, facts))

    def chart(self, name: str) -> str:
        import boerenstats.plots as plots
        from boerenstats.plots.picture import svg

        rounds = with_colors(frame_of([self.facts]), self.colors)
        if name == "bid_accuracy" and rounds["hit"].isna().all():
            return ""
        draw = partial(getattr(plots, name), rounds, language=self.language)
        return svg(draw, size=_CHART_INCHES)

    def chances(self) -> str:
        from boerenstats.stats.wording import chance_in_words

        assert self.facts.current
        trumps = [
            trump_by_rule(self.facts, self.facts.current.number + n)
            for n in range(len(self.facts.upcoming))
        ]
        chances = self._history().forecaster.chances(
            frame_of([self.facts]),
            self.facts.contenders,
            self.facts.upcoming,
            scoring=self.facts.scoring,
            trumps=trumps,
            resting=self.facts.resting,
        )
        out = [player for player, ways in self._needs().items() if not ways]
        left = {player: chance for player, chance in chances.items() if player not in out}
        in_all = sum(left.values())
        left = {player: c / in_all if in_all else 1 / len(left) for player, c in left.items()}
        best_first = sorted((left | dict.fromkeys(out, 0.0)).items(), key=lambda one: -one[1])
        shown = [
            (player, c, chance_in_words(c, self.words, settled=player in out or len(left) == 1))
            for player, c in best_first
        ]
        colors = table_colors(self.facts.seats, self.colors)
        return render(
            "widgets/pad/chances.html", self.words, chances=shown, facts=self.facts, colors=colors
        )

    def _needs(self) -> dict[str, dict[str, list[int]]]:
        """Each player's winning bids, where those can be told: in the last round."""
        from boerenstats.stats.last_round import needs

        facts = self.facts
        return needs(facts) if facts.rounds and not (facts.later or facts.has_extras) else {}

    def needs(self) -> str:
        if self.facts.has_extras:
            return Markup('<p class="bs-quiet">{}</p>').format(self.words("pad.no_needs"))
        return render("widgets/pad/needs.html", self.words, needs=self._needs())

    def records(self) -> str:
        from boerenstats.stats.recordbook import record_sentences, together

        broken = self._history().book.broken(frame_of([self.facts]))
        broken = broken.dropna(subset="previous")  # in a first game every round would be news
        fresh = broken[broken["fresh"]] if self.facts.current else broken
        sentences = record_sentences(together(fresh), language=self.language)
        return render("widgets/pad/records.html", self.words, sentences=sentences)

    def summary(self) -> str:
        from boerenstats.share.recap import summary_of

        return render("summary.html", self.words, text=summary_of(self._evening()))
