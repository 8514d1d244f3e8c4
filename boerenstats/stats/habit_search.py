"""What should I change?

A habit is a situation in which a player's hit rate moves otherwise than that of the rest of the
club. Each situation is held against the same player's other bids of that time with as many cards,
so that neither their level, their progress nor the order of the hands can pass for a habit.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import special

from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT
from boerenstats.scoring.validation import NO_TRUMP
from boerenstats.stats import situations
from boerenstats.stats.columns import Ints, Players, chosen, hits, needed, numbers, typed
from boerenstats.stats.docstrings import documented
from boerenstats.stats.games import Games
from boerenstats.stats.gaps import is_uneven
from boerenstats.stats.intervals import TAIL, ratio
from boerenstats.stats.sources import Source, rounds_of
from boerenstats.text import Words, wrong_kind

_FALSE_ALARM = 0.08  # at most this share of clubs without habits is told of one
_FEWEST_BIDS = 30  # in a situation, and outside it
_SPELL = 10  # games in which a player's level is taken to be steady
_SMALLEST = 0.05  # a difference in hit rate that is worth telling
_SMALLEST_BY_CHOICE = 0.15  # where a player chooses the situation, their level alone moves it
_SMALL_HANDS, _BIG_HANDS = (1 / 3,), (0.5, 0.6, 0.7)  # the shares of bids at which these part
_TOO_FEW = "too_few_bids"  # in a table's `attrs`: whether nothing could be tested
_COLUMNS = {"player": TEXT, "situation": TEXT, "cards": "Int64", "rounds": "int64"}
_COLUMNS |= dict.fromkeys(("hit_rate", "expected", "size", "low", "high"), "float64")


class _Situation(NamedTuple):
    name: str
    inside: Floats  # for each row 1 or 0, or NaN where that is not known
    cards: int | None = None  # where the big or small hands begin, if it is one of those
    smallest: float = _SMALLEST


def _situations(games: Games) -> Iterator[_Situation]:
    rounds = games.rounds
    cards, bid, position = (numbers(rounds, name) for name in ("cards", "bid", "position"))

    def where(known: Floats, holds: Any) -> Floats:
        return np.where(np.isnan(known), np.nan, holds)

    def named(kinds: pd.Series, name: str) -> _Situation:
        return _Situation(name, np.where(kinds.isna(), np.nan, kinds == name))

    if len(sizes := cards[~np.isnan(cards)]):
        largest_small = np.quantile(sizes, (*_SMALL_HANDS, *_BIG_HANDS), method="lower")
        for size in np.unique(largest_small[len(_SMALL_HANDS) :]):
            yield _Situation("big_hands", where(cards, cards > size), int(size) + 1)
        for size in np.setdiff1d(largest_small, largest_small[len(_SMALL_HANDS) :]):
            yield _Situation("small_hands", where(cards, cards <= size), int(size))
    if not is_uneven(rounds, ~np.isnan(bid)):
        yield _Situation("zero_bid", where(bid, bid == 0), smallest=_SMALLEST_BY_CHOICE)
        # Not the table's bid: that holds the player's own, so their mistakes would decide it.
        seats = np.bincount(games.deal)[games.deal]
        others = np.bincount(games.deal, bid)[games.deal] - bid
        above_their_share = others * seats > cards * (seats - 1)
        yield _Situation("others_bid_high", where(others + cards, above_their_share))
    yield _Situation("dealing", numbers(rounds, "dealer"))
    yield _Situation("bidding_first", where(position, position == 1))
    yield named(situations.standing(games), "behind")
    yield named(situations.phase(games), "late")
    yield named(typed(rounds, "trump"), NO_TRUMP)._replace(name="no_trump")


class _Alike(NamedTuple):
    """Groups of one player's bids that can be held against each other."""

    number: Ints  # of each row's group
    player: Ints  # of each group

    @classmethod
    def of(cls, keys: Ints, player: Ints) -> Self:
        number, groups = pd.factorize(keys)
        owners = np.zeros(len(groups), np.intp)
        owners[number] = player
        return cls(number, owners)


