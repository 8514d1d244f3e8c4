"""The game as its users see it."""

import datetime as dt
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from types import EllipsisType
from typing import Any, Literal

import pandas as pd

from boerenstats.scoring import checks, dealing, recording
from boerenstats.scoring.colors import with_colors
from boerenstats.scoring.errors import RuleError, ScheduleWarning, StaleError
from boerenstats.scoring.facts import Facts, Phase
from boerenstats.scoring.frame import TEXT, frame_of
from boerenstats.scoring.game_ids import random_id
from boerenstats.scoring.ledger import Ledger, MemoryLedger
from boerenstats.scoring.names import clean_names
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.recording import PerPlayer, Turn
from boerenstats.scoring.rules import Rules, clean_hands, given_rules
from boerenstats.scoring.sheet import sheet_html
from boerenstats.scoring.validation import (
    ask_about_date,
    clean_date,
    clean_label,
    clean_trump,
)
from boerenstats.text import Words, warn


class Game:
    """One game of Boerenbridge, in memory. `Club.new_game` gives one that saves itself.

    Whatever raises `RuleError` leaves the game as it was.

    Args:
        players: Their names, clockwise.
        rules: The house rules; by default the standard ones.
        dealer: Who deals first; by default the last player.
        date: The day on which it is played.
        label: A free tag, such as "family".

    >>> game = bs.Game(["Anna", "Bram"])
    >>> game.record(bids=[1, 1], tricks=[1, 0])
    >>> game.totals.to_dict()
    {'Anna': 12, 'Bram': -2}
    """

    def __init__(
        self,
        players: Iterable[str],
        rules: Rules | None = None,
        *,
        dealer: str | None = None,
        date: dt.date | str | None = None,
        label: str | None = None,
    ) -> None:
        rules, seats = given_rules(rules), clean_names(players)
        facts = Facts(random_id(), rules, seats, clean_date(date), clean_label(label))
        first = None if dealer is None else dealing.seated(facts, dealer)
        self._ledger: Ledger = MemoryLedger(dealing.deal(facts, rules.hands(len(seats)), first))

    @property
    def _facts(self) -> Facts:
        return self._ledger.facts

    @property
    def id(self) -> str:
        """The value of the `game` column."""
        return self._facts.id

    @property
    def date(self) -> dt.date | None:
        """The day it was played."""
        return self._facts.date

    @property
    def label(self) -> str | None:
        """A free tag, such as "family"."""
        return self._facts.label

    @property
    def note(self) -> str | None:
        """What you wrote about it. No rounds frame, picture or report has it."""
        return self._facts.note

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self._facts.rules

    @property
    def players(self) -> list[str]:
        """Those who have not left, in seating order."""
        return list(self._facts.present)

    @property
    def revision(self) -> int:
        """A number that rises with every change, undo included."""
        return self._ledger.revision

    @property
    def finished(self) -> bool:
        """Whether the game has ended and counts."""
        return self._facts.status == "finished"

    @property
    def upcoming(self) -> list[int]:
        """The hand sizes of the rounds still to be completed, the current one first."""
        return list(self._facts.upcoming)

    @property
    def turn(self) -> Turn | None:
        """The `player` and the `phase` ("bid" or "tricks") of the next entry; None at the end."""
        return recording.turn(self._facts.current) if self._facts.current else None

    @property
    def rounds(self) -> pd.DataFrame:
        """The rounds frame of the completed rounds."""
        return with_colors(frame_of([self._facts]), self._ledger.colors)

    @property
    def totals(self) -> pd.Series:
        """Each player's total, in seating order."""
        return pd.Series(self._facts.totals, name="total", dtype="int64").rename_axis("player")

    @property
    def standings(self) -> pd.DataFrame:
        """`place` and `total` by player, best first. Whoever left by half-way has no place."""
        places = pd.Series(self._facts.places, dtype="Int64")
        ranking = pd.Index(self._facts.ranking, name="player")
        return pd.DataFrame({"place": places, "total": self.totals}, index=ranking)

    @property
    def adjustments(self) -> pd.DataFrame:
        """Each penalty, bonus and starting score: `player`, `points`, `round`, `kind`, `note`."""
        types = {"player": TEXT, "points": "int64", "round": "Int64", "kind": TEXT, "note": TEXT}
        rows = list(map(asdict, self._facts.adjustments))
        return pd.DataFrame(rows, columns=list(types)).astype(types)

    @property
    def problems(self) -> list[str]:
        """What the stored rounds hold that the rules would refuse, such as a sheet's slips."""
        return list(checks.game_problems(self._facts))

    def legal_entries(self, player: str | None = None, *, phase: Phase | None = None) -> list[int]:
        """The values that `enter` would accept.

        Args:
            player: Whose entry; by default that of the player whose turn it is.
            phase: "bid" or "tricks"; by default the one that is due.

        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[2], hook=True))
        >>> game.enter(1)
        >>> game.turn, game.legal_entries()
        (Turn(player='Bram', phase='bid'), [0, 2])
        """
        current = self._facts.current
        if current is None:
            return []
        turn = recording.turn(current, player, phase)
        return checks.legal_values(current, *turn, self.rules.void_tricks)

    def enter(
        self,
        value: int,
        *,
        player: str | None = None,
        phase: Phase | None = None,
        revision: int | None = None,
    ) -> None:
        """Enter the next bid, or the next player's tricks.

        Args:
            value: The number.
            player: Whose it is, to enter it out of order.
            phase: "bid" changes a bid while the tricks are being entered.
            revision: The `revision` that it was meant for. Any other raises `StaleError`.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.enter(0, player="Bram")
        >>> game.turn
        Turn(player='Anna', phase='bid')
        """
        if revision is not None and revision != self.revision:
            self.refresh()
            raise StaleError("scoring.stale")
        self._change(recording.enter, value, player, phase)

    def record(
        self,
        bids: PerPlayer | None = None,
        tricks: PerPlayer | None = None,
        *,
        trump: str | None = None,
        misdeal: str | None = None,
        force: bool = False,
        extras: PerPlayer | None = None,
    ) -> None:
        """Record the current round. Numbers come as a list in seating order, or a dict by name.

        Args:
            bids: Everyone's bid. Without them, those already entered stand.
            tricks: Everyone's tricks.
            trump: A suit, or "none".
            misdeal: In place of `tricks`, the culprit of a round that was not played.
            force: Keep tricks that do not add up.
            extras: The players' own numbers, for a rule with `x`. One that is not given is 0.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids={"Anna": 1, "Bram": 0}, misdeal="Bram")
        >>> game.totals.tolist()
        [12, -4]
        """
        self._change(
            recording.record, bids, tricks, trump=trump, misdeal=misdeal, force=force, extras=extras
        )

    def record_totals(self, totals: PerPlayer) -> None:
        """Finish the game with only its final totals, in place of any rounds and adjustments.

        Args:
            totals: A dict by name, or a list with a value for every seat. A player without a total
                is not in the game. Call it again to correct the totals, or to give them one.

        >>> game = bs.Game(["Anna", "Bram", "Cas"])
        >>> game.record_totals([112, None, 87])
        >>> game.totals.to_dict(), game.finished
        ({'Anna': 112, 'Cas': 87}, True)
        """
        self._change_if_new(recording.record_totals, totals)

    def amend(
        self,
        round: int,
        *,
        bids: PerPlayer | None = None,
        tricks: PerPlayer | None = None,
        points: PerPlayer | None = None,
        cards: int | None = None,
        trump: str | EllipsisType | None = ...,
        misdeal: str | None = None,
        extras: PerPlayer | None = None,
        dealer: str | None = None,
        force: bool = False,
    ) -> None:
        """Correct any round, the current one too. Only a problem that is new is refused.

        Args:
            round: Its number.
            bids: The bids that change, as in `record`.
            tricks: The tricks that change. A misdeal that is given them was played after all.
            points: Written scores, which override the rule. They serve sheets without bids.
            cards: The size of the hands.
            trump: A suit or "none"; None clears it.
            misdeal: Another culprit.
            extras: The players' own numbers.
            dealer: Who dealt.
            force: Keep a bid that the hook forbids, because that is how the round was played.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.amend(1, bids={"Bram": 0}, trump="hearts")
        >>> game.totals.tolist()
        [12, 10]
        """
        changes: dict[str, Any] = {"bids": bids, "tricks": tricks, "points": points}
        if cards is not None:
            (changes["cards"],) = clean_hands([cards])
        if trump is not ...:
            changes["trump"] = clean_trump(trump)
        if misdeal is not None:
            changes["misdeal"] = misdeal
        self._change(recording.amend, round, extras=extras, dealer=dealer, force=force, **changes)

    def adjust(self, player: str, points: int, note: str | None = None) -> None:
        """Add a penalty (negative) or a bonus to a player's last completed round, else their first.

        Args:
            player: Whose score changes.
            points: By how much.
            note: Why.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.adjust("Anna", -4, note="revoke")
        >>> game.totals.tolist()
        [-4, 0]
        """
        self._change(recording.adjust, player, points, note)

    def readjust(self, number: int, points: int) -> None:
        """Correct a penalty, a bonus or a starting score.

        Args:
            number: Its row in `adjustments`.
            points: What it should be; 0 removes it.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.adjust("Anna", -4)
        >>> game.readjust(0, -2)
        >>> game.adjustments[["player", "points"]].values.tolist()
        [['Anna', -2]]
        """
        self._change_if_new(recording.readjust, number, points)

    def join(
        self, player: str, start: int | Literal["lowest"] = 0, *, after: str | None = None
    ) -> None:
        """Deal a player in from the next round on. Someone who had left keeps their seat and total.

        Planned hands that the deck can no longer deal are made smaller, with a warning.

        Args:
            player: Their name.
            start: Their starting score, or "lowest" for the lowest total at the table.
            after: The player after whom they sit; by default they take the last seat.

        >>> game = bs.Game(["Anna", "Bram"], bs.Rules(max_cards=7))
        >>> game.join("Cas", start="lowest", after="Anna")
        >>> game.players
        ['Anna', 'Cas', 'Bram']
        """
        planned = dealing.undealt(self._facts)
        self._change(dealing.join, player, start, after)
        if (hands := dealing.undealt(self._facts)) != planned:
            fields = {"players": len(self.players), "most": max(hands), "planned": max(planned)}
            warn(ScheduleWarning("scoring.hands_shrunk", **fields))

    def leave(self, player: str, *, now: bool = False) -> None:
        """Deal a player out, from the first round in which they have not bid, until they `join`.

        Args:
            player: Who leaves.
            now: Drop a bid that they have made in this round too.

        >>> game = bs.Game(["Anna", "Bram", "Cas"])
        >>> game.leave("Bram")
        >>> game.players
        ['Anna', 'Cas']
        """
        self._change(dealing.leave, player, now)

    def reseat(self, players: Iterable[str] | None = None, *, dealer: str | None = None) -> None:
        """Change the seats or the dealer, from the round under way on. Its bids stand.

        Args:
            players: The new order, clockwise.
            dealer: Who deals this round.

        >>> game = bs.Game(["Anna", "Bram", "Cas"])
        >>> game.reseat(["Bram", "Anna", "Cas"], dealer="Bram")
        >>> game.turn.player
        'Anna'
        """
        self._change_if_new(dealing.reseat, players, dealer)

    def rotate_deal(self, dealer: str | int) -> None:
        """Say who dealt every round, where the deal went clockwise.

        Args:
            dealer: Who dealt the first round: a name, or a seat from 1, or back from -1.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.rotate_deal("Anna")
        >>> game.rounds["dealer"].tolist()
        [True, False]
        """
        self._change_if_new(dealing.rotate_deal, dealer)

    def reschedule(self, upcoming: Iterable[int]) -> None:
        """Replace the rounds still to be completed. This also reopens a game that has ended.

        Args:
            upcoming: Their hand sizes, the current round's first.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.reschedule([3, 2, 1])
        >>> game.upcoming
        [3, 2, 1]
        """
        self._change(dealing.reschedule, clean_hands(upcoming))

    def finish(self) -> None:
        """End the game early, so that it counts. A round that was not completed is dropped.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.finish()
        >>> game.finished
        True
        """
        self._change_if_new(dealing.end, "finished")

    def abandon(self) -> None:
        """End the game so that it counts for accuracy alone.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.abandon()
        >>> game.finished, game.upcoming
        (False, [])
        """
        self._change_if_new(dealing.end, "abandoned")

    def edit(
        self,
        *,
        date: dt.date | str | EllipsisType | None = ...,
        label: str | EllipsisType | None = ...,
        note: str | EllipsisType | None = ...,
        scoring: Scoring | str | None = None,
        void_tricks: int | None = None,
    ) -> None:
        """Change what is given, and leave the rest.

        Args:
            date: Another day; None clears it.
            label: Another tag; None clears it.
            note: A private remark; None clears it.
            scoring: Another rule, for every round.
            void_tricks: How many tricks of a round may go to nobody.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.edit(scoring="five")
        >>> game.totals.tolist()
        [6, -1]
        """
        day = self.date if date is ... else clean_date(date)
        tag = self.label if label is ... else clean_label(label)
        remark = self.note if note is ... else clean_label(note)
        rule = None if scoring is None else Scoring.parse(scoring)

        def edited(facts: Facts) -> Facts:
            facts = replace(facts, date=day, label=tag, note=remark)
            if void_tricks is not None:
                facts = replace(facts, rules=replace(facts.rules, void_tricks=void_tricks))
            return recording.scored_by(facts, rule) if rule else facts

        self._change_if_new(edited)
        if date is not ...:
            ask_about_date(day, played=bool(self._ledger.facts.rounds))

    def undo(self) -> None:
        """Reverse the last change, whichever it was.

        >>> game = bs.Game(["Anna", "Bram"])
        >>> game.record(bids=[1, 1], tricks=[1, 0])
        >>> game.undo()
        >>> game.totals.tolist()
        [0, 0]
        """
        self._ledger.undo()

    def refresh(self) -> None:
        """Take in what another notebook or device has changed in this game of a club.

        >>> game = bs.Club().new_game(["Anna", "Bram"])
        >>> bs.Club().game(game.id).enter(1)
        >>> game.refresh()
        >>> game.turn.player
        'Bram'
        """
        self._ledger.refresh()

    def _change(self, step: Callable[..., Facts], *args: object, **options: object) -> None:
        try:
            facts = step(self._facts, *args, **options)
        except RuleError:
            self._refuse_if_behind()  # the refusal may be of a game that has since moved on
            raise
        self._ledger.write(facts)

    def _change_if_new(self, step: Callable[..., Facts], *args: object, **options: object) -> None:
        self._refuse_if_behind()
        if (facts := step(self._facts, *args, **options)) != self._facts:
            self._ledger.write(facts)

    def _refuse_if_behind(self) -> None:
        seen = self.revision
        self.refresh()
        if self.revision != seen:
            raise StaleError("scoring.stale") from None

    def __repr__(self) -> str:
        totals = ", ".join(f"{player} {total}" for player, total in self._facts.totals.items())
        link = "with" if self._facts.totals_only else "after"
        return f"<Game {link} {self._facts.extent}: {totals}>"

    def _repr_html_(self) -> str:
        return sheet_html(self._facts, Words())


def game_from(ledger: Ledger) -> Game:
    """The game that a ledger keeps."""
    game = Game.__new__(Game)
    game._ledger = ledger  # noqa: SLF001
    return game


def ledger_of(game: Game) -> Ledger:
    """The ledger behind a game, for the parts of this package that show or store its facts."""
    return game._ledger  # noqa: SLF001
