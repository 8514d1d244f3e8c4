"""Typing in what was kept on paper: the grid of rounds, and a game's final totals.

`paper.html` has the macros that show them.
"""

from boerenstats.scoring.facts import Facts
from boerenstats.widgets.screen import Fields, typed_number


def total_fields(facts: Facts) -> Fields:
    """What the input for each player's final total shows at first."""
    totals = facts.totals if facts.totals_only else {}
    return {f"total {player}": str(totals.get(player, "")) for player in facts.seats}


def typed_totals(facts: Facts, changes: Fields) -> dict[str, int | None]:
    """Each player's final total, after these changes to the `total_fields`."""
    typed = total_fields(facts) | changes
    return {player: typed_number(typed[f"total {player}"]) for player in facts.seats}
