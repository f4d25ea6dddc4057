"""A puzzle's own page, and its solution's."""

from trisolve.api.puzzle import Puzzle
from trisolve.base.messages import msg
from trisolve.draw.fonts import Font
from trisolve.draw.page import frames_page, puzzle_page
from trisolve.draw.sheet import Sheet
from trisolve.model.moves import Moves


def page_of(puzzle: Puzzle, paper: str, theme: str, font: Font | None = None) -> Sheet:
    return puzzle_page(puzzle.heading(), puzzle.scene(), paper, theme, font)


def solution_page_of(puzzle: Puzzle, moves: Moves, paper: str, theme: str, font: Font | None = None) -> Sheet:
    heading = puzzle.heading()._replace(text=msg("Solution"))
    return frames_page(heading, puzzle.storyboard(moves), paper, theme, font)
