"""The compiled search.

tables    the problem and the state of a search, as flat arrays
walk      the search, with `frames`, `prune`, `fold` and `bits`; only `build` imports these, and numba
native    keeps the machine code that `build` makes, and loads it
driver    runs it in short slices, on one thread or several
"""
