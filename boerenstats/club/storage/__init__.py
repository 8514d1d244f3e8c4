"""Games, players and competitions as rows of the club file's tables."""
