"""A page for each game. A later game leaves it as it is, unless that takes one of its records."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import ceil
from typing import Any

import numpy as np

from boerenstats.plots.lines import MOST_LINES
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.sheet import sheet_rows
from boerenstats.share.game_story import course_in_words, plain_story
from boerenstats.share.site.chart import line_chart
from boerenstats.share.site.contents import Contents, ListedGame
from boerenstats.share.site.page import Page
from boerenstats.stats.games import Games
from boerenstats.stats.suspense import Course, courses
from boerenstats.stats.wording import chance_in_words

_BATCH = 50  # games that are worked out together, which takes hardly longer than one
_SHORTEST_PERFECT = 3  # bids
_MOST_NUMBERED = 8  # rounds along the foot of a chart
_Worked = dict[str, tuple[Facts, Course | None]]


def game_pages(site: Contents) -> Iterator[Page]:
    """The page of every game that has a round."""
    games, part_of = list(site.games.values()), defaultdict(list)
    for competition in site.competitions:
        for game_id in competition.games:
            part_of[game_id].append((competition.name, competition.path))
    held = defaultdict(list)
    for line in site.answer("records").finding.lines:
        held[line.game].append(line._replace(game=None))

    @lru_cache(1)
    def batch(number: int) -> _Worked:
        return _worked_out(site, games[number * _BATCH : (number + 1) * _BATCH])

    for at, game in enumerate(games):
        known = {"part_of": part_of[game.id], "records": held[game.id]}
        fill = partial(_fill, site, game, known, partial(batch, at // _BATCH))
        made_from = game.mark, known, site.looks_of(game.players)
        yield Page(game.path, "game.html", made_from, fill, game.players)


def _worked_out(site: Contents, games: list[ListedGame]) -> _Worked:
    rows = site.rounds.iloc[games[0].rows.start : games[-1].rows.stop].reset_index(drop=True)
    went = {games[number].id: course for number, course in courses(Games(rows))}
    return {facts.id: (facts, went.get(facts.id)) for facts in facts_from(rows)}


def _fill(
    site: Contents, game: ListedGame, known: dict[str, Any], batch: Callable[[], _Worked]
) -> dict[str, Any]:
    words, (facts, course) = site.words, batch()[game.id]
    story = plain_story(facts, site.rounds.iloc[game.rows.start : game.rows.stop], words)
    given = known | {"story": story, "facts": facts, "rows": sheet_rows(facts)}
    if course is None or len(course.rounds) < 2 or len(course.players) < 2:
        return given | {"told": [], "totals": None, "chances": None}
    drama = site.drama[game.id]
    told = [course_in_words(course.rounds, drama, words)]
    if perfect := [s.player for s in story.standings if s.made == s.bids >= _SHORTEST_PERFECT]:
        told.append(words("site.perfect", players=perfect, count=len(perfect)))
    players = course.players[:MOST_LINES]
    every = ceil(len(course.rounds) / _MOST_NUMBERED)
    steps = {at: str(number) for at, number in enumerate(course.rounds, 1) if at % every == 0}
    chart = partial(line_chart, steps=steps, colors=site.colors, bold=facts.winners)
    totals = np.insert(course.totals, 0, 0, axis=0).T
    chances = np.insert(course.chances, 0, 1 / len(course.players), axis=0).T
    lowest = chance_in_words(drama["lowest_chance"], words)
    return given | {
        "told": list(filter(None, told)),
        "totals": chart(dict(zip(players, totals, strict=False)), say=words.number),
        "chances": chart(
            dict(zip(players, chances, strict=False)), say=words.percent, ticks=(0, 0.5, 1)
        ),
        "lowest": words("site.lowest_chance", players=facts.winners, chance=lowest),
    }
