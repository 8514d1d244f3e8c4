"""Seasons and tournaments as values: schemes, seating and sessions."""
