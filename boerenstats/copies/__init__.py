"""When two copies are one game, and how they differ."""
