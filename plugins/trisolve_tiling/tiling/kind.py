"""The puzzle kind `tiling`."""

from collections.abc import Mapping
from string import ascii_letters
from typing import Any

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    Board,
    Cover,
    Kind,
    Moves,
    Option,
    Request,
    Rng,
    Scene,
    Table,
    Verdict,
    cell_name,
    plural,
)
from trisolve_tiling.tiling import art
from trisolve_tiling.tiling.cover import cover_of
from trisolve_tiling.tiling.pieces import read_pieces, write_pieces
from trisolve_tiling.tiling.rules import Tiling, replay


class PolyiamondTiling(Kind[Tiling]):
    """A variant is a subclass with its own `name`, which adds its rule to `problem`, `check` and `rules`."""

    name = "tiling"
    title = "Polyiamond Tiling"
    options = (
        Option("pieces", "", "The pieces to choose from: names or sets, with commas between."),
        Option("flip", True, "Whether pieces may be turned over."),
    )

    def read(self, table: Table) -> Tiling:
        shapes = tuple(table.shapes())
        with table.about("pieces"):
            pieces = read_pieces(table.texts("pieces"), shapes)
        board = _in_capitals(table.board(symbols=EMPTY + BLOCKED + ascii_letters))
        return Tiling(board, pieces, table.flag("flip", True), shapes)

    def write(self, puzzle: Tiling) -> Mapping[str, Any]:
        entries, shapes = write_pieces(puzzle.pieces, puzzle.shapes)
        return {
            "pieces": entries[0] if len(entries) == 1 else entries,
            **({} if puzzle.flip else {"flip": False}),
            "board": puzzle.board,
            "shapes": {shape.name: {"drawing": dict.fromkeys(shape.cells, EMPTY)} for shape in shapes},
        }

    def propose(self, request: Request, rng: Rng) -> Tiling | None:
        from trisolve_tiling.tiling import generate  # every command loads the kind, and few need this

        return generate.propose(request, rng)

    def problem(self, puzzle: Tiling) -> Cover:
        return cover_of(puzzle)

    def check(self, puzzle: Tiling, moves: Moves) -> Verdict:
        used, objection = replay(puzzle, moves)
        if objection:
            return Verdict.illegal(len(used) + 1, objection)
        if bare := set(puzzle.cells).difference(*(move.cells for move in moves)):
            which = ", the first at" if len(bare) > 1 else ":"
            return Verdict(False, f"{plural(len(bare), 'cell')} still to cover{which} {cell_name(min(bare))}")
        return Verdict(True)

    def draw(self, puzzle: Tiling, moves: Moves) -> Scene:
        return art.scene(puzzle, moves)

    def rules(self, puzzle: Tiling) -> str:
        text = (
            "Fill the outline with the pieces, along the grid lines, with no gaps and no overlaps. "
            "No piece is used twice. Turn the pieces as you like. "
            f"Pieces {'may be' if puzzle.flip else 'are never'} flipped."
        )
        symbols = set(puzzle.board.values())
        if symbols - {EMPTY, BLOCKED}:
            text += " Pieces already on the board stay where they are."
        return text + (" Leave the dark cells bare." if BLOCKED in symbols else "")

    def spell(self, puzzle: Tiling, piece: str) -> str:
        wanted = piece.strip().casefold()
        named = list(zip(puzzle.names, puzzle.pieces, strict=True))
        by_name = (name for name, _ in named if name.casefold() == wanted)
        by_nickname = (name for name, listed in named if wanted in listed.nicknames)
        return next(by_name, None) or next(by_nickname, piece)


def _in_capitals(board: Board) -> Board:
    """Letters are read in any case, unless a drawing has both `a` and `A` and so tells them apart."""
    symbols = set(board.values())
    if len({symbol.upper() for symbol in symbols}) < len(symbols):
        return board
    return {cell: symbol.upper() for cell, symbol in board.items()}
