"""The games in a rounds frame: their playing order, and how each of them ended."""

from functools import cached_property

import numpy as np
import pandas as pd

from boerenstats.scoring import Scoring
from boerenstats.scoring.facts import Floats
from boerenstats.scoring.frame import TEXT, conform, in_playing_order
from boerenstats.scoring.places import claim_of, clean_tie_break, gets_place, parted, places
from boerenstats.scoring.totals_only import totals_only
from boerenstats.scoring.whole_games import check_games, check_players
from boerenstats.stats.columns import Players, chosen, factorized, hits, numbers, players_of, typed

_ABOUT = ("game", "round", "date", "finished", "scoring", "tie_break")


class Games:
    """Numbers the games of a rounds frame 0, 1, … in playing order.

    `about` has each number's first row: the id as `game`, its `date`, `finished` and rules.
    `rows` has a line for each row of the frame, by position: the number of its `game`, the
    `player` as `players_of` gives them, the `round`, and whether the game is `finished`.
    It does `check_games`, unless `whole=False` says that this does not matter.
    """

    def __init__(self, rounds: pd.DataFrame, *, whole: bool = True) -> None:
        player, number = players_of(rounds), typed(rounds, "round")
        codes, ids = factorized(rounds, "game")
        firsts = rounds.filter(_ABOUT).take(np.unique(codes, return_index=True)[1])
        self.about = in_playing_order(conform(firsts, _ABOUT))
        game = pd.Index(self.about["game"]).get_indexer(ids)[codes]
        finished = self.about["finished"].to_numpy()[game]
        columns = {"game": game, "player": player, "round": number, "finished": finished}
        self.rows = pd.DataFrame(columns, copy=False)
        self.rounds, self.players = rounds, player.cat.categories
        if whole:
            check_games(rounds, self.rows["game"], self.deal, self.seat)

    @cached_property
    def deal(self) -> pd.Series:
        """For each row, the number of its round, counting on through all games in playing order."""
        return self.rows.groupby(["game", "round"]).ngroup()

    @cached_property
    def seat(self) -> pd.Series:
        """For each row, a number that it shares with that player's other rounds in that game."""
        return self.rows.groupby(["game", self.rows["player"].cat.codes], sort=False).ngroup()

    @cached_property
    def is_last(self) -> pd.Series:
        """Whether each row is of its game's last round."""
        return self.rows["round"] == self.rows.groupby("game")["round"].transform("max")

    @cached_property
    def totals_only(self) -> pd.Series:
        """For each game's number, whether it is known only by its final totals."""
        numbers = self.rows["game"][totals_only(self.rounds).to_numpy()]
        return pd.Series(self.about.index.isin(numbers), self.about.index)

    @cached_property
    def rated(self) -> pd.Series:
        """For each game's number, whether it tells of skill: it is finished, and has rounds."""
        return self.about["finished"] & ~self.totals_only

    @cached_property
    def table_sizes(self) -> pd.Series:
        """For each game's number, how many played its last round."""
        return typed(self.rounds, "table_size")[self.is_last].groupby(self.rows["game"]).max()

    def summed(self, values: Floats) -> Floats:
        """For each row, the sum of these values over its `seat`. An unknown one adds nothing."""
        return np.bincount(self.seat, np.nan_to_num(values))[self.seat].astype(float)

    @cached_property
    def claims(self) -> Floats:
        """For each row, what its game's tie-break gives that player in all."""
        claims, tie_breaks = np.zeros(len(self.rows)), self.about["tie_break"]
        for text in tie_breaks.dropna().unique():
            made = self.summed(hits(self.rounds))
            last = self.summed(np.where(self.is_last, numbers(self.rounds, "points"), 0))
            claim = claim_of(clean_tie_break(text), made=made, last_points=last)
            claims = np.where((tie_breaks == text).to_numpy()[self.rows["game"]], claim, claims)
        return claims

    @cached_property
    def finals(self) -> pd.DataFrame:
        """The last of the `rows` of each player with a place, and their `total` and `place`.

        They are of the finished games: by game, best first. `merit` is the total, `parted`.
        """
        rows = self.rows[self.rows["finished"] & typed(self.rounds, "placed")]
        finals = rows[rows["round"] == rows["round"].groupby(self.seat).transform("max")]
        total = typed(self.rounds, "total").to_numpy()[finals.index]
        merit = parted(total, self.claims[finals.index])
        finals = finals.assign(total=total, merit=merit, place=places(merit, finals["game"]))
        return finals.take(np.lexsort((finals["place"], finals["game"])))

    @cached_property
    def rules(self) -> pd.Series:
        """For each game's number, its scoring rule in one spelling; missing if it is not known."""
        texts = self.about["scoring"]
        spelt = {text: str(Scoring.parse(text)) for text in texts.dropna().unique()}
        return texts.map(spelt).astype(TEXT)

    def among(self, players: Players) -> pd.Index:
        """These players as the games spell them; everyone if that is None."""
        return self.players[chosen(self.players, players)]

    def named(self, lines: pd.DataFrame) -> pd.DataFrame:
        """Lines with a `game` number and a `player`, for a user: with id, `date` and plain text."""
        game, date = (self.about[name].array[lines["game"]] for name in ("game", "date"))
        return lines.assign(game=game, date=date, player=lines["player"].astype(TEXT))


def whole_rounds(rounds: pd.DataFrame) -> Games:
    """The `Games` for a question that needs everyone in a round, but not every round."""
    games = Games(rounds, whole=False)
    check_players(rounds, games.rows["game"], games.deal)
    return games


def tie_break_in(played: pd.DataFrame) -> tuple[str | None, dict[str, float]]:
    """The tie-break of one game's rows so far, and how many bids each player has made for it."""
    given = typed(played, "tie_break").dropna()
    if given.empty:
        return None, {}
    made = pd.Series(hits(played)).groupby(typed(played, "player")).sum()
    return clean_tie_break(given.iloc[0]), dict(zip(made.index, made, strict=True))


def resting_in(played: pd.DataFrame, rounds: int) -> dict[str, int]:
    """The totals of those who missed the latest round `played`, and have a place without more.

    `played` has one game's rows so far, round by round. That game will have so many `rounds`.
    """
    seats = played.groupby("player", sort=False)
    is_out = seats["round"].max() < played["round"].max()
    totals = seats["total"].last()[is_out & gets_place(seats.size(), rounds, at_table=False)]
    return {str(player): int(total) for player, total in totals.items()}
