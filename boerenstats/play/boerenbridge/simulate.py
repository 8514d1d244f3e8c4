"""Seasons that bots play, to try out house rules and to feed the charts."""

import datetime as dt
import random
from collections.abc import Iterable, Mapping

import pandas as pd

from boerenstats.play.boerenbridge.bots import Bot, bot
from boerenstats.play.boerenbridge.match import Match
from boerenstats.scoring import Rules
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.rules import FEWEST_PLAYERS
from boerenstats.scoring.validation import clean_date, whole
from boerenstats.text import Words, progress


def simulate(
    players: Mapping[str, str | Bot] | Iterable[str],
    rules: Rules | None = None,
    *,
    games: int = 10,
    per_game: int | None = None,
    start: dt.date | str | None = None,
    label: str | None = "simulated",
    seed: int = 0,
) -> pd.DataFrame:
    """The rounds frame of a season, played card by card.

    Args:
        players: Each name with a level, or with a bot of your own. In a list all are "regular".
        rules: The house rules; by default the standard ones.
        games: How many games are played.
        per_game: How many of the players get a seat in each game; by default all.
        start: The date of the first game. There is then one every week.
        label: That of every game.
        seed: It repeats the season, and deals the same cards under another scoring rule.

    >>> season = bs.play.simulate({"Anna": "regular", "Bram": "beginner"}, bs.Rules(max_cards=3))
    >>> season["game"].nunique(), len(season)
    (10, 60)
    """
    names, dice = clean_names(players), random.Random(seed)
    levels = players.values() if isinstance(players, Mapping) else ["regular"] * len(names)
    bots = {
        name: level if callable(level) else bot(level, seed=seed + index)
        for index, (name, level) in enumerate(zip(names, levels, strict=True))
    }
    seats = len(names)
    if per_game is not None:
        seats = whole(per_game, "per_game", FEWEST_PLAYERS, len(names))
    first_day, frames = clean_date(start), []
    for week in progress(range(whole(games, "games", 1)), Words()("boerenbridge.simulating")):
        day = first_day + dt.timedelta(weeks=week) if first_day else None
        seated, shuffle = dice.sample(names, seats), dice.getrandbits(64)
        match = Match.shuffled(seated, rules, seed=shuffle, date=day, label=label)
        while player := match.turn:
            match = match.after(bots[player](match.view(player)))
        frames.append(match.rounds)
    return pd.concat(frames, ignore_index=True)
