"""The parts of the manual that are made from the source: the gallery and the reference."""

import argparse
import doctest
import inspect
import os
import re
from functools import reduce
from pathlib import Path

from docutils import nodes
from matplotlib import pyplot
from sphinx.ext.napoleon import Config, GoogleDocstring
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from traitlets import TraitType

import boerenstats as bs
from boerenstats.cli.main import build_parser

PINNED = Path(__file__).parents[1] / "tests" / "public.txt"


def summary(value):
    return " ".join(inspect.getdoc(value).split("\n\n")[0].split())


class Gallery(SphinxDirective):
    """The charts of these modules of `bs.plots`, each drawn by the example in its docstring."""

    required_arguments, final_argument_whitespace = 1, True

    def run(self):
        gallery = nodes.container(classes=["gallery"])
        for module in self.arguments[0].split():
            for chart in (getattr(bs.plots, name) for name in bs.plots.__all__):
                if chart.__module__ == f"boerenstats.plots.{module}":
                    gallery += self.cards(chart)
        return [gallery]

    def cards(self, chart):
        """A card for each Axes that the example makes, with the lines that made it."""
        names, code, cards = {"bs": bs}, "", []
        for step in doctest.DocTestParser().get_examples(chart.__doc__):
            with pyplot.rc_context({"figure.figsize": (4.8, 4.4)}):
                exec(step.source, names)
            code += step.source
            if step.source.startswith("ax = "):
                ax = names["ax"]
                text = (
                    f"![{ax.get_title()}]({self.saved(ax)})\n\n"
                    f"{{py:func}}`~boerenstats.plots.{chart.__name__}`: {summary(chart)}\n\n"
                    f"```python\n{code}```"
                )
                cards.append(nodes.container("", *self.parse_text_to_nodes(text)))
                code = ""
        return cards

    def saved(self, ax):
        path = Path(self.env.doctreedir, f"chart-{self.env.new_serialno('chart')}.png")
        ax.figure.savefig(path, dpi=130)
        pyplot.close(ax.figure)
        return "/" + Path(os.path.relpath(path, self.env.srcdir)).as_posix()


class Reference(SphinxDirective):
    """The docstrings of a module's public names: those that follow it, or else all."""

    required_arguments, optional_arguments, final_argument_whitespace = 1, 1, True

    def run(self):
        path, *names = " ".join(self.arguments).split()
        module = reduce(getattr, path.split(".")[1:], bs)
        values = {name: getattr(module, name) for name in names or module.__all__}
        values = {name: value for name, value in values.items() if not inspect.ismodule(value)}
        rows = "".join(
            f"| {{py:obj}}`~{path}.{name}` | {summary(value)} |\n"
            for name, value in values.items()
            if callable(value)
        )
        entries = "\n\n".join(entry(name, value) for name, value in values.items())
        table = f"| name | what it is |\n| --- | --- |\n{rows}\n" if len(values) > 2 else ""
        details = f"```{{eval-rst}}\n.. currentmodule:: {path}\n\n{entries}\n```"
        return self.parse_text_to_nodes(table + details)


def entry(name, value):
    """What autodoc needs for one name. Of a class it takes the members that we wrote."""
    if inspect.isroutine(value):
        return f".. autofunction:: {name}"
    if not inspect.isclass(value):
        return f".. py:data:: {name}\n\n   A :class:`{type(value).__name__}`."
    if issubclass(value, BaseException):
        return f".. autoexception:: {name}()\n   :show-inheritance:"
    ours = (kind for kind in value.__mro__ if kind.__module__.startswith("boerenstats"))
    members = {member for kind in ours for member in vars(kind) if not member.startswith("_")}
    members -= set(getattr(value, "__dataclass_fields__", ()))
    options = f"\n   :undoc-members:\n   :members: {', '.join(sorted(members))}"
    return f".. autoclass:: {name}" + (options if members else "")


class Commands(SphinxDirective):
    """The `--help` of the command and of each subcommand."""

    def run(self):
        parser = build_parser()
        (group,) = (a for a in parser._actions if isinstance(a, argparse._SubParsersAction))
        text = "\n".join(
            f"## {command.prog}\n\n```text\n{command.format_help()}```\n"
            for command in (parser, *group.choices.values())
        )
        return self.parse_text_to_nodes(text, allow_section_headings=True)


def read_docstring(app, what, name, value, options, lines):
    """Read `Args:` and the like. Ours name no types, so a colon elsewhere is only a colon."""
    if isinstance(value, TraitType):
        lines[:] = ["A trait, to `observe`."]
    elif callable(value):
        lines[:] = GoogleDocstring(lines, Config(napoleon_custom_sections=["Returns"])).lines()


def read_signature(app, what, name, value, options, signature, returns):
    """Give a form its own parameters, and not those of any widget."""
    if signature == "(*args, **kwargs)":
        own = list(inspect.signature(value.__init__).parameters.values())[1:]
        signature = str(inspect.Signature([each.replace(annotation=each.empty) for each in own]))
    return signature and signature.replace("Ellipsis", "..."), returns


def check_complete(app, env):
    """Warn of a public name that the reference lacks, or a chart that the gallery lacks."""
    known = env.domains["py"].objects
    for name in re.findall(r"^(?!boerenstats)(?:bs)?\.?([\w.]+)", PINNED.read_text("utf-8"), re.M):
        if not any(each.endswith(f".{name}") for each in known):
            logging.getLogger(__name__).warning("The reference lacks %s.", name)
    gallery = env.get_doctree("gallery").astext()
    for name in bs.plots.__all__:
        if f"bs.plots.{name}(" not in gallery:
            logging.getLogger(__name__).warning("The gallery lacks %s.", name)


def setup(app):
    app.add_directive("gallery", Gallery)
    app.add_directive("reference", Reference)
    app.add_directive("commands", Commands)
    app.connect("autodoc-process-docstring", read_docstring)
    app.connect("autodoc-process-signature", read_signature)
    app.connect("env-check-consistency", check_complete)
