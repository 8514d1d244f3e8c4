"""The catalogue as the command speaks it."""

from typing import ClassVar

from boerenstats.text import Words


class CommandWords(Words):
    """Where a text advises an option of `bs.read`, these name its flag."""

    _options: ClassVar = {"flag": "--", "day_first": "--dayfirst", "month_first": "--no-dayfirst"}
