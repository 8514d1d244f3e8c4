"""Takes a `Grid`, and gives each `Table` in it: players, rounds, and their numbers as written.

A layout is a function from a grid to tables, and the first whose tables hold a game wins. The table
that `write` saves needs no guessing, so `tidy` is tried before these and gives a frame at once.
`stated` replaces them where the user says what is what, and `totals` goes first where it is sure.
"""

from boerenstats.sheets.layouts import long, wide

LAYOUTS = (long.tables_in, wide.players_across, wide.players_down)
