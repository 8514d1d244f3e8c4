"""The frame says who has a place, who misdealt and how large the table was."""

import warnings

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boerenstats as bs
from boerenstats.scoring.frame import conform, frame_of
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.game import ledger_of
from boerenstats.stats.last_round import needs
from boerenstats.stats.selecting import one_game
from tests.playing import NAMES, play_out
from tests.screens import User

NEWER = ["table_size", "placed", "misdeal", "extra", "tie_break"]


def anna_sits_out(start=bs.Game):
    """Anna leads with 26, sits out round 3 and is back. Bram has −6 and Cas −10."""
    game = start(["Anna", "Bram", "Cas"], bs.Rules(max_cards=5))
    game.record([1, 1, 1], [1, 0, 0])
    game.record([2, 1, 2], [2, 0, 0])
    game.leave("Anna")
    game.record([0, 0], [1, 2])
    game.join("Anna")
    return game


def winners(rounds):
    return bs.stats.results(rounds).query("place == 1")["player"].tolist()


def test_one_who_sat_out_and_is_back_wins_on_the_pad_which_says_so_before_it_asks():
    user = User(bs.ScorePad(anna_sits_out()))
    user.tap("More")
    user.tap("Stop early")
    assert "If it counts, Anna wins" in user.text
    assert user.texts(".bs-standings tbody tr") == [
        "1 Anna 2/2 26",
        "2 Bram 0/3 −6",
        "3 Cas 0/3 −10",
    ]
    user.tap("Yes, it counts")
    assert user.texts(".bs-winner h2") == ["Anna wins"]


def test_she_wins_in_the_club_and_in_every_statistic():
    club = bs.Club()
    anna_sits_out(club.new_game).finish()
    rounds = club.rounds()
    assert bs.stats.results(rounds)["total"].tolist() == [26, -6, -10]
    assert bs.stats.leaderboard(rounds)["wins"].to_dict() == {"Anna": 1, "Bram": 0, "Cas": 0}
    assert bs.stats.head_to_head(rounds).loc[("Anna", "Bram"), "wins"] == 1
    assert bs.stats.records(rounds).loc["biggest_win", ["player", "value"]].tolist() == ["Anna", 32]
    assert bs.stats.win_chances(rounds).iloc[-1].to_dict() == {"Anna": 1, "Bram": 0, "Cas": 0}
    assert winners(bs.stats.rescore(rounds, "five")) == ["Anna"]
    assert "Anna wins" in bs.share.summary(rounds)


@pytest.mark.parametrize("file", ["a.csv", "a.xlsx", "a.json"])
def test_she_wins_after_an_export(file):
    game, club = anna_sits_out(), bs.Club()
    game.finish()
    bs.write(game.rounds, file)
    assert winners(bs.read(file)) == ["Anna"]
    assert club.game(*club.add(bs.read(file))).standings.index[0] == "Anna"


def test_one_who_sat_down_but_never_played_has_no_place():
    game = bs.Game(["Anna", "Bram"], bs.Rules(max_cards=5))
    game.record([0, 1], [1, 0])
    game.join("Cas")
    game.finish()
    assert game.standings["place"].tolist() == [1, 1, pd.NA]


steps = st.lists(st.tuples(st.sampled_from(["leave", "join", "play"]), st.sampled_from(NAMES[:5])))


@settings(max_examples=15)
@given(steps)
def test_the_pad_and_the_statistics_give_the_places_of_the_rule(steps):
    game = play_out(bs.Game(NAMES[:3], bs.Rules(schedule=[2] * 99)), rounds=1)
    tables = [game.players]
    for seed, (step, player) in enumerate(steps):
        if step == "play":
            tables.append(game.players)
            play_out(game, seed, rounds=1)
        elif (player in game.players) == (step == "leave") and (step, len(game.players)) != (
            "leave",
            2,
        ):
            getattr(game, step)(player)
    game.finish()
    places = game.standings["place"].dropna().to_dict()
    played = [player for table in tables for player in table]
    at_the_end = {*tables[-1], *(player for player in game.players if player in played)}
    assert set(places) == at_the_end | {p for p in played if played.count(p) > len(tables) / 2}
    earlier_export = game.rounds.assign(placed=game.rounds["player"].isin(at_the_end))
    for rounds in (game.rounds, earlier_export):
        assert bs.stats.results(rounds).set_index("player")["place"].to_dict() == places
        assert frame_of(facts_from(rounds))["placed"].equals(game.rounds["placed"])


def one_leaves(player, start=bs.Game, rounds=3):
    """After two rounds Anna has 26, Bram −4 and Cas −6. Whoever stays then makes every bid."""
    game = start(["Anna", "Bram", "Cas"], bs.Rules(schedule=[1, 2, 1, 1][:rounds]))
    game.record([1, 1, 1], [1, 0, 0])
    game.record([2, 1, 2], [2, 0, 0])
    game.leave(player)
    while game.upcoming:
        game.record([1, 0], [1, 0])
    return game


@pytest.mark.parametrize(
    ("leaver", "rounds", "places"),
    [
        ("Anna", 3, {"Anna": 1, "Bram": 2, "Cas": 3}),
        ("Cas", 3, {"Anna": 1, "Bram": 2, "Cas": 3}),
        ("Anna", 4, {"Bram": 1, "Cas": 2}),
    ],
)
def test_leaving_after_more_than_half_forfeits_no_lead_and_erases_no_loss(leaver, rounds, places):
    club = bs.Club()
    game = one_leaves(leaver, club.new_game, rounds)
    assert game.standings["place"].dropna().to_dict() == places
    assert bs.stats.results(club.rounds()).set_index("player")["place"].to_dict() == places
    pd.testing.assert_frame_equal(club.rounds(), game.rounds)


