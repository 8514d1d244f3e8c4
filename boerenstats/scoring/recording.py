"""Bids, tricks and penalties going into a game: each function gives the facts that follow."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from boerenstats.scoring import checks
from boerenstats.scoring.dealing import (
    check_has_rounds,
    deal,
    dealt_by,
    dealt_in,
    end,
    seated,
    trump_by_rule,
    under_way,
)
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import (
    TOTALS_ROUND,
    Adjustment,
    Entry,
    Facts,
    Phase,
    Round,
    derived_scores,
)
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.rules import FEWEST_PLAYERS, check_deck
from boerenstats.scoring.validation import (
    clean_label,
    clean_trump,
    is_list,
    is_missing,
    one_of,
    whole,
)
from boerenstats.text import Message

LARGEST_EXTRA = 999
PerPlayer = Iterable[Any] | Mapping[str, Any]


class Turn(NamedTuple):
    """Whose entry comes next, and whether that is their "bid" or their "tricks"."""

    player: str
    phase: Phase


def turn(current: Round, player: object = None, phase: object = None) -> Turn:
    """The next entry in bidding order, unless `player` or `phase` asks for another."""
    due: Phase = "tricks" if current.complete("bid") else "bid"
    if phase is not None:
        if one_of(phase, ("bid", "tricks"), "phase") == "bid":
            due = "bid"
        elif due == "bid":
            raise RuleError("scoring.bids_first", round=current.number)
    if player is not None:
        return Turn(dealt_in(current, player), due)
    waiting = [entry for entry in current.bidding_order if getattr(entry, due) is None]
    return Turn((waiting or current.bidding_order)[0].player, due)


def enter(facts: Facts, value: object, player: object, phase: object) -> Facts:
    """One bid, or one player's tricks. The last of them completes the round."""
    current = under_way(facts)
    name, due = turn(current, player, phase)
    after = current.with_entry(name, **{due: _number(value, current, name, due)})
    checks.refuse(checks.new_problems(current, after, facts.rules.void_tricks))
    return _place(facts, after)


def record(
    facts: Facts,
    bids: PerPlayer | None,
    tricks: PerPlayer | None,
    *,
    trump: object,
    misdeal: object,
    force: bool,
    extras: PerPlayer | None,
) -> Facts:
    """The whole current round. Without `bids`, those already entered stand."""
    current = under_way(facts)
    if (tricks is None) == (misdeal is None):
        raise RuleError("scoring.tricks_or_misdeal", round=current.number)
    if trump is not None:
        current = _with_details(facts, current, {"trump": clean_trump(trump)})
    current = _with_extras(facts, current, extras)
    entered = {entry.player: entry.bid for entry in current.entries}
    for player, bid in _everyone(entered if bids is None else bids, current, "bid").items():
        current = current.with_entry(player, bid=bid, tricks=None)
    if tricks is None:
        current = replace(current, misdeal=dealt_in(current, misdeal))
    else:
        for player, taken in _everyone(tricks, current, "tricks").items():
            current = current.with_entry(player, tricks=taken)
    problems = checks.new_problems(under_way(facts), current, facts.rules.void_tricks)
    checks.refuse([one for one in problems if not (force and isinstance(one, checks.WrongSum))])
    return _place(facts, current)


def record_totals(facts: Facts, totals: PerPlayer) -> Facts:
    """The game as no more than its final totals. Whoever has none keeps an empty seat."""
    named = _named(totals, facts.seats, partial(seated, facts), "totals")
    entries = tuple(
        Entry(p, written_score=whole(named[p], Message("totals.the_total_of", player=p)))
        for p in facts.seats
        if p in named
    )
    if len(entries) < FEWEST_PLAYERS:
        raise RuleError("totals.too_few")
    away, rounds = frozenset(facts.seats).difference(named), (Round(TOTALS_ROUND, entries),)
    return end(replace(facts, away=away, rounds=rounds, adjustments=()), "finished")


