"""Who is dealt in next, with how many cards: the changes to the table and the schedule."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from boerenstats.scoring.checks import problems_in
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Adjustment, Entry, Facts, Round, Status
from boerenstats.scoring.names import clean_name, clean_names, find_name
from boerenstats.scoring.rules import (
    FEWEST_PLAYERS,
    check_deck,
    check_table_size,
    deck_holds,
    fixed_trump,
    largest_hand,
)
from boerenstats.scoring.validation import whole
from boerenstats.text import Message


def check_has_rounds(facts: Facts) -> None:
    """Refuse a change to the rounds of a game that is known only by its final totals."""
    if facts.totals_only:
        raise RuleError("totals.no_rounds")


def under_way(facts: Facts) -> Round:
    """The current round; a game that has ended has none."""
    if facts.current is None:
        check_has_rounds(facts)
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
    dealer = dealer or next_dealer(facts)
    if dealer not in facts.present:
        dealer = _left_of(facts, dealer) if dealer else facts.present[-1]
    number = facts.rounds[-1].number + 1 if facts.rounds else 1
    trump = fixed_trump(facts.rules, number, number + len(hands) - 1)
    entries = _in_turn(facts, [Entry(player) for player in facts.present], dealer)
    current = Round(number, entries, hands[0], trump, facts.rules.hook_applies(hands[0]))
    return replace(facts, current=current, later=tuple(hands[1:]), status="playing")


def _in_turn(facts: Facts, entries: Sequence[Entry], dealer: str) -> tuple[Entry, ...]:
    """A round's entries, clockwise, with who deals and the order in which they bid."""
    first = [entry.player for entry in entries].index(dealer)
    if not facts.rules.dealer_first:
        first += 1
    return tuple(
        replace(entry, position=(seat - first) % len(entries) + 1, dealer=entry.player == dealer)
        for seat, entry in enumerate(entries)
    )


def trump_by_rule(facts: Facts, number: int) -> str | None:
    """The trump that the house rules set for this round of the game, if they set one."""
    last = facts.current or facts.rounds[-1]
    return fixed_trump(facts.rules, number, last.number + len(facts.later))


def next_dealer(facts: Facts) -> str | None:
    """Who deals after the last completed round: the deal goes on clockwise, skipping nobody."""
    last = facts.rounds[-1].dealer if facts.rounds else None
    return last and _left_of(facts, last)


def _left_of(facts: Facts, player: str, among: Sequence[str] = ()) -> str:
    seat = facts.seats.index(player) + 1
    return next(p for p in facts.seats[seat:] + facts.seats[:seat] if p in (among or facts.present))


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
    last = facts.rounds[-1].dealer if facts.rounds else None
    by_turn = last and current.dealer == _left_of(facts, last, current.players)
    dealt = deal(facts, hands, None if by_turn else current.dealer)  # one who was chosen stays
    if (again := dealt.current) is None:
        return dealt
    for entry in current.entries:  # what was noted before the first bid stays
        again = again.with_entry(entry.player, extra=entry.extra)
    return replace(dealt, current=replace(again, trump=again.trump or current.trump))


def reschedule(facts: Facts, hands: tuple[int, ...]) -> Facts:
    """Replace the hands still to be completed."""
    check_has_rounds(facts)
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
        hands = tuple(min(cards, largest_hand(facts.rules, players) or 1) for cards in hands)
        check_deck(facts.rules, hands[:1], players, first_round=None)
    return _replan(facts, hands)


def _seat(facts: Facts, player: str, start: object, after: object) -> Facts:
    if isinstance(start, str) and start == "lowest":
        start = min(facts.totals[other] for other in facts.present)
    points = whole(start, Message("scoring.the_start_of", player=player))
    head_start = (Adjustment(player, points, kind="start"),) if points else ()
    seat = len(facts.seats) if after is None else facts.seats.index(seated(facts, after)) + 1
    seats = (*facts.seats[:seat], player, *facts.seats[seat:])
    return replace(facts, seats=seats, adjustments=facts.adjustments + head_start)


