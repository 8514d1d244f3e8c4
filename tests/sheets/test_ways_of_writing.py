"""One game as many people would write it down, and tables that are no game at all."""

import pytest

import boerenstats as bs

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

CARDS = [1, 2, 3, 4, 3, 2]
BIDS = {"Anna": [1, 0, 2, 1, 1, 0], "Bram": [0, 1, 0, 2, 2, 1], "Cas": [1, 1, 0, 0, 1, 0]}
TRICKS = {"Anna": [1, 1, 2, 1, 0, 0], "Bram": [0, 1, 1, 2, 2, 1], "Cas": [0, 0, 0, 1, 1, 1]}
POINTS = {
    "Anna": [12, -2, 14, 12, -2, 10],
    "Bram": [10, 12, -2, 14, 14, 12],
    "Cas": [-2, -2, 10, -2, 12, -2],
}
NAMES = list(BIDS)


def fields(at, name):
    bid, tricks = BIDS[name][at], TRICKS[name][at]
    return {
        "r": at + 1,
        "c": CARDS[at],
        "n": name,
        "b": bid,
        "t": tricks,
        "p": POINTS[name][at],
        "s": sum(POINTS[name][: at + 1]),
        "d": tricks - bid,
        "one": int(bid == tricks),
        "yes": "ja" if bid == tricks else "nee",
        "tick": "✓" if bid == tricks else "✗",
        "cross": "" if bid == tricks else "x",
        "dealer": NAMES[at % 3],
        "trump": ["harten", "♠", "Clubs", "geen", "ruiten", "hearts"][at],
        "seat": NAMES.index(name) + 1,
    }


def across(header, *rows, between=","):
    """A row for each round. The part of a row in <> is repeated for each player."""
    lines = [header]
    for at in range(len(CARDS)):
        for row in rows:
            before, each, after = row.replace(">", "<").split("<")
            cells = between.join(each.format(**fields(at, name)) for name in NAMES)
            lines.append((before + "{cells}" + after).format(cells=cells, **fields(at, "Anna")))
    return "\n".join(lines)


def down(header, *rows):
    """Rows for each player. The part of a row in <> is repeated for each round."""
    lines = [header]
    for name in NAMES:
        for row in rows:
            before, each, after = row.replace(">", "<").split("<")
            cells = ",".join(each.format(**fields(at, name)) for at in range(len(CARDS)))
            lines.append(
                (before + "{cells}" + after).format(
                    cells=cells, **fields(-1, name) | {"s": sum(POINTS[name])}
                )
            )
    return "\n".join(lines)


def long(header, row):
    return "\n".join([header, *(row.format(**fields(at, n)) for at in range(6) for n in NAMES)])


def beside(left, right):
    return "\n".join(f"{a},,{b}" for a, b in zip(left.split("\n"), right.split("\n"), strict=True))


