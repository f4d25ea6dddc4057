"""The public functions that draw one puzzle."""

from collections.abc import Sequence
from pathlib import Path

from trisolve.errors import BadInput, one_of
from trisolve.export.page import frames_page, puzzle_page
from trisolve.export.sheet import PAPERS, THEMES, Sheet
from trisolve.export.svg import to_svg
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_file
from trisolve.problems import Moves
from trisolve.scene import Figure
from trisolve.solving import PuzzleLike, answer, as_puzzle
from trisolve.watch import OnProgress
from trisolve.words import plural


def render(
    puzzle: PuzzleLike,
    out: FilePath | None = None,
    *,
    solution: bool = False,
    theme: str = "colour",
    paper: str = "a4",
    force: bool = False,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> str:
    """Draw the puzzle's page, or its solution's. Returns the SVG, and saves the page as `out` if given."""
    puzzle = as_puzzle(puzzle)
    paper, theme = one_of("paper", paper, PAPERS), one_of("theme", theme, THEMES)
    heading = puzzle.heading()
    if solution:
        frames = puzzle.storyboard(answer(puzzle, time_limit, progress))
        sheet = frames_page(heading._replace(text="Solution"), frames, paper, theme)
    else:
        sheet = puzzle_page(heading, puzzle.scene(), paper, theme)
    return _deliver(sheet, out, force)


def contact_sheet(
    puzzle: PuzzleLike,
    solutions: Sequence[Moves],
    out: FilePath | None = None,
    *,
    theme: str = "colour",
    paper: str = "a4",
    force: bool = False,
) -> str:
    """Draw many solutions on one page. Returns the SVG, and saves the page as `out` if given."""
    puzzle = as_puzzle(puzzle)
    frames = [
        Figure(frame.marks, f"{number}" if len(story) == 1 else f"{number}, move {step}")
        for number, story in enumerate(map(puzzle.storyboard, solutions), 1)
        for step, frame in enumerate(story, 1)
    ]
    heading = puzzle.heading()._replace(text=plural(len(solutions), "solution"))
    sheet = frames_page(heading, frames, one_of("paper", paper, PAPERS), one_of("theme", theme, THEMES))
    return _deliver(sheet, out, force)


def _deliver(sheet: Sheet, out: FilePath | None, force: bool) -> str:
    svg = to_svg(sheet)
    if out is not None:
        if Path(out).suffix.lower() != ".svg":
            raise BadInput(f"{out}: the name must end in .svg")
        save_file(out, svg, force)
    return svg
