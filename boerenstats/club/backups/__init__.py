"""How nothing is lost: each computer keeps a copy of the club, and takes in the others'.

`items` cuts a club into parts that change one at a time, and `versions` knows which of two is the
later. `exchange` carries them from one database to another, and `keeper` says when.
"""
