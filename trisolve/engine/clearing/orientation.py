"""One standard way to turn a `Clearing`, and the fingerprint that all its turns share."""

from functools import lru_cache
from hashlib import sha256
from typing import Any

from trisolve.geometry.grid import SYMMETRIES, Cell, Shape, Symmetry, moved, shape_of
from trisolve.geometry.shapes import canonical
from trisolve.model.clearing import Clearing


def standard_symmetry(problem: Clearing) -> Symmetry:
    """The one that brings the puzzle to the same look, however it was turned."""
    turned = images(tuple(problem.cells))
    tiles = {symmetry: sorted(map(turned[symmetry].__getitem__, problem.tiles)) for symmetry in SYMMETRIES}
    least = min(tiles.values())
    tied = [symmetry for symmetry in SYMMETRIES if tiles[symmetry] == least]  # seldom more than one
    return min(tied, key=lambda s: (_outline(problem, s), _colouring(problem, s), _clues(problem, s)))


def _outline(problem: Clearing, symmetry: Symmetry) -> Any:
    """The puzzle as it looks after a symmetry, without its colours."""
    image = images(tuple(problem.cells))[symmetry]
    shapes = [card_shape(card.piece.cells, symmetry.mirror, problem.flip) for card in problem.cards]
    return (
        [sorted(map(image.__getitem__, cells)) for cells in (problem.tiles, problem.stones, problem.cells)],
        sorted((place // problem.stand, shape) for place, shape in enumerate(shapes)),
        sorted(sorted(map(image.__getitem__, line.cells)) for line in problem.lines or ()),
    )


def _clues(problem: Clearing, symmetry: Symmetry) -> list[tuple[Cell, int]]:
    image = images(tuple(problem.cells))[symmetry]
    return sorted((image[cell], number) for cell, number in problem.numbers.items())


def _colouring(problem: Clearing, symmetry: Symmetry) -> list[tuple[Cell, str]]:
    image = images(tuple(problem.cells))[symmetry]
    return sorted((image[cell], colour) for cell, colour in problem.tiles.items()) if problem.target else []


@lru_cache(maxsize=32)
def images(cells: tuple[Cell, ...]) -> dict[Symmetry, dict[Cell, Cell]]:
    return {symmetry: moved(cells, symmetry) for symmetry in SYMMETRIES}


@lru_cache(maxsize=512)
def card_shape(shape: Shape, mirror: bool, flip: bool) -> Shape:
    return canonical(shape_of(shape, Symmetry(0, mirror)), flip)


def fingerprint(problem: Clearing) -> str:
    scoring = problem.scoring if problem.target else None
    plainest = min(
        (_outline(problem, symmetry), _colour_groups(problem, symmetry) if scoring and scoring.bond else [])
        for symmetry in SYMMETRIES
    )
    return sha256(repr((plainest, problem.flip, problem.target, scoring)).encode()).hexdigest()[:20]


def _colour_groups(problem: Clearing, symmetry: Symmetry) -> list[Any]:
    """The tiles and cards that share each colour, without the colour's name."""
    image = images(tuple(problem.cells))[symmetry]
    return sorted(
        (
            sorted(image[cell] for cell, its in problem.tiles.items() if its == colour),
            sorted(
                (place // problem.stand, card_shape(card.piece.cells, symmetry.mirror, problem.flip))
                for place, card in enumerate(problem.cards)
                if card.colour == colour
            ),
        )
        for colour in {*problem.tiles.values(), *(card.colour for card in problem.cards)}
    )
