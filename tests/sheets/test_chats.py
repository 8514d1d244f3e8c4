"""Results in a chat: pasted, shared by us, or exported from WhatsApp."""

import datetime as dt
import random

import pandas as pd
import pytest

import boerenstats as bs
from boerenstats.sheets.formats import chat
from tests.real import real
from tests.sheets.inventing import as_csv, invent, ordinary, quirky

pytestmark = pytest.mark.filterwarnings("ignore::boerenstats.SheetWarning")

PHONES = {
    "Android, Dutch": "{0:%d-%m-%Y %H:%M} - {1}: ",
    "Android, British": "{0:%d/%m/%Y, %H:%M} - {1}: ",
    "Android, American": "{0.month}/{0.day}/{0:%y, %I:%M}\u202fPM - {1}: ",
    "Android, German": "{0:%d.%m.%y, %H:%M} - {1}: ",
    "Android, French": "{0:%d/%m/%Y à %H:%M} - {1}: ",
    "Android, Swedish": "{0:%Y-%m-%d %H:%M} - {1}: ",
    "iPhone, Dutch": "[{0:%d-%m-%Y, %H:%M:%S}] {1}: ",
    "iPhone, older": "[{0:%d-%m-%y %H:%M:%S}] {1}: ",
    "iPhone, American": "\u200e[{0.month}/{0.day}/{0:%y, %I:%M:%S}\u202fPM] ~\u202f{1}: ",
    "desktop": "[{0:%H:%M, %d-%m-%Y}] {1}: ",
}
TALK = [
    "Ik ben er om 20 uur",
    "Volgende keer 2 potjes",
    "Kerkstraat 112\nKamer 3",
    "Bier 48\nChips 3\nCola 2",
    "Wie kan wanneer?\nVrijdag 27\nZaterdag 28",
    "Hoe laat?\nNoor 20\nTeun 21",
    "Noor 20:30\nTeun 21.15",
    "Nog te betalen:\nNoor 35\nTeun 12",
    "Noor 35 euro\nTeun 30 euro",
    "Noor €35, Teun €30",
    "Tussenstand:\nNoor 40\nTeun 31\nMila 8",
    "Na 5 rondes\nNoor 40\nTeun 31",
    "Totaal dit jaar\nNoor 410\nTeun 380",
    "Na ronde 5: Noor 40, Teun 31",
    "Klassement\n1. Noor 840\n2. Teun 731",
    "Noor 96 punten, niet normaal",
    "Gefeliciteerd Noor 60!",
    "Noor is 61 en Teun wordt 65",
    "Noor 06-12345678\nTeun 06 87654321",
    "Noor 1961\nTeun 1958",
    "Ajax 2 - PSV 1",
    "1 2 3 4 hoedje van papier",
    "<Media weggelaten>",
]
SPELLINGS = [
    lambda totals: "\n".join(f"{p} {n}" for p, n in totals),
    lambda totals: "Uitslag van vanavond:\n" + "\n".join(f"{p}: {n}" for p, n in totals),
    lambda totals: "\n".join(f"{at}. {p} - {n} punten" for at, (p, n) in enumerate(totals, 1)),
    lambda totals: "Eindstand: " + ", ".join(f"{p} {n}" for p, n in totals) + ". Was gezellig!",
    lambda totals: "Eindstand " + " ".join(f"{p} {n}" for p, n in totals),
    lambda totals: " en ".join(f"{p} {n}" for p, n in totals) + " <Dit bericht is bewerkt>",
    lambda totals: "\n".join(f"🏅 *{p}* {n} 🎉" for p, n in totals) + "\n\nTot over 2 weken",
    lambda totals: "\n".join(f"- {p} = {n} (3 keer nat)" for p, n in totals),
]
NAMES = ["Noor", "Teun", "Mila", "Oma Riet", "Jan-Willem", "Zoë", "Piet B.", "Els van Dam"]


def games(source):
    """The date and the totals of each game."""
    rounds = bs.read(source)
    assert set(rounds["round"]) == {0}
    return [
        (None if pd.isna(day := rows["date"].iloc[0]) else day.date(), totals(rows))
        for _, rows in rounds.groupby("game", sort=False)
    ]


def totals(rounds):
    return rounds.groupby("player")["total"].last().to_dict()


