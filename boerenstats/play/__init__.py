"""The cards themselves: Boerenbridge, the duel and Pusoy Dos."""
