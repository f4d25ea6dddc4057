"""Triangle Sums: write a digit in each cell, so that every line adds up to its total."""

from trisolve import plugin as tri


class TriangleSums(tri.ClueKind):
    name, title = "sums", "Triangle Sums"
    rules = "Write 1, 2 or 3 in every cell. Each number outside is the total of the line it points along."
    sites, values, clues_on = tri.CELLS, "123", tri.STRIPS
    boards = ("triangle:3", "triangle:4", "triangle:5", "triangle:6", "triangle:6")

    def answer(self, board, rng):
        return {cell: rng.choice(self.values) for cell in board}

    def clue(self, board, line):
        return tri.Sum(line.cells)


@tri.hookimpl
def trisolve_kinds():
    return [TriangleSums()]
