"""What is on a sheet of paper, in millimetres from its top left corner."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from trisolve.base.errors import BadInput, quoted
from trisolve.geometry.grid import XY

THEMES = ("colour", "ink")
PAPERS = {
    "a4": (210.0, 297.0),
    "a5": (148.0, 210.0),
    "letter": (215.9, 279.4),
    "6x9": (152.4, 228.6),
    "7x10": (177.8, 254.0),
    "8x10": (203.2, 254.0),
}
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # so many to an upright page: across and down
INCH = 25.4
PAPER_SIDES = 100.0, 1200.0  # the shortest and the longest, in mm
HAIRLINE = 0.27  # just over 0.75 pt, the thinnest line that book printers accept
SMALL_TEXT = 2.5  # just over 7 pt, likewise
LARGE_TEXT = 5.66  # just over 16 pt, the least for large print


def paper_size(name: str) -> tuple[float, float]:
    """The width and height in mm of one of the `PAPERS`, or of `WxH` in inches, or of `WxHmm`."""
    word = str(name).strip().lower()
    if word in PAPERS:
        return PAPERS[word]
    number = r"(\d{1,9}(?:\.\d{1,9})?)"
    match = re.fullmatch(rf"{number} ?(?:mm)? ?[x×] ?{number} ?mm|{number} ?[x×] ?{number} ?(?:in)?", word)
    if not match:
        raise BadInput(
            f"unknown paper {quoted(name)}; give a4, a5, letter, inches like 8.5x11, or mm like 170x240mm"
        )
    unit = 1 if word.endswith("mm") else INCH
    width, height = (round(float(side) * unit, 3) for side in match.groups() if side)
    least, most = PAPER_SIDES
    if min(width, height) < least or max(width, height) > most:
        raise BadInput(
            f"the paper {quoted(name)} is {width:g} by {height:g} mm, and each side must be from "
            f"{least:g} to {most:g} mm; a size is in inches unless it ends in mm"
        )
    return width, height


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2

    @property
    def corners(self) -> list[XY]:
        return [(self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)]

    def inset(self, top: float = 0, right: float = 0, bottom: float = 0, left: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)


class Path(NamedTuple):
    """An SVG path. Nothing is ever transparent, which book printers refuse."""

    data: str
    fill: str | None = None
    stroke: str | None = None
    width: float = HAIRLINE
    dash: float = 0


class Text(NamedTuple):
    """One line of text with its baseline at `y`, turned clockwise about `(x, y)`."""

    x: float
    y: float
    text: str
    size: float
    colour: str = "#000000"
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    angle: float = 0
    family: str = ""  # a font to use before the bundled one


class Picture(NamedTuple):
    """A user's picture, as `read_picture` gives it. Its size is in pixels."""

    data: bytes
    format: str  # png, jpeg or svg+xml
    width: float
    height: float


class Image(NamedTuple):
    """A picture in the middle of the box, as large as fits, and then turned clockwise."""

    box: Box
    picture: Picture
    angle: float = 0

    @property
    def scale(self) -> float:
        """Millimetres to a pixel."""
        return min(self.box.width / self.picture.width, self.box.height / self.picture.height)

    @property
    def dpi(self) -> float:
        return float("inf") if self.picture.format == "svg+xml" else INCH / self.scale


class Clipped(NamedTuple):
    """Items of which only the part inside the box shows."""

    box: Box
    items: "Sequence[Item]"


class Turned(NamedTuple):
    """Items turned clockwise about a place."""

    about: XY
    angle: float
    items: "Sequence[Item]"


class Link(NamedTuple):
    """A place to click in a PDF, and the page that it leads to, from 1, or a web address."""

    box: Box
    page: int | str


class Bookmark(NamedTuple):
    """An entry in a PDF's outline that leads to this sheet."""

    title: str
    depth: int = 1


Item = Path | Text | Image | Clipped | Turned | Link | Bookmark


class Sheet(NamedTuple):
    width: float
    height: float
    items: Sequence[Item]
    title: str = ""
    zoom: float = 1  # how much larger than its width and height it comes out


def texts(items: Iterable[Item]) -> Iterator[Text]:
    for item in items:
        if isinstance(item, Clipped | Turned):
            yield from texts(item.items)
        elif isinstance(item, Text):
            yield item


def polyline(points: Iterable[XY], closed: bool = False) -> str:
    return "M" + "L".join([f"{x:.2f} {y:.2f}" for x, y in points]) + ("Z" if closed else "")


def circle(at: XY, radius: float) -> str:
    radius = round(radius, 2)
    arc = f"a{radius:g} {radius:g} 0 1 0 "
    return f"M{at[0] - radius:.2f} {at[1]:.2f}{arc}{2 * radius:g} 0{arc}{-2 * radius:g} 0Z"


def rounded(box: Box, radius: float) -> str:
    r = f"{radius:.2f}"
    arc, across, down = f"a{r} {r} 0 0 1 ", box.width - 2 * radius, box.height - 2 * radius
    return (
        f"M{box.x + radius:.2f} {box.y:.2f}h{across:.2f}{arc}{r} {r}v{down:.2f}{arc}-{r} {r}"
        f"h{-across:.2f}{arc}-{r} -{r}v{-down:.2f}{arc}{r} -{r}Z"
    )
