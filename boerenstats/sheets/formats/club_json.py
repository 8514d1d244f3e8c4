"""A whole club as JSON: every fact of every game and competition, merged names, and colours."""

import json
import os
import re
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from boerenstats.competitions.plans import plan_from, plan_to_dict
from boerenstats.copies.document import Document, Past
from boerenstats.scoring import validation
from boerenstats.scoring.colors import clean_colors
from boerenstats.scoring.facts import Adjustment, Entry, Facts, Kind, Round, Status
from boerenstats.scoring.names import clean_name, clean_names
from boerenstats.scoring.rules import Rules, clean_hands, rules_to_dict
from boerenstats.scoring.validation import whole, yes_or_no
from boerenstats.sheets import limits
from boerenstats.sheets.errors import NoGameError, SheetError, message_of
from boerenstats.sheets.formats.sources import bytes_at
from boerenstats.sheets.formats.text import decode, encoding_of

FORMAT, VERSION = "boerenstats", 3
T = TypeVar("T")
_JSON = re.compile(
    r"""\ufeff?\s*+(
        \{\s*+(["'“‘}{,/]|\w+"?\s*:|\Z)                   # an object
        | \[\s*+([\[{"']|\]\s*+\Z|(-?[\d.]+|null|true|false)\s*,\s*+(?!\d+[:.]\d\d))  # a list
        | "\w+"\s*:\s*+["\[{]                             # an object without its first brace
    )""",
    re.VERBOSE,
)
_LEAST_A_VALUE = 5  # characters; an export has about ten


def dumps(document: Document) -> str:
    """The JSON text, with a line for each game."""
    about = {"format": FORMAT, "version": VERSION, "merges": document.merges}
    about |= {"apart": document.apart, "colors": document.colors, "answers": document.answers}
    about["players"] = {name: past._asdict() for name, past in document.pasts.items()}
    about["competitions"] = list(map(plan_to_dict, document.competitions))
    head = json.dumps(about, ensure_ascii=False)
    lines = []
    for game in document.games:
        state: dict[str, Any] = {
            "deleted": game.id in document.deleted,
            "changed": document.changed.get(game.id),
        }
        state |= {"uid": document.uids[game.id]} if game.id in document.uids else {}
        lines.append(json.dumps(_plain(game) | state, ensure_ascii=False, separators=(",", ":")))
    games = ",\n".join(lines)
    return f'{head[:-1]}, "games": [\n{games}\n]}}\n'


def _plain(facts: Facts) -> dict[str, Any]:
    return {
        "id": facts.id,
        "date": facts.date and facts.date.isoformat(),
        "label": facts.label,
        "status": facts.status,
        "rules": rules_to_dict(facts.rules) | ({} if facts.scoring_known else {"scoring": None}),
        "seats": list(facts.seats),
        "away": [player for player in facts.seats if player in facts.away],
        "rounds": [_plain_round(played) for played in facts.rounds],
        "current": facts.current and _plain_round(facts.current),
        "later": list(facts.later),
        "adjustments": [_known(adjustment) for adjustment in facts.adjustments],
    }


def _plain_round(played: Round) -> dict[str, Any]:
    return _known(played) | {"entries": [_known(entry) for entry in played.entries]}


def _known(value: object) -> dict[str, Any]:
    return {name: held for name, held in vars(value).items() if held is not None}


def is_json(text: str) -> bool:
    """Whether a text starts as JSON does, with or without a slip."""
    return _JSON.match(text) is not None


def club_in(plain: object) -> Document | None:
    """The club in parsed JSON, if it is our export. It may be edited, so all is checked."""
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        return None
    if plain.get("version") not in range(1, VERSION + 1):
        raise SheetError("sheets.newer_json", version=repr(plain.get("version"))[: limits.QUOTED])
    document, where = Document(), "merges"
    try:
        document.merges = {clean_name(k): clean_name(v) for k, v in plain[where].items()}
        people = document.people()
        where = "apart"
        document.apart = [(one, other) for one, other in map(clean_names, plain.get(where, []))]
        where = "colors"
        document.colors = clean_colors(plain.get(where))
        where = "players"
        document.pasts = {clean_name(k): _past(v) for k, v in plain.get(where, {}).items()}
        where = "answers"
        document.answers = dict(plain.get(where, {}).items())
        _require(all(isinstance(said, bool | dict) for said in document.answers.values()), where)
        where, ids = "games", set[str]()
        for number, game in enumerate(plain["games"]):
            where = f"games[{number}]"
            _add_game(document, game, ids, people)
        where = "competitions"
        for number, plan in enumerate(plain.get(where, [])):
            where = f"competitions[{number}]"
            _add_competition(document, plan, people)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        cause = error if hasattr(error, "key") else str(error)[: limits.CAUSE]
        raise SheetError("sheets.bad_json", where=where, cause=cause) from None
    return document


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


