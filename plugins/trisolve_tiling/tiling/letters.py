"""The key `letters`: clues that say which piece covers a cell."""

from trisolve.plugin import BLOCKED, BadInput, Cell, Table, cell_name, quoted
from trisolve_tiling.tiling.pieces import read_pieces
from trisolve_tiling.tiling.rules import Letter, Tiling

_MOST = 2_400  # one for each cell of the largest board
_EXAMPLE = '{ piece = "P6", cell = [2, 3] }'


def read_letters(table: Table, tiling: Tiling) -> tuple[Letter, ...]:
    found: dict[Cell, str] = {}
    names: dict[str, str] = {}
    for number, entry in enumerate(table.values("letters", (), _MOST), 1):
        try:
            written, cell = _entry(entry, tiling)
            name = names[written] = names.get(written) or _lone_piece(written, tiling)
            if found.setdefault(cell, name) != name:
                raise BadInput(f"{cell_name(cell)} already has the letter of {found[cell]}")
        except BadInput as fault:
            raise table.error("letters", f"entry {number} of letters: {fault}") from None
    return tuple(Letter(name, cell) for cell, name in sorted(found.items()))


def write_letters(tiling: Tiling) -> list[dict[str, object]]:
    return [{"piece": piece, "cell": list(cell)} for piece, cell in tiling.letters]


def _entry(entry: object, tiling: Tiling) -> tuple[str, Cell]:
    keys = {key.strip().lower(): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    if strays := sorted(keys.keys() - {"piece", "cell"}):
        raise BadInput(f"unknown key {quoted(strays[0])}; write it like {_EXAMPLE}")
    match keys:
        case {"piece": str(piece), "cell": [row, col]} if type(row) is type(col) is int:
            cell = row, col
        case _:
            raise BadInput(f"it needs a piece's name and a cell of two whole numbers, like {_EXAMPLE}")
    if cell not in tiling.board:
        raise BadInput(f"the cell {quoted(list(cell))} is off the board")
    if tiling.board[cell] == BLOCKED:
        raise BadInput(f"the cell {cell_name(cell)} is a hole")
    if cell not in tiling.cells:
        raise BadInput(f"the cell {cell_name(cell)} is already covered")
    return piece.strip(), cell


def _lone_piece(written: str, tiling: Tiling) -> str:
    """The name in a move of a piece, which must be in play exactly once."""
    pieces = read_pieces([written], tiling.shapes)
    if len(pieces) > 1:
        raise BadInput(f"{quoted(written)} is several pieces, and a letter stands for one")
    name = pieces[0].name
    groups = [group for group in tiling.groups if any(tiling.names[place] == name for place in group)]
    if not groups:
        raise BadInput(f"{quoted(written)} is not one of the pieces")
    if [tiling.copies_of(place).high for group in groups for place in group] != [1]:
        raise BadInput(f"there are several copies of {quoted(written)}, and a letter needs exactly one")
    return name
