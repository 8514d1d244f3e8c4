"""Takes the text of a cell, and gives what it says: numbers, a date, a caption, a role or a name.

Every other step reads cells through this one, which knows nothing of files, layouts or games.
"""
