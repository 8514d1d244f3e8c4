"""The pocket pad's script, in Node.js, against the game in Python."""

import datetime as dt
import json
import os
import random
import shutil
import subprocess
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.copies.pocket_line import Sent
from boerenstats.scoring.game import ledger_of
from boerenstats.scoring.points import PRESETS
from boerenstats.scoring.validation import TRUMPS
from boerenstats.share import pocket
from boerenstats.share.pocket.rules import rules_for_script

pytestmark = pytest.mark.slow

NAMES = ["Anna", "Daniël", "Jan-Willem", "Zoë", "Femke", "'t Hart", "李", "🃏", *"WXYZ"]
WEEKLY = "10+b^2+x / -x / zero 10+cards+x"
OF_REAL_CLUBS = [
    {"scoring": WEEKLY, "decks": 2},
    {"scoring": "wizard", "deck": 60, "whole_deck": True, "void_tricks": 1},
]
SCORINGS = [
    *PRESETS,
    "(10+t)(1+x) / -(10+b)",
    "20b+x / -10d / zero 10cards / missed zero -10cards",
    "players+t / 0 / overbid -d^2 / double spades",
    "5+5t / -d / underbid t / missed zero -7 / double none",
]
OPTIONS = {
    "schedule": ["up", "down", "up-down", "down-up", [2, 1, 2]],
    "max_cards": [2, 2, 2, 3],
    "hook": [False, True, 2],
    "largest_times": [1, 1, 1, 1, 2, "players"],
    "trumps": [None, None, None, "spades", ["hearts", "none", "clubs"]],
    "void_tricks": [0, 0, 1],
    "misdeal_penalty": [4, 10],
    "tie_break": [None, "made", "last round"],
    **dict.fromkeys(("odd_only", "no_trump_middle", "forehead", "dealer_first"), (False, True)),
}
MOVES = {"enter": 80, "any": 6, "undo": 4, "stake": 5, "turnUp": 4, "amend": 2, "adjust": 1}
MOVES |= {"leave": 2, "comeBack": 2, "stop": 0.3}


def replayed(tables):
    if not shutil.which("node"):
        refuse = pytest.fail if os.environ.get("BOERENSTATS_REQUIRE_BROWSER") else pytest.skip
        refuse("no Node.js on the PATH")
    command = ["node", Path(__file__).with_name("replay.js"), Path(pocket.__file__).parent]
    given = json.dumps([table.given for table in tables]).encode()
    return json.loads(subprocess.run(command, input=given, stdout=-1, check=True).stdout)


