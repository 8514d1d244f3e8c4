"""How a random family plays and writes its games down. It shares nothing with the reader."""

import datetime as dt
from dataclasses import dataclass, field

NAMES = [
    *["Anna", "Daniël", "Jan-Willem", "Zoë", "Oma Riet", "Bo", "Kees", "Piet B.", "Mam", "Pap"],
    *["Sanne", "Tom", "Jürgen", "Chloé", "Mike", "Els", "Femke", "Luc", "JW", "Noor", "Sam"],
]
PRESETS = {
    "standard": lambda b, t: 10 + 2 * t if b == t else -2 * abs(b - t),
    "triple": lambda b, t: 10 + 3 * t if b == t else -3 * abs(b - t),
    "single": lambda b, t: 10 + t if b == t else -abs(b - t),
    "five": lambda b, t: 5 + t if b == t else -abs(b - t),
    "no-penalty": lambda b, t: 10 + 2 * t if b == t else 0,
    "oh-hell": lambda b, t: 10 + t if b == t else t,
    "squares": lambda b, t: 10 + b * b if b == t else -5 * sum(range(abs(b - t) + 1)),
    "wizard": lambda b, t: 20 + 10 * t if b == t else -10 * abs(b - t),
}
HOUSE_RULES = {
    "10+t / 0": lambda b, t: 10 + t if b == t else 0,
    "10+3t / 0": lambda b, t: 10 + 3 * t if b == t else 0,
    "7+4t / -3d": lambda b, t: 7 + 4 * t if b == t else -3 * abs(b - t),
    "5+3t / -3d": lambda b, t: 5 + 3 * t if b == t else -3 * abs(b - t),
    "10+5t / -5d": lambda b, t: 10 + 5 * t if b == t else -5 * abs(b - t),
    "10+t / -d / zero 5": lambda b, t: (10 + t if t else 5) if b == t else -abs(b - t),
}
ROLES = "date game round cards trump dealer player bid tricks hit points total final yes no"
KNOWN = [
    "Datum Spel Ronde Kaarten Troef Deler Speler Bod Slagen Goed Punten Stand Totaal ja nee",
    "Datum Potje Ronde Kaarten Troef Gever Naam Gevraagd Gehaald Goed Score Totaal Eindstand j n",
    "datum spel ronde kaarten troef deler naam voorspeld gehaald goed punten totaal totaal ja nee",
    "Date Game Round Cards Trump Dealer Player Bid Tricks Made? Points Total Total yes no",
    "date game hand cards trumps dealer name call won hit score total final true false",
    "Datum Spiel Runde Karten Trumpf Geber Spieler Ansage Stiche Ok Punkte Summe Summe ja nein",
    "Date Partie Manche Cartes Atout Donneur Joueur Annonce Plis Réussi Points Total Total oui non",
]
UNKNOWN = [
    "Dato Spill Omgang Kort Trumf Giver Spiller Bud Stikk Treff Poeng Hittil Totalt ja nei",
    "Fecha Juego Mano Naipes Triunfo Reparte Jugador Apuesta Bazas Acierto Puntos Lleva Total 1 0",
    "Wanneer Avond Beurt Stuks Kleur Schudt Wie Denkt Pakt Klopt Erbij Tussen Totaal ja nee",
]
TRUMPS = [["♠", "♥", "♦", "♣"], ["harten", "ruiten", "klaveren", "schoppen"], ["S", "H", "D", "C"]]
CONTENTS = {
    ("bid", "tricks"): 4,
    ("tricks", "bid"): 0.3,
    ("bid", "tricks", "points"): 3,
    ("bid", "tricks", "total"): 3,
    ("bid", "tricks", "points", "total"): 2,
    ("bid", "total"): 3,
    ("total", "bid"): 1,
    ("bid", "points"): 2,
    ("tricks", "points"): 0.5,
    ("tricks", "total"): 0.5,
    ("bid", "hit", "points"): 0.7,
    ("bid", "hit", "total"): 0.7,
    ("points",): 3,
    ("total",): 3,
    ("points", "total"): 1,
}
WIDE = {"under": 5, "beside": 3, "before": 1, "bare": 3, "cell": 2, "stacked": 2, "grouped": 1}
LONG = {"long": 4, "seats": 1, "numbers": 0.7}
FINALS = {"finals": 2, "finals long": 0.7, "finals by place": 0.4}
LAYOUTS = WIDE | LONG | FINALS | {"two tables": 1}
MARGINS = {("round",): 4, ("cards",): 4, ("round", "cards"): 3, (): 2}
DATES = ["%d-%m-%Y", "%Y-%m-%d", "%d/%m/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y"]


