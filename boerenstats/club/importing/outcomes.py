"""Games as they are offered to a club, and what became of each."""

import datetime as dt
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import pandas as pd

from boerenstats.club.importing.duplicates import twin_message
from boerenstats.club.importing.pocket import sent_in
from boerenstats.copies.copy import Copy
from boerenstats.copies.differences import Deletion, in_words
from boerenstats.copies.document import Document, KeptGame
from boerenstats.copies.pocket_line import Sent
from boerenstats.scoring.carried import assumed_in
from boerenstats.scoring.dealing import clean_seat, rotate_deal
from boerenstats.scoring.errors import RuleError
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.frame import conform
from boerenstats.scoring.from_frame import facts_from
from boerenstats.scoring.game_ids import told_apart
from boerenstats.scoring.names import clean_name
from boerenstats.scoring.validation import is_ahead
from boerenstats.scoring.whole_games import check_whole
from boerenstats.text import Message, Words, progress

Kind = Literal["new", "known", "continued", "differs", "deleted", "replaced"]
_ENTRY = ["game", "round", "player", "points"]


@dataclass(frozen=True)
class Offer(KeptGame):
    """One copy of a game."""

    file: str = ""
    club: int | None = None  # a number for the club that it is from; None for a table of rounds
    redated: bool = False  # the caller has said on which day this one was played
    replaces: bool = False  # it is to be taken even if it differs from the club's
    assumed: bool = False  # its sheet has no points, and nobody has said which rule it has
    sent: Sent | None = None  # the pocket pad's message that it is from


def offers_in(rounds: pd.DataFrame) -> list[Offer]:
    """The games of a rounds frame."""
    keys = conform(rounds, [*_ENTRY, "date"])
    keys["game"] = told_apart(keys["game"].str.strip(), keys["round"], keys["date"])
    # Two layouts or stages of one game have the same id, also after `pd.concat`.
    frame = conform(rounds.reset_index(drop=True).assign(**keys)[~keys.duplicated(_ENTRY)])
    for column in ("finished", "placed"):
        seat = ["game", "player"] if column == "placed" else ["game"]
        frame[column] = frame.groupby(seat, dropna=False)[column].transform("last")
    games = list(
        progress(facts_from(frame), Words()("sheets.reading"), total=frame["game"].nunique())
    )
    check_whole(frame)
    assumed = assumed_in(rounds)
    offers = [Offer(facts.renamed(clean_name), assumed=facts.id in assumed) for facts in games]
    sent = sent_in(rounds, games)
    return [_as_sent(o.facts, sent[o.facts.id]) if o.facts.id in sent else o for o in offers]


def _as_sent(read: Facts, sent: Sent) -> Offer:
    """With all that its rows cannot hold: the house rules, and the rounds still to come."""
    facts = replace(sent.facts, date=read.date, label=read.label)
    return Offer(facts, changed=min(sent.changed, time.time()), sent=sent)


def offers_of(club: Document, number: int, file: str) -> list[Offer]:
    """The games of another club."""
    return [Offer(g.facts, g.deleted, g.changed, g.uid, file, number) for g in club.games]


def dated(offers: list[Offer], day: dt.date | None) -> list[Offer]:
    """The offers with this date for a single game, or else for those that have none."""

    def on_that_day(offer: Offer) -> Offer:
        if not day or (offer.facts.date and len(offers) > 1):
            return offer
        return replace(offer, facts=replace(offer.facts, date=day), redated=True)

    return list(map(on_that_day, offers))


def lacks_dealers(facts: Facts) -> bool:
    """Whether a game has rounds, and says of none who dealt it."""
    return bool(facts.rounds) and not (facts.totals_only or any(r.dealer for r in facts.rounds))


def first_dealers(offers: list[Offer]) -> list[str | int]:
    """Who can have dealt first in all the games that lack dealers: a seat, or a name."""
    tables = {offer.facts.rounds[0].players for offer in offers if lacks_dealers(offer.facts)}
    names = [name for name in min(tables, default=()) if all(name in table for table in tables)]
    seats = [*range(1, min(map(len, tables)) + 1), -1] if len(tables) > 1 else []
    return [*seats, *names]


def with_dealers(offers: list[Offer], dealer: object) -> list[Offer]:
    """The offers with the deal going round from this player or seat, in those that lack dealers."""
    if dealer is None:
        return offers
    first = clean_seat(dealer)

    def dealt(facts: Facts) -> Facts:
        try:
            return rotate_deal(facts, first) if lacks_dealers(facts) else facts
        except RuleError as refusal:
            title = Copy.of(facts).title
            raise RuleError("dealing.in_game", game=title, cause=refusal) from None

    return [replace(offer, facts=dealt(offer.facts)) for offer in offers]


class Outcome(NamedTuple):
    """What became of one offer. The `differences` are its own, against the club's game."""

    kind: Kind
    game: str  # its id in the club
    title: Message
    differences: list[Message]
    twin: list[Message] | None = None  # if another game there looks like it, what differs in that

    def messages(self, option: str | None = None) -> Iterator[Message]:
        """What the user should hear of it. `option` is how they ask to replace."""
        if self.differences:
            key: str = self.kind
            if any(isinstance(one, Deletion) for one in self.differences):  # undo cannot help
                key = {"replaced": "moved", "deleted": "stays_deleted"}.get(key, key)
            said = Message(f"copies.{key}", game=self.title, differences=in_words(self.differences))
            if option and self.kind in ("differs", "deleted"):
                said = Message("copies.say_replace", message=said, option=option)
            yield said
        if self.twin is not None:
            yield twin_message(self.title, self.twin)


def dates_ahead(offers: list[Offer], outcomes: list[Outcome]) -> list[Message]:
    """What to say of the games that were taken with a date that is still to come."""
    titles = [
        outcome.title
        for offer, outcome in zip(offers, outcomes, strict=True)
        if outcome.kind in ("new", "replaced") and not offer.deleted
        if is_ahead(offer.facts.date, played=bool(offer.facts.rounds))
    ]
    return [Message("copies.dates_ahead", count=len(titles), game=titles[0])] if titles else []
