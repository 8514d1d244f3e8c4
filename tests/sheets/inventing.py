"""Random games, written down in random layouts, by code that shares nothing with the readers."""

import csv
import datetime as dt
import io
import random
from dataclasses import dataclass, replace

import openpyxl

from tests.sheets import families, quirks

NAMES = [
    "Anna",
    "Daniël",
    "Jan-Willem",
    "Zoë",
    "'t Hart",
    "Oma Riet",
    "Bo",
    "Kees",
    "May",
    "Piet B.",
]
RULES = {
    "made 10+2t / missed -2d": lambda b, t: 10 + 2 * t if b == t else -2 * abs(b - t),
    "made 10+t / missed t": lambda b, t: 10 + t if b == t else t,
    "made 5+t / missed -d": lambda b, t: 5 + t if b == t else -abs(b - t),
    "made 10+3t / missed 0": lambda b, t: 10 + 3 * t if b == t else 0,
    "made 20+10t / missed -10d": lambda b, t: 20 + 10 * t if b == t else -10 * abs(b - t),
    "made 7+4t / missed -3d": lambda b, t: 7 + 4 * t if b == t else -3 * abs(b - t),
}
STANDARD = next(iter(RULES))
WORDS = {
    "round": ["Round", "Ronde", "Hand", "#", "Rnd", "round no."],
    "cards": ["Cards", "Kaarten", "Cards dealt", "aantal kaarten", "hand_size"],
    "player": ["Player", "Speler", "Naam", "player_name"],
    "bid": ["Bid", "Bod", "Voorspeld", "gevraagd", "Tricks bid", "call"],
    "tricks": ["Tricks", "Slagen", "Gehaald", "won", "Tricks Taken", "made"],
    "hit": ["Hit", "Goed", "Made?", "status"],
    "points": ["Points", "Punten", "Score", "pts"],
    "total": ["Total", "Stand", "Score", "Running total", "Totaal"],
}
FOREIGN = {
    "bid": "Bud",
    "tricks": "Stikk",
    "hit": "Treff",
    "points": "Poeng",
    "total": "Hittil",
}
CONTENTS = [
    ("bid", "tricks"),
    ("tricks", "bid"),
    ("bid", "tricks", "points"),
    ("bid", "tricks", "total"),
    ("bid", "tricks", "points", "total"),
    ("bid", "total"),
    ("bid", "points"),
    ("bid", "hit", "points"),
    ("points",),
    ("total",),
    ("points", "total"),
]


@dataclass
class Played:
    players: list
    hands: list
    lines: dict  # by round and player: bid, tricks, hit, points and total
    date: dt.date
    unplayed: int

    def written(self, number, player, role):
        value = self.lines.get((number, player), {}).get(role, "")
        return {True: "ja", False: "nee"}[value] if isinstance(value, bool) else value