class Table:
    """A game in Python, with its moves as the script takes them and what was seen after each."""

    def __init__(self, rng, rules, players):
        self.rng, self.seats, self.moves, self.steps = rng, NAMES[:players], [], []
        dealer, pad = rng.randrange(players), rules_for_script(rules)
        self.game = bs.Game(self.seats, rules, dealer=self.seats[dealer])
        pad["hands"] = {players: pad["hands"][players]}
        self.given = {"pad": pad, "seats": self.seats, "dealer": dealer, "moves": self.moves}
        self.keys = self.game.legal_entries()

    @property
    def facts(self):
        return ledger_of(self.game).facts

    def play(self, move):
        with suppress(bs.RuleError):
            if made := getattr(self, move.lower())(self.rng.choice(self.seats)):
                self.moves.append(made)
                self.steps.append(self.seen())

    def seen(self):
        facts, seat = self.facts, self.seats.index
        rows = [[seat(p), facts.totals[p], facts.places.get(p, 0)] for p in facts.ranking]
        if not (turn := self.game.turn):
            return [facts.status, rows]
        self.keys, now = self.game.legal_entries(), facts.current
        due = {"seat": seat(turn.player), "phase": turn.phase}
        return [due, self.keys, seat(now.dealer), now.trump, rows]

    def enter(self, _):
        (player, phase), keys = self.game.turn, self.keys
        self.game.enter(value := self.rng.choice(keys[: self.rng.choice([2, 3, None])]))
        return ["enter", {"seat": self.seats.index(player), "phase": phase}, value]

    def any(self, player):
        phase = self.rng.choice(["bid", self.game.turn.phase])
        value = self.rng.choice(self.game.legal_entries(player, phase=phase))
        self.game.enter(value, player=player, phase=phase)
        return ["enter", {"seat": self.seats.index(player), "phase": phase}, value]

    def undo(self, _):
        self.game.undo()
        return ["undo"]

    def stake(self, player, values=(-999, -3, 1, 2, 5, 40)):
        self.game.amend(self.facts.current.number, extras={player: (x := self.rng.choice(values))})
        return ["stake", self.seats.index(player), x]

    def turnup(self, _):
        if len(self.given["pad"]["hands"][len(self.seats)][len(self.facts.rounds)]) > 2:
            return None  # the rules set it, and the keys are off
        self.game.amend(self.facts.current.number, trump=(suit := self.rng.choice([*TRUMPS, None])))
        return ["turnUp", suit]

    def amend(self, _):
        """What Python refuses is a move too, which the script must refuse."""
        if not self.facts.rounds:
            return None
        played = self.rng.choice(self.facts.rounds)
        bids = {p: self.rng.randint(0, played.cards) for p in played.players}
        taken = self.rng.choices(played.players, k=played.cards - self.rng.choice([0, 0, 1]))
        tricks = {p: taken.count(p) for p in played.players}
        with suppress(bs.RuleError):
            self.game.amend(played.number, bids=bids, tricks=tricks)
        changes = {"bids": bids, "tricks": tricks}
        by_seat = {k: [given.get(p, 0) for p in self.seats] for k, given in changes.items()}
        return ["amend", played.number - 1, by_seat]

    def adjust(self, player):
        self.game.adjust(player, points := self.rng.choice([-10, -4, 2]))
        return ["adjust", self.seats.index(player), points]

    def leave(self, player):
        self.game.leave(player)
        return ["leave", self.seats.index(player)]

    def comeback(self, _):
        self.game.join(player := min(self.facts.away, default=self.seats[0]))
        return ["comeBack", self.seats.index(player)]

    def stop(self, _):
        self.rng.choice([self.game.finish, self.game.abandon])()
        return ["stop", self.facts.status]


def random_table(seed):
    rng, rules = random.Random(seed), None
    own = [*OF_REAL_CLUBS, *({"scoring": scoring} for scoring in SCORINGS)]
    while rules is None:
        options = {name: rng.choice(values) for name, values in OPTIONS.items()}
        if seed % 100 == 0:  # a whole deck
            options |= {"schedule": "down", "max_cards": None}
        with suppress(bs.RuleError):
            rules = bs.Rules(**options | own[seed % len(own)])
    table = Table(rng, rules, rng.choices(range(2, 13), [15, 40, 20, 6, 2, *[0.5] * 6])[0])
    while table.game.turn and (seed % 10 != 1 or len(table.moves) < 15):  # some are sent half-way
        table.play(*rng.choices(list(MOVES), MOVES.values()))
    return table


def test_a_thousand_games_have_the_same_turns_keys_totals_and_facts_in_both():
    tables = [random_table(seed) for seed in range(1000)]
    for seed, (table, script) in enumerate(zip(tables, replayed(tables), strict=True)):
        for at, (expected, seen) in enumerate(zip(table.steps, script["steps"], strict=True)):
            assert seen == expected, (seed, table.game.rules, table.moves[: at + 1])
        facts = replace(table.facts, id="0000000100000002", date=dt.date(2024, 10, 4))
        assert Sent.of(script["line"]).facts == facts, seed
    made = Counter(move for table in tables for move, *_ in table.moves)
    assert min(made[move] for move in MOVES if move != "any") > 40


@pytest.mark.parametrize("scoring", ["standard", WEEKLY])
def test_five_players_and_twenty_rounds_take_at_most_400_characters(scoring):
    rules, tables = bs.Rules(scoring, "up-down", hook=True, largest_times=2), []
    for seed in range(3):
        tables.append(table := Table(random.Random(seed), rules, 5))
        while table.game.turn:
            table.moves.append(table.turnup(None))
            if table.facts.has_extras:
                table.moves += [table.stake(player, range(6)) for player in table.seats]
            for _ in range(10):
                table.play("enter")
        assert len(table.facts.rounds) == 20
    assert max(len(script["line"]) for script in replayed(tables)) <= 400
