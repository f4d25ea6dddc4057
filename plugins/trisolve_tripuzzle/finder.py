"""Finding and ranking placements quickly, for the games and their bots.

A set of cells is an integer with a bit for each cell, and a set of placements has a bit for each way
that any of the bag's pieces can lie on the board. So one operation looks at thousands of placements.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from trisolve.plugin import Cell, Rng, neighbours, placements, shape_of, strips_of
from trisolve_tripuzzle.bag import CARDS, streak_bonus
from trisolve_tripuzzle.rules import COLOURS, SCORING, Position

_LARGEST = 6  # cells in a piece


class Bits(NamedTuple):
    """A position: the cells that are filled, and those of each colour."""

    filled: int
    colours: Mapping[str, int]


def members(bits: int) -> Iterator[int]:
    while bits:
        top = bits.bit_length() - 1
        yield top
        bits ^= 1 << top


class Finder:
    """Everything about one board that never changes."""

    def __init__(self, board: frozenset[Cell]) -> None:
        self.board = board
        self.bit = {cell: 1 << number for number, cell in enumerate(sorted(board))}
        self.lines = [self.mask(strip.cells) for strip in strips_of(board)]
        self.beside = [self.mask(tuple(filter(board.__contains__, neighbours(c)))) for c in self.bit]
        self.cells: list[tuple[Cell, ...]] = []  # of each placement
        self.of_piece: dict[str, int] = {}
        self.as_dealt = 0
        self.covering = [0] * len(board)
        for piece in dict.fromkeys(card.piece for card in CARDS.values()):
            found = placements(piece.cells, board)
            self.of_piece[piece.name] = ((1 << len(found)) - 1) << len(self.cells)
            for number, cells in enumerate(found, len(self.cells)):
                self.as_dealt |= (shape_of(cells) == piece.cells) << number
                for cell in members(self.mask(cells)):
                    self.covering[cell] |= 1 << number
            self.cells += found
        self.masks = [self.mask(cells) for cells in self.cells]
        self.numbers = {cells: number for number, cells in enumerate(self.cells)}

    def mask(self, cells: tuple[Cell, ...]) -> int:
        return sum(map(self.bit.__getitem__, cells))

    def bits(self, position: Position) -> Bits:
        colours = dict.fromkeys(COLOURS.values(), 0)
        for cell, colour in position.tiles.items():
            colours[colour] |= self.bit[cell]
        return Bits(sum(colours.values()), colours)

    def after(self, bits: Bits, placement: int, colour: str) -> Bits:
        mask = self.masks[placement]
        kept = filled = bits.filled | mask
        for line in self.lines:
            if line & filled == line:
                kept &= ~line
        colours = {**bits.colours, colour: bits.colours[colour] | mask}
        return Bits(kept, colours if kept == filled else {c: cells & kept for c, cells in colours.items()})


_finder_for = lru_cache(maxsize=8)(Finder)


class Choices:
    """All the placements in one position, in layers by the lines they clear and the edges they match."""

    def __init__(self, finder: Finder, bits: Bits) -> None:
        self.finder, self.bits = finder, bits
        blocked = 0
        for cell in members(bits.filled):
            blocked |= finder.covering[cell]
        self.legal = ((1 << len(finder.cells)) - 1) ^ blocked
        self._lines = [self.legal]
        self._bonds: dict[str, list[int]] = {}
        for line in finder.lines:
            missing = line & ~bits.filled
            if missing.bit_count() <= _LARGEST:
                clearing = self.legal
                for cell in members(missing):
                    clearing &= finder.covering[cell]
                _count(self._lines, clearing)

    def __deepcopy__(self, _: object) -> "Choices":
        return self  # it never changes, so copies of a game share it

    @cached_property
    def position(self) -> Position:
        cells = list(self.finder.bit)
        tiles = {cells[n]: colour for colour, bits in self.bits.colours.items() for n in members(bits)}
        return Position(self.finder.board, tiles=tiles)

    def after(self, card: str, placement: int) -> "Choices":
        return Choices(self.finder, self.finder.after(self.bits, placement, CARDS[card].colour))

    def placements(self, card: str, among: int = -1) -> int:
        return self.legal & self.finder.of_piece[CARDS[card].piece.name] & among

    def ranked(self, card: str, streak: int = 0, among: int = -1) -> list[tuple[int, int, int]]:
        """The card's placements in sets, each with its points and its lines, and the best first."""
        piece, colour = CARDS[card]
        found, left = [], self.placements(card, among)
        for lines, clearing in _exactly(self._lines, left):
            for bonds, group in _exactly(self._bond_layers(colour), clearing):
                points = SCORING.points(len(piece.cells), lines, bonds) + streak_bonus(lines, streak)
                found.append((points, lines, group))
        return sorted(found, reverse=True)

    def points(self, card: str, cells: tuple[Cell, ...], streak: int = 0) -> int:
        piece, colour = CARDS[card]
        bit = 1 << self.finder.numbers[cells]
        lines = sum([bool(layer & bit) for layer in self._lines]) - 1
        bonds = sum([bool(layer & bit) for layer in self._bond_layers(colour)]) - 1
        return SCORING.points(len(piece.cells), lines, bonds) + streak_bonus(lines, streak)

    def _bond_layers(self, colour: str) -> list[int]:
        if colour not in self._bonds:
            layers = self._bonds[colour] = [self.legal]
            for tile in members(self.bits.colours[colour]):
                for cell in members(self.finder.beside[tile] & ~self.bits.filled):
                    _count(layers, self.finder.covering[cell])
        return self._bonds[colour]


def choices_in(position: Position) -> Choices:
    finder = _finder_for(position.cells)
    return Choices(finder, finder.bits(position))


def some(placements: int, count: int, rng: Rng) -> list[int]:
    """Up to `count` of the placements, at random."""
    if placements.bit_count() <= count:
        return list(members(placements))
    return rng.sample(members(placements), count)


def _count(layers: list[int], more: int) -> None:
    """Layer n holds the placements counted at least n times. Count these ones once more."""
    for depth in range(len(layers), 0, -1):
        if rising := layers[depth - 1] & more:
            if depth == len(layers):
                layers.append(rising)
            else:
                layers[depth] |= rising


def _exactly(layers: list[int], among: int) -> Iterator[tuple[int, int]]:
    for count in range(len(layers) - 1, -1, -1):
        if group := layers[count] & among:
            yield count, group
            among ^= group
