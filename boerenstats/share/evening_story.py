"""The story of an evening: who won each of its games, and who overall."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from statistics import median_low

import pandas as pd

from boerenstats import stats
from boerenstats.club.competitions.tournament import Tournament
from boerenstats.competitions.scheme import (
    Scheme,
    scheme_in_words,
    unfairness,
)
from boerenstats.competitions.sessions import tournament_with
from boerenstats.plots.style import colored
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.frame import TEXT, conform
from boerenstats.scoring.validation import clean_date
from boerenstats.scoring.which_game import WhichGame
from boerenstats.share.game_story import story_of_game
from boerenstats.share.highlights import held_against, highlights_of, shown_names
from boerenstats.share.story import Result, Story, as_shown, occasion
from boerenstats.stats.columns import players_of
from boerenstats.stats.competition_words import Standing, lines_of
from boerenstats.stats.competitions import DECIMALS, Table
from boerenstats.stats.games import Games
from boerenstats.stats.recordbook import RecordBook
from boerenstats.stats.wording import UNKNOWN
from boerenstats.text import Words

_MOST_NAMED = 3  # winners in a headline
_TOTALS = Scheme("total")


def story_of_evening(
    rounds: pd.DataFrame,
    history: pd.DataFrame | None,
    *,
    initials: bool,
    words: Words,
    game: WhichGame | None = None,
    scheme: Scheme | None = None,
) -> Story:
    """The latest evening, the evening of a date, or one game by its id or position.

    An evening with one finished game is told as that game, and one with none as its last. One
    that ends in a game of a tournament is told as that, if the rounds are a club's own.
    """
    history = rounds if history is None else history
    games = _games_of_evening(rounds, game)
    finished = games[games["finished"]]["game"]
    if len(finished) > 1:
        own = tournament_with(rounds, finished.iloc[-1])
        if own and scheme is None:
            rows, over = own.rows_in(rounds), own.over
            return story_of_sessions(
                rows, history, own.scheme, over=over, initials=initials, words=words
            )
        of_the_day = conform(rounds, ["game"])["game"].isin(games["game"]).to_numpy()
        return _Evening(colored(rounds)[of_the_day], scheme, initials, words).story(history)
    if len(games):
        game = (finished if len(finished) else games["game"]).iloc[-1]
    story = story_of_game(rounds, history, initials=initials, words=words, game=game)
    return replace(story, footnotes=[*story.footnotes, *_not_counted(len(games) - 1, words)])


def story_of_sessions(
    rounds: pd.DataFrame,
    history: pd.DataFrame | None,
    scheme: Scheme,
    *,
    over: bool,
    initials: bool,
    words: Words,
) -> Story:
    """A tournament as one evening by its scheme and final, also if it went past midnight."""
    rounds = rounds.assign(date=rounds["date"].min())
    played = rounds["game"][rounds["finished"]].nunique()
    if not played or (over and played == 1):
        return story_of_evening(rounds, history, initials=initials, words=words)
    evening = _Evening(rounds, scheme, initials, words)
    return evening.story(rounds if history is None else history, over=over)


def story_of_tournament(
    tournament: Tournament, history: pd.DataFrame, *, initials: bool, words: Words
) -> Story:
    """The same for one of a club's."""
    rounds, scheme, over = tournament.rounds, tournament.scheme, tournament.finished
    return story_of_sessions(rounds, history, scheme, over=over, initials=initials, words=words)


