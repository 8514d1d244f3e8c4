"""What families add to a score sheet, or leave out. No quirk changes a game's final totals."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tests.sheets.families import FINALS, WIDE

QUIRKS = []


@dataclass(eq=False)
class Quirk:
    name: str
    change: Callable  # alters the titled tables in place
    fits: Callable  # whether a family with these habits could have it
    weight: float
    games: int = 0  # how many it needs, all with the same players
    habits: dict = field(default_factory=dict)


def quirk(name, fits, weight=1, games=0, **habits):
    def register(change):
        QUIRKS.append(Quirk(name, change, fits, weight, games, habits))
        return change

    return register


def one_table_a_game(family):
    return family.layout in WIDE and family.apart in ("title", "gap", "side")


def scored(family):
    return one_table_a_game(family) and family.score in ("points", "total")


def plain_scores(family):
    return scored(family) and family.layout not in ("cell", "stacked")


def listed(family):
    return family.layout == "finals"


def add_column(rng, titled, headings, value):
    """A column before or after the players, with `value(table, row, index)` for each round."""
    heading, first = rng.choice(headings), rng.random() < 0.25
    for _, table in titled:
        cells = [heading * (row is table.head[-1]) for row in table.head]
        for index, rows in enumerate(table.rounds):
            cells += [value(table, rows[0], index), *[""] * (len(rows) - 1)]
        for row, cell in zip(table.rows, cells + [""] * len(table.foot), strict=True):
            row.insert(table.margin if first else len(row), cell)


def scores(table, row):
    return [row[column] for column in table.scores.values() if row[column] != ""]


@quirk("a column of drinks", lambda family: family.layout != "two tables", 2)
def drinks(rng, family, games, titled):
    headings = ["Pils", "Borrels", "Wijn", "Shots", "Koffie", "Snacks"]
    add_column(rng, titled, headings, lambda *_: rng.randint(0, 4))


@quirk("a column of stakes", lambda family: family.layout != "two tables", 1.5)
def stakes(rng, family, games, titled):
    step, grows = rng.choice([5, 10, 25]), rng.random() < 0.5
    headings = ["Spaarpot", "Kas", "Cent", "Kitty", "Bank"]
    add_column(
        rng, titled, headings, lambda _, __, n: step * (n + 1 if grows else rng.randint(1, 4))
    )


@quirk("a column of row sums", lambda family: plain_scores(family) or listed(family), 1.5)
def row_sums(rng, family, games, titled):
    headings = ["Samen", "Controle", "Check", "Alle", ""]
    add_column(rng, titled, headings, lambda table, row, _: sum(scores(table, row)))


@quirk("a column of highest scores", lambda family: plain_scores(family) or listed(family), 0.5)
def highest(rng, family, games, titled):
    headings = ["Hoogste", "Top", "Beste"]
    add_column(rng, titled, headings, lambda table, row, _: max(scores(table, row)))


@quirk(
    "a column of bids over or under", lambda f: one_table_a_game(f) and "bid" in f.roles, games=1
)
def over_or_under(rng, family, games, titled):
    def over(table, row, index):
        bids = [line["bid"] for (n, _), line in games[0].lines.items() if n == index + 1]
        return sum(bids) - games[0].hands[index]

    add_column(rng, titled, ["+/-", "Over", "Verschil"], over)


@quirk("a column of minutes", lambda family: family.layout in (*WIDE, *FINALS), 0.5)
def minutes(rng, family, games, titled):
    low, high = (45, 130) if family.layout in FINALS else (2, 12)
    add_column(rng, titled, ["Minuten", "Duur", "Mins"], lambda *_: rng.randint(low, high))


@quirk("a subtotal", lambda family: scored(family) and family.score == "points", 2)
def subtotal(rng, family, games, titled):
    caption = rng.choice(["", "", "Tussenstand", "Subtotal", "Pauze"])
    after = rng.choice([len(games[0].hands) // 2, rng.randint(2, 5)])
    for game, (_, table) in zip(games, titled, strict=True):
        sums = {player: game.total(player, after) for player in game.players}
        table.rounds.insert(after, [table.line(caption, sums)])


def add_row(rng, games, titled, captions, value):
    """A last row with `value(game, player)` for each player."""
    caption = rng.choice(captions)
    for game, (_, table) in zip(games, titled, strict=True):
        table.foot.append(table.line(caption, {p: value(game, p) for p in game.players}))


@quirk("a row of places", one_table_a_game, 2)
def places(rng, family, games, titled):
    def place(game, player):
        return 1 + sum(total > game.total(player) for total in game.totals().values())

    add_row(rng, games, titled, ["", "", "Plaats", "Rank", "Uitslag"], place)


@quirk("a row of made bids", one_table_a_game, 0.7)
def made_bids(rng, family, games, titled):
    def made(game, player):
        return sum(p == player and n["bid"] == n["tricks"] for (_, p), n in game.lines.items())

    add_row(rng, games, titled, ["", "Keer goed", "Exact"], made)


@quirk("a row of points behind the winner", scored, 0.7)
def behind(rng, family, games, titled):
    def gap(game, player):
        return game.total(player) - max(game.totals().values())

    add_row(rng, games, titled, ["", "Achter", "Te betalen"], gap)


@quirk("a row of averages", scored, 0.5)
def averages(rng, family, games, titled):
    def mean(game, player):
        return round(game.total(player) / len(game.hands), 1)

    add_row(rng, games, titled, ["Gem.", "Per ronde", "Avg"], mean)


@quirk("two games in a row", one_table_a_game, 2, games=2, apart="gap", final_row=False)
def in_a_row(rng, family, games, titled):
    titled[0][1].rounds += titled.pop()[1].rounds


@quirk("numbered final totals", listed, 1.5, apart="game")
def numbered(rng, family, games, titled):
    titled[0][1].head[0][0] = rng.choice(["Nr", "#", "", "Avond", "Keer"])


@quirk("a remark with numbers", lambda family: not family.turned, 1.5)
def remark(rng, family, games, titled):
    _, table = rng.choice(titled)
    name = games[0].players[0]
    row = rng.choice(
        [
            ["pauze om 21:30"],
            [f"{name} krijgt nog 5 euro"],
            ["pizza", rng.randint(20, 45)],
            ["record", name, rng.randint(120, 240)],
            ["inleg", 2, "pot", 2 * len(games[0].players)],
        ]
    )
    table.rounds.insert(rng.randint(1, len(table.rounds)), [row])


@quirk(
    "blanks for misses", lambda f: plain_scores(f) and f.score == "points", 1.5, rule="no-penalty"
)
def blanks(rng, family, games, titled):
    blank = rng.choice(["", "", "-", "x"])
    for _, table in titled:
        for (row,) in table.rounds:
            for column in table.scores.values():
                row[column] = blank if row[column] == 0 else row[column]


@quirk("the names again halfway", one_table_a_game, 0.7)
def names_again(rng, family, games, titled):
    for _, table in titled:
        table.rounds.insert(len(table.rounds) // 2, table.head)


@quirk("an empty line halfway", one_table_a_game, 0.7)
def empty_line(rng, family, games, titled):
    for _, table in titled:
        table.rounds.insert(len(table.rounds) // 2, [[]])


@quirk("a first row of zeros", lambda family: scored(family) and family.score == "total", 0.5)
def zeros(rng, family, games, titled):
    caption = rng.choice(["", "Start"])
    for game, (_, table) in zip(games, titled, strict=True):
        starters = [player for player in game.players if (1, player) in game.lines]
        table.rounds.insert(0, [table.line(caption, dict.fromkeys(starters, 0))])


@quirk("notes at the side", lambda family: one_table_a_game(family) and not family.turned, 0.7)
def notes(rng, family, games, titled):
    lines = [["inleg", 2], ["pot", 2 * len(games[0].players)], ["record", rng.randint(120, 240)]]
    for row, line in zip(titled[0][1].rows[1:], lines, strict=False):
        row += ["", *line]


@quirk("sums under final totals", listed)
def sums_below(rng, family, games, titled):
    table = titled[0][1]
    sums = {player: sum(game.total(player) or 0 for game in games) for player in table.scores}
    table.foot.append(table.line(rng.choice(["", "Totaal", "Seizoen"]), sums))


@quirk("a balance above final totals", listed, 0.5)
def balance(rng, family, games, titled):
    table = titled[0][1]
    carried = {player: rng.randint(600, 1500) for player in table.scores}
    table.rounds.insert(0, [table.line(rng.choice(["Vorig jaar", "Transport"]), carried)])
