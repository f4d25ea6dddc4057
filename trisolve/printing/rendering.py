"""The public functions that draw one puzzle."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from warnings import warn

from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle
from trisolve.api.rendering import answer_of, page_of, solution_page_of, step_page_of
from trisolve.api.solving import PuzzleLike, answer, as_puzzle
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput, TrisolveWarning, quoted
from trisolve.base.messages import msg, nmsg
from trisolve.draw.bare import bare_answer, bare_puzzle
from trisolve.draw.fonts import Font, check_glyphs, read_font
from trisolve.draw.page import frames_page
from trisolve.draw.pdf import to_pdf, to_png
from trisolve.draw.pictures import read_symbols
from trisolve.draw.sheet import INCH, Sheet, paper_size, texts
from trisolve.draw.svg import to_svg
from trisolve.draw.themes import Theme, theme_named
from trisolve.files.reading import FilePath
from trisolve.files.writing import check_writable, save_file
from trisolve.model.deductions import Deduction
from trisolve.model.moves import Moves
from trisolve.model.scene import Figure

WIDTHS = 20.0, 1200.0  # the least and the most, in mm
BARE_WIDTH = "120mm"
_MM_IN = {"mm": 1, "cm": 10, "in": INCH, "px": INCH / 96}
_SMALLEST_READ = 1.75  # 5 pt, in mm


class Width(NamedTuple):
    """A picture's width in mm, and the pixels to an inch of its PNG."""

    mm: float
    ppi: float


def render(
    puzzle: PuzzleLike,
    out: FilePath | None = None,
    *,
    solution: bool = False,
    bare: bool = False,
    width: str | None = None,
    theme: str = "colour",
    paper: str = "a4",
    font: FilePath | None = None,
    symbols: str | Sequence[FilePath] = (),
    language: FilePath | None = None,
    force: bool = False,
    time_limit: float | None = None,
    progress: OnProgress | None = None,
) -> str:
    """Draw the puzzle's page, or its solution's. Returns the SVG, and saves the page as `out` if given.

    `out` ends in `.svg`, `.pdf` or `.png`, or in `.html` for a page to play, which is then what is returned.
    A `bare` picture has no title, rules or footer. `width` is such as `80mm` or `600px`. `font` is a font
    file for the title. `symbols` are words or picture files to show in place of the puzzle's own symbols.
    """
    puzzle = as_puzzle(puzzle)
    with in_language(language):
        if out is not None and Path(out).suffix.lower() == ".html":
            if solution or bare or width or symbols:
                raise BadInput("--solution, --bare, --width and --symbols are for pictures, not for .html")
            return _playable(puzzle, Path(out), force, time_limit, progress)
        _ending(out, offered=".svg, .pdf, .png or .html")
        look, own = _checked(out, paper, theme, font, "" if bare else puzzle.title)
        look = look._replace(symbols=read_symbols(symbols, look))
        wanted = _width(BARE_WIDTH if width is None else width) if bare or width is not None else None
        moves = answer(puzzle, time_limit, progress) if solution else None
        if bare and wanted:
            sheet = _bare(puzzle, moves, wanted.mm, look)
        elif moves is None:
            sheet = page_of(puzzle, paper, look, own)
        else:
            sheet = solution_page_of(puzzle, moves, paper, look, own)
        if wanted:
            sheet = _resized(sheet, wanted)
        return _deliver(sheet, out, own, force, wanted.ppi if wanted else None, searchable=not bare)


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
    look, _ = _checked(out, paper, theme)
    with in_language(language):
        return _deliver(step_page_of(as_puzzle(puzzle), steps, focus_only, paper, look), out, None, force)


