"""What do I need? The bids that can still win, over every way that the last round can go."""

from collections.abc import Mapping
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from boerenstats.scoring import RuleError, Scoring
from boerenstats.scoring.checks import breaks_hook
from boerenstats.scoring.facts import Facts, Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.names import find_name
from boerenstats.scoring.places import claim_of, parted
from boerenstats.scoring.points import needs_of
from boerenstats.scoring.rules import CARDS_IN_A_DECK, MOST_DECKS, check_table_size
from boerenstats.scoring.validation import clean_trump, whole
from boerenstats.scoring.which_game import WhichGame
from boerenstats.stats.columns import Flags, Ints, MissingColumnError
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import resting_in, tie_break_in
from boerenstats.stats.selecting import PickedGame, round_by_round, rule_of
from boerenstats.stats.sources import Source
from boerenstats.text import Message

_COLUMNS = {"player": TEXT, "bid": "int64"} | dict.fromkeys(
    ("if_made", "if_missed", "alone", "sure"), "bool"
)


@documented
def winning_bids(
    rounds: Source,
    cards: int,
    *,
    game: WhichGame | None = None,
    bids: Mapping[str, int] | None = None,
    hook: bool | None = None,
    trump: str | None = None,
    scoring: Scoring | str | None = None,
    void_tricks: int | None = None,
) -> pd.DataFrame:
    """The bids with which each player can still come first, when one round remains.

    Args:
        cards: The hand size of that round.
        bids: Those that have been made already, by name.
        hook: Whether the bids may not add up to the cards. By default as in the round before.
        trump: The trump of that round. Without it, a suit that scores double may or may not be it.
        scoring: The rule for the points. By default the game's.
        void_tricks: How many tricks may go to nobody. By default as many as did in any round.

    Returns:
        A row for each `player` and `bid`. `if_made` and `if_missed` say how it wins, `alone`
        whether it can without a tie, and `sure` whether making it is enough.

    Example:
        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2]))
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> bs.stats.winning_bids(game, 2, bids={"Anna": 1}).query("player == 'Bram'")
          player  bid  if_made  if_missed  alone   sure
        1   Bram    2     True      False   True   True
    """
    rows = round_by_round(PickedGame(rounds, game).whole_rows)
    if rows.empty:
        return _table([])
    rule = rule_of(rows) if scoring is None else Scoring.parse(scoring)
    if rule is None:
        raise MissingColumnError("stats.lacks", column="scoring")
    last = rows[rows["round"] == rows["round"].max()]
    totals = dict(zip(last["player"], last["total"], strict=True))
    resting = resting_in(rows, rows["round"].nunique() + 1)
    tie_break, made = tie_break_in(rows)
    if hook is None:
        hook = bool(last["hook"].any())
    if void_tricks is None:
        played = rows.groupby("round")
        taken = played["tricks"].sum().where(played["tricks"].count() == played.size())
        unclaimed = played["cards"].first() - taken
        void_tricks = int(unclaimed.fillna(0).clip(lower=0).max())
    return bids_that_win(
        totals,
        cards,
        rule,
        void_tricks=whole(void_tricks, "void_tricks", 0),
        hook=hook,
        bids=bids,
        trump=clean_trump(trump),
        resting=resting,
        tie_break=tie_break,
        made=made,
    )


def needs(facts: Facts) -> dict[str, dict[str, list[int]]]:
    """For a game in its last round: each player's winning bids by kind, in bidding order.

    Making a "sure" bid wins whatever the others do, and a "sure_of_tie" one at least ties. A
    "possible" bid can win alone if made, a "tie" one can only tie, and the rest come first only
    "by_missing".
    """
    current = facts.current
    assert current and current.cards
    ways = bids_that_win(
        {player: facts.totals[player] for player in current.players},
        current.cards,
        facts.rules.scoring,
        hook=bool(current.hook),
        bids={e.player: e.bid for e in current.entries if e.bid is not None},
        trump=current.trump,
        void_tricks=facts.rules.void_tricks,
        resting=facts.resting,
        tie_break=facts.rules.tie_break,
        made={player: facts.hits(player)[0] for player in facts.seats},
    )
    return {e.player: _by_kind(ways[ways["player"] == e.player]) for e in current.bidding_order}


def _by_kind(ways: pd.DataFrame) -> dict[str, list[int]]:
    sure, made, alone = ways["sure"], ways["if_made"], ways["alone"]
    kinds = {
        "sure": sure & alone,
        "sure_of_tie": sure & ~alone,
        "possible": made & ~sure & alone,
        "tie": made & ~sure & ~alone,
        "by_missing": ~made,
    }
    return {kind: ways["bid"][these].tolist() for kind, these in kinds.items() if these.any()}


