"""The names that people give to pieces and to whole sets of them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from trisolve.plugin import (
    MAX_PIECES,
    BadInput,
    Piece,
    Symmetry,
    canonical,
    find_piece,
    polyiamonds,
    shape_of,
    unknown,
)

_FAMILIES = ("moniamonds", "diamonds", "triamonds", "tetriamonds", "pentiamonds", "hexiamonds", "heptiamonds")


def mirrored(piece: Piece) -> Piece:
    """The other hand, which goes by the same name."""
    return piece._replace(cells=shape_of(piece.cells, Symmetry(mirror=True)))


def is_mirrored(piece: Piece) -> bool:
    """Whether this is the hand of a catalogue piece that only a one-sided set holds."""
    size = len(piece.cells)
    return size <= len(_FAMILIES) and piece in _set(size, True) and piece not in _set(size, False)


@cache
def _set(size: int, one_sided: bool) -> tuple[Piece, ...]:
    pieces = []
    for piece in polyiamonds(size):
        pieces.append(piece)
        if one_sided and canonical(mirrored(piece).cells, False) != canonical(piece.cells, False):
            pieces.append(mirrored(piece))
    return tuple(pieces)


_SETS = {
    prefix + family: (size, bool(prefix))
    for prefix in ("one-sided-", "")
    for size, family in enumerate(_FAMILIES, 1)
}


def read_pieces(entries: Iterable[str], shapes: Sequence[Piece] = ()) -> tuple[Piece, ...]:
    """One piece for each copy. An entry names a piece or a set, or several with commas between."""
    own = {shape.name.casefold(): shape for shape in shapes}
    pieces: list[Piece] = []
    for entry in entries:
        for name in [entry] if entry.casefold() in own else entry.strip(" ,").split(","):
            name = name.strip()
            pieces += [own[name.casefold()]] if name.casefold() in own else _named(name, shapes)
            if len(pieces) > MAX_PIECES:
                raise BadInput(f"there are more pieces than the limit of {MAX_PIECES}")
    return tuple(pieces)


def _named(name: str, shapes: Sequence[Piece]) -> Sequence[Piece]:
    if family := _SETS.get(re.sub(r"[\s_]+", "-", name.lower())):
        return _set(*family)
    try:
        return [find_piece(name)]
    except BadInput:
        pieces = [*shapes, *polyiamonds(*range(1, len(_FAMILIES) + 1))]
        known = [word for piece in pieces for word in (piece.name, *piece.nicknames)]
        raise unknown("piece", name, [*known, *_SETS]) from None


def write_pieces(pieces: Sequence[Piece], shapes: Sequence[Piece]) -> tuple[list[str], list[Piece]]:
    """The entries that read as these pieces, and the shapes that they need."""
    entries, needed = [], dict.fromkeys(shapes)
    taken = {shape.name.casefold() for shape in shapes}
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        size = len(piece.cells)
        family = _FAMILIES[size - 1] if size <= len(_FAMILIES) else ""
        for name in filter(_SETS.__contains__, (family, f"one-sided-{family}")):
            whole = _set(*_SETS[name])
            # A set is named if that is shorter, or if a shape has taken its one piece's name.
            worth_it = len(whole) > 1 or piece.name.casefold() in taken
            if worth_it and name not in taken and tuple(pieces[at : at + len(whole)]) == whole:
                entries.append(name)
                at += len(whole)
                break
        else:
            if is_mirrored(piece) and piece not in shapes:
                piece = Piece(f"{piece.name}-mirrored", piece.cells)
                needed[piece] = None
            entries.append(piece.label if piece.name.casefold() in taken else piece.name)
            at += 1
    return entries, list(needed)
