"""The points of each move of a line-clearing puzzle, by reason. A kind's checker gives only the total."""

from trisolve.base.text import plural
from trisolve.geometry.grid import neighbours, strips_of
from trisolve.model.clearing import Clearing
from trisolve.model.moves import Moves


def breakdowns(problem: Clearing, moves: Moves) -> list[dict[str, int]]:
    """The moves must be legal, and name their cards."""
    lines = [cells for strip in strips_of(problem.cells) if (cells := set(strip.cells) - problem.stones)]
    tiles, scoring, scores = dict(problem.tiles), problem.scoring, []
    for move in moves:
        colour = problem.cards[(move.card or 1) - 1].colour
        bonds = sum(tiles.get(other) == colour for cell in move.cells for other in neighbours(cell))
        tiles |= dict.fromkeys(move.cells, colour)
        full = [line for line in lines if line <= tiles.keys()]
        for cell in set().union(*full):
            del tiles[cell]
        scores.append(
            {
                plural(len(move.cells), "cell"): scoring.cell * len(move.cells),
                plural(len(full), "line"): scoring.for_lines(len(full)),
                plural(bonds, "matching edge"): scoring.bond * bonds,
            }
        )
    return scores
