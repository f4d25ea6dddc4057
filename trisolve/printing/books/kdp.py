"""What Amazon KDP asks of a paperback's pages. The figures are second-hand."""

from trisolve.base.errors import BadInput
from trisolve.draw.sheet import INCH, Item, Path, Text

FEWEST_PAGES = 24
OUTER_MARGIN = 0.45 * INCH
# For trims up to 8x10, for letter, and for A4.
_MOST_PAGES = {"white": (828, 590, 780), "cream": (776, 550, 730), "colour": (828, 590, 590)}
STOCKS = tuple(_MOST_PAGES)
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # inches, for up to so many pages
_POINT = INCH / 72


def gutter(pages: int) -> float:
    return INCH * next((inches for most, inches in _GUTTERS.items() if pages <= most), _GUTTERS[828])


def most_pages(size: tuple[float, float], stock: str) -> int:
    """A trim that has no figure of its own gets that of the next larger one, or else the lowest."""
    small, letter, a4 = _MOST_PAGES[stock]
    width, height = (round(length, 1) for length in size)
    if width <= 203.2 and height <= 254:
        return small
    return a4 if width <= 210.1 and height <= 297 else letter


def check_thickness(pages: int, size: tuple[float, float], stock: str) -> None:
    if pages > (most := most_pages(size, stock)):
        raise BadInput(
            f"the book needs at least {pages:,} pages, and KDP binds at most {most} of this size on "
            f"{stock} paper; use fewer puzzles, or more to a page"
        )


def is_too_fine(item: Item) -> bool:
    if isinstance(item, Text):
        return item.size < 7 * _POINT
    return isinstance(item, Path) and bool(item.stroke and item.data) and item.width < 0.75 * _POINT
