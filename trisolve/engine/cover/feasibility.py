"""What counting cells alone tells: by area, and by the cells that point up and down."""

from typing import NamedTuple

from trisolve.base.text import plural
from trisolve.engine.cover.matrix import Matrix
from trisolve.geometry.grid import Cell, cell_name, is_up, parts
from trisolve.model.cover import Cover, LazyPlacements

SAMPLE = 11  # one option in so many


class _Supply(NamedTuple):
    """A piece that fits: the numbers of up and down cells that it can cover, and its copies."""

    covers: set[tuple[int, int]]
    most: int


def why_too_small(problem: Cover) -> str:
    """Why there can be no solution, if the problem's `areas` show it with no placement listed."""
    # A variant that lists other placements leaves the `areas` of the old ones behind.
    if not isinstance(problem.placements, LazyPlacements):
        return ""
    if not problem.areas or not problem.stock.keys() <= problem.areas.keys():
        return ""
    area = sum(problem.areas[piece] * copies for piece, copies in problem.stock.items())
    return _shortage("the pieces", area, len(problem.cells) - len(problem.optional))


def why_impossible(matrix: Matrix) -> str:
    """Why there can be no solution, if counting cells shows it."""
    # If a sample of the options can match the board, so can all of them.
    return (_by_counting(matrix, SAMPLE) and _by_counting(matrix, 1)) or _by_lone_cell(matrix)


def fewest_copies(matrix: Matrix) -> list[int]:
    """How often every solution uses each piece, at least: as asked, or because the area falls short."""
    if matrix.piece_of.count(-1) > len(matrix.blank_at):
        return list(matrix.least)
    area = sum(size * copies for size, copies in zip(matrix.sizes, matrix.stock, strict=True))
    spare = max(0, area + len(matrix.blank_at) - len(matrix.cells))
    return [
        max(least, copies - spare // size) if size else least
        for size, least, copies in zip(matrix.sizes, matrix.least, matrix.stock, strict=True)
    ]


def required_area(matrix: Matrix) -> int:
    """The fewest cells that the pieces which must be used can cover."""
    sizes = (map(len, map(matrix.cells_of.__getitem__, matrix.options_using[p])) for p in matrix.required)
    return sum(matrix.least[p] * min(own, default=0) for p, own in zip(matrix.required, sizes, strict=True))


def _shortage(pieces: str, area: int, cells: int) -> str:
    if area >= cells:
        return ""
    return f"{pieces} have an area of {plural(area, 'cell')}, and the board has {cells:,} to cover"


def _by_counting(matrix: Matrix, stride: int) -> str:
    supplies = _supplies(matrix, stride)
    return _by_area(matrix, supplies) or _by_parity(matrix, supplies)


def _by_area(matrix: Matrix, supplies: list[_Supply]) -> str:
    cells, blanks = len(matrix.cells), len(matrix.blank_at)
    area = sum(max(map(sum, supply.covers)) * supply.most for supply in supplies)
    pieces = "the pieces" if all(matrix.options_using) else "the pieces that fit"
    if area == blanks < cells:
        return "no piece can be placed"
    if shortage := _shortage(pieces, area - blanks, cells - blanks):
        return shortage
    for piece in matrix.required:
        if not matrix.options_using[piece]:
            name = matrix.pieces[piece]
            return f"{matrix.problem.names.get(name, name)} must be used, and fits nowhere"
    if required_area(matrix) > cells:
        return f"the pieces that must be used do not fit in the board's {plural(cells, 'cell')}"
    return ""


def _by_parity(matrix: Matrix, supplies: list[_Supply]) -> str:
    """Whether some choice of the pieces matches the board, and each of its separate parts."""
    groups = parts(matrix.cells)
    board = "the board"
    if len(groups) > 1:  # it may be a typing slip
        board = f"the board in {len(groups):,} parts"
    if len(groups) == 1 or _spans_parts(matrix, groups):
        groups = []
    reachable = _Reachable(matrix, supplies)
    for group in [list(matrix.cells), *groups]:
        where = (
            board if len(group) == len(matrix.cells) else f"the part of the board at {cell_name(group[0])}"
        )
        ups = sum(map(is_up, group))
        downs = len(group) - ups
        if not reachable.has_area(len(group)):
            return f"no choice of the pieces has the area of {where}, which is {plural(len(group), 'cell')}"
        if not reachable.has(ups, downs):
            return (
                f"{where} has {plural(ups, 'cell')} pointing up and {downs:,} pointing down, "
                "and the pieces cannot match that parity however they are turned"
            )
    return ""


def _by_lone_cell(matrix: Matrix) -> str:
    covered = set[int]().union(*matrix.cells_of[::SAMPLE])
    if len(covered) < len(matrix.cells):
        covered.update(*matrix.cells_of)
    for number, cell in enumerate(matrix.cells):
        if number not in covered:
            keeping = " and keep to the letters" if matrix.problem.letters else ""
            return f"no piece can cover the cell {cell_name(cell)}{keeping}"
    return ""


def _supplies(matrix: Matrix, stride: int) -> list[_Supply]:
    """One for each piece that fits, and one for the options that spend no piece."""
    up = [int(is_up(cell)) for cell in matrix.cells].__getitem__
    free = [option for option, piece in enumerate(matrix.piece_of) if piece < 0]
    supplies = []
    for options, most in zip([*matrix.options_using, free], [*matrix.stock, len(free)], strict=True):
        matrix.deadline.tick("Counting cells")
        sample = map(matrix.cells_of.__getitem__, options[::stride])
        found = {(sum(map(up, cells)), len(cells)) for cells in sample}
        if found:
            supplies.append(_Supply({(ups, size - ups) for ups, size in found}, most))
    return supplies


def _spans_parts(matrix: Matrix, groups: list[list[Cell]]) -> bool:
    """A plugin's placement need not be in one piece."""
    part = {matrix.cell_number[cell]: number for number, group in enumerate(groups) for cell in group}
    return any(len(set(map(part.__getitem__, cells))) > 1 for cells in matrix.cells_of)


class _Reachable:
    """The numbers of up and down cells that some choice of the pieces covers, as one bitset."""

    def __init__(self, matrix: Matrix, supplies: list[_Supply]) -> None:
        ups = sum(map(is_up, matrix.cells))
        downs = len(matrix.cells) - ups
        self._stride = stride = 2 * downs + 1  # leaves room for a sum that runs past the board
        within = int(f"{(2 << downs) - 1:0{stride}b}" * (ups + 1), 2)
        self._pairs = self._areas = 1
        for covers, most in supplies:
            for _ in range(min(most, len(matrix.cells) // min(map(sum, covers)))):
                matrix.deadline.tick("Counting cells")
                pairs, areas = self._pairs, self._areas
                for up, down in covers:
                    self._pairs |= (pairs << up * stride + down) & within
                    self._areas |= areas << up + down

    def has_area(self, cells: int) -> bool:
        return bool(self._areas >> cells & 1)

    def has(self, ups: int, downs: int) -> bool:
        return bool(self._pairs >> ups * self._stride + downs & 1)
