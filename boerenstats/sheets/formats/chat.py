"""The results in a chat, as a table of final totals.

A chat is pasted lines such as "Anna 96", the text of `share.summary`, or a WhatsApp export.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import filterfalse

from boerenstats.scoring.dates import date_in, two_way_dates
from boerenstats.scoring.names import name_key
from boerenstats.sheets import limits
from boerenstats.sheets.cells.grid import Grid, address
from boerenstats.sheets.errors import Doubt, Finding, NoGameError
from boerenstats.sheets.verify.fit import is_a_tally
from boerenstats.text import LANGUAGES, Message, Words

LAYOUT = {"A": "game", "B": "date", "C": "player", "D": "final", "E": None}  # of the grid
_DATE = r"\d{1,4}[-/.] ?\d\d?(?:[-/.] ?\d{1,4})?"
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[APap]\.?\s?[Mm]\.?)?"
_STAMP = (
    re.compile(  # as Android writes it, an iPhone, and a copy from the desktop; then the sender
        rf"^(?:({_DATE}),? (?:\w+ )?{_TIME} [-–] |\[({_DATE}),? (?:\w+ )?{_TIME}\] "
        rf"|\[{_TIME}, ({_DATE})\] )(?:([^:\n]{{1,60}}): ?)?",
        re.MULTILINE,
    )
)
_MARKUP = re.compile(r"[\ufeff\u200e\u200f]|<[^<>\n]{1,40}>$", re.MULTILINE)  # "<Media omitted>"
_NUMBER = r"[-−–+]?(?:\d[.,]\d{3}|(?!19\d\d|20\d\d)\d{1,4})"
_WORD = r"['’]?[^\W\d_]++(?:['’.-][^\W\d_]++)*+\.?"
_ENTRY = re.compile(  # "2. Oma Riet: 96 punten (record!),"
    rf"[\W_]*?(?:(?:en|and|und|et) )?(?:\d\d?(?:[.):]|e|st|nd|rd|th)?[\W_]+?)?"
    rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}})[^\w,;|\t€$£]+?"
    rf"(?P<total>{_NUMBER})(?![-/.,:]?\d| ?[%€$£]|,-)"
    r"(?: ?(?i:p|pt|pts|pnt|punt|punten|points?|punkte)\b)?(?: ?\([^()]*\))?(?P<end>[\W_]*)"
)
_NAME = rf"{_WORD}(?: {_WORD})?"
_TIE = re.compile(rf"(?m)^({_NAME}) (?:en|and|und|et|&) ({_NAME}):? ({_NUMBER}) *$")
_TOTAL_FIRST = re.compile(rf"(?m)^({_NUMBER}) ({_NAME}) *$")
_MYSELF = re.compile(rf"(?im)^(?:ik|ikke|me|ich|moi)(?=:? {_NUMBER} *$)")
_PARTICLES = {"van", "de", "den", "der", "ter", "ten", "te", "von", "le", "la", "du", "'t", "’t"}
_NOBODY = {"en", "and", "ik", "me"}
_KIN = {"oma", "opa", "tante", "oom", "ome", "aunt", "uncle", "grandma", "grandpa"}
_ABSENT = re.compile(rf"(?i)\W*{_WORD}( {_WORD})?\W+(ziek|afwezig|nvt|sick|ill|absent|x|[-–?])\W*")
_MINUS = re.compile(r"(?i)\bmin(?:us)? (\d+)|\b(\d+)-$")  # "min 8", "8-"
_DASH = re.compile(r"(?<=[^\W\d])[-–](?=\d)")  # as in "Cas-4"
_RESULT = re.compile(
    r"(?i)\b(uitslag|eindstand|eindscore|score|result|resultaat|résultat|final|ergebnis|endstand)"
    r"(s|en)?\b"
)
_END_OF_TITLE = re.compile(rf"{_RESULT.pattern} |[:!.] +")
_NO_RESULT = re.compile(
    r"(?i)\b(tussenstand|halverwege|klassement|ranglijst|stand na|jaarstand|ronde \d|tikkie|euro"
    r"|betal\w+|halfway|so far|leaderboard|ranking|standings after|round \d|owes?|pay|zwischenstand"
    r"|runde \d|classement|manche \d|(na|after) \d+ (ronde|round|spel|pot|game)|dit (jaar|seizoen)"
    r"|this (year|season))|[€$£]"
)
_NO_NAME = re.compile(
    r"(?i)(spel|potje|pot|ronde|tafel|week|totaal|game|round|table|total|spiel|runde|partie|manche"
    r"|boerenbridge|(maan|dins|woens|donder|vrij|zater|zon)dag|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|january|february|march|july|september|october|november|december)"
)
_MOST_LINES_OF_NUMBERS = 2  # in a message of talk
_MOST_TITLES = 5  # before the result, in its line
_MOST_IN_TALK = 24  # hours and things to bring seldom go higher, and a winner's total nearly always
_LONGEST_LINE, _START = 1000, 5000  # characters of a result, and in which an export shows itself


@dataclass(frozen=True)
class _Result:
    """Names with a number each, which may yet prove to be talk."""

    date: str
    totals: dict[str, int]
    announced: bool  # as a result
    remarked: set[str] = field(default_factory=set)  # names with more words after their number
    unsure: str = ""  # words beside it that may make it another result, or none
    ours: bool = False  # `share.summary` wrote it


def grid_of(text: str) -> Grid | None:
    r"""A row for each player in each result; None if the text is no chat.

    It has no words of ours, for it is shown in either language.

    >>> grid_of("16-01-2026 23:14 - Anna: Anna 96\nBram -4").rows[1]
    ['#a', '16-01-2026', 'Bram', '-4']
    """
    exported = bool(_STAMP.search(_plain(text[:_START])))
    if not exported and (text.count("\n") > limits.ROWS or _has_table(text)):
        return None
    before, *parts = _STAMP.split(_plain(text))
    stamps = ["".join(filter(None, parts[at : at + 3])) for at in range(0, len(parts), 5)]
    dayfirst, _ = two_way_dates(filter(None, map(date_in, set(stamps))), None)
    found = [
        result
        for stamp, sender, message in zip(
            ["", *stamps], ["", *parts[3::5]], [before, *parts[4::5]], strict=True
        )
        for result in _in_message(_spelt_out(message, sender), _settled(stamp, dayfirst))
    ]
    results = _latest(_among_people(found, set(filter(None, parts[3::5]))))
    if exported and not results and not any(map(_is_sheet, parts[4::5])):
        raise NoGameError("formats.chat_without_results")
    rows = [
        [f"#{address(0, number)[:-1].lower()}", result.date, player, total, result.unsure]
        for number, result in enumerate(results)
        for player, total in result.totals.items()
    ]
    return Grid.of(rows) if rows else None


def doubts_in(grid: Grid) -> list[Finding]:
    """A doubt for each result in a chat's grid that has words which were not understood."""
    notes = {row[0]: (at, row[4]) for at, row in enumerate(grid.rows) if any(row[4:])}
    return [
        Doubt(Message("verify.chat", text=note[: limits.QUOTED]), grid.address(at, 4))
        for at, note in notes.values()
    ]


