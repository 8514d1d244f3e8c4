"""What the pad adds to the score: charts, chances, needs and records, all made in the background.

The statistics and matplotlib are imported there too, so that the keypad does not wait for them.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

import pandas as pd
from markupsafe import Markup

import boerenstats as bs
from boerenstats.club import Club, queries
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import frame_of
from boerenstats.scoring.game import ledger_of
from boerenstats.text import render
from boerenstats.widgets.screen import action

if TYPE_CHECKING:
    from boerenstats.share.evening import Evening
    from boerenstats.stats.chances import Forecaster
    from boerenstats.stats.recordbook import RecordBook
    from boerenstats.widgets.pad.pad import ScorePad

_CHART_INCHES = (5.0, 3.7)


class _Past:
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

    def __init__(self, pad: "ScorePad", club: Club | None) -> None:
        self._pad, self._club, self._words = pad, club, pad._words
        self._read: tuple[object, _Past] | None = None

    def parts(self, facts: Facts) -> dict[str, Markup]:
        """A place on the page for each part that applies now; the others are empty."""
        current, played = facts.current, bool(facts.rounds)
        deciding = current is not None and played and not facts.later
        jobs: dict[str, tuple[bool, Callable[[Facts], str]]] = {
            "needs": (deciding, self._needs),
            "chances": (current is not None, self._chances),
            "records": (played and facts.status != "abandoned", self._records),
            "progression": (played, partial(self._chart, "progression")),
            "accuracy": (played and current is None, partial(self._chart, "bid_accuracy")),
            "summary": (played and current is None, self._summary),
        }
        parts = dict.fromkeys(jobs, Markup())
        for name, (applies, job) in jobs.items():
            if applies:
                seen = facts if name == "needs" else facts.settled
                parts[name] = self._pad._later(name, seen, partial(job, facts))
        return parts

    @action
    def recap(self) -> None:
        from boerenstats.share.recap import recap_bytes, recap_name

        assert self._pad.game
        evening = self._evening(ledger_of(self._pad.game).facts)
        self._pad._download(recap_name(evening), recap_bytes(evening))

    def _evening(self, facts: Facts) -> "Evening":
        from boerenstats.share.evening import Evening

        return Evening(
            frame_of([facts]), self._past(facts).rounds, initials=False, words=self._words
        )

    def _past(self, facts: Facts) -> _Past:
        stamp = self._club and queries.stamp(self._club, without=facts.id)
        key = (facts.id, facts.date, stamp)
        if self._read is None or self._read[0] != key:
            self._read = key, _Past(self._club, facts)
        return self._read[1]

    def _chart(self, name: str, facts: Facts) -> str:
        from boerenstats.plots.picture import svg

        rounds = frame_of([facts])
        if name == "bid_accuracy" and rounds["hit"].isna().all():
            return ""
        draw = partial(getattr(bs.plots, name), rounds, language=self._words.language)
        return svg(draw, size=_CHART_INCHES)

    def _chances(self, facts: Facts) -> str:
        from boerenstats.stats.wording import chance_in_words

        chances = self._past(facts).forecaster.chances(
            frame_of([facts]), facts.contenders, facts.upcoming, scoring=facts.scoring
        )
        best_first = sorted(chances.items(), key=lambda chance: -chance[1])
        shown = [(player, c, chance_in_words(c, self._words)) for player, c in best_first]
        return render("widgets/pad/chances.html", self._words, chances=shown)

    def _needs(self, facts: Facts) -> str:
        from boerenstats.stats.last_round import bids_that_win

        current = facts.current
        assert current and current.cards
        ways = bids_that_win(
            facts.contenders,
            current.cards,
            facts.rules.scoring,
            hook=bool(current.hook),
            bids={e.player: e.bid for e in current.entries if e.bid is not None},
            trump=current.trump,
        )
        needs = [
            (entry, _bids_by_need(ways[ways["player"] == entry.player]))
            for entry in current.bidding_order
        ]
        return render("widgets/pad/needs.html", self._words, needs=needs)

    def _records(self, facts: Facts) -> str:
        broken = self._past(facts).book.broken(frame_of([facts]))
        fresh = broken[broken["fresh"]] if facts.current else broken
        sentences = bs.stats.record_sentences(fresh, language=self._words.language)
        return render("widgets/pad/records.html", self._words, sentences=sentences)

    def _summary(self, facts: Facts) -> str:
        from boerenstats.share.recap import summary_of

        return render(
            "widgets/pad/summary.html", self._words, text=summary_of(self._evening(facts))
        )


def _bids_by_need(ways: pd.DataFrame) -> dict[str, list[int]]:
    """One player's winning bids, by how much else has to go their way."""
    sure, made, alone = ways["sure"], ways["if_made"], ways["alone"]
    kinds = {
        "sure": sure & alone,
        "sure_of_tie": sure & ~alone,
        "possible": made & ~sure & alone,
        "tie": made & ~sure & ~alone,
        "by_missing": ~made,
    }
    return {kind: ways["bid"][these].tolist() for kind, these in kinds.items() if these.any()}
