"""Any sequence of actions leaves a file that reopens as the same game."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import boerenstats as bs
from boerenstats.club.backups.keeper import renew_all
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.validation import TRUMPS
from tests.playing import NAMES, play_out

names = st.sampled_from(NAMES[:5])
small = st.integers(0, 3)


class Evening(RuleBasedStateMachine):
    """Each action goes to a game in memory, and to one that is opened anew from its file."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.club = bs.Club(Path(self.folder.name, "club.db"))
        rules = bs.Rules("10+2t / -2d / zero 5+cards / double spades", [2, 1, 3, 17, 2], hook=3)
        self.id = self.club.new_game(NAMES[:3], rules, date="2025-01-01").id
        self.memory = bs.Game(NAMES[:3], rules, date="2025-01-01")

    def teardown(self):
        renew_all()  # or a backup arrives while the folder is being removed
        self.folder.cleanup()

    def both(self, action):
        outcomes = []
        for game in (self.memory, self.club.game(self.id)):
            with warnings.catch_warnings(action="ignore"):
                try:
                    action(game)
                    outcomes.append(None)
                except bs.RuleError as refusal:
                    outcomes.append(str(refusal))
        assert outcomes[0] == outcomes[1]

    @rule(values=st.lists(small, min_size=1, max_size=6), player=st.none() | names)
    def enter(self, values, player):
        for value in values:
            self.both(lambda game, value=value: game.enter(value, player=player))

    @rule(seed=small)
    def record(self, seed):
        self.both(lambda game: play_out(game, seed, rounds=1))

    @rule(player=names)
    def misdeal(self, player):
        self.both(lambda game: game.record([0] * len(game.players), misdeal=player))

    @rule(number=small, player=names, bid=small, trump=st.sampled_from([None, *TRUMPS]))
    def amend(self, number, player, bid, trump):
        self.both(lambda game: game.amend(number, bids={player: bid}, trump=trump))

    @rule(number=small, player=names, points=small)
    def write_points(self, number, player, points):
        self.both(lambda game: game.amend(number, points={player: points}))

    @rule(player=names, start=st.sampled_from([0, "lowest", 7]), after=st.none() | names)
    def join(self, player, start, after):
        self.both(lambda game: game.join(player, start, after=after))

    @rule(player=names)
    def leave(self, player):
        self.both(lambda game: game.leave(player))

    @rule(player=names, points=st.integers(-9, 9))
    def adjust(self, player, points):
        self.both(lambda game: game.adjust(player, points, note="revoke"))

    @rule(hands=st.lists(st.integers(1, 4), max_size=3))
    def reschedule(self, hands):
        self.both(lambda game: game.reschedule(hands))

    @rule(dealer=st.none() | names, turn=st.booleans())
    def reseat(self, dealer, turn):
        self.both(lambda game: game.reseat(game.players[:: -1 if turn else 1], dealer=dealer))

    @rule(number=small, points=small)
    def readjust(self, number, points):
        self.both(lambda game: game.readjust(number, points))

    @rule(scoring=st.sampled_from(["five", "wizard"]))
    def rescore(self, scoring):
        self.both(lambda game: game.edit(scoring=scoring))

    @rule(label=st.sampled_from([None, "family"]))
    def edit(self, label):
        self.both(lambda game: game.edit(label=label))

    @rule(how=st.sampled_from(["finish", "abandon", "undo", "undo"]))
    def end_or_undo(self, how):
        self.both(lambda game: getattr(game, how)())

    @invariant()
    def the_file_holds_the_same_game(self):
        kept, expected = ledger_of(self.club.game(self.id)), ledger_of(self.memory)
        fields = set(type(kept.facts).__dataclass_fields__) - {"id"}
        assert [f for f in fields if getattr(kept.facts, f) != getattr(expected.facts, f)] == []
        assert (kept.revision, kept.can_undo) == (expected.revision, expected.can_undo)
        pd.testing.assert_frame_equal(self.club.rounds(), self.memory.rounds.assign(game=self.id))


TestEvening = pytest.mark.slow(Evening.TestCase)
TestEvening.settings = settings(max_examples=25, stateful_step_count=30)
