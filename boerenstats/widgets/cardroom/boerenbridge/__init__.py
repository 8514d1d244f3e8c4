"""Boerenbridge against bots, and the bid advisor."""
