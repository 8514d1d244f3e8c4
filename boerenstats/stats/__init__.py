"""Answers to the table's questions. Each takes a rounds frame and gives a tidy table."""

from boerenstats.stats.bidding import accuracy

__all__ = ["accuracy"]
