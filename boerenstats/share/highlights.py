"""The few things about a game or an evening that are worth a sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import inf

import pandas as pd

from boerenstats import stats
from boerenstats.scoring.frame import conform
from boerenstats.scoring.names import name_key
from boerenstats.stats.anonymous import initials as initials_of
from boerenstats.stats.recordbook import feat_in_words, some_names, together
from boerenstats.stats.selecting import played_before
from boerenstats.text import Words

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


def held_against(history: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    """The `history` for the records of these games: if it holds them, only what came before."""
    ids = conform(history, ["game"])
    own = ids[ids["game"].isin(rows["game"])]
    return played_before(history, own) if len(own) else history


def shown_names(names: Iterable[str], initials: bool) -> dict[str, str]:
    """How each player is shown, by their `name_key`, for the history may spell them otherwise."""
    shown = initials_of(names) if initials else {name: name for name in names}
    return {name_key(name): short for name, short in shown.items()}


def highlights_of(
    broken: pd.DataFrame | None,
    feats: pd.DataFrame,
    shown: Mapping[str, str],
    words: Words,
    titles: Mapping[str, str] | None = None,
) -> list[str]:
    """The records that were `broken`, and then the best `feats`, each after its game's title."""
    told, spoken_for = [], set[str]()
    if broken is not None:
        broken = together(_renamed(broken, shown)).head(_HIGHLIGHTS - 1)
        sentences = stats.record_sentences(broken, language=words.language)
        told = [words("share.new_record", sentence=sentence) for sentence in sentences]
        spoken_for = set(broken.index)
    feats = together(_renamed(feats, shown)).reset_index()
    for record, span in _FEATS.items():
        worthy = feats[(feats["record"] == record) & feats["value"].between(*span)]
        if len(worthy) and record not in spoken_for:
            told.append(_feat(worthy, words, titles))
            if record == "perfect_game":
                spoken_for.add("made_streak")
    return told[:_HIGHLIGHTS]


def _renamed(table: pd.DataFrame, shown: Mapping[str, str]) -> pd.DataFrame:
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
