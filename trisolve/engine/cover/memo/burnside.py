"""The numbers of solutions and of distinct ones, by Burnside's lemma.

Where pieces may not be flipped or turned, or the stock is lopsided, only some of a solution's images are
solutions. Let k symmetries carry it onto a solution, and f of them onto itself. Then its family has k / f
members, so the number of families is the sum of f / k over all solutions. That is the sum, over the
symmetries, of 1 / k for each solution that the symmetry keeps. With k constant this is the usual lemma.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from math import ceil

from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.memo.orders import directions, narrowest
from trisolve.engine.cover.memo.sweep import Board, Sweep, Tile
from trisolve.engine.cover.memo.usage import Usage
from trisolve.engine.cover.progress import Subtotal
from trisolve.geometry.grid import neighbours


def count(folding: Folding, subtotal: Subtotal, memory: int) -> Generator[None, None, None]:
    """Fill in the subtotal, with a pause every few milliseconds. The problem has no marks or sums."""
    matrix, usage = folding.matrix, Usage(folding)
    orders = directions(matrix.cells)
    propagates = all(
        len(cells) > 2 for cells in matrix.cells_of[: len(matrix.cells_of) - len(matrix.blank_at)]
    )
    families = Fraction(0)
    for mapping, image, alike in _symmetries(folding):
        orbit_of = [min(_orbit(cell, mapping)) for cell in range(len(matrix.cells))]
        board = _quotient(matrix, usage, orbit_of, image)
        folded = [list(dict.fromkeys(map(orbit_of.__getitem__, order))) for order in orders]
        order = narrowest(folded, board.neighbours)
        ends = yield from Sweep(board, order, usage, propagates, memory).run()
        kept = {end: ways for end, ways in ends.items() if usage.is_solution(end)}
        families += alike * sum(Fraction(ways, usage.solved_images(end)) for end, ways in kept.items())
        # The identity comes first, and no other symmetry keeps more.
        subtotal.solutions, subtotal.distinct = max(subtotal.solutions, sum(kept.values())), ceil(families)
        if not subtotal.solutions:
            return


def _symmetries(folding: Folding) -> Iterator[tuple[Sequence[int], Sequence[int], int]]:
    """One symmetry's images of the cells and of the options, and how many symmetries keep as much as it.

    Those are its conjugates by the exact symmetries, and their inverses.
    """
    identity = tuple(range(len(folding.matrix.cells)))
    yield identity, range(len(folding.matrix.placements)), 1
    image_of = dict(zip(folding.mappings, folding.images, strict=True))
    exact = [(mapping, _inverse(mapping)) for mapping in (identity, *folding.mappings[: folding.exact])]

    def least_alike(mapping: tuple[int, ...]) -> tuple[int, ...]:
        both = mapping, _inverse(mapping)
        return min(tuple([to[one[cell]] for cell in back]) for to, back in exact for one in both)

    for mapping, alike in Counter(map(least_alike, folding.mappings)).items():
        yield mapping, image_of[mapping], alike


def _quotient(matrix: Matrix, usage: Usage, orbit_of: list[int], image: Sequence[int]) -> Board:
    """The board whose covers are those that a symmetry keeps. Its cells and its tiles are whole orbits."""
    board = Board({orbit: [] for orbit in orbit_of}, {orbit: set() for orbit in orbit_of})
    for cell, orbit in zip(matrix.cells, orbit_of, strict=True):
        sides = (matrix.cell_number[side] for side in neighbours(cell) if side in matrix.cell_number)
        board.neighbours[orbit] |= set(map(orbit_of.__getitem__, sides)) - {orbit}
    for option in range(len(image)):
        if not option & 1023:
            matrix.deadline.tick("Laying out the count")
        options = _orbit(option, image)
        if min(options) != option:  # it is listed under another, or its orbit leaves the options
            continue
        cells = [cell for member in options for cell in matrix.cells_of[member]]
        if len(set(cells)) < len(cells):
            continue
        needs = spends = clears = 0
        for member in options:
            needs |= usage.needs[member]
            spends += usage.spends[member]
            clears |= usage.clears[member]
        tile = Tile(tuple(set(map(orbit_of.__getitem__, cells))), needs, spends, clears)
        for orbit in tile.cells:
            board.tiles_at[orbit].append(tile)
    return board


def _orbit(start: int, image: Sequence[int]) -> list[int]:
    """Where repeating a symmetry leads, until it is back at the start. It ends in -1 if it gets nowhere."""
    orbit = [start]
    while orbit[-1] >= 0 and image[orbit[-1]] != start:
        orbit.append(image[orbit[-1]])
    return orbit


def _inverse(mapping: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(range(len(mapping)), key=mapping.__getitem__))
