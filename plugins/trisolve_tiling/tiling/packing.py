"""Random packings, which give the generator boards that are sure to have a solution."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from trisolve.plugin import Cell, Piece, Rng, Shape, is_up, neighbours, orientations

Packing = list[tuple[int, Shape]]  # each piece's place in the pool, and its cells


class Packer:
    """Counts its `steps`, by which the generator knows when to give up."""

    def __init__(self, flip: bool, rng: Rng) -> None:
        self.flip, self.rng, self.steps = flip, rng, 0
        self.exhausted = False
        """Whether the last `fill` tried everything."""

    def fill(self, cells: Collection[Cell], pool: Sequence[Piece], limit: int) -> Packing | None:
        """Cover the cells with some of the pool, in at most `limit` steps."""
        # Cells are bits, column by column, so that a piece is moved by a shift.
        top, left = min(row for row, _ in cells), min(col for _, col in cells)
        tallest = max(len(piece.cells) for piece in pool)
        stride = 8 * ((max(row for row, _ in cells) - top + tallest) // 8 + 1)
        cell_at = {(col - left) * stride + row - top: (row, col) for row, col in cells}
        board, ups = (
            sum(1 << bit for bit in cell_at),
            sum(is_up(cell) << bit for bit, cell in cell_at.items()),
        )
        ways = [
            self.rng.shuffled(
                (1 << place, bits)
                for place, piece in enumerate(pool)
                for bits in _masks(piece.cells, self.flip, up, stride)
            )
            for up in (False, True)
        ]
        fills_one_cell = any(len(piece.cells) == 1 for piece in pool)

        def leaves_no_lone_cell(free: int) -> bool:
            up = free & ups
            beside = free << stride | free >> stride | up << 1 | (free ^ up) >> 1
            return fills_one_cell or free & beside == free

        @cache
        def ways_from(first: int) -> list[tuple[int, int]]:
            outside = ~(board >> first)
            inside = [(piece, bits << first) for piece, bits in ways[ups >> first & 1] if not bits & outside]
            return [way for way in inside if leaves_no_lone_cell(board ^ way[1])]

        def moves(free: int, used: int) -> Iterator[tuple[int, int, int]]:
            taken = board ^ free
            for piece, bits in ways_from((free & -free).bit_length() - 1):
                if not (piece & used or bits & taken) and leaves_no_lone_cell(free ^ bits):
                    yield free ^ bits, used | piece, piece

        path = [(board, 0, 0)]
        stack, end = [moves(board, 0)], self.steps + limit
        while stack and self.steps < end:
            self.steps += 1
            if (state := next(stack[-1], None)) is None:
                del stack[-1], path[-1]
                continue
            path.append(state)
            if not state[0]:
                return [
                    (
                        piece.bit_length() - 1,
                        tuple(c for bit, c in cell_at.items() if (before ^ free) >> bit & 1),
                    )
                    for (before, _, _), (free, _, piece) in pairwise(path)
                ]
            stack.append(moves(*state[:2]))
        self.exhausted = not stack
        return None

    def huddle(self, pool: Sequence[Piece], places: Sequence[int]) -> Packing:
        """Put pieces together one by one, each as snugly as a few tries can manage."""
        packing = [(places[0], self.rng.choice(orientations(pool[places[0]].cells, self.flip)))]
        taken = set(packing[0][1])
        for place in places[1:]:
            rim = sorted({side for cell in taken for side in neighbours(cell)} - taken)
            best: tuple[int, Shape] = (0, ())
            for _ in range(60):
                shape = self.rng.choice(orientations(pool[place].cells, self.flip))
                (row, col), (to_row, to_col) = self.rng.choice(shape), self.rng.choice(rim)
                to_col += (row + col + to_row + to_col) % 2
                cells = tuple([(r + to_row - row, c + to_col - col) for r, c in shape])
                if taken.isdisjoint(cells):
                    best = max(
                        best, (sum(side in taken for cell in cells for side in neighbours(cell)), cells)
                    )
            self.steps += 40
            if best[0]:
                packing.append((place, best[1]))
                taken.update(best[1])
        return packing


@lru_cache(maxsize=2048)
def _masks(shape: Shape, flip: bool, up: bool, stride: int) -> list[int]:
    """The ways that a shape lies with its first cell, by columns, pointing up or down. That cell is bit 0."""
    masks = []
    for cells in orientations(shape, flip):
        left, top = min((col, row) for row, col in cells)
        if is_up((top, left)) == up:
            masks.append(sum(1 << (col - left) * stride + row - top for row, col in cells))
    return masks
