"""What there is to tell about an evening of several games: who won each, and who overall."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import median_low
from typing import NamedTuple

import pandas as pd

from boerenstats import stats
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.competitions.scheme import (
    Scheme,
    given_scheme,
    points_in_words,
    scheme_in_words,
    unfairness,
)
from boerenstats.competitions.sessions import TOURNAMENT_COLUMNS, tournament_with
from boerenstats.plots.style import colored
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.frame import TEXT, conform
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.validation import clean_date, on_or_off
from boerenstats.share.evening import (
    Evening,
    for_the_public,
    held_against,
    highlights_of,
    not_counted,
    occasion,
    shown_names,
)
from boerenstats.stats.columns import players_of
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.games import Games
from boerenstats.stats.selecting import WhichGame
from boerenstats.text import Words

_MOST_NAMED = 3  # winners in a headline
_MOST_STANDINGS = 20
_MOST_RESULTS, _MOST_IN_FULL = 24, 12  # beyond the second, a result gives only its winners
_TOTALS = Scheme("total")


class Ranked(NamedTuple):
    """One line of the evening's standings, with its figures in words."""

    place: int | None
    player: str
    games: str
    wins: str
    points: str
    final: str  # empty for whoever did not play one


class Result(NamedTuple):
    """How one game ended, in words. Or how the games of those who kept to themselves did."""

    title: str
    winners: str
    others: list[str]


