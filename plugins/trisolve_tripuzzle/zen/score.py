"""Candidates for the goal `score`: a board with lines to be had, and a random deck for the host to vary."""

from dataclasses import replace
from math import dist

from trisolve.plugin import Card, Cell, GaveUp, Request, Rng, centre
from trisolve_tripuzzle.rules import SCORING, Position
from trisolve_tripuzzle.zen.boards import TINY, Outline, empty_board
from trisolve_tripuzzle.zen.generate import GEM_NAMES, Setting, any_piece, built, custom_pieces
from trisolve_tripuzzle.zen.recipes import WITHOUT_CLUES
from trisolve_tripuzzle.zen.rules import MAX_CARDS, Zen, ZenRules

_OUTLINES = (*TINY[1:3], Outline(6), Outline(6), Outline(7, 3, 2))
# What each level's player makes of a card.
_POINTS = {"kids": 290, "easy": 380, "medium": 440, "hard": 470, "expert": 500}
_TYPICAL_MOVE = 5, 2, 1  # cells, lines and bonds, to compare a house rule's scoring by
_SHORT_LINE = 7  # cells
_OPENING, _LINES_THROUGH = 18, 9  # the cells left open in a large board, and the lines that lack only those
_SLOWER = 1.55  # how many more cards a score takes where all the lines are long


def propose(request: Request, rule_set: ZenRules, rng: Rng) -> Zen | None:
    worth = rule_set.scoring.points(*_TYPICAL_MOVE) / SCORING.points(*_TYPICAL_MOVE)
    target, points = request.options["target"], _POINTS[request.level] * worth
    if target > MAX_CARDS * points:
        raise GaveUp(f"a deck of {MAX_CARDS} cards is too short for {target:,} points; lower the target")
    recipe = WITHOUT_CLUES[request.level]._replace(
        outlines=_OUTLINES, cards=(3,), lines=(1, 1, 2, 2, 3), double_and_refill=False
    )
    board = empty_board(request.board, _OUTLINES, rng.choice(recipe.stones), rng)
    cards = target / points
    if request.board and min((len(line.cells) for line in rule_set.lines(board)), default=0) > _SHORT_LINE:
        tiles, cards = _round_an_opening(board, rule_set, rng), cards * _SLOWER
    elif game := built(Setting.of(request, rule_set), recipe, rng):
        board, builder, build = game
        tiles = builder.cells_of(build.tiles)
    else:
        return None
    start = replace(board, tiles={cell: rng.choice(GEM_NAMES) for cell in tiles})
    if not tiles or start.full_lines(rule_set.lines(board)):
        return None
    size = min(MAX_CARDS, max(2, round(cards)))
    deck = tuple(_any_card(rule_set, board, size, rng) for _ in range(size))
    return Zen(start, deck, target, request.options["flip"], custom_pieces(deck))


def _round_an_opening(board: Position, rule_set: ZenRules, rng: Rng) -> list[Cell]:
    """Tiles that fill several lines but for one small opening, where they cross.

    Long lines seldom clear otherwise, and then a player who plans ahead scores no more than one who doesn't.
    """
    free = sorted(board.free)
    middle = centre(rng.choice(free))
    opening = set(sorted(free, key=lambda cell: round(dist(centre(cell), middle), 6))[:_OPENING])
    through = [line for line in rule_set.lines(board) if len(opening.intersection(line.cells)) > 2]
    return sorted(
        {cell for line in rng.sample(through, _LINES_THROUGH) for cell in line.cells} - opening - board.stones
    )


def redeal(zen: Zen, rule_set: ZenRules, rng: Rng) -> Zen:
    """The same board, with a card added, dropped or changed."""
    deck = list(zen.deck)
    change = rng.choice(("add", "add", "drop", "swap", "swap", "swap"))
    several = 1 + rng.below(len(deck) // 8)
    if change == "add":
        deck += [_any_card(rule_set, zen.start, len(deck), rng) for _ in range(several)]
    elif change == "drop" and len(deck) > 1:
        del deck[-several:]
    else:
        # Mostly a late card, which keeps what was good about the start of the game.
        deck[max(rng.below(len(deck)) for _ in range(3))] = _any_card(rule_set, zen.start, len(deck), rng)
    return replace(zen, deck=tuple(deck[:MAX_CARDS]), shapes=custom_pieces(deck[:MAX_CARDS]))


def _any_card(rule_set: ZenRules, board: Position, deck_size: int, rng: Rng) -> Card:
    """A long deck gets smaller pieces, or the board would jam before its end."""
    roomy = deck_size <= max(12, len(board.cells) // 8)
    sizes = (3, 4, 5, 5, 6, 6) if roomy else (1, 2, 2, 3, 3, 4, 4, 5)
    return Card(any_piece(rule_set.deck_pieces(), sizes, rng), rng.choice(GEM_NAMES))
