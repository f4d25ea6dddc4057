"""Triangle Mines: find the mines, from how many of them touch some cells."""

from trisolve import plugin as tri


class Mines(tri.ClueKind):
    name, title = "mines", "Triangle Mines"
    rules = (
        "Find all the mines. A number tells how many of the cells that touch its cell, by a side or "
        "a corner, hold a mine. A cell with a number holds none."
    )
    sites, values = tri.CELLS, ("safe", "mine")
    boards = ("triangle:4", "hexagon:3", "hexagon:3", "hexagon:4", "hexagon:4")

    def answer(self, board, rng):
        return rng.sample(board, len(board) // 3)

    def clue(self, board, cell):
        return tri.HowMany(tri.touching(cell), "mine")

    def draw_value(self, cell, value, paint):
        x, y = tri.centre(cell)
        spikes = [(0.2, 0), (0, 0.2), (0.14, 0.14), (0.14, -0.14)]
        lines = [tri.Line([(x - dx, y - dy), (x + dx, y + dy)], paint) for dx, dy in spikes]
        return [*lines, tri.Spot((x, y), 0.13, paint, paint)]


@tri.hookimpl
def trisolve_kinds():
    return [Mines()]
