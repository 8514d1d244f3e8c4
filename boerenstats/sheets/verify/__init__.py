"""The only judge of a reading.

`fit` holds one game against its arithmetic, `trying` reads by a proposal and weighs the result, and
`doubts` says whether that confirms it.
"""
