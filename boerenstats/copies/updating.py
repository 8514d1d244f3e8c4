"""A game as it is after taking in another copy."""

from collections import Counter
from dataclasses import replace

from boerenstats.copies.copy import Copy, known_facts
from boerenstats.copies.differences import in_round
from boerenstats.scoring.dealing import deal
from boerenstats.scoring.facts import Adjustment, Facts, Round
from boerenstats.scoring.recording import scored_by


def with_rounds_of(ours: Facts, theirs: Facts) -> Facts:
    """Our game with their rounds, where both spell each name alike.

    What a table of rounds cannot hold stays ours: the house rules, the notes, and the hands still
    to come. So does a round that they know no better.
    """
    same_rule = theirs.scoring in (None, ours.scoring)
    kept = _rounds_to_keep(ours, theirs) if same_rule else {}
    tie_break = theirs.rules.tie_break or ours.rules.tie_break
    rules = replace(ours.rules, scoring=theirs.scoring or ours.rules.scoring, tie_break=tie_break)
    played = {player for completed in ours.rounds for player in completed.players}
    waiting = [p for p in ours.seats if p not in played and p not in theirs.seats]
    if ours.totals_only and not theirs.totals_only:  # an empty seat is no player who waits
        waiting = []
    seats = (*theirs.seats, *waiting)
    updated = replace(
        theirs,
        rules=rules,
        scoring_known=ours.scoring_known or theirs.scoring_known,
        seats=ours.seats if set(ours.seats) == set(seats) else seats,
        rounds=tuple(kept.get(completed.number, completed) for completed in theirs.rounds),
        adjustments=_adjustments(ours, theirs, waiting),
    )
    if theirs.totals_only:
        away = frozenset(seats).difference(theirs.participants)
        return replace(updated, away=away, rounds=theirs.rounds, adjustments=theirs.adjustments)
    if theirs.status == "finished":
        if ours.status == "finished" and len(ours.rounds) == len(theirs.rounds):
            return replace(updated, away=theirs.away - (ours.placed - ours.away))
        return updated
    if (len(ours.rounds), ours.seats) == (len(theirs.rounds), updated.seats) and ours.current:
        return replace(
            updated, away=ours.away, current=ours.current, later=ours.later, status="playing"
        )
    hands = ours.upcoming[max(len(theirs.rounds) - len(ours.rounds), 0) :]
    return deal(updated, hands) if hands else updated


def with_changes_of(ours: Facts, was: Facts, now: Facts) -> Facts | None:
    """Our game with all that another copy has changed since it `was` ours too.

    What we have changed since stays. It is None if the two do not go together: we have gone on
    with the game or ended it ourselves, or both have corrected one round in different ways.
    """
    if _course(ours) != _course(was) or ours.seats != now.seats or not ours.scoring:
        return None
    was, now = scored_by(was, ours.scoring), scored_by(now, ours.scoring)
    rounds = list(now.rounds)
    for at, (own, old) in enumerate(zip(ours.rounds, was.rounds, strict=True)):
        if own != old:
            if rounds[at : at + 1] not in ([old], [own]):
                return None
            rounds[at] = own
    own_given, old_given, new_given = (Counter(f.adjustments) for f in (ours, was, now))
    added = (own_given - old_given) - (new_given - old_given)  # the same on both is one
    if any(not one.round or one.round > len(rounds) for one in added):
        return None
    adjustments = tuple((new_given - (old_given - own_given) + added).elements())
    about = {name: getattr(ours, name) for name in ("rules", "date", "label", "note")}
    return replace(now, rounds=tuple(rounds), adjustments=adjustments, **about)


def _course(facts: Facts) -> object:
    return facts.seats, facts.away, len(facts.rounds), facts.current, facts.later, facts.status


def _rounds_to_keep(ours: Facts, theirs: Facts) -> dict[int, Round]:
    old, new = Copy.of(ours), Copy.of(theirs)
    pairs = zip(ours.rounds, theirs.rounds, old.rounds, new.rounds, strict=False)
    return {
        own.number: own
        for own, other, was, now in pairs
        if own.number == other.number
        and all(ours.adjusted[own.number, p] == theirs.adjusted[own.number, p] for p in own.players)
        and not any(in_round(was, now))
        and known_facts(was) >= known_facts(now)
    }


def _adjustments(ours: Facts, theirs: Facts, waiting: list[str]) -> tuple[Adjustment, ...]:
    """Theirs; but ours, with their notes, wherever the two add up to the same."""

    def agreed(adjustment: Adjustment) -> bool:
        at = adjustment.round, adjustment.player
        return ours.adjusted[at] == theirs.adjusted[at] and adjustment.player in theirs.seats

    own = (a for a in ours.adjustments if agreed(a) or a.player in waiting)
    return (*own, *(a for a in theirs.adjustments if not agreed(a)))
