"""Orders in which to cross a board. The shorter the frontier, the fewer positions there are."""

from collections.abc import Sequence

from trisolve.geometry.grid import SYMMETRIES, Cell

GROWTH = 1.7  # a guess at how many times more positions each further edge of frontier brings
LONGEST = 1_000  # edges of frontier, past which the guess would overflow
DEPTH = 4  # cells behind each edge of frontier, at which it has half of its variety


def directions(cells: Sequence[Cell]) -> list[list[int]]:
    """The numbers of the cells by rows and by columns, with the board lying each of its twelve ways."""
    found = []
    for symmetry in SYMMETRIES:
        by_rows = [symmetry.cell(cell) for cell in cells]
        by_columns = [(col, row) for row, col in by_rows]
        found += [sorted(range(len(cells)), key=places.__getitem__) for places in (by_rows, by_columns)]
    return found


def narrowest(orders: list[list[int]], neighbours: dict[int, set[int]]) -> list[int]:
    """The order that promises the fewest positions."""

    def positions(order: list[int]) -> float:
        passed: set[int] = set()
        frontier, total = 0, 0.0
        for cell in order:
            frontier += len(neighbours[cell]) - 2 * len(neighbours[cell] & passed)
            passed.add(cell)
            # A frontier near the start can take few forms, so it pays to begin at the wide end.
            variety = len(passed) / (len(passed) + DEPTH * frontier)
            total += GROWTH ** min(frontier * variety, LONGEST)
        return total

    return min(orders, key=positions)
