"""All forms' styles share one page in JupyterLab, so none may reach into another form."""

import re
from pathlib import Path

import pytest

import boerenstats as bs
from boerenstats.widgets.cardroom.boerenbridge.table import BoerenbridgeTable
from boerenstats.widgets.cardroom.duel.table import DuelTable
from boerenstats.widgets.cardroom.pusoy.table import PusoyTable
from boerenstats.widgets.competition import CompetitionsForm
from boerenstats.widgets.explorer import ExplorerForm
from boerenstats.widgets.importer import ImporterForm
from boerenstats.widgets.pad import PadForm
from boerenstats.widgets.sharer import SharerForm

PACKAGE = Path(bs.__file__).parent
FORMS = {
    "pad": [PadForm],
    "competition": [CompetitionsForm],
    "explorer": [ExplorerForm],
    "importer": [ImporterForm],
    "sharer": [SharerForm],
    "cardroom": [BoerenbridgeTable, DuelTable, PusoyTable],
}


def selectors(forms):
    """The classes that each selector asks for. Of those in brackets, the first stands for all."""
    css = re.sub(r"/\*.*?\*/", "", "".join(form._css for form in forms), flags=re.DOTALL)
    heads = ",".join(re.findall(r"([^{}]+)\{", css))
    heads = re.sub(r",[^()]*\)", ")", heads)
    return {frozenset(re.findall(r"\.(bs-[\w-]+)", each)) for each in heads.split(",")}


@pytest.mark.parametrize("folder", FORMS)
@pytest.mark.slow
def test_no_style_of_another_form_fits_this_ones_markup(folder):
    templates = [*(PACKAGE / "widgets" / folder).rglob("*.html")]
    markup = "".join(template.read_text("utf-8") for template in templates)
    used = {"bs-screen", *re.findall(r"(?<!-)bs-[\w-]+", markup)}
    everyones = selectors(form for forms in FORMS.values() for form in forms)
    assert [
        set(classes) for classes in everyones - selectors(FORMS[folder]) if classes <= used
    ] == []
