"""A page for each season and tournament."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from boerenstats.share.competition_story import story_of_competition
from boerenstats.share.site.contents import Competition, Contents
from boerenstats.share.site.page import Page
from boerenstats.stats.findings.finding import Line


def competition_pages(site: Contents) -> Iterator[Page]:
    """The page of every competition."""
    for one in site.competitions:
        games = [site.games[game] for game in one.games]
        players = sorted({player for game in games for player in game.players})
        made_from = one.name, one.subject[1:], [g.mark for g in games], site.looks_of(players)
        yield Page(one.path, "competition.html", made_from, partial(_fill, site, one), players)


def _fill(site: Contents, one: Competition) -> dict[str, Any]:
    assumed = one.subject.own is None
    story = story_of_competition(one.subject, site.words, assumed=assumed, title=one.name)
    return {
        "story": story,
        "over": one.subject.over,
        "is_tournament": one.is_tournament,
        "race": one.race,
        "games": list(_games(site, one)),
    }


def _games(site: Contents, one: Competition) -> Iterator[Line]:
    """The latest first; those of a tournament by session and table."""
    if not (one.is_tournament and one.subject.own):
        yield from map(site.line_of, reversed(one.games))
        return
    for game, session, table, is_final in one.subject.own.tables:
        if game in one.games:
            seat = site.words("site.table", session=session, table=table)
            yield site.line_of(game, site.words("share.final") if is_final else seat)