def amend(
    facts: Facts,
    number: object,
    *,
    bids: PerPlayer | None,
    tricks: PerPlayer | None,
    points: PerPlayer | None,
    extras: PerPlayer | None,
    force: bool,
    **details: Any,
) -> Facts:
    """Correct a round as a whole. `details` are its `cards`, `trump`, `misdeal` and `dealer`."""
    before = find_round(facts, number)
    is_current = before is facts.current
    after = _with_entries(_with_details(facts, before, details), bids, tricks)
    after = _with_extras(facts, after, extras)
    if is_current and points is not None:
        raise RuleError("scoring.not_completed", round=after.number)
    if is_current and after.values("tricks"):
        turn(after, phase="tricks")
    after = _drop_written(facts, before, after)
    for player, written in _by_player(points, before, "points").items():
        after = after.with_entry(player, written_score=written)
    problems = checks.new_problems(before, after, facts.rules.void_tricks)
    checks.refuse([one for one in problems if not (force and isinstance(one, checks.ForbiddenBid))])
    return _place(facts, after) if is_current else _replace_completed(facts, before, after)


def _with_details(facts: Facts, before: Round, details: dict[str, Any]) -> Round:
    """The round with other cards, trump, culprit or dealer. The hook follows a new hand size."""
    if "misdeal" in details:
        if not before.misdeal:
            raise RuleError("scoring.not_a_misdeal", round=before.number)
        details |= {"misdeal": dealt_in(before, details["misdeal"])}
    dealer = details.pop("dealer", None)
    after = replace(before if dealer is None else dealt_by(facts, before, dealer), **details)
    fixed = trump_by_rule(facts, before.number)
    if fixed and after.trump and after.trump not in (fixed, before.trump):
        suits = {"fixed": Message(f"common.{fixed}"), "trump": Message(f"common.{after.trump}")}
        raise RuleError("scoring.trump_is_fixed", round=after.number, **suits)
    if after.cards is not None and after.cards != before.cards:
        check_deck(facts.rules, [after.cards], len(after.entries), first_round=after.number)
        if after.hook is not None:
            after = replace(after, hook=facts.rules.hook_applies(after.cards))
    return after


def _with_entries(played: Round, bids: PerPlayer | None, tricks: PerPlayer | None) -> Round:
    """The round with other bids or tricks. A misdeal that gets tricks was played after all."""
    for phase, given in (("bid", bids), ("tricks", tricks)):
        for player, value in _by_player(given, played, phase).items():
            played = played.with_entry(player, **{phase: value})
    if played.misdeal and played.values("tricks"):
        _everyone({e.player: e.tricks for e in played.entries}, played, "tricks")
        played = replace(played, misdeal=None)
    return played


def _with_extras(facts: Facts, played: Round, extras: PerPlayer | None) -> Round:
    if extras is not None and not facts.has_extras:
        raise RuleError("scoring.no_extras")
    for player, value in _by_player(extras, played, "extra").items():
        what = Message("scoring.the_extra_of", round=played.number, player=player)
        extra = whole(value, what, -LARGEST_EXTRA, LARGEST_EXTRA)
        played = played.with_entry(player, extra=extra)
    return played


def _blank_extras_as_zero(facts: Facts, played: Round) -> Round:
    if not facts.has_extras:
        return played
    return replace(played, entries=tuple(replace(e, extra=e.extra or 0) for e in played.entries))


def _replace_completed(facts: Facts, before: Round, after: Round) -> Facts:
    """The game with a corrected round. A misdeal's penalty follows its culprit, or goes."""
    adjustments = []
    for adjustment in facts.adjustments:
        if (adjustment.round, adjustment.kind) != (before.number, "misdeal") or not before.misdeal:
            adjustments.append(adjustment)
        elif after.misdeal:
            adjustments.append(replace(adjustment, player=after.misdeal))
    rounds = tuple(after if played is before else played for played in facts.rounds)
    return replace(facts, rounds=rounds, adjustments=tuple(adjustments))


def _drop_written(facts: Facts, before: Round, after: Round) -> Round:
    """Let the rule score each corrected entry, wherever it has the facts to do so."""
    unwritten = tuple(replace(entry, written_score=None) for entry in after.entries)
    by_rule = derived_scores(replace(after, entries=unwritten), facts.scoring)
    for old, new, score in zip(before.entries, after.entries, by_rule, strict=True):
        if (old != new or before.misdeal != after.misdeal) and not np.isnan(score):
            after = after.with_entry(new.player, written_score=None, written_hit=None)
    return after


def adjust(facts: Facts, name: object, points: object, note: object) -> Facts:
    """A penalty or bonus on a player's last completed round, else on their first to come."""
    check_has_rounds(facts)
    player = seated(facts, name)
    amount = whole(points, Message("scoring.the_adjustment_of", player=player))
    last = max((played.number for played in facts.rounds if player in played.players), default=None)
    adjustment = Adjustment(player, amount, last, note=clean_label(note))
    return replace(facts, adjustments=(*facts.adjustments, adjustment))