class SeveralGames:
    """The finished games among the `rounds` of one evening, held against `history`.

    With a `scheme` they make one table. Without, each circle of people who met has its own.
    While a tournament `goes_on`, which an unfinished game in a session shows too, nobody has won.
    """

    def __init__(
        self,
        rounds: pd.DataFrame,
        history: pd.DataFrame,
        *,
        initials: bool,
        words: Words,
        scheme: Scheme | None = None,
        goes_on: bool = False,
    ) -> None:
        marks = rounds.filter(TOURNAMENT_COLUMNS).reset_index(drop=True)
        rows = conform(colored(rounds))
        self._history = held_against(history, rows)
        self._unfinished = rows[~rows["finished"]]["game"].nunique()
        sessions_left = marks[~rows["finished"]].filter(["session"]).notna().any(axis=None)
        self._goes_on = goes_on or bool(sessions_left)
        marks, rows = marks[rows["finished"]], rows[rows["finished"]].reset_index(drop=True)
        self._rows = rows = rows.assign(player=players_of(rows).astype(TEXT))
        initials = on_or_off(initials, "initials")
        self._shown = shown_names(rows["player"].unique(), initials)
        rows = for_the_public(rows) if initials else rows
        self.rounds = rows = rows.assign(**{str(name): marks[name].array for name in marks})
        self.words, self.date = words, rows["date"].iloc[0].date()
        self._numbers = {game: n for n, game in enumerate(Games(rows).about["game"], 1)}
        self._finals = set(rows["game"][rows["final"].isin([True])] if "final" in rows else [])
        circles = [rows] if scheme else _circles(rows)
        self._tables = [Table(circle, scheme or _fair_scheme(circle)) for circle in circles]

    @property
    def occasion(self) -> str:
        """The game's name, the date, and the label that all games share."""
        return " · ".join([self.words("share.game"), *occasion(self.rounds, self.words)])

    @property
    def headline(self) -> str:
        """Who won, as in "Anna wins the evening"."""
        first = [player for table in self._tables for player in table.leaders]
        if len(self._tables) > 1:
            key = "many_apart" if len(first) > _MOST_NAMED else "win_apart"
        elif not 0 < len(first) <= _MOST_NAMED:
            key = "many_first" if first else "nobody_placed"
        else:
            key = "leads" if self._goes_on else "wins_evening"
        return self.words(f"share.{key}", count=len(first), players=first)

    @property
    def subline(self) -> str:
        """What follows the headline, as in "after 3 games with 14 players"."""
        games = self.words("common.games", count=len(self._numbers))
        players = self.words("common.players", count=len(self._shown))
        return self.words("share.after_games", games=games, players=players)

    @property
    def standings(self) -> list[Ranked]:
        """The best of the evening, best first; nobody if its tables did not all meet."""
        return self._ranked(self._tables[0])[:_MOST_STANDINGS] if len(self._tables) == 1 else []

    @property
    def notes(self) -> list[str]:
        """Who is left out of the `standings`, by what rule they go, and what does not count."""
        words, notes = self.words, []
        if len(self._tables) > 1:
            notes.append(words("share.never_met"))
        elif (more := len(self._shown) - _MOST_STANDINGS) > 0:
            notes.append(words("share.more_players", count=more))
        rules = {self._title(table): self._rule(table) for table in self._summed}
        if len(set(rules.values())) > 1 or len(self._circles_summed) == 1:
            notes += [f"{title}: {rule}" for title, rule in rules.items()]
        else:
            notes += set(rules.values())
        return notes + not_counted(self._unfinished, words)

    @property
    def results(self) -> list[Result]:
        """Each game in its order, and then the sum of each circle. Of many, only the last."""
        results = [*self._game_results(), *map(self._circle_result, self._circles_summed)]
        if len(results) > _MOST_IN_FULL:
            return [result._replace(others=[]) for result in results[-_MOST_RESULTS:]]
        return results

    @property
    def results_note(self) -> list[str]:
        """What is left out of the `results`."""
        count = len(self._numbers) + len(self._circles_summed)
        cut = self.words("share.last_results", shown=_MOST_RESULTS, count=count)
        briefly = self.words("share.only_winners")
        return [briefly] * (count > _MOST_IN_FULL) + [cut] * (count > _MOST_RESULTS)

    def highlights(self) -> list[str]:
        """Records of the club that fell, as they stand after the evening, and its own feats."""
        before, kind = conform(self._history), ["record", "scoring"]
        old = stats.records(before, perfect_games=0).reset_index().drop_duplicates(kind)
        new = stats.records(pd.concat([before, self._rows]), perfect_games=0).reset_index()
        new = new[new["game"].isin(self._numbers)]
        new = new.merge(old[kind].assign(previous=old["value"]), on=kind)
        broken = new[new["value"] != new["previous"]].set_index("record")
        titles = {game: self._name_of(game) for game in self._numbers}
        return highlights_of(broken, stats.records(self._rows), self._shown, self.words, titles)

    def _name_of(self, game: str) -> str:
        if game in self._finals:
            return self.words("share.final")
        return self.words("share.game_number", number=self._numbers[game])

    @property
    def _summed(self) -> list[Table]:
        return [table for table in self._tables if len(table.games.about) > 1]

    @property
    def _circles_summed(self) -> list[Table]:
        return self._summed if len(self._tables) > 1 else []

    def _title(self, table: Table) -> str:
        numbers = [self._numbers[game] for game in table.games.about["game"]]
        return self.words("share.games_together", numbers=numbers)

    def _rule(self, table: Table) -> str:
        words, scheme, placed = self.words, table.scheme, table.standings.dropna(subset="place")
        said = [
            words("share.totals_added") if scheme == _TOTALS else scheme_in_words(scheme, words)
        ]
        if placed["final"].notna().any():
            said.append(words("share.final_decides"))
        if table.final_was_tied:
            said.append(words("review.final_tied"))
        level = placed.groupby([placed["final"], placed["points"].round(DECIMALS)], dropna=False)
        if (level["place"].nunique() > 1).any():
            said.append(words("share.tie_break"))
        if unfair := unfairness(scheme, table.results["size"].dropna().astype(int)):
            said.append(words.say(unfair))
        return " ".join(said)

    def _ranked(self, table: Table) -> list[Ranked]:
        has_result, words = set(table.results["player"]), self.words
        return [
            Ranked(
                None if pd.isna(line["place"]) else line["place"],
                str(player),
                str(line["games"]),
                str(line["wins"]),
                points_in_words(line["points"], words, 1) if player in has_result else "–",
                "" if pd.isna(line["final"]) else words.number(line["final"]),
            )
            for player, line in table.standings.to_dict("index").items()
        ]

    def _circle_result(self, table: Table) -> Result:
        lines = [(one.place, one.player, one.points) for one in self._ranked(table)]
        return self._result(self._title(table), lines)

    def _game_results(self) -> Iterator[Result]:
        words, games = self.words, Games(self.rounds, whole=False)
        finals, labels_differ = games.named(games.finals), self.rounds["label"].nunique(False) > 1
        for game in self._numbers:
            rows, placed = self.rounds[self.rounds["game"] == game], finals[finals["game"] == game]
            totals = map(words.number, placed["total"])
            lines = list(zip(placed["place"], placed["player"], totals, strict=True))
            left = rows["player"][~rows["player"].isin(placed["player"])].unique()
            about = rows.iloc[0].dropna()
            title = [self._name_of(game)]
            if "session" in about and game not in self._finals:
                title.append(words("share.session_number", number=int(about["session"])))
            if labels_differ and "label" in about:
                title.append(about["label"])
            lines += [(None, name, "") for name in left]
            yield self._result(" · ".join(title), lines, is_final=game in self._finals)

    def _result(
        self, title: str, lines: list[tuple[int | None, str, str]], *, is_final: bool = False
    ) -> Result:
        """In words, from each place, player and points, best first."""
        first = [player for place, player, _ in lines if place == 1]
        others = [
            f"{player} {points}" if place else self.words("share.no_place", player=player)
            for place, player, points in lines[len(first) :]
        ]
        key = "share.level_with" if is_final and len(first) > 1 else "share.wins_with"
        winners = self.words(key, count=len(first), players=first, points=lines[0][2])
        return Result(title, winners, others)


