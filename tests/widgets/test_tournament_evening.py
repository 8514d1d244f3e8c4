"""A whole tournament in Chromium: three phones and a scoreboard."""

import random
from collections import Counter

import pytest
from playwright.sync_api import expect

import boerenstats as bs
from tests.browser import LAPTOP, REACTION, fits, key, open_page, tap
from tests.serving import served

NAMES = "Anna Bram Cas Daan Els Femke Gijs Hanna Ivo Joost Kiki Lotte Maas Noor"
BY_PLACE = [10, 7, 5, 3, 2]


def play(phone, rng):
    """One round of one card. Gives each player's bid and tricks, in bidding order."""
    phone.locator(".bs-keys").wait_for()
    players = phone.locator(".bs-name .bs-clip").all_inner_texts()
    bids, taker = {player: rng.randint(0, 1) for player in players}, rng.choice(players)
    for bid in bids.values():
        key(phone, bid)
    for player in players:
        key(phone, int(player == taker))
    return {player: (bids[player], int(player == taker)) for player in players}


def totals_of(game):
    totals = Counter()
    for played in game:
        for player, (bid, tricks) in played.items():
            totals[player] += 10 + 2 * tricks if bid == tricks else -2
    return totals


def sums_of(games):
    """Each player's points, wins and totals, added up."""
    sums = {}
    for totals in map(totals_of, games):
        order = sorted(totals.values(), reverse=True)
        for player, total in totals.items():
            shared = [
                points for points, other in zip(BY_PLACE, order, strict=False) if other == total
            ]
            more = sum(shared) / len(shared), total == order[0], total
            sums[player] = tuple(map(sum, zip(sums.get(player, (0, 0, 0)), more, strict=True)))
    return sums


def set_up(page):
    tap(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Kerst")
    page.get_by_label("Players, one on each line").fill(NAMES.replace(" ", "\n"))
    page.get_by_label("Make the last session a final").check()
    page.locator("summary", has_text="Scheme").click()
    page.get_by_label("Scheme").select_option("places")
    page.get_by_text("House rules").click()
    page.locator("[data-with*=listed]").click()
    page.locator("[name=hands]").fill("1, 1")
    tap(page, "Make the seating")


def correct(phone, games):
    """The best who is not in the final had made a bid of the first session after all."""
    sums = sums_of(games)
    table, number, player = next(
        (table, number, player)
        for player in sorted(sums, key=sums.get, reverse=True)[5:]
        for table, game in enumerate(games[:3], 1)
        for number, played in enumerate(game, 1)
        if len(set(played.get(player, ()))) == 2
    )
    _, tricks = games[table - 1][number - 1][player]
    games[table - 1][number - 1][player] = tricks, tricks
    tap(phone, "To the tournament")
    phone.locator("summary", has_text="All sessions").click()
    tap(phone, f"Open: Session 1, table {table}")
    tap(phone, "Sheet")
    expect(phone.locator("[data-slot][aria-busy=true]")).to_have_count(0)
    phone.wait_for_timeout(REACTION * 1000)  # a tap just after a chart has moved things is dropped
    phone.locator(f"[data-do=correct][data-with*='{number}']").first.click()
    phone.get_by_label(f"Bid of {player}", exact=True).select_option(str(tricks))
    tap(phone, "Save")
    expect(phone.get_by_role("button", name="Save", exact=True)).to_have_count(0)
    return player


@pytest.mark.browser
@pytest.mark.slow
def test_fourteen_players_play_two_sessions_and_a_final(browser):
    rng = random.Random(3)
    with served() as server:
        address = server.address
        board = open_page(browser, f"{address}&tab=compete", viewport=LAPTOP, wait=".bs-compete")
        set_up(board)
        tap(board, "Scoreboard")
        link = f"{address}&tab=compete&competition={bs.Club().competition('Kerst').id}&table="
        phones = [open_page(browser, f"{link}{table}", wait=".bs-keys") for table in (1, 2, 3)]

        games = [[play(phone, rng)] for phone in phones]
        expect(board.locator(".bs-one-table .bs-state")).to_have_text(["round 2/2"] * 3)
        phones[1].reload()
        for game, phone in zip(games, phones, strict=True):
            game.append(play(phone, rng))
        expect(board.locator("h2")).to_have_text("Kerst · Session 2 of 3")

        tap(phones[0], "To the tournament")
        tap(phones[0], "Seating")
        phones[0].get_by_text("Someone goes home").click()
        phones[0].get_by_label("Who", exact=True).select_option("Noor")
        tap(phones[0], "Someone goes home: From session 2")
        tap(phones[0], "Back")
        expect(board.locator(".bs-chair")).to_have_count(13)
        for phone in phones:
            tap(phone, "Open: Session 2, table 1" if phone is phones[0] else "On to session 2")
            games.append([play(phone, rng), play(phone, rng)])
            assert fits(phone)
        expect(board.locator("h2")).to_have_text("Kerst · Final")

        before, player = sums_of(games), correct(phones[2], games)
        sums = sums_of(games)
        assert sums[player] > before[player]

        best = sorted(set(sums) - {"Noor"}, key=sums.get, reverse=True)
        assert sums[best[4]] > sums[best[5]], "a lot would decide"
        for finalist in best[:5]:
            expect(board.locator(".bs-one-table")).to_contain_text(finalist)
        tap(phones[0], "On to the final")
        final = totals_of([play(phones[0], rng), play(phones[0], rng)])
        assert set(final) == set(best[:5])

        def merit(player):
            return player in final, final.get(player, 0), sums[player]

        order = sorted(sorted(sums), key=merit, reverse=True)
        expect(board.locator(".bs-ranks .bs-clip")).to_have_text(order)
        expect(board.locator("h2")).to_contain_text(f"{order[0]} is the champion")
        shown = board.locator(".bs-ranks .bs-points").all_inner_texts()[5:]
        assert list(map(float, shown)) == pytest.approx([sums[p][0] for p in order[5:]], abs=0.051)
        assert board.evaluate("document.documentElement.scrollHeight <= innerHeight")
    points = bs.Club().competition("Kerst").standings["points"].to_dict()
    assert points == pytest.approx({player: line[0] for player, line in sums.items()})