def play(rng, rule, players, day):
    top = rng.randint(6, 51 // len(players)) if len(players) > 3 else rng.randint(6, 10)
    up = list(range(1, top + 1))
    hands = rng.choice([up, up[::-1], up + up[-2::-1], up[::-1] + up[1:], up + up[::-1]])
    unplayed = rng.choice([0, 0, 0, 2]) if len(hands) > 8 else 0
    late = players[-1] if len(players) > 3 and rng.random() < 0.25 else None
    lines, totals = {}, dict.fromkeys(players, 0)
    for number, cards in enumerate(hands[: len(hands) - unplayed], 1):
        seated = [player for player in players if player != late or number > 2]
        winners = rng.choices(seated, k=cards)
        for player in seated:
            tricks = winners.count(player)
            bid = min(max(tricks + rng.choice([0, 0, 0, 0, 1, -1, 1, -1, 2]), 0), cards)
            points = RULES[rule](bid, tricks)
            totals[player] += points
            lines[number, player] = {
                "bid": bid,
                "tricks": tricks,
                "hit": bid == tricks,
                "points": points,
                "total": totals[player],
            }
    return Played(players, hands, lines, day, unplayed)


def long_rows(rng, games, roles, words):
    margin = rng.choice([("round",), ("round", "cards"), ("round", "cards"), ("cards",)])
    names = ["date", *margin, "player", *roles]
    by_player = rng.random() < 0.3 and "round" in margin
    if rng.random() < 0.3:
        rng.shuffle(names)
    rows = [[words.get(name, "Datum") for name in names]]
    for game in games:
        lines = [
            (number, player)
            for number in range(1, len(game.hands) + 1)
            for player in game.players
            if (number, player) in game.lines or number > len(game.hands) - game.unplayed
        ]
        for number, player in sorted(lines, key=lambda line: line[by_player]):
            about = {
                "date": game.date,
                "round": number,
                "cards": game.hands[number - 1],
                "player": player,
            }
            rows.append([about.get(name) or game.written(number, player, name) for name in names])
    return rows


def wide_rows(rng, game, roles, words):
    """One game with the players across, each with a block of cells for each round."""
    margin = rng.choice([("round",), ("cards",), ("round", "cards")])
    style = rng.choice(["under", "beside", "before", "bare", "cell", "stacked", "grouped"])
    style = "bare" if len(roles) == 1 else style
    style = "under" if words["bid"] == FOREIGN["bid"] and style in ("before", "grouped") else style
    style = "under" if style == "cell" and ("hit" in roles or len(roles) > 3) else style
    corner, blank = [words[name] for name in margin], [""] * len(margin)
    places = [(player, role) for player in game.players for role in roles]
    if style == "grouped":
        places = [(player, role) for role in roles for player in game.players]
    names = [player if role == roles[0] else "" for player, role in places]
    rows = {
        "under": [blank + names, corner + [words[role] for _, role in places]],
        "beside": [corner + [f"{player} {words[role]}" for player, role in places]],
        "before": [corner + [f"{words[role]}: {player}" for player, role in places]],
        "bare": [corner + names],
        "cell": [corner + game.players],
        "stacked": [[*corner, "", *game.players]],
        "grouped": [
            blank + [words[role] if player == game.players[0] else "" for player, role in places],
            corner + [player for player, _ in places],
        ],
    }[style]
    caption = rng.choice(["{}", "{}", "R{}", "Ronde {}"])
    signs = rng.choice([("/", "="), (" / ", " = "), ("|", "|"), ("/", " ")])
    for number, cards in enumerate(game.hands, 1):
        left = [{"round": caption.format(number), "cards": cards}[name] for name in margin]
        if style == "cell":
            parts = [[str(game.written(number, p, role)) for role in roles] for p in game.players]
            cells = [signs[1].join([signs[0].join(p[:2]), *p[2:]]) if p[0] else "" for p in parts]
            rows.append(left + cells)
        elif style == "stacked":
            for role in roles:
                values = [game.written(number, player, role) for player in game.players]
                rows.append([*(left if role == roles[0] else blank), words[role], *values])
        else:
            rows.append(left + [game.written(number, *place) for place in places])
    if (
        rng.random() < 0.4
        and style in ("under", "beside", "bare")
        and roles[-1] in ("points", "total")
    ):
        last = len(game.hands) - game.unplayed
        finals = [game.written(last, p, "total") if role == roles[-1] else "" for p, role in places]
        rows.append(["Totaal", *blank[1:], *finals])
    return rows


def invent(seed):
    """The games, their rule, the roles that are written, and the rows of the sheet."""
    rng = random.Random(seed)
    roles = rng.choice(CONTENTS)
    rule = rng.choice(list(RULES)) if {"points", "total"} & set(roles) else STANDARD
    days = [dt.date(2019, 3, 13 + n) for n in range(rng.choice([1, 1, 2, 3]))]
    games = [play(rng, rule, rng.sample(NAMES, rng.randint(3, 6)), day) for day in days]
    words = {role: rng.choice(choices) for role, choices in WORDS.items()}
    if words["points"] == words["total"]:
        words["total"] = "Stand"
    if rng.random() < 0.15 and "hit" not in roles:
        words |= FOREIGN
    if rng.random() < 0.25:
        return games, rule, roles, long_rows(rng, games, roles, words)
    rows, turned, state = [], rng.random() < 0.4, rng.getstate()
    for game in games:
        rng.setstate(state)  # one family keeps to one layout
        table = wide_rows(rng, game, roles, words)
        spelling = rng.choice(["%d-%m-%Y", "%Y/%m/%d", "%d %B %Y", "%b %d, %Y"])
        rows += [[f"Kaartavond {game.date:{spelling}}"], *[[]] * rng.randint(0, 1)]
        rows += [*map(list, zip(*table, strict=True))] if turned else table
        rows += [[]] * rng.randint(0, 2)
    indent = [""] * rng.choice([0, 0, 1, 2])
    return games, rule, roles, [indent + row for row in rows]


@dataclass
class Sheet:
    rows: list
    kind: str
    games: list  # for each game, each player's final total as the sheet has it


def ordinary(seed):
    """A sheet as families and apps make them."""
    rng = random.Random(f"ordinary {seed}")
    return written(rng, families.habits(rng))


def quirky(seed):
    """An ordinary sheet with one quirk, which ends its `kind`."""
    rng = random.Random(f"quirky {seed}")
    quirk = families.pick(rng, {quirk: quirk.weight for quirk in quirks.QUIRKS})
    family = families.habits(rng)
    while not quirk.fits(family):
        family = families.habits(rng)
    return written(rng, replace(family, **quirk.habits), quirk)


def written(rng, family, quirk=None):
    listed = family.layout in families.FINALS
    count = rng.randint(2, 14) if listed else rng.choice([1, 1, 1, 2, 3])
    count = quirk.games if quirk and quirk.games else count
    size = families.pick(rng, {2: 1, 3: 3, 4: 6, 5: 4, 6: 2, 7: 1, 8: 1})
    club = rng.sample(families.NAMES, size)
    one_heading = family.layout in families.WIDE and family.apart in ("date", "game")
    same_players = one_heading or size < 4 or bool(quirk and quirk.games) or rng.random() < 0.5
    late = not listed and size > 3 and rng.random() < 0.12
    possible = ["trick"] * ("tricks" in family.roles) + ["total", "sum"] * ("total" in family.roles)
    slips = rng.choices(possible, k=rng.choice([0] * 8 + [1, 2])) if possible and not listed else []
    hands, year, games = families.schedule(rng, size), rng.randint(2005, 2024), []
    for n in range(count):
        players = club if same_players else [p for p in club if p != rng.choice(club)]
        day = dt.date(year + n // 12, n % 12 + 1, rng.randint(13, 28))
        game = families.Game(players if len(players) > 2 else club, hands, day, n + 1)
        games.append(families.play(rng, family, game, late and not n, [] if n else slips))
    totals = [game.totals() for game in games]
    titled = families.tables(family, games)
    if quirk:
        quirk.change(rng, family, games, titled)
    notes = [
        family.layout + " turned" * family.turned,
        "+".join(family.roles),
        f"{family.headings} headings",
        "margin " + ("+".join(family.margin) or "none"),
        f"rule {family.rule}",
        f"{size} players",
        *[f"{count} games by {family.apart}"] * (count > 1),
        *["final row"] * family.final_row,
        *["late joiner"] * late,
        *[f"slip in a {slip}" for slip in slips],
        *([f"quirk: {quirk.name}"] if quirk else []),
    ]
    return Sheet(families.page(rng, family, titled), ", ".join(notes), totals)


def as_csv(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([None if value == "" else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def saved(rows, seed):
    """The bytes of a file, as one program or another would save it, and the encoding to name."""
    rng = random.Random(seed)
    if rng.random() < 0.15:
        return as_xlsx(Uitleg=[["Wie wint, trakteert"]], Scores=rows), None
    separator, encoding = rng.choice(",;\t"), rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"])
    return as_csv(rows, separator, encoding), encoding if encoding == "cp1252" else None
