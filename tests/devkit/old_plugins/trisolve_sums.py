"""Triangle Sums: write a digit in each cell, so that every line adds up to its total."""

from typing import NamedTuple

from trisolve import plugin as tri

DIGITS = "123"


class Sums(NamedTuple):
    board: dict[tri.Cell, str]  # a given digit, or EMPTY
    totals: list[int]  # one for each line, in the order of `strips_of`
    answer: dict[tri.Cell, str] | None = None  # known only while generating

    def clues(self) -> list[tuple[tri.Strip, int]]:
        return list(zip(tri.strips_of(self.board), self.totals, strict=True))

    def choices(self) -> list[tri.Move]:
        empty = [cell for cell in self.board if self.board[cell] == tri.EMPTY]
        return [tri.Move(digit, (cell,)) for cell in empty for digit in DIGITS]


def total(digits: dict[tri.Cell, str], line: tri.Strip) -> int:
    return sum(int(digits[cell]) for cell in line.cells if digits[cell] != tri.EMPTY)


class TriangleSums(tri.Kind[Sums]):
    name = "sums"
    title = "Triangle Sums"

    def read(self, table: tri.Table) -> Sums:
        board, totals = table.board(symbols=tri.EMPTY + DIGITS), table.wholes("totals")
        if len(totals) != (lines := len(tri.strips_of(board))):
            raise table.error("totals", f"the board has {lines} lines, so it needs {lines} totals")
        return Sums(board, totals)

    def write(self, puzzle: Sums) -> dict[str, object]:
        return {"totals": puzzle.totals, "board": puzzle.board}

    def problem(self, puzzle: Sums) -> tri.Cover:
        choices, sums = puzzle.choices(), []
        for line, wanted in puzzle.clues():
            weights = {move: int(move.piece) for move in choices if move.cells[0] in line.cells}
            rest = wanted - total(puzzle.board, line)
            sums.append(tri.Linear(weights, rest, rest, f"the total of {line.name(puzzle.board)}"))
        empty = sorted({move.cells[0] for move in choices})
        return tri.Cover(empty, list(map(tri.Placement, choices)), linear=sums, board=list(puzzle.board))

    def check(self, puzzle: Sums, moves: tri.Moves) -> tri.Verdict:
        digits, choices = dict(puzzle.board), puzzle.choices()
        for number, move in enumerate(moves, 1):
            if move not in choices or digits[move.cells[0]] != tri.EMPTY:
                return tri.Verdict(False, f"move {number} does not put 1, 2 or 3 in an empty cell")
            digits[move.cells[0]] = move.piece
        if tri.EMPTY in digits.values():
            return tri.Verdict(False, "some cells are still empty")
        for line, wanted in puzzle.clues():
            if total(digits, line) != wanted:
                return tri.Verdict(False, f"{line.name(digits)} does not add up to {wanted}")
        return tri.Verdict(True)

    def draw(self, puzzle: Sums, moves: tri.Moves) -> tri.Scene:
        marks: list[tri.Mark] = [tri.Ground(puzzle.board)]
        marks += [tri.Label(tri.centre(c), d, bold=True) for c, d in puzzle.board.items() if d != tri.EMPTY]
        marks += [tri.Label(tri.centre(move.cells[0]), move.piece, paint=tri.ACCENT) for move in moves]
        for line, wanted in puzzle.clues():
            end = 1 if line.axis else 0  # each axis gets its own side of the board
            marks.append(tri.Line([line.ends(0.06)[end], line.ends(0.3)[end]], tri.MUTED, 0.025))
            marks.append(tri.Label(line.ends(0.55)[end], str(wanted)))
        return tri.Scene(tri.Figure(marks), min_edge=8)

    def rules(self, puzzle: Sums) -> str:
        return "Write 1, 2 or 3 in every cell. Each number outside is the total of the line it points along."

    def propose(self, request: tri.Request, rng: tri.Rng) -> Sums:
        cells = request.cells(f"triangle:{(3, 4, 5, 5, 6)[request.rank]}")
        answer = {cell: rng.choice(DIGITS) for cell in cells}
        board = {cell: digit if rng.chance(0.4) else tri.EMPTY for cell, digit in answer.items()}
        return Sums(board, [total(answer, line) for line in tri.strips_of(cells)], answer)

    def mutate(self, puzzle: Sums, request: tri.Request, rng: tri.Rng) -> Sums:
        cell, digit = rng.choice(list((puzzle.answer or {}).items()))
        return puzzle._replace(
            board=puzzle.board | {cell: tri.EMPTY if puzzle.board[cell] == digit else digit}
        )


@tri.hookimpl
def trisolve_kinds() -> list[TriangleSums]:
    return [TriangleSums()]
