"""Making one puzzle from a seed."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from trisolve.api.candidates import make
from trisolve.api.puzzle import Puzzle, loads
from trisolve.api.vouching import Vouched, examined, record_of, vouched
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.errors import BadInput, about, one_of
from trisolve.base.limits import MAX_CELLS
from trisolve.base.rng import fresh_seed
from trisolve.base.text import digest
from trisolve.base.values import as_text, as_whole
from trisolve.files.reading import FilePath, read_text, tidy
from trisolve.files.table import Table
from trisolve.geometry.boards import BLOCKED, EMPTY, Board, is_preset, preset, read_drawing, write_drawing
from trisolve.geometry.grid import is_up
from trisolve.loader.registry import plugins
from trisolve.model.kinds import Request
from trisolve.model.options import settle
from trisolve.model.results import LEVELS


class Order(NamedTuple):
    """A checked request for puzzles of one kind, in a form that can be sent to a worker."""

    kind: str
    request: Request

    @classmethod
    def of(
        cls, kind: str, level: str, board: Board | FilePath | None, options: Mapping[str, object] | None
    ) -> "Order":
        rules = plugins().kind(kind)
        settings = settle(rules.name, rules.options, options)
        outline = None if board is None else read_board(board)
        return cls(rules.name, Request(one_of("level", level, LEVELS), outline, settings))

    def particulars(self) -> dict[str, Any]:
        """The board and the options, where they aren't the defaults."""
        board, options = self.request.board, self.request.options
        changed = {
            o.name: options[o.name] for o in plugins().kind(self.kind).options if options[o.name] != o.default
        }
        found: dict[str, Any] = {}
        if board:
            found["outline"] = write_drawing(board).splitlines()
            found |= {} if is_up(min(board)) else {"outline-first": "down"}
        return found | ({"options": changed} if changed else {})

    def name(self, seed: int) -> str:
        """`zen-hard-7`, with a tag if the board or the options are not the usual ones."""
        particulars = self.particulars()
        tag = f"-{digest(repr(particulars))[:4]}" if particulars else ""
        return f"{self.kind}-{self.request.level}-{seed}{tag}"

    def make(self, seed: int, progress: OnProgress | None = None) -> Puzzle:
        kind, deadline = plugins().kind(self.kind), Deadline(progress=progress)
        puzzle = Puzzle(kind, make(kind, self.request, seed, deadline))
        return self._stamped(puzzle, seed, examined(puzzle, self.request.level, deadline))

    def has_made(self, text: str, seed: int) -> bool:
        """Whether a file is just as this order made it from the seed, told without making it again."""
        try:
            puzzle = loads(text)
        except BadInput:
            return False
        found = vouched(puzzle)
        if found is None or found.level != self.request.level or puzzle.kind.name != self.kind:
            return False
        return self._stamped(puzzle, seed, found).to_toml() == text

    def _stamped(self, puzzle: Puzzle, seed: int, found: Vouched) -> Puzzle:
        record = {"seed": seed, **record_of(puzzle, found), **self.particulars()}
        if not puzzle.kind.has_levels:
            del record["level"]
        return Puzzle(puzzle.kind, puzzle.data, generated=record, source=self.name(seed))


def generate(
    kind: str,
    difficulty: str = "medium",
    *,
    seed: int | None = None,
    board: Board | FilePath | None = None,
    options: Mapping[str, object] | None = None,
    progress: OnProgress | None = None,
) -> Puzzle:
    """Make a puzzle at the level, certified by CP-SAT. Raises `GaveUp` if the level is out of reach.

    `board` is a preset, a drawing, or a file that holds one. `options` are the kind's own.
    """
    return Order.of(kind, difficulty, board, options).make(checked_seed(seed), progress)


def particulars_of(puzzle: Puzzle) -> tuple[Board | None, Mapping[str, object]]:
    """The board and the options that a puzzle was generated with, as `Order.particulars` recorded them."""
    record = Table(puzzle.generated, puzzle.source)
    options = record.value("options", {})
    if not isinstance(options, Mapping):
        raise record.error("options", "options must be a table")
    if not record.has("outline"):
        return None, options
    with record.about("outline"):
        rows = [as_text("each row of outline", row) for row in record.values("outline", limit=MAX_CELLS)]
        return read_drawing("\n".join(rows), first_up=record.text("outline-first", "up") == "up"), options


def checked_seed(seed: int | None) -> int:
    return fresh_seed() if seed is None else as_whole("the seed", seed, 0, 2**63 - 1)


def read_board(board: Board | FilePath) -> Board:
    """The board in a preset, a drawing, a text file with a drawing, or a TOML file with the key `board`."""
    if isinstance(board, Mapping):
        return board
    if isinstance(board, str) and not set(tidy(board)) - set(EMPTY + BLOCKED + " \t\n"):
        return read_drawing(tidy(board))
    if isinstance(board, str) and not _is_file(board):
        name = ":".join(board.split(maxsplit=1)) if board[-1].isdigit() and ":" not in board else board
        if is_preset(name) or name.isalpha():
            return preset(name)
    text = read_text(board)
    if "=" not in text:
        with about(str(board)):
            return preset(text) if is_preset(text) else read_drawing(text)
    # In a puzzle file, letters are tiles that lie on the board.
    drawn = Table.parse(text, str(board)).board(symbols=EMPTY + BLOCKED + "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return {cell: BLOCKED if symbol == BLOCKED else EMPTY for cell, symbol in drawn.items()}


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:  # a colon or a great length makes it no file name at all
        return False
