"""Suggesting layouts. A proposal may be wrong: `verify` is the only judge.

`wide` and `long` find the tables of a grid, `roles` says what their numbers may be, and `variants`
suggests what to change in a layout that has been read.
"""
