"""A puzzle's own page, its solution's, and that of one step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.base.messages import msg
from trisolve.draw.fonts import Font
from trisolve.draw.page import frames_page, puzzle_page, step_page
from trisolve.draw.sheet import Sheet
from trisolve.draw.steps import step_figure
from trisolve.draw.themes import Theme
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Moves
from trisolve.model.problems import form_of
from trisolve.model.scene import Figure


class AnswerFrames(NamedTuple):
    """The pictures of a solution, and how many times as large as the others the first should be."""

    frames: Sequence[Figure]
    first: float

    @property
    def briefly(self) -> Sequence[Figure]:
        """The filled board alone with no caption, if there is one."""
        return [Figure(self.frames[0].marks)] if len(self.frames) == 1 or self.first > 1 else self.frames


def answer_of(puzzle: Puzzle, moves: Moves) -> AnswerFrames:
    """A picture ahead of those of the moves is the page filled in, which has the most to read."""
    frames = puzzle.storyboard(moves)
    return AnswerFrames(frames, 2.2 if moves and len(frames) == len(moves) + 1 else 1)


def page_of(puzzle: Puzzle, paper: str, theme: str | Theme, font: Font | None = None) -> Sheet:
    return puzzle_page(puzzle.heading(), puzzle.scene(), paper, theme, font)


def step_picture(
    puzzle: Puzzle,
    earlier: Sequence[Deduction],
    step: Deduction,
    focus_only: bool = False,
    below: bool = False,
) -> Figure:
    def draw(moves: Moves) -> Figure:
        return puzzle.scene(moves).board

    pieces = form_of(puzzle.problem).pieces
    return step_figure(draw, earlier, step, pieces=pieces, focus_only=focus_only, below=below)


def step_page_of(
    puzzle: Puzzle, steps: Sequence[Deduction], focus_only: bool, paper: str, theme: Theme
) -> Sheet:
    """The last of the steps, with the marks of the others."""
    *earlier, step = steps
    heading = puzzle.heading()._replace(
        title=msg("Step {number}", number=len(steps)), text=step.look if focus_only else step.reason
    )
    board = step_picture(puzzle, earlier, step, focus_only, below=True)
    # The tray has only the pieces that are left, unless their order matters.
    moves = [fact.move for done in earlier for fact in done.facts if fact.type == "move" and fact.move]
    scene = puzzle.scene(() if form_of(puzzle.problem).ordered else tuple(moves))
    return step_page(heading, replace(scene, board=board, scratch=()), paper, theme)


def solution_page_of(
    puzzle: Puzzle, moves: Moves, paper: str, theme: str | Theme, font: Font | None = None
) -> Sheet:
    heading = puzzle.heading()._replace(text=msg("Solution"))
    frames, first = answer_of(puzzle, moves)
    return frames_page(heading, frames, paper, theme, font, first)
