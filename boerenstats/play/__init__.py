"""The cards themselves: Boerenbridge, the duel and Pusoy Dos.

>>> deal = bs.play.Deal.shuffled(players=4, cards=5, seed=1)
>>> while deal.turn is not None:
...     deal = deal.after(bs.play.bot("beginner")(deal.view(deal.turn)))
>>> sum(deal.tricks)
5
"""

from boerenstats.play import duel, pusoy
from boerenstats.play.boerenbridge.advisor import advise, advise_view
from boerenstats.play.boerenbridge.bots import bot
from boerenstats.play.boerenbridge.coach import review
from boerenstats.play.boerenbridge.deal import Deal
from boerenstats.play.boerenbridge.match import Match
from boerenstats.play.boerenbridge.position import View
from boerenstats.play.boerenbridge.simulate import simulate
from boerenstats.play.cards import Card
from boerenstats.play.history import delete, game, games, rounds

__all__ = [
    "Card",
    "Deal",
    "Match",
    "View",
    "advise",
    "advise_view",
    "bot",
    "delete",
    "duel",
    "game",
    "games",
    "pusoy",
    "review",
    "rounds",
    "simulate",
]
