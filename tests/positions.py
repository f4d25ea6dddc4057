"""Helpers that several test folders share."""

from dataclasses import replace

from trisolve import Puzzle
from trisolve.geometry.grid import Symmetry, moved, shape_of
from trisolve_tripuzzle.rules import Position


def turned(puzzle, symmetry):
    """A Zen Mosaic after a turn or a mirror, which mirrors its cards too."""
    zen, hand = puzzle.data, Symmetry(0, symmetry.mirror)
    image = moved(zen.start.cells, symmetry)
    tiles = {image[cell]: colour for cell, colour in zen.start.tiles.items()}
    start = Position(frozenset(image.values()), frozenset(map(image.get, zen.start.stones)), tiles)
    deck = tuple(c._replace(piece=c.piece._replace(cells=shape_of(c.piece.cells, hand))) for c in zen.deck)
    numbers = {image[cell]: number for cell, number in zen.numbers.items()}
    return Puzzle(puzzle.kind, replace(zen, start=start, deck=deck, numbers=numbers))
