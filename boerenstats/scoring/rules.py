"""House rules: the scoring, the schedule of hands, the hook and the deck."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.places import clean_tie_break
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.rule_words import scoring_in_words
from boerenstats.scoring.validation import (
    NO_TRUMP,
    TRUMPS,
    is_list,
    one_of,
    trump_named,
    whole,
    yes_or_no,
)
from boerenstats.text import Message, Words, render

FEWEST_PLAYERS, MOST_PLAYERS = 2, 12
CARDS_IN_A_DECK = 52
MOST_DECKS = 8
_LARGEST_DECK = 120
# Options that are left out of a stored game unless it uses them. Only people can play by them.
TABLE_OPTIONS = ("trumps", "deck", "whole_deck", "void_tricks", "dealer_first")
SCHEDULES = ("up", "down", "up-down", "down-up")
ONCE_EACH = "players"  # as `largest_times`


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The house rules of one game.

    Args:
        scoring: A preset's name, text such as "10+3t / 0", or a `Scoring`.
        schedule: "up", "down", "up-down", "down-up", or a list of hand sizes.
        max_cards: The largest hand; by default the largest that leaves a card to turn.
        hook: Whether the dealer is barred from making the bids add up to the cards, or the hand
            size from which that holds.
        decks: How many decks are shuffled together.
        largest_times: How often in a row the largest hand is played: 1 to 3, or "players" for
            once for each player at the start.
        odd_only: Play hands of 1, 3, 5, … cards.
        no_trump_middle: The middle round, or the later of two, has no trump.
        forehead: In rounds of one card, all but its holder see it.
        misdeal_penalty: The points that a misdeal costs its culprit.
        trumps: A suit or "none" for every round, or a list of them that repeats.
        deck: The cards in one deck.
        whole_deck: The largest hand need not leave a card to turn.
        void_tricks: How many tricks of a round may go to nobody.
        dealer_first: The dealer bids first. The hook is then for whoever bids last.
        tie_break: Equal totals are parted by the most bids "made", or by the points of the
            "last round". With None, or if those are equal too, they share the place.

    >>> bs.Rules(schedule="up-down", max_cards=5, odd_only=True).hands(players=4)
    (1, 3, 5, 3, 1)
    """

    scoring: Scoring
    schedule: str | tuple[int, ...]
    max_cards: int | None
    hook: bool | int
    decks: int
    largest_times: int | str
    odd_only: bool
    no_trump_middle: bool
    forehead: bool
    misdeal_penalty: int
    trumps: tuple[str, ...]
    deck: int
    whole_deck: bool
    void_tricks: int
    dealer_first: bool
    tie_break: str | None

    def __init__(
        self,
        scoring: Scoring | str = "standard",
        schedule: str | Iterable[int] = "up",
        max_cards: int | None = None,
        hook: bool | int = False,
        decks: int = 1,
        *,
        largest_times: int | str = 1,
        odd_only: bool = False,
        no_trump_middle: bool = False,
        forehead: bool = False,
        misdeal_penalty: int = 4,
        trumps: str | Iterable[str] | None = None,
        deck: int = CARDS_IN_A_DECK,
        whole_deck: bool = False,
        void_tricks: int = 0,
        dealer_first: bool = False,
        tie_break: str | None = None,
    ) -> None:
        listed = is_list(schedule)
        vars(self).update(
            scoring=Scoring.parse(scoring),
            schedule=clean_hands(schedule) if listed else one_of(schedule, SCHEDULES, "schedule"),
            max_cards=None if max_cards is None else whole(max_cards, "max_cards", 1),
            hook=_clean_hook(hook),
            decks=whole(decks, "decks", 1, MOST_DECKS),
            largest_times=_clean_times(largest_times),
            odd_only=yes_or_no(odd_only, "odd_only"),
            no_trump_middle=yes_or_no(no_trump_middle, "no_trump_middle"),
            forehead=yes_or_no(forehead, "forehead"),
            misdeal_penalty=whole(misdeal_penalty, "misdeal_penalty", 0),
            trumps=_clean_trumps(trumps),
            deck=whole(deck, "deck", FEWEST_PLAYERS + 1, _LARGEST_DECK),
            whole_deck=yes_or_no(whole_deck, "whole_deck"),
            void_tricks=whole(void_tricks, "void_tricks", 0, _LARGEST_DECK),
            dealer_first=yes_or_no(dealer_first, "dealer_first"),
            tie_break=clean_tie_break(tie_break),
        )
        if not self.schedule:
            raise RuleError("scoring.empty_schedule")
        if listed and (self.odd_only or self.largest_times != 1):
            raise RuleError("scoring.listed_and_shaped")
        if self.deck * self.decks > CARDS_IN_A_DECK * MOST_DECKS:
            raise RuleError("scoring.too_many_cards", most=CARDS_IN_A_DECK * MOST_DECKS)
        if isinstance(self.schedule, tuple) and max(self.schedule) > (self.max_cards or np.inf):
            raise RuleError("scoring.above_max", cards=max(self.schedule), most=self.max_cards)

    def hands(self, players: int) -> tuple[int, ...]:
        """The number of cards in each round.

        Args:
            players: The size of the table.

        >>> bs.Rules(schedule="down").hands(players=10)
        (5, 4, 3, 2, 1)
        """
        players = check_table_size(players)
        if isinstance(self.schedule, tuple):
            check_deck(self, self.schedule, players)
            return self.schedule
        largest = self.max_cards or largest_hand(self, players) or 1
        sizes = range(1, largest + 1, 2 if self.odd_only else 1)
        check_deck(self, sizes[-1:], players, first_round=None)
        *rising, top = sizes
        times = players if self.largest_times == ONCE_EACH else int(self.largest_times)
        falling, peak = rising[::-1], [top] * times
        shapes = {
            "up": rising + peak,
            "down": peak + falling,
            "up-down": rising + peak + falling,
            "down-up": peak + falling + rising[1:] + (peak if rising else []),
        }
        return tuple(shapes[self.schedule])

    def hook_applies(self, cards: int) -> bool:
        """Whether the hook holds in a round.

        Args:
            cards: The size of its hands.

        >>> [bs.Rules(hook=3).hook_applies(cards) for cards in (2, 3)]
        [False, True]
        """
        return bool(self.hook) and cards >= self.hook

    def __repr__(self) -> str:
        changed = [f"{name}={value!r}" for name, value in _unusual(self).items()]
        return f"Rules({', '.join(changed)})"

    def _repr_html_(self) -> str:
        return render("scoring/rules.html", Words(), lines=rules_in_words(self))


