"""A matrix as the parts of `Tables` that never change, which all its searches share."""

from array import array
from collections.abc import Iterable
from itertools import accumulate, chain
from operator import add, sub
from struct import pack

from trisolve.engine.cover.feasibility import fewest_copies, required_area
from trisolve.engine.cover.kernel.tables import BLOCK, CLASH_WIDTH, NEVER
from trisolve.engine.cover.matrix import Matrix
from trisolve.geometry.grid import neighbours


def array_of(words: Iterable[int]) -> "array[int]":
    """`struct` converts numbers several times faster than `array` does."""
    listed = words if isinstance(words, list | tuple) else list(words)
    return array("q", pack(f"{len(listed)}q", *listed))


class Layout:
    """The blanks are copies of one more piece here, so that no more cells are left bare than can be."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.cells, self.options = cells, options = len(matrix.cells), len(matrix.placements)
        self.stock, piece_of, fewest = list(matrix.stock), list(matrix.piece_of), fewest_copies(matrix)
        if blanks := len(matrix.blank_at):
            piece_of[-blanks:] = [len(self.stock)] * blanks
            self.stock.append(max(1, cells - required_area(matrix)))
            fewest.append(0)
        rows, marks, self.items = _rows(matrix, piece_of, len(self.stock))
        self.open = [*range(cells), *(cells + piece for piece, copies in enumerate(fewest) if copies)]
        terms: list[list[tuple[int, int]]] = [[] for _ in rows] if matrix.sums else []
        for number, rule in enumerate(matrix.sums):
            for option, weight in rule.weights.items():
                terms[option].append((number, weight))
        starts, first_cells = list(accumulate(map(len, rows), initial=0)), [row[0] for row in rows]
        # Copies of a piece are alike, so a branch on one would find each solution many times.
        piece_bias = [cells + piece + NEVER // 2 * (copies > 1) for piece, copies in enumerate(self.stock)]
        sides = [
            matrix.cell_number.get(side, self.items) for cell in matrix.cells for side in neighbours(cell)
        ]
        arrays: dict[str, Iterable[int]] = {
            "order": sorted(range(options), key=first_cells.__getitem__),
            "row": starts,
            "marks": map(add, starts, marks),
            "entries": chain.from_iterable(rows),
            "piece": piece_of,
            "stock": self.stock,
            "spare": map(sub, self.stock, fewest),
            "notches": [*matrix.notches, 0],
            "neighbours": sides,
            "bias": [*range(cells), *piece_bias],
            "terms": accumulate(map(len, terms), initial=0),
            "term_sum": (number for own in terms for number, _ in own),
            "term_weight": (weight for own in terms for _, weight in own),
            "low": (rule.low for rule in matrix.sums),
            "high": (rule.high for rule in matrix.sums),
        }
        self.fields: dict[str, int | array[int]] = {
            "cells": cells,
            "pieces": len(self.stock),
            "items": self.items,
            "options": options,
            "sums": len(matrix.sums),
            "overhead": 16 + (64 + 64 * sum(map(len, terms)) // max(options, 1)) * bool(terms),
        }
        for name, words in arrays.items():
            matrix.deadline.tick("Laying out the search")
            self.fields[name] = array_of(words)

    def arena_size(self) -> int:
        """Each frame is under half as wide as the last, and no option is among the choices of two depths."""
        width = self.options // 64 + BLOCK
        frames = 2 * (65 + self.items) * width + 2 * (self.items + BLOCK) * width.bit_length()
        return (
            frames + 128 * min(width, CLASH_WIDTH) ** 2 + (self.cells + 66) * (width + BLOCK) + self.options
        )


def _rows(matrix: Matrix, piece_of: list[int], pieces: int) -> tuple[list[tuple[int, ...]], list[int], int]:
    """The items of each option, how many of them come before its marks, and the number of items."""
    cells = len(matrix.cells)
    items = cells + pieces
    piece_items = [*((item,) for item in range(cells, items)), ()]
    rows = list(map(add, matrix.cells_of, map(piece_items.__getitem__, piece_of)))
    unmarked = list(map(len, rows))
    for values in matrix.options_marking.values():
        matrix.deadline.tick("Laying out the search")
        if len(values) > 1:
            for mark, options in enumerate(values.values(), items + 1):
                for option in options:
                    rows[option] += (items, mark)
            items += 1 + len(values)
    return rows, unmarked, items
