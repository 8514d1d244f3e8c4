"""House rules as the fields of a form, and back. `rules.html` has the macros that show them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from boerenstats.scoring import RuleError, Rules, Scoring
from boerenstats.scoring.places import TIE_BREAKS
from boerenstats.scoring.points import PRESETS, needs_of
from boerenstats.scoring.rule_words import scoring_in_words
from boerenstats.scoring.rules import MOST_DECKS, ONCE_EACH, SCHEDULES, options_in_words
from boerenstats.scoring.validation import SUITS, TRUMPS
from boerenstats.text import Message
from boerenstats.widgets.rules_form.boxes import BOXES, boxes_of, rule_in
from boerenstats.widgets.screen import Fields, typed_number, typed_numbers

_CUSTOM, _FORMULA = "custom", "formula"  # in place of a preset
_LISTED = "listed"  # in place of a named schedule
_ROTATING = "rotating"  # in place of one trump
_NUMBERS = ("max_cards", "decks", "largest_times", "misdeal_penalty", "deck", "void_tricks")
_WIZARD = "wizard"
_WITH_WIZARD = {"deck": 60, "whole_deck": True, "void_tricks": 1}
_WITHOUT_WIZARD = {name: getattr(Rules(), name) for name in _WITH_WIZARD}
_HOOKS = {"never": False, "always": True}
_EXAMPLES = ((0, 0), (2, 2), (2, 1), (1, 3))  # a bid and the tricks taken
_EXAMPLE = {"cards": 5, "players": 4, "extra": 10}


class RulesForm:
    """Rules as they are being typed. A page that embeds it passes its edits on to `take`.

    >>> form = RulesForm(bs.Rules(max_cards=7))
    >>> form.take({"scoring": "five", "hook": "3"})
    >>> form.rules()
    Rules(scoring='made 5+t / missed -d', max_cards=7, hook=3)
    """

    scorings = (*PRESETS, _CUSTOM, _FORMULA)
    schedules = (*SCHEDULES, _LISTED)
    switches = ("odd_only", "no_trump_middle", "forehead")
    table_switches = ("whole_deck", "dealer_first")
    decks = range(1, MOST_DECKS + 1)
    trumps = TRUMPS
    times = (1, 2, 3, ONCE_EACH)
    tie_breaks = TIE_BREAKS

    def __init__(self, rules: Rules, *, table: bool = True) -> None:
        """Without `table`, the form offers only what the computer can play."""
        self._table = table
        hands = () if isinstance(rules.schedule, str) else rules.schedule
        options = (*_NUMBERS, "tie_break", *self.switches, *self.table_switches)
        self.fields = _shown(
            **_scoring_fields(rules.scoring),
            **{name: getattr(rules, name) for name in options},
            trumps=_ROTATING if len(rules.trumps) > 1 else "".join(rules.trumps),
            rotation=list(rules.trumps if len(rules.trumps) > 1 else SUITS),
            scoring=rules.scoring.name or (_CUSTOM if boxes_of(rules.scoring) else _FORMULA),
            schedule=_LISTED if hands else rules.schedule,
            hands=", ".join(map(str, hands)),
            hook=next((name for name, hook in _HOOKS.items() if rules.hook is hook), rules.hook),
        )
        self.fields["own_rules"] = []  # the kinds that have been looked at
        # What the options that come with Wizard are without it; None while they are not in force.
        self.fields["without_wizard"] = _WITHOUT_WIZARD if rules.scoring.name == _WIZARD else None

    def take(self, fields: Fields) -> None:
        """Take in those of a page's fields that are this form's."""
        before = self.fields["scoring"]
        own = {before, *self.fields["own_rules"]} & {_CUSTOM, _FORMULA}
        self.fields["own_rules"] = sorted(own)
        with suppress(RuleError):  # an own rule starts as the one that was chosen before it
            for name, value in _shown(**_scoring_fields(self.scoring())).items():
                if (_FORMULA if name == "formula" else _CUSTOM) not in own:
                    self.fields[name] = value
        self.fields |= {name: fields[name] for name in self.fields.keys() & fields}
        turns = [*self.fields["rotation"], ""]  # the blank one is there to add another
        turns = [fields.get(f"rotation-{turn}", trump) for turn, trump in enumerate(turns)]
        self.fields["rotation"] = list(filter(None, turns))
        if self._table and self.fields["scoring"] != before:
            self._follow_preset()

    def _follow_preset(self) -> None:
        """Wizard's options come with it, stay for an own rule, and go with another preset."""
        fields, scoring = self.fields, self.fields["scoring"]
        if scoring == _WIZARD and not fields["without_wizard"]:
            fields["without_wizard"] = {name: fields[name] for name in _WITH_WIZARD}
            fields |= _WITH_WIZARD
        elif scoring in PRESETS and scoring != _WIZARD and fields["without_wizard"]:
            fields |= fields["without_wizard"] | {"without_wizard": None}

    def folded_away(self) -> list[Message]:
        """The unusual ones among the options that are under "More options", a sentence each."""
        try:
            rules = replace(self.rules(), max_cards=None, hook=False)
        except RuleError:
            return []
        return options_in_words(rules)

    def rules(self) -> Rules:
        """The rules that the fields describe. What makes no sense raises `RuleError`."""
        fields = self.fields
        options = {name: typed_number(fields[name]) for name in _NUMBERS}
        options |= {name: fields[name] for name in (*self.switches, *self.table_switches)}
        options |= {name: fields[name] or None for name in ("trumps", "tie_break")}
        if fields["trumps"] == _ROTATING:
            options["trumps"] = fields["rotation"]
        schedule = fields["schedule"]
        if schedule == _LISTED:
            schedule = typed_numbers(fields["hands"])
            options |= {"max_cards": None, "odd_only": False, "largest_times": 1}
        hook = _HOOKS.get(fields["hook"], typed_number(fields["hook"]))
        return Rules(self.scoring(), schedule, hook=hook, **options)

    def scoring(self) -> Scoring:
        """The scoring rule alone. A blank number is no points."""
        if (kind := self.fields["scoring"]) != _CUSTOM:
            return Scoring.parse(self.fields["formula"] if kind == _FORMULA else kind)
        typed = {name: typed_number(self.fields[name]) for name in BOXES}
        return rule_in(typed, self.fields["double"])

    def explained(self) -> tuple[list[Any], list[tuple[int, int, int]]]:
        """The scoring in words, and examples of (bid, tricks, points); or why it is refused."""
        try:
            rule = self.scoring()
        except RuleError as refusal:
            return [refusal], []
        assumed = [Message(f"rules_form.with_{n}", value=_EXAMPLE[n]) for n in needs_of(rule)]
        note = [Message("rules_form.examples_assume", what=assumed)] if assumed else []
        examples = [(bid, taken, rule.points(bid, taken, **_EXAMPLE)) for bid, taken in _EXAMPLES]
        return scoring_in_words(rule) + note, examples


def _scoring_fields(rule: Scoring) -> dict[str, Any]:
    """A rule as its numbers and as a formula. One that has no numbers leaves the standard ones."""
    text = str(rule).removeprefix("made ").replace(" / missed ", " / ", 1)
    return (boxes_of(rule) or boxes_of(Scoring()) or {}) | {"formula": text}


def _shown(**values: Any) -> Fields:
    return {name: "" if value is None else value for name, value in values.items()}
