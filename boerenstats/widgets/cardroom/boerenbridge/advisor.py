"""The bid advisor as a form: pick your cards and the turned one, and read what to bid."""

from collections.abc import Callable
from functools import cache, partial
from itertools import count, takewhile

import pandas as pd
from markupsafe import Markup

from boerenstats.play.boerenbridge.advisor import advise, best_bid
from boerenstats.play.boerenbridge.deal import read_hand
from boerenstats.play.boerenbridge.practice import KIND
from boerenstats.play.cards import Card, deck
from boerenstats.scoring.points import PRESETS
from boerenstats.scoring.rules import FEWEST_PLAYERS, MOST_DECKS, MOST_PLAYERS
from boerenstats.widgets.cardroom.table import RoomForm, table_stylesheet
from boerenstats.widgets.screen import Fields, Place, action, typed_number

_CHART = (4.2, 3.4)  # inches; it fits a phone
_KEPT = ("table", "bids", "no_trump", "turning")  # through a reload, with the cards


class Advisor(RoomForm):
    """A card picker, the facts of the table, and `advise` on them."""

    _kind = KIND
    _css = table_stylesheet()
    _hand: tuple[Card, ...]
    _turned: Card | None

    def __init__(self, *, language: str | None = None) -> None:
        super().__init__(language=language)
        self._table: Fields = {"players": 4, "scoring": "standard", "hook": False, "decks": 1}
        self._new_hand()
        self._show()

    def _draw_page(self) -> Markup:
        question = {"turned": self._turned, "bids": tuple(self._bids), **self._table}
        chart = verdict = None
        if self._hand and (self._turned or self._no_trump):
            advice, key = cache(partial(advise, self._hand, **question)), (self._hand, question)
            verdict = self._host.later("verdict", key, partial(self._verdict, advice))
            chart = self._host.later("advice", key, partial(self._chart, advice))
        return self._render(
            "advisor.html",
            verdict=verdict,
            form=question,
            held=self._hand,
            no_trump=self._no_trump,
            turning=self._turning,
            chart=chart,
            deck=deck(),
            table_sizes=range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
            scorings=PRESETS,
            most_decks=MOST_DECKS,
        )

    def _place(self) -> Place:
        cards = {"hand": list(map(str, self._hand)), "turned": self._turned and str(self._turned)}
        return cards | {name: getattr(self, f"_{name}") for name in _KEPT}

    def _return_to(self, place: Place) -> None:
        self._hand = tuple(map(Card.parse, place["hand"]))
        self._turned = place["turned"] and Card.parse(place["turned"])
        for name in _KEPT:
            setattr(self, f"_{name}", place[name])

    def _verdict(self, advice: Callable[[], pd.DataFrame]) -> Markup:
        """The answer in one line, which a phone keeps in view under the picker."""
        return self._render("verdict.html", advice=advice(), best=best_bid(advice()))

    def _chart(self, advice: Callable[[], pd.DataFrame]) -> Markup:
        from boerenstats.plots import advice as advice_chart
        from boerenstats.plots.picture import svg

        chart = svg(partial(advice_chart, advice(), language=self._words.language), size=_CHART)
        return Markup(chart)

    @action
    def _new_hand(self) -> None:
        self._hand = ()
        self._turned = None
        self._bids: list[int] = []
        self._no_trump, self._turning = False, True

    @action
    def _pick(self, card: str) -> None:
        """Turn a card, or add it to the hand. A card that has run out goes back instead."""
        picked = Card.parse(card)
        copies = self._hand.count(picked) + (picked == self._turned)
        if self._turning:
            if picked != self._turned and copies >= self._table["decks"]:
                self._put_back(card)
            self._turned, self._no_trump, self._turning = picked, False, False
        elif copies < self._table["decks"]:
            self._hand = read_hand([*self._hand, picked])
        elif picked in self._hand:
            self._hand = tuple(held for held in self._hand if held != picked)
        else:
            self._turned, self._turning = None, True

    @action
    def _put_back(self, card: str) -> None:
        hand, picked = list(self._hand), Card.parse(card)
        if picked in hand:
            hand.remove(picked)
        self._hand = tuple(hand)

    @action
    def _aim(self, turning: bool) -> None:
        self._turning = turning

    @action
    def _without_trump(self) -> None:
        self._turned, self._no_trump, self._turning = None, True, False

    @action
    def _change(self) -> None:
        fields = self._host.fields
        self._table = {
            "players": int(fields["players"]),
            "scoring": fields["scoring"],
            "hook": fields["hook"],
            "decks": int(fields["decks"]),
        }
        typed = (typed_number(fields.get(f"bid_{seat}", "")) for seat in count())
        bids = takewhile(lambda bid: bid is not None, typed)
        self._bids = list(bids)[: self._table["players"] - 1]