BOTH = {
    "no margin": across("Anna,Bram,Cas", "<{b}/{t}>"),
    "no corner": across(",Anna,Bram,Cas", "{c},<{b}-{t}>"),
    "foreign corner": across("Turno,Anna,Bram,Cas", "{r},<{b} ({t})>"),
    "tricks first": across("Cards,Anna,Bram,Cas", "{c},<{t}/{b}>"),
    "with points": across("Cards,Anna,Bram,Cas", "{c},<{b}/{t} ({p})>"),
    "with totals": across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}={s}>"),
    "cell and total": across("Cards,Anna,,Bram,,Cas,", "{c},<{b}/{t},{s}>"),
    "letters": across(",Anna,,Bram,,Cas,\n,B,T,B,T,B,T", "{c},<{b},{t}>"),
    "names twice": across("Cards,Anna,Anna,Bram,Bram,Cas,Cas", "{c},<{b},{t}>"),
    "names in two runs": beside(
        across("Cards,Anna,Bram,Cas", "{c},<{b}>"), across("Anna,Bram,Cas", "<{t}>")
    ),
    "centred names": across("Cards,,Anna,,,Bram,,,Cas,", "{c},<{b},{t},{s}>"),
    "spacers": across("Cards,,Anna,,,Bram,,,Cas,", "{c},,<{b},{t},>"),
    "difference": across("Cards,Anna,,,,Bram,,,,Cas", "{c},<{b},{t},{d},{p}>"),
    "snake case": across(
        "rnd,Anna_bid,Anna_won,Bram_bid,Bram_won,Cas_bid,Cas_won", "{r},<{b},{t}>"
    ),
    "camel case": across("rnd,bidAnna,wonAnna,bidBram,wonBram,bidCas,wonCas", "{r},<{b},{t}>"),
    "brackets": across(
        "#,Anna (bod),Anna (slagen),Bram (bod),Bram (slagen),Cas (bod),Cas (slagen)",
        "{r},<{b},{t}>",
    ),
    "name and labels": across("Cards,Anna,tricks,Bram,tricks,Cas,tricks", "{c},<{b},{t}>"),
    "tricks for cards": across("Slagen,Anna,Bram,Cas", "{c},<{b}/{t}>"),
    "game for round": across("Spel,Anna,Bram,Cas", "{r},<{b}/{t}>"),
    "captions": across("Hand,Anna,Bram,Cas", "Round {r} ({c} cards),<{b}/{t}>"),
    "trump and dealer": across(
        "Ronde,Deler,Troef,Anna,Bram,Cas,Notities", "{r},{dealer},{trump},<{b}/{t}>,leuk"
    ),
    "margin at the right": across("Anna,Bram,Cas,Kaarten", "<{b}/{t}>,{c}"),
    "check columns": across("Cards,Anna,,Bram,,Cas,,Total bid,Klopt?", "{c},<{b},{t}>,{c},1"),
    "two bare rows": across("Cards,Anna,Bram,Cas", "{c},<{b}>", ",<{t}>"),
    "two rows, numbered twice": across("Round,Anna,Bram,Cas", "{r},<{b}>", "{r},<{t}>"),
    "two rows, no margin": across("Anna,Bram,Cas", "<{b}>", "<{t}>"),
    "captioned rows": across(
        ",Anna,Bram,Cas", "R{r} bid,<{b}>", "R{r} tricks,<{t}>", "R{r} total,<{s}>"
    ),
    "caption above": across(
        ",Anna,Bram,Cas", "Round {r},<>", "Bid,<{b}>", "Got,<{t}>", "Score,<{p}>"
    ),
    "labels only": across(",Anna,Bram,Cas", "bod,<{b}>", "slagen,<{t}>"),
    "total underneath": across(",Anna,,Bram,,Cas,", "{c},<{b},{t}>", ",<,{s}>"),
    "markdown": across(
        "```\n| Cards | Anna | Bram | Cas |\n|---|:--|---|---|",
        "| {c} | <{b}/{t}> |",
        between=" | ",
    )
    + "\n```",
    "spaces": across("Anna  Bram  Cas", "{c}  <{b}/{t}>", between="  "),
    "down": down("Naam,1,2,3,4,5,6,Totaal", "{n},<{b}/{t}>,{s}"),
    "down, paired": down(",1,,2,,3,,4,,3,,2,\nPlayer" + ",bid,tricks" * 6, "{n},<{b},{t}>"),
    "down, captioned": down(
        "Player," + ",".join(f"R{r} Bid,R{r} Tricks" for r in range(1, 7)), "{n},<{b},{t}>"
    ),
    "down, numbered labels": down(
        "name," + ",".join(f"bid_{r},won_{r}" for r in range(1, 7)), "{n},<{b},{t}>"
    ),
    "down, labelled rows": down(
        "Player,,1,2,3,4,5,6", "{n},bid,<{b}>", "{n},tricks,<{t}>", "{n},score,<{s}>"
    ),
    "down, name above": down(",1,2,3,4,5,6", "{n},<>", "bid,<{b}>", "tricks,<{t}>"),
    "down, bare rows": down(",1,2,3,4,3,2", "{n},<{b}>", ",<{t}>", ",<{p}>"),
    "tables under each other": across("Bids\nRound,Anna,Bram,Cas", "{r},<{b}>")
    + across("\n\nTricks\nRound,Anna,Bram,Cas", "{r},<{t}>"),
    "tables side by side": beside(
        across("Bod,Anna,Bram,Cas", "{r},<{b}>"), across("Slagen,Anna,Bram,Cas", "{r},<{t}>")
    ),
    "long, foreign": long("Giro,Carte,Giocatore,Chiamata,Prese", "{r},{c},{n},{b},{t}"),
    "long, German": long("Runde,Karten,Spieler,Stiche,Ansage", "{r},{c},{n},{t},{b}"),
    "long, French": long("Manche,Cartes,Joueur,Levées,Annonce", "{r},{c},{n},{t},{b}"),
    "French": across(",Anna,,Bram,,Cas,\nNombre de cartes" + ",Pari,Plis" * 3, "{c},<{b},{t}>"),
    "long, no header": long("", "{r},{n},{b},{t}"),
    "long, no rounds": long("who,bid,got", "{n},{b},{t}"),
    "long, hand is cards": long("hand,name,call,made", "{c},{n},{b},{t}"),
    "long, tricks is cards": long("round,tricks,player,bid,won", "{r},{c},{n},{b},{t}"),
    "long, one cell": long("round,player,bid/tricks", "{r},{n},{b}/{t}"),
    "long, ids": long(
        "id,game_id,player_id,playerName,roundNumber,tricksBid,tricksWon,bonus",
        "{r}{seat},7,{seat},{n},{r},{b},{t},0",
    ),
    "long, round once": across("Ronde,Speler,Bod,Slagen", "{r}<,{n},{b},{t}>", between="\n"),
    "long, rounds as titles": across(
        "", "Round {r}\nPlayer,Bid,Tricks\n<{n},{b},{t}>\n", between="\n"
    ),
    "long, with totals": long("round,player,bid,tricks,score", "{r},{n},{b},{t},{s}")
    + "\nTotal,Anna,,,44\nTotal,Bram,,,60",
    "names in the rows": across(
        "Round,Player 1,Bid 1,Tricks 1,Player 2,Bid 2,Tricks 2,Player 3,Bid 3,Tricks 3",
        "{r},<{n},{b},{t}>",
    ),
    "a row for each value": across(
        "round,player,type,value", "<{r},{n},bid,{b}\n{r},{n},tricks,{t}>", between="\n"
    ),
}
HITS = {
    "bid and total in one cell": across("Cards,Anna,Bram,Cas", "{c},<{b}/{s}>"),
    "total, then bid": across("Cards,Anna,Bram,Cas", "{c},<{s} ({b})>"),
    "bid and points": across("Round,Anna,,Bram,,Cas,", "{r},<{b},{p}>"),
    "tricks and points": across("Cards,Anna,,Bram,,Cas,", "{c},<{t},{p}>"),
    "name is the total": across("Cards,Anna bid,Anna,Bram bid,Bram,Cas bid,Cas", "{c},<{b},{s}>"),
    "ticks": across("Cards,Anna,,Bram,,Cas,", "{c},<{b}{tick},{s}>"),
    "crosses only": across("Cards,Anna,,,Bram,,,Cas,,", "{c},<{b},{cross},{p}>"),
    "ones and zeros": long("round,cards,player,bid,made,points", "{r},{c},{n},{b},{one},{p}"),
    "gehaald is yes or no": long("ronde,speler,bod,gehaald,stand", "{r},{n},{b},{yes},{s}"),
}
SCORES = {
    "standings underneath": across("Ronde,Anna,Bram,Cas", "{r},<{s}>")
    + "\n\nEindstand\n1,Bram,60\n2,Anna,44\n3,Cas,14",
    "standings beside": beside(
        across("Ronde,Anna,Bram,Cas", "{r},<{s}>"), "Speler,Totaal\nAnna,44\nBram,60\nCas,14\n\n\n"
    ),
    "long, with the final score": long("round,player,points,final score", "{r},{n},{p},{seat}0"),
    "points": across("Ronde,Anna,Bram,Cas", "{r},<{p}>"),
    "points, no margin": across("Anna,Bram,Cas", "<{p}>"),
    "points and bare sums": across("Anna,Bram,Cas", "<{p}>") + "\n44,60,14",
    "points and more rows": across("Ronde,Anna,Bram,Cas", "{r},<{p}>")
    + "\n,44,60,14\nPlaats,2,1,3\nGemiddelde,7.3,10,2.3",
    "totals from zero": across("Ronde,Anna,Bram,Cas\n0,0,0,0", "{r},<{s}>"),
    "totals after start": across(",Anna,Bram,Cas\nStart,0,0,0", "{r},<{s}>"),
    "totals, no margin": across("Anna,Bram,Cas", "<{s}>") + "\n\n44,60,14",
    "subtotals": across("Ronde,Anna,Bram,Cas", "{r},<{p}>").replace(
        "\n4,", "\nTussenstand,24,20,6\n4,"
    ),
    "points over totals": across("Ronde,Anna,Bram,Cas", "{r},<{p}>", ",<{s}>"),
    "points over totals, no margin": across("Anna,Bram,Cas", "<{p}>", "<{s}>"),
    "down, ranked": down("Rank,Player,R1,R2,R3,R4,R5,R6,Total", "{seat},{n},<{p}>,{s}"),
    "down, total first": down(
        "Player,Total,Round 1,Round 2,Round 3,Round 4,Round 5,Round 6", "{n},{s},<{p}>"
    ),
    "long, score is running": long("round,player,score", "{r},{n},{s}"),
    "long, total is the round's": long("round,player,total", "{r},{n},{p}"),
    "points table and totals table": across("Punten\nRonde,Anna,Bram,Cas", "{r},<{p}>")
    + across("\n\nStand\nRonde,Anna,Bram,Cas", "{r},<{s}>"),
}


