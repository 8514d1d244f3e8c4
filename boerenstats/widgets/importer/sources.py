"""The files that are being looked over, and what the user has said about reading them."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from boerenstats.club.importing import Delivery, delivery_of
from boerenstats.club.offers import Offer
from boerenstats.scoring.checks import TRICKS_DO_NOT_ADD_UP
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.rules import Rules, rules_with
from boerenstats.sheets import File, Grid, Options, columns_in, grids_in
from boerenstats.text import Message
from boerenstats.widgets.screen import Fields


@dataclass(frozen=True)
class Sources:
    """The `choices` hold for all files, but for what `said` gives about one.

    A page that made the sheet itself can say from which of its `rows` each game came, and
    by which `rules` it was played.
    """

    files: list[File]
    choices: Fields
    rows: Callable[[list[Offer]], list[int]] | None = None
    rules: Rules | None = None

    def numbers(self, kind: str, owners: Iterable[str]) -> list[int]:
        """A number to name each owner's inputs by, which stays theirs through other readings."""
        given: dict[str, int] = self.choices.setdefault(f"numbers of {kind}", {})
        return [given.setdefault(owner, len(given)) for owner in owners]

    def game_numbers(self, offers: list[Offer]) -> list[int]:
        """The `numbers` of games. The only game of a file stays itself when it is corrected."""
        if self.rows:
            return self.rows(offers)
        in_file, seen, owners = Counter(offer.file for offer in offers), Counter[str](), []
        for offer in offers:
            rounds = offer.facts.rounds if in_file[offer.file] > 1 else ()
            written = [
                e.written_score if e.bid is None else e.bid for r in rounds for e in r.entries
            ]
            mark = hashlib.sha256(ascii([offer.file, written]).encode()).hexdigest()
            seen[mark] += 1
            owners.append(f"{mark[:12]} {seen[mark]}")
        return self.numbers("games", owners)

    def pair_numbers(self, pairs: list[tuple[str, str]]) -> list[int]:
        """The `numbers` of names that are alike."""
        return self.numbers("pairs", map(ascii, pairs))

    def said(self, name: str) -> dict[str, Any]:
        """The `columns` and the `layout` of one file, to look at or to change."""
        said: dict[str, Any] = self.choices.setdefault("said", {}).setdefault(name, {})
        return said

    def options(self, name: str, **instead: Any) -> Options:
        """How to read one file."""
        choices = self.choices
        columns = columns_in(choices["columns"]) if choices["columns"] else None
        said: dict[str, Any] = {"columns": columns} | self.said(name) | instead
        return Options.of(
            choices["own_rule"].strip() or choices["scoring"] or None,
            dayfirst={"day": True, "month": False}.get(choices["dayfirst"]),
            encoding=choices["encoding"] or None,
            **said,
        )

    def read(self) -> Delivery:
        """What the files offer."""
        own = {file.name: self.options(file.name) for file in self.files}
        delivery = delivery_of(self.files, Options(), own=own, quiet=True)
        if rules := self.rules:
            delivery.offers = [replace(o, facts=_under(rules, o.facts)) for o in delivery.offers]
            findings = delivery.reading.findings
            findings[:] = [found for found in findings if not _is_allowed(rules, found.message)]
        return delivery

    def named(self, name: str) -> File:
        """The file with this name."""
        return next(file for file in self.files if file.name == name)

    def grids(self, name: str) -> list[Grid]:
        """The tabs of a file that have any cells."""
        return [grid for grid in grids_in(self.named(name), self.options(name)) if grid.rows]


def _under(rules: Rules, facts: Facts) -> Facts:
    """A sheet's game with these house rules. Its scoring and its hands stay as they were read."""
    as_read = {"scoring": facts.rules.scoring, "schedule": facts.rules.schedule}
    rules = rules_with(rules, **as_read, max_cards=None, odd_only=False, largest_times=1)
    rounds = tuple(
        replace(played, hook=rules.hook_applies(played.cards)) if played.cards else played
        for played in facts.rounds
    )
    return replace(facts, rules=rules, rounds=rounds if rules.hook else facts.rounds)


def _is_allowed(rules: Rules, slip: Message) -> bool:
    """Whether a slip is only that of the tricks which may go to nobody."""
    if slip.key != TRICKS_DO_NOT_ADD_UP:
        return False
    return bool(0 < slip.fields["count"] - slip.fields["total"] <= rules.void_tricks)
