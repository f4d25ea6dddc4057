"""Candidates: fill a board, move tiles to the tray, and add decoys. The host digs more tiles."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import dist
from typing import NamedTuple, TypeVar

from trisolve.plugin import BLOCKED, Cell, GaveUp, Request, Rng, around, centre, corners
from trisolve_triominos.hex.boards import random_board, random_fill
from trisolve_triominos.hex.rules import Hex
from trisolve_triominos.tiles import DECKS, Layout, Tile, canonical, hexagons, point_values, values_of

T = TypeVar("T")


class HexRecipe(NamedTuple):
    """A level's numbers of cells, empty cells and decoys. They overlap, for size doesn't set the level."""

    cells: range
    empty: range
    decoys: range


RECIPES = {
    "kids": HexRecipe(range(10, 15), range(6, 9), range(1)),
    "easy": HexRecipe(range(13, 21), range(10, 16), range(3)),
    "medium": HexRecipe(range(16, 25), range(13, 21), range(4)),
    "hard": HexRecipe(range(21, 29), range(18, 27), range(1, 5)),
    "expert": HexRecipe(range(24, 31), range(22, 41), range(2, 7)),
}
_VALUES_IN_PLAY = 7  # with more, tiles are so unlike each other that nearly every move is forced
_SCATTER = 2.5  # in cell edges
_CUTS = 20  # tries to choose empty cells that leave enough circles
_FILL_STEPS = 2_000
_FILL_TRIES = 300  # on the user's own board, before giving up


@dataclass(frozen=True)
class Draft(Hex):
    """A candidate, with the layout that it was cut from, and the given cells that the host may empty."""

    answer: Layout = field(default_factory=dict, compare=False)
    removable: tuple[Cell, ...] = field(default=(), compare=False)

    @property
    def decoys(self) -> list[Tile]:
        used = set(map(canonical, self.answer.values()))
        return [tile for tile in self.tray if tile not in used]


def propose(request: Request, rng: Rng, dug: bool) -> Draft | None:
    """A draft that is to be `dug` starts with the level's fewest empty cells, and any other with its most."""
    recipe, deck = RECIPES[request.level], request.options["deck"]
    if deck == "auto":
        deck = "junior" if request.level == "kids" else "standard"
    board = request.board or {}
    holes = tuple(sorted(cell for cell in board if board[cell] == BLOCKED))
    if board:
        answer = _fill_own_board(tuple(sorted(set(board).difference(holes))), deck, rng)
    elif filled := _fill(random_board(_sizes(recipe, deck), rng), deck, rng):
        answer = filled
    else:
        return None
    free, counts = _in_hexagons(tuple(sorted(answer))), _empty_counts(request, answer)
    count = counts[0] if dug else counts[-1]
    decoys = rng.sample(_spare(answer, deck), rng.choice(recipe.decoys))
    for _ in range(_CUTS):
        # Empty cells that lie together leave more to work out, and givens among them give places to start.
        cells = rng.shuffled(_cluster(free, counts[-1], rng))
        if _has_blanks(draft := _draft(deck, answer, cells[:count], decoys, holes), request):
            return replace(draft, removable=tuple(cells[count:]))
    return None


def _cluster(cells: Sequence[Cell], size: int, rng: Rng) -> list[Cell]:
    middle = centre(rng.choice(cells))
    return sorted(cells, key=lambda cell: dist(centre(cell), middle) + _SCATTER * rng.fraction())[:size]


def emptied(draft: Draft, cells: Sequence[Cell]) -> Draft:
    """The draft with the tiles of some given cells back in the tray."""
    barer = _draft(draft.deck, draft.answer, [*draft.empty, *cells], draft.decoys, draft.holes)
    return replace(barer, removable=tuple(cell for cell in draft.removable if cell not in cells))


def mutate(puzzle: Hex, request: Request, rng: Rng) -> Draft | None:
    """The candidate with one change to its givens, its decoys or the value at a point."""
    if not isinstance(puzzle, Draft):
        return None
    recipe, free = RECIPES[request.level], _in_hexagons(tuple(puzzle.cells))
    for _ in range(100):
        answer, empty, decoys = puzzle.answer, list(puzzle.empty), puzzle.decoys
        change = rng.below(3)
        if change == 0:
            empty = _varied(empty, free, _empty_counts(request, answer), rng)
        elif change == 1:
            decoys = _varied(decoys, _spare(answer, puzzle.deck), recipe.decoys, rng)
        else:
            answer = _repainted(answer, puzzle.deck, rng)
        changed = _draft(puzzle.deck, answer, empty, decoys, puzzle.holes)
        if changed != puzzle and _has_blanks(changed, request):
            return changed
    return None


