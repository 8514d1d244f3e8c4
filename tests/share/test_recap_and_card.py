import itertools
import struct
import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import boerenstats as bs
from boerenstats.share import poster
from boerenstats.share.game_story import story_of_game
from boerenstats.share.picture import picture_bytes
from boerenstats.share.player_card import card_figure
from boerenstats.share.story_picture import story_figure
from boerenstats.text import Words
from tests.playing import HOSTILE, play_out, table_of
from tests.real import real
from tests.stats.clubs import sheet, simulate, weekly_club


def recap_of(rounds, language="en", history=None, **options):
    options = {"initials": False, "words": Words(language)} | options
    return story_figure(story_of_game(rounds, history, **options))


def texts_in(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def drawn_texts(figure):
    """Each text that is really drawn, with its box."""
    drawn, draw = [], Text.draw

    def noting(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn.append((text.get_text(), Text.get_window_extent(text, renderer)))
        draw(text, renderer)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Text, "draw", noting)
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()
    return drawn


def assert_legible(figure):
    texts = drawn_texts(figure)
    page = figure.bbox.padded(1)
    assert [
        t for t, box in texts if not (page.contains(*box.min) and page.contains(*box.max))
    ] == []
    pairs = itertools.combinations(texts, 2)
    assert [
        (a, b) for (a, one), (b, other) in pairs if one.padded(-1).overlaps(other.padded(-1))
    ] == []


def all_level(names):
    game = bs.Game(names, bs.Rules(schedule=[1, 1]))
    while game.upcoming:
        game.record([1] * len(names), [0] * len(names), force=True)
    return game


HARD_GAMES = {
    "six hostile": lambda: play_out(bs.Game(HOSTILE, label=HOSTILE[4] * 2, date="2025-09-30")),
    "ten tied below zero": lambda: all_level([f"{HOSTILE[4][:-1]}{n}" for n in range(10)]),
}


@pytest.mark.parametrize("game", HARD_GAMES)
def test_no_label_of_a_recap_overlaps_or_is_cut_off(game):
    assert_legible(recap_of(HARD_GAMES[game]().rounds, "nl"))  # Dutch has the longer sentences


def test_no_label_of_a_card_overlaps_or_is_cut_off():
    rounds = simulate([0.5] * 2, 3, table=2, hands=[1, 2]).replace({"P0": HOSTILE[4]})
    assert_legible(card_figure(rounds, HOSTILE[4], Words("nl")))


@pytest.mark.slow
def test_recaps_of_the_real_club_neither_overlap_nor_are_cut_off():
    rounds = weekly_club(real("games/weekly-club.csv"))
    for game in rounds["game"].unique()[::3]:
        assert_legible(recap_of(rounds, "nl", game=game))


def test_a_png_is_phone_wide_and_gets_a_palette_if_it_would_be_large():
    noise = np.random.default_rng(0).random((200, 500, 3))
    band = poster.chart(lambda ax: ax.imshow(noise, interpolation="bilinear"), 170)
    png = picture_bytes(lambda: poster.poster([band]), "png")
    assert (struct.unpack(">I", png[16:20]), len(png) < 400_000) == ((1080,), True)


def test_the_name_of_the_file_gives_its_format():
    game = bs.Game(["Anna", "Bram"])
    game.record_totals([2, 1])
    assert b"<svg" in bs.share.recap(game, "a.SVG").read_bytes()


def comeback():
    game = bs.Game(
        ["Anna", "Bram"], bs.Rules(schedule=[5, 1, 1, 2]), date="2025-03-01", label="Bram 40"
    )
    for bids, tricks in ([5, 2], [5, 0]), ([0, 0], [1, 0]), ([1, 1], [0, 1]), ([1, 2], [0, 2]):
        game.record(bids, tricks)
    return game  # Anna 20, 18, 16, 14; Bram -4, 6, 18, 32


def test_the_highlights_are_true():
    assert bs.share.summary(comeback().rounds).splitlines() == [
        "Boerenbridge · 1 March 2025 · Bram 40",
        "Bram wins, with 32 points after 4 rounds.",
        "1. Bram 32",
        "2. Anna 14",
        "It turned in round 3, when Bram took the lead for good.",
        "Bram won from 24 points behind after round 1.",
        "Bram made 3 bids in a row.",
        "Bram won by 18 points.",
    ]
    assert "1 maart 2025" in bs.share.summary(comeback().rounds, language="nl")


def test_a_record_is_held_against_earlier_games_only():
    small = bs.Game(["Anna", "Bram"], bs.Rules(schedule=[1]), date="2025-01-01")
    small.record([1, 1], [1, 0])
    both = pd.concat([small.rounds, comeback().rounds])
    assert "New record! Best game: Bram finished on 32 points." in bs.share.summary(both)
    assert "record" not in bs.share.summary(small.rounds, history=both)


def test_a_run_of_wins_is_told_under_tonights_spelling():
    games = [
        sheet(f"g{day}", date=f"2025-01-0{day}", **{name: [1], "Bram": [0]})
        for day, name in enumerate(["anna", "anna", "Anna"], start=1)
    ]
    assert "Anna won 3 games in a row" in bs.share.summary(pd.concat(games))
    assert ": A won 3 games in a row" in bs.share.summary(pd.concat(games), initials=True)


def test_an_unfinished_game_has_no_winner():
    game = comeback()
    game.abandon()
    text = bs.share.summary(game.rounds)
    assert "Not finished" in text
    assert "wins" not in text and "won" not in text


def test_initials_leave_no_name_behind():
    texts = " ".join(text for text in texts_in(recap_of(comeback().rounds, initials=True)))
    assert "B wins" in texts
    assert "Bram" not in texts and "Anna" not in texts
    card = bs.share.player_card(comeback(), "bram", "card.svg", initials=True).read_text("utf-8")
    assert "Bram" not in card and "Anna" not in card


def test_a_card_shows_the_players_own_figures():
    texts = texts_in(card_figure(comeback().rounds, "Bram", Words("en")))
    assert {"75%", "of 4 bids", "Best game: Bram finished on 32 points."} <= set(texts)


@pytest.mark.slow
def test_the_recaps_of_real_games_show_their_known_totals_and_hits():
    for file, known in pd.read_csv(real("games/expected.csv")).groupby("file"):
        with warnings.catch_warnings(action="ignore"):
            texts = [text for text, _ in drawn_texts(recap_of(bs.read(real(f"games/{file}"))))]
        for line in known.itertuples():
            hits = [] if pd.isna(line.hits) else [f"{line.hits:.0f}/{line.rounds}"]
            after = texts.index(line.player) + 1
            assert texts[after : after + len(hits) + 1] == [
                *hits,
                str(line.total).replace("-", "−"),
            ]


@pytest.mark.parametrize(
    ("share", "cause"),
    [
        (lambda: bs.share.recap(table_of(2).rounds, "a.png"), "nothing to share"),
        (lambda: bs.share.recap(comeback().rounds, "a.jpg"), "must end in one of .png, .svg, .pdf"),
        (lambda: bs.share.player_card(comeback().rounds, "Cas", "a.png"), "Cas is in none"),
        (lambda: bs.share.report(comeback().rounds, "club.db"), "must end in one of .html"),
    ],
)
def test_what_cannot_be_shared_is_refused_and_nothing_is_written(share, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        share()
    assert list(tmp_path.iterdir()) == []


def test_a_round_is_a_highlight_only_for_points_won_or_lost():
    game = bs.Game(["Anna", "Bram"], bs.Rules("no-penalty", [2]))
    game.record([0, 0], [1, 1])
    assert "scored" not in bs.share.summary(game.rounds)


def test_a_card_counts_the_bids_under_every_spelling_and_without_a_hit_column():
    games = [bs.Game([name, "Bram"], bs.Rules(schedule=[1])) for name in ("Anna", "ANNA")]
    for game in games:
        game.record([1, 1], [1, 0])
    rounds = pd.concat([game.rounds for game in games]).assign(hit=None)
    texts = texts_in(card_figure(rounds, "Anna", Words("en")))
    assert texts[texts.index("bid 1") :][:3] == ["bid 1", "100%", "2 of 2"]