@pytest.mark.filterwarnings("error")
def test_an_export_that_denied_the_leader_her_place_is_the_same_game_with_her_as_winner():
    club = bs.Club()
    rounds = one_leaves("Anna", club.new_game).rounds
    rounds.assign(placed=rounds["player"] != "Anna").to_csv("earlier.csv", index=False)
    pd.testing.assert_frame_equal(bs.read("earlier.csv"), rounds)
    assert club.add(bs.read("earlier.csv")) == []
    other = bs.Club("other.db")
    game = other.game(*other.add(bs.read("earlier.csv")))
    assert (game.standings.index[0], game.players) == ("Anna", ["Bram", "Cas"])


def misdealt(penalty):
    game = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1, 2], misdeal_penalty=penalty))
    game.record([1, 0], misdeal="Bram")
    game.record([1, 1], [1, 1])
    return game.rounds


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("file", ["a.csv", "a.xlsx", "a.json"])
def test_a_misdeal_without_a_penalty_is_still_one(file):
    bs.write(misdealt(0), file)
    club = bs.Club()
    club.add(bs.read(file))
    assert club.rounds()["misdeal"].tolist() == [False, True, pd.NA, pd.NA]
    assert bs.stats.rescore(club.rounds(), "five")["total"].tolist() == [6, 0, 12, 6]


@pytest.mark.filterwarnings("error")
def test_an_older_frame_or_export_gets_the_columns_that_it_lacks():
    rounds = misdealt(4)
    older = rounds.drop(columns=NEWER)
    older.to_csv("older.csv", index=False)
    pd.testing.assert_frame_equal(bs.read("older.csv"), rounds)
    pd.testing.assert_frame_equal(conform(older), rounds)
    both = conform(pd.concat([older.assign(game="own"), rounds]))
    assert (both["table_size"] == 2).all() and both["placed"].all()


def test_an_extra_number_is_kept_by_the_club_and_its_exports():
    club = bs.Club()
    club.add(misdealt(4).assign(extra=[5, None, 10, 0]))
    for file in ("a.csv", "a.xlsx", "a.json"):
        club.export(file)
        assert bs.read(file)["extra"].tolist() == [5, pd.NA, 10, 0]


@pytest.mark.parametrize(
    ("written", "days"),
    [
        (["07-02-2025", "07-02-2025"], ["2025-02-07", "2025-02-07"]),
        (["07-02-2025", "13-02-2025"], ["2025-02-07", "2025-02-13"]),
        (["02/07/2025", "02/13/2025"], ["2025-02-07", "2025-02-13"]),
        (["7 februari 2025", "2025-02-13 20:30"], ["2025-02-07", "2025-02-13"]),
        ([20250207, 45701], ["2025-02-07", "2025-02-13"]),
    ],
)
def test_text_dates_in_a_frame_are_read_as_on_a_sheet(written, days):
    club = bs.Club()
    games = [play_out(bs.Game(NAMES[:3]), n).rounds.assign(date=d) for n, d in enumerate(written)]
    with warnings.catch_warnings(action="error"):
        club.add(pd.concat(games))
    assert club.games()["date"].astype(str).tolist() == days
    assert str(one_game(pd.concat(games), 0)["date"][0].date()) == days[0]


def test_a_text_date_that_reads_two_ways_is_refused_with_the_way_out():
    rounds = play_out(bs.Game(NAMES[:3]), 0).rounds.assign(date="7/2/2025")
    for question in (bs.Club().add, bs.stats.leaderboard):
        with pytest.raises(bs.BoerenstatsError, match=r"7/2/2025 .* 2 July 2025.*dayfirst"):
            question(rounds)
    bs.Club().add(rounds.assign(date=pd.to_datetime(rounds["date"], dayfirst=False)))
    assert bs.Club().games()["date"].astype(str).tolist() == ["2025-07-02"]


def test_conforming_keeps_a_blank_blank_and_shares_nothing_with_the_users_frame():
    own = pd.DataFrame({"game": [7, 7], "label": ["kerst", None], "points": [12, -2]})
    frame = conform(own, ["game", "label", "points"])
    assert frame["game"].tolist() == ["7", "7"]
    assert frame["label"].isna().tolist() == [False, True]
    frame.loc[0, "points"] = 0
    assert own["points"].tolist() == [12, -2]


def test_a_leader_who_rests_is_the_one_to_beat_in_the_last_round():
    game = bs.Game(["Anna", "Bram", "Cas"], bs.Rules(schedule=[1, 2, 1, 1, 1]))
    for bids, tricks in [([1, 1, 1], [1, 0, 0]), ([2, 1, 2], [2, 0, 0]), ([1, 1, 0], [0, 1, 0])]:
        game.record(bids, tricks)
    game.leave("Anna")
    game.record([1, 1], [1, 0])
    assert game.totals.tolist() == [24, 20, 2]  # Cas can reach 14, and Bram needs to make a bid
    ways = bs.stats.winning_bids(game.rounds, 1)
    assert ways[["player", "bid", "if_made", "if_missed"]].to_numpy().tolist() == [
        ["Bram", 0, True, False],
        ["Bram", 1, True, False],
    ]
    assert needs(ledger_of(game).facts) == {"Bram": {"sure": [0, 1]}, "Cas": {}}
    chances = bs.stats.win_chances(game.rounds, upcoming=game.upcoming).loc[4]
    assert chances["Cas"] == 0
    assert 0.2 < chances["Anna"] < 0.8
