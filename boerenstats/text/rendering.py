"""HTML from Jinja templates. Whatever is filled in is escaped.

A template lies beside the code that uses it, and is named by its path in the package:
"widgets/pad/setup.html". Those that several parts share are in `templates/`, under a bare name.
"""

from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from boerenstats.text.catalogue import Words

_FOLDERS = (Path(__file__).with_name("templates"), Path(__file__).parents[1])


@cache
def _environment(language: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDERS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["words"] = Words(language, for_players=True)
    return environment


def render(template: str, words: Words, /, **context: object) -> Markup:
    """Fill a template. It, and the macros that it imports, see the catalogue as `words`."""
    return Markup(_environment(words.language).get_template(template).render(context))
