"""A game that can be won, built backwards from the empty board. Sets of cells are bitsets here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from trisolve.plugin import Cell, Piece, Rng, Shape, Strip, placements
from trisolve_tripuzzle.rules import Position

_TRIES = 4  # choices for one move, and as many again for each line that it clears


class Play(NamedTuple):
    """One move, and the lines that it clears."""

    piece: Piece
    cells: int
    lines: Sequence[int]

    @property
    def cleared(self) -> int:
        return _union(self.lines)


class Build(NamedTuple):
    """The starting tiles, and the moves that clear them."""

    tiles: int
    plays: Sequence[Play]

    def refilled(self) -> int:
        """The cells that a move fills after a clear has freed them."""
        used, refilled = self.tiles, 0
        for play in self.plays:
            refilled |= used & play.cells
            used |= play.cells
        return refilled

    def leaving(self) -> list[int]:
        """The starting tiles that each move takes."""
        tiles, leaving = self.tiles, []
        for play in self.plays:
            leaving.append(tiles & play.cleared)
            tiles &= ~play.cleared
        return leaving

    def tiles_by_line(self) -> list[int]:
        """The starting tiles that each line takes when it clears."""
        taken = zip(self.plays, self.leaving(), strict=True)
        return [line & tiles for play, tiles in taken for line in play.lines]


class Builder:
    """Builds games on one board."""

    def __init__(self, board: Position, lines: Iterable[Strip], flip: bool) -> None:
        self._cells, self._flip = tuple(sorted(board.cells)), flip
        self._board, bit = (1 << len(self._cells)) - 1, _numbered(self._cells)
        self._lines = [sum(bit[cell] for cell in line.cells if cell not in board.stones) for line in lines]

    def cells_of(self, mask: int) -> list[Cell]:
        return [cell for place, cell in enumerate(self._cells) if mask >> place & 1]

    def build(self, pieces: Sequence[Piece], counts: Sequence[int], most_twice: float, rng: Rng) -> Build | None:
        """Move by move it clears `counts` lines. At most `most_twice` cells get two cards, and none gets three."""
        plays: list[Play] = []
        unplayed, tiles, once, twice = list(pieces), 0, 0, 0
        for count in reversed(counts):
            for play in self._earlier_moves(tiles, unplayed, count, twice, rng):
                if (twice | once & play.cells).bit_count() <= most_twice:
                    break
            else:
                return None
            once, twice = once | play.cells, twice | once & play.cells
            plays.insert(0, play)
            unplayed.remove(play.piece)
            tiles = (tiles | play.cleared) & ~play.cells
        return Build(tiles, plays)

    def _earlier_moves(self, tiles: int, pieces: Sequence[Piece], count: int, barred: int, rng: Rng) -> Iterator[Play]:
        """Some moves that lead to these tiles: refill `count` lines, then lift a piece that touches them all."""
        bare = [line for line in self._lines if not line & tiles]
        for _ in range(_TRIES * (1 + count) if len(bare) >= count else 0):
            lines = [rng.choice(bare) for _ in range(count)]
            filled = tiles | _union(lines)
            if len(set(lines)) < count or len([line for line in self._lines if line & filled == line]) > count:
                continue
            piece, closed = rng.choice(pieces), self._board & ~filled | barred
            spots = [spot for spot in _spots(piece.cells, self._cells, self._flip) if not spot & closed]
            for spot in rng.shuffled(spots):
                if spot != filled and all(spot & line for line in lines):
                    yield Play(piece, spot, lines)


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


@lru_cache(maxsize=32)
def _numbered(cells: tuple[Cell, ...]) -> dict[Cell, int]:
    return {cell: 1 << place for place, cell in enumerate(cells)}


@lru_cache(maxsize=512)
def _spots(shape: Shape, cells: tuple[Cell, ...], flip: bool) -> list[int]:
    bit = _numbered(cells)
    return [sum(map(bit.__getitem__, spot)) for spot in placements(shape, cells, flip)]
