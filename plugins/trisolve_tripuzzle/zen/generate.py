"""Candidate Zen Mosaic puzzles, built backwards from the empty board so that they can be won."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trisolve.plugin import (
    BLOCKED,
    BadInput,
    Card,
    Cell,
    GaveUp,
    Move,
    Piece,
    Request,
    Rng,
    placements,
    polyiamonds,
    preset,
)
from trisolve_tripuzzle.rules import COLOURS, STAND, Position
from trisolve_tripuzzle.zen.rules import MAX_CARDS, TARGET, Zen, replay

MIN_TILES = 5  # a barer board makes a dull page
_SHORT_LINE = 6  # cells, which one piece can fill
HARD = 3  # the rank from which a puzzle must show off the rules


class Recipe(NamedTuple):
    """What is likely to come out at a level. The grader alone decides whether it did."""

    boards: Sequence[str]
    cards: Sequence[int]
    sizes: Sequence[int]
    stones: tuple[int, int]
    lines: Sequence[int]  # how many a move clears
    points: int  # what a player at this level makes of a card


_SMALL = ("hexagon:2", "triangle:5", "parallelogram:4x3")
_MIDDLING = ("triangle:6", "hexagon:3", "triangle:7", "parallelogram:5x4")
_LARGE = (*["hexagon:3"] * 5, "triangle:7", "triangle:7", "triangle:8", "parallelogram:5x5")
_ANY_SIZE = (2, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 6)
RECIPES = {
    "kids": Recipe(_SMALL, (2,), (2, 3, 3, 4, 4, 5), (0, 0), (1, 1, 2), 290),
    "easy": Recipe((*_SMALL, "triangle:6"), (2, *[3] * 9), (2, 3, 4, 4, 5, 6), (0, 0), (0, 1, 1, 2), 380),
    "medium": Recipe(_MIDDLING, (3, 3, 4), (3, 4, 4, 5, 5, 6), (1, 3), (0, 1, 1, 2), 440),
    "hard": Recipe(_LARGE, (4, 4, 5), _ANY_SIZE, (2, 4), (0, 1, 1, 2, 3), 470),
    "expert": Recipe(_LARGE, (5, 6, 6), _ANY_SIZE, (2, 5), (0, 1, 1, 2, 3), 500),
}
_SCORING_BOARDS = ("hexagon:2", "triangle:5", "triangle:6", "triangle:6", "parallelogram:4x4")


class Laid(NamedTuple):
    piece: Piece
    cells: tuple[Cell, ...]


def propose(request: Request, rng: Rng) -> Zen | None:
    goal, target, flip = (request.options[name] for name in ("goal", "target", "flip"))
    if goal == "clear" and target != TARGET:
        raise BadInput("a target needs --set goal=score")
    recipe = RECIPES[request.level]
    if goal == "score":
        if target > MAX_CARDS * recipe.points:
            raise GaveUp(f"a deck of {MAX_CARDS} cards is too short for {target:,} points; lower the target")
        recipe = recipe._replace(boards=_SCORING_BOARDS, cards=(3,), lines=(1, 2, 3, 3))
    empty = _empty_board(request, recipe, rng)
    tiles: frozenset[Cell] = frozenset()
    laid: list[Laid] = []
    for piece in _different_pieces(recipe, rng):
        if (earlier := _take_back(empty, tiles, piece, recipe, flip, rng)) is None:
            return None
        tiles = earlier[0]
        laid.insert(0, earlier[1])
    if len(tiles) < min(MIN_TILES, len(empty.cells) // 4):
        return None
    start = replace(empty, tiles=_painted(tiles, rng))
    if goal == "score":
        size = _deck_size(empty, target, recipe)
        deck = tuple(_any_card(empty, size, rng) for _ in range(size))
        return Zen(start, deck, target, flip)
    zen = Zen(start, _dealt(laid, rng), flip=flip)
    return zen if request.rank < HARD or _shows_off(zen, laid) else None


def redeal(zen: Zen, rng: Rng) -> Zen:
    """The same board, with a card added, dropped or changed."""
    deck = list(zen.deck)
    change, several = rng.choice(("add", "drop", "swap", "swap")), 1 + rng.below(len(deck) // 4)
    if change == "add":
        deck += [_any_card(zen.start, len(deck), rng) for _ in range(several)]
    elif change == "drop" and len(deck) > 1:
        del deck[-several:]
    else:
        deck[rng.below(len(deck))] = _any_card(zen.start, len(deck), rng)
    return replace(zen, deck=tuple(deck[:MAX_CARDS]))


def _deck_size(board: Position, target: int, recipe: Recipe) -> int:
    """A first guess. Where even the shortest line is long, few lines clear and a card earns less."""
    shortest = min(len(line.cells) for line in board.lines)
    return min(MAX_CARDS, max(2, round(target / recipe.points * max(1, shortest / _SHORT_LINE))))


def _any_card(board: Position, deck_size: int, rng: Rng) -> Card:
    """A long deck gets smaller pieces, or the board would jam before its end."""
    roomy = deck_size <= max(12, len(board.cells) // 8)
    size = rng.choice((3, 4, 5, 5, 6, 6) if roomy else (1, 2, 2, 3, 3, 4, 4, 5))
    return Card(rng.choice(polyiamonds(size)), rng.choice(list(COLOURS.values())))


def _empty_board(request: Request, recipe: Recipe, rng: Rng) -> Position:
    board = request.board or preset(rng.choice(recipe.boards))
    stones = [cell for cell, symbol in board.items() if symbol == BLOCKED]
    if len(board) - len(stones) < 4:
        raise GaveUp("the board is too small for a Zen Mosaic; try hexagon:2 or larger")
    return Position(frozenset(board), frozenset(stones or rng.sample(board, rng.between(*recipe.stones))))


def _different_pieces(recipe: Recipe, rng: Rng) -> list[Piece]:
    count, pieces = rng.choice(recipe.cards), dict[Piece, None]()
    while len(pieces) < count:
        pieces[rng.choice(polyiamonds(rng.choice(recipe.sizes)))] = None
    return list(pieces)


def _take_back(
    empty: Position, tiles: frozenset[Cell], piece: Piece, recipe: Recipe, flip: bool, rng: Rng
) -> tuple[frozenset[Cell], Laid] | None:
    """A move that leads to these tiles, and the tiles before it: refill some lines, then lift a piece."""
    lines = [frozenset(line.cells) - empty.stones for line in empty.lines]
    bare = [line for line in lines if line.isdisjoint(tiles)]
    spots = placements(piece.cells, empty.cells, flip)
    for _ in range(6):
        count = max(rng.choice(recipe.lines), not tiles)
        for _ in range(30 if spots else 0):
            spot = rng.choice(spots)
            cleared = rng.sample([line for line in bare if not line.isdisjoint(spot)], count)
            filled = tiles.union(*cleared)
            if filled > set(spot) and sum(line <= filled for line in lines) == len(cleared) == count:
                return filled.difference(spot), Laid(piece, spot)
    return None


def _painted(tiles: frozenset[Cell], rng: Rng) -> dict[Cell, str]:
    return {cell: rng.choice(list(COLOURS.values())) for cell in sorted(tiles)}


def _dealt(laid: Sequence[Laid], rng: Rng) -> tuple[Card, ...]:
    """The cards, with each stand shuffled so that its order gives nothing away."""
    colours = rng.shuffled(COLOURS.values())
    cards = [Card(piece, colours[n % len(colours)]) for n, (piece, _) in enumerate(laid)]
    return tuple(card for n in range(0, len(cards), STAND) for card in rng.shuffled(cards[n : n + STAND]))


def _shows_off(zen: Zen, laid: Sequence[Laid]) -> bool:
    """Whether a move clears several lines, and a move lands where an earlier clear made room."""
    turns, _ = replay(zen, [Move(piece.name, cells) for piece, cells in laid])
    used = set(zen.start.tiles)
    reused = False
    for turn in turns:
        reused |= not used.isdisjoint(turn.move.cells)
        used.update(turn.move.cells)
    return reused and any(len(turn.outcome.lines) > 1 for turn in turns)
