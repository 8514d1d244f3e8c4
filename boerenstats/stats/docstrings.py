"""The parameters that many statistics, charts and pictures share, each described once."""

import inspect
import re
import textwrap
from collections.abc import Callable
from typing import TypeVar

Function = TypeVar("Function", bound=Callable[..., object])

_PARAMETERS = {
    "rounds": "A rounds frame, or a `Club`, `Game`, `Season` or `Tournament`.",
    "game": "A game's id, its date, or its position from 0 or -1. By default the latest.",
    "history": "Other games to learn from, in any form that `rounds` takes. By default the games "
    "of `rounds` that came before.",
    "players": "Show only these players. The others still count as their opponents.",
    "by": 'What to split by: a column, a Series as in `groupby`, one of "month", "year", '
    '"standing", "phase" and "table_bid", or a list of these.',
    "measure": 'Either "hit" for the hit rate, or "points" under the most played scoring rule.',
    "window": "How many games make a player's form. By default a third of theirs so far, and at "
    "least five.",
    "upcoming": "The hand sizes still to come. Only the frame of a game under way needs them.",
    "scoring": "A `Scoring`, the name of a preset, or a rule as text.",
    "scheme": "How the games add up. By default that of the season or tournament, or else "
    "`Scheme()`.",
    "over": "Whether all games have been played, so that the leader is champion. By default a "
    "competition of the club knows; other games are over after a final, or once their year is.",
    "seed": "The same seed gives the same simulation.",
    "ax": "The Axes to draw on. By default a new figure's.",
    "colors": "A colour for any of the players, by name. By default the club's.",
    "highlight": "One player or several, against whom the others fade.",
    "title": "Replaces the title.",
    "path": "The file to write, whose name ends in .png, .svg or .pdf.",
    "initials": "Replace the names by initials and leave out labels, for posting in public.",
    "language": 'Either "en" or "nl". By default the system\'s.',
}
_RETURNS = {
    "Picture": "The `Picture`, or with a `path` the path of the file.",
    "Axes": "The Axes that was drawn on.",
    "Path": "The path of the file.",
}


def documented(function: Function) -> Function:
    """Complete a docstring in Google's style: it need describe only what is its function's own."""
    signature = inspect.signature(function)
    prose, *parts = re.split(r"\n\n(Args|Returns|Example):\n", inspect.getdoc(function) or "")
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    own = dict(re.findall(r"^    (\w+): (.*(?:\n     .*)*)", sections.get("Args", ""), re.M))
    known = _PARAMETERS | own
    arguments = [_entry(name, known[name]) for name in signature.parameters if name in known]
    complete = {"Args": "\n".join(arguments)}
    if kinds := [kind for kind in _RETURNS if kind in str(signature.return_annotation)]:
        complete["Returns"] = f"    {_RETURNS[kinds[0]]}"
    complete |= {name: text for name, text in sections.items() if name != "Args"}
    function.__doc__ = "\n\n".join([prose, *(f"{n}:\n{text}" for n, text in complete.items())])
    return function


def _entry(name: str, text: str) -> str:
    line = f"{name}: {' '.join(text.split())}"
    return textwrap.fill(line, 92, initial_indent=" " * 4, subsequent_indent=" " * 8)