# The first of the numbers that these sheets have beside their game.
UNUSED = {
    "difference": "D2",
    "check columns": "H2",
    "long, ids": "A2",
    "standings beside": "G2",
    "long, with the final score": "D2",
    "points and more rows": "B9",
    "down, ranked": "A2",
}


ASKED = {"standings underneath"}


def answer(layout):
    return "proposed" if layout in ASKED else None


def has_no_slip(sheet, layout):
    if layout in ASKED:
        return
    findings = bs.check(sheet)
    assert findings["cell"].tolist() == ([UNUSED[layout]] if layout in UNUSED else [])
    assert findings["message"].str.contains("not used").all()


def by_player(rounds, column):
    return rounds.groupby("player", sort=False)[column].agg(list).to_dict()


def test_names_over_the_middle_of_their_columns_are_asked_about():
    with pytest.raises(bs.UnsureSheetError):
        bs.read(BOTH["centred names"])


@pytest.mark.parametrize("layout", [name for name in BOTH if name != "centred names"])
def test_bids_and_tricks_are_read_from(layout):
    rounds = bs.read(BOTH[layout], layout=answer(layout))
    assert by_player(rounds, "bid") == BIDS
    assert by_player(rounds, "tricks") == TRICKS
    assert by_player(rounds, "points") == POINTS
    assert by_player(rounds, "cards")["Cas"] == CARDS
    assert rounds["finished"].all()
    has_no_slip(BOTH[layout], layout)


