"""The pocket pad's messages in a text: one that was pasted, or a whole exported chat."""

import re
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from boerenstats.copies.copy import Copy
from boerenstats.copies.differences import compare, in_words
from boerenstats.copies.pocket_line import LINE, LineError, Sent
from boerenstats.sheets.errors import Finding, NoGameError, SheetError, finding, message_of
from boerenstats.text import Words

_STANDING = re.compile(r"\W*(\d\d?\.|–)\W.*\d\W*|\s*")  # "2. Anna 96", or an empty line
_MOST_ROWS = 20  # from a message's title to its line


class Messages(NamedTuple):
    """The latest of each game that has a completed round, and the text without any message."""

    games: list[Sent]
    findings: list[Finding]
    rest: str

    def refusal(self) -> SheetError:
        """What to say if nothing can be read."""
        if self.findings:
            return SheetError(self.findings[0].message)
        return NoGameError("pocket.not_begun")


def messages_in(text: str) -> Messages | None:
    """The messages in a text; None if it has none."""
    if not LINE.search(text):
        return None
    versions, findings, rest = dict[str, list[Sent]](), list[Finding](), list[str]()
    for number, row in enumerate(text.splitlines(), 1):
        for line in (lines := LINE.findall(row)):
            try:
                sent = Sent.of(line)
                versions.setdefault(sent.facts.id, []).append(sent)
            except LineError as error:
                cause = message_of(error)
                findings.append(finding("pocket.on_line", None, "unread", line=number, cause=cause))
        if lines:
            _drop_standings(rest, is_next=lines[0] in row.split()[0])
        else:
            rest.append(row)
    games = []
    for found in versions.values():
        best, *others = sorted(latest(found), key=lambda s: Copy.of(s.facts).progress, reverse=True)
        if best.facts.rounds:
            games.append(best)
            findings += filter(None, (_about(other, best) for other in others))
    return Messages(games, findings, "\n".join(rest))


def latest(sent: list[Sent]) -> list[Sent]:
    """Those that no other came of. One game has several only if two phones each went on with it."""
    games: dict[str, list[Sent]] = {}
    for one in sorted(set(sent), key=lambda one: (one.changed, one.line), reverse=True):
        games.setdefault(one.facts.id, []).append(one)
    return [
        one
        for versions in games.values()
        for one in versions
        if not any(other.knows(one) and not one.knows(other) for other in versions)
    ]


def _drop_standings(rows: list[str], *, is_next: bool) -> None:
    """Take what a message says to people out of the rows before its line: it is no second game.

    Without their title, the standings are known only if the line `is_next` in their message.
    """
    title, near = f"{Words('en')('share.game')} · ", range(len(rows) - 1)[-_MOST_ROWS:]
    # The text of `share.summary` has this title too, and then a sentence.
    if starts := [at for at in near if title in rows[at] and not rows[at + 1].endswith(".")]:
        rows[starts[-1] :] = dropwhile(_STANDING.fullmatch, rows[starts[-1] + 2 :])
    elif is_next:
        while rows and _STANDING.fullmatch(rows[-1]):
            rows.pop()


def _about(unused: Sent, used: Sent) -> Finding | None:
    ours = Copy.of(used.facts)
    if not (differences := compare(ours, Copy.of(unused.facts)).conflicts):
        return None
    told = finding("pocket.two_phones", game=ours.title, differences=in_words(differences))
    return replace(told, game=ours.id)
