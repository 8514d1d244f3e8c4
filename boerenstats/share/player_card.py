"""One player's figures, feats and charts in one picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from boerenstats import stats
from boerenstats.plots.style import colored, colors_of
from boerenstats.plots.theme import house_style
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.frame import conform
from boerenstats.scoring.totals_only import totals_only
from boerenstats.share import poster
from boerenstats.share.emblem import NO_EMBLEM, Emblem, emblem_in
from boerenstats.share.picture import Picture, picture_bytes, shown_or_saved
from boerenstats.share.poster import GREEN, MARGIN, QUIET, ROOM, Band, Pen
from boerenstats.share.saving import Place
from boerenstats.share.story import as_shown, occasion
from boerenstats.stats.anonymous import initials as initials_of
from boerenstats.stats.columns import chosen, hits, numbers, players_of, rows_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.wording import Style, figure, heading, interval
from boerenstats.text import Words

_TILES_ACROSS, _TILE_HEIGHT = 3, 62.0
_LABEL, _FIGURES = 84.0, 104.0  # the room on either side of a bar
_LATEST, _RIVALS, _HIGH_BID = 12, 6, 4  # how many are shown, and from which bid they go together


@documented
def player_card(
    rounds: Source,
    player: str,
    path: Place | None = None,
    *,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
) -> Picture | Path:
    """One player's figures, feats, latest games and rivals as one picture.

    Args:
        player: Their name.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.player_card(game, "Anna", "anna.png").name
        'anna.png'
    """
    make = _maker(colored(rounds_of(rounds), colors), player, initials, Words(language))
    return shown_or_saved(Picture(make), path)


def card_bytes(
    rounds: pd.DataFrame, player: str, format: str, *, initials: bool, words: Words
) -> bytes:
    """The contents of the file that `player_card` saves."""
    return picture_bytes(_maker(rounds, player, initials, words), format)


def _maker(rounds: pd.DataFrame, player: str, initials: bool, words: Words) -> Callable[[], Figure]:
    emblem = emblem_in(rounds, initials=initials)
    rounds, names = conform(rounds), players_of(rounds).cat.categories
    (name,) = names[chosen(names, [player])]
    if initials:
        rounds, name = as_shown(rounds, initials=True), initials_of(names)[name]
    return partial(card_figure, rounds, name, words, emblem)


@house_style()
def card_figure(
    rounds: pd.DataFrame, player: str, words: Words, emblem: Emblem = NO_EMBLEM
) -> Figure:
    """The card as a figure. `player` is spelt as the leaderboard has it."""
    board = stats.leaderboard(rounds)
    line = board.loc[[player]].to_dict("records")[0]
    own = rounds[rows_of(rounds, [player])]
    line["totals_only"] = (totals_only(own) & own["finished"]).sum()
    rank = words("share.rank", rank=board.index.tolist().index(player) + 1, count=len(board))
    bands = [
        poster.heading(
            " · ".join([emblem.name or words("share.game"), *occasion(own, words)]),
            player,
            words("share.too_few_games") if line["provisional"] else rank,
            emblem,
        ),
        _tiles(_figures(line, stats.ratings(rounds, players=[player]), words)),
    ]
    if feats := _feats(rounds, player, words):
        bands.append(poster.remarks(feats))
    colors, results = colors_of(rounds), stats.results(rounds)
    if len(places := results[results["player"] == player]["place"]) > 1:
        bands.append(_latest(places.tolist()[-_LATEST:], words))
    if made := _made_by_bid(own, colors[player], words):
        bands.append(_bars(words("share.made_by_bid"), made, words))
    rivals = stats.head_to_head(rounds, players=[player]).reset_index().nlargest(_RIVALS, "games")
    counts = rivals[["opponent", "wins", "games"]].itertuples(index=False)
    ahead = [_Bar(rival, wins, games, colors[rival]) for rival, wins, games in counts]
    if ahead:
        bands.append(_bars(words("share.ahead_of"), sorted(ahead, key=_share, reverse=True), words))
    return poster.poster([*bands, Band(10, lambda pen: None)])


class _Bar(NamedTuple):
    label: str
    times: int
    of: int
    color: str


def _share(bar: _Bar) -> float:
    return bar.times / bar.of


def _made_by_bid(own: pd.DataFrame, color: str, words: Words) -> list[_Bar]:
    made = pd.Series(hits(own)).groupby(np.minimum(numbers(own, "bid"), _HIGH_BID))
    return [
        _Bar(
            words(f"share.{'from_bid' if bid == _HIGH_BID else 'a_bid_of'}", bid=int(bid)),
            int(times),
            int(of),
            color,
        )
        for bid, times, of in made.agg(["sum", "count"]).itertuples()
        if of
    ]


def _bars(title: str, bars: list[_Bar], words: Words) -> Band:
    labels = [poster.fit(bar.label, _LABEL, 10.5) for bar in bars]
    left, wide = MARGIN + _LABEL + 6, ROOM - _LABEL - 6 - _FIGURES

    def draw(pen: Pen) -> None:
        pen.write(MARGIN, 16, title, 9.5, GREEN, weight="bold")
        y = 28.0
        for bar, label in zip(bars, labels, strict=True):
            middle, counts = y + label.height / 2, {"count": bar.times, "of": bar.of}
            pen.stack(MARGIN, y, [label])
            pen.fill(left, middle - 5, wide, 10, poster.WASH, corner=5)
            pen.fill(left, middle - 5, wide * _share(bar), 10, bar.color, corner=5)
            rate = words.percent(_share(bar))
            pen.write(left + wide + 38, middle, rate, 10.5, ha="right", weight="bold")
            pen.write(
                MARGIN + ROOM, middle, words("share.so_many_of", **counts), 8.5, QUIET, ha="right"
            )
            y += label.height + 6

    return Band(28 + poster.height_of(labels, 6), draw)


def _latest(places: list[int], words: Words) -> Band:
    step = ROOM / _LATEST

    def draw(pen: Pen) -> None:
        pen.write(MARGIN, 16, words("share.latest_games"), 9.5, GREEN, weight="bold")
        for at, place in enumerate(places):
            x, side = MARGIN + at * step, step - 4
            pen.fill(x, 28, side, side, poster.GOLD if place == 1 else poster.WASH, corner=side)
            pen.write(x + side / 2, 28.5 + side / 2, str(place), 11, ha="center", weight="bold")

    return Band(30 + step, draw)


def _figures(line: dict[Any, Any], rating: pd.DataFrame, words: Words) -> list[tuple[str, ...]]:
    """For each tile: what it is, the figure, and how sure or how much."""
    rated = rating[["rating", "low", "high"]].mean()  # of one row, or of none
    luck = words("share.by_luck", wins=figure(line["par_wins"], "decimal", words))
    bids = words("share.of_bids", count=int(line["bids"]), bids=words.number(line["bids"]))
    totals = words("totals.of_games", count=line["totals_only"]) if line["totals_only"] else ""
    tiles = {
        "games": (words.number(line["games"]), totals),
        "wins": (words.number(line["wins"]), luck),
        "mean_place": (figure(line["mean_place"], "decimal", words), ""),
        "beaten": _estimate(line["beaten"], line["low"], line["high"], "share", words),
        "hit_rate": (figure(line["hit_rate"], "share", words), bids),
        "rating": _estimate(rated["rating"], rated["low"], rated["high"], "change", words),
    }
    return [(heading(column, words), *texts) for column, texts in tiles.items()]


def _estimate(value: float, low: float, high: float, style: Style, words: Words) -> tuple[str, str]:
    return figure(value, style, words), interval(low, high, style, words)


def _tiles(tiles: list[tuple[str, ...]]) -> Band:
    def draw(pen: Pen) -> None:
        for number, (what, value, remark) in enumerate(tiles):
            row, column = divmod(number, _TILES_ACROSS)
            x, y = MARGIN + ROOM * (column + 0.5) / _TILES_ACROSS, 20 + row * _TILE_HEIGHT
            pen.write(x, y, what, 8.5, QUIET, ha="center")
            pen.write(x, y + 19, value, 19, ha="center", weight="bold")
            pen.write(x, y + 37, remark, 8, QUIET, ha="center")

    return Band(8 + len(tiles) / _TILES_ACROSS * _TILE_HEIGHT, draw)


def _feats(rounds: pd.DataFrame, player: str, words: Words) -> list[str]:
    """Sentences on the player's best game, longest run, nemesis and habits."""
    records = stats.records(rounds, players=[player])
    run = records[records.index.isin(["made_streak", "made_run"])].nlargest(1, "value")
    say = partial(stats.record_sentences, language=words.language)
    told = say(records[records.index == "best_game"])[:1] + say(run)
    rivals = stats.head_to_head(rounds, players=[player]).query("nemesis").reset_index()
    told += [
        words("share.nemesis", player=rival.opponent, losses=rival.losses, count=rival.games)
        for rival in rivals.itertuples()
    ]
    if np.isnan(hits(rounds)).all():
        return told
    habits = stats.habits(rounds, players=[player])
    sentences = stats.habit_sentences(habits, language=words.language) if len(habits) else []
    return told + [words("share.habit", sentence=sentence) for sentence in sentences]
