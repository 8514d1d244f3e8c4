"""Takes a `Table` of drafts, and gives a `Game` for each, with all that follows from its numbers.

In order: `column_roles`, `played_rounds`, `scoring_rule`, `complete_game`.
"""
