"""The rules of Pusoy Dos as the fields of a form, and back."""

from dataclasses import replace
from itertools import permutations

from boerenstats.play.pusoy import Rules, pickering
from boerenstats.play.pusoy.rules import DIRECTIONS, ORDERS, PRESETS, as_rules
from boerenstats.widgets.screen import Fields, typed_number

# Each order of the ranks, with that of its straights if that is another.
_RANKS = {
    "twos": (pickering.ranks, None),
    "threes": ("456789TJQKA23", None),
    "aces": ("23456789TJQKA", None),
    "chess": ("K3456789TJQA2", pickering.ranks),
}
SWITCHES = ("open_with_lowest", "play_after_pass", "play_on")
CHOICES = {
    "rules": list(PRESETS),
    "ranks": list(_RANKS),
    "suits": ["".join(order) for order in permutations("CDHS")],
    "flush_by": ["rank", "suit"],
    "jokers": range(5),
    "reverse_on": [kind.name for kind in pickering.hands[1:]],
    "reverses": ORDERS,
    "direction": DIRECTIONS,
}


def fields_of(rules: Rules) -> Fields:
    """The fields that show these rules. The preset, in `rules`, is what gives the penalties."""
    orders = (name for name, order in _RANKS.items() if order == (rules.ranks, rules.runs))
    return {
        "rules": "classic" if rules.penalties else "pickering",
        "ranks": next(orders, "twos"),
        "suits": rules.suits or "",
        "reverse_on": next(iter(rules.reverse_on), ""),
        **{f"reverses_{order}": order in rules.reverses for order in ORDERS},
        **{name: getattr(rules, name) for name in ("flush_by", "jokers", "direction", *SWITCHES)},
    }


def rules_in(fields: Fields) -> Rules:
    """The rules that these fields say."""
    ranks, runs = _RANKS[fields["ranks"]]
    reverses = tuple(order for order in ORDERS if fields[f"reverses_{order}"])
    return replace(
        as_rules(fields["rules"]),
        ranks=ranks,
        runs=runs,
        suits=fields["suits"] or None,
        jokers=typed_number(fields["jokers"]),
        reverse_on=(fields["reverse_on"],) if fields["reverse_on"] else (),
        reverses=reverses,
        **{name: fields[name] for name in ("flush_by", "direction", *SWITCHES)},
    )
