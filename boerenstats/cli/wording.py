"""The catalogue as the command speaks it."""

import re

from boerenstats.text import Words

_ARGUMENT = re.compile(r"\b(columns|scoring|encoding|dayfirst)=(\[.*?\]|'.*?'|True|False)?")


class CommandWords(Words):
    """Where a text advises an argument of `bs.read`, these name its flag."""

    def _filled(self, text: str, fields: dict[str, object]) -> str:
        return super()._filled(_ARGUMENT.sub(_flag, text), fields)


def _flag(argument: re.Match[str]) -> str:
    name, value = argument.groups("")
    if value == "False":
        return f"--no-{name}"
    typed = re.sub(r"[\[\]' ]|True|None", "", value)
    return f"--{name} {typed}".rstrip()
