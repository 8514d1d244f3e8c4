"""HTML from the templates in `templates/`. Whatever is filled in is escaped."""

from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from boerenstats.text.catalogue import Words


@cache
def _environment(language: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["words"] = Words(language)
    return environment


def render(template: str, words: Words, /, **context: object) -> Markup:
    """Fill a template. It, and the macros that it imports, see the catalogue as `words`."""
    return Markup(_environment(words.language).get_template(template).render(context))
