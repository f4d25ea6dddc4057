"""The public functions that draw one puzzle."""

from collections.abc import Sequence
from pathlib import Path

from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle
from trisolve.api.rendering import page_of, solution_page_of, step_page_of
from trisolve.api.solving import PuzzleLike, answer, as_puzzle
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput, one_of
from trisolve.base.text import plural
from trisolve.draw.fonts import Font, check_glyphs, read_font
from trisolve.draw.page import frames_page
from trisolve.draw.pdf import to_pdf, to_png
from trisolve.draw.sheet import THEMES, Sheet, paper_size
from trisolve.draw.svg import to_svg
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_file
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Moves
from trisolve.model.scene import Figure


def render(
    puzzle: PuzzleLike,
    out: FilePath | None = None,
    *,
    solution: bool = False,
    theme: str = "colour",
    paper: str = "a4",
    font: FilePath | None = None,
    force: bool = False,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> str:
    """Draw the puzzle's page, or its solution's. Returns the SVG, and saves the page as `out` if given.

    `out` ends in `.svg`, `.pdf` or `.png`. `font` is a font file for the title.
    """
    puzzle = as_puzzle(puzzle)
    paper, theme, own = _checked(puzzle, out, paper, theme, font)
    if solution:
        sheet = solution_page_of(puzzle, answer(puzzle, time_limit, progress), paper, theme, own)
    else:
        sheet = page_of(puzzle, paper, theme, own)
    return _deliver(sheet, out, own, force)


def render_step(
    puzzle: PuzzleLike,
    steps: Sequence[Deduction],
    out: FilePath | None = None,
    *,
    focus_only: bool = False,
    theme: str = "colour",
    paper: str = "a5",
    language: FilePath | None = None,
    force: bool = False,
) -> str:
    """Draw the last of `steps` with its reason, over the marks of the others. Saves and returns as `render`.

    With `focus_only`, it shows only where to look.
    """
    if not steps:
        raise BadInput("there is no step to draw")
    page_format(out)
    with in_language(language):
        return _deliver(
            step_page_of(as_puzzle(puzzle), steps, focus_only, paper, theme, None), out, None, force
        )


def contact_sheet(
    puzzle: PuzzleLike,
    solutions: Sequence[Moves],
    out: FilePath | None = None,
    *,
    theme: str = "colour",
    paper: str = "a4",
    font: FilePath | None = None,
    force: bool = False,
) -> str:
    """Draw many solutions on one page. Returns the SVG, and saves the page as `render` does."""
    puzzle = as_puzzle(puzzle)
    paper, theme, own = _checked(puzzle, out, paper, theme, font)
    frames = [
        Figure(frame.marks, f"{number}" if len(story) == 1 else f"{number}, move {step}")
        for number, story in enumerate(map(puzzle.storyboard, solutions), 1)
        for step, frame in enumerate(story, 1)
    ]
    heading = puzzle.heading()._replace(text=plural(len(solutions), "solution"))
    return _deliver(frames_page(heading, frames, paper, theme, own), out, own, force)


def page_format(out: FilePath | None) -> str:
    """The ending of a page's file name, if it is one that can be written."""
    ending = ".svg" if out is None else Path(out).suffix.lower()
    if ending not in (".svg", ".pdf", ".png"):
        raise BadInput(f"{out}: the name must end in .svg, .pdf or .png")
    return ending


def _checked(
    puzzle: Puzzle, out: FilePath | None, paper: str, theme: str, font: FilePath | None
) -> tuple[str, str, Font | None]:
    own = read_font(font)
    if page_format(out) != ".svg":  # an SVG's viewer finds fonts of its own
        check_glyphs([puzzle.title], own)
    paper_size(paper)
    return paper, one_of("theme", theme, THEMES), own


def _deliver(sheet: Sheet, out: FilePath | None, font: Font | None, force: bool) -> str:
    svg, ending = to_svg(sheet, font), page_format(out)
    if out is not None and ending == ".pdf":
        save_file(out, to_pdf([sheet], font, title=sheet.title), force)
    elif out is not None:
        save_file(out, to_png(sheet, font) if ending == ".png" else svg, force)
    return svg
