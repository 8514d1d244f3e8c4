"""`boerenstats`, as someone who has never used Jupyter meets it."""

import io
import re
import socket
import urllib.request

import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

import boerenstats as bs
from boerenstats.cli import notebooks
from tests.browser import LAPTOP, command, key, open_page, running, seat, tap
from tests.real import real

# Made up for this test, and scored by hand.
OWN_GAME = """round,cards,player,bid,tricks
1,3,Anna,2,2
1,3,Zoë,1,0
1,3,'t Hart,1,1
2,2,Anna,0,2
2,2,Zoë,0,0
2,2,'t Hart,1,0
3,1,Anna,0,0
3,1,Zoë,1,1
3,1,'t Hart,0,0
"""


@pytest.mark.browser
@pytest.mark.parametrize(
    ("source", "standings"),
    [
        (lambda: io.StringIO(OWN_GAME), {"Anna": 20, "Zoë": 20, "'t Hart": 20}),
        (
            lambda: real("games/layouts/long.csv"),
            {"Zoë": 100, "Daniël": 94, "Anna": 70, "Jan-Willem": 66},
        ),
    ],
    ids=["own", "real"],
)
@pytest.mark.slow
def test_a_game_is_tapped_through_a_restart_of_the_kernel(browser, source, standings):
    sheet = pd.read_csv(source(), index_col="player")
    names, rounds = list(sheet.index.unique()), [played for _, played in sheet.groupby("round")]
    taps = [
        played.loc[names[(number + turn) % len(names)], phase]
        for number, played in enumerate(rounds)
        for phase in ("bid", "tricks")
        for turn in range(len(names))
    ]
    halfway = len(taps) // 2 + 1
    with command() as address:
        page = open_page(browser, address, viewport=LAPTOP)  # no cell is run by hand
        seat(page, names)
        page.get_by_text("Change the rules").click()
        page.get_by_label("Largest hand", exact=True).fill(str(len(rounds)))
        tap(page, "Down")
        tap(page, "Start")
        for value in taps[:halfway]:
            key(page, value)

        prompt = page.locator(".bs-prompt").inner_text()
        page.evaluate("document.querySelector('.bs-screen').classList.add('before-restart')")
        page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:restart-kernel"]').click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(page.locator(".bs-screen:not(.before-restart) .bs-prompt")).to_have_text(
            prompt, use_inner_text=True
        )

        for value in taps[halfway:]:
            key(page, value)
        expect(page.locator(".bs-standings tbody th")).to_have_text(list(standings))
        expect(page.locator(".bs-standings b")).to_have_text([str(n) for n in standings.values()])
        expect(page.get_by_role("img", name="Bids made")).to_be_visible()
    assert bs.Club().rounds().groupby("player")["total"].last().to_dict() == standings


@pytest.mark.browser
@pytest.mark.slow
def test_the_keyboard_alone_scores_a_round_and_leaves_the_notebook_be(browser):
    bs.Club().new_game(["Anna", "Bram"], bs.Rules(schedule=[2, 1]))
    with command() as address:
        page = open_page(browser, address, viewport=LAPTOP)
        page.locator(".bs-name", has_text="Anna").press("Enter")
        for pressed, prompt in [
            ("1", "Bram bids"),
            ("Backspace", "Anna bids"),
            ("2", "Bram bids"),
            ("1", "Anna took"),
            ("2", "Bram took"),
            ("0", "Bram bids"),
        ]:
            page.keyboard.press(pressed)
            expect(page.locator(".bs-prompt")).to_contain_text(prompt)
        for label, pressed in (("More", "Enter"), ("Back", "Space"), ("More", "Enter")):
            page.locator(".bs-pad").get_by_role("button", name=label).press(pressed)
        expect(page.locator(".bs-menu").first).to_be_visible()
        expect(page.locator(".jp-CodeCell")).to_have_count(3)
    assert bs.Club().rounds()["total"].tolist() == [14, -2]


@pytest.mark.browser
@pytest.mark.slow
def test_opening_a_notebook_runs_no_cell_that_the_user_added_or_changed(browser, home):
    notebooks.deliver(home)
    notebook = nbformat.read(home / "1-score.ipynb", 4)
    new_game = "import boerenstats as bs\nbs.Club().new_game(['Anna', 'Bram'])"
    _, example, _ = (cell for cell in notebook.cells if cell.cell_type == "code")
    example.source += f"\n{new_game}"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(new_game))
    nbformat.write(notebook, home / "1-score.ipynb")
    with command() as address:
        page = open_page(browser, address, viewport=LAPTOP, wait=".bs-pad")
        assert bs.Club().games().empty
        seat(page, ["Cas"])  # the kernel answers this after every cell that it was given
    assert bs.Club().games().empty


@pytest.mark.slow
def test_a_busy_port_and_a_second_launch_move_on_to_the_next():
    with socket.socket() as busy:
        busy.bind(("127.0.0.1", 0))
        busy.listen()
        port = busy.getsockname()[1]
        arguments = ("-m", "boerenstats", "--no-browser", "--port", str(port))
        with running(*arguments) as first, running(*arguments) as second:
            ports = [int(re.search(r":(\d+)/", address)[1]) for address in (first, second)]
            assert port < ports[0] < ports[1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(second) as answer:
                assert b"boerenstats-autorun" in answer.read()
