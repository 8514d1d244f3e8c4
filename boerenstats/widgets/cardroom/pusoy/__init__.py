"""Pusoy Dos against bots."""