def leave(facts: Facts, name: object, now: bool) -> Facts:
    """Deal a player out: from the next round on, or from this one if `now` or they have no bid."""
    current = under_way(facts)
    player = seated(facts, name)
    if player in facts.away:
        raise RuleError("scoring.already_left", player=player)
    if now and current.values("tricks"):
        raise RuleError("scoring.tricks_begun", round=current.number)
    facts = replace(facts, away=facts.away | {player})
    check_table_size(len(facts.present))
    bids = {entry.player: entry.bid for entry in current.entries}
    if not current.untouched and player in bids and (now or bids[player] is None):
        facts = _without(facts, current, player)
    return _replan(facts, undealt(facts))


def _without(facts: Facts, current: Round, player: str) -> Facts:
    """The round under way without a player. The other bids stand, as far as they still can."""
    entries = [entry for entry in current.entries if entry.player != player]
    if len(entries) < FEWEST_PLAYERS:  # someone is waiting to join, and is dealt in now
        unbid = tuple(replace(entry, bid=None) for entry in current.entries)
        return replace(facts, current=replace(current, entries=unbid))
    players = [entry.player for entry in entries]
    dealer = current.dealer if current.dealer in players else _left_of(facts, player, players)
    current = replace(current, entries=_in_turn(facts, entries, dealer))
    if any(problems_in(current)):  # the hook now falls on someone who has bid
        current = current.with_entry(current.bidding_order[-1].player, bid=None)
    return replace(facts, current=current)


def reseat(facts: Facts, order: Iterable[str] | None, dealer: object) -> Facts:
    """Another seating `order` or `dealer`, from the round under way on. Its bids stand."""
    named = facts.present if order is None else [seated(facts, name) for name in clean_names(order)]
    if sorted(named) != sorted(facts.present):
        raise RuleError("scoring.not_the_table", players=facts.present)
    moving = iter(named)
    seats = tuple(player if player in facts.away else next(moving) for player in facts.seats)

    def in_order(played: Round) -> Round:  # a sheet has one column for each player
        entries = sorted(played.entries, key=lambda entry: seats.index(entry.player))
        return replace(played, entries=tuple(entries))

    facts = replace(facts, seats=seats, rounds=tuple(map(in_order, facts.rounds)))
    if facts.current is None and dealer is None:
        return facts
    current = in_order(under_way(facts))
    return replace(facts, current=dealt_by(facts, current, dealer or current.dealer))


def rotate_deal(facts: Facts, first: object) -> Facts:
    """Every round with its dealer, where the deal went clockwise from a player or a seat.

    It passes over whoever is not in a round. A round that a sheet lacks was dealt too.
    """
    check_has_rounds(facts)
    rounds = [*facts.rounds, *filter(None, [facts.current])]
    if not rounds:
        return facts
    dealer = _first_dealer(rounds[0], first)
    for at, played in enumerate(rounds):
        if at:
            lacking = played.number - rounds[at - 1].number - 1
            for _ in range(lacking % len(played.players) + 1):
                dealer = _left_of(facts, dealer, played.players)
        rounds[at] = dealt_by(facts, played, dealer)
    current = rounds.pop() if facts.current else None
    return replace(facts, rounds=tuple(rounds), current=current)


def clean_seat(seat: object) -> str | int:
    """A player's name, or a seat: counted from 1, or back from -1."""
    if isinstance(seat, str):
        return clean_name(seat)
    if not (number := whole(seat, "dealer")):
        raise RuleError("dealing.no_such_seat", seat=number)
    return number


def _first_dealer(played: Round, first: object) -> str:
    if isinstance(seat := clean_seat(first), str):
        return dealt_in(played, seat)
    if abs(seat) > len(played.players):
        raise RuleError("dealing.no_such_seat", seat=seat)
    return played.players[seat - 1 if seat > 0 else seat]


def dealt_by(facts: Facts, played: Round, dealer: object) -> Round:
    """A round with this dealer, and the bidding order that follows."""
    return replace(played, entries=_in_turn(facts, played.entries, dealt_in(played, dealer)))


def dealt_in(played: Round, name: object) -> str:
    """This round's spelling of the name of one of its players."""
    player = find_name(name, played.players)
    if player is None:
        fields = {"round": played.number, "player": name, "players": played.players}
        raise RuleError("scoring.not_in_round", **fields)
    return player
