"""What the pad adds to the score: charts, chances, needs and records, all made in the background.

The statistics and matplotlib are imported there too, so that the keypad does not wait for them.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

import pandas as pd
from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.club.competitions.competition import Season
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.scoring.colors import colors_in, with_colors
from boerenstats.scoring.dealing import trump_by_rule
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.game import Game, ledger_of
from boerenstats.text import render
from boerenstats.widgets.screen import Host

if TYPE_CHECKING:
    from boerenstats.share.story import Story
    from boerenstats.stats.chances import Forecaster
    from boerenstats.stats.recordbook import RecordBook

_CHART_INCHES = (5.0, 3.7)


class _History:
    """A club's other games, read once for all the rounds of a game."""

    def __init__(self, club: Club | None, facts: Facts) -> None:
        from boerenstats.stats.selecting import apart_from, played_before

        everything = club.rounds() if club else frame_of([])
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
        self._looks_back = looks_back
        self._host, self._club, self._words = host, club, host.words
        self._colors: dict[str, str] = {}
        self._read: tuple[object, _History] | None = None

    def parts(self, game: Game) -> dict[str, Markup]:
        """A place on the page for each part that applies now; the others are empty."""
        facts, self._colors = ledger_of(game).facts, ledger_of(game).colors
        current, played = facts.current, bool(facts.rounds)
        has_chart = played and not facts.totals_only
        jobs: dict[str, tuple[object, Callable[[Facts], str]]] = {
            "needs": (current and played and not facts.later, self._needs),
            "chances": (current, self._chances),
            "records": (self._looks_back and played and facts.status != "abandoned", self._records),
            "progression": (has_chart, partial(self._chart, "progression")),
            "accuracy": (has_chart and current is None, partial(self._chart, "bid_accuracy")),
            "summary": (played and current is None, self._summary),
            "competitions": (facts.status == "finished", self._standings),
        }
        parts = dict.fromkeys(jobs, Markup())
        results = self._club and current is None and queries.results_stamp(self._club)
        for name, (applies, job) in jobs.items():
            if applies:
                seen = facts if name == "needs" else (facts.settled, self._colors)
                others = name in ("summary", "competitions") and results  # another table may end
                parts[name] = self._host.later(name, (seen, others), partial(job, facts))
        return parts

    def recap(self, facts: Facts) -> tuple[str, bytes]:
        """The file name and contents of the picture of a game, or of its evening."""
        from boerenstats.share.recap import recap_name
        from boerenstats.share.story_picture import story_bytes

        evening = self._evening(facts)
        return recap_name(evening), story_bytes(evening)

    def _evening(self, facts: Facts) -> "Story":
        from boerenstats.share.evening_story import story_of_evening, story_of_tournament

        rounds, history = with_colors(frame_of([facts]), self._colors), self._history(facts)
        tell = partial(story_of_evening, history=history.rounds, initials=False, words=self._words)
        if facts.status != "finished":
            return tell(rounds)
        for one in self._competitions_with(facts):
            if isinstance(one, Tournament):
                return story_of_tournament(one, history.rounds, initials=False, words=self._words)
        return tell(history.evening_with(rounds))

    def _competitions_with(self, facts: Facts) -> list[Season | Tournament]:
        return queries.competitions_with(self._club, facts.id) if self._club else []

    def _standings(self, facts: Facts) -> str:
        from boerenstats.widgets.pad.competitions import what_it_did

        return "".join(
            what_it_did(facts, one, self._words) for one in self._competitions_with(facts)
        )

    def _history(self, facts: Facts) -> _History:
        club = self._club if self._looks_back else None
        key = (facts.id, facts.date, club and queries.stamp(club, without=facts.id))
        if self._read is None or self._read[0] != key:
            self._read = key, _History(club, facts)
        return self._read[1]

    def _chart(self, name: str, facts: Facts) -> str:
        import boerenstats.plots as plots
        from boerenstats.plots.picture import svg

        rounds = with_colors(frame_of([facts]), self._colors)
        if name == "bid_accuracy" and rounds["hit"].isna().all():
            return ""
        draw = partial(getattr(plots, name), rounds, language=self._words.language)
        return svg(draw, size=_CHART_INCHES)

    def _chances(self, facts: Facts) -> str:
        from boerenstats.stats.wording import chance_in_words

        assert facts.current
        trumps = [
            trump_by_rule(facts, facts.current.number + n) for n in range(len(facts.upcoming))
        ]
        chances = self._history(facts).forecaster.chances(
            frame_of([facts]),
            facts.contenders,
            facts.upcoming,
            scoring=facts.scoring,
            trumps=trumps,
            resting=facts.resting,
        )
        best_first = sorted(chances.items(), key=lambda chance: -chance[1])
        shown = [(player, c, chance_in_words(c, self._words)) for player, c in best_first]
        return render("widgets/pad/chances.html", self._words, chances=shown, facts=facts)

    def _needs(self, facts: Facts) -> str:
        from boerenstats.stats.last_round import needs

        if facts.has_extras:
            return Markup('<p class="bs-quiet">{}</p>').format(self._words("pad.no_needs"))
        return render("widgets/pad/needs.html", self._words, needs=needs(facts))

    def _records(self, facts: Facts) -> str:
        from boerenstats.stats.recordbook import record_sentences, together

        broken = self._history(facts).book.broken(frame_of([facts]))
        broken = broken.dropna(subset="previous")  # in a first game every round would be news
        fresh = broken[broken["fresh"]] if facts.current else broken
        sentences = record_sentences(together(fresh), language=self._words.language)
        return render("widgets/pad/records.html", self._words, sentences=sentences)

    def _summary(self, facts: Facts) -> str:
        from boerenstats.share.recap import summary_of

        return render("summary.html", self._words, text=summary_of(self._evening(facts)))