class _Contrast:
    """For each player, the hits in one situation against those outside it (Mantel and Haenszel).

    `surplus` is the hits in it beyond the player's own rate. Divided by `weight`, that is a
    difference in hit rate; divided by its `variance`, a difference in log odds.
    """

    def __init__(self, situation: _Situation, hit: Floats, alike: _Alike) -> None:
        self.situation, self._hit, self._alike = situation, hit, alike.number
        # For each group of bids that are alike: how many were missed and made, outside and inside.
        kind = np.nan_to_num(2 * situation.inside + hit, nan=4).astype(np.intp)
        counts = np.bincount(5 * alike.number + kind, minlength=5 * len(alike.player))
        missed_out, made_out, missed_in, made_in, _ = counts.reshape(-1, 5).T
        inside, made = missed_in + made_in, made_out + made_in
        count = inside + missed_out + made_out
        self._share, rate = inside / np.maximum(count, 1), made / np.maximum(count, 1)
        weight = inside * (1 - self._share)
        luck = rate * (1 - rate) * count / np.maximum(count - 1, 1)
        self.surplus, self.weight, self.variance, self.bids, self.hits = (
            np.bincount(alike.player, values).astype(float)
            for values in (made_in - inside * rate, weight, weight * luck, inside, made_in)
        )
        self.testable = (self.weight >= _FEWEST_BIDS / 2) & (self.bids >= _FEWEST_BIDS)
        self.testable &= self.weight.sum() - self.weight >= _FEWEST_BIDS / 2

    def surplus_from(self, rows: Ints, hits: Floats) -> float:
        """What so many more `hits` in these rows would add to the surplus."""
        tilt = self.situation.inside[rows] - self._share[self._alike[rows]]
        return float(np.nansum((tilt * hits)[~np.isnan(self._hit[rows])]))

    def against_the_rest(self, scale: Floats) -> tuple[Floats, Floats]:
        """Each player's difference less that of all the others, and its standard error."""
        rest = scale.sum() - scale
        size = ratio(self.surplus, scale) - ratio(self.surplus.sum() - self.surplus, rest)
        doubt = ratio(self.variance, scale**2) + ratio(self.variance.sum() - self.variance, rest**2)
        return size, np.sqrt(doubt)

    def evidence(self) -> Floats:
        """For each player, the standard errors by which they stand out; 0 if that is not tested.

        It must hold in log odds too: a sure bidder has less to gain from an easy spot.
        """
        size, error = self.against_the_rest(self.weight)
        as_rate, as_odds = ratio(size, error), ratio(*self.against_the_rest(self.variance))
        expected = ratio(self.hits, self.bids) - size
        counts = self.testable & (as_rate * as_odds > 0) & (abs(size) >= self.situation.smallest)
        counts &= (expected > 0) & (expected < 1)
        return np.where(counts, np.minimum(abs(as_rate), abs(as_odds)), 0)


@documented
def habits(rounds: Source, *, players: Players = None) -> pd.DataFrame:
    """Where a player really differs from their own level and from the club.

    The intervals allow for all the places that were searched. An empty table is a good answer.

    The situations are `big_hands`, `small_hands`, `dealing`, `bidding_first`, `zero_bid`,
    `others_bid_high` (more than their share of the tricks), `behind`, `late` and `no_trump`.

    Returns:
        A row for each `player` and `situation`, the surest first: their `rounds` and `hit_rate` in
        it, the rate to be `expected`, and the `size` of the difference, from `low` to `high`.
        `cards` is where big or small hands begin.

    Example:
        >>> len(bs.stats.habits(bs.sample(), players=["Anna"]))
        0
    """
    rounds = rounds_of(rounds)
    games, hit = Games(rounds), needed(hits(rounds), "hit")
    asked = chosen(games.players, players)
    player = np.asarray(games.rows["player"].cat.codes, np.intp)
    contrasts = _contrasts(games, hit, player)
    lines = [(games.players[who], *line) for who, *line in _findings(contrasts, player)]
    table = pd.DataFrame(lines, columns=list(_COLUMNS)).astype(_COLUMNS)
    table = table[table["player"].isin(games.players[asked])].reset_index(drop=True)
    table.attrs[_TOO_FEW] = not any(contrast.testable[asked].any() for contrast in contrasts)
    return table


