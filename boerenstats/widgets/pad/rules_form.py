"""House rules as the fields of a form, and back."""

from dataclasses import asdict
from typing import Any

from boerenstats.scoring import Rules, Scoring
from boerenstats.widgets.pad.page import Fields, typed_number, typed_numbers

CUSTOM, LISTED = "custom", "listed"
SWITCHES = ("odd_only", "no_trump_middle", "forehead")
_NUMBERS = ("max_cards", "decks", "largest_times", "misdeal_penalty")
_HOOKS = {"never": False, "always": True}


def fields_of(rules: Rules) -> dict[str, Any]:
    """The form, filled in with these rules."""
    hands = () if isinstance(rules.schedule, str) else rules.schedule
    hook = next((name for name, value in _HOOKS.items() if rules.hook is value), rules.hook)
    values = {
        **scoring_fields(rules.scoring),
        **{name: getattr(rules, name) for name in (*_NUMBERS, *SWITCHES)},
        "scoring": rules.scoring.name or CUSTOM,
        "schedule": LISTED if hands else rules.schedule,
        "hands": ", ".join(map(str, hands)),
        "hook": hook,
    }
    return {name: "" if value is None else value for name, value in values.items()}


def scoring_fields(scoring: Scoring) -> dict[str, Any]:
    """The fields of a custom rule, starting from this one."""
    return {name: "" if value is None else value for name, value in asdict(scoring).items()}


def rules_of(fields: Fields) -> Rules:
    """The rules that the form describes."""
    options = {name: typed_number(fields[name]) for name in _NUMBERS}
    options |= {name: fields[name] for name in SWITCHES}
    schedule = fields["schedule"]
    if schedule == LISTED:
        schedule = typed_numbers(fields["hands"])
        options |= {"max_cards": None, "odd_only": False, "largest_times": 1}
    hook = _HOOKS.get(fields["hook"], typed_number(fields["hook"]))
    return Rules(scoring_of(fields), schedule, hook=hook, **options)


def scoring_of(fields: Fields) -> Scoring:
    """The scoring that the form describes. A blank number is no points."""
    if fields["scoring"] != CUSTOM:
        return Scoring.parse(fields["scoring"])
    typed = {name: typed_number(fields[name]) for name in asdict(Scoring())}
    typed |= {name: 0 for name in typed.keys() - {"zero", "double"} if typed[name] is None}
    return Scoring(**typed)
