"""Counting covers by always filling the first open cell, and merging positions that are the same.

position   an `int`: a bit for each open cell, with the first cell highest, above the bits of a `Usage`
layer      the number of ways to reach each position, for all that have the same first open cell

Placing only clears cells, so a layer is complete when the sweep reaches it, and is dropped afterwards.
"""

from collections.abc import Callable, Generator, Sequence
from itertools import islice
from typing import NamedTuple

from trisolve.base.errors import GaveUp
from trisolve.engine.cover.memo.usage import Usage

SLICE = 20_000  # about how many options are tried between two pauses
ENTRY_BYTES = 170  # of a dictionary's entry and two small numbers, with room for the dictionary to grow


class OutOfMemory(GaveUp):
    """The positions do not fit under the cap."""


class Tile(NamedTuple):
    """What is placed in one step. The last three fields are as in `Usage`."""

    cells: tuple[int, ...]
    needs: int
    spends: int
    clears: int


class Board(NamedTuple):
    """For each cell, the tiles that cover it and the cells beside it."""

    tiles_at: dict[int, list[Tile]]
    neighbours: dict[int, set[int]]


class _Masks(NamedTuple):
    """A tile in the bits of a position."""

    needs: int
    takes: int
    clears: int
    rim: int


class _Fits(dict[int, list[tuple[int, int]]]):
    """The tiles that can cover one cell, as what each takes from the position and the cells round it.

    They depend only on the part of a position that is in `window`, which is the key.
    """

    def __init__(self, tiles: list[_Masks]) -> None:
        self.tiles = [(tile.needs, tile.clears, (tile.takes, tile.rim)) for tile in tiles]
        self.window = 0
        for tile in tiles:
            self.window |= tile.needs | tile.clears

    def __missing__(self, seen: int) -> list[tuple[int, int]]:
        fits = self[seen] = [
            (fit[0] + (seen & clears), fit[1]) if clears else fit
            for needs, clears, fit in self.tiles
            if seen & needs == needs
        ]
        return fits


class _Lazy(dict[int, _Fits]):
    """Makes each cell's table when it is first needed, so that trying an order costs little."""

    def __init__(self, make: Callable[[int], _Fits]) -> None:
        self._make = make

    def __missing__(self, height: int) -> _Fits:
        fits = self[height] = self._make(height)
        return fits


class Sweep:
    """One count, in one order. Cells go by their height, which is the `bit_length` of their bit.

    With `propagates`, each step also makes the moves that it forces, and is dropped if it shuts in a cell.
    """

    def __init__(self, board: Board, order: list[int], usage: Usage, propagates: bool, memory: int) -> None:
        self._board, self._order, self._floor = board, order, usage.bits
        self._propagates, self._memory = propagates, memory
        self._top = top = usage.bits + len(order)
        self._bit = {cell: 1 << top - 1 - place for place, cell in enumerate(order)}
        self._rim = {cell: self._mask(sides) for cell, sides in board.neighbours.items()}
        self._masks: dict[Tile, _Masks] = {}
        self._fits = _Lazy(self._make_fits)
        self._layers: list[dict[int, int]] = [{} for _ in range(top + 1)]
        self._layers[top][(1 << top) - (1 << usage.bits) + usage.start] = 1

    def run(self) -> Generator[None, None, dict[int, int]]:
        """Pauses every few milliseconds, and returns the number of covers with each usage."""
        expand = self._expand_and_propagate if self._propagates else self._expand
        work = 0
        for height in range(self._top, self._floor, -1):
            if not any(self._layers):
                break
            fits = self._fits[height]
            cost = 1 + len(fits.tiles)
            entries = iter(self._layers[height].items())
            while batch := list(islice(entries, 1 + SLICE // cost)):
                expand(batch, fits)
                work += len(batch) * cost
                if work >= SLICE:
                    work = 0
                    self._keep_to_memory()
                    yield
            self._layers[height] = {}
            del self._fits[height]
            for tile in self._board.tiles_at[self._order[self._top - height]]:
                self._masks.pop(tile, None)
        return {usage: ways for layer in self._layers for usage, ways in layer.items()}

    def _expand(self, batch: Sequence[tuple[int, int]], fits: _Fits) -> None:
        layers, window = self._layers, fits.window
        for position, ways in batch:
            for takes, _ in fits[position & window]:
                after = position - takes
                layer = layers[after.bit_length()]
                layer[after] = layer.get(after, 0) + ways

    def _expand_and_propagate(self, batch: Sequence[tuple[int, int]], fits: _Fits) -> None:
        layers, window, fits_at = self._layers, fits.window, self._fits
        for position, ways in batch:
            for takes, rim in fits[position & window]:
                after = position - takes
                unchecked = rim & after
                while unchecked:
                    height = unchecked.bit_length()
                    table = fits_at[height]
                    choices = table[after & table.window]
                    if not choices:
                        break
                    if len(choices) == 1:
                        after -= choices[0][0]
                        unchecked = (unchecked | choices[0][1]) & after
                    else:
                        unchecked ^= 1 << height - 1
                else:
                    layer = layers[after.bit_length()]
                    layer[after] = layer.get(after, 0) + ways

    def _keep_to_memory(self) -> None:
        """The tables of fits can be made again, so they go first."""
        entry = ENTRY_BYTES + self._top // 4
        positions = (sum(map(len, self._layers)) + 3 * len(self._masks)) * entry
        if positions > self._memory:
            raise OutOfMemory(f"the memory limit of {self._memory / 2**20:,.0f} MB ran out")
        if positions + sum(len(f) * (entry + 8 * len(f.tiles)) for f in self._fits.values()) > self._memory:
            for fits in self._fits.values():
                fits.clear()

    def _make_fits(self, height: int) -> _Fits:
        tiles = self._board.tiles_at[self._order[self._top - height]]
        for tile in tiles:
            if tile not in self._masks:
                cells, rim = self._mask(tile.cells), 0
                for cell in tile.cells:
                    rim |= self._rim[cell]
                self._masks[tile] = _Masks(cells | tile.needs, cells + tile.spends, tile.clears, rim)
        return _Fits([self._masks[tile] for tile in tiles])

    def _mask(self, cells: Sequence[int] | set[int]) -> int:
        return sum(map(self._bit.__getitem__, cells))
