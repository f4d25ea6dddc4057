"""A game that can be won, built backwards from the empty board. Sets of cells are bitsets here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from trisolve.plugin import Cell, Piece, Rng, Shape, Strip, placements
from trisolve_tripuzzle.rules import Position
from trisolve_tripuzzle.zen.recipes import ZenRecipe

_TRIES = 4  # choices for one move, and as many again for each line that it clears
_BRANCHES = 2  # moves tried before each move


class Laid(NamedTuple):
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
    moves: Sequence[Laid]

    def refilled(self) -> int:
        """The cells that a move fills after a clear has freed them."""
        used, refilled = self.tiles, 0
        for move in self.moves:
            refilled |= used & move.cells
            used |= move.cells
        return refilled

    def leaving(self) -> list[int]:
        """The starting tiles that each move takes."""
        tiles, leaving = self.tiles, []
        for move in self.moves:
            leaving.append(tiles & move.cleared)
            tiles &= ~move.cleared
        return leaving

    def tiles_by_line(self) -> list[int]:
        """The starting tiles that each line takes when it clears."""
        taken = zip(self.moves, self.leaving(), strict=True)
        return [line & tiles for move, tiles in taken for line in move.lines]


class _Ending(NamedTuple):
    """The last moves of a game, with the tiles before them, and the cells that they fill once and twice."""

    tiles: int
    moves: Sequence[Laid]
    unplayed: list[Piece]
    once: int
    twice: int
    anchors: list[int]
    """For each line so far, the cells that can still be its starting tile."""


class Builder:
    """Builds games on one board."""

    def __init__(self, board: Position, lines: Sequence[Strip], flip: bool) -> None:
        self._cells, self._flip = _shared(board.cells), flip
        bit = _numbered(self._cells)
        self._board, stones = sum(bit.values()), sum(bit[cell] for cell in board.stones)
        whole = [sum(map(bit.__getitem__, line.cells)) for line in lines]
        self._lines = [cells & ~stones for cells in whole]
        self._with_stones = dict(zip(self._lines, whole, strict=True))
        self._axis = {cells: line.axis for cells, line in zip(self._lines, lines, strict=True)}

    def cells_of(self, mask: int) -> list[Cell]:
        return [cell for cell, bit in _numbered(self._cells).items() if mask & bit]

    def build(
        self, pieces: Sequence[Piece], counts: Sequence[int], recipe: ZenRecipe, rng: Rng
    ) -> Build | None:
        """A game whose moves clear `counts` lines, within the recipe's limits on lines and refilled cells."""
        # Most builds fail near their end, so going back a move is much cheaper than starting afresh.
        stack = [_Ending(0, (), list(pieces), 0, 0, [])]
        while stack:
            if not (ending := stack.pop()).unplayed:
                return Build(ending.tiles, ending.moves)
            if earlier := self._taken_back(ending, counts[len(ending.unplayed) - 1], recipe, rng):
                stack += [earlier] * _BRANCHES
        return None

    def _taken_back(self, ending: _Ending, count: int, recipe: ZenRecipe, rng: Rng) -> _Ending | None:
        """The ending with one more move before it, which clears `count` lines."""
        tiles, moves, unplayed, once, twice, anchors = ending
        barred, spare = twice if recipe.most_twice < inf else 0, recipe.most_twice - twice.bit_count()
        axes = [self._axis[line] for move in moves for line in move.lines]
        for lines in self._line_choices(tiles, count, axes, recipe.most_parallel, rng):
            place, filled = rng.below(len(unplayed)), tiles | _union(lines)
            needed = anchors + lines if recipe.anchored else [filled]
            spots = self._spots(unplayed[place], lines, self._board & ~filled | barred)
            spots = [spot for spot in spots if (spot & once).bit_count() <= spare]
            if spots := [spot for spot in spots if all(cells & ~spot for cells in needed)]:
                spot = max(rng.shuffled(spots), key=lambda spot: len(self._bare(filled ^ spot)))
                return _Ending(
                    filled ^ spot,
                    (Laid(unplayed[place], spot, lines), *moves),
                    unplayed[:place] + unplayed[place + 1 :],
                    once | spot,
                    twice | once & spot,
                    [cells & ~spot for cells in anchors + lines],
                )
        return None

    def _bare(self, tiles: int) -> list[int]:
        """The lines that an earlier move could have cleared. The more there are, the further a build gets."""
        return [line for line in self._lines if not line & tiles]

    def _line_choices(
        self, tiles: int, count: int, axes: list[int], most_parallel: float, rng: Rng
    ) -> Iterator[list[int]]:
        """Some sets of `count` lines whose clearing could have left these tiles."""
        bare = [line for line in self._bare(tiles) if axes.count(self._axis[line]) < most_parallel]
        for _ in range(_TRIES * (1 + count) if len(bare) >= count else 0):
            lines = [rng.choice(bare) for _ in range(count)]
            filled = tiles | _union(lines)
            if len(set(lines)) == count == len([line for line in self._lines if line & filled == line]):
                yield lines

    def _spots(self, piece: Piece, lines: Sequence[int], closed: int) -> list[int]:
        """Where a piece touches all the lines, and no closed cell."""
        near = self._with_stones[lines[0]] if lines else self._board
        spots = [spot for spot in _spots_on(near, piece.cells, self._cells, self._flip) if not spot & closed]
        for line in lines:
            spots = [spot for spot in spots if spot & line]
        return spots

    def room(self, build: Build, stand: int) -> int:
        """How many places the cards have once the lines are known, which shows how hard filling is."""
        found, tiles = set[tuple[Piece, int]](), build.tiles
        for number, move in enumerate(build.moves):
            closed = self._board & ~_union(later.cleared for later in build.moves[number:]) | tiles
            for piece, _, _ in build.moves[number - number % stand :][:stand]:
                found.update((piece, spot) for spot in self._spots(piece, move.lines, closed))
            tiles &= ~move.cleared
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