def _plain(text: str) -> str:
    return _MARKUP.sub("", text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))


def _has_table(text: str) -> bool:
    """Whether a line has several numbers and no more words, as a row of a sheet has."""
    for found in re.finditer(r"[^\r\n]+", text):
        dated = date_in(line := found[0][:_LONGEST_LINE])
        cells = re.findall(r"[^\s,;|]+", line.lower().replace(dated.text, "") if dated else line)
        numbers = sum(bool(re.match(r'"?[-−+]?\d', cell)) for cell in cells)
        if numbers >= max(2, len(cells) / 2) and not re.match(r"\d+\. \D", line):  # or a place
            _, entries, remarked = _entries(line)
            if remarked or not entries:
                return True
    return False


def _is_sheet(message: str) -> bool:
    """Whether a message has rows of numbers, which the reader of sheets may take."""
    return sum(map(_has_table, message.split("\n"))) > _MOST_LINES_OF_NUMBERS


def _settled(stamp: str, dayfirst: bool | None) -> str:
    """A message's date as it is written, unless it needs the dates of the talk to be read."""
    if not (dated := date_in(stamp)):
        return ""
    two_way = None not in dated.days and dated.day_first != dated.month_first
    return str(dated.read(dayfirst)) if two_way and dayfirst is not None else stamp


def _spelt_out(message: str, sender: str | None) -> str:
    """A message with "Ik 96", "Anna en Bram 96" and "96 Anna" as a name and then a total."""
    if sender:
        message = _MYSELF.sub(lambda _: sender, message)
    totals = [_whole(total) for total, _ in _TOTAL_FIRST.findall(message)]
    if len(totals) > 1 and max(totals) > _MOST_IN_TALK:  # and not places
        message = _TOTAL_FIRST.sub(r"\2 \1", message)
    return _TIE.sub(r"\1 \3\n\2 \3", message)