def bids_that_win(
    totals: Mapping[str, int],
    cards: int,
    scoring: Scoring,
    *,
    hook: bool = False,
    bids: Mapping[str, int] | None = None,
    trump: str | None = None,
    void_tricks: int = 0,
    resting: Mapping[str, int] | None = None,
    tie_break: str | None = None,
    made: Mapping[str, float] | None = None,
) -> pd.DataFrame:
    """`winning_bids` from the totals, given the `bids` that are known.

    `resting` has the totals of those who get a place without playing this round, and `made`
    everyone's made bids so far.
    The bidding order does not matter: whoever bids last, the hook rules out the same tables.
    """
    check_table_size(len(totals))
    if "extra" in needs_of(scoring):
        raise RuleError("scoring.not_with_extras")
    cards = whole(cards, Message("scoring.a_hand_size"), 1, CARDS_IN_A_DECK * MOST_DECKS // 2)
    bid, taken = np.indices((cards + 1, cards + 1))
    open_to = np.ones((len(totals), *bid.shape), dtype=bool)
    for name, value in dict({} if bids is None else bids).items():
        if (player := find_name(name, totals)) is None:
            raise RuleError("scoring.not_in_game", player=name, players=list(totals))
        named = Message("stats.the_bid_of", player=player)
        open_to[list(totals).index(player)] &= bid == whole(value, named, 0, cards)
    trumps = [None, scoring.double] if scoring.double and trump is None else [trump]
    points = [
        scoring.points(bid, taken, cards=cards, trump=suit, players=len(totals)) for suit in trumps
    ]

    def end_of(player: str, total: int, scored: Any = 0, hit: Any = 0) -> Floats:
        in_all = (made or {}).get(player, 0) + hit
        return parted(total + scored, claim_of(tie_break, made=in_all, last_points=scored))

    ends = [np.array([end_of(*own, p, bid == taken) for own in totals.items()]) for p in points]
    to_beat = max((float(end_of(*own)) for own in (resting or {}).items()), default=-np.inf)
    rows: list[tuple[object, ...]] = []
    for seat, player in enumerate(totals):
        verdicts = [_verdicts(end, open_to, seat, hook, void_tricks, to_beat) for end in ends]
        level, alone, beatable = np.any(verdicts, axis=0)
        if_made, if_missed = level.diagonal(), (level & (bid != taken)).any(axis=1)
        for b in np.flatnonzero(if_made | if_missed):
            sure = if_made[b] and not beatable[b, b]
            rows.append((player, b, if_made[b], if_missed[b], alone[b].any(), sure))
    return _table(rows)


def _table(rows: list[tuple[object, ...]]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)


def _verdicts(
    ends: Floats, open_to: Flags, seat: int, hook: bool, void: int, to_beat: float
) -> tuple[Flags, Flags, Flags]:
    """By own bid and tricks: whether one can come first, can do so alone, and can be passed."""
    others = np.arange(len(ends)) != seat
    lowest = _extreme(np.where(open_to, ends, np.inf)[others], np.maximum, hook, void)
    highest = -_extreme(np.where(open_to, -ends, np.inf)[others], np.minimum, hook, void)
    lowest = np.maximum(lowest, to_beat)
    highest = np.where(np.isfinite(highest), np.maximum(highest, to_beat), highest)
    own, possible = ends[seat], open_to[seat]
    return possible & (own >= lowest), possible & (own > lowest), possible & (own < highest)


class _Ways(NamedTuple):
    """For each number of tricks that some players take, their two cheapest ways to take them.

    The two differ in the sum of their bids, so that the hook can forbid only one of them.
    """

    cost: Floats
    bids: Ints


def _extreme(costs: Floats, join: np.ufunc, hook: bool, void: int) -> Floats:
    """By own bid and tricks, the least that the others' costs can `join` to; infinite if never."""
    counts = np.arange(costs.shape[1])
    bids = np.broadcast_to(counts, costs.shape[1:])
    ways = reduce(partial(_together, join=join), (_two_best(cost.T, bids) for cost in costs))
    cost, bid_sum = ways.cost[::-1], ways.bids[::-1]  # they take the tricks that one leaves
    bids_in_all: Any = counts[:, None] + bid_sum[:, 0]
    barred = hook & breaks_hook(bids_in_all, counts[-1])
    least = np.where(barred, cost[:, 1], cost[:, 0])
    for _ in range(min(void, len(counts))):  # a void trick leaves them one fewer, as an own does
        least[:, :-1] = np.minimum(least[:, :-1], least[:, 1:])
    return least


def _together(left: _Ways, right: _Ways, join: np.ufunc) -> _Ways:
    counts = np.arange(len(left.cost))
    rest = counts[:, None] - counts  # by tricks in all, and tricks on the left
    mine, theirs = left.cost[None, :, :, None], right.cost[rest][:, :, None, :]
    possible = (rest >= 0)[:, :, None, None] & np.isfinite(mine) & np.isfinite(theirs)
    cost = np.where(possible, join(mine, theirs), np.inf)
    bids = left.bids[None, :, :, None] + right.bids[rest][:, :, None, :]
    return _two_best(cost.reshape(len(counts), -1), bids.reshape(len(counts), -1))


def _two_best(cost: Floats, bids: Ints) -> _Ways:
    rows = np.arange(len(cost))
    best = cost.argmin(axis=1)
    rest = np.where(bids == bids[rows, best][:, None], np.inf, cost)
    second = rest.argmin(axis=1)
    return _Ways(
        np.column_stack([cost[rows, best], rest[rows, second]]),
        np.column_stack([bids[rows, best], bids[rows, second]]),
    )
