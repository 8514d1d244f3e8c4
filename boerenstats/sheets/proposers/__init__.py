"""Suggesting layouts. A proposal may be wrong: `verify` is the only judge.

`wide` and `long` find the tables of a grid, and `roles` says what their numbers may be.
"""
