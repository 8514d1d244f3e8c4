"""Taking sheets and other clubs into a club."""