def _in_message(message: str, sent: str) -> Iterator[_Result]:
    """The lists of names and numbers, each with the date of its title or else of the message."""
    if not re.search(r"(?s)\d\D+\d", message):
        return
    lines = [line.strip()[:_LONGEST_LINE] for line in message.split("\n")]
    starts = [at for at in range(len(lines) - 1) if _starts_summary(*lines[at : at + 2])]
    yield from _typed(lines[: min(starts, default=None)], sent)
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        own = lines[start:end]
        length = own.index("") if "" in own else len(own)
        date = _date_of(own[0].removeprefix(Words("en")("share.game")), sent) or sent
        yield from (_Result(date, totals, True, ours=True) for totals in _of_summary(own[1:length]))
        yield from _typed(own[length:], sent)


def _date_of(title: str, sent: str) -> str:
    """The date in a title, unless that was still to come."""
    dated, today = date_in(title), date_in(sent)
    if not dated or (today and min(filter(None, dated.days)) > max(filter(None, today.days))):
        return ""
    written = re.search(re.escape(dated.text), title, re.IGNORECASE)
    return written[0] if written else dated.text


def _typed(lines: list[str], sent: str) -> list[_Result]:
    """The runs of names with a number. Other words, or a name that returns, end a run."""
    date, title, run = sent, "", _Result(sent, {}, False)
    results, untitled = list[_Result](), False  # no words stand between this run and the last
    dash = " " if len(_DASH.findall("\n".join(lines))) > 1 else " -"  # one alone is a minus
    for line in [*filterfalse(_ABSENT.fullmatch, lines), ""]:
        signed = line if date_in(line) else _MINUS.sub(r"-\1\2", _DASH.sub(dash, line))
        words, entries, remarked = _entries(signed)
        if run.totals and (words or not entries or run.totals.keys() & entries):
            if not _NO_RESULT.search(title):
                announced = bool(_RESULT.search(title))
                unsure = run.unsure or (line if not entries and _may_be_a_total(line) else "")
                if sent and not (announced or date_in(title) or _NO_NAME.search(title)):
                    unsure = unsure or title.strip()
                result = replace(run, date=date, announced=announced, unsure=unsure)
                results += _after_a_gap(results.pop(), result) if untitled else [result]
                untitled = True
            title, run = "" if words else title, _Result(date, {}, False)
        if words:
            date, title = _date_of(words, sent) or date, f"{title[-_LONGEST_LINE:]} {words}"
            untitled = False
        if not run.totals and words and not _RESULT.search(words):
            run = replace(run, unsure=words if _may_be_a_total(words) else "")
        elif remarked and _may_be_a_total(re.sub(r"\d+", "", signed, count=1)):
            run = replace(run, unsure=line)
        run.totals.update(entries)
        run.remarked.update(entries if remarked else ())
    return results


def _after_a_gap(above: _Result, below: _Result) -> list[_Result]:
    """Other names after an empty line are a second table, or the rest of the first."""
    if above.totals.keys() & below.totals or below.remarked:
        return [above, below]
    unsure = below.unsure or " ".join(map(str, next(iter(below.totals.items()))))
    if min(len(above.totals), len(below.totals)) > 2:
        return [above, replace(below, unsure=unsure)]
    return [replace(above, totals=above.totals | below.totals, unsure=above.unsure or unsure)]


def _may_be_a_total(line: str) -> bool:
    """Whether a line under a result has a number, and is no title of the next one."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", line)]
    is_title = date_in(line) or _NO_NAME.match(line) or _RESULT.search(line)
    least = 0 if len(line.split()) < 3 else _MOST_IN_TALK + 1
    return not is_title and any(number >= least for number in numbers)


def _entries(line: str) -> tuple[str, dict[str, int], bool]:
    """A line's title, the names and numbers after that, and whether more words follow them."""
    if not re.search(r"\d", line):
        return line, {}, False
    for start in [0, *(found.end() for found in _END_OF_TITLE.finditer(line))][:_MOST_TITLES]:
        entries, at, end = dict[str, int](), start, ""
        while (entry := _ENTRY.match(line, at)) and _is_name(entry["name"], entries):
            entries[entry["name"]], at, end = _whole(entry["total"]), entry.end(), entry["end"]
        if entries and (at == len(line) or (end.strip() and not re.search(r"\d", line[at:]))):
            return line[:start], entries, False
    is_title = date_in(line) or _NO_RESULT.match(line)
    if (entry := _ENTRY.match(line)) and _is_name(entry["name"], {}) and not is_title:
        return "", {entry["name"]: _whole(entry["total"])}, True
    return line, {}, False


def _is_name(text: str, others: dict[str, int]) -> bool:
    """One word, or several with capitals, that is no heading and has no number yet."""
    first, *rest = text.split()
    heading = _NO_NAME.fullmatch(first) or _RESULT.match(text) or _NO_RESULT.match(text)
    capitals = (first.lower() in _KIN and len(rest) == 1) or all(
        word[0].isupper() or word in _PARTICLES for word in rest
    )
    return capitals and not heading and first.lower() not in _NOBODY and text not in others


