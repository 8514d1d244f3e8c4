"""A game that is given twice: people keep an overview of final totals beside the rounds."""

from collections.abc import Hashable
from dataclasses import replace

from boerenstats.copies.copy import Copy
from boerenstats.copies.identity import Likeness, Register, likeness
from boerenstats.sheets.errors import Finding, Kind, finding


def full_games(listed: list[Copy], games: list[Copy]) -> dict[Copy, Copy]:
    """For final totals, the game that ends in them, or else one that does in all but one.

    Failing that, it is a game of the same players on the same day that no other totals restate.
    """
    register, found = Register(), dict[Copy, Copy]()
    for game in games:
        register.add(game)
    for copy in listed:  # several overviews may restate one game
        if full := register.find(copy, Likeness.ALIKE, lambda a, b: a.totals == b.totals):
            found[copy] = full
    taken = {game.id for game in found.values()}
    for copy in (copy for copy in listed if copy not in found):
        if full := register.find(copy, Likeness.ALIKE, lambda a, _: a.id not in taken):
            found[copy] = full
    taken = {game.id for game in found.values()}
    left = {_evening(game): game for game in games if game.date and game.id not in taken}
    return {copy: left[_evening(copy)] for copy in listed if _evening(copy) in left} | found


def _evening(copy: Copy) -> Hashable:
    return copy.date, frozenset(copy.totals)


def about_totals(
    copy: Copy, game: Copy, cells: dict[str, str | None]
) -> tuple[bool, list[Finding]]:
    """Whether these final totals are surely that game's, and the finding if they differ."""
    sure = likeness(copy, game) is Likeness.SAME
    wrong = [person for person, total in copy.totals.items() if total != game.totals[person]]
    if len(wrong) == 1:
        (person,) = wrong
        key = "totals.restated_with_slip" if sure else "totals.perhaps_restated"
        fields = {"player": copy.names[person], "total": copy.totals[person], "game": game.title}
        kind: Kind = "slip" if sure else "notice"
        found = finding(key, cells.get(person), kind, due=game.totals[person], **fields)
        return sure, [replace(found, game=(game if sure else copy).id)]
    if sure:
        return True, []
    key = "totals.same_evening_as" if wrong else "totals.same_totals_as"
    found = finding(key, next(iter(cells.values())), "notice", game=game.title)
    return False, [replace(found, game=copy.id)]
