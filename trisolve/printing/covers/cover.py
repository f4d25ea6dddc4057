"""The back, the spine and the front on one sheet, by the figures that Amazon KDP is reported to give."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trisolve.base.errors import BadInput, one_of
from trisolve.base.messages import msg, series
from trisolve.base.rng import Rng
from trisolve.draw.blocks import Block, space, stack
from trisolve.draw.fonts import check_glyphs
from trisolve.draw.lettering import Lettering
from trisolve.draw.pictures import read_picture
from trisolve.draw.sheet import INCH, Box, Clipped, Image, Item, Path, Picture, Sheet, rounded
from trisolve.draw.themes import WHITE
from trisolve.files.reading import FilePath
from trisolve.geometry.grid import XY
from trisolve.loader.validate import rules_of
from trisolve.model.scene import Figure, Paint
from trisolve.printing.covers.mosaic import SCHEMES, Scheme, mosaic, scheme_of
from trisolve.printing.covers.samples import Solved, chosen, colours_in, half_solved, sample_card, shapes_of
from trisolve.printing.covers.words import blurb_block, large_title, plate, spine_text

SPINE_PER_PAGE = {"white": 0.002252, "cream": 0.0025, "colour": 0.002347}  # inches
BLEED = 0.125 * INCH
BARCODE = 2 * INCH, 1.2 * INCH
BARCODE_MARGIN = 0.25 * INCH
SPINE_TEXT_PAGES = 80
GOOD_DPI = 300
MAX_BLURB = 2000  # characters
_SHORE = 0.18  # the share of the height that bright pieces take on the back and the spine


class Jacket(NamedTuple):
    """What is on a cover. With no `blurb`, the back has the rules, or lists the kinds of puzzle."""

    title: str
    subtitle: str = ""
    author: str = ""
    blurb: str = ""
    tagline: str = ""
    puzzles: Sequence[Solved] = ()
    image: Picture | None = None
    logo: Picture | None = None
    accent: str | None = None


def read_cover_image(path: FilePath, size: tuple[float, float]) -> tuple[Picture, list[str]]:
    """The picture for the front of a book of this trim size, and a warning if it is too coarse."""
    picture, front = read_picture(path), _bled(Box(0, 0, *size))
    if (dpi := round(_filling(picture, front).dpi, 0)) >= GOOD_DPI:
        return picture, []
    wanted = " by ".join(f"{side * GOOD_DPI / INCH:,.0f}" for side in (front.width, front.height))
    return picture, [f"{path}: it will print at {dpi:.0f} dpi; for {GOOD_DPI} dpi it needs {wanted} pixels"]


def check_cover(blurb: str, size: tuple[float, float], letters: Lettering) -> None:
    """Refuse a blurb that cannot be printed on the back."""
    if len(blurb) > MAX_BLURB:
        raise BadInput(f"the blurb has {len(blurb):,} characters, and the limit is {MAX_BLURB:,}")
    check_glyphs(blurb.splitlines(), letters.font)
    room = _blurb_room(Box(0, 0, *size))
    if not blurb_block(blurb, room, letters).fits(room):
        raise BadInput("the blurb does not fit on the back of the cover; shorten it")


def cover_sheet(
    jacket: Jacket, size: tuple[float, float], pages: int, stock: str, letters: Lettering
) -> Sheet:
    """The cover of a book of this trim size. It is in colour whatever the theme of the pages."""
    thickness = pages * SPINE_PER_PAGE[one_of("stock", stock, SPINE_PER_PAGE)] * INCH
    back = Box(BLEED, BLEED, *size)
    spine = back._replace(x=back.right, width=thickness)
    front = back._replace(x=spine.right)
    whole = Box(0, 0, front.right + BLEED, front.bottom + BLEED)

    rng = Rng("cover", jacket.title, jacket.subtitle, *(puzzle.to_toml() for puzzle, _ in jacket.puzzles[:5]))
    scheme = scheme_of(jacket.accent) if jacket.accent else rng.choice(SCHEMES)
    letters = letters._replace(
        theme=letters.theme._replace(name="colour"), scale=min(size[0], size[1] / 1.3) / 152
    )
    samples = [half_solved(solved) for solved in chosen(jacket.puzzles, 5, rng)]
    head, foot = _head(jacket, front, scheme, letters), _foot(jacket, front, scheme, letters)
    art = front.inset(top=head.height, bottom=foot.height)
    shore = back.bottom - _SHORE * back.height

    def lit(at: XY) -> float:
        """Bright pieces run along the foot of the back, and rise on the front as far as its words."""
        rise = min(max(0, at[0] - front.x - 2) / (0.06 * front.width), 1)
        depth = at[1] - (shore + rise * (art.y - shore)) - 0.03 * front.width
        return 0.4 + 14 * depth / front.height if depth > 0 else 0

    shapes = shapes_of(rng.sample(jacket.puzzles, 30))
    items: list[Item] = [Clipped(whole, list(mosaic(whole, front.width / 14, shapes, scheme, lit, rng)))]
    if jacket.image:
        panel = front.inset(*[0.6 * _margin(front)] * 4)._replace(height=head.height - 0.4 * _margin(front))
        items.append(Clipped(_bled(front), [_filling(jacket.image, _bled(front))]))
        items.append(Path(rounded(panel, 4), scheme.ground))
    else:
        items += _fan(sorted(samples[:3], key=colours_in, reverse=True), art, scheme, letters)
    items += [*head.fill(front), *foot.fill(front._replace(y=art.bottom))]
    items += [*_back(jacket, back, samples[3:] or samples[:2], scheme, letters), *_imprint(jacket.logo, back)]
    if pages >= SPINE_TEXT_PAGES:
        room = spine.inset(top=_margin(front), bottom=spine.bottom - shore + 3)
        items += spine_text(jacket.title, jacket.author, room, scheme.highlight, letters)
    return Sheet(whole.width, whole.height, items, jacket.title)


def _head(jacket: Jacket, front: Box, scheme: Scheme, letters: Lettering) -> Block:
    room = front.inset(*[_margin(front)] * 4)._replace(height=0.21 * front.height)
    return stack(
        space(_margin(front)),
        large_title(jacket.title, room, 23, WHITE, letters),
        letters.space(1),
        letters.title(jacket.subtitle, room.width, (7.5, 5.5), 3, Paint(scheme.highlight), "middle"),
        letters.space(3.5),
        plate(jacket.tagline, room.width, 5.4, scheme.ground, scheme.highlight, letters._replace(font=None)),
        letters.space(4),
    )


def _foot(jacket: Jacket, front: Box, scheme: Scheme, letters: Lettering) -> Block:
    name = plate(jacket.author, front.width - 2 * _margin(front), 7.2, WHITE, scheme.ground, letters)
    return stack(name, space(0.85 * _margin(front)))


def _fan(samples: Sequence[Figure], art: Box, scheme: Scheme, letters: Lettering) -> Iterator[Item]:
    """One large puzzle in the middle, and two smaller ones behind it."""
    side = min(0.54 * art.width, 0.68 * art.height)
    places = [(0, 0.13, 1, -3), (-0.235, -0.16, 0.68, -12), (0.235, -0.16, 0.68, 10)]
    for figure, (across, down, share, angle) in reversed(list(zip(samples, places, strict=False))):
        x, y = art.middle + across * art.width, art.y + art.height / 2 + down * side
        card = Box(x - share * side / 2, y - share * side / 2, share * side, share * side)
        yield sample_card(figure, card, angle, scheme.ground, letters.theme)


def _back(
    jacket: Jacket, back: Box, samples: Sequence[Figure], scheme: Scheme, letters: Lettering
) -> Iterator[Item]:
    """The title, the blurb, and small puzzles if it leaves room for them."""
    room = _blurb_room(back)
    top = room._replace(y=back.y + _margin(back), height=room.y - back.y - _margin(back))
    title = large_title(jacket.title, top, 11, scheme.highlight, letters)
    words = blurb_block(jacket.blurb, room, letters)
    if not jacket.blurb.strip() and jacket.puzzles:
        about = blurb_block(_contents(jacket.puzzles), room, letters)
        words = about if about.fits(room) else words
    yield from stack(title, words).fill(top)
    room = room.inset(top=top.y + title.height + words.height + 5 - room.y)
    pitch = min(room.width / 2, room.height)
    for number, figure in enumerate(samples if pitch > room.width / 4 else ()):
        side, left = 0.9 * pitch, room.middle + pitch * (number + 0.05 - len(samples) / 2)
        card = Box(left, room.y + (room.height - side) / 2, side, side)
        yield sample_card(figure, card, 3 if number else -3, scheme.ground, letters.theme)


def _contents(puzzles: Sequence[Solved]) -> str:
    kinds, (first, _) = list(dict.fromkeys(puzzle.kind.title for puzzle, _ in puzzles)), puzzles[0]
    if len(kinds) == 1:
        return rules_of(first.kind, first.data, on_paper=False)
    return msg("Puzzles on a grid of triangles: {kinds}.", kinds=series(kinds))


def _imprint(logo: Picture | None, back: Box) -> Iterator[Item]:
    """White room for the barcode, and the logo on a white patch across from it."""
    width, height = BARCODE
    barcode = Box(back.right - BARCODE_MARGIN - width, back.bottom - BARCODE_MARGIN - height, width, height)
    yield Path(rounded(barcode.inset(*[-1] * 4), 1), WHITE)
    if logo:
        left = back.x + _margin(back)
        room = Box(left, barcode.y + 0.25 * height, min(width, barcode.x - left - 6), 0.5 * height)
        room = room._replace(width=Image(room, logo).scale * logo.width)
        yield Path(rounded(room.inset(*[-2] * 4), 1), WHITE)
        yield Image(room, logo)


def _margin(face: Box) -> float:
    return max(11.0, 0.085 * min(face.width, face.height))


def _bled(front: Box) -> Box:
    return front.inset(-BLEED, -BLEED, -BLEED, 0)


def _filling(picture: Picture, box: Box) -> Image:
    """The picture just large enough to hide the box."""
    scale = max(box.width / picture.width, box.height / picture.height)
    across, down = (box.width - scale * picture.width) / 2, (box.height - scale * picture.height) / 2
    return Image(box.inset(down, across, down, across), picture)


def _blurb_room(back: Box) -> Box:
    margin, foot = _margin(back), max(_SHORE * back.height, BARCODE_MARGIN + BARCODE[1] + 1)
    return back.inset(margin + 0.1 * back.height, margin, foot + 3, margin)
