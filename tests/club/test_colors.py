import pytest
from matplotlib.figure import Figure

import boerenstats as bs
from tests.stats.clubs import played


def evening(*players, date=None):
    bids = [1] + [0] * (len(players) - 1)
    return played(players, (bids, bids), date=date)


def drawn(rounds):
    ax = bs.plots.progression(rounds, Figure().add_subplot())
    return {line.get_label(): line.get_color() for line in ax.lines}


@pytest.fixture
def club():
    club = bs.Club()
    club.add(evening("Anna", "Bram", "Cas", date="2025-01-01"))
    return club


def test_a_colour_outlasts_all_that_happens_to_a_club(club):
    before = club.colors()
    club.add(evening("Old", "Cas", "Annie", date="2010-01-01"))
    club.merge("Annie", into="Anna")
    game = club.new_game(["Daan", "Cas", "Bram"])
    daan = club.colors()["Daan"]
    game.join("Els")
    game.undo()
    game.reseat(["Cas", "Daan", "Bram"])
    club.rename("Bram", "Abraham")
    before["Abraham"] = before.pop("Bram")
    assert (before | {"Daan": daan}).items() <= bs.Club().colors().items()
    assert len(set(club.colors().values())) == 5


def test_every_part_of_the_club_is_drawn_in_its_colours(club):
    club.recolor("cas", "teal")
    game = club.new_game(["Cas", "Bram"], date="2026-01-01")
    game.record([1, 1], [1, 0])
    expected = {"Cas": "#008080", "Bram": club.colors()["Bram"]}
    assert drawn(game.rounds) == drawn(club.rounds(since="2026")) == expected
    assert drawn(bs.stats.select(club.rounds(), since="2026")) == expected
    public = bs.stats.with_initials(game.rounds)
    assert drawn(public) == {"C": "#008080", "B": expected["Bram"]}
    assert "Bram" not in str(public.attrs)
    club.recolor("Cas", None)
    assert club.colors()["Cas"] == "#009e73"


def test_colours_travel_with_the_club_but_change_none_of_anothers(club):
    club.recolor("Bram", "teal")
    club.export("club.json")
    assert bs.Club.from_export("club.json", to="copy.db").colors() == club.colors()
    empty, other = bs.Club("empty.db"), bs.Club("other.db")
    other.add(evening("Cas", "Daan"))
    own = other.colors()
    for taker in (empty, other):
        taker.add(club)
    assert empty.colors() == club.colors()
    assert (own | {"Bram": "#008080"}).items() <= other.colors().items()
    assert len(set(other.colors().values())) == 4


def test_a_thirteenth_player_gets_the_colour_of_one_who_has_stopped_coming(club):
    club.add(evening(*(f"Guest {n}" for n in range(9))))
    regulars = ["Anna", "Bram", "Cas", *(f"Guest {n}" for n in range(9) if n != 4)]
    club.new_game([*regulars, "New"])
    assert club.colors()["New"] == club.colors()["Guest 4"]
    with pytest.raises(bs.BoerenstatsError, match="would not show"):
        club.recolor("New", "white")