def given_rules(rules: Rules | None) -> Rules:
    """The rules that were passed, else the standard ones."""
    if not isinstance(rules, Rules | None):
        raise RuleError("scoring.not_rules", value=repr(rules))
    return rules or Rules()


def rules_to_dict(rules: Rules) -> dict[str, Any]:
    """The rules by value, ready for JSON. `Rules(**that)` brings them back."""
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    schedule = rules.schedule if isinstance(rules.schedule, str) else list(rules.schedule)
    optional = (*TABLE_OPTIONS, "tie_break")
    unused = {name for name in optional if values[name] == getattr(_STANDARD, name)}
    values |= {"scoring": str(rules.scoring), "schedule": schedule, "trumps": list(rules.trumps)}
    return {name: value for name, value in values.items() if name not in unused}


def rules_in_words(rules: Rules) -> list[Message]:
    """The scoring, the schedule and each unusual option, a sentence each."""
    lines = scoring_in_words(rules.scoring)
    if isinstance(rules.schedule, str):
        lines.append(Message(f"rules.{rules.schedule}"))
    else:
        lines.append(Message("rules.listed", hands=rules.schedule))
    return lines + options_in_words(rules)


def options_in_words(rules: Rules) -> list[Message]:
    """Each unusual option besides the scoring and the schedule, a sentence each."""
    options = (item for item in _unusual(rules).items() if item[0] not in ("scoring", "schedule"))
    return [_option_in_words(rules, option, value) for option, value in options]