def readjust(facts: Facts, number: object, points: object) -> Facts:
    """Other points for a penalty, bonus or starting score, by its number; 0 removes it."""
    if not facts.adjustments:
        raise RuleError("scoring.no_adjustments")
    at = whole(number, Message("scoring.the_adjustment"), 0, len(facts.adjustments) - 1)
    old = facts.adjustments[at]
    amount = whole(points, Message("scoring.the_adjustment_of", player=old.player))
    new = (replace(old, points=amount),) if amount else ()
    return replace(facts, adjustments=facts.adjustments[:at] + new + facts.adjustments[at + 1 :])


def scored_by(facts: Facts, scoring: Scoring) -> Facts:
    """The game under another rule, which also takes the place of any written scores."""
    if scoring == facts.scoring:
        return facts
    check_has_rounds(facts)
    facts = replace(facts, rules=replace(facts.rules, scoring=scoring), scoring_known=True)
    rounds = []
    for played in facts.rounds:
        entries = tuple(replace(entry, written_score=None) for entry in played.entries)
        rounds.append(_blank_extras_as_zero(facts, replace(played, entries=entries)))
        if np.isnan(derived_scores(rounds[-1], scoring)).any():
            raise RuleError("scoring.cannot_rescore", round=played.number)
    return replace(facts, rounds=tuple(rounds))


def find_round(facts: Facts, number: object) -> Round:
    """A completed round, or the current one, by its number."""
    check_has_rounds(facts)
    wanted = whole(number, Message("scoring.the_round"))
    for candidate in (*facts.rounds, facts.current):
        if candidate and candidate.number == wanted:
            return candidate
    raise RuleError("scoring.no_such_round", round=wanted)


def _place(facts: Facts, current: Round) -> Facts:
    """Put the current round back; if it is now complete, close it and deal the next."""
    if not (current.misdeal or current.complete("tricks")):
        return replace(facts, current=current)
    adjustments = [
        replace(a, round=current.number) if a.round is None and a.player in current.players else a
        for a in facts.adjustments
    ]
    if current.misdeal:
        penalty = -facts.rules.misdeal_penalty
        adjustments.append(Adjustment(current.misdeal, penalty, current.number, "misdeal"))
    current = _blank_extras_as_zero(facts, current)
    closed = replace(facts, rounds=(*facts.rounds, current), adjustments=tuple(adjustments))
    return deal(closed, facts.later)


def _number(value: object, played: Round, player: str, what: str) -> int:
    return whole(value, Message(f"scoring.the_{what}_of", round=played.number, player=player))


def _by_player(given: PerPlayer | None, played: Round, what: str) -> dict[str, int]:
    """Numbers by name, from a list in seating order or from anything that has names as keys."""
    if given is None:
        return {}
    where = {"round": played.number, "what": "bids" if what == "bid" else what}
    named = _named(given, played.players, partial(dealt_in, played), "scoring", **where)
    return {player: _number(value, played, player, what) for player, value in named.items()}


def _named(
    given: PerPlayer,
    players: tuple[str, ...],
    spelt: Callable[[object], str],
    part: str,
    **where: object,
) -> dict[str, object]:
    """The values that are not missing, by player. That `part` of the catalogue words a refusal."""
    if isinstance(given, pd.Series) and pd.api.types.is_numeric_dtype(given.index):
        given = given.tolist()
    if isinstance(given, Mapping | pd.Series):
        named = [(spelt(name), value) for name, value in given.items()]
    elif is_list(given):
        values = list(given)
        if len(values) != len(players):
            raise RuleError(f"{part}.wrong_count", **where, count=len(values), players=players)
        named = list(zip(players, values, strict=True))
    else:
        raise RuleError(f"{part}.not_per_player", **where, value=repr(given))
    names = [player for player, _ in named]
    if twice := [player for player in names if names.count(player) > 1]:
        raise RuleError(f"{part}.given_twice", **where, player=twice[0])
    return {player: value for player, value in named if not is_missing(value)}


def _everyone(given: PerPlayer, played: Round, phase: Phase) -> dict[str, int]:
    values = _by_player(given, played, phase)
    if missing := [player for player in played.players if player not in values]:
        raise RuleError(f"scoring.missing_{phase}", round=played.number, players=missing)
    return values
