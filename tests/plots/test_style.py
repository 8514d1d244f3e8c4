from hypothesis import given
from hypothesis import strategies as st

from boerenstats.plots.style import LOOKS, looks

names = st.lists(st.text("abcdefgh", min_size=1), unique=True, min_size=1, max_size=len(LOOKS))


@given(names, names)
def test_a_full_table_has_a_colour_and_a_marker_each(players, regulars):
    chosen = looks(players, regulars).values()
    assert len({look.color for look in chosen}) == len(players)
    assert len({look.marker for look in chosen}) == len(players)


@given(names)
def test_the_seating_does_not_change_the_colours(players):
    assert looks(players) == looks(players[::-1])


@given(names)
def test_a_player_gives_up_their_colour_only_to_someone_in_the_chart(players):
    together = looks(players)
    for player in players:
        assert looks([player])[player] in together.values()


def test_forty_players_all_get_a_look():
    assert len(looks(f"Guest {n}" for n in range(40))) == 40