def _contrasts(games: Games, hit: Floats, player: Ints) -> list[_Contrast]:
    """A contrast for each situation, between the bids of one player that are otherwise alike."""
    game, seat = games.rows["game"].to_numpy(), games.seat.to_numpy()
    firsts = np.unique(seat, return_index=True)[1]
    with_rounds = pd.Series(game[firsts]).mask(games.totals_only.to_numpy()[game[firsts]])
    nth_game = np.asarray(with_rounds.groupby(player[firsts]).rank().fillna(1) - 1, np.intp)[seat]
    spell = _Alike.of(nth_game // _SPELL * len(games.players) + player, player)
    size_of_hand, sizes = pd.factorize(numbers(games.rounds, "cards"), use_na_sentinel=False)
    hand = _Alike.of(spell.number * len(sizes) + size_of_hand, player)
    return [_Contrast(s, hit, spell if s.cards else hand) for s in _situations(games)]


def _findings(contrasts: list[_Contrast], player: Ints) -> Iterator[tuple[Any, ...]]:
    """Take the surest habit, remove what it explains, and look again until none is left."""
    if not (places := sum(contrast.testable.sum() for contrast in contrasts)):
        return
    bar = -special.ndtri(min(TAIL, _FALSE_ALARM / 2 / places))  # after Bonferroni
    while (evidence := np.array([contrast.evidence() for contrast in contrasts])).max() > bar:
        # Of two players each differs from the other; it is the one whose own rate moves most.
        surest = np.argwhere(np.isclose(evidence, evidence.max()))
        at, who = max(surest, key=lambda found: abs(contrasts[found[0]].surplus[found[1]]))
        found = contrasts[at]
        size, error = (values[who] for values in found.against_the_rest(found.weight))
        rate, (name, _, cards, _) = found.hits[who] / found.bids[who], found.situation
        interval = max(size - bar * error, -1), min(size + bar * error, 1)
        yield who, name, cards, found.bids[who], rate, rate - size, size, *interval
        theirs = np.flatnonzero(player == who)
        for other in contrasts:
            other.surplus[who] -= other.surplus_from(theirs, size * found.situation.inside[theirs])
            if other is found or (cards and other.situation.cards):
                other.testable[who] = False


@documented
def habit_sentences(table: pd.DataFrame, *, language: str | None = None) -> list[str]:
    """The habits in words.

    Args:
        table: What `habits` gives.

    Returns:
        A sentence for each row, or else one that says why there is none.

    Example:
        >>> bs.stats.habit_sentences(bs.stats.habits(bs.sample()))
        ['Nothing stands out.']
    """
    words = Words(language)
    if not isinstance(table, pd.DataFrame) or not set(_COLUMNS) <= set(table):
        raise wrong_kind(table, "table", "a_table_from", function="habits")
    nothing = words("habits.too_few" if table.attrs.get(_TOO_FEW) else "habits.none")
    return [_sentence(line, words) for line in table.to_dict("records")] or [nothing]


def _sentence(line: dict[Any, Any], words: Words) -> str:
    least, most = map(words.number, sorted(100 * abs(line[end]) for end in ("low", "high")))
    return words(
        "habits.more" if line["size"] > 0 else "habits.fewer",
        when=words(f"habits.{line['situation']}", count=line["cards"] or 0),
        player=line["player"],
        rate=words.percent(line["hit_rate"]),
        bids=words.number(line["rounds"]),
        expected=words.percent(line["expected"]),
        size=words.number(100 * abs(line["size"])),
        least=least,
        most=most,
    )
