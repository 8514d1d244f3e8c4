"""Boerenbridge card by card: the rules, the bots and the advisor."""
