"""A game that can be won, built backwards from the empty board. Sets of cells are bitsets here."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from trisolve.plugin import Cell, Piece, Rng, Shape, Strip, placements
from trisolve_tripuzzle.rules import Position

_TRIES = 8  # choices of lines for one move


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

    def shows_off(self) -> bool:
        """Whether a move clears several lines, and a move lands where an earlier clear made room."""
        return any(len(play.lines) > 1 for play in self.plays) and bool(self.refilled())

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

    def every_line_takes_a_tile(self) -> bool:
        """A line with no starting tile is hard to see, since nothing on the page points to it."""
        taken = zip(self.plays, self.leaving(), strict=True)
        return all(line & tiles for play, tiles in taken for line in play.lines)


class Builder:
    """Builds games on one board."""

    def __init__(self, board: Position, lines: Iterable[Strip], flip: bool) -> None:
        self._cells, self._flip = tuple(sorted(board.cells)), flip
        bit = _numbered(self._cells)
        self._lines = [sum(bit[cell] for cell in line.cells if cell not in board.stones) for line in lines]

    def cells_of(self, mask: int) -> list[Cell]:
        return [cell for place, cell in enumerate(self._cells) if mask >> place & 1]

    def build(
        self, pieces: Sequence[Piece], counts: Sequence[int], most_twice: float, rng: Rng
    ) -> Build | None:
        """Each move clears one of the `counts` of lines. `most_twice` cells get two cards, and none three."""
        plays: list[Play] = []
        unplayed, tiles, once, twice = list(pieces), 0, 0, 0
        while unplayed:
            play = self._take_back(tiles, unplayed, counts, twice, rng)
            if play is None:
                return None
            once, twice = once | play.cells, twice | once & play.cells
            if twice.bit_count() > most_twice:
                return None
            plays.insert(0, play)
            unplayed.remove(play.piece)
            tiles = (tiles | play.cleared) & ~play.cells
        return Build(tiles, plays)

    def _take_back(
        self, tiles: int, pieces: Sequence[Piece], counts: Sequence[int], barred: int, rng: Rng
    ) -> Play | None:
        """A move that leads to these tiles: refill some lines, then lift a piece that touches them all."""
        bare = [line for line in self._lines if not line & tiles]
        for attempt in range(_TRIES):
            if attempt % 4 == 0:  # several lines fail more often than one, so each count gets a few tries
                count = max(rng.choice(counts), not tiles)
            lines = rng.sample(bare, count)
            filled = tiles | _union(lines)
            if sum(not line & ~filled for line in self._lines) != count:
                continue
            piece, closed = rng.choice(pieces), ~filled | barred
            spots = [spot for spot in _spots(piece.cells, self._cells, self._flip) if not spot & closed]
            if spots := [spot for spot in spots if spot != filled and all(spot & line for line in lines)]:
                return Play(piece, rng.choice(spots), lines)
        return None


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
