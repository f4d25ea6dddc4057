"""A cover's background: the pieces of the book's own puzzles, packed edge to edge."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from trisolve.base.rng import Rng
from trisolve.draw.pen import Pen
from trisolve.draw.sheet import Box, Item, Path, polyline
from trisolve.draw.themes import BLACK, COLOUR, WHITE, blend, brightness
from trisolve.geometry.grid import ROW_HEIGHT, XY, Cell, Shape, centre, corners, is_up, outlines, position
from trisolve.geometry.shapes import orientations


class Scheme(NamedTuple):
    """`ground` takes white text, and `highlight` stands out on it."""

    ground: str
    highlight: str
    pieces: Sequence[str]


SCHEMES = (
    Scheme("#10214b", "#ffc93c", ("#ffc93c", "#ff7a45", "#ef476f", "#2ec4b6", "#4d9dff")),
    Scheme("#06383f", "#ffd166", ("#ffd166", "#f78c3b", "#ee5d50", "#19c29b", "#9be3c4")),
    Scheme("#2d1457", "#ffd23f", ("#ffd23f", "#ff5d9e", "#a56bff", "#35d0e6", "#ff8f4d")),
    Scheme("#54102b", "#ffcf70", ("#ffcf70", "#ff8552", "#f0445f", "#3fc1b0", "#f7a8b8")),
    Scheme("#123524", "#e4f05a", ("#e4f05a", "#79d154", "#1fb58f", "#ffb03b", "#f2694b")),
    Scheme("#1b1e28", "#4fe0cf", ("#4fe0cf", "#3f8cff", "#b278ff", "#ff5c8a", "#ffd24a")),
    Scheme("#073b73", "#ffe066", ("#ffe066", "#5ad1ff", "#2f8cf0", "#ff8a5c", "#7be0ad")),
    Scheme("#7d1419", "#ffd04d", ("#ffd04d", "#ff9a2e", "#f2603a", "#2fb8ac", "#f6e3b4")),
)


def scheme_of(accent: str) -> Scheme:
    """Shades of the user's own colour, with gold."""
    ground = blend(accent, BLACK, max(0.0, 1 - 48 / max(1.0, brightness(accent))))
    shades = [blend(accent, WHITE, share) for share in (0.05, 0.25, 0.5, 0.75)]
    return Scheme(ground, "#ffd166", (*shades, "#ffd166"))


def mosaic(
    box: Box, edge: float, shapes: Iterable[Shape], scheme: Scheme, lit: Callable[[XY], float], rng: Rng
) -> Iterator[Item]:
    """It overlaps the box. `lit` gives the chance that a piece at a place is bright, and not just a shade."""
    pen = Pen(box.x, box.y, edge, COLOUR)
    rows, columns = ceil(box.height / edge / ROW_HEIGHT), ceil(2 * box.width / edge) + 1
    cells = [(row, col) for row in range(rows) for col in range(columns)]
    facets: dict[str, list[str]] = {}
    seams = []
    for piece in _packed(cells, shapes, rng):
        if rng.chance(min(lit(pen.at(centre(cell))) for cell in piece)):
            colour, relief = rng.choice(scheme.pieces), 0.13
        else:
            colour, relief = blend(scheme.ground, WHITE, rng.choice((0.03, 0.05, 0.07))), 0.012
        for cell in piece:
            shade = blend(colour, WHITE if is_up(cell) else scheme.ground, relief * rng.between(0, 2))
            facets.setdefault(shade, []).append(pen.trace(map(position, corners(cell)), closed=True))
        seams += [pen.trace(map(position, loop), closed=True) for loop in outlines(piece)]
    yield Path(polyline(box.corners, closed=True), scheme.ground)
    yield from (Path("".join(faces), shade, shade) for shade, faces in facets.items())
    yield Path("".join(seams), None, scheme.ground, 0.07 * edge)


def _packed(cells: Sequence[Cell], shapes: Iterable[Shape], rng: Rng) -> Iterator[list[Cell]]:
    """The first free cell takes any shape that fits there, or stays single."""
    ways = sorted({way for shape in shapes for way in orientations(shape)})
    taken: set[Cell] = set()
    for row, col in cells:
        if (row, col) in taken:
            continue
        tries = (way for way in rng.sample(ways, 40) if is_up(way[0]) == is_up((row, col)))
        moved = ([(r - way[0][0] + row, c - way[0][1] + col) for r, c in way] for way in tries)
        piece = next(filter(taken.isdisjoint, moved), [(row, col)])
        taken.update(piece)
        yield piece
