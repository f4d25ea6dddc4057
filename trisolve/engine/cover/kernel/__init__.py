"""The compiled search.

tables    the problem and the state of a search, as flat arrays, which `layout` fills in
search    the search, with `position`, `frames`, `prune`, `fold` and `bits`; only `build` imports these
native    keeps the machine code that `build` makes with numba, and loads it
driver    owns a search's memory, and runs it in short slices, on one thread or several
runs      counting, listing, and finding one solution
"""
