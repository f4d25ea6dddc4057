"""Pieces' names: the turns of a tile, and the ways that people type them."""

import re
from functools import lru_cache


def corner_marks(piece: str) -> list[str]:
    """A one-cell piece called `a-b-c` has a mark at each corner, clockwise. Any other has none."""
    marks = piece.split("-")
    return marks if len(marks) == 3 and all(0 < len(mark) <= 2 for mark in marks) else []


def turns_of(piece: str) -> list[str]:
    """A tile's name, started from each of its corners. Any other piece has one name."""
    marks = corner_marks(piece)
    return ["-".join(marks[n:] + marks[:n]) for n in range(len(marks))] or [piece]


def same_piece(piece: str) -> str:
    """One name for all the turns of a tile."""
    return min(turns_of(piece))


def spells(typed: str, piece: str, any_corner: bool = False) -> bool:
    """Whether this is the piece's name, in any letter case and with any separators: `1 2 3` is `1-2-3`."""
    return typed == piece or _plain(typed) in map(_plain, turns_of(piece) if any_corner else [piece])


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[\s,/()\[\]‐‑–—−-]+", "", name).casefold() or name.strip()
