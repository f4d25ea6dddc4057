"""What counting cells alone tells: by area, and by the cells that point up and down."""

from dataclasses import dataclass

from trisolve.base.text import plural
from trisolve.engine.cover.matrix import Matrix
from trisolve.geometry.grid import Cell, cell_name, is_up, parts


@dataclass
class Score:
    """The solutions found so far, and an estimate of the share of the search that is done."""

    solutions: int = 0
    distinct: int = 0
    done: float | None = None

    def add(self, weight: int) -> bool:
        """Count a solution that stands for `weight` of them, if it stands for any."""
        self.solutions += weight
        self.distinct += weight > 0
        return weight > 0

    def __str__(self) -> str:
        return f"Found {plural(self.solutions, 'solution')}"


def objection(matrix: Matrix) -> str:
    """Why there can be no solution, if a tally shows it."""
    sorts, cells = _sorts(matrix), len(matrix.cells)
    area = sum(max(map(sum, kinds)) * copies for kinds, copies in sorts)
    if area < cells:
        fitting = "" if all(map(bool, matrix.options_using)) else " that fit"
        have = f"the pieces{fitting} have an area of {plural(area, 'cell')}"
        return f"{have}, and the board has {cells:,} to cover"
    groups = parts(matrix.cells)
    board = "the board" + (f" in {len(groups):,} parts" if len(groups) > 1 else "")  # it may be a typing slip
    if len(groups) == 1 or _spans_parts(matrix, groups):
        groups = []
    reachable = _Reachable(matrix, sorts)
    for group in [list(matrix.cells), *groups]:
        where = board if len(group) == cells else f"the part of the board at {cell_name(group[0])}"
        ups = sum(map(is_up, group))
        downs = len(group) - ups
        if not reachable.has_area(len(group)):
            return f"no choice of the pieces has the area of {where}, which is {plural(len(group), 'cell')}"
        if not reachable.has(ups, downs):
            return (
                f"{where} has {plural(ups, 'cell')} pointing up and {downs:,} pointing down, "
                "and the pieces cannot match that parity however they are turned"
            )
    for cell, options in zip(matrix.cells, matrix.options_at, strict=True):
        if not options:
            return f"no piece can cover the cell {cell_name(cell)}"
    return ""


def needed_pieces(matrix: Matrix) -> list[int]:
    """The pieces of which every copy must be used, since the area falls short without one."""
    if -1 in matrix.piece_of:
        return []
    sizes = [
        max(map(len, map(matrix.cells_of.__getitem__, options)), default=0)
        for options in matrix.options_using
    ]
    spare = sum(size * copies for size, copies in zip(sizes, matrix.stock, strict=True)) - len(matrix.cells)
    return [piece for piece, size in enumerate(sizes) if size > max(spare, 0)]


_Sorts = list[tuple[set[tuple[int, int]], int]]


def _sorts(matrix: Matrix) -> _Sorts:
    """For each piece that fits, the numbers of up and down cells that it can cover, and its copies."""
    up = [int(is_up(cell)) for cell in matrix.cells].__getitem__
    free = [option for option, piece in enumerate(matrix.piece_of) if piece < 0]
    sorts = []
    for options, copies in zip([*matrix.options_using, free], [*matrix.stock, len(free)], strict=True):
        matrix.deadline.tick("Counting cells")
        kinds = {(sum(map(up, cells)), len(cells)) for cells in map(matrix.cells_of.__getitem__, options)}
        if kinds:
            sorts.append(({(ups, size - ups) for ups, size in kinds}, copies))
    return sorts


def _spans_parts(matrix: Matrix, groups: list[list[Cell]]) -> bool:
    """A plugin's placement need not be in one piece."""
    part = {matrix.cell_number[cell]: number for number, group in enumerate(groups) for cell in group}
    return any(len(set(map(part.__getitem__, cells))) > 1 for cells in matrix.cells_of)


class _Reachable:
    """The numbers of up and down cells that some choice of the pieces covers, as one bitset."""

    def __init__(self, matrix: Matrix, sorts: _Sorts) -> None:
        ups = sum(map(is_up, matrix.cells))
        downs = len(matrix.cells) - ups
        self._stride = stride = 2 * downs + 1  # leaves room for a sum that runs past the board
        within = int(f"{(2 << downs) - 1:0{stride}b}" * (ups + 1), 2)
        self._pairs = self._areas = 1
        for kinds, copies in sorts:
            matrix.deadline.tick("Counting cells")
            for _ in range(min(copies, len(matrix.cells) // min(map(sum, kinds)))):
                pairs, areas = self._pairs, self._areas
                for up, down in kinds:
                    self._pairs |= (pairs << up * stride + down) & within
                    self._areas |= areas << up + down

    def has_area(self, cells: int) -> bool:
        return bool(self._areas >> cells & 1)

    def has(self, ups: int, downs: int) -> bool:
        return bool(self._pairs >> ups * self._stride + downs & 1)
