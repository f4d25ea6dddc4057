"""What the kernel works on: flat arrays of 64-bit words.

item     a column of the matrix: the cells, then the pieces, then the points and their marks
open     the items still to be covered: cells, and pieces of which another copy is needed
share    the part of the whole tree that lies under a position, if all choices were equal
task     a part of the tree that one thread takes
"""

from typing import NamedTuple, Protocol

BLOCK = 4  # words that are handled at once
CLASH_WIDTH = 64  # the widest frame that has a table of clashes, which grows with its square
NEVER = 1 << 62
ARENA_FULL = -1  # what the kernel returns in place of its steps, rather than write past the arena
WHOLE = 1 << 60


class Words(Protocol):
    """A pointer."""

    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, word: int, /) -> None: ...


class Tables(NamedTuple):
    # The problem.
    cells: int
    pieces: int
    items: int
    options: int
    sums: int
    overhead: int  # the steps of placing an option, counted in items
    order: Words  # the options, in the order of their first cells
    row: Words  # where each option's entries start
    marks: Words  # where its marks start
    entries: Words  # an option's cells, its piece, and then two items for each mark: the point's and its own
    piece: Words
    stock: Words
    spare: Words  # the copies of each piece that a solution may leave unused
    notches: Words  # of each piece
    neighbours: Words  # three for each cell
    bias: Words  # what is added to each item's count of options, with its own number in the low bits
    terms: Words  # where each option's terms start
    term_sum: Words
    term_weight: Words
    low: Words
    high: Words
    # Its `Folding`.
    symmetries: int
    exact: int
    images: Words
    pivot_count: int
    pivots: Words
    # The job.
    keeps: int  # whether solutions are written down
    room: int
    arena_size: int
    task_share: int
    tickets: Words  # how many tasks are taken, for all threads
    # Single numbers that change.
    depth: Words
    random: Words  # the state of a random source, or 0 to take choices in order
    noise: Words  # the most that chance adds to a choice's promise
    retreat: Words  # a depth to give up and go back to
    tasks: Words
    ticket: Words
    solutions: Words
    distinct: Words
    written: Words
    # For each depth. The first four are places in the arena, where `next` to `end` are the choices left.
    frame: Words
    live: Words
    next: Words
    end: Words
    width: Words
    item: Words
    chosen: Words
    share: Words
    open_items: Words
    symmetric: Words  # the exact symmetries that keep every chosen option, as a bitset
    # For each sum.
    total: Words
    least: Words
    most: Words
    last_cell: Words
    lightest: Words
    heaviest: Words
    # The rest of the state.
    open: Words
    place_of: Words  # in `open`
    tight: Words
    left: Words
    spent: Words
    flags: Words
    found: Words  # for each solution, its length and its options
    arena: Words