def _empty_counts(request: Request, answer: Layout) -> range:
    """The level's numbers of empty cells, made smaller where the board has no room for them."""
    usual, free = RECIPES[request.level].empty, len(_in_hexagons(tuple(sorted(answer))))
    most = min(usual[-1], free, len(answer) - 1)
    return range(min(usual[0], (free + 1) // 2 if request.board else most - 1), most + 1)


def _has_blanks(draft: Draft, request: Request) -> bool:
    """With every point given, there would be nothing to write. Some users' boards have room for just one."""
    return len(draft.blanks) >= (1 if request.board else 3)


def _draft(
    deck: str, answer: Layout, empty: Sequence[Cell], decoys: Sequence[Tile], holes: tuple[Cell, ...]
) -> Draft:
    placed = {cell: answer[cell] for cell in sorted(answer) if cell not in empty}
    tray = {*decoys, *(canonical(answer[cell]) for cell in empty)}.difference(map(canonical, placed.values()))
    return Draft(deck, tuple(sorted(empty)), placed, tuple(sorted(tray)), holes, answer)


def _varied(chosen: list[T], among: Sequence[T], sizes: range, rng: Rng) -> list[T]:
    """The choice with one item dropped, added or swapped, if that leaves one of the sizes."""
    dropped, added = rng.choice(((1, 0), (0, 1), (1, 1)))
    others = [item for item in among if item not in chosen]
    varied = rng.shuffled(chosen)[dropped:] + rng.sample(others, added)
    return varied if len(varied) in sizes else chosen


def _repainted(answer: Layout, deck: str, rng: Rng) -> Layout:
    """The layout with another value at one point, if the deck has the tiles for that."""
    values = point_values(answer)
    values[rng.choice(sorted(values))] = rng.choice(values_of(deck))
    changed = {cell: tuple(values[point] for point in corners(cell)) for cell in answer}
    tiles = set(map(canonical, changed.values()))
    return changed if len(tiles) == len(answer) and tiles.issubset(DECKS[deck]) else answer


def _spare(answer: Layout, deck: str) -> list[Tile]:
    """The unused tiles that could fool someone: those with no value that the layout lacks."""
    used, values = set(map(canonical, answer.values())), set(point_values(answer).values())
    return [tile for tile in DECKS[deck] if tile not in used and values.issuperset(tile)]


def _sizes(recipe: HexRecipe, deck: str) -> range:
    """The level's board sizes, made smaller if the deck could hardly fill them."""
    most = min(recipe.cells[-1], len(DECKS[deck]) * 3 // 4)
    return range(min(recipe.cells.start, most - 4), most + 1)


@lru_cache(maxsize=16)
def _in_hexagons(cells: tuple[Cell, ...]) -> list[Cell]:
    """The cells that may be left empty."""
    return sorted({cell for point in hexagons(set(cells)) for cell in around(point)})


def _fill(cells: Sequence[Cell], deck: str, rng: Rng, failures: int = 0) -> Layout | None:
    values = set(rng.sample(values_of(deck), _VALUES_IN_PLAY + failures // 10))
    return random_fill(cells, [tile for tile in DECKS[deck] if values.issuperset(tile)], rng, _FILL_STEPS)


def _fill_own_board(cells: tuple[Cell, ...], deck: str, rng: Rng) -> Layout:
    if not _in_hexagons(cells):
        raise GaveUp(
            "the board has no hexagon of six cells to complete; try a larger one, such as triangle:4"
        )
    if len(cells) > len(DECKS[deck]):
        raise GaveUp(
            f"the board has {len(cells):,} cells, and the {deck} deck has only {len(DECKS[deck])} tiles; "
            "try a smaller board" + ("" if deck == "deluxe" else " or --set deck=deluxe")
        )
    for failures in range(_FILL_TRIES):
        if answer := _fill(cells, deck, rng, failures):
            return answer
    raise GaveUp(
        f"found no way to fill the board with the {deck} deck; try a smaller or less compact board"
        + ("" if deck == "mirrored" else ", or --set deck=mirrored, whose tiles come in both hands")
    )
