"""Triangle Mines: find the mines, from how many of them touch some cells."""

from trisolve import plugin as tri


class Mines(tri.ClueKind):
    name, title = "mines", "Triangle Mines"
    rules = (
        "Find all the mines. A cell with a number is safe, and counts the mines that touch it by a side or a "
        "corner. The safe cells are all joined by their sides, so the mines never cut one off."
    )
    sites, values = tri.CELLS, ("safe", "mine")
    boards = ("triangle:4", "hexagon:2", "hexagon:3", "hexagon:4", "hexagon:4")

    def answer(self, board, rng):
        safe = set(board)
        for cell in rng.shuffled(board):
            if len(safe) > 0.55 * len(board) and len(tri.parts(safe - {cell})) == 1:
                safe.remove(cell)
        return set(board) - safe

    def clue(self, board, cell):
        return tri.HowMany(tri.touching(cell), "mine")

    def laws(self, board):
        return [tri.Connected("safe")]

    def draw_value(self, cell, value, paint):
        x, y = tri.centre(cell)
        spikes = [(0.2, 0), (0, 0.2), (0.14, 0.14), (0.14, -0.14)]
        lines = [tri.Line([(x - dx, y - dy), (x + dx, y + dy)], paint) for dx, dy in spikes]
        return [*lines, tri.Spot((x, y), 0.13, paint, paint)]


@tri.hookimpl
def trisolve_kinds():
    return [Mines()]