def pick(rng, weights):
    return rng.choices(list(weights), list(weights.values()))[0]


@dataclass
class Habits:
    """What one family does in every game."""

    layout: str
    roles: tuple
    rule: str
    headings: str  # known, unknown or missing
    words: dict
    margin: tuple  # what stands before the players' numbers
    turned: bool
    apart: str  # what tells the games apart: a title, a gap, the side, a date or a game number
    final_row: bool
    signs: tuple
    caption: str
    dates: str
    trumps: list

    @property
    def score(self):
        """The role under which the family would write a final total."""
        return next((role for role in ("total", "points") if role in self.roles), self.roles[-1])

    def heading(self, role):
        return "" if self.headings == "missing" else self.words[role]


def layout_and_roles(rng):
    layout, roles = pick(rng, LAYOUTS), pick(rng, CONTENTS)
    if layout in FINALS:
        return layout, ("total",)
    if layout == "two tables":
        return layout, ("bid", "tricks")
    if len(roles) == 1 and layout in (*WIDE, "numbers"):
        return "bare", roles
    return "under" if layout == "cell" and len(roles) > 3 else layout, roles


def habits(rng):
    layout, roles = layout_and_roles(rng)
    headings = pick(rng, {"known": 8, "unknown": 1.3, "missing": 0.7})
    margin = () if layout in FINALS else pick(rng, MARGINS)
    if headings == "missing" and layout not in ("bare", "cell", "stacked", "long", "finals"):
        headings = "known"
    if layout in ("long", "numbers", "stacked") and not margin:
        margin = ("round",)
    if margin and layout != "numbers":
        margin += tuple(extra for extra in ("trump", "dealer") if rng.random() < 0.12)
    scored = {"points", "total"} & set(roles)
    rules = HOUSE_RULES if rng.random() < 0.15 else [*PRESETS, *["standard"] * 4]
    words = rng.choice(UNKNOWN if headings == "unknown" else KNOWN).split()
    apart = {"title": 5, "gap": 2, "side": 1, "date": 1, "game": 1}
    if layout not in WIDE:
        apart = {"title": 1} if layout == "two tables" else {"date": 3, "game": 1}
    apart = "date" if layout in FINALS else pick(rng, apart)
    can_turn = layout in (*WIDE, "finals", "two tables") and apart not in ("side", "game")
    return Habits(
        layout=layout,
        roles=roles,
        rule=rng.choice(list(rules)) if scored else "standard",
        headings=headings,
        words=dict(zip(ROLES.split(), words, strict=True)),
        margin=margin,
        turned=can_turn and rng.random() < 0.2,
        apart=apart,
        final_row=layout in WIDE and rng.random() < (0.5 if scored else 0.15),
        signs=rng.choice([("/", "="), (" / ", " = "), ("/", " "), (" (", ")")]),
        caption=rng.choice(["{}"] * 6 + ["R{}", words[2] + " {}"]) if layout in WIDE else "{}",
        dates=rng.choice(DATES),
        trumps=rng.choice(TRUMPS),
    )


@dataclass
class Game:
    players: list
    hands: list
    day: dt.date
    number: int
    lines: dict = field(default_factory=dict)  # by round and player, what would be written

    def total(self, player, rounds=None):
        last = rounds or len(self.hands)
        return self.lines.get((last, player), {}).get("total", "")

    def totals(self):
        return {player: self.total(player) for player in self.players}


