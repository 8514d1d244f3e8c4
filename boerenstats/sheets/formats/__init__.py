"""Takes bytes and gives a `Grid` for each tab; takes a rounds frame and gives bytes."""