Telling = Evening | SeveralGames


def telling_of(
    rounds: pd.DataFrame,
    history: pd.DataFrame | None,
    *,
    initials: bool,
    words: Words,
    game: WhichGame = None,
    scheme: Scheme | None = None,
    goes_on: bool = False,
) -> Telling:
    """What to tell of the latest evening, of the evening of a date, or of one game.

    An evening with one finished game is told as that game, and one with none as its last. One
    that ends in a game of a tournament is told as that, if the rounds are a club's own.
    """
    given_scheme(scheme)
    games = _games_of_evening(rounds, game)
    finished = games[games["finished"]]["game"]
    if len(finished) > 1 and scheme is None and (own := tournament_with(rounds, finished.iloc[-1])):
        rows, history = own.rows_in(rounds), rounds if history is None else history
        return _telling_of_sessions(rows, own.scheme, own.over, history, initials, words)
    if len(finished) > 1 or (goes_on and len(finished)):
        of_the_day = conform(rounds, ["game"])["game"].isin(games["game"]).to_numpy()
        rows, history = colored(rounds)[of_the_day], rounds if history is None else history
        return SeveralGames(
            rows, history, initials=initials, words=words, scheme=scheme, goes_on=goes_on
        )
    if len(games) > 1:
        game = (finished if len(finished) else games["game"]).iloc[-1]
    others = max(len(games) - 1, 0)
    return Evening(rounds, history, initials=initials, words=words, game=game, unfinished=others)


def telling_of_tournament(
    tournament: Tournament, history: pd.DataFrame, *, initials: bool, words: Words
) -> Telling:
    """A tournament as one evening by its own scheme and final, also if it went past midnight."""
    rounds, scheme, over = tournament.rounds, tournament.scheme, tournament.finished
    return _telling_of_sessions(rounds, scheme, over, history, initials, words)


def _telling_of_sessions(
    rounds: pd.DataFrame,
    scheme: Scheme,
    over: bool,
    history: pd.DataFrame,
    initials: bool,
    words: Words,
) -> Telling:
    rounds = rounds.assign(date=rounds["date"].min())
    return telling_of(
        rounds, history, initials=initials, words=words, scheme=scheme, goes_on=not over
    )


def _games_of_evening(rounds: pd.DataFrame, game: WhichGame) -> pd.DataFrame:
    """The lines of `Games.about` with the date that `game` stands for; none if it is no date."""
    games, day = Games(rounds, whole=False).about, None
    days = games["date"].dt.date
    if game is None:
        day = days.dropna().max()
    elif not pd.api.types.is_integer(game) and str(game) not in set(games["game"]):
        with suppress(RuleError):  # `Evening` says that there is no such game
            day = clean_date(game)
    of_the_day: pd.DataFrame = games[days == day]
    return of_the_day


def _circles(rounds: pd.DataFrame) -> list[pd.DataFrame]:
    """The rounds, parted where no player links one game to another."""
    circles: list[set[str]] = []
    for _, players in rounds.groupby("game", sort=False)["player"]:
        table = set(players)
        linked = table.union(*(circle for circle in circles if circle & table))
        circles = [*(circle for circle in circles if not circle & table), linked]
    parts = (rounds[rounds["player"].isin(circle)] for circle in circles)
    return sorted(parts, key=lambda part: part.index[0])


def _fair_scheme(rounds: pd.DataFrame) -> Scheme:
    """Totals if the same people played every game by one rule, else the mean share beaten.

    One lucky game must not win an evening of three, so a place then takes more than half the games
    that the player in a typical seat played.
    """
    results = Table(rounds, _TOTALS).results
    played = results.groupby("player")["game"].transform("size")
    rules = {Scoring.parse(text) for text in rounds["scoring"].dropna().unique()}
    if (played == results["game"].nunique()).all() and len(rules) <= 1:
        return _TOTALS
    return Scheme("share", minimum=median_low(played) // 2 + 1, mean=True)
