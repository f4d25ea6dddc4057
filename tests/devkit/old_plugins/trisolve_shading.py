"""Shading: shade cells, so that each clue counts the shaded cells that meet at its point."""

from typing import NamedTuple

from trisolve import plugin as tri

SHADED, CLEAR = "shaded", "clear"


class Shading(NamedTuple):
    cells: list[tri.Cell]
    clues: dict[tri.Point, int]
    spare: tuple[tuple[tri.Point, int], ...] = ()  # every true clue, known only while generating


class ShadingKind(tri.Kind[Shading]):
    name = "shading"
    title = "Shading"
    options = (tri.Option("shaded", 50, "How many cells in a hundred are shaded.", low=20, high=80),)

    def read(self, table: tri.Table) -> Shading:
        cells = list(table.board(symbols=tri.EMPTY))
        clues = {(row, col): count for row, col, count in table.rows("clues", width=3)}
        if strays := set(clues).difference(*map(tri.corners, cells)):
            raise table.error("clues", f"{tri.cell_name(min(strays))} is not a point of the board")
        return Shading(cells, clues)

    def write(self, puzzle: Shading) -> dict[str, object]:
        clues = [[*point, count] for point, count in sorted(puzzle.clues.items())]
        return {"clues": clues, "board": dict.fromkeys(puzzle.cells, tri.EMPTY)}

    def propose(self, request: tri.Request, rng: tri.Rng) -> Shading:
        boards = ("triangle:3", "triangle:4", "triangle:5", "hexagon:2", "triangle:7")
        cells = request.cells(boards[request.rank])
        shaded = {cell for cell in cells if rng.below(100) < request.options["shaded"]}
        clues = {p: len(shaded.intersection(tri.around(p))) for cell in cells for p in tri.corners(cell)}
        return Shading(cells, clues, tuple(clues.items()))

    def mutate(self, puzzle: Shading, request: tri.Request, rng: tri.Rng) -> Shading | None:
        """Hide a clue, or show it again. The host keeps the changes that lead towards the level."""
        point, count = rng.choice(puzzle.spare)
        return puzzle._replace(clues=dict(set(puzzle.clues.items()) ^ {(point, count)}))

    def problem(self, puzzle: Shading) -> tri.Cover:
        moves = [tri.Move(piece, (cell,)) for cell in puzzle.cells for piece in (SHADED, CLEAR)]
        clues = []
        for point, count in sorted(puzzle.clues.items()):
            near = [cell for cell in tri.around(point) if cell in puzzle.cells]
            weights = {tri.Move(SHADED, (cell,)): 1 for cell in near}
            name = f"the {count} at a corner of {tri.locate(near[0], puzzle.cells)}"
            clues.append(tri.Linear(weights, count, count, name))
        return tri.Cover(puzzle.cells, [tri.Placement(move) for move in moves], linear=clues)

    def check(self, puzzle: Shading, moves: tri.Moves) -> tri.Verdict:
        marked = sorted(move.cells for move in moves if move.piece in (SHADED, CLEAR))
        if len(moves) != len(marked) or marked != [(cell,) for cell in sorted(puzzle.cells)]:
            return tri.Verdict(False, f"mark each cell once, as {SHADED} or {CLEAR}")
        shaded = {move.cells[0] for move in moves if move.piece == SHADED}
        for point, count in puzzle.clues.items():
            if len(shaded.intersection(tri.around(point))) != count:
                return tri.Verdict(False, f"the point {tri.cell_name(point)} needs {count} shaded")
        return tri.Verdict(True)

    def draw(self, puzzle: Shading, moves: tri.Moves) -> tri.Scene:
        shaded = [move.cells[0] for move in moves if move.piece == SHADED]
        marks: list[tri.Mark] = [tri.Ground(puzzle.cells), tri.Tiles(shaded, tri.palette(1, "#"))]
        marks += [tri.Label(tri.centre(move.cells[0]), "·") for move in moves if move.piece == CLEAR]
        for point, count in sorted(puzzle.clues.items()):
            marks += [tri.Spot(tri.position(point), 0.22), tri.Label(tri.position(point), str(count))]
        return tri.Scene(tri.Figure(marks))

    def rules(self, puzzle: Shading) -> str:
        return "Shade some cells. Each number tells how many of the cells that meet at its point are shaded."


@tri.hookimpl
def trisolve_kinds() -> list[ShadingKind]:
    return [ShadingKind()]
