"""What there is to tell about one game: the result, and a few highlights that are true."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import inf
from typing import NamedTuple

import pandas as pd

from boerenstats import stats
from boerenstats.competitions.sessions import tournament_with
from boerenstats.plots.style import colored
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import conform
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import name_key
from boerenstats.scoring.validation import on_or_off
from boerenstats.share.saving import ShareError
from boerenstats.stats.anonymous import initials as initials_of
from boerenstats.stats.competitions import Table
from boerenstats.stats.recordbook import feat_in_words, some_names, together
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
    """The rounds with initials for names, and without labels. They keep their ids, never shown."""
    ids = conform(rounds, ["game"])["game"].array
    return conform(stats.with_initials(rounds).assign(game=ids, label=None))


def occasion(rounds: pd.DataFrame, words: Words) -> list[str]:
    """When these games were played and the label that they share, as far as there are such."""
    first, last, parts = rounds["date"].min(), rounds["date"].max(), []
    if pd.notna(first):
        period = words("share.period", first=first, last=last)
        parts.append(words.date(first) if first == last else period)
    labels = rounds["label"].fillna("").unique()
    return [*parts, labels[0]] if len(labels) == 1 and labels[0] else parts


def held_against(history: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """The `history` for the records of these games: if it holds them, only what came before."""
    with naming("history"):
        ids = conform(history, ["game"])
    own = ids[ids["game"].isin(rows["game"])]
    return played_before(history, own) if len(own) else history


def shown_names(names: Iterable[str], initials: bool) -> dict[str, str]:
    """How each player is shown, by their `name_key`, for the history may spell them otherwise."""
    shown = initials_of(names) if initials else {name: name for name in names}
    return {name_key(name): short for name, short in shown.items()}


def highlights_of(
    broken: pd.DataFrame,
    feats: pd.DataFrame,
    shown: Mapping[str, str],
    words: Words,
    titles: Mapping[str, str] | None = None,
) -> list[str]:
    """The records that were `broken`, and then the best `feats`, each after its game's title."""
    broken, feats = (together(_as_shown(table, shown)) for table in (broken, feats))
    broken = broken.head(_HIGHLIGHTS - 1)
    told = [
        words("share.new_record", sentence=sentence)
        for sentence in stats.record_sentences(broken, language=words.language)
    ]
    spoken_for, feats = set(broken.index), feats.reset_index()
    for record, span in _FEATS.items():
        worthy = feats[(feats["record"] == record) & feats["value"].between(*span)]
        if len(worthy) and record not in spoken_for:
            told.append(_feat(worthy, words, titles))
            spoken_for |= {"made_streak"} if record == "perfect_game" else set()
    return told[:_HIGHLIGHTS]


def _as_shown(table: pd.DataFrame, shown: Mapping[str, str]) -> pd.DataFrame:
    def show(players: Iterable[str]) -> tuple[str, ...]:
        return tuple(shown[name_key(player)] for player in players)

    return table.assign(player=show(table["player"]), equalled_by=table["equalled_by"].map(show))


def _feat(lines: pd.DataFrame, words: Words, titles: Mapping[str, str] | None) -> str:
    """One kind of feat in a sentence. Of perfect games there may be a line for each game."""
    if len(lines) > 1 and lines["record"].iloc[0] == "perfect_game":
        counts = Counter(player for players in lines["player"] for player in players)
        names = [
            words("share.times", player=player, count=count) if count > 1 else player
            for player, count in counts.most_common()
        ]
        return words("share.perfect_games", players=some_names(names, words))
    feat = f"{feat_in_words(next(lines.itertuples()), words)}."
    return f"{titles[lines['game'].iloc[0]]}: {feat}" if titles else feat


def not_counted(unfinished: int, words: Words) -> list[str]:
    """A sentence about an evening's unfinished games, if there are any."""
    return [words("share.not_counted", count=unfinished)] if unfinished else []


def _champions(rounds: pd.DataFrame, game: str) -> list[str] | None:
    """Who have the title, if this is a tournament's final. Nobody, if it lacks games here."""
    own = tournament_with(rounds, game)
    if own is None or not any(final for one, _, _, final in own.tables if one == game):
        return None
    rows = own.rows_in(rounds)
    return Table(rows, own.scheme).leaders if set(own.games) <= set(rows["game"]) else []


class Standing(NamedTuple):
    """One player's result. Whoever left by half-way has no place."""

    place: int | None
    player: str
    total: int
    made: int
    bids: int


class Evening:
    """One `game` of `rounds`, by default the latest, held against `history` or those before it.

    So many `unfinished` games were played beside it.
    """

    def __init__(
        self,
        rounds: pd.DataFrame,
        history: pd.DataFrame | None,
        *,
        initials: bool,
        words: Words,
        game: WhichGame = None,
        unfinished: int = 0,
    ) -> None:
        rows = the_game(one_game(colored(rounds), game))
        if rows.empty:
            raise ShareError("share.no_rounds")
        initials = on_or_off(initials, "initials")
        history = held_against(rounds if history is None else history, rows)
        self._shown = shown_names(rows["player"].unique(), initials)
        self._rows, self._history, self.words = rows, history, words
        self.rounds = for_the_public(rows) if initials else rows
        self.facts: Facts = next(facts_from(self.rounds))
        self.date, self._unfinished = self.facts.date, unfinished
        winners = self.facts.winners
        champions = _champions(rounds, rows["game"].iloc[0]) if len(winners) > 1 else None
        self._tie_was_broken = champions is not None and len(champions) < len(winners)
        self._champions = [self._shown[name_key(player)] for player in champions or ()]

    @property
    def occasion(self) -> str:
        """The game's name, date and label."""
        return " · ".join([self.words("share.game"), *occasion(self.rounds, self.words)])

    @property
    def headline(self) -> str:
        """Who won, as in "Anna wins"."""
        if self._tie_was_broken:
            first = self._champions or self.facts.winners
            key = "review.champion" if self._champions else "share.level_in_final"
            return self.words(key, count=len(first), players=first)
        if winners := self.facts.winners:
            return self.words("pad.wins", count=len(winners), players=winners)
        return self.words("share.unfinished")

    @property
    def subline(self) -> str:
        """What follows the headline, as in "with 32 points after 4 rounds"."""
        facts, rounds = self.facts, self.words.say(self.facts.extent)
        if not facts.winners:
            return (
                rounds if facts.totals_only else self.words("share.standings_after", rounds=rounds)
            )
        total = facts.totals[facts.winners[0]]
        if self._tie_was_broken and self._champions:
            level = [player for player in facts.winners if player not in self._champions]
            return self.words("share.ahead_before", total=self.words.number(total), players=level)
        key = "share.won_with_total" if facts.totals_only else "share.won_with"
        return self.words(key, total=self.words.number(total), count=total, rounds=rounds)

    @property
    def notes(self) -> list[str]:
        """What the recap leaves out."""
        notes = [self.words("totals.note")] * self.facts.totals_only
        if self._tie_was_broken and not self._champions:
            notes.append(self.words("review.final_tied"))
        return notes + not_counted(self._unfinished, self.words)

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
        broken = stats.new_records(self._rows, self._history).dropna(subset="previous")
        feats = stats.records(self._rows.assign(finished=True))
        if self.facts.status != "finished":
            broken, feats = broken.iloc[:0], feats[~feats.index.isin(_OF_THE_RESULT)]
        return highlights_of(broken, feats, self._shown, self.words)