def contact_sheet(
    puzzle: PuzzleLike,
    solutions: Sequence[Moves],
    out: FilePath | None = None,
    *,
    theme: str = "colour",
    paper: str = "a4",
    font: FilePath | None = None,
    language: FilePath | None = None,
    force: bool = False,
) -> str:
    """Draw many solutions on one page. Returns the SVG, and saves the page as `render` does."""
    puzzle = as_puzzle(puzzle)
    look, own = _checked(out, paper, theme, font, puzzle.title)
    frames = []
    for number, moves in enumerate(solutions, 1):
        story = answer_of(puzzle, moves).briefly
        if len(story) == 1:
            frames.append(Figure(story[0].marks, str(number)))
        else:
            frames += [
                # Translators: under a picture of one move of one of several solutions.
                Figure(frame.marks, msg("{solution}, move {move}", solution=number, move=move))
                for move, frame in enumerate(story, 1)
            ]
    heading = puzzle.heading()._replace(text=nmsg("{n} solution", "{n} solutions", len(solutions)))
    with in_language(language):
        return _deliver(frames_page(heading, frames, paper, look, own), out, own, force)


def _ending(out: FilePath | None, offered: str = ".svg, .pdf or .png") -> str:
    """The ending of a picture's file name, if it is one that can be written."""
    ending = ".svg" if out is None else Path(out).suffix.lower()
    if ending not in (".svg", ".pdf", ".png"):
        raise BadInput(f"{out}: the name must end in {offered}")
    return ending


def _checked(
    out: FilePath | None, paper: str, theme: str, font: FilePath | None = None, title: str = ""
) -> tuple[Theme, Font | None]:
    """Refuse what can be refused before the puzzle is solved."""
    own = read_font(font)
    if _ending(out) != ".svg":  # an SVG's viewer may have a font that has the characters
        check_glyphs([title], own)
    if out is not None:
        check_writable(Path(out), folder=False)
    paper_size(paper)
    return theme_named(theme), own


def _width(text: str) -> Width:
    match = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) ?(mm|cm|in|px)", str(text).strip().lower())
    if not match:
        raise BadInput(f"the width needs a number and a unit, such as 80mm or 600px, not {quoted(text)}")
    mm, (least, most) = float(match[1]) * _MM_IN[match[2]], WIDTHS
    if not least <= mm <= most:
        pixels = f"{least / _MM_IN['px']:.0f}px to {most / _MM_IN['px']:.0f}px"
        raise BadInput(f"the width must be from {least:g}mm to {most:g}mm, or {pixels}, not {quoted(text)}")
    return Width(mm, 96 if match[2] == "px" else min(300, 5000 * INCH / mm))


def _bare(puzzle: Puzzle, moves: Moves | None, width: float, theme: Theme) -> Sheet:
    if moves is None:
        return bare_puzzle(puzzle.scene(), width, theme)
    return bare_answer(answer_of(puzzle, moves).briefly, width, theme)


def _resized(sheet: Sheet, width: Width) -> Sheet:
    zoom = width.mm / sheet.width
    if any(text.size * zoom < _SMALLEST_READ for text in texts(sheet.items)):
        warn("at this width some of the text is under 5 pt; give a larger --width", TrisolveWarning, 3)
    return sheet._replace(zoom=zoom)


def _playable(
    puzzle: Puzzle, out: Path, force: bool, time_limit: float | None, progress: OnProgress | None
) -> str:
    from trisolve.web.page import playable_page  # only now, so that other commands start sooner

    check_writable(out, folder=False)
    page = playable_page(puzzle, time_limit=time_limit, progress=progress)
    save_file(out, page, force)
    return page


def _deliver(
    sheet: Sheet,
    out: FilePath | None,
    font: Font | None,
    force: bool,
    ppi: float | None = None,
    searchable: bool = True,
) -> str:
    svg, ending = to_svg(sheet, font, searchable), _ending(out)
    if out is not None and ending == ".pdf":
        save_file(out, to_pdf([sheet], font, title=sheet.title), force)
    elif out is not None:
        save_file(out, to_png(sheet, font, ppi) if ending == ".png" else svg, force)
    return svg
