"""The story of one game: the result, and a few highlights that are true."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from boerenstats import plots, stats
from boerenstats.competitions.sessions import tournament_with
from boerenstats.plots.style import colored
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.names import name_key
from boerenstats.scoring.which_game import WhichGame
from boerenstats.share.highlights import held_against, highlights_of, shown_names
from boerenstats.share.saving import ShareError
from boerenstats.share.story import Story, as_shown, occasion
from boerenstats.stats.competition_words import Standing
from boerenstats.stats.competitions import Table
from boerenstats.stats.selecting import PickedGame
from boerenstats.text import Words

_OF_THE_RESULT = ("perfect_game", "biggest_comeback", "closest_finish")  # need a finished game
_SHORTEST_STORY = 3  # rounds


def story_of_game(
    rounds: pd.DataFrame,
    history: pd.DataFrame | None,
    *,
    initials: bool,
    words: Words,
    game: WhichGame | None = None,
) -> Story:
    """One `game` of `rounds`, by default the latest, held against `history` or those before it."""
    rows = PickedGame(colored(rounds), game).whole_rows
    if rows.empty:
        raise ShareError("share.no_rounds")
    shown, names = as_shown(rows, initials=initials), shown_names(rows["player"].unique(), initials)
    facts = next(facts_from(shown))
    story = plain_story(facts, shown, words)
    headline, subline, footnotes = story.headline, story.subline, [*story.footnotes]
    champions = _champions(rounds, rows["game"].iloc[0]) if len(facts.winners) > 1 else None
    if champions == []:
        headline = words("share.level_in_final", players=facts.winners)
        footnotes.append(words("review.final_tied"))
    elif champions and len(champions) < len(facts.winners):
        first = [names[name_key(player)] for player in champions]
        level = [player for player in facts.winners if player not in first]
        headline = words("review.champion", count=len(first), players=first)
        total = words.number(facts.totals[first[0]])
        subline = words("share.ahead_before", total=total, players=level)

    history = held_against(rounds if history is None else history, rows)
    broken, feats = None, stats.records(rows.assign(finished=True))
    if facts.status != "finished":
        feats = feats[~feats.index.isin(_OF_THE_RESULT)]
    elif len(history):
        broken = stats.new_records(rows, history).dropna(subset="previous")
    progression = partial(plots.progression, shown, language=words.language)
    drama = stats.drama(shown).to_dict("records")
    return replace(
        story,
        headline=headline,
        subline=subline,
        course=course_in_words(list(shown["round"].unique()), drama[0], words) if drama else "",
        highlights=highlights_of(broken, feats, names, words),
        chart=None if facts.totals_only else progression,
        footnotes=footnotes,
    )


def plain_story(facts: Facts, rows: pd.DataFrame, words: Words) -> Story:
    """The result alone of the game with these facts and rows, which takes no time to tell."""
    headline, subline = _outcome(facts, words)
    footnotes = [words("totals.note")] if facts.totals_only else []
    if decided := facts.won_on_tie_break:
        footnotes.append(words.say(decided))
    return Story(
        words=words,
        rounds=rows,
        title=words("share.game"),
        occasion=occasion(rows, words),
        headline=headline,
        subline=subline,
        standings=[_standing(facts, player, words) for player in facts.ranking],
        footnotes=footnotes,
    )


def _outcome(facts: Facts, words: Words) -> tuple[str, str]:
    """Such as "Anna wins" and "with 32 points after 4 rounds"."""
    winners, extent = facts.winners, words.say(facts.extent)
    if not winners:
        after = words("share.standings_after", rounds=extent)
        return words("share.unfinished"), extent if facts.totals_only else after
    total = facts.totals[winners[0]]
    key = "share.won_with_total" if facts.totals_only else "share.won_with"
    won_with = words(key, total=words.number(total), count=total, rounds=extent)
    return words("pad.wins", count=len(winners), players=winners), won_with


def course_in_words(numbers: Sequence[int], drama: Mapping[Any, Any], words: Words) -> str:
    """Where a game with one winner turned, from its rounds' numbers and its row of `drama`."""
    winner, turned, changes = drama["winner"], drama["turned"], drama["lead_changes"]
    if len(numbers) < _SHORTEST_STORY or pd.isna(turned):
        return ""
    if turned == numbers[0]:
        return words("share.led_throughout", player=winner)
    key = "share.turned_last" if turned == numbers[-1] else "share.turned"
    said = words(key, player=winner, round=turned)
    return f"{said} {words('share.lead_changes', count=changes)}" if changes > 1 else said


def _standing(facts: Facts, player: str, words: Words) -> Standing:
    (made, bids), total = facts.hits(player), words.number(facts.totals[player])
    return Standing(facts.places.get(player), player, total, made=made, bids=bids)


def _champions(rounds: pd.DataFrame, game: str) -> list[str] | None:
    """Who have the title, if this is a tournament's final. Nobody, if it lacks games here."""
    own = tournament_with(rounds, game)
    if own is None or not any(final for one, _, _, final in own.tables if one == game):
        return None
    rows = own.rows_in(rounds)
    return Table(rows, own.scheme).leaders if set(own.games) <= set(rows["game"]) else []
