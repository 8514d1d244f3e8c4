"""Who is dealt in next, with how many cards: the changes to the table and the schedule."""

from collections.abc import Sequence
from dataclasses import replace

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Adjustment, Entry, Facts, Round, Status
from boerenstats.scoring.names import clean_name, find_name
from boerenstats.scoring.rules import (
    check_deck,
    check_table_size,
    deck_holds,
    is_no_trump_round,
    largest_hand,
)
from boerenstats.scoring.validation import NO_TRUMP, whole
from boerenstats.text import Message, naming


def under_way(facts: Facts) -> Round:
    """The current round; a game that has ended has none."""
    if facts.current is None:
        raise RuleError("scoring.game_over")
    return facts.current


def seated(facts: Facts, name: object) -> str:
    """This game's spelling of a player's name."""
    player = find_name(name, facts.seats)
    if player is None:
        raise RuleError("scoring.not_in_game", player=name, players=facts.seats)
    return player


def deal(facts: Facts, hands: Sequence[int], dealer: str | None = None) -> Facts:
    """Open a round with the first of `hands`, or finish the game if there are none."""
    if not hands:
        return end(facts, "finished")
    present = facts.present
    dealer = next_dealer(facts) or dealer
    if dealer not in present:
        dealer = _left_of(facts, dealer) if dealer else present[-1]
    entries = tuple(
        Entry(player, (seat - present.index(dealer) - 1) % len(present) + 1, player == dealer)
        for seat, player in enumerate(present)
    )
    number = facts.rounds[-1].number + 1 if facts.rounds else 1
    trump = NO_TRUMP if is_no_trump_round(facts.rules, number, number + len(hands) - 1) else None
    current = Round(number, entries, hands[0], trump, facts.rules.hook_applies(hands[0]))
    return replace(facts, current=current, later=tuple(hands[1:]), status="playing")


def next_dealer(facts: Facts) -> str | None:
    """Who deals after the last completed round: the deal goes on clockwise, skipping nobody."""
    last = facts.rounds[-1].dealer if facts.rounds else None
    return last and _left_of(facts, last)


def _left_of(facts: Facts, player: str) -> str:
    seat = facts.seats.index(player) + 1
    return next(p for p in facts.seats[seat:] + facts.seats[:seat] if p not in facts.away)


def end(facts: Facts, status: Status) -> Facts:
    """Stop here. A round that was not completed is dropped."""
    if status == "finished" and not facts.rounds:
        raise RuleError("scoring.nothing_played")
    return replace(facts, current=None, later=(), status=status)


def undealt(facts: Facts) -> tuple[int, ...]:
    """The hands that a change at the table can still affect: those that nobody has bid on."""
    return facts.upcoming if facts.current and facts.current.untouched else facts.later


def _replan(facts: Facts, hands: Sequence[int]) -> Facts:
    current = facts.current
    if current is None:
        return deal(facts, hands)
    if not current.untouched:
        return replace(facts, later=tuple(hands))
    dealt = deal(facts, hands, current.dealer)
    if dealt.current and current.trump and not dealt.current.trump:
        return replace(dealt, current=replace(dealt.current, trump=current.trump))
    return dealt


def reschedule(facts: Facts, hands: tuple[int, ...]) -> Facts:
    """Replace the hands still to be completed."""
    current = facts.current
    played = facts.rounds[-1].number if facts.rounds else 0
    check_table_size(len(facts.present))
    if current and not current.untouched:
        if hands[:1] != (current.cards,):
            raise RuleError("scoring.round_begun", round=current.number, count=current.cards)
        hands, played = hands[1:], current.number
    if hands and not facts.scoring_known:
        raise RuleError("scoring.no_rule_to_go_on")
    check_deck(facts.rules, hands, len(facts.present), first_round=played + 1)
    return _replan(facts, hands)


def join(facts: Facts, name: object, start: object, after: object) -> Facts:
    """Deal a player in from the next round on, with smaller hands if the deck needs that."""
    current = under_way(facts)
    hands = undealt(facts)
    player = find_name(name, facts.seats)
    if player in facts.present:
        raise RuleError("scoring.duplicate_name", player=player)
    if not hands:
        raise RuleError("scoring.no_round_to_join", round=current.number, player=name)
    if player is None:
        facts = _seat(facts, clean_name(name), start, after)
    elif start != 0 or after is not None:
        raise RuleError("scoring.keeps_total", player=player)
    else:
        facts = replace(facts, away=facts.away - {player})
    players = check_table_size(len(facts.present))
    if not deck_holds(facts.rules, max(hands), players):
        hands = tuple(min(cards, largest_hand(facts.rules, players)) for cards in hands)
    return _replan(facts, hands)


def _seat(facts: Facts, player: str, start: object, after: object) -> Facts:
    if isinstance(start, str) and start == "lowest":
        start = min(facts.totals[other] for other in facts.present)
    points = whole(start, Message("scoring.the_start_of", player=player))
    head_start = (Adjustment(player, points, kind="start"),) if points else ()
    with naming("after"):
        seat = len(facts.seats) if after is None else facts.seats.index(seated(facts, after)) + 1
    seats = (*facts.seats[:seat], player, *facts.seats[seat:])
    return replace(facts, seats=seats, adjustments=facts.adjustments + head_start)


def leave(facts: Facts, name: object) -> Facts:
    """Deal a player out from the next round on."""
    under_way(facts)
    player = seated(facts, name)
    if player in facts.away:
        raise RuleError("scoring.already_left", player=player)
    facts = replace(facts, away=facts.away | {player})
    check_table_size(len(facts.present))
    return _replan(facts, undealt(facts))