@pytest.mark.parametrize("layout", HITS)
def test_hits_and_points_are_read_from(layout):
    rounds = bs.read(HITS[layout])
    assert by_player(rounds, "points") == POINTS
    assert rounds["hit"].tolist() == (rounds["points"] > 0).tolist()
    assert set(rounds["scoring"]) == {str(bs.Scoring())}
    assert bs.check(HITS[layout]).empty


@pytest.mark.parametrize("layout", SCORES)
def test_points_alone_are_read_and_nothing_is_filled_in_from(layout):
    rounds = bs.read(SCORES[layout], layout=answer(layout))
    assert by_player(rounds, "points") == POINTS
    assert rounds[["bid", "tricks", "hit", "scoring"]].isna().all(axis=None)
    has_no_slip(SCORES[layout], layout)


def test_the_trump_and_the_dealer_are_read():
    rounds = bs.read(BOTH["trump and dealer"])
    assert by_player(rounds, "trump")["Anna"] == [
        "hearts",
        "spades",
        "clubs",
        "none",
        "diamonds",
        "hearts",
    ]
    assert rounds[rounds["dealer"]]["player"].tolist() == NAMES * 2


ONE = across("Cards,Anna,Bram,Cas", "{c},<{b}/{t}>")
OTHER = across("Cards,Els,Daan,Anna", "{c},<{b}/{t}>")
BODY = ONE.partition("\n")[2]


