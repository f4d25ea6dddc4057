"""A tiling as the host's `Cover`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from trisolve.plugin import Cover, Move, Placement, Shape, canonical, placements
from trisolve_tiling.tiling.pieces import is_mirrored
from trisolve_tiling.tiling.rules import Tiling


def cover_of(tiling: Tiling) -> Cover:
    stock = _stock(tiling)
    aliases = {key: [tiling.names[place] for place in places] for key, places in stock.items()}
    return Cover(
        tiling.cells,
        _Placements(tiling, stock),
        {key: len(places) for key, places in stock.items()},
        names={key: f"the {label(tiling, places[0])}" for key, places in stock.items()},
        fold=True,
        board=sorted(tiling.board),
        aliases={key: names for key, names in aliases.items() if len(set(names)) > 1},
    )


def label(tiling: Tiling, place: int) -> str:
    """What a person calls one of the pieces."""
    piece, name = tiling.pieces[place], tiling.names[place]
    hand = "mirrored " if not tiling.flip and is_mirrored(piece) else ""
    return hand + (piece.label if name == piece.name else name)


def _stock(tiling: Tiling) -> dict[str, list[int]]:
    """The places of the pieces, with identical ones together under the first one's name."""
    groups: dict[tuple[Shape, int], list[int]] = {}
    for place, piece in enumerate(tiling.pieces):
        colour = tiling.colours[place] if tiling.colours else 0
        groups.setdefault((canonical(piece.cells, tiling.flip), colour), []).append(place)
    stock: dict[str, list[int]] = {}
    for places in groups.values():
        key = tiling.names[places[0]]
        while key in stock:  # the two hands of a piece share a name
            key += "'"
        stock[key] = places
    return stock


class _Placements(Sequence[Placement]):
    """Listed only as they are read, so that a time limit can cut short the million of a large board."""

    def __init__(self, tiling: Tiling, stock: Mapping[str, list[int]]) -> None:
        self._tiling, self._stock = tiling, stock

    def __iter__(self) -> Iterator[Placement]:
        tiling = self._tiling
        board = frozenset(tiling.cells)
        for key, (place, *_) in self._stock.items():
            name, fits = tiling.names[place], placements(tiling.pieces[place].cells, board, tiling.flip)
            yield from [Placement(Move(name, cells), key) for cells in fits]

    @cached_property
    def _all(self) -> list[Placement]:
        return list(iter(self))

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all == list(other)
