"""What the pad adds to the score: charts, chances, needs and records, all made in the background.

The statistics and matplotlib are imported there too, so that the keypad does not wait for them.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from boerenstats.club import Club, queries
from boerenstats.scoring.colors import with_colors
from boerenstats.scoring.dealing import trump_by_rule
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.game import Game, ledger_of
from boerenstats.text import render
from boerenstats.widgets.screen import Host

if TYPE_CHECKING:
    from boerenstats.share.evening import Evening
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

    @cached_property
    def forecaster(self) -> "Forecaster":
        from boerenstats.stats.chances import Forecaster

        return Forecaster(self.rounds)

    @cached_property
    def book(self) -> "RecordBook":
        from boerenstats.stats.recordbook import RecordBook

        return RecordBook(self.rounds)


class Insights:
    """The slow parts of the scoring page."""

    def __init__(self, host: Host, club: Club | None) -> None:
        self._host, self._club, self._words = host, club, host.words
        self._colors: dict[str, str] = {}
        self._read: tuple[object, _History] | None = None

    def parts(self, game: Game) -> dict[str, Markup]:
        """A place on the page for each part that applies now; the others are empty."""
        facts, self._colors = ledger_of(game).facts, ledger_of(game).colors
        current, played = facts.current, bool(facts.rounds)
        # Neither the chances nor the needs allow for a rival who sits the last round out.
        all_play = current and (facts.later or len(facts.contenders) == len(current.entries))
        jobs: dict[str, tuple[object, Callable[[Facts], str]]] = {
            "needs": (all_play and played and not facts.later, self._needs),
            "chances": (all_play, self._chances),
            "records": (played and facts.status != "abandoned", self._records),
            "progression": (played, partial(self._chart, "progression")),
            "accuracy": (played and current is None, partial(self._chart, "bid_accuracy")),
            "summary": (played and current is None, self._summary),
        }
        parts = dict.fromkeys(jobs, Markup())
        for name, (applies, job) in jobs.items():
            if applies:
                seen = facts if name == "needs" else (facts.settled, self._colors)
                parts[name] = self._host.later(name, seen, partial(job, facts))
        return parts

    def recap(self, facts: Facts) -> tuple[str, bytes]:
        """The file name and contents of a game's picture."""
        from boerenstats.share.recap import recap_bytes, recap_name

        evening = self._evening(facts)
        return recap_name(evening), recap_bytes(evening)

    def _evening(self, facts: Facts) -> "Evening":
        from boerenstats.share.evening import Evening

        rounds = with_colors(frame_of([facts]), self._colors)
        return Evening(rounds, self._history(facts).rounds, initials=False, words=self._words)

    def _history(self, facts: Facts) -> _History:
        stamp = self._club and queries.stamp(self._club, without=facts.id)
        key = (facts.id, facts.date, stamp)
        if self._read is None or self._read[0] != key:
            self._read = key, _History(self._club, facts)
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
        from boerenstats.stats import record_sentences

        broken = self._history(facts).book.broken(frame_of([facts]))
        fresh = broken[broken["fresh"]] if facts.current else broken
        sentences = record_sentences(fresh, language=self._words.language)
        return render("widgets/pad/records.html", self._words, sentences=sentences)

    def _summary(self, facts: Facts) -> str:
        from boerenstats.share.recap import summary_of

        return render("summary.html", self._words, text=summary_of(self._evening(facts)))