@pytest.mark.parametrize("phone", PHONES)
def test_an_export_gives_each_result_and_none_of_the_talk(phone):
    rng, stamp, lines, played = random.Random(phone), PHONES[phone].format, [], []
    for week, spelling in enumerate(SPELLINGS):
        sent = dt.datetime(2025, 1, 3, 23, 14) + dt.timedelta(weeks=week)
        result = {name: rng.randint(-20, 140) for name in rng.sample(NAMES, rng.randint(4, 6))}
        messages = [*TALK, spelling(result.items())]
        rng.shuffle(messages)
        lines += [stamp(sent, rng.choice(NAMES)) + message for message in messages]
        played.append((sent.date(), result))
    assert games("\n".join(lines).replace("\n", "\r\n")) == played


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_pasted_lines_are_a_game_with_the_date_of_their_title(spelling):
    result = {"Anna": 96, "Oma Riet": 74, "Cas": -4}
    text = spelling(result.items())
    assert games(f"{text}\n") == [(None, result)]
    assert games(f"Kaartavond 14 maart 2025\n{text}") == [(dt.date(2025, 3, 14), result)]


def test_a_blank_line_a_title_or_a_name_that_returns_starts_a_game():
    text = "14-03-2025\nA 96\nB 74\n\nA 50\nC 60\nSpel 3\nD 30\nE 40\nD 44\nE 55\n"
    text += "21-03-2025: A 1, B 99"
    assert [(day.day, sum(result.values())) for day, result in games(text)] == [
        (14, 170),
        (14, 110),
        (14, 70),
        (14, 99),
        (21, 100),
    ]
    assert not bs.read(text)["game"].str.fullmatch(r"\d+|result.*").any()


def test_a_title_dates_a_result_that_was_sent_later_but_not_one_that_was_sent_before():
    start = "17-01-2026 09:00 - Noor: "
    text = f"{start}Van 16 januari 2026\nNoor 76\nEvi 68\n{start}Tot 23-01-2026!\nNoor 30\nEvi 90"
    assert [day.day for day, _ in games(text)] == [16, 17]


def test_the_dates_of_the_talk_settle_day_and_month_and_else_they_stay_as_written():
    result = "1/2/26, 23:14 - Noor: Noor 76\nEvi 68\n"
    assert chat.grid_of(result).rows[1][1] == "1/2/26"
    assert games(result + "1/13/26, 10:00 - Evi: hoi")[0][0] == dt.date(2026, 1, 2)
    assert games(result + "13/2/26, 10:00 - Evi: hoi")[0][0] == dt.date(2026, 2, 1)


def test_a_result_that_is_sent_again_or_corrected_counts_once():
    sent = [f"16-01-2026 23:14 - Noor: Noor 76\nEvi 68\nFien {n}\n" for n in (60, 60, 62)]
    assert [result for _, result in games("".join(sent))] == [{"Noor": 76, "Evi": 68, "Fien": 62}]


def test_a_remark_after_a_total_loses_no_player():
    text = "16-01-2026 23:14 - Evi: Noor 76\nEvi 68 na 3 missers\nFien 60\nMorgen 2 potjes"
    assert totals(bs.read(text, layout="proposed")) == {"Noor": 76, "Evi": 68, "Fien": 60}


@pytest.mark.parametrize(
    "text",
    [
        "Uitslag\nOma 96\nPiet 104 gewonnen!\nLies 58",
        "Uitslag\nOma 96\nLies 58\nDad won with 104",
        "Uitslag\nOma 96\nPiet 104\nLies 58+10",
        "16-01-2026 23:14 - Oma: Boodschappen\nPiet 30\nOma 45",
    ],
)
def test_a_line_that_is_not_understood_is_a_question(text):
    with pytest.raises(bs.UnsureSheetError) as asked:
        bs.read(text)
    assert bs.read(text, layout=asked.value.layout).equals(bs.read(text, layout="proposed"))


@pytest.mark.parametrize("total", ["min 8", "8-", "-8"])
def test_a_minus_may_be_a_word_or_stand_behind(total):
    text = f"Uitslag\nOma 96\nLies {total}\nKees 77"
    assert games(text) == [(None, {"Oma": 96, "Lies": -8, "Kees": 77})]


@pytest.mark.parametrize(
    ("line", "more"), [("Cas-4", {"Cas": -4}), ("oma riet 50", {"oma riet": 50}), ("Cas ziek", {})]
)
def test_a_line_that_is_typed_otherwise_splits_no_result(line, more):
    text = f"March 14\nAnna 96\nBram 74\n{line}\nDirk 50\nEls 40"
    assert games(text) == [(None, {"Anna": 96, "Bram": 74, "Dirk": 50, "Els": 40} | more)]


def test_dashes_between_all_names_and_totals_are_no_minus():
    assert games("Anna-96\nBram-74") == [(None, {"Anna": 96, "Bram": 74})]


def test_players_need_not_be_named_as_the_phone_names_them():
    text = "16-01-2026 23:14 - +31 6 12345678: Noor 76\nEvi 68\nFien 60\n"
    assert totals(bs.read(text, layout="proposed")) == {"Noor": 76, "Evi": 68, "Fien": 60}


