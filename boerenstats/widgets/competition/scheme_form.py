"""A scheme as the fields of a form, and back. `parts.html` has the macro that shows them."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from boerenstats.competitions.scheme import COMMON, KINDS, Scheme, oddities, scheme_in_words
from boerenstats.scoring import RuleError
from boerenstats.text import Words
from boerenstats.widgets.screen import Fields, typed_number

_OWN, _BY_PLACE = "own", "by_place"


class SchemeForm:
    """A scheme as it is being typed: one of the common ones that are `offered`, or one's own.

    >>> form = SchemeForm(bs.Scheme(best=10), COMMON)
    >>> form.take({"scheme": "own"})
    >>> form.take({"by_place": "3; 1,5; 1", "absent": "0,5"})
    >>> form.scheme()
    Scheme(points=[3, 1.5, 1], best=10, absent=0.5)
    """

    kinds = (_BY_PLACE, *KINDS)

    def __init__(self, scheme: Scheme, offered: Collection[str]) -> None:
        self.choices = (*offered, _OWN)
        chosen = next((name for name in offered if COMMON[name] == scheme), _OWN)
        self.fields: Fields = {"scheme": chosen, **_fields_of(scheme)}

    def take(self, fields: Fields) -> None:
        """Take in this form's fields. An own scheme starts as the one that was chosen before."""
        self.fields |= {name: fields[name] for name in self.fields.keys() & fields}
        if self.fields["scheme"] != _OWN:
            self.fields |= _fields_of(COMMON[self.fields["scheme"]])

    def scheme(self) -> Scheme:
        """The scheme that the fields describe. What makes no sense raises `RuleError`."""
        fields = self.fields
        points = _points(fields["by_place"]) if fields["kind"] == _BY_PLACE else fields["kind"]
        counts = typed_number(fields["best"]), typed_number(fields["minimum"])
        return Scheme(points, *counts, _decimal(fields["absent"]), fields["mean"])

    def changed(self, form: Fields, *, since: Fields) -> list[str]:
        """Which of the "scheme" and the other fields of a `form` differ from what they were."""
        others = [name for name, value in form.items() if str(value) != str(since[name])]
        if any(since[name] != value for name, value in self.fields.items()):
            others.append("scheme")
        return others

    def explained(self, words: Words) -> tuple[str, list[Any]]:
        """The scheme in words, and what is odd about it or why it is refused."""
        try:
            scheme = self.scheme()
        except RuleError as refusal:
            return "", [refusal]
        return scheme_in_words(scheme, words), oddities(scheme)


def _fields_of(scheme: Scheme) -> Fields:
    kind, points = _BY_PLACE, scheme.points
    if isinstance(points, str):
        kind, points = points, Scheme().points
    return {
        "kind": kind,
        "by_place": ", ".join(map(str, points)),
        "best": str(scheme.best or ""),
        "minimum": str(scheme.minimum or ""),
        "absent": "" if scheme.absent is None else str(scheme.absent),
        "mean": scheme.mean,
    }


def _points(text: str) -> list[Any]:
    """Numbers parted by spaces or semicolons, between which a comma is decimal; else by commas."""
    parts = re.split(r"[,;]?\s+|;", text.strip(" ,;"))
    return [_decimal(part) for part in (parts if len(parts) > 1 else parts[0].split(",")) if part]


def _decimal(text: str) -> Any:
    with suppress(ValueError):
        return float(text.replace("−", "-").replace(",", "."))
    return text.strip() or None
