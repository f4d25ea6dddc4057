"""Boards, and the presets and drawings that people type for them."""

import re
from collections.abc import Mapping
from os.path import commonprefix

from trisolve.base.errors import BadInput, quoted, unknown
from trisolve.base.limits import MAX_CELLS
from trisolve.geometry.grid import Cell, is_up, moved

Board = Mapping[Cell, str]  # each cell's character in the drawing

EMPTY = "."
BLOCKED = "#"

_NAMED = {"side-a": "triangle:6", "side-b": "triangle:10", "side-b-hex": "hexagon:5"}
_FAMILIES = {"triangle": "triangle:N", "hexagon": "hexagon:N", "parallelogram": "parallelogram:RxW"}
_MAX_SPAN = 2 * MAX_CELLS


class BadDrawing(BadInput):
    """A fault in one row of a drawing's text, counted from 0."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


def at_home(board: Board) -> dict[Cell, str]:
    """The board in the coordinates of all output, and in reading order."""
    return dict(sorted((image, board[cell]) for cell, image in moved(board).items()))


def is_preset(text: str) -> bool:
    """Whether the text is meant as a preset's name, rightly spelt or not."""
    return re.fullmatch(r"\s*[a-z]+(\s*:[\w\s×.-]*|(-[a-z]+)+\s*)", text, re.IGNORECASE) is not None


def preset(name: str) -> dict[Cell, str]:
    """The empty board called `triangle:6`, `hexagon:3`, `parallelogram:2x6`, `side-a` and so on."""
    plain = "".join(name.lower().split())
    family, _, size = _NAMED.get(plain, plain).partition(":")
    if family not in _FAMILIES:
        raise unknown("board", name.strip(), [*_FAMILIES.values(), *_NAMED])
    number = r"0*([1-9]\d{0,99})"
    match = re.fullmatch(f"{number}[x×]{number}" if family == "parallelogram" else number, size)
    if not match:
        raise BadInput(f"write the board {quoted(name)} as {_FAMILIES[family]}, with whole numbers from 1")
    n, width = int(match[1]), int(match.groups()[-1])
    _check_size({"triangle": 1, "hexagon": 6, "parallelogram": 2}[family] * n * width)
    if family == "triangle":
        rows = [range(-row, row + 1) for row in range(n)]
    elif family == "parallelogram":
        rows = [range(-row, 2 * width - row) for row in range(n)]
    else:
        rows = [range(-row, 2 * n + row + 1) for row in range(n)]
        rows += reversed(rows)
    return at_home({(row, col): EMPTY for row, cols in enumerate(rows) for col in cols})


def read_drawing(text: str, symbols: str = EMPTY + BLOCKED, first_up: bool = True) -> dict[Cell, str]:
    """The board in a drawing made of `symbols`, where a letter may be in the other case."""
    _check_size(len("".join(text.split())))
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n")) if line.strip()]
    if not lines:
        raise BadInput("the drawing has no cells")
    indent = commonprefix([line[: -len(line.lstrip())] for _, line in lines])  # noqa: RUF071
    top, bottom = lines[0][0], lines[-1][0]
    double_spaced = len(lines) > 2 and [number for number, _ in lines] == list(range(top, bottom + 1, 2))
    meanings = {symbol.swapcase(): symbol for symbol in symbols} | {symbol: symbol for symbol in symbols}
    board = {}
    for number, line in lines:
        if max(len(line) - len(indent), number - top) > _MAX_SPAN:
            raise BadDrawing(f"the drawing is over {_MAX_SPAN:,} characters wide or tall", number)
        row = (number - top) // (2 if double_spaced else 1)
        for match in re.finditer("[^ ]", line[len(indent) :]):
            if match[0] not in meanings:
                raise BadDrawing(_stray(match[0], row, symbols), number)
            board[row, match.start()] = meanings[match[0]]
    shift = is_up(min(board)) != first_up
    return at_home({(row, col + shift): symbol for (row, col), symbol in board.items()})


def write_drawing(board: Board) -> str:
    """The drawing of a board. Its reader must be told if the first cell points down."""
    top, left = min(board)[0], min(col for _, col in board)
    rows = [""] * (max(board)[0] - top + 1)
    for (row, col), symbol in sorted(board.items()):
        rows[row - top] = rows[row - top].ljust(col - left) + symbol
    return "\n".join(rows) + "\n"


def _stray(character: str, row: int, symbols: str) -> str:
    where = f"row {row + 1} of the drawing"
    if character == "\t":
        return f"{where} has a tab, which makes its indentation uneven; use spaces"
    allowed = " ".join(symbols) if len(symbols) < 16 else " ".join(symbols[:5]) + " and so on"
    return f"{where} has the unknown character {character!r}; use {allowed}"


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        size = f"{cells:,}" if cells < 10**15 else "far too many"
        raise BadInput(f"the board has {size} cells, and the limit is {MAX_CELLS:,}")
