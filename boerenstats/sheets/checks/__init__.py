"""Takes what was read, and gives a `Finding` for each slip and for what was not used."""
