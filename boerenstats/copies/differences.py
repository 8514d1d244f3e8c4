"""How a second copy of a game differs from the first. What it does not know is no difference."""

from collections.abc import Iterator
from typing import NamedTuple

from boerenstats.copies.copy import Copy, Table
from boerenstats.text import Message

_OF_A_ROUND, _OF_A_PLAYER = ("cards", "trump", "dealer"), ("bid", "tricks", "extra")
_OF_A_GAME = ("label", "note", "tie_break")
_SAID = 3  # differences in one message


class Deletion(Message):
    """One copy is deleted, and the other is not."""


class Comparison(NamedTuple):
    """What the second copy says, each as in "round 3: Anna bid 2 instead of 1"."""

    conflicts: list[Message]  # where it says otherwise
    additions: list[Message]  # what only the second copy knows
    further: bool  # whether the game has gone on in it


def compare(ours: Copy, theirs: Copy) -> Comparison:
    """Hold `theirs` against `ours`. An earlier stage of the same game has no differences."""
    in_play = _in_totals if ours.totals_only or theirs.totals_only else _in_rounds
    conflicts = [*_changed(ours, theirs, "date"), *in_play(ours, theirs)]
    conflicts += (said for what in _OF_A_GAME for said in _changed(ours, theirs, what))
    additions = list(_additions(ours, theirs))
    length = _other_length(ours, theirs)
    if ours.totals_only != theirs.totals_only and ours.names and theirs.names:
        conflicts.insert(0, length)  # once a game has begun, neither is a stage of the other
    elif len(ours.rounds) == len(theirs.rounds):
        if ours.ended:
            conflicts += _other_ending(ours, theirs)
    elif len(theirs.rounds) < len(ours.rounds):
        if theirs.ended or conflicts or additions:  # whoever takes it must hear of that first
            conflicts.insert(0, length)
    elif ours.ended:
        conflicts.append(length)
    if ours.deleted != theirs.deleted:
        conflicts.append(Deletion("copies.deleted" if theirs.deleted else "copies.not_deleted"))
    return Comparison(conflicts, additions, further=theirs.progress > ours.progress)


def _other_length(ours: Copy, theirs: Copy) -> Message:
    if theirs.totals_only:
        return Message("totals.instead_of_rounds", count=len(ours.rounds))
    if ours.totals_only:
        return Message("totals.rounds_instead", count=len(theirs.rounds))
    return Message("copies.rounds", count=len(theirs.rounds), ours=len(ours.rounds))


def _in_totals(ours: Copy, theirs: Copy) -> Iterator[Message]:
    if ours.rounds and theirs.rounds:
        yield from _other_players(ours.names, theirs.names)
    for person, new in theirs.totals.items():
        if (old := ours.totals.get(person, new)) != new:
            yield Message("totals.other_total", player=theirs.names[person], ours=old, theirs=new)


def _in_rounds(ours: Copy, theirs: Copy) -> Iterator[Message]:
    pairs = list(zip(ours.rounds + ours.under_way, theirs.rounds + theirs.under_way, strict=False))
    names = (
        {person: line.player for pair in pairs for person, line in pair[side].items()}
        for side in (0, 1)
    )
    yield from _other_players(*names)
    known = ours.names.keys() & theirs.names.keys()
    for pair in pairs:
        yield from in_round(*pair, among=known)


def in_round(ours: Table, theirs: Table, among: set[str] | None = None) -> Iterator[Message]:
    """The conflicts in one round. Of who plays in it, only those `among` these are told."""
    number, hands = next(iter(theirs.values())).round, (_hand(ours), _hand(theirs))
    for column in _OF_A_ROUND:
        old, new = (hand[column] for hand in hands)
        if None not in (old, new) and old != new and _may_differ(column, old, new, ours, theirs):
            old, new = _said(column, old, ours), _said(column, new, theirs)
            yield Message(f"copies.{column}", round=number, ours=old, theirs=new)
    for person, line in (theirs | ours).items():
        where = {"round": number, "player": line.player}
        if person in ours and person in theirs:
            yield from _of_a_player(ours[person]._asdict(), theirs[person]._asdict(), where)
        elif among is None or person in among:
            yield Message("copies.plays" if person in theirs else "copies.sits_out", **where)


def in_words(differences: list[Message]) -> Message:
    """The first few differences, and how many more there are."""
    first, *others = differences[:_SAID]
    if more := len(differences[_SAID:]):
        others.append(Message("copies.more", count=more))
    for other in others:
        first = Message("copies.and", first=first, last=other)
    return first


def _hand(table: Table) -> dict[str, object]:
    line = next(iter(table.values()))
    dealer = next((person for person, line in table.items() if line.dealer), None)
    return {"cards": line.cards, "trump": line.trump, "dealer": dealer}


def _may_differ(column: str, old: object, new: object, ours: Table, theirs: Table) -> bool:
    """A dealer under another name is told once, with the players."""
    return column != "dealer" or (old in theirs and new in ours)


def _said(column: str, value: object, table: Table) -> object:
    if column == "trump":
        return Message(f"common.{value}")
    return table[str(value)].player if column == "dealer" else value


def _of_a_player(
    ours: dict[str, object], theirs: dict[str, object], where: dict[str, object]
) -> Iterator[Message]:
    def differing(columns: tuple[str, ...]) -> list[str]:
        return [c for c in columns if None not in (ours[c], theirs[c]) and ours[c] != theirs[c]]

    for column in differing(_OF_A_PLAYER) or differing(("points",)):
        yield Message(f"copies.{column}", **where, ours=ours[column], theirs=theirs[column])


def _changed(ours: Copy, theirs: Copy, what: str) -> Iterator[Message]:
    old, new = getattr(ours, what), getattr(theirs, what)
    if old and new and old != new:
        yield Message(f"copies.{what}", ours=old, theirs=new)


def _other_players(ours: dict[str, str], theirs: dict[str, str]) -> Iterator[Message]:
    gone = [name for person, name in ours.items() if person not in theirs]
    come = [name for person, name in theirs.items() if person not in ours]
    if gone and come:
        yield Message("copies.players", ours=gone, theirs=come)
    elif gone:
        yield Message("copies.without", ours=gone)
    elif come:
        yield Message("copies.with", theirs=come)


def _other_ending(ours: Copy, theirs: Copy) -> Iterator[Message]:
    if ours.finished != theirs.finished:
        yield Message("copies.finished" if theirs.finished else "copies.unfinished")
    elif ours.finished:  # a table without `placed` cannot say that someone lost a place
        for person in sorted((theirs.placed - ours.placed) & ours.names.keys()):
            yield Message("copies.placed", player=theirs.names[person])


def _additions(ours: Copy, theirs: Copy) -> Iterator[Message]:
    columns = [c for c in ("date", *_OF_A_GAME) if getattr(theirs, c) and not getattr(ours, c)]
    for old, new in zip(ours.rounds, theirs.rounds, strict=False):
        for person in old.keys() & new.keys():
            values = zip(old[person]._fields, old[person], new[person], strict=True)
            columns += [name for name, was, now in values if was is None and now is not None]
    if columns:
        what = [Message(f"copies.the_{column}") for column in sorted(set(columns))]
        yield Message("copies.knows", what=what)
