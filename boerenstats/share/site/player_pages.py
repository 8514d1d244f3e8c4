"""A page for each player."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from boerenstats.share.measures import Answer, answer, answer_for
from boerenstats.share.site.contents import Contents, ListedGame, Result
from boerenstats.share.site.page import Page
from boerenstats.stats import findings
from boerenstats.stats.feats import all_feats
from boerenstats.stats.findings.finding import Line
from boerenstats.stats.games import Games
from boerenstats.stats.guests import guests_in
from boerenstats.stats.recordbook import IN_POINTS, records_among
from boerenstats.stats.wording import figure, heading
from boerenstats.text import Words

_BEST = 5  # games
_PROUD_OF = {"best_round", "biggest_comeback", "biggest_win", "made_streak", "made_run"}
_PROUD_OF |= {"win_streak", "most_perfect", "perfect_game"}


class Placing(NamedTuple):
    """A player's place in a competition."""

    name: str
    path: str
    place: int
    over: bool


class _Records:
    """Everyone's personal records, of the kinds to be proud of."""

    def __init__(self, rounds: pd.DataFrame) -> None:
        self._games = games = Games(rounds)
        self._feats = {kind: feat for kind, feat in all_feats(games).items() if kind in _PROUD_OF}
        self._rules = dict(zip(games.about["game"], games.rules.fillna(""), strict=True))

    def rules_of(self, games: list[ListedGame]) -> list[str]:
        """The scoring rules of these games, the most played first."""
        return [rule for rule, _ in Counter(self._rules[game.id] for game in games).most_common()]

    def lines(self, player: str, rule: str, words: Words) -> list[Line]:
        """Of the records in points, only those under this rule."""
        table = records_among(self._games, self._feats, [player], perfect_games=1)
        counts = ~table.index.isin(IN_POINTS) | (table["scoring"].fillna("") == rule)
        return [line._replace(player=None) for line in findings.records(table[counts], words).lines]


def player_pages(site: Contents) -> Iterator[Page]:
    """The page of everyone who has played a round."""
    words, games, placings = site.words, defaultdict(list), defaultdict(list)
    for game in site.games.values():
        for player in game.players:
            games[player].append(game)
    for one in reversed(site.competitions):
        for name, place in one.table.standings["place"].dropna().items():
            placings[name].append(Placing(one.name, one.path, int(place), one.subject.over))
    board, guests = site.leaderboard.to_dict("index"), guests_in(site.rounds)
    rivals, changes = (answer(n, site.rounds, words, guests=True) for n in ("head_to_head", "form"))
    habits, records = site.answer("habits").finding.lines, _Records(site.rounds)
    for rank, (name, line) in enumerate(board.items(), 1):
        player = str(name)
        standing = words("share.rank", rank=rank, count=len(board))
        known = {
            "player": player,
            "standing": words("share.too_few_games") if line["provisional"] else standing,
            "figures": _figures(site, line),
            "placings": placings[player],
            "form": "" if line["provisional"] else _form(site, changes, player),
            "habits": [habit.detail for habit in habits if habit.player == player],
        }
        met = sorted({other for game in games[player] for other in game.players})
        marks = [game.mark for game in games[player]]
        made_from = known, marks, site.looks_of(met), sorted(guests)
        fill = partial(_fill, site, known, games[player], rivals, records)
        yield Page(site.players[player], "player.html", made_from, fill, met)


def _figures(site: Contents, line: dict[Any, Any]) -> dict[str, str]:
    words = site.words
    counts = {column: words.number(line[column]) for column in ("games", "wins")}
    shares = {c: figure(line[c], "share", words) for c in ("beaten", "hit_rate") if line[c] >= 0}
    return {heading(column, words): text for column, text in (counts | shares).items()}


def _form(site: Contents, changes: Answer, player: str) -> str:
    found = answer_for(player, changes, site.rounds, site.words)
    return "" if found.table.empty else found.finding.headline


def _fill(
    site: Contents,
    known: dict[str, Any],
    games: list[ListedGame],
    rivals: Answer,
    records: _Records,
) -> dict[str, Any]:
    player, words = known["player"], site.words
    own = site.rounds.take(np.concatenate([game.rows for game in games])).reset_index(drop=True)
    results = [(g, r) for g in reversed(games) for r in g.results if r.player == player]
    best = sorted(results, key=lambda pair: (-pair[1].total, pair[1].place))[:_BEST]
    rules = records.rules_of(games)
    return known | {
        "results": results,
        "best": [_best(site, game, result) for game, result in best],
        "nemesis": answer_for(player, rivals, site.rounds, words).finding,
        "bids": answer("accuracy", own, words, players=[player], by="bid").finding,
        "records": records.lines(player, rules[0], words),
        "other_rules": len(rules) > 1,
    }


def _best(site: Contents, game: ListedGame, result: Result) -> Line:
    words = site.words
    place = words("site.place_of", place=words.ordinal(result.place), count=len(game.results))
    return Line(game.day, place, words.number(result.total), game=game.id)
