"""Candidates for the goal `clear`. The host digs their clues, and keeps one that grades at the level."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from trisolve.plugin import Card, Cell, GaveUp, Piece, Request, Rng, polyiamonds
from trisolve_tripuzzle.rules import COLOURS, Position
from trisolve_tripuzzle.zen.boards import empty_board
from trisolve_tripuzzle.zen.building import Build, Builder
from trisolve_tripuzzle.zen.recipes import WITH_CLUES, WITHOUT_CLUES, ZenRecipe, looser
from trisolve_tripuzzle.zen.rules import Zen, ZenRules

GEM_NAMES = list(COLOURS.values())
MIN_TILES = 5  # a barer board makes a dull page
_BUILDS, _CRAMPED_BUILDS = 4, 3  # tries for one choice of board and pieces
_NEARLY = 0.6  # of the room wanted; with less, the same pieces will hardly do better
_TINY_BOARD = 32  # cells
_CELLS_PER_CARD = 8  # a board this roomy needs no fewer cards
_SAMPLE, _ENOUGH = 60, 3  # a recipe works if so many choices give so many games


class Setting(NamedTuple):
    """Where a game is to be built. `drawing` is the user's board, if there is one."""

    drawing: tuple[tuple[Cell, str], ...]
    rule_set: ZenRules
    flip: bool

    @classmethod
    def of(cls, request: Request, rule_set: ZenRules) -> "Setting":
        return cls(tuple((request.board or {}).items()), rule_set, request.options["flip"])


def propose(request: Request, rule_set: ZenRules, clues: bool, rng: Rng) -> Zen | None:
    recipe = (WITH_CLUES if clues else WITHOUT_CLUES)[request.level]
    if (game := built(Setting.of(request, rule_set), recipe, rng)) is None:
        return None
    board, builder, build = game
    deck = _dealt([move.piece for move in build.moves], rule_set.stand, rng)
    tiles = {cell: "sapphire" if clues else rng.choice(GEM_NAMES) for cell in builder.cells_of(build.tiles)}
    zen = Zen(replace(board, tiles=tiles), deck, None, request.options["flip"], custom_pieces(deck))
    if not clues:
        return zen
    clears = tuple(len(move.lines) for move in build.moves)
    return replace(zen, clears=clears, numbers=_numbers(builder, build, rng))


def _numbers(builder: Builder, build: Build, rng: Rng) -> dict[Cell, int]:
    """A number for every tile, in the order of digging.

    Those in refilled cells go first, since the pencil needs the room. One for each line goes last: most of
    these will stay, and the rest can then be dug all at once.
    """
    moves = {cell: move for move, taken in enumerate(build.leaving(), 1) for cell in builder.cells_of(taken)}
    refilled = build.refilled()
    first = builder.cells_of(refilled)
    last = [rng.choice(builder.cells_of(t & ~refilled or t)) for t in build.tiles_by_line() if t]
    order = sorted(rng.shuffled(moves), key=lambda cell: (cell in last, cell not in first))
    return {cell: moves[cell] for cell in order}


