"""Whether a page has room for its puzzles, and what to advise if it has not."""

from dataclasses import replace

from trisolve.api.puzzle import Puzzle
from trisolve.base.errors import BadInput
from trisolve.draw.layout import SceneLayout
from trisolve.draw.sheet import GRIDS, PAPERS, Box
from trisolve.model.scene import Figure
from trisolve.printing.books.book import Chapter
from trisolve.printing.books.design import Design
from trisolve.printing.cards.sheets import unnamed

GAP = 9.0  # between puzzles
_WORDS, _LARGE_WORDS = 10.0, 24.0  # the least height of the words round a puzzle, and in large print


class TooSmall(BadInput):
    """A puzzle would be printed too small to write in."""


def slot_in(design: Design, across: int, down: int, taken: float) -> Box:
    """The room for one puzzle, on a page of which some height is `taken`."""
    body, gap = design.body, GAP * design.letters.scale
    return Box(0, 0, (body.width + gap) / across - gap, (body.height - taken + gap) / down - gap)


def halves(layout: SceneLayout) -> tuple[SceneLayout, SceneLayout]:
    """The board alone, and the trays alone. To save room, tiles lose the names that repeat their faces."""
    scene, theme = layout.scene, layout.theme
    trays = [tray._replace(figures=list(map(unnamed, tray.figures))) for tray in scene.trays]
    return (
        SceneLayout(replace(scene, trays=()), theme),
        SceneLayout(replace(scene, board=Figure(()), trays=trays, scratch=()), theme),
    )


def check_room(puzzle: Puzzle, design: Design, chapter: Chapter) -> None:
    """Refuse at once a puzzle that would be too small even with no rules over it.

    Only a class set keeps to its number for a page. Other books put fewer on one if they must.
    """
    per_page = design.book.per_page_in(chapter) if design.book.even else 1
    if not has_room(puzzle, design, per_page):
        raise too_small(puzzle, design)


def has_room(puzzle: Puzzle, design: Design, per_page: int = 1) -> bool:
    words = _LARGE_WORDS if design.book.large_print else _WORDS * design.letters.scale
    slot = slot_in(design, *GRIDS[per_page], 0).inset(top=words)
    layout = design.layout_of(puzzle)
    layouts = halves(layout) if design.book.large_print and per_page == 1 else [layout]
    return all(each.fits(slot, design.strict) for each in layouts)


def too_small(puzzle: Puzzle, design: Design) -> TooSmall:
    book = design.book
    if book.even and any(book.per_page_in(chapter) > 1 for chapter in book.chapters):
        advice = "put fewer on a sheet"
    elif book.profile == "fold":
        advice = "use a --profile other than fold"
    elif design.width < PAPERS["a4"][0] or book.large_print:
        advice = "use a larger --paper"
    else:
        advice = "use a larger --paper, or print it over several sheets with `trisolve kit`"
    purpose = "for large print" if book.large_print else "to write in"
    page = f"{design.width:.0f} by {design.height:.0f} mm"
    return TooSmall(f"{puzzle.source}: on a page of {page} it is too small {purpose}; {advice}")
