"""A tiling as the host's `Cover`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from trisolve.plugin import Cell, Cover, LazyPlacements, Move, Piece, Placement, msg, placements
from trisolve_tiling.tiling.rules import Tiling


def cover_of(tiling: Tiling) -> Cover:
    stock = _stock(tiling)
    first = {key: places[0] for key, places in stock.items()}
    key_of = {tiling.names[place]: key for key, place in first.items()}
    least = {key: sum(_least(tiling, place) for place in places) for key, places in stock.items()}
    pieces = tuple((key, Piece(tiling.names[at], tiling.pieces[at].cells)) for key, at in first.items())
    return Cover(
        tiling.cells,
        _placements(tiling.cells, pieces, tiling.flip, tiling.turn),
        {key: sum(map(tiling.most, places)) for key, places in stock.items()},
        names={key: msg("piece {letter}", letter=tiling.labels[place]) for key, place in first.items()},
        fold=True,
        board=tiling.drawn,
        aliases={
            key: _aliases(tiling, places)
            for key, places in stock.items()
            if len({tiling.names[place] for place in places}) > 1
        },
        letters={cell: key_of[piece] for piece, cell in tiling.letters},
        least={key: copies for key, copies in least.items() if copies},
        optional=tiling.optional,
        labels={key: tiling.labels[place] for key, place in first.items()},
        areas={key: len(piece.cells) for key, piece in pieces},
    )


def _stock(tiling: Tiling) -> dict[str, list[int]]:
    """The places of the pieces, with identical ones together under the first one's name."""
    stock: dict[str, list[int]] = {}
    for places in tiling.groups:
        key = tiling.names[places[0]]
        while key in stock:  # the two hands of a piece share a name
            key += "'"
        stock[key] = places
    return stock


def _least(tiling: Tiling, place: int) -> int:
    return min(tiling.copies_of(place).low, tiling.most(place))


def _aliases(tiling: Tiling, places: Sequence[int]) -> list[str]:
    """A name for each copy. They are spent in order, so those that must be used come first."""
    needed = [place for place in places for _ in range(_least(tiling, place))]
    spare = [place for place in places for _ in range(tiling.most(place) - _least(tiling, place))]
    return [tiling.names[place] for place in needed + spare]


@lru_cache(maxsize=1)  # while clues are dug only the letters change, and the host knows this object again
def _placements(
    cells: tuple[Cell, ...], pieces: tuple[tuple[str, Piece], ...], flip: bool, turn: bool
) -> Sequence[Placement]:
    def listing() -> Iterator[Placement]:
        board = frozenset(cells)
        for key, piece in pieces:
            yield from [
                Placement(Move(piece.name, on), key) for on in placements(piece.cells, board, flip, turn)
            ]

    return LazyPlacements(listing)
