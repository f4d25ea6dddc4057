"""The largest input that is accepted. Anything past these is refused before it is built."""

MAX_BYTES = 1024 * 1024
MAX_CELLS = 2_400
MAX_PIECES = 500
MAX_COUNT = 100_000
MAX_NESTING = 40

COUNT_MEMORY = 2_048  # MB, unless the user gives another figure