def built(setting: Setting, recipe: ZenRecipe, rng: Rng) -> tuple[Position, Builder, Build] | None:
    """A game by the recipe or, where that cannot work, by the nearest one that can."""
    if not setting.drawing and setting.rule_set == ZenRules():
        # The recipes were made for this, so a game is sure to come.
        return next(filter(None, (_built(setting, recipe, rng) for _ in count())))
    recipes = _workable(setting, recipe)
    if not 0 < len(setting.drawing) < min(outline.area for outline in recipe.outlines):
        return _built(setting, recipes[0], rng)
    # On a cramped board, even games that can be built seldom reach the level, so all sorts are tried.
    fewest = min(*recipes[0].cards, len(setting.drawing) // _CELLS_PER_CARD)
    choices = [its for its in recipes if min(its.cards) >= fewest and its.anchored == recipes[0].anchored]
    # The nearer recipes are favoured, unless the board is so small that only the looser ones do well.
    favoured = max if len(setting.drawing) < _TINY_BOARD and recipe.double_and_refill else min
    place = favoured(rng.below(len(choices)), rng.below(len(choices)))
    return _built(setting, choices[place], rng, _CRAMPED_BUILDS)


@lru_cache(maxsize=16)
def _workable(setting: Setting, wanted: ZenRecipe) -> Sequence[ZenRecipe]:
    """The nearest recipe that gives games, and all the looser ones.

    It has its own random source, so that the answer is the same whether or not it was remembered.
    """
    recipes = list(looser(wanted))
    for place, recipe in enumerate(recipes):
        rng = Rng("workable")
        games = filter(None, (_built(setting, recipe, rng) for _ in range(_SAMPLE)))
        if len(list(islice(games, _ENOUGH))) == _ENOUGH:
            return recipes[place:]
    advice = "another board, such as hexagon:3," if setting.drawing else "other house rules"
    raise GaveUp(f"no game of that level can be built; try {advice} or a lower level")


def _built(
    setting: Setting, recipe: ZenRecipe, rng: Rng, tries: int = _BUILDS
) -> tuple[Position, Builder, Build] | None:
    rule_set, cards = setting.rule_set, rng.choice(recipe.cards)
    board = empty_board(dict(setting.drawing), recipe.outlines, rng.choice(recipe.stones), rng)
    builder = Builder(board, rule_set.lines(board), setting.flip)
    pieces = _different_pieces(rule_set.deck_pieces(), recipe.sizes, cards, rng)
    counts = _line_counts(recipe, cards, rng)
    for _ in range(tries):
        build = builder.build(pieces, counts, recipe, rng)
        if build is None or not _suits(build, recipe, len(board.cells)):
            continue
        if not recipe.least_room or (room := builder.room(build, rule_set.stand)) >= recipe.least_room:
            return board, builder, build
        if room < _NEARLY * recipe.least_room:
            break
    return None


def _line_counts(recipe: ZenRecipe, cards: int, rng: Rng) -> list[int]:
    """How many lines each move clears. The last must clear some."""
    while True:
        counts = rng.sample(recipe.lines, cards)
        if counts[-1] and (max(counts) > 1 or not recipe.double_and_refill):
            return counts


def _suits(build: Build, recipe: ZenRecipe, cells: int) -> bool:
    if not min(MIN_TILES, cells // 4) <= build.tiles.bit_count() <= recipe.most_tiles:
        return False
    return recipe.most_twice > 0 if build.refilled() else not recipe.double_and_refill


def any_piece(pool: Sequence[Piece], sizes: Sequence[int], rng: Rng) -> Piece:
    size = rng.choice(sizes)
    return rng.choice([piece for piece in pool if len(piece.cells) == size] or pool)


def _different_pieces(pool: Sequence[Piece], sizes: Sequence[int], cards: int, rng: Rng) -> list[Piece]:
    """A piece comes twice only if there are too few of these sizes."""
    pool = [piece for piece in pool if len(piece.cells) in sizes] or pool
    pieces: list[Piece] = []
    for _ in range(cards):
        pieces.append(any_piece([piece for piece in pool if piece not in pieces] or pool, sizes, rng))
    return pieces


def _dealt(pieces: Sequence[Piece], stand: int, rng: Rng) -> tuple[Card, ...]:
    """The cards, with each stand shuffled so that its order gives nothing away."""
    colours = rng.shuffled(GEM_NAMES)
    order = [piece for n in range(0, len(pieces), stand) for piece in rng.shuffled(pieces[n : n + stand])]
    return tuple(Card(piece, colours[place % len(colours)]) for place, piece in enumerate(order))


def custom_pieces(deck: Sequence[Card]) -> tuple[Piece, ...]:
    """The pieces that the puzzle's file has to draw."""
    pieces = dict.fromkeys(card.piece for card in deck)
    return tuple(piece for piece in pieces if piece not in polyiamonds(len(piece.cells)))