def _past(plain: dict[str, Any]) -> Past:
    _require(re.fullmatch("[0-9a-f]+", plain["uid"]), "uid")
    return Past(plain["uid"], {clean_name(name): float(at) for name, at in plain["former"].items()})


def _add_game(
    document: Document, plain: dict[str, Any], ids: set[str], people: dict[str, str]
) -> None:
    facts = _game(plain)
    _require(facts.id not in ids, "id")
    clean_names(people.get(name, name) for name in facts.seats)  # no merge may make two of them one
    ids.add(facts.id)
    document.games.append(facts)
    if yes_or_no(plain["deleted"], "deleted"):
        document.deleted.add(facts.id)
    if uid := validation.clean_label(plain.get("uid")):
        _require(uid not in ids and uid.partition(" ")[2], "uid")
        ids.add(document.uids.setdefault(facts.id, uid))
    if plain["changed"] is not None:
        document.changed[facts.id] = float(plain["changed"])


def _add_competition(document: Document, plain: dict[str, Any], people: dict[str, str]) -> None:
    plan = plan_from(plain)
    _require(plan.id not in (other.id for other in document.competitions), "id")
    plan_from(plan_to_dict(plan.renamed(lambda name: people.get(name, name))))  # also once merged
    document.competitions.append(plan)


def _require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(what)


def _optional(check: Callable[[Any, str], T], plain: dict[str, Any], name: str) -> T | None:
    return None if plain.get(name) is None else check(plain[name], name)


def _game(plain: dict[str, Any]) -> Facts:
    seats = dict(zip(plain["seats"], clean_names(plain["seats"]), strict=True))
    scoring = plain["rules"]["scoring"]
    status: Any = validation.one_of(plain["status"], get_args(Status), "status")
    facts = Facts(
        id=validation.clean_label(plain["id"]) or "",
        rules=Rules(**plain["rules"] | {"scoring": scoring or "standard"}),
        seats=tuple(seats.values()),
        date=validation.clean_date(plain["date"]),
        label=validation.clean_label(plain["label"]),
        away=frozenset(seats[player] for player in plain["away"]),
        rounds=tuple(_round(played, seats) for played in plain["rounds"]),
        current=None if plain["current"] is None else _round(plain["current"], seats),
        later=clean_hands(plain["later"]),
        adjustments=tuple(_adjustment(adjustment, seats) for adjustment in plain["adjustments"]),
        status=status,
        scoring_known=bool(scoring),
    )
    numbers = [played.number for played in (*facts.rounds, facts.current) if played]
    _require(facts.id, "id")
    _require(numbers == sorted(set(numbers)), "rounds")
    _require((facts.current is not None) == (status == "playing"), "current")
    return facts


def _round(plain: dict[str, Any], seats: dict[str, str]) -> Round:
    entries = tuple(
        Entry(
            seats[entry["player"]],
            _optional(whole, entry, "position"),
            _optional(yes_or_no, entry, "dealer"),
            _optional(whole, entry, "bid"),
            _optional(whole, entry, "tricks"),
            _optional(yes_or_no, entry, "written_hit"),
            _optional(whole, entry, "written_score"),
            _optional(whole, entry, "extra"),
        )
        for entry in plain["entries"]
    )
    _require(len({entry.player for entry in entries}) == len(entries) > 0, "entries")
    return Round(
        whole(plain["number"], "number"),
        entries,
        _optional(whole, plain, "cards"),
        validation.clean_trump(plain.get("trump")),
        _optional(yes_or_no, plain, "hook"),
        _optional(lambda name, _: seats[name], plain, "misdeal"),
    )


def _adjustment(plain: dict[str, Any], seats: dict[str, str]) -> Adjustment:
    kind: Any = validation.one_of(plain["kind"], get_args(Kind), "kind")
    points, number = whole(plain["points"], "points"), _optional(whole, plain, "round")
    note = validation.clean_label(plain.get("note"))
    return Adjustment(seats[plain["player"]], points, number, kind, note)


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
