"""The files that are being looked over, and what the user has said about reading them."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from boerenstats.club import Club
from boerenstats.club.importing.files import Delivery
from boerenstats.club.importing.outcomes import Offer
from boerenstats.club.inquiry import Inquiry
from boerenstats.scoring.checks import WrongSum
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.points import Scoring
from boerenstats.scoring.rules import Rules
from boerenstats.sheets import File
from boerenstats.text import Message
from boerenstats.widgets.screen import Fields


@dataclass(frozen=True)
class Sources:
    """The `choices` hold for all files.

    A page that made the sheet itself knows its `layout`. It can also say from which
    of its `game_rows` each game came, and by which `rules` it was played.
    """

    files: list[File]
    choices: Fields
    game_rows: Callable[[list[Offer]], list[int]] | None = None
    rules: Rules | None = None
    layout: dict[str, Any] | None = None

    def numbers(self, kind: str, owners: Iterable[str]) -> list[int]:
        """A number to name each owner's inputs by, which stays theirs through other readings."""
        given: dict[str, int] = self.choices.setdefault(f"numbers of {kind}", {})
        return [given.setdefault(owner, len(given)) for owner in owners]

    def game_numbers(self, offers: list[Offer]) -> list[int]:
        """The `numbers` of games. The only game of a file stays itself when it is corrected."""
        if self.game_rows:
            return self.game_rows(offers)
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

    def inquiry(self, club: Club) -> Inquiry:
        """The files with all that has been said. A sheet that was typed in is not remembered."""
        choices = self.choices
        said = {
            "scoring": choices["own_rule"].strip() or None,
            "encoding": choices["encoding"] or None,
            "layout": self.layout,
        }
        rule = Scoring.parse(choices["scoring"]) if choices["scoring"] else None
        given = choices.setdefault("answers", {})
        return Inquiry(self.files, said, None if self.layout else club, given, rule)

    def read(self, inquiry: Inquiry) -> Delivery:
        """What the files offer."""
        delivery = inquiry.delivery()
        if rules := self.rules:
            delivery.offers = [replace(o, facts=_under(rules, o.facts)) for o in delivery.offers]
            findings = delivery.reading.findings
            findings[:] = [found for found in findings if not _is_allowed(rules, found.message)]
        return delivery


def _under(rules: Rules, facts: Facts) -> Facts:
    """A sheet's game with these house rules. Its scoring and its hands stay as they were read."""
    as_read: dict[str, Any] = {"scoring": facts.rules.scoring, "schedule": facts.rules.schedule}
    rules = replace(rules, **as_read, max_cards=None, odd_only=False, largest_times=1)
    rounds = tuple(
        replace(played, hook=rules.hook_applies(played.cards)) if played.cards else played
        for played in facts.rounds
    )
    return replace(facts, rules=rules, rounds=rounds if rules.hook else facts.rounds)


def _is_allowed(rules: Rules, slip: Message) -> bool:
    """Whether a slip is only that of the tricks which may go to nobody."""
    if not isinstance(slip, WrongSum):
        return False
    return bool(0 < slip.fields["count"] - slip.fields["total"] <= rules.void_tricks)
