"""What programs may rely on. `python -m tests.test_public` pins today's surface in public.txt."""

import argparse
import dataclasses
import inspect
import re
from pathlib import Path

import boerenstats as bs
from boerenstats.cli.main import build_parser
from boerenstats.club.competitions.competition import Season
from boerenstats.club.competitions.tournament import Tournament

PINNED = Path(__file__).with_name("public.txt")


def public(module=bs, name="bs"):
    """Each public name with its value, and each public member of our classes."""
    for member in module.__all__:
        value, path = getattr(module, member), f"{name}.{member}"
        yield path, value
        if inspect.ismodule(value):
            yield from public(value, path)
        elif inspect.isclass(value):
            yield from members_of(value, path)
    for given in (Season, Tournament) if module is bs else ():  # only a club makes these
        yield from members_of(given, given.__name__)


def members_of(value, path):
    ours = (kind for kind in value.__mro__ if kind.__module__.startswith("boerenstats"))
    members = {attribute for kind in ours for attribute in vars(kind)}
    for attribute in sorted(members - set(getattr(value, "__dataclass_fields__", ()))):
        if not attribute.startswith("_"):
            yield f"{path}.{attribute}", getattr(value, attribute)


def described(path, value):
    if inspect.isclass(value) and issubclass(value, BaseException):
        kinds = (kind.__name__ for kind in value.__mro__ if kind.__module__ == "builtins")
        return f"{path}: {', '.join(kinds)}"
    if not (inspect.isroutine(value) or inspect.isclass(value)):
        return path
    signature = inspect.signature(value)
    plain = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    text = re.sub(r" at 0x\w+", "", str(inspect.Signature(plain)))
    fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    return f"{path}{text}" + "".join(f" .{name}" for name in fields if not name.startswith("_"))


def flags(parser):
    arguments = [action for action in parser._actions if action.dest != "help"]
    commands = [a for a in arguments if isinstance(a, argparse._SubParsersAction)]
    names = (name for a in arguments if a not in commands for name in a.option_strings or [a.dest])
    yield f"{parser.prog} {' '.join(names)}"
    for group in commands:
        for command in group.choices.values():
            yield from flags(command)


def surface():
    return [*(described(path, value) for path, value in public()), *flags(build_parser())]


def test_the_public_signatures_and_flags_are_the_pinned_ones():
    assert surface() == PINNED.read_text("utf-8").splitlines()


def test_every_public_function_and_class_has_a_docstring():
    callables = [(path, v) for path, v in public() if inspect.isroutine(v) or inspect.isclass(v)]
    assert [path for path, value in callables if not value.__doc__] == []


def test_every_error_can_be_caught_by_a_public_name():
    exported = {value for _, value in public() if inspect.isclass(value)}
    assert set(bs.BoerenstatsError.__subclasses__()) <= exported


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", "utf-8")
