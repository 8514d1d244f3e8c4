"""The forms, each a `Screen`, and in `notebook.py` the widgets that show them in a notebook."""
