"""Names made fit for posting in public."""

import re
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from boerenstats.scoring.colors import colors_in, with_colors
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import name_key
from boerenstats.scoring.validation import on_or_off
from boerenstats.stats.columns import players_of, typed

_MOST_LETTERS = 3


def with_initials(rounds: pd.DataFrame, *, labels: bool = True) -> pd.DataFrame:
    """The same rounds, with initials for names. Players who share theirs get a number too.

    Labels may name people as well, so `labels=False` puts a number in the place of each.

    >>> game = bs.Game(["Jan-Willem", "Anna", "Aad"])
    >>> game.record(bids=[1, 0, 0], tricks=[1, 0, 0])
    >>> bs.stats.with_initials(game.rounds)["player"].tolist()
    ['JW', 'A2', 'A1']
    """
    player = players_of(rounds).cat
    short, codes = initials(player.categories), player.codes.to_numpy()
    hidden = rounds.assign(player=player.categories.map(short).astype(TEXT).take(codes))
    if not on_or_off(labels, "labels"):
        written = typed(rounds, "label")
        hidden["label"] = written.map(label_numbers(written.dropna().unique())).astype(TEXT).array
    colors = colors_in(rounds)
    return with_colors(hidden, {short[name]: colors[name] for name in short if name in colors})


def label_numbers(labels: Iterable[str]) -> dict[str, str]:
    """Each label with "#1", "#2" and so on, in alphabetical order."""
    keys = {label: name_key(label) for label in labels}
    numbers = {key: f"#{number}" for number, key in enumerate(sorted(set(keys.values())), 1)}
    return {label: numbers[key] for label, key in keys.items()}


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
