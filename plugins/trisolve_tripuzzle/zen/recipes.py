"""What to build for each level. A recipe only makes the level likely; the grader decides."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from trisolve_tripuzzle.zen.boards import HUGE, LARGE, MIDDLING, SMALL, TINY, Outline


class ZenRecipe(NamedTuple):
    outlines: Sequence[Outline]
    cards: Sequence[int]
    sizes: Sequence[int]
    stones: Sequence[int]
    lines: Sequence[int]
    """How many each move clears, drawn without putting back."""
    most_twice: float = inf
    """Cells that get two cards. With none, no move lands on a cell that a clear has freed."""
    most_tiles: float = inf
    anchored: bool = False
    """Whether every line takes a starting tile. Nothing on the page points to one that doesn't."""
    least_room: int = 0
    """Places for the cards once the lines are known. With few, the filling is mere routine."""
    double_and_refill: bool = False
    """Whether a move must clear several lines, and a move must land on a cell that a clear has freed."""
    most_parallel: float = inf
    """Lines in one direction. Crossing ones are more fun."""


_ANY = (2, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 6)
_BIG = (4, 5, 5, 6, 6, 6)
WITH_CLUES = {
    "kids": ZenRecipe(TINY, (2,), (2, 3, 3, 4, 4, 5), (0,), (1, 1), 0, 9, anchored=True),
    "easy": ZenRecipe(SMALL, (3,), (3, 4, 4, 5, 5, 6), (0,), (0, 1, 1, 1, 1, 2), 0, 13, anchored=True),
    "medium": ZenRecipe(MIDDLING, (4,), (3, *_BIG), (1, 2), (0, 1, 1, 1, 1, 2), 2, 17, anchored=True),
    "hard": ZenRecipe(LARGE, (5, 6, 6), _BIG, (2, 3), (0, 0, 1, 1, 1, 1, 2))._replace(
        most_twice=5, most_tiles=24, anchored=True, least_room=80, double_and_refill=True, most_parallel=3
    ),
    "expert": ZenRecipe(HUGE, (7, 8, 9, 9), _BIG, (2, 4, 5), (0, 0, 0, 0, 1, 1, 1, 1, 1, 2))._replace(
        most_twice=10, most_tiles=32, anchored=True, least_room=200, double_and_refill=True, most_parallel=6
    ),
}
WITHOUT_CLUES = {
    "kids": ZenRecipe(TINY, (2,), (2, 3, 3, 4, 4, 5), (0,), (1, 1, 1, 2)),
    "easy": ZenRecipe(TINY + SMALL[:2], (2, *[3] * 9), (2, 3, 4, 4, 5, 6), (0,), (0, 1, 1, 1, 2)),
    "medium": ZenRecipe(SMALL + MIDDLING, (3, 3, 4), (3, 4, 4, 5, 5, 6), (1, 2), (0, 0, 1, 1, 1, 2, 2)),
    "hard": ZenRecipe(LARGE, (4, 4, 5), _ANY, (2, 3, 4), (0, 0, 1, 1, 1, 1, 2, 2, 3), double_and_refill=True),
    "expert": ZenRecipe(LARGE, (5,), _ANY, (2, 3, 4), (0, 0, 1, 1, 1, 1, 2, 2, 3), double_and_refill=True),
}
_FEWEST_CARDS_FROM_HARD = 4


def looser(recipe: ZenRecipe) -> Iterator[ZenRecipe]:
    """The recipe, then ever looser ones, for a board or house rules that it was not made for."""
    yield recipe
    yield (recipe := recipe._replace(most_tiles=inf))
    recipe = recipe._replace(most_parallel=inf, most_twice=2 * recipe.most_twice)
    if recipe.least_room:
        yield recipe._replace(least_room=recipe.least_room // 2, sizes=(3, 4, 5, 6), stones=(0,))
    yield (recipe := recipe._replace(least_room=0))
    smaller = recipe._replace(sizes=(2, 3, 3, 4, 4, 5), lines=(*recipe.lines, 1, 1, 2), stones=(0,))
    smallest = smaller._replace(sizes=(1, 2, 3, 4), lines=(1, 1, 1, 1, 1, 2, 2), stones=(0, 2))
    smallest = smallest._replace(most_twice=inf if recipe.most_twice else 0)
    loosest = smallest._replace(anchored=False, lines=(*smaller.lines, 3))
    fewest = _FEWEST_CARDS_FROM_HARD if recipe.double_and_refill else 1
    for its in (recipe, smaller, smallest, loosest):
        yield from (its._replace(cards=(cards,)) for cards in range(min(recipe.cards), fewest - 1, -1))
