"""Whether a page has room for its puzzles, and what to advise if it has not."""

from dataclasses import replace

from trisolve.api.puzzle import Puzzle
from trisolve.base.errors import BadInput
from trisolve.draw.layout import SceneLayout
from trisolve.draw.sheet import PAPERS, Box
from trisolve.model.scene import Figure, Scene
from trisolve.printing.books.book import GRIDS, Chapter
from trisolve.printing.books.design import Design

GAP = 9.0  # between puzzles


class TooSmall(BadInput):
    """A puzzle would be printed too small to write in."""


def slot_in(design: Design, across: int, down: int, taken: float) -> Box:
    """The room for one puzzle, on a page of which some height is `taken`."""
    body, gap = design.body, GAP * design.letters.scale
    return Box(0, 0, (body.width + gap) / across - gap, (body.height - taken + gap) / down - gap)


def halves(scene: Scene) -> tuple[Scene, Scene]:
    """The board alone, and the trays alone."""
    return replace(scene, trays=()), replace(scene, board=Figure(()), scratch=())


def check_room(puzzle: Puzzle, design: Design, chapter: Chapter) -> None:
    """Refuse at once a puzzle that would be too small even with no words round it.

    Only a class set keeps to its number for a page. Other books put fewer on one if they must.
    """
    per_page = design.book.per_page_in(chapter) if design.book.even else 1
    if not has_room(puzzle, design, per_page):
        raise too_small(puzzle, design)


def has_room(puzzle: Puzzle, design: Design, per_page: int = 1) -> bool:
    slot, scene = (
        slot_in(design, *GRIDS[per_page], 0).inset(top=10 * design.letters.scale),
        design.scene_of(puzzle),
    )
    scenes = halves(scene) if design.book.large_print and per_page == 1 else [scene]
    return all(SceneLayout(each, design.letters.theme).fits(slot, design.strict) for each in scenes)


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
