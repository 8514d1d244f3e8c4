"""What there is to tell about one game: the result, and a few highlights that are true."""

from math import inf
from typing import NamedTuple

import pandas as pd

from boerenstats import stats
from boerenstats.plots.style import colored
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import conform
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import name_key
from boerenstats.scoring.validation import on_or_off
from boerenstats.share.saving import ShareError
from boerenstats.stats.anonymous import initials as initials_of
from boerenstats.stats.recordbook import feat_in_words
from boerenstats.stats.selecting import WhichGame, one_game, played_before, the_game
from boerenstats.text import Words, naming

_HIGHLIGHTS = 3  # at most; the last is never a record of the club
# What is worth telling, most telling first, with the lowest and highest value that make it so.
_FEATS = {
    "perfect_game": (3, inf),
    "biggest_comeback": (10, inf),
    "made_streak": (3, inf),
    "closest_finish": (1, inf),
    "best_round": (1, inf),
    "missed_streak": (3, inf),
    "worst_round": (-inf, -1),
}
_OF_THE_RESULT = ("perfect_game", "biggest_comeback", "closest_finish")  # need a finished game


def for_the_public(rounds: pd.DataFrame) -> pd.DataFrame:
    """The rounds with initials for names, and without labels, which may name people too."""
    return conform(stats.with_initials(rounds).drop(columns="label"))


def occasion(rounds: pd.DataFrame, words: Words) -> list[str]:
    """When these games were played and the label that they share, as far as there are such."""
    first, last, parts = rounds["date"].min(), rounds["date"].max(), []
    if pd.notna(first):
        period = words("share.period", first=first, last=last)
        parts.append(words.date(first) if first == last else period)
    labels = rounds["label"].fillna("").unique()
    return [*parts, labels[0]] if len(labels) == 1 and labels[0] else parts


class Standing(NamedTuple):
    """One player's result. Whoever left has no place."""

    place: int | None
    player: str
    total: int
    made: int
    bids: int


class Evening:
    """One `game` of `rounds`, by default the latest, held against `history` or those before it."""

    def __init__(
        self,
        rounds: pd.DataFrame,
        history: pd.DataFrame | None,
        *,
        initials: bool,
        words: Words,
        game: WhichGame = None,
    ) -> None:
        rows = the_game(one_game(colored(rounds), game))
        if rows.empty:
            raise ShareError("share.no_rounds")
        history, initials = rounds if history is None else history, on_or_off(initials, "initials")
        with naming("history"):
            conform(history, ["game"])
        if "game" in history and (history["game"].astype(str) == rows["game"].iloc[0]).any():
            history = played_before(history, rows)
        names = rows["player"].unique()
        shown = initials_of(names) if initials else dict(zip(names, names, strict=True))
        self._shown = {name_key(name): shown[name] for name in names}
        self._rows, self._history, self.words = rows, history, words
        self.rounds = for_the_public(rows) if initials else rows
        self.facts: Facts = next(facts_from(self.rounds))

    @property
    def occasion(self) -> str:
        """The game's name, date and label."""
        return " · ".join([self.words("share.game"), *occasion(self.rounds, self.words)])

    @property
    def headline(self) -> str:
        """Who won, as in "Anna wins"."""
        if winners := self.facts.winners:
            return self.words("pad.wins", count=len(winners), players=winners)
        return self.words("share.unfinished")

    @property
    def subline(self) -> str:
        """What follows the headline, as in "with 32 points after 4 rounds"."""
        rounds = self.words("common.rounds", count=len(self.facts.rounds))
        if not self.facts.winners:
            return self.words("share.standings_after", rounds=rounds)
        total = self.facts.totals[self.facts.winners[0]]
        points = self.words.number(total)
        return self.words("share.won_with", total=points, count=total, rounds=rounds)

    @property
    def standings(self) -> list[Standing]:
        """Everyone, best first."""
        facts = self.facts
        return [
            Standing(facts.places.get(player), player, facts.totals[player], *facts.hits(player))
            for player in facts.ranking
        ]

    def highlights(self) -> list[str]:
        """Records of the club that fell, and then this game's own feats."""
        counts = self.facts.status == "finished"
        broken = stats.new_records(self._rows, self._history).dropna(subset="previous")
        broken = self._renamed(broken[counts & ~broken.index.duplicated()]).head(_HIGHLIGHTS - 1)
        told = [
            self.words("share.new_record", sentence=sentence)
            for sentence in stats.record_sentences(broken, language=self.words.language)
        ]
        feats = self._renamed(stats.records(self._rows.assign(finished=True))).reset_index()
        spoken_for = set(broken.index) | (set() if counts else set(_OF_THE_RESULT))
        for record, span in _FEATS.items():
            worthy = feats[(feats["record"] == record) & feats["value"].between(*span)]
            if len(worthy) and record not in spoken_for:
                told.append(f"{feat_in_words(next(worthy.itertuples()), self.words)}.")
                spoken_for |= {"made_streak"} if record == "perfect_game" else set()
        return told[:_HIGHLIGHTS]

    def _renamed(self, records: pd.DataFrame) -> pd.DataFrame:
        """The records with each player's name as it is shown, however the history spells it."""
        shown = [self._shown[name_key(player)] for player in records["player"]]
        return records.assign(player=shown)
