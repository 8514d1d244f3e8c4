"""Names made fit for posting in public."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

from boerenstats.competitions.sessions import contests_in, with_contests
from boerenstats.scoring.colors import colors_in, with_colors
from boerenstats.scoring.frame import COLUMNS, TEXT
from boerenstats.scoring.game_ids import is_home_made
from boerenstats.scoring.names import name_key
from boerenstats.stats.columns import players_of, typed
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of

_MOST_LETTERS = 3


@documented
def with_initials(rounds: Source, *, labels: bool = False) -> pd.DataFrame:
    """The same rounds, with initials for names. Players who share theirs get a number too.

    Any other text may name people as well. So each label becomes a number, a game's id in words
    becomes a code, and your own columns of text are left out.

    Args:
        labels: Keep the labels as they are.

    Returns:
        A rounds frame that is fit for posting in public.

    Example:
        >>> game = bs.Game(["Jan-Willem", "Anna", "Aad"], label="Anna's birthday")
        >>> game.record(bids=[1, 0, 0], tricks=[1, 0, 0])
        >>> bs.stats.with_initials(game)[["player", "label"]].to_numpy().tolist()
        [['JW', '#1'], ['A2', '#1'], ['A1', '#1']]
    """
    rounds = rounds_of(rounds)
    player = players_of(rounds).cat
    short, codes = initials(player.categories), player.codes.to_numpy()
    hidden = rounds.loc[:, [n in COLUMNS or _is_no_text(t) for n, t in rounds.dtypes.items()]]
    hidden = hidden.assign(player=player.categories.map(short).astype(TEXT).take(codes))
    if not _is_no_text(hidden.index.dtype):
        hidden = hidden.reset_index(drop=True)
    if "label" in rounds and not labels:
        written = typed(rounds, "label")
        hidden["label"] = written.map(label_numbers(written.dropna().unique())).astype(TEXT).array
    ids = {}
    if "game" in rounds:
        games = typed(rounds, "game")
        ids = {game: _code_for(game) for game in games.dropna().unique()}
        if any(game != code for game, code in ids.items()):
            hidden["game"] = games.map(ids).astype(TEXT).array
    hidden.attrs, colors = {}, colors_in(rounds)
    hidden = with_contests(hidden, (contest.unnamed(ids) for contest in contests_in(rounds)))
    return with_colors(hidden, {short[name]: colors[name] for name in short if name in colors})


def _is_no_text(dtype: Any) -> bool:
    return is_numeric_dtype(dtype) or getattr(dtype, "kind", None) in ("M", "m")


def _code_for(game: str) -> str:
    """An id that names nobody. The same game gets the same one in every frame."""
    has_words = is_home_made(game) and any(map(str.isalpha, game))
    return hashlib.sha256(game.encode()).hexdigest()[:16] if has_words else game


def text_with_initials(text: str, names: Iterable[str]) -> str:
    """A title with initials for these names, and for their first names.

    >>> text_with_initials("De beker van Annas jan van dam", ["Anna Bos", "Jan van Dam"])
    'De beker van ABs JVD'
    """
    short = initials(names)
    parts = {name.split()[0]: letters for name, letters in short.items()} | short
    for part in sorted(parts, key=len, reverse=True):
        pattern = rf"(?<!\w){re.escape(part)}(?=s?(?!\w))"
        text = parts[part].join(re.split(pattern, text, flags=re.IGNORECASE))
    return text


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
