"""The forms. Each is a `Screen`: it shows a game or a frame, and calls its methods."""