class _Evening:
    """The finished games of one evening.

    With a `scheme` they make one table. Without, each circle of people who met has its own.
    """

    def __init__(
        self, rounds: pd.DataFrame, scheme: Scheme | None, initials: bool, words: Words
    ) -> None:
        self._all = as_shown(colored(rounds))
        rows = self._all[self._all["finished"]].reset_index(drop=True)
        self._named = rows.assign(player=players_of(rows).astype(TEXT))
        self._names = shown_names(self._named["player"].unique(), initials)
        self._rows = rows = as_shown(self._named, initials=initials)
        self._words, self._games = words, Games(rows)
        self._finals = set(rows["game"][rows["final"].isin([True])] if "final" in rows else [])
        self._numbers = {game: n for n, game in enumerate(self._games.about["game"], 1)}
        circles = [rows] if scheme else _circles(rows)
        self._tables = [Table(circle, scheme or _fair_scheme(circle)) for circle in circles]

    def story(self, history: pd.DataFrame, *, over: bool = True) -> Story:
        """Nobody has won until it is `over`, which an unfinished game in a session denies too."""
        words, unfinished = self._words, self._all[~self._all["finished"]]
        if "session" in unfinished and unfinished["session"].notna().any():
            over = False
        summed = [table for table in self._tables if len(table.games.about) > 1]
        rules = {self._title(table): self._rule(table) for table in summed}
        standings, results, notes = [], list(self._results()), list(set(rules.values()))
        if len(self._tables) == 1:
            standings = self._standings(self._tables[0])
        else:
            results += [self._result(self._title(one), self._standings(one)) for one in summed]
            if len(notes) > 1 or len(summed) == 1:
                notes = [f"{title}: {rule}" for title, rule in rules.items()]
            notes.insert(0, words("share.never_met"))
        before = held_against(history, self._all)
        broken = self._broken(conform(before)) if len(before) else None
        titles = {game: self._name_of(game) for game in self._numbers}
        games = words("common.games", count=len(self._numbers))
        players = words("common.players", count=len(self._names))
        return Story(
            words=words,
            rounds=self._rows,
            title=words("share.game"),
            occasion=occasion(self._rows, words),
            headline=self._headline(over),
            subline=words("share.after_games", games=games, players=players),
            standings=standings,
            notes=notes + _not_counted(unfinished["game"].nunique(), words),
            highlights=highlights_of(
                broken, stats.records(self._named), self._names, words, titles
            ),
            results=results,
        )

    def _headline(self, over: bool) -> str:
        first = [player for table in self._tables for player in table.leaders]
        if len(self._tables) > 1:
            key = "share.many_apart" if len(first) > _MOST_NAMED else "share.win_apart"
        elif not first:
            key = "share.nobody_placed"
        elif len(first) > _MOST_NAMED:
            key = "share.many_first"
        elif not over:
            key = "share.leads"
        else:
            in_sessions = "session" in self._rows and self._rows["session"].notna().all()
            key = "share.wins_tournament" if in_sessions else "share.wins_evening"
        return self._words(key, count=len(first), players=first)

    def _broken(self, before: pd.DataFrame) -> pd.DataFrame:
        """The records of the club that fell, as they stand after the evening."""
        kind = ["record", "scoring"]
        old = stats.records(before, perfect_games=0).reset_index().drop_duplicates(kind)
        new = stats.records(pd.concat([before, self._named]), perfect_games=0).reset_index()
        new = new[new["game"].isin(self._numbers)]
        new = new.merge(old[kind].assign(previous=old["value"]), on=kind)
        new = new[new["value"] != new["previous"]].set_index("record")
        return RecordBook(before).with_reach(new)

    def _name_of(self, game: str) -> str:
        if game in self._finals:
            return self._words("share.final")
        return self._words("share.game_number", number=self._numbers[game])

    def _title(self, table: Table) -> str:
        numbers = [self._numbers[game] for game in table.games.about["game"]]
        return self._words("share.games_together", numbers=numbers)

    def _rule(self, table: Table) -> str:
        words, scheme, placed = self._words, table.scheme, table.standings.dropna(subset="place")
        said = [
            words("share.totals_added") if scheme == _TOTALS else scheme_in_words(scheme, words)
        ]
        if placed["final"].notna().any():
            said.append(words("share.final_decides"))
        if table.final_was_tied:
            said.append(words("review.final_tied"))
        in_final = table.in_final.reindex(placed.index)
        level = placed.groupby([in_final, placed["points"].round(DECIMALS)], dropna=False)
        if (level["place"].nunique() > 1).any():
            said.append(words("share.tie_break"))
        if unfair := unfairness(scheme, table.results["size"].dropna().astype(int)):
            said.append(words.say(unfair))
        return " ".join(said)

    def _standings(self, table: Table) -> list[Standing]:
        lines, has_result = lines_of(table, self._words), set(table.results["player"])
        return [one if one.player in has_result else one._replace(points=UNKNOWN) for one in lines]

    def _results(self) -> Iterator[Result]:
        words, finals = self._words, self._games.named(self._games.finals)
        labels_differ = self._rows["label"].nunique(dropna=False) > 1
        for game in self._numbers:
            rows, placed = self._rows[self._rows["game"] == game], finals[finals["game"] == game]
            totals = map(words.number, placed["total"])
            lines = list(map(Standing, placed["place"], placed["player"], totals))
            left = rows["player"][~rows["player"].isin(placed["player"])].unique()
            lines += [Standing(None, name, "") for name in left]
            about, title = rows.iloc[0].dropna(), [self._name_of(game)]
            if "session" in about and game not in self._finals:
                title.append(words("share.session_number", number=int(about["session"])))
            if labels_differ and "label" in about:
                title.append(about["label"])
            yield self._result(" · ".join(title), lines, game)

    def _result(self, title: str, lines: list[Standing], game: str | None = None) -> Result:
        words, first = self._words, [line.player for line in lines if line.place == 1]
        others = [
            f"{one.player} {one.points}"
            if one.place
            else words("share.no_place", player=one.player)
            for one in lines[len(first) :]
        ]
        key = "share.level_with" if game in self._finals and len(first) > 1 else "share.wins_with"
        winners = words(key, count=len(first), players=first, points=lines[0].points)
        return Result(title, winners, others, game)


def _not_counted(unfinished: int, words: Words) -> list[str]:
    return [words("share.not_counted", count=unfinished)] if unfinished > 0 else []


def _games_of_evening(rounds: pd.DataFrame, game: WhichGame | None) -> pd.DataFrame:
    """The lines of `Games.about` with the date that `game` stands for; none if it is no date."""
    games, day = Games(rounds, whole=False).about, None
    days = games["date"].dt.date
    if game is None:
        day = days.dropna().max()
    elif not pd.api.types.is_integer(game) and str(game) not in set(games["game"]):
        with suppress(RuleError):  # `story_of_game` says that there is no such game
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
    games = Games(rounds, whole=False)
    played = games.finals.groupby("player", observed=True)["game"].transform("size")
    if (played == games.finals["game"].nunique()).all() and games.rules.nunique() <= 1:
        return _TOTALS
    return Scheme("share", minimum=median_low(played) // 2 + 1, mean=True)
