"""Moves, and their JSON: a list of them, or the whole answer of `solve`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from trisolve.base.errors import BadInput, about, one_of, quoted
from trisolve.base.values import as_text, as_whole
from trisolve.geometry.grid import Cell


class Move(NamedTuple):
    """A piece put on cells, which are sorted. `card` is its place in a deck, from 1, if there is one."""

    piece: str
    cells: tuple[Cell, ...]
    card: int | None = None

    def to_json(self) -> dict[str, Any]:
        card = {} if self.card is None else {"card": self.card}
        return {"piece": self.piece, **card, "cells": [list(cell) for cell in self.cells]}


Moves = tuple[Move, ...]


def read_moves(document: Any) -> Moves:
    if isinstance(document, Mapping) and "moves" in document:
        document = document["moves"]
    if not isinstance(document, list | tuple):
        raise BadInput("expected a list of moves, or the JSON that `solve` prints")
    moves = []
    for place, entry in enumerate(document, 1):
        with about(f"move {place}"):
            moves.append(read_move(entry))
    return tuple(moves)


def read_move(entry: Any) -> Move:
    if isinstance(entry, Move):
        entry = entry._asdict()
    if not isinstance(entry, Mapping):
        raise BadInput('a move looks like {"piece": "D2", "cells": [[0, 0], [0, 1]]}')
    keys = {one_of("key", key, Move._fields): value for key, value in entry.items()}
    if keys.get("card") is not None:
        keys.setdefault("piece", "")  # the card tells which
    for key in ("piece", "cells"):
        if key not in keys:
            raise BadInput(f"the key {key!r} is missing")
    card = None if keys.get("card") is None else as_whole("card", keys["card"])
    return Move(read_piece(keys["piece"]), tuple(sorted(read_cells(keys["cells"]))), card)


def read_piece(value: Any) -> str:
    """A piece's name. A list of numbers, such as a tile's corners, is joined by hyphens."""
    words = value if isinstance(value, list | tuple) else [value]
    return "-".join(as_text("piece", word).strip() for word in words)


def read_cells(value: Any) -> list[Cell]:
    pairs = isinstance(value, list | tuple) and all(
        isinstance(c, list | tuple) and len(c) == 2 for c in value
    )
    if not pairs:
        raise BadInput(f"cells must be a list of [row, col] pairs, not {quoted(value)}")
    return [(as_whole("a row", row), as_whole("a column", col)) for row, col in value]