def _whole(number: str) -> int:
    return int(re.sub("[.,]", "", re.sub("[−–]", "-", number)))


@cache
def _ours(key: str) -> str:
    """A pattern for one of our own phrases, in any language, singular or plural."""
    fields = dict.fromkeys(("players", "points", "games", "number"), "\0")
    phrases = {Words(lang)(key, count=count, **fields) for lang in LANGUAGES for count in (1, 2)}
    return "|".join(re.escape(phrase).replace("\0", "(.+)") for phrase in sorted(phrases))


def _starts_summary(title: str, headline: str) -> bool:
    if title.partition(" · ")[0] != Words("en")("share.game"):
        return False
    return ", " in headline and headline.endswith(".") and not _entries(headline)[1]


def _of_summary(lines: list[str]) -> Iterator[dict[str, int]]:
    """The finished games. An evening's standings are none, and who has no place is left out."""
    headline, *rest = lines
    if re.search(f", (?:{_ours('share.after_games')})", headline):
        title = rf"(?:{_ours('share.game_number')}|{_ours('share.final')})(?: · .*)?"
        for line in rest:
            name, _, told = line.removesuffix(".").rpartition(": ")
            winners, _, others = told.partition("; ")
            won = re.fullmatch(f"{_ours('share.wins_with')}|{_ours('share.level_with')}", winners)
            if won and others and re.fullmatch(title, name) and not re.search(r"\d,? \w+ \d", name):
                players, total = filter(None, won.groups())
                first = [f"{player} {total}" for player in re.split(",? (?:and|en) |, ", players)]
                yield _totals("", [*first, *others.split(", ")])
    elif not re.match(_ours("share.unfinished"), headline):
        yield _totals(r"\d+\. ", rest)


def _totals(place: str, lines: list[str]) -> dict[str, int]:
    found = (re.fullmatch(rf"{place}(.+) (−?\d+(?:[.,]\d{{3}})*)", line) for line in lines)
    return {line[1]: _whole(line[2]) for line in found if line}


def _among_people(found: list[_Result], senders: set[str]) -> list[_Result]:
    """The lists of totals that name people: who write in the chat, or have played with those."""
    found = [result for result in found if len(result.totals) - len(result.remarked) > 1]
    found = [result for result in found if result.announced or _unlike_talk(result)]
    writers = {word for sender in senders for word in name_key(sender).split()}
    sure = [result for result in found if result.announced or writers & set(_first_names(result))]
    sure = sure or [result for result in found if _unlike_talk(result) > 1 or not senders]
    people = writers.union(*(_first_names(result, result.remarked) for result in sure))
    results, times = [], Counter(name for result in found for name in _first_names(result))
    regulars = writers.union(name for name in times if times[name] > 1)
    for result in found:
        known = dict(
            zip(result.totals, map(people.__contains__, _first_names(result)), strict=True)
        )
        if 2 * sum(known.values()) >= len(known):
            strangers = [p for p in result.totals if p in result.remarked and not known[p]]
            left_out = [p for p in strangers if abs(result.totals[p]) <= _MOST_IN_TALK]
            kept = {p: n for p, n in result.totals.items() if p not in left_out}
            unsure = ", ".join(f"{p} {result.totals[p]} …" for p in strangers)
            unsure = result.unsure or unsure or ("" if result.ours else _tally_in(result, regulars))
            results.append(replace(result, totals=kept, unsure=unsure))
    return results


def _tally_in(result: _Result, regulars: set[str]) -> str:
    """A line such as "Beers 7": a name that is met nowhere else, with a number far below all."""
    for (name, total), first in zip(result.totals.items(), _first_names(result), strict=True):
        others = [other for player, other in result.totals.items() if player != name]
        if first not in regulars and len(others) > 1 and is_a_tally(total, others):
            return f"{name} {total}"
    return ""


def _unlike_talk(result: _Result) -> int:
    return sum(not 0 <= total <= _MOST_IN_TALK for total in result.totals.values())


def _first_names(result: _Result, but: set[str] | None = None) -> list[str]:
    return [name_key(name).partition(" ")[0] for name in result.totals if name not in (but or ())]


def _latest(results: list[_Result]) -> list[_Result]:
    """Without those that were sent again that day, as they were or with one total corrected."""
    kept: list[_Result] = []
    for result in results:
        if kept and (kept[-1].date, kept[-1].totals.keys()) == (result.date, result.totals.keys()):
            differing = len(kept[-1].totals.items() - result.totals.items())
            del kept[len(kept) - (differing <= (len(result.totals) > 2)) :]
        kept.append(result)
    return kept
