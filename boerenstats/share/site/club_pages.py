"""The pages about the whole club: home, the players, the archive, the hall of fame, the answers."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from boerenstats.share.measures import MEASURES
from boerenstats.share.recap import story_of
from boerenstats.share.site.contents import Competition, Contents
from boerenstats.share.site.page import Page
from boerenstats.stats.competition_words import Standing, leaders_in_words, lines_of
from boerenstats.stats.findings.finding import Finding, Line, ranking
from boerenstats.stats.wording import chance_in_words

_LATELY = 5  # days of play; whoever missed them all is not in form
_IN_FORM, _NEW_RECORDS, _GAMES_OF_A_YEAR = 5, 3, 3  # that are shown
_ELSEWHERE = ("leaderboard", "records")  # the measures that have a page of their own


def club_pages(site: Contents, *, has_pocket: bool) -> Iterator[Page]:
    """Any change to the club may show on these, but for the archive of another year."""
    if not site.games:
        yield Page("index.html", "empty.html", has_pocket, lambda: {"has_pocket": has_pocket})
        return
    everything = (
        [game.mark for game in site.games.values()],
        site.looks_of(site.players),
        [(one.name, one.path, one.subject[1:]) for one in site.competitions],
        has_pocket,
    )
    fills: dict[str, Callable[[Contents], dict[str, Any]]] = {
        "index.html": lambda site: _home(site) | {"has_pocket": has_pocket},
        "players.html": _players,
        "fame.html": _fame,
        "answers.html": _answers,
    }
    for path, fill in fills.items():
        yield Page(path, path, everything, partial(fill, site))
    yield from _archive(site)


def _home(site: Contents) -> dict[str, Any]:
    story = story_of(site.rounds, language=site.words.language)
    seasons = [one for one in site.competitions if not one.is_tournament]
    running = [one for one in seasons if not one.subject.over] or seasons[-1:]
    records = sorted(
        site.answer("records").finding.lines,
        key=lambda line: -site.games[str(line.game)].rows.start,
    )
    return {
        "story": story.abridged(),
        "games": [site.line_of(game) for game in story.rounds["game"].unique()],
        "seasons": [_season(one) for one in reversed(running)],
        "in_form": _in_form(site),
        "records": records[:_NEW_RECORDS],
    }


def _season(one: Competition) -> tuple[Competition, list[Standing], str]:
    """With its standings, and who leads in words."""
    lines = lines_of(one.table, one.words)
    return one, lines, leaders_in_words(lines, one.words, finished=one.subject.over)


def _in_form(site: Contents) -> Finding | None:
    """Of those who still come, who did best in their own last five games."""
    words, games, board = site.words, site.games.values(), site.leaderboard
    days = list(dict.fromkeys(game.day for game in games))[-_LATELY:]
    present = {player for game in games if game.day in days for player in game.players}
    board = board[board.index.isin(present) & ~board["provisional"]].dropna(subset="form")
    if board.empty:
        return None
    board = board.sort_values("form", ascending=False, kind="stable").head(_IN_FORM)
    lines = ranking(board, "form", "share", [""] * len(board), words)
    first = [line.name for line in lines if line.place == 1]
    headline = words("site.in_form", players=first, count=len(first))
    return Finding(headline, words("site.form_about"), lines, par=0.5)


def _players(site: Contents) -> dict[str, Any]:
    found = site.answer("leaderboard").finding
    listed = {line.player for line in found.lines}
    return {"found": found, "others": sorted(site.players.keys() - listed, key=str.casefold)}


def _answers(site: Contents) -> dict[str, Any]:
    answers = {name: site.answer(name) for name in MEASURES if name not in _ELSEWHERE}
    return {"answers": {name: one for name, one in answers.items() if not one.table.empty}}


def _fame(site: Contents) -> dict[str, Any]:
    words, of_the_year = site.words, defaultdict[int, list[Line]](list)
    for game, drama in site.drama.items():
        year = site.games[game].year
        if year and drama["excitement"] and len(of_the_year[year]) < _GAMES_OF_A_YEAR:
            chance = chance_in_words(drama["lowest_chance"], words)
            told = words("site.drama", count=drama["lead_changes"], chance=chance)
            of_the_year[year].append(site.line_of(game, detail=told))
    over = [one for one in reversed(site.competitions) if one.subject.over and one.table.leaders]
    return {
        "champions": over,
        "records": site.answer("records").finding,
        "of_the_year": sorted(of_the_year.items(), reverse=True),
    }


def _archive(site: Contents) -> Iterator[Page]:
    """A page for each year, of which the latest is the way in."""
    years = defaultdict(list)
    for game in reversed(site.games.values()):
        years[game.year].append(game)
    paths = {year: f"archive/{year or 'undated'}.html" for year in years}
    paths[next(iter(years))] = "archive.html"
    competitions = [(one.name, one.path) for one in reversed(site.competitions)]

    def fill(year: int | None) -> dict[str, Any]:
        games = [site.line_of(game.id) for game in years[year]]
        return {"year": year, "years": paths, "competitions": competitions, "games": games}

    for year, games in years.items():
        players = sorted({player for game in games for player in game.players})
        made_from = paths, competitions, [game.mark for game in games], site.looks_of(players)
        yield Page(paths[year], "archive.html", made_from, partial(fill, year), players)
