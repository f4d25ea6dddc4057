"""A game that can be won, built backwards from the empty board. Sets of cells are bitsets here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from trisolve.plugin import Cell, Piece, Rng, Shape, Strip, placements, strips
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

    def __init__(self, board: Position, lines: Sequence[Strip], flip: bool) -> None:
        self._cells, self._flip = _shared(board.cells), flip
        bit = _numbered(self._cells)
        self._board, stones = sum(bit.values()), sum(bit[cell] for cell in board.stones)
        whole = {(s.axis, strips(s.cells[0])[s.axis]): sum(bit[cell] for cell in s.cells) for s in lines}
        self._lines = [cells & ~stones for cells in whole.values()]
        self._with_stones = {cells & ~stones: cells for cells in whole.values()}
        self._axis = {cells & ~stones: axis for (axis, _), cells in whole.items()}
        self._alongside = {
            cells & ~stones: [whole[key] & ~stones for key in ((axis, n - 1), (axis, n + 1)) if key in whole]
            for (axis, n), cells in whole.items()
        }

    def cells_of(self, mask: int) -> list[Cell]:
        return [cell for cell, bit in _numbered(self._cells).items() if mask & bit]

    def build(
        self, pieces: Sequence[Piece], counts: Sequence[int], most_twice: float, bands: float, rng: Rng
    ) -> Build | None:
        """Move by move it clears `counts` lines. Any `most_twice` limits the cells that get two cards,
        and lets none get three.

        `bands` is the chance that a line lies alongside the one before. Such a pair is harder to fill.
        """
        plays: list[Play] = []
        unplayed, tiles, once, twice = list(pieces), 0, 0, 0
        later: Sequence[int] = ()
        for count in reversed(counts):
            barred = twice if most_twice < inf else 0
            choices = self._line_choices(tiles, count, later, bands, rng)
            moves = (move for lines in choices for move in self._lifted(tiles, lines, unplayed, barred, rng))
            play = next((m for m in moves if (twice | once & m.cells).bit_count() <= most_twice), None)
            if play is None:
                return None
            once, twice, later = once | play.cells, twice | once & play.cells, play.lines or later
            plays.insert(0, play)
            unplayed.remove(play.piece)
            tiles = (tiles | play.cleared) & ~play.cells
        return Build(tiles, plays)

    def _line_choices(
        self, tiles: int, count: int, later: Sequence[int], bands: float, rng: Rng
    ) -> Iterator[list[int]]:
        """Some sets of `count` lines whose clearing could have left these tiles."""
        bare = [line for line in self._lines if not line & tiles]
        for _ in range(_TRIES * (1 + count) if len(bare) >= count else 0):
            lines: list[int] = []
            for _ in range(count):
                beside = (lines or later) if rng.chance(bands) else ()
                band = [other for line in beside for other in self._alongside[line] if not other & tiles]
                lines.append(rng.choice(band or bare))
            filled = tiles | _union(lines)
            if len(set(lines)) == count == len([line for line in self._lines if line & filled == line]):
                yield lines

    def _lifted(
        self, tiles: int, lines: list[int], pieces: Sequence[Piece], barred: int, rng: Rng
    ) -> Iterator[Play]:
        """The ways to refill the lines and then lift one of the pieces, which must touch them all."""
        piece, filled = rng.choice(pieces), tiles | _union(lines)
        closed = self._board & ~filled | barred
        for spot in rng.shuffled(self._spots(piece, lines, closed)):
            if spot != filled:
                yield Play(piece, spot, lines)

    def _spots(self, piece: Piece, lines: Sequence[int], closed: int) -> list[int]:
        """Where a piece touches all the lines, and no closed cell."""
        near = self._with_stones[lines[0]] if lines else self._board
        spots = [spot for spot in _spots_on(near, piece.cells, self._cells, self._flip) if not spot & closed]
        return [spot for spot in spots if all(spot & line for line in lines)]

    def most_parallel(self, build: Build) -> int:
        """The most lines in one direction that the moves clear."""
        return max(Counter(self._axis[line] for play in build.plays for line in play.lines).values())

    def room(self, build: Build, stand: int) -> int:
        """How many places the cards have once the lines are known, which shows how hard filling is."""
        found, tiles = set[tuple[Piece, int]](), build.tiles
        for move, play in enumerate(build.plays):
            closed = self._board & ~_union(later.cleared for later in build.plays[move:]) | tiles
            for piece, _, _ in build.plays[move - move % stand :][:stand]:
                found.update((piece, spot) for spot in self._spots(piece, play.lines, closed))
            tiles &= ~play.cleared
        return len(found)


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


@lru_cache(maxsize=32)
def _shared(cells: frozenset[Cell]) -> frozenset[Cell]:
    """One object for equal boards, so that the caches below find it without comparing cells."""
    return cells


@lru_cache(maxsize=32)
def _numbered(cells: frozenset[Cell]) -> dict[Cell, int]:
    return {cell: 1 << place for place, cell in enumerate(sorted(cells))}


@lru_cache(maxsize=512)
def _all_spots(shape: Shape, cells: frozenset[Cell], flip: bool) -> list[int]:
    bit = _numbered(cells)
    return [sum(map(bit.__getitem__, spot)) for spot in placements(shape, cells, flip)]


@lru_cache(maxsize=8_192)
def _spots_on(near: int, shape: Shape, cells: frozenset[Cell], flip: bool) -> list[int]:
    return [spot for spot in _all_spots(shape, cells, flip) if spot & near]
