"""The default pictures of a puzzle of clues."""

from collections.abc import Sequence

from trisolve.geometry.edges import ends
from trisolve.geometry.grid import Cell, Strip, centre, corners, position, towards
from trisolve.geometry.sites import CELLS, EDGES, Site, SiteType, middle
from trisolve.model.clues.check import is_written
from trisolve.model.clues.puzzle import STRIPS, CluePlace, PlaceType
from trisolve.model.scene import (
    DARK,
    MUTED,
    SLATE,
    Label,
    Line,
    Mark,
    Paint,
    Spot,
    Tiles,
    palette,
    row_labels,
)

_DIGIT = 0.36
_SPOT = 0.21


def value_marks(on: SiteType, site: Site, value: str, index: int, paint: Paint) -> list[Mark]:
    """Text as it is; a word as a shaded cell, a line or a disc. `index` tells the words apart."""
    at = middle(on, site)
    if is_written(value):
        return _text(on, site, value, paint)
    if on == EDGES:
        return [Line([position(point) for point in ends(site)], paint, 0.11, dashed=index > 0)]
    look = palette(index, value[0].upper())._replace(pattern=("plain", "stripes", "dots", "rings")[index % 4])
    if on == CELLS:
        shade = (
            look._replace(colour=SLATE.colour, ink="#8c8c8c")
            if paint == DARK
            else look._replace(ink="#bfbfbf")
        )
        return [Tiles([site], shade, flush=True)]
    return [Spot(at, 0.17, look if index else paint, paint)]


def blank_marks(on: SiteType, site: Site, paint: Paint) -> list[Mark]:
    """A small cross, for a site that is known to be blank."""
    x, y = middle(on, site)
    arm = 0.06
    return [Line([(x - arm, y - lean), (x + arm, y + lean)], paint, 0.025) for lean in (arm, -arm)]


def site_marks(on: SiteType, site: Site, written: bool) -> list[Mark]:
    """What shows an empty edge or point to be a place for a mark."""
    if on == CELLS or (on == EDGES and not written):
        return []
    return [Spot(middle(on, site), _SPOT if written else 0.17, stroke=MUTED)]


def clue_marks(on: PlaceType, place: CluePlace, number: int, aside: bool) -> list[Mark]:
    """A clue's number. `aside` leaves room for a value on the same site."""
    if on == STRIPS:
        strip = Strip(*place)
        end = 1 if strip.axis else 0  # each axis gets its own side of the board
        tick = Line([strip.ends(0.08)[end], strip.ends(0.3)[end]], MUTED, 0.025)
        return [tick, Label(strip.ends(0.55)[end], str(number), 0.3, bold=True, max_size=0.4)]
    if aside:
        x, y = middle(on, place)
        at = (
            towards(centre(place), position(corners(place)[2]), 0.52) if on == CELLS else (x + 0.27, y - 0.16)
        )
        return [Label(at, str(number), 0.17, bold=True)]
    disc = [] if on == CELLS else [Spot(middle(on, place), _SPOT)]
    return [*disc, *_text(on, place, str(number), DARK)]


def margin_marks(cells: Sequence[Cell], clues_on: PlaceType) -> list[Label]:
    """The row numbers, clear of any totals."""
    labels = row_labels(cells)
    if clues_on != STRIPS:
        return labels
    left = min(label.at[0] for label in labels) - 0.8
    return [label._replace(at=(left, label.at[1])) for label in labels]


def _text(on: SiteType, site: Site, text: str, paint: Paint) -> list[Mark]:
    size = _DIGIT if on == CELLS and len(text) == 1 else min(0.3, 0.52 / len(text))
    room = 0.46 if on == CELLS and len(text) == 1 else size
    return [Label(middle(on, site), text, size, paint, bold=paint == DARK, max_size=room)]
