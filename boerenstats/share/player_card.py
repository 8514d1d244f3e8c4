"""One player's figures, feats and charts in one picture."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from boerenstats import plots, stats
from boerenstats.files import save
from boerenstats.plots import picture
from boerenstats.plots.style import colored
from boerenstats.plots.theme import house_style
from boerenstats.scoring.colors import Colors
from boerenstats.scoring.frame import conform
from boerenstats.scoring.totals_only import totals_only
from boerenstats.share import poster
from boerenstats.share.poster import MARGIN, QUIET, ROOM, Band, Pen
from boerenstats.share.saving import Place, format_of
from boerenstats.share.story import as_shown, occasion
from boerenstats.stats.anonymous import initials as initials_of
from boerenstats.stats.columns import chosen, hits, players_of, rows_of
from boerenstats.stats.docstrings import documented
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.stats.wording import Style, figure, heading, interval
from boerenstats.text import Words

_TILES_ACROSS, _TILE_HEIGHT = 3, 62.0
_HISTORY_HEIGHT, _BID_HEIGHT = 220.0, 16.0  # of the chart of the form, and of a row for one bid


@documented
def player_card(
    rounds: Source,
    player: str,
    path: Place,
    *,
    colors: Colors = None,
    initials: bool = False,
    language: str | None = None,
) -> Path:
    """Save one player's figures, feats and charts as one picture.

    Args:
        player: Their name.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.share.player_card(game, "Anna", "anna.png").name
        'anna.png'
    """
    format = format_of(path, picture.MEDIA_TYPES)
    rounds = colored(rounds_of(rounds), colors)
    return save(path, card_bytes(rounds, player, format, initials=initials, words=Words(language)))


def card_bytes(
    rounds: pd.DataFrame, player: str, format: str, *, initials: bool, words: Words
) -> bytes:
    """The contents of the file that `player_card` saves."""
    rounds, names = conform(rounds), players_of(rounds).cat.categories
    (name,) = names[chosen(names, [player])]
    if initials:
        rounds, name = as_shown(rounds, initials=True), initials_of(names)[name]
    return poster.poster_bytes(partial(card_figure, rounds, name, words), format)


@house_style()
def card_figure(rounds: pd.DataFrame, player: str, words: Words) -> Figure:
    """The card as a figure. `player` is spelt as the leaderboard has it."""
    board = stats.leaderboard(rounds)
    line = board.loc[[player]].to_dict("records")[0]
    own = rounds[rows_of(rounds, [player])]
    line["totals_only"] = (totals_only(own) & own["finished"]).sum()
    rank = words("share.rank", rank=board.index.tolist().index(player) + 1, count=len(board))
    bands = [
        poster.heading(
            " · ".join([words("share.game"), *occasion(rounds, words)]),
            player,
            words("share.too_few_games") if line["provisional"] else rank,
        ),
        _tiles(_figures(line, stats.ratings(rounds, players=[player]), words)),
    ]
    if feats := _feats(rounds, player, words):
        bands.append(poster.remarks(feats))
    if line["games"] - line["totals_only"] > 1:
        course = partial(plots.form, rounds, players=[player], language=words.language)
        bands.append(poster.chart(course, _HISTORY_HEIGHT))
    if bids := own["bid"][~np.isnan(hits(own))].nunique():
        accuracy = partial(
            plots.bid_accuracy, rounds, by="bid", players=[player], language=words.language
        )
        bands.append(poster.chart(accuracy, poster.AROUND_CHART + _BID_HEIGHT * (bids + 1)))
    return poster.poster(bands)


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
    habits = stats.habit_sentences(stats.habits(rounds, players=[player]), language=words.language)
    return told + [words("share.habit", sentence=sentence) for sentence in habits]