def schedule(rng, players):
    most = min(51 // players, 13)
    up = list(range(1, rng.choice([most, most, min(most, 10), min(most, 7)]) + 1))
    down = up[::-1]
    usual = [up, down, up + down[1:], up + down[1:], down + up[1:], up + down, down + up]
    return rng.choice([*usual, up[::2] + up[::2][-2::-1]])


def play(rng, family, game, late=False, slips=()):
    """Fill in the game's lines. A slip is "trick", "total" (one cell) or "sum" (carried on)."""
    rule, totals = (PRESETS | HOUSE_RULES)[family.rule], dict.fromkeys(game.players, 0)
    joins = rng.randint(2, 3) if late else 1
    rounds = range(joins + 1, len(game.hands))
    slipped = {(rng.choice(rounds), rng.choice(game.players)): slip for slip in slips}
    for number, cards in enumerate(game.hands, 1):
        seated = game.players if number >= joins else game.players[:-1]
        winners = rng.choices(seated, [rng.uniform(0.4, 1.6) for _ in seated], k=cards)
        for player in seated:
            slip, tricks = slipped.get((number, player)), winners.count(player)
            bid = min(max(tricks + rng.choice([0] * 6 + [1, -1, 1, -1, 2, -2]), 0), cards)
            points = rule(bid, tricks)
            if slip == "trick":
                tricks += -1 if tricks else 1
                points = points if {"points", "total"} & set(family.roles) else rule(bid, tricks)
            error = rng.choice([-10, -2, -1, 1, 2, 10])
            totals[player] += points + error * (slip == "sum")
            game.lines[number, player] = {
                "bid": bid,
                "tricks": tricks,
                "hit": family.words["yes" if bid == tricks else "no"],
                "points": points,
                "total": totals[player] + error * (slip == "total"),
            }
    return game


@dataclass
class Table:
    """A table with its rounds going down; in a list of final totals each "round" is a game."""

    head: list
    rounds: list  # the rows of each
    margin: int
    scores: dict = field(default_factory=dict)  # the column for each player's final total
    foot: list = field(default_factory=list)

    @property
    def rows(self):
        return [*self.head, *(row for rows in self.rounds for row in rows), *self.foot]

    def line(self, caption, values):
        """A row with a value for each player, and a caption if there is room for one."""
        row = [caption if self.margin else ""] + [""] * (len(self.rounds[0][0]) - 1)
        for player, column in self.scores.items():
            row[column] = values.get(player, "")
        return row


def about(family, game, number, roles):
    seated = [player for player in game.players if (number, player) in game.lines]
    known = {
        "date": f"{game.day:{family.dates}}",
        "game": game.number,
        "round": number if family.caption == "{}" else family.caption.format(number),
        "cards": game.hands[number - 1],
        "trump": family.trumps[number % 4],
        "dealer": seated[(number - 2) % len(seated)],
    }
    return [known[role] for role in roles]


def margin_of(family):
    return (family.apart,) * (family.apart in ("date", "game")) + family.margin


def cells(family, line):
    """A player's round in as few cells as may be: 3/2, 3/2=-2, 3 (12), or 3✓ and a score."""
    if not line:
        return [""] * (1 + ("hit" in family.roles))
    first, *rest = (line[role] for role in family.roles)
    if "hit" in family.roles:
        return [f"{first}{'✓' if rest[0] == family.words['yes'] else '✗'}", rest[1]]
    between, before_score = family.signs
    if before_score == ")":
        return [f"{first} ({rest[0]})" if len(rest) == 1 else f"{first}/{rest[0]} ({rest[1]})"]
    return [f"{first}{between}{before_score.join(map(str, rest))}"]


def wide(family, game, roles=None):
    layout, roles = ("bare", roles) if roles else (family.layout, family.roles)
    margin, players, word = margin_of(family), game.players, family.heading
    corner, blank = [word(role) for role in margin], [""] * len(margin)
    places = [(player, role) for player in players for role in roles]
    if layout == "grouped":
        places = [(player, role) for role in roles for player in players]
    elif layout in ("cell", "stacked"):
        own = roles[::2] if layout == "cell" and "hit" in roles else (family.score,)
        places = [(player, role) for player in players for role in own]
    names = [p if n == 0 or places[n - 1][0] != p else "" for n, (p, _) in enumerate(places)]
    labels = [""] * (layout == "stacked" and family.headings != "missing")
    head = {
        "under": [blank + names, corner + [word(role) for _, role in places]],
        "beside": [corner + [f"{player} {word(role)}" for player, role in places]],
        "before": [corner + [f"{word(role)} {player}" for player, role in places]],
        "grouped": [blank + [word(r) * (p == players[0]) for p, r in places], corner + names],
    }.get(layout, [corner + labels + names])
    rounds = []
    for number in range(1, len(game.hands) + 1):
        left = about(family, game, number, margin)
        lines = {player: game.lines.get((number, player), {}) for player in players}
        if layout == "cell":
            rounds.append([left + [c for line in lines.values() for c in cells(family, line)]])
        elif layout == "stacked":
            starts = [
                [*(blank if n else left), *[word(r)] * len(labels)] for n, r in enumerate(roles)
            ]
            values = [[lines[player].get(role, "") for player in players] for role in roles]
            rounds.append([start + row for start, row in zip(starts, values, strict=True)])
        else:
            rounds.append([left + [lines[player].get(role, "") for player, role in places]])
    width = len(margin) + len(labels)
    scores = {p: width + n for n, (p, role) in enumerate(places) if role == family.score}
    table = Table(head, rounds, width, scores)
    if family.final_row:
        table.foot.append(table.line(family.words["final"], game.totals()))
    return table


def long(family, games):
    margin, roles, word = margin_of(family), family.roles, family.heading
    seats = max(len(game.players) for game in games)
    head = {
        "long": [word(role) for role in ("player", *roles)],
        "seats": [f"{word(r)} {n + 1}" for n in range(seats) for r in ("player", *roles)],
        "numbers": [word("player"), "Type", "Value"],
    }[family.layout]
    rounds = []
    for game in games:
        for number in range(1, len(game.hands) + 1):
            lines = {p: game.lines[number, p] for p in game.players if (number, p) in game.lines}
            rows = [[player, *(line[role] for role in roles)] for player, line in lines.items()]
            if family.layout == "seats":
                rows = [([cell for row in rows for cell in row] + [""] * len(head))[: len(head)]]
            elif family.layout == "numbers":
                rows = [[p, word(role), line[role]] for p, line in lines.items() for role in roles]
            rounds.append([about(family, game, number, margin) + row for row in rows])
    head = [[word(role) for role in margin] + head] * (family.headings != "missing")
    return Table(head, rounds, len(margin))


def finals(family, games):
    word, players = family.heading, list(dict.fromkeys(p for game in games for p in game.players))
    seats = max(len(game.players) for game in games)
    head = {
        "finals": players,
        "finals long": [word("player"), word("final")],
        "finals by place": [
            f"{word(r)} {n + 1}" for n in range(seats) for r in ("player", "final")
        ],
    }[family.layout]
    rounds = []
    for game in games:
        ranked = sorted(game.totals().items(), key=lambda item: -item[1])
        rows = {
            "finals": [[game.total(player) for player in players]],
            "finals long": ranked,
            "finals by place": [([c for item in ranked for c in item] + [""] * 16)[: len(head)]],
        }[family.layout]
        rounds.append([[*about(family, game, 1, [family.apart]), *row] for row in rows])
    scores = {player: n for n, player in enumerate(players, 1) if family.layout == "finals"}
    return Table([[word(family.apart), *head]], rounds, 1, scores)


def tables(family, games):
    """The games as tables, each with the title that stands above it."""
    if family.layout in FINALS or family.layout in LONG:
        return [("", (long if family.layout in LONG else finals)(family, games))]
    titles = [
        f"Boerenbridge {game.day:{family.dates}}" * (family.apart == "title") for game in games
    ]
    if family.layout == "two tables":
        return [
            (f"{title}\n{family.words[role]}" if role == "bid" else family.words[role], table)
            for title, game in zip(titles, games, strict=True)
            for role in family.roles
            for table in [wide(family, game, (role,))]
        ]
    each = [wide(family, game) for game in games]
    if family.apart in ("title", "gap", "side"):
        return list(zip(titles, each, strict=True))
    for table in each[1:]:
        each[0].rounds += [each[0].foot] * bool(each[0].foot) + table.rounds
        each[0].foot = table.foot
    return [("", each[0])]


def page(rng, family, titled):
    """The rows of the sheet."""
    blocks, gap = [], rng.choice([1, 1, 2])
    for title, table in titled:
        width = max(map(len, table.rows))
        rows = [row + [""] * (width - len(row)) for row in table.rows]
        rows = [*map(list, zip(*rows, strict=True))] if family.turned else rows
        blocks.append([[line] for line in title.splitlines()] + rows)
    if family.apart == "side":
        rows = [[] for _ in range(max(map(len, blocks)))]
        for block in blocks:
            for n, row in enumerate(rows):
                row += [*(block[n] if n < len(block) else [""] * len(block[0])), ""]
    else:
        rows = [row for block in blocks for row in [*block, *[[]] * gap]][:-gap]
    indent = [""] * (rng.random() < 0.15)
    return [indent + row for row in rows]
