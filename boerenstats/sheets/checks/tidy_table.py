"""Checking a tidy table. A look at all rows at once picks the games to check in full."""

from dataclasses import replace

import numpy as np
import pandas as pd

from boerenstats.scoring.checks import void_tricks_from
from boerenstats.scoring.from_frame import shortfalls
from boerenstats.scoring.points import Scoring, points_by
from boerenstats.scoring.rules import CARDS_IN_A_DECK
from boerenstats.sheets import limits
from boerenstats.sheets.checks.slips import USUAL_DECKS, check_rounds, with_cells
from boerenstats.sheets.errors import Finding, given_twice
from boerenstats.sheets.inference.played_rounds import Game
from boerenstats.sheets.layouts.draft import Draft, Flags, Hand, known
from boerenstats.sheets.layouts.tidy import Tidy
from boerenstats.sheets.options import fits_a_sheet

_ROLES = ("bid", "tricks", "hit", "points", "total", "adjustment")


def checked_frame(table: Tidy, dayfirst: bool | None) -> tuple[pd.DataFrame, list[Finding]]:
    """The rounds frame in playing order, and its findings. The written totals are kept."""
    frame = table.rounds(dayfirst)
    numbered = {name: pd.factorize(frame[name])[0] for name in ("game", "player")}
    entries = frame.assign(**numbered)  # numbers group faster than text
    sizes = entries.groupby("game")[["player", "round"]].nunique().to_numpy().max(axis=0, initial=0)
    limits.check_game(*sizes.tolist())
    entry = ["game", "round", "player"]
    for _, twice in frame[entries.duplicated(entry, keep=False)].groupby(entry, sort=False):
        number, player = twice[["round", "player"]].iloc[0]
        cells = [table.cell(row, "player") for row in twice.index[:2]]
        raise given_twice(int(number), player, cells)
    steps = frame["total"] - entries.groupby(["game", "player"])["total"].shift(fill_value=0)
    suspects = frame[
        frame["game"].isin(frame["game"][_is_suspect(entries) | (steps != frame["points"])])
    ]
    void_tricks = void_tricks_from(shortfalls(suspects))
    for _, rows in suspects.groupby("game", sort=False):
        table.findings += _check_in_full(rows, table, void_tricks)
    return frame.assign(points=steps).reset_index(drop=True), table.findings


def _is_suspect(frame: pd.DataFrame) -> Flags:
    """The rows that the checks may have something to say about."""
    bid, tricks, hit, cards = (frame[n].to_numpy(float) for n in ("bid", "tricks", "hit", "cards"))
    rounds = frame.groupby(["game", "round"], sort=False)["tricks"]
    suspect = (np.fmin(bid, tricks) < 0) | (np.fmax(bid, tricks) > cards) | (cards < 1)
    suspect |= known(hit) & (np.isnan(tricks) | (hit != (bid == tricks)))
    taken, given, seats = (rounds.transform(f).to_numpy(float) for f in ("sum", "count", "size"))
    suspect |= (given == seats) & (abs(taken - cards) > 0)
    suspect |= seats * cards > USUAL_DECKS * CARDS_IN_A_DECK
    score, trumps = (frame["points"] - frame["adjustment"]).to_numpy(), frame["trump"].to_numpy()
    size, extra = (frame[name].to_numpy(float) for name in ("table_size", "extra"))
    for text, at in frame.groupby("scoring").indices.items():
        rule = Scoring.parse(str(text))
        due = points_by(
            rule,
            bid[at],
            tricks[at],
            cards=cards[at],
            trump=trumps[at],
            players=size[at],
            extra=extra[at],
        )
        suspect[at] |= abs(due - score[at]) > 0
    return np.asarray(suspect)


def _check_in_full(rows: pd.DataFrame, table: Tidy, void_tricks: int) -> list[Finding]:
    in_round, (seats, players) = pd.factorize(rows["round"])[0], pd.factorize(rows["player"])
    firsts = rows.drop_duplicates("round")[["round", "cards", "trump"]].to_dict("index")
    hands = [
        Hand(hand["round"], hand["cards"], hand["trump"], cell=table.cell(at, "cards"))
        for at, hand in firsts.items()
    ]
    draft = Draft(list(players), hands)
    for role in _ROLES:
        draft.written[role] = draft.blank()
        draft.written[role][in_round, seats] = rows[role].to_numpy(float)
        places = zip(in_round.tolist(), seats.tolist(), rows.index, strict=True)
        draft.cells |= {(role, row, seat): table.cell(at, role) for row, seat, at in places}
    bid, tricks, hit, points, total, adjustment = (draft[role] for role in _ROLES)
    bid[in_round[rows["misdeal"].notna()]] = np.nan  # no trick was played for them
    game = Game(draft, known(points), bid, tricks, hit, points, total, adjustment, draft.cards)
    name, rule = rows[["game", "scoring"]].iloc[0]
    game.rule = Scoring.parse(rule) if isinstance(rule, str) else None
    if game.rule and not fits_a_sheet(game.rule):
        game.rule = None  # its scores are kept as written
    check_rounds(game, void_tricks)
    return [replace(found, game=name) for found in with_cells(draft)]
