"""The key `pieces`: the names of pieces and of whole sets, and their numbers of copies."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from statistics import mode
from typing import NamedTuple

from trisolve.plugin import (
    MAX_PIECES,
    BadInput,
    Piece,
    Symmetry,
    Table,
    canonical,
    find_piece,
    polyiamonds,
    quoted,
    shape_of,
    unknown,
)

_FAMILIES = (
    *("moniamonds", "diamonds", "triamonds", "tetriamonds", "pentiamonds"),
    *("hexiamonds", "heptiamonds", "octiamonds", "enneiamonds"),
)
_SETS = {
    prefix + family: (size, bool(prefix))
    for prefix in ("", "one-sided-")
    for size, family in enumerate(_FAMILIES, 1)
}
MIRRORED = "-mirrored"  # ends the name of a shape that stands for the second hand of a piece


class Copies(NamedTuple):
    """How often a piece is used. With no `high`, there is any number of it."""

    low: int = 0
    high: int | None = 1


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


def read_pieces(entries: Iterable[str], shapes: Sequence[Piece] = ()) -> tuple[Piece, ...]:
    """One piece for each copy. An entry names a piece or a set, or several with commas between."""
    own = {shape.name.casefold(): shape for shape in shapes}
    pieces: list[Piece] = []
    for entry in entries:
        for name in [entry] if entry.casefold() in own else entry.strip(" ,").split(","):
            name = name.strip()
            pieces += [own[name.casefold()]] if name.casefold() in own else _named(name, shapes)
            _check_limit(len(pieces))
    return tuple(pieces)


def read_copies(table: Table, shapes: Sequence[Piece]) -> dict[Piece, Copies]:
    """The pieces in a table of copies, where a piece's own entry overrides its set's."""
    in_sets: dict[Piece, Copies] = {}
    alone: dict[Piece, Copies] = {}
    order: dict[Piece, None] = {}
    own = {shape.name.casefold() for shape in shapes}
    for name in table.names():
        with table.about(name):
            copies, pieces = _copies(name, table.value(name.lower())), read_pieces([name], shapes)
            entries = in_sets if _set_name(name) in _SETS and name.casefold() not in own else alone
            for piece in pieces:
                if piece in entries:
                    raise BadInput(f"pieces gives the copies of {piece.name} twice, again as {quoted(name)}")
                entries[piece] = copies
                if entries is in_sets or piece not in order:
                    order.pop(piece, None)  # a set stays together, wherever its overrides stand
                    order[piece] = None
            _check_limit(len(order))
    return {piece: alone.get(piece) or in_sets[piece] for piece in order}


def _copies(name: str, value: object) -> Copies:
    def is_any(word: object) -> bool:
        return isinstance(word, str) and word.strip().lower() == "any"

    low, high = value if isinstance(value, list) and len(value) == 2 else (0, value)
    entry = f"the copies of {quoted(name)} in pieces"
    if type(low) is not int or not (type(high) is int or is_any(high)):
        raise BadInput(
            f'{entry} must be a whole number, "any" or a range such as [1, 3], not {quoted(value)}'
        )
    most = high if isinstance(high, int) else None
    if min(low, most or 0) < 0:
        raise BadInput(f"{entry} cannot be negative: {quoted(value)}")
    if max(low, most or 0) >= 10**30:
        raise BadInput(f"{entry} have too many digits")
    if most is not None and low > most:
        raise BadInput(f"{entry} must go from low to high, not {quoted(value)}")
    return Copies(low, most)


def _check_limit(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise BadInput(f"there are more pieces than the limit of {MAX_PIECES}")


def _set_name(name: str) -> str:
    return re.sub(r"[\s_]+", "-", name.lower())


def _named(name: str, shapes: Sequence[Piece]) -> Sequence[Piece]:
    if family := _SETS.get(_set_name(name)):
        return _set(*family)
    try:
        return [find_piece(name)]
    except BadInput:
        known = [
            word for piece in (*shapes, *polyiamonds(*range(1, 8))) for word in (piece.name, *piece.nicknames)
        ]
        raise unknown("piece", name, [*known, *_SETS]) from None


def write_pieces(
    pieces: Sequence[Piece], copies: Sequence[Copies], shapes: Sequence[Piece]
) -> tuple[object, list[Piece]]:
    """The value of `pieces` that reads as these, and the shapes that it needs."""
    needed = dict.fromkeys(shapes)
    taken = {shape.name.casefold() for shape in shapes}

    def name_of(piece: Piece) -> str:
        if piece not in shapes and is_mirrored(piece):
            piece = Piece(piece.name + MIRRORED, piece.cells)
            needed[piece] = None
        return piece.label if piece.name.casefold() in taken else piece.name

    runs = list(_runs(pieces, taken))
    if not copies:
        names = [family or name_of(pieces[run.start]) for family, run in runs]
        return names[0] if len(names) == 1 else names, list(needed)
    table: dict[str, object] = {}
    for family, run in runs:
        usual = None
        if family:
            # No name can override a second hand, so the set's own entry must suit those.
            usual = mode([copies[at] for at in run if is_mirrored(pieces[at])] or [copies[at] for at in run])
            table[family] = _written(usual)
        table |= {name_of(pieces[at]): _written(copies[at]) for at in run if copies[at] != usual}
    return table, list(needed)


def _written(copies: Copies) -> object:
    high = "any" if copies.high is None else copies.high
    return [copies.low, high] if copies.low else high


def _runs(pieces: Sequence[Piece], taken: set[str]) -> Iterator[tuple[str, range]]:
    """The places of each whole set with its name, and of each other piece with no name."""
    at = 0
    while at < len(pieces):
        family, length = "", 1
        for name, (size, one_sided) in _SETS.items():
            if size == len(pieces[at].cells) and name not in taken:
                whole = _set(size, one_sided)
                # A set is named if that is shorter, or if a shape has taken its one piece's name.
                worth_it = len(whole) > 1 or pieces[at].name.casefold() in taken
                if worth_it and tuple(pieces[at : at + len(whole)]) == whole:
                    family, length = name, len(whole)
                    break
        yield family, range(at, at + length)
        at += length
