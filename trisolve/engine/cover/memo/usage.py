"""What a position must remember besides its open cells, packed into the low bits of an `int`.

counter   a field that falls by one for each option placed from some set. Only a limited piece has one
flag      a bit that stays set until an option is placed that some symmetry carries onto no option
"""

from collections.abc import Sequence
from typing import NamedTuple

from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import Matrix


def limited_pieces(matrix: Matrix) -> list[int]:
    """The pieces of which a cover of the board could use too many copies, or too few."""

    def could_run_out(piece: int) -> bool:
        sizes = (len(matrix.cells_of[option]) for option in matrix.options_using[piece])
        return (matrix.stock[piece] + 1) * min(sizes, default=len(matrix.cells) + 1) <= len(matrix.cells)

    return [piece for piece in range(len(matrix.pieces)) if matrix.least[piece] or could_run_out(piece)]


class _Limit(NamedTuple):
    """A counter's place, and the range in which it must end."""

    shift: int
    low: int
    high: int


class Usage:
    """Tells at the end whether a cover keeps to the stock, and which of its images do.

    For each option, `needs` has the bit that is set while its piece is in stock, `spends` is what it takes
    from the counters, and `clears` has the flags that it clears.
    """

    def __init__(self, folding: Folding) -> None:
        self._matrix = matrix = folding.matrix
        self._exact = folding.exact
        self._limited = limited_pieces(matrix)
        self._top = 1 << (len(matrix.cells) + 1).bit_length()  # no counter can fall by as much
        self._counters: dict[tuple[int, ...], tuple[int, int]] = {}
        self._flags: dict[tuple[int, ...], int] = {}
        self.bits = self.start = 0
        self.needs, self.spends, self.clears = ([0] * len(matrix.placements) for _ in range(3))
        self._own = self._limits(matrix.piece_of)
        for piece, limit in zip(self._limited, self._own, strict=True):
            for option in matrix.options_using[piece]:
                self.needs[option] = self._top << limit.shift
        self._images = [
            (self._flag(image), self._limits([matrix.piece_of[to] if to >= 0 else -1 for to in image]))
            for image in folding.images[folding.exact :]
        ]

    def is_solution(self, usage: int) -> bool:
        return self._within(usage, self._own)

    def solved_images(self, usage: int) -> int:
        """How many symmetries, with the identity, carry a solution with this usage onto a solution."""
        others = sum(usage & flag == flag and self._within(usage, limits) for flag, limits in self._images)
        return 1 + self._exact + others

    def _within(self, usage: int, limits: list[_Limit]) -> bool:
        return all(low <= usage >> shift & 2 * self._top - 1 <= high for shift, low, high in limits)

    def _limits(self, piece_of: Sequence[int]) -> list[_Limit]:
        """Limits on the options that count as each piece. The same set of options has the same counter."""
        matrix, limits = self._matrix, []
        using: dict[int, list[int]] = {piece: [] for piece in self._limited}
        for option, piece in enumerate(piece_of):
            if piece in using:
                using[piece].append(option)
        for piece, options in using.items():
            matrix.deadline.tick("Laying out the count")
            shift, full = self._counter(tuple(options), matrix.stock[piece])
            limits.append(_Limit(shift, full - matrix.stock[piece], full - matrix.least[piece]))
        return limits

    def _counter(self, options: tuple[int, ...], copies: int) -> tuple[int, int]:
        """Its place and its first value. Its top bit falls as the last copy is placed."""
        if options not in self._counters:
            self._counters[options] = self.bits, self._top + copies - 1
            self.start |= self._top + copies - 1 << self.bits
            for option in options:
                self.spends[option] += 1 << self.bits
            self.bits += self._top.bit_length()
        return self._counters[options]

    def _flag(self, image: Sequence[int]) -> int:
        lost = tuple(option for option, to in enumerate(image) if to < 0)
        if lost not in self._flags:
            self._flags[lost] = flag = 1 << self.bits
            self.start |= flag
            for option in lost:
                self.clears[option] |= flag
            self.bits += 1
        return self._flags[lost]
