"""The only judge of a reading: `fit` holds a game against its arithmetic, `verdict` decides."""