def _option_in_words(rules: Rules, option: str, value: Any) -> Message:
    if option == "trumps":
        suits = [Message(f"common.{trump}") for trump in value]
        key = "rules.never_trump" if value == [NO_TRUMP] else "rules.trumps"
        return Message(key, value=suits, count=len(suits))
    if option == "tie_break" or value == ONCE_EACH:
        return Message(f"rules.{option}_{value.replace(' ', '_')}")
    if option == "hook":
        option = "hook" if value is True else "hook_from"
        option += "_last" if rules.dealer_first else ""
    return Message(f"rules.{option}", value=value, count=value)


def _unusual(rules: Rules) -> dict[str, Any]:
    usual = rules_to_dict(_STANDARD)
    return {name: value for name, value in rules_to_dict(rules).items() if value != usual.get(name)}


def _clean_trumps(trumps: Any) -> tuple[str, ...]:
    if trumps is None:
        return ()
    named = trumps if is_list(trumps) else [trumps]
    return tuple(trump_named(name) or one_of(name, TRUMPS, "trumps") for name in named)


def _clean_times(times: object) -> int | str:
    if isinstance(times, str):
        return one_of(times, [ONCE_EACH], "largest_times")
    return whole(times, "largest_times", 1, 3)


def _clean_hook(hook: object) -> bool | int:
    if isinstance(hook, bool | np.bool_):
        return bool(hook)
    if isinstance(hook, str):
        raise RuleError("scoring.not_a_hook", value=repr(hook))
    return whole(hook, "hook", 0)


def clean_hands(hands: Iterable[object]) -> tuple[int, ...]:
    """A list of hand sizes."""
    if not is_list(hands):
        raise RuleError("scoring.hands_not_a_list", value=repr(hands))
    return tuple(whole(cards, Message("scoring.a_hand_size"), 1) for cards in hands)


def check_table_size(players: int) -> int:
    """Refuse too few or too many players."""
    return whole(players, Message("scoring.the_table_size"), FEWEST_PLAYERS, MOST_PLAYERS)


def largest_hand(rules: Rules, players: int) -> int:
    """The largest hand that leaves a card to turn for trump, unless the rules need none."""
    return (rules.deck * rules.decks - (0 if rules.whole_deck else 1)) // players


def deck_holds(rules: Rules, cards: int, players: int) -> bool:
    """Whether everyone can be dealt this many cards."""
    return cards * players <= rules.deck * rules.decks


def check_deck(
    rules: Rules, hands: Iterable[int], players: int, *, first_round: int | None = 1
) -> None:
    """Refuse a hand that the deck cannot deal."""
    for offset, cards in enumerate(hands):
        if not deck_holds(rules, cards, players):
            where = Message("scoring.the_largest_hand")
            if first_round is not None:
                where = Message("common.round_number", round=first_round + offset)
            counts = {"needed": cards * players, "deck": rules.deck * rules.decks}
            raise RuleError(
                "scoring.deck_too_small", where=where, cards=cards, players=players, **counts
            )


def is_no_trump_round(rules: Rules, number: int, rounds: int) -> bool:
    """Whether the rules play round `number` of so many `rounds` without a trump."""
    return rules.no_trump_middle and number == rounds // 2 + 1


def fixed_trump(rules: Rules, number: int, rounds: int) -> str | None:
    """The trump that the rules set for round `number` of so many `rounds`, if they set one."""
    if is_no_trump_round(rules, number, rounds):
        return NO_TRUMP
    return rules.trumps[(number - 1) % len(rules.trumps)] if rules.trumps else None


_STANDARD = Rules()