@pytest.mark.parametrize(
    "sheet",
    [
        f"{ONE}\n{OTHER}",
        beside(ONE, OTHER),
        f"{ONE}\n\n{BODY}",
        f"{ONE}\nTotal,44,60,14\n{BODY}\nTotal,44,60,14",
        across("Game,Round,Anna,Bram,Cas", "1,{r},<{p}>") + across("", "2,{r},<{p}>"),
        across("Datum,Anna,Bram,Cas", "2020-01-13,<{s}>") + across("", "2020-01-14,<{s}>"),
        across("Round,Anna,Bram,Cas", "{r},<{s}>") + across("", "{r},<{s}>"),
        long("round,player,points", "{r},{n},{p}") + long("", "{r},{n},{p}"),
        long("date,game,round,player,points", "2020-01-13,1,{r},{n},{p}")
        + long("", "2020-01-14,1,{r},{n},{p}"),
        down(",1,2,3,4,5,6", "{n},<{s}>") + down("\n\n,1,2,3,4,5,6", "{n},<{s}>"),
    ],
)
def test_two_games_in_one_table_are_told_apart(sheet):
    games = bs.read(sheet).groupby("game", sort=False)
    assert [list(by_player(game, "points").values()) for _, game in games] == [
        list(POINTS.values())
    ] * 2


def test_a_header_that_is_repeated_halfway_starts_no_new_game():
    sheet = across("Round,Anna,Bram,Cas", "{r},<{s}>").replace("\n4,", "\nRound,Anna,Bram,Cas\n4,")
    rounds = bs.read(sheet)
    assert rounds["game"].nunique() == 1
    assert by_player(rounds, "points") == POINTS


@pytest.mark.parametrize(
    "table",
    [
        "id,height,weight\n1,180,75\n2,165,58\n3,172,81\n4,190,88",
        "Month,Sales,Costs\nJan,120,80\nFeb,135,90\nMar,150,95",
        ",x,y,z\n1,3,4,5\n2,5,12,13\n3,8,15,17\n4,7,24,25",
        "Player,Games,Wins,Points\nAnna,12,4,830\nBram,12,5,910\nCas,11,3,700",
        "Rank,Name,Score\n1,Anna,94\n2,Bram,70\n3,Cas,66",
        "file,player,rounds,hits,total\na,Anna,12,7,84\na,Bram,12,7,91\nb,Anna,12,9,99\nb,Bram,12,6,82",
        "name,age,city\nAnna,34,Utrecht\nBram,41,Delft",
        "year,country,medals,athletes\n2016,NL,19,242\n2016,BE,6,108\n2020,NL,36,278\n2020,BE,7,121",
        "item,price,amount\nmilk,1.09,2\neggs,2.49,12\nmilk,1.15,1\neggs,2.59,6",
        "Dear all,\nsee you on Friday, at 8, with 2 decks.\n",
        "a,b,c\n" + "\n".join(f"{7 * n},{n},{n + 1}" for n in range(1, 20)),
        "1,2,3\n4,5,6\n7,8,9",
        "Round,Anna,Bram\n1,,\n2,,",
        across("Cards,Anna,Bram,Cas", "{c},<{b}>"),
        across("Cards,Anna,Bram,Cas", "{c},<{t}>"),
    ],
)
def test_what_is_no_score_sheet_is_refused(table):
    with pytest.raises(bs.SheetError):
        bs.read(table)


@pytest.mark.parametrize(
    "name", ["Won", "Nat", "Pot", "Dag", "Bet", "Nan", "Gem", "NA", "=1+1", "-Bob", "B", "Player 2"]
)
def test_a_name_that_is_also_a_word_is_a_player(name):
    for cell in ("{b}/{t}", "{p}", "{s}"):
        rounds = bs.read(across(f"Cards,Anna,{name},Cas", f"{{c}},<{cell}>"))
        assert by_player(rounds, "points")[name] == POINTS["Bram"]
