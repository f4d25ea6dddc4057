"""Triangle Loop: one closed loop along the grid, found from how many sides of some cells it uses."""

from trisolve import plugin as tri


class Loop(tri.ClueKind):
    name, title = "loop", "Triangle Loop"
    rules = (
        "Draw one closed loop along the grid lines. It never crosses or touches itself. "
        "A number tells how many sides of its cell the loop uses."
    )
    sites, values = tri.EDGES, ("gap", "line")
    boards = ("parallelogram:2x3", "hexagon:2", "triangle:6", "hexagon:3", "hexagon:3")

    def answer(self, board, rng):
        return tri.random_loop(board, rng)

    def clue(self, board, cell):
        return tri.HowMany(tri.edges(cell), "line")

    def laws(self, board):
        return [tri.SingleLoop("line")]


@tri.hookimpl
def trisolve_kinds():
    return [Loop()]
