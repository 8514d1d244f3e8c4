"""How Sphinx builds the manual, for `make docs`."""

import os
import sys
from pathlib import Path

import boerenstats

sys.path.insert(0, str(Path(__file__).parent))
os.environ.update(BOERENSTATS_LANGUAGE="en", MPLBACKEND="agg", COLUMNS="80", NO_COLOR="1")

project = html_title = "boerenstats"
release = boerenstats.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "from_source"]

myst_enable_extensions = ["html_image"]
myst_heading_anchors = 3
default_role = "code"
smartquotes_action = "D"  # dashes only: a docstring's "text" is to be typed as it stands
add_module_names = False
autodoc_typehints = "none"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["manual.css"]
html_css_files = ["manual.css"]
html_show_copyright = html_show_sphinx = html_copy_source = False
html_theme_options = {
    "light_css_variables": {
        "color-brand-primary": "#14573f",
        "color-brand-content": "#14573f",
        "color-brand-visited": "#14573f",
        "color-background-primary": "#fffdf8",
        "color-background-secondary": "#f6f1e4",
        "color-api-name": "#14573f",
    },
    "dark_css_variables": {
        "color-brand-primary": "#e6c068",
        "color-brand-content": "#e6c068",
        "color-brand-visited": "#e6c068",
        "color-api-name": "#e6c068",
    },
}