def test_a_chat_of_talk_alone_is_refused_as_that():
    text = "\n".join(f"16-01-2026 19:02 - Noor: {talk}" for talk in TALK)
    with pytest.raises(bs.SheetError, match="This chat holds no result"):
        bs.read(text)


def evening(*results):
    played = [bs.Game(list(result), date="2025-03-07", label="Spel 1: thuis") for result in results]
    for game, result in zip(played, results, strict=True):
        game.record_totals(result)
    return pd.concat([game.rounds for game in played])


RESULTS = [
    {"Anna": 1020, "Speler 2": -4, "de buurman": 7},
    {"Anna": 12, "Speler 2": 12, "de buurman": 12, "Zoë": 3},
    {"Anna": 20, "Zoë": 18},
]


@pytest.mark.parametrize(("language", "start"), [("en", ""), ("nl", "14-03-2025 09:00 - Teun: ")])
@pytest.mark.parametrize("results", [RESULTS[:1], RESULTS[1:2], RESULTS[2:], RESULTS])
def test_our_own_summary_reads_back(language, results, start):
    text = start + bs.share.summary(evening(*results), language=language)
    assert games(text) == [(dt.date(2025, 3, 7), result) for result in results]


@pytest.mark.parametrize("language", ["en", "nl"])
def test_summaries_with_records_read_back_and_one_of_an_unfinished_game_does_not(language):
    rounds = bs.sample()
    played = [rounds[rounds["game"] == game] for game in rounds["game"].unique()[:3]]
    stopped = played[2].query("round < 8").assign(finished=False)
    texts = [bs.share.summary(game, language=language) for game in (*played[:2], stopped)]
    assert [result for _, result in games("\n".join(texts))] == list(map(totals, played[:2]))


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_no_sheet_is_taken_for_a_chat(separator):
    for seed in range(100):
        for rows in (ordinary(seed).rows, quirky(seed).rows, invent(seed)[3]):
            assert chat.grid_of(as_csv(rows, separator).decode()) is None, seed


def test_rounds_in_a_chat_are_not_taken_for_games():
    assert chat.grid_of("Ronde 1\nAnna 12\nBram -2\nRonde 2\nAnna 10\nBram -4") is None


def test_the_chat_that_was_refused():
    expected = pd.read_csv(real("games/unsure/expected.csv")).query("file == 'chat.txt'")
    results = [totals(rows) for _, rows in expected.groupby("game")]
    days = [dt.date(2026, 1, 16), dt.date(2026, 1, 23)]
    rounds = bs.read(real("games/unsure/chat.txt"))
    assert {day.date(): totals(rows) for day, rows in rounds.groupby("date")} == dict(
        zip(days, results, strict=True)
    )
    assert set(rounds["round"]) == {0}


def test_a_date_that_nothing_settles_is_asked_about_and_the_proposal_reads():
    text = "1/2/2026, 23:14 - Noor: Noor 76\nEvi 68\n"
    with pytest.raises(bs.UnsureSheetError, match="1/2/2026") as asked:
        bs.read(text)
    rounds = bs.read(text, layout=asked.value.layout | {"dayfirst": False})
    assert (rounds["date"][0], totals(rounds)) == (
        pd.Timestamp("2026-01-02"),
        {"Noor": 76, "Evi": 68},
    )


@pytest.mark.parametrize(
    ("lines", "games"),
    [
        ("Anna 96/Bram 74/Cas 60/Beers 7", [4]),
        ("Ik 96/Bram 74/Cas 60", [2]),
        ("Anna wint met 96!/Bram 74/Cas 60", [2]),
        ("Anna 96/Bram 74//Cas 60", [3]),
        ("Anna 96//Bram 74//Cas 60", [3]),
        ("Anna 96/Bram 74/Cas 60//Daan 55/Els 41/Fien 80", [3, 3]),
    ],
)
def test_a_line_that_may_not_belong_to_a_result_is_a_question(lines, games):
    chat = "Uitslag\n" + lines.replace("/", "\n")
    with pytest.raises(bs.UnsureSheetError):
        bs.read(chat)
    assert bs.read(chat, layout="proposed").groupby("game", sort=False).size().tolist() == games


@pytest.mark.parametrize(
    "lines", ["Ik 96/Oma 96/Cas 60", "Anna en Oma 96/Cas 60", "96 Anna/96 Oma/60 Cas"]
)
def test_a_result_may_have_its_sender_a_tie_or_the_totals_first(lines):
    chat = "16-01-2026 23:14 - Anna: Uitslag\n" + lines.replace("/", "\n")
    assert games(chat) == [(dt.date(2026, 1, 16), {"Anna": 96, "Oma": 96, "Cas": 60})]
