import shutil

import nbformat
import pytest
from nbclient import NotebookClient

import boerenstats as bs
from boerenstats.cli import notebooks
from boerenstats.files import shipped_folder
from tests.browser import write_notebook
from tests.playing import play_out
from tests.real import real

SHIPPED = sorted(shipped_folder("notebooks").glob("*.ipynb"))


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(next(cell for cell in notebook.cells if cell.cell_type == "code"))
    nbformat.write(notebook, path)


def run_quietly(path, folder):
    """The outputs of a notebook, none of which may be a warning."""
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return outputs


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_every_notebook_is_shipped_without_outputs(path):
    cells = nbformat.read(path, 4).cells
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)


@pytest.mark.slow
@pytest.mark.parametrize("club", ["empty", "one game", "final totals only"])
def test_every_notebook_runs_without_changing_the_club(club, tmp_path):
    if club == "one game":
        play_out(bs.Club().new_game(["Anna", "Bram", "Cas"], bs.Rules(max_cards=4)))
    for month, totals in enumerate([[100, 90, 80], [70, 95, 60]] if "totals" in club else [], 1):
        bs.Club().new_game(["Anna", "Bram", "Cas"], date=f"2025-0{month}-01").record_totals(totals)
    games, forget = len(bs.Club().games()), nbformat.v4.new_code_cell("%reset -f")
    joined = nbformat.read(SHIPPED[0], 4)  # one kernel for all, which forgets its names in between
    for path in SHIPPED[1:]:
        joined.cells += [forget, *nbformat.read(path, 4).cells]
    joined.cells = [nbformat.v4.new_code_cell(c.source) for c in joined.cells if "outputs" in c]
    nbformat.write(joined, tmp_path / "all.ipynb")
    assert run_quietly(tmp_path / "all.ipynb", tmp_path)
    assert len(bs.Club().games()) == games


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::boerenstats.BoerenstatsWarning")
def test_the_analysis_of_a_real_club_has_no_warning_and_no_cut_table(tmp_path):
    bs.Club().add(bs.read(real("games/weekly-club.csv")))
    shown = [
        output.get("data", {}).get("text/html", "") for output in run_quietly(SHIPPED[2], tmp_path)
    ]
    shown = [html for html in shown if "bs-saved" not in html]
    assert sum("<table" in html for html in shown) == 4
    assert not any("..." in html for html in shown)


def test_a_notebook_beside_a_changed_one_still_runs_itself(home):
    home.mkdir()
    write_notebook(home / "1-score.ipynb", "mine")
    (news,) = notebooks.deliver(home)
    ours = notebooks.shipped_code(home)
    assert "pad = bs.ScorePad()" in ours[news.fields["new"]][0]


def test_an_upgrade_brings_new_notebooks_and_keeps_changed_ones(home, tmp_path, monkeypatch):
    release = shutil.copytree(shipped_folder("notebooks"), tmp_path / "release")
    monkeypatch.setattr(notebooks, "shipped_folder", lambda _: release)
    assert notebooks.deliver(home) == []
    only_run, changed = (path.name for path in SHIPPED[:2])
    edit(home / only_run, lambda cell: cell.update(execution_count=1))
    edit(home / changed, lambda cell: cell.update(source="mine"))
    assert notebooks.deliver(home) == []

    for name in (only_run, changed):
        edit(release / name, lambda cell: cell.update(source="upgraded"))
    shutil.copy(release / only_run, release / "6-new.ipynb")
    (news,) = notebooks.deliver(home)
    assert "upgraded" in (home / only_run).read_text("utf-8")
    assert "mine" in (home / changed).read_text("utf-8")
    assert "upgraded" in (home / news.fields["new"]).read_text("utf-8")
    assert (home / "6-new.ipynb").exists()
    assert notebooks.deliver(home) == []
