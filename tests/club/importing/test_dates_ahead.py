"""A date that is still to come is never taken in silence, and a plan for next month is."""

import datetime as dt
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.cli.main import main

pytestmark = pytest.mark.filterwarnings("error::boerenstats.BoerenstatsWarning")
NEXT_MONTH, YEARS_AHEAD = (dt.date.today() + dt.timedelta(days) for days in (30, 3000))
PLAYERS = ["Anna", "Bram", "Cas"]


def sheet(day):
    path = Path(f"{day}.csv")
    path.write_text("cards,Anna,Bram\n1,1/1=12,1/0=-2\n2,0/1=-2,1/1=12")
    return path


@pytest.mark.parametrize("day", [NEXT_MONTH, YEARS_AHEAD])
def test_a_played_game_from_the_future_is_kept_and_named_once(day):
    club, rounds = bs.Club(), bs.read(sheet(day))
    with pytest.warns(bs.BoerenstatsWarning, match=rf"still to come .*{day.year} \(Anna"):
        (game,) = map(club.game, club.add(rounds))
    assert (game.date, club.add(rounds)) == (day, [])
    game.edit(label="family")
    game.edit(date=dt.date.today())
    with pytest.warns(bs.BoerenstatsWarning, match="still to come"):
        game.edit(date=day)


def test_the_command_names_such_a_game(capsys):
    main(["import", str(sheet(YEARS_AHEAD))])
    assert "still to come in the game of" in capsys.readouterr().out


def test_a_plan_may_lie_ahead_but_not_by_years():
    club = bs.Club()
    club.new_game(PLAYERS, date=NEXT_MONTH)
    club.new_tournament("Soon", PLAYERS, date=NEXT_MONTH)
    with pytest.warns(bs.BoerenstatsWarning, match="still to come"):
        club.new_game(PLAYERS, date=YEARS_AHEAD)
    with pytest.warns(bs.BoerenstatsWarning, match="still to come"):
        club.new_tournament("Late", PLAYERS, date=YEARS_AHEAD)
