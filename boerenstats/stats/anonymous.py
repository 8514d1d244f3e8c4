"""Names made fit for posting in public."""

import re
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from boerenstats.scoring.names import name_key
from boerenstats.stats.columns import players_of

_MOST_LETTERS = 3


def with_initials(rounds: pd.DataFrame) -> pd.DataFrame:
    """The same rounds, with initials for names. Players who share theirs get a number too.

    >>> game = bs.Game(["Jan-Willem", "Anna", "Aad"])
    >>> game.record(bids=[1, 0, 0], tricks=[1, 0, 0])
    >>> bs.stats.with_initials(game.rounds)["player"].tolist()
    ['JW', 'A2', 'A1']
    """
    player = players_of(rounds).cat
    short = player.categories.map(initials(player.categories)).astype("str")
    return rounds.assign(player=short.take(player.codes.to_numpy()))


def initials(names: Iterable[str]) -> dict[str, str]:
    """Each name with its initials, which differ from all the others' in whatever order."""
    letters = {name: _first_letters(name) for name in sorted(set(names), key=name_key)}
    sharing, seen = Counter(map(name_key, letters.values())), Counter[str]()
    for name, short in letters.items():
        if sharing[key := name_key(short)] > 1:
            seen[key] += 1
            letters[name] = f"{short}{seen[key]}"
    return letters


def _first_letters(name: str) -> str:
    words = (re.search(r"[^\W\d_]", word) for word in re.split(r"[\s.\-]+", name_key(name)))
    return "".join(found[0] for found in words if found)[:_MOST_LETTERS].upper() or name.strip()[:1]
