"""Candidates for the goal `clear`. The host digs their clues, and the grader alone decides their level."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trisolve.plugin import Card, Cell, GaveUp, Piece, Request, Rng, polyiamonds
from trisolve_tripuzzle.rules import COLOURS, Position
from trisolve_tripuzzle.zen.boards import HUGE, LARGE, MIDDLING, SMALL, TINY, Outline, empty_board
from trisolve_tripuzzle.zen.building import Build, Builder
from trisolve_tripuzzle.zen.rules import Zen, ZenRules

MIN_TILES = 5  # a barer board makes a dull page
HARD = 3  # the rank from which a puzzle has a double clear and refills a cell
_FUSSY_TRIES, _TRIES = 1_000, 4_000  # builds; after the first lot, one need not read well
_TRIES_PER_BOARD = 20
GEM_NAMES = list(COLOURS.values())


class Recipe(NamedTuple):
    """What is likely to come out at a level."""

    outlines: Sequence[Outline]
    cards: Sequence[int]
    sizes: Sequence[int]
    stones: Sequence[int]
    lines: Sequence[int]  # how many each move clears, drawn without putting back
    most_twice: float = float("inf")  # cells that get two cards
    most_tiles: float = float("inf")
    bands: float = 0  # the chance that a line lies alongside another
    least_room: int = 0  # places for the cards, once the lines are known


_ANY_SIZE = (2, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 6)
_BIG = (4, 5, 5, 6, 6, 6)
WITH_CLUES = {
    "kids": Recipe(TINY, (2,), (2, 3, 3, 4, 4, 5), (0,), (1, 1), 0, 9),
    "easy": Recipe(SMALL, (3,), (3, 4, 4, 5, 5, 6), (0,), (0, 1, 1, 1, 1, 2), 0, 13),
    "medium": Recipe(MIDDLING, (4,), (3, *_BIG), (1, 2), (0, 1, 1, 1, 1, 2), 2, 17),
    "hard": Recipe(LARGE, (5, 6), _BIG, (2, 3), (0, 0, 1, 1, 1, 1, 2, 2), 4, 24, 0.4, 55),
    "expert": Recipe(HUGE, (7, 7, 8, 9), _BIG, (2, 4, 5), (0, 0, 0, 0, 1, 1, 1, 1, 2, 2), 8, 32, 0.6, 150),
}
WITHOUT_CLUES = {
    "kids": Recipe(TINY, (2,), (2, 3, 3, 4, 4, 5), (0,), (1, 1, 1, 2)),
    "easy": Recipe(TINY + SMALL[:2], (2, *[3] * 9), (2, 3, 4, 4, 5, 6), (0,), (0, 1, 1, 1, 2)),
    "medium": Recipe(SMALL + MIDDLING, (3, 3, 4), (3, 4, 4, 5, 5, 6), (1, 2), (0, 0, 1, 1, 1, 2, 2)),
    "hard": Recipe(LARGE, (4, 4, 5), _ANY_SIZE, (2, 3, 4), (0, 0, 1, 1, 1, 1, 2, 2, 3)),
    "expert": Recipe(LARGE, (5, 6, 6), _ANY_SIZE, (2, 3, 4), (0, 0, 1, 1, 1, 1, 2, 2, 3)),
}


def propose(request: Request, rule_set: ZenRules, clues: bool, rng: Rng) -> Zen:
    recipe = (WITH_CLUES if clues else WITHOUT_CLUES)[request.level]
    board, builder, build = built(request, recipe, rule_set, rng)
    deck = _dealt([play.piece for play in build.plays], rule_set.stand, rng)
    tiles = builder.cells_of(build.tiles)
    colours = {cell: "sapphire" if clues else rng.choice(GEM_NAMES) for cell in tiles}
    zen = Zen(replace(board, tiles=colours), deck, None, request.options["flip"], custom_pieces(deck))
    if not clues:
        return zen
    clears = tuple(len(play.lines) for play in build.plays)
    return replace(zen, clears=clears, numbers=_numbers(builder, build, rng))


def _numbers(builder: Builder, build: Build, rng: Rng) -> dict[Cell, int]:
    """A number for every tile, in the order of digging.

    Those in refilled cells go first, since the pencil needs the room. One for each line goes last: most of these
    will stay, and the rest can then be dug all at once.
    """
    moves = {cell: move for move, taken in enumerate(build.leaving(), 1) for cell in builder.cells_of(taken)}
    refilled = build.refilled()
    last = [
        rng.choice(builder.cells_of(tiles & ~refilled or tiles)) for tiles in build.tiles_by_line() if tiles
    ]
    first = builder.cells_of(refilled)
    return {
        cell: moves[cell] for cell in sorted(rng.shuffled(moves), key=lambda c: (c in last, c not in first))
    }


def built(request: Request, recipe: Recipe, rule_set: ZenRules, rng: Rng) -> tuple[Position, Builder, Build]:
    pool, cards = rule_set.deck_pieces(), rng.choice(recipe.cards)
    shows_off = request.rank >= HARD and request.options["goal"] == "clear"
    for attempt in range(_TRIES):
        if attempt % _TRIES_PER_BOARD == 0:
            board = empty_board(request.board, recipe.outlines, rng.choice(recipe.stones), rng)
            builder = Builder(board, rule_set.lines(board), request.options["flip"])
            pieces = _different_pieces(pool, recipe.sizes, cards, rng)
            counts = _line_counts(recipe, cards, shows_off, rng)
        fussy = attempt < _FUSSY_TRIES
        most_twice = recipe.most_twice if fussy else 3 * recipe.most_twice
        build = builder.build(pieces, counts, most_twice, recipe.bands, rng)
        if build is None or build.tiles.bit_count() < min(MIN_TILES, len(board.cells) // 4):
            continue
        if shows_off and not build.refilled():
            continue
        if fussy and recipe.most_twice < float("inf") and not _reads_well(build, recipe):
            continue
        if fussy and recipe.least_room and builder.room(build, rule_set.stand) < recipe.least_room:
            continue
        return board, builder, build
    raise GaveUp(
        f"{cards} cards cannot be played on this board as the level {request.level} asks; "
        "try another board, such as hexagon:3, or a lower level"
    )


def _line_counts(recipe: Recipe, cards: int, shows_off: bool, rng: Rng) -> list[int]:
    """How many lines each move clears. The last must clear some, and to show off the rules one clears two."""
    while True:
        counts = rng.sample(recipe.lines, cards)
        if counts[-1] and (max(counts) > 1 or not shows_off):
            return counts


def _reads_well(build: Build, recipe: Recipe) -> bool:
    """A line with no starting tile is hard to see, since nothing on the page points to it."""
    if recipe.most_twice == 0 and build.refilled():
        return False
    return build.tiles.bit_count() <= recipe.most_tiles and all(build.tiles_by_line())


def any_piece(pool: Sequence[Piece], sizes: Sequence[int], rng: Rng) -> Piece:
    size = rng.choice(sizes)
    return rng.choice([piece for piece in pool if len(piece.cells) == size] or pool)


def _different_pieces(pool: Sequence[Piece], sizes: Sequence[int], count: int, rng: Rng) -> list[Piece]:
    """A piece comes twice only if the pool runs out."""
    pieces: list[Piece] = []
    for _ in range(count):
        pieces.append(any_piece([piece for piece in pool if piece not in pieces] or pool, sizes, rng))
    return pieces


def _dealt(pieces: Sequence[Piece], stand: int, rng: Rng) -> tuple[Card, ...]:
    """The cards, with each stand shuffled so that its order gives nothing away."""
    colours = rng.shuffled(GEM_NAMES)
    order = [
        piece
        for first in range(0, len(pieces), stand)
        for piece in rng.shuffled(pieces[first : first + stand])
    ]
    return tuple(Card(piece, colours[place % len(colours)]) for place, piece in enumerate(order))


def custom_pieces(deck: Sequence[Card]) -> tuple[Piece, ...]:
    """The pieces that the puzzle's file has to draw."""
    pieces = dict.fromkeys(card.piece for card in deck)
    return tuple(piece for piece in pieces if piece not in polyiamonds(len(piece.cells)))
