"""What may be bid and taken. Entering, recording, correcting and importing all ask here."""

from collections.abc import Iterator

import numpy as np

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Facts, Floats, Phase, Round
from boerenstats.text import Message


class WrongSum(Message):
    """The tricks of a round do not add up to its cards."""


class ImpossibleBid(Message):
    """A bid is below zero or above the hand."""


class ForbiddenBid(Message):
    """The last bid makes the bids add up, which the hook forbids."""


class ForbiddenBidError(RuleError):
    """The refusal of such a bid, which a correction can overrule."""


def breaks_hook(bids_in_all: int, cards: int) -> bool:
    """Whether a full table of bids is the one that the hook forbids."""
    return bids_in_all == cards


def problems_in(played: Round, void_tricks: int = 0) -> Iterator[Message]:
    """Whatever the rules forbid in a round, judged on the facts that it has.

    So many `void_tricks` may go to nobody.
    """
    yield from _out_of_range(played)
    cards, tricks = played.cards, played.values("tricks")
    if cards is None:
        return
    where = {"round": played.number, "count": cards}
    if played.hook and played.complete("bid") and breaks_hook(sum(played.values("bid")), cards):
        last = played.bidding_order[-1]
        key = "scoring.hook_last" if played.dealer and not last.dealer else "scoring.hook"
        yield ForbiddenBid(key, **where, player=last.player)
    too_few = played.complete("tricks") and sum(tricks) < cards - void_tricks
    wrong_sum = too_few or sum(tricks) > cards
    if wrong_sum and all(0 <= taken <= cards for taken in tricks):  # else that was the problem
        yield WrongSum("scoring.tricks_do_not_add_up", **where, total=sum(tricks))


def _out_of_range(played: Round) -> Iterator[Message]:
    for entry in played.entries:
        for phase, value in (("bid", entry.bid), ("tricks", entry.tricks)):
            if value is None or 0 <= value <= (value if played.cards is None else played.cards):
                continue
            kind = ImpossibleBid if phase == "bid" else Message
            key = f"scoring.negative_{phase}" if value < 0 else f"scoring.too_high_{phase}"
            yield kind(
                key, round=played.number, player=entry.player, value=value, count=played.cards
            )


def void_tricks_from(shortfalls: Floats) -> int:
    """1 if so many rounds lack one trick that this is a house rule and no slip, or else 0.

    `shortfalls` has each round's cards less its tricks, or NaN.
    """
    short, over = int((shortfalls == 1).sum()), int((shortfalls < 0).sum())
    return int(short >= max(3, 4 * over, np.isfinite(shortfalls).sum() / 8))


def game_problems(facts: Facts) -> list[Message]:
    """The problems of every completed round."""
    void_tricks = facts.rules.void_tricks
    return [problem for played in facts.rounds for problem in problems_in(played, void_tricks)]


def new_problems(before: Round, after: Round, void_tricks: int) -> list[Message]:
    """The problems that a change would introduce."""

    def identity(problem: Message) -> tuple[object, ...]:
        return problem.key, problem.fields.get("player"), problem.fields.get("value")

    if not (problems := list(problems_in(after, void_tricks))):
        return []
    known = set(map(identity, problems_in(before, void_tricks)))
    return [found for found in problems if identity(found) not in known]


def refuse(problems: list[Message]) -> None:
    """Raise the first of these problems, if there is one."""
    if problems:
        kind = ForbiddenBidError if isinstance(problems[0], ForbiddenBid) else RuleError
        raise kind(problems[0])


def legal_values(current: Round, player: str, phase: Phase, void_tricks: int) -> list[int]:
    """The bids or tricks of this player that would raise no new problem."""
    return [
        value
        for value in range((current.cards or 0) + 1)
        if not new_problems(current, current.with_entry(player, **{phase: value}), void_tricks)
    ]
