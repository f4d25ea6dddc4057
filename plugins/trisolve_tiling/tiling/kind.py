"""The puzzle kind `tiling`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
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
    msg,
)
from trisolve_tiling.tiling import art, wording
from trisolve_tiling.tiling.cover import cover_of
from trisolve_tiling.tiling.letters import read_letters, write_letters
from trisolve_tiling.tiling.pieces import Copies, read_copies, read_pieces, write_pieces
from trisolve_tiling.tiling.rules import OPTIONAL, Letter, Tiling, verdict

_HOOKS = ("read", "write", "propose", "mutate", "problem", "check", "draw", "rules")


class PolyiamondTiling(Kind[Tiling]):
    """A variant is a subclass with its own `name`, which adds its rule to `problem`, `check` and `rules`."""

    name = "tiling"
    title = msg("Polyiamond Tiling")
    options = (
        Option("pieces", "", "The pieces to choose from: names or sets, with commas between."),
        Option("flip", True, "Whether pieces may be turned over."),
        Option("clues", True, "Whether letters on the board lead to the answer without trial and error."),
    )
    examples = Path(__file__).with_name("examples")
    keeps_clues = False
    """A variant that overrides one of the `_HOOKS` generates no clues, unless it sets this."""

    def read(self, table: Table) -> Tiling:
        shapes = tuple(table.shapes())
        copies: tuple[Copies, ...] = ()
        with table.about("pieces"):
            if isinstance(table.value("pieces"), Mapping):
                counted = read_copies(table.table("pieces"), shapes)
                pieces, copies = tuple(counted), tuple(counted.values())
            else:
                pieces = read_pieces(table.texts("pieces"), shapes)
        board = _in_capitals(table.board(symbols=EMPTY + BLOCKED + OPTIONAL + ascii_letters))
        flip, turn = table.flag("flip", True), table.flag("turn", True)
        tiling = Tiling(board, pieces, flip and turn, shapes, copies=copies, turn=turn)
        if pieces and not tiling.cells:
            raise table.error(
                "board", "pieces are listed, and no cell is empty; draw a cell to cover as a dot"
            )
        return replace(tiling, letters=read_letters(table, tiling))

    def write(self, puzzle: Tiling) -> Mapping[str, Any]:
        pieces, shapes = write_pieces(puzzle.pieces, puzzle.copies, puzzle.shapes)
        return {
            "pieces": pieces,
            **({"flip": False} if puzzle.turn and not puzzle.flip else {}),
            **({} if puzzle.turn else {"turn": False}),
            **({"letters": write_letters(puzzle)} if puzzle.letters else {}),
            "board": puzzle.board,
            "shapes": {shape.name: {"drawing": dict.fromkeys(shape.cells, EMPTY)} for shape in shapes},
        }

    def propose(self, request: Request, rng: Rng) -> Tiling | None:
        from trisolve_tiling.tiling import generate  # every command loads the kind, and few need this

        unchanged = all(getattr(type(self), hook) is getattr(PolyiamondTiling, hook) for hook in _HOOKS)
        return generate.propose(
            request, rng, request.options.get("clues", False) and (self.keeps_clues or unchanged)
        )

    def removable_clues(self, puzzle: Tiling) -> Sequence[Letter]:
        return puzzle.letters

    def without_clues(self, puzzle: Tiling, clues: Sequence[Letter]) -> Tiling:
        return replace(puzzle, letters=tuple(letter for letter in puzzle.letters if letter not in clues))

    def problem(self, puzzle: Tiling) -> Cover:
        return cover_of(puzzle)

    def check(self, puzzle: Tiling, moves: Moves) -> Verdict:
        return verdict(puzzle, moves)

    def draw(self, puzzle: Tiling, moves: Moves) -> Scene:
        return art.scene(puzzle, moves)

    def rules(self, puzzle: Tiling) -> str:
        return wording.rules(puzzle)

    def pencil_advice(self, puzzle: Tiling) -> str:
        return wording.pencil_advice()

    def spell(self, puzzle: Tiling, piece: str) -> str:
        wanted = piece.strip().casefold()
        named = list(zip(puzzle.names, puzzle.pieces, strict=True))
        by_name = (name for name, _ in named if name.casefold() == wanted)
        by_nickname = (name for name, listed in named if wanted in listed.nicknames)
        by_letter = (puzzle.names[at] for at, label in puzzle.labels.items() if label.casefold() == wanted)
        return next(by_name, None) or next(by_nickname, None) or next(by_letter, piece)


def _in_capitals(board: Board) -> Board:
    """Letters are read in any case, unless a drawing has both `a` and `A` and so tells them apart."""
    symbols = set(board.values())
    if len({symbol.upper() for symbol in symbols}) < len(symbols):
        return board
    return {cell: symbol.upper() for cell, symbol in board.items()}
