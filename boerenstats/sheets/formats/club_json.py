"""A whole club as JSON: every fact of every game, competition and player, and its insignia."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from itertools import pairwise
from typing import Annotated, Any, Literal

import msgspec

from boerenstats.competitions.plans import checked, plan_from, plan_to_dict
from boerenstats.copies.document import Answers, Document, KeptGame, Past
from boerenstats.copies.insignia import clean_insignia
from boerenstats.scoring.colors import clean_colors
from boerenstats.scoring.facts import Facts
from boerenstats.scoring.names import clean_name, clean_names
from boerenstats.scoring.rules import Rules, clean_hands, rules_to_dict
from boerenstats.scoring.validation import LARGEST_NUMBER, TRUMPS, clean_label
from boerenstats.sheets import limits
from boerenstats.sheets.errors import NoGameError, SheetError, message_of
from boerenstats.sheets.formats.sources import bytes_at
from boerenstats.sheets.formats.text import decode, encoding_of
from boerenstats.text import BoerenstatsError, Words, progress

FORMAT, VERSION = "boerenstats", 3
_JSON = re.compile(
    r"""\ufeff?\s*+(
        \{\s*+(["'“‘}{,/]|\w+"?\s*:|\Z)                   # an object
        | \[\s*+([\[{"']|\]\s*+\Z|(-?[\d.]+|null|true|false)\s*,\s*+(?!\d+[:.]\d\d))  # a list
        | "\w+"\s*:\s*+["\[{]                             # an object without its first brace
    )""",
    re.VERBOSE,
)
_OF_EVERY_GAME = ("date", "label", "status", "away", "rounds", "later", "adjustments", "deleted")
_LEAST_A_VALUE = 5  # characters; an export has about ten


class _Player(msgspec.Struct):
    uid: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]+$")]
    former: dict[str, float]


class _Export(msgspec.Struct):
    """The parts of an export. Those with a default came with a later version."""

    merges: dict[str, str]
    games: list[dict[str, Any]]
    competitions: list[dict[str, Any]] = []
    apart: list[tuple[str, str]] = []
    colors: dict[str, str] = {}
    players: dict[str, _Player] = {}
    answers: Answers = {}
    retired: list[str] = []
    club: dict[Literal["name", "color", "logo"], str] = {}


def dumps(document: Document) -> str:
    """The JSON text, with a line for each game."""
    about = {"format": FORMAT, "version": VERSION, "merges": document.merges}
    about |= {"apart": document.apart, "colors": document.colors, "answers": document.answers}
    about |= {"retired": document.retired, "club": document.insignia}
    about["players"] = {name: past._asdict() for name, past in document.pasts.items()}
    about["competitions"] = list(map(plan_to_dict, document.competitions))
    head = json.dumps(about, ensure_ascii=False)
    line = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_known).encode
    games = ",\n".join(line(_plain(game)) for game in document.games)
    return f'{head[:-1]}, "games": [\n{games}\n]}}\n'


def _plain(game: KeptGame) -> dict[str, Any]:
    facts = game.facts
    plain = {field.name: getattr(facts, field.name) for field in fields(facts)}
    plain["date"] = facts.date and facts.date.isoformat()
    plain["away"] = [player for player in facts.seats if player in facts.away]
    plain["rules"] = rules_to_dict(facts.rules)
    if not plain.pop("scoring_known"):
        plain["rules"]["scoring"] = None
    return plain | {"deleted": game.deleted, "changed": game.changed, "uid": game.uid}


def _known(part: object) -> dict[str, Any]:
    """A round, an entry or an adjustment, without what is not known."""
    return {name: value for name, value in vars(part).items() if value is not None}


def is_json(text: str) -> bool:
    """Whether a text starts as JSON does, with or without a slip."""
    return _JSON.match(text) is not None


def club_in(plain: object) -> Document | None:
    """The club in parsed JSON, if it is our export. It may be edited, so all is checked."""
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        return None
    if plain.get("version") not in range(1, VERSION + 1):
        raise SheetError("sheets.newer_json", version=repr(plain.get("version"))[: limits.QUOTED])
    with _at(""):
        export = msgspec.convert(plain, _Export)
    document = Document(answers=export.answers)
    with _at("merges"):
        document.merges = {clean_name(k): clean_name(v) for k, v in export.merges.items()}
        people = document.people()
    with _at("apart"):
        document.apart = [(one, other) for one, other in map(clean_names, export.apart)]
    with _at("colors"):
        document.colors = clean_colors(export.colors)
    with _at("retired"):
        document.retired = list(map(clean_name, export.retired))
    with _at("club"):
        document.insignia = clean_insignia({str(key): v for key, v in export.club.items()})
    with _at("players"):
        document.pasts = {clean_name(k): Past(v.uid, v.former) for k, v in export.players.items()}
    ids = set[str]()
    for number, written in enumerate(progress(export.games, Words()("sheets.reading"))):
        with _at(f"games[{number}]"):
            document.games.append(game := _game(written))
            clean_names(people.get(name, name) for name in game.facts.seats)  # also once merged
            _claim(ids, game.facts.id, game.uid)
    for number, written in enumerate(export.competitions):
        with _at(f"competitions[{number}]"):
            document.competitions.append(plan := plan_from(written).renamed(clean_name))
            checked(plan.renamed(lambda name: people.get(name, name)))
            _claim(ids, f" {plan.id}")  # which no game's id can be
    return document


@contextmanager
def _at(where: str) -> Iterator[None]:
    """Refuse the export for any fault within this, and name the place."""
    try:
        yield
    except (ValueError, TypeError, KeyError) as error:
        said, _, path = str(error).partition(" - at `$")
        cause = error if isinstance(error, BoerenstatsError) else said[: limits.CAUSE]
        place = (where + path.removesuffix("`")).lstrip(".") or "JSON"
        raise SheetError("sheets.bad_json", where=place, cause=cause) from None


def parsed(text: str) -> object:
    """The value of any JSON text that is not too large or too deep."""
    if len(text) > limits.SAVE_BYTES and (
        not limits.is_export(text) or text.count(",") * _LEAST_A_VALUE > len(text)
    ):
        raise SheetError("formats.json_too_large", limit=limits.SAVE_BYTES // limits.MEGABYTE)
    too_deep = SheetError("sheets.too_deep", limit=limits.JSON_DEPTH)
    try:
        level = [plain := json.loads(text.removeprefix("\ufeff"))]
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno}
        raise SheetError("formats.json_slip", cause=error.msg, **where) from None
    except ValueError:  # a number of thousands of digits
        raise SheetError("formats.json_number") from None
    except RecursionError:
        raise too_deep from None
    for _ in range(limits.JSON_DEPTH):
        contents = (value.values() if isinstance(value, dict) else value for value in level)
        level = [value for values in contents for value in values if type(value) in (dict, list)]
    if level:
        raise too_deep
    return plain


def _game(plain: dict[str, Any]) -> KeptGame:
    for name in _OF_EVERY_GAME:
        _require(name in plain, name)
    scoring = plain["rules"]["scoring"]
    rules = Rules(**plain["rules"] | {"scoring": scoring or "standard"})
    facts = msgspec.convert(plain | {"rules": rules, "scoring_known": bool(scoring)}, Facts)
    _check(facts)
    facts = replace(facts.renamed(clean_name), id=facts.id.strip(), label=clean_label(facts.label))
    facts = replace(facts, note=clean_label(facts.note))
    game = msgspec.convert(plain | {"facts": facts}, KeptGame)
    _require(game.uid is None or " " in game.uid, "uid")
    return game


def _check(facts: Facts) -> None:
    """Refuse a game whose values have the right types, and do not hold together."""
    rounds = [played for played in (*facts.rounds, facts.current) if played]
    parts = [*rounds, *(entry for played in rounds for entry in played.entries), *facts.adjustments]
    named = {*facts.away, *(adjustment.player for adjustment in facts.adjustments)}
    for played in rounds:
        _require(len(set(played.players)) == len(played.entries) > 0, "entries")
        _require(played.trump in (*TRUMPS, None), "trump")
        named.update(played.players, filter(None, [played.misdeal]))
    _require(named <= set(facts.seats), ", ".join(sorted(named.difference(facts.seats))))
    _require(clean_label(facts.id), "id")
    _require(all(one.number < later.number for one, later in pairwise(rounds)), "rounds")
    _require((facts.current is not None) == (facts.status == "playing"), "current")
    numbers = (value for part in parts for value in vars(part).values() if type(value) is int)
    _require(max(map(abs, numbers), default=0) <= LARGEST_NUMBER, f"> {LARGEST_NUMBER}")
    clean_hands(facts.later)
    for adjustment in facts.adjustments:
        clean_label(adjustment.note)


def _claim(taken: set[str], *ids: str | None) -> None:
    for one in filter(None, ids):
        _require(one not in taken, "id")
        taken.add(one)


def _require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(what)


def export_at(path: str | os.PathLike[str]) -> Document:
    """The club in a JSON export."""
    try:
        data = bytes_at(path)
        text = decode(data, encoding_of(data))
        if not is_json(text) or (club := club_in(parsed(text))) is None:
            raise NoGameError("sheets.not_an_export")
        return club
    except SheetError as error:
        raise SheetError("sheets.in_file", file=str(path), message=message_of(error)) from None
