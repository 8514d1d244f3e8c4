"""What the site may show of a club, and where. No page sees anything of the club but this."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from boerenstats import stats
from boerenstats.competitions.sessions import Contest, contests_in, with_contests
from boerenstats.plots.style import colored, colors_of
from boerenstats.scoring.frame import conform, in_playing_order
from boerenstats.share.emblem import emblem_in
from boerenstats.share.measures import Answer, answer
from boerenstats.share.site.addresses import addresses, code
from boerenstats.share.site.chart import LineChart, race_chart
from boerenstats.share.subject import Subject, subject_of
from boerenstats.stats.competitions import Table
from boerenstats.stats.findings.finding import Line
from boerenstats.stats.wording import short_date
from boerenstats.text import Words


class Result(NamedTuple):
    """How one player ended a finished game."""

    player: str
    place: int
    total: int


class ListedGame(NamedTuple):
    """A game as a list shows it."""

    id: str
    path: str
    day: str  # in words
    year: int | None
    label: str | None
    players: list[str]
    results: list[Result]  # best first
    digest: str  # of its rows
    rows: range  # in `Contents.rounds`

    @property
    def mark(self) -> tuple[str, str]:
        """What changes whenever the game or its address does."""
        return self.path, self.digest


@dataclass
class Competition:
    """A season or a tournament; for a club without seasons, also each year."""

    name: str
    path: str
    subject: Subject
    colors: dict[str, str] = field(repr=False)
    words: Words = field(repr=False)

    @property
    def is_tournament(self) -> bool:
        """Whether it has sessions and tables."""
        return bool(self.subject.own and self.subject.own.tables)

    @cached_property
    def games(self) -> list[str]:
        """The ids of its games."""
        return list(self.subject.rounds["game"].unique())

    @cached_property
    def table(self) -> Table:
        """Its standings."""
        return Table(self.subject.rounds, self.subject.scheme)

    @cached_property
    def race(self) -> LineChart | None:
        """Its chart, which the home page may show too."""
        return race_chart(self.table, self.colors, self.words)


class Contents:
    """A club's `rounds` in playing order, and its `players`, `games` and `competitions`.

    With `initials` all names are gone from here on, so that no page can let one slip.
    """

    def __init__(self, rounds: pd.DataFrame, words: Words, *, initials: bool) -> None:
        self.words, self.emblem = words, emblem_in(rounds, initials=initials)
        self.name = self.emblem.name or words("share.game")
        if initials and len(rounds):
            rounds = stats.with_initials(colored(rounds)).assign(label=None)
            rounds = with_contests(rounds, _numbered(contests_in(rounds), words))
        self.rounds = colored(in_playing_order(conform(rounds)))
        self.colors = colors_of(self.rounds)
        self.players = dict(zip(self.colors, addresses("players", self.colors), strict=True))
        self.games = {game.id: game for game in _games(self.rounds, words)} if len(rounds) else {}
        self._answers: dict[str, Answer] = {}

    @cached_property
    def competitions(self) -> list[Competition]:
        """Those that have a finished game, in the order of their latest."""
        rounds, finished = self.rounds, self.rounds[self.rounds["finished"]]
        own = [one for one in contests_in(rounds) if self.games.keys() & one.games]
        named = [(str(o.name), Subject(o.rows_in(rounds), o.scheme, o.over, o)) for o in own]
        if all(one.tables for one in own):
            years = with_contests(finished, []).groupby(finished["date"].dt.year)
            named += [(f"{year:.0f}", subject_of(rows, None, None)) for year, rows in years]
        paths = addresses("competitions", (name for name, _ in named))
        found = [
            Competition(name, path, subject, self.colors, self.words)
            for (name, subject), path in zip(named, paths, strict=True)
        ]
        return sorted(found, key=lambda one: max(self.games[g].rows.start for g in one.games))

    @cached_property
    def drama(self) -> dict[Any, dict[Any, Any]]:
        """Each game's row of `stats.drama`, the most exciting first."""
        return stats.drama(self.rounds).to_dict("index")

    @cached_property
    def leaderboard(self) -> pd.DataFrame:
        """With everyone on it."""
        return stats.leaderboard(self.rounds)

    def answer(self, name: str) -> Answer:
        """What all games say about one of the measures."""
        if name not in self._answers:
            self._answers[name] = answer(name, self.rounds, self.words)
        return self._answers[name]

    def looks_of(self, players: Iterable[str]) -> list[tuple[str, str, str]]:
        """All that a page needs to name these players."""
        return [(name, self.players[name], self.colors[name]) for name in players]

    def line_of(self, game_id: str, title: str = "", detail: str = "") -> Line:
        """A game as a line of a list, by default under its date and with who won."""
        game, words = self.games[game_id], self.words
        winners = [result.player for result in game.results if result.place == 1]
        title = title or " · ".join(filter(None, [game.day, game.label]))
        if not winners:
            return Line(title, words("share.unfinished"), player=game.players[0], game=game.id)
        won = words("pad.wins", count=len(winners), players=winners)
        detail = detail or words("common.players", count=len(game.players))
        total = words.number(game.results[0].total)
        return Line(title, f"{won} · {detail}", total, winners[0], game=game.id)


def _numbered(contests: list[Contest], words: Words) -> Iterator[Contest]:
    """Named "Season 1", "Season 2", "Tournament 1" and so on."""
    seen: dict[str, int] = defaultdict(int)
    for contest in contests:
        key = "site.tournament_number" if contest.tables else "site.season_number"
        seen[key] += 1
        yield replace(contest, name=words(key, number=seen[key]))


def _games(rounds: pd.DataFrame, words: Words) -> Iterator[ListedGame]:
    results = defaultdict(list)
    table = stats.results(rounds)
    for game, *result in zip(*(table[c].tolist() for c in ("game", *Result._fields)), strict=True):
        results[game].append(Result(*result))
    firsts = rounds.drop_duplicates("game")
    ids, days, labels = (firsts[name].tolist() for name in ("game", "date", "label"))
    hashes = pd.util.hash_pandas_object(rounds, index=False).to_numpy()
    names = (
        f"{'' if pd.isna(day) else day.date()} {code(game)}"
        for game, day in zip(ids, days, strict=True)
    )
    spans = map(range, firsts.index, [*firsts.index[1:], len(rounds)])
    players, paths = rounds["player"].tolist(), addresses("games", names)
    for game, path, day, label, rows in zip(ids, paths, days, labels, spans, strict=True):
        yield ListedGame(
            id=game,
            path=path,
            day=short_date(day, words),
            year=None if pd.isna(day) else day.year,
            label=None if pd.isna(label) else label,
            players=list(dict.fromkeys(players[rows.start : rows.stop])),
            results=results[game],
            digest=hashlib.sha256(hashes[rows.start : rows.stop].tobytes()).hexdigest()[:16],
            rows=rows,
        )
