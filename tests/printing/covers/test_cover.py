from functools import cache
from io import BytesIO

import pytest
from PIL import Image

import trisolve
from printing.proofs import puzzle
from trisolve.api.solving import answer
from trisolve.draw.fonts import text_width
from trisolve.draw.lettering import Lettering
from trisolve.draw.pdf import to_png
from trisolve.draw.sheet import INCH, LARGE_TEXT, Text, paper_size, texts
from trisolve.printing.covers.cover import Jacket, check_cover, cover_sheet, read_cover_image

SIZE = paper_size("6x9")
LETTERS = Lettering.on(SIZE[0], "ink")
BLURB = "A book of puzzles to solve with a pencil. " * 8


@cache
def solved(*names):
    return [(one, answer(one)) for one in (trisolve.load(puzzle(name)) for name in names)]


def cover(pages=200, stock="white", size=SIZE, letters=LETTERS, **words):
    puzzles = solved("tiling-small", "hex-six-hexagons", "zen-stones")
    jacket = Jacket("Triangles", "Volume 1", "An Author", BLURB, "3 puzzles", puzzles)._replace(**words)
    return cover_sheet(jacket, size, pages, stock, letters)


def on_spine(sheet):
    return [item for item in sheet.items if isinstance(item, Text) and item.angle == 90]


@pytest.mark.parametrize(("stock", "spine"), [("white", 0.4504), ("cream", 0.5), ("colour", 0.4694)])
def test_the_size_follows_the_pages_and_the_paper(stock, spine):
    sheet = cover(200, stock)
    assert (sheet.width / INCH, sheet.height / INCH) == pytest.approx((12.25 + spine, 9.25))


@pytest.mark.parametrize(("pages", "count"), [(78, 0), (96, 0), (100, 2), (800, 2)])
def test_the_spine_has_text_when_it_fits_clear_of_the_folds(pages, count):
    sheet = cover(pages)
    assert len(on_spine(sheet)) == count
    room = (pages * 0.002252 / 2 - 0.0625) * INCH
    for text in on_spine(sheet):
        assert text.size >= 7 / 72 * INCH
        assert (
            sheet.width / 2 - room
            <= text.x - 0.22 * text.size
            < text.x + 0.76 * text.size
            <= sheet.width / 2 + room
        )


@pytest.mark.parametrize("paper", ["4x6", "6x9", "8.25x6", "a4"])
@pytest.mark.parametrize("title", ["Q", "Donaudampfschifffahrtsgesellschaftsrätsel", "Many long words " * 20])
def test_the_words_stay_on_their_own_face(paper, title):
    width, height = size = paper_size(paper)
    sheet = cover(size=size, title=title, subtitle=title, author=title, blurb="Short.")
    for text in (item for item in sheet.items if isinstance(item, Text) and not item.angle):
        wide = text_width(text.text, text.size, text.bold)
        left = text.x - (wide / 2 if text.anchor == "middle" else 0)
        face = INCH / 8 if text.x < sheet.width / 2 else sheet.width - INCH / 8 - width
        assert face + INCH / 4 <= left and left + wide <= face + width - INCH / 4
        assert INCH / 4 + text.size <= text.y <= height


def test_the_barcode_has_white_room_and_the_colour_reaches_the_bleed():
    drawn = Image.open(BytesIO(to_png(cover(), ppi=40))).convert("RGB")
    assert drawn.crop((155, 307, 235, 355)).getcolors() == [(80 * 48, (255, 255, 255))]
    assert all(sum(drawn.getpixel((x, 0))) < 400 for x in range(drawn.width - 1))


def test_each_volume_has_its_own_art():
    assert cover() == cover()
    assert cover().items[0] != cover(puzzles=solved("zen-three-lines")).items[0]


def test_large_print_reaches_the_cover():
    sheet = cover(letters=Lettering.on(SIZE[0], "ink", min_text=LARGE_TEXT))
    assert min(text.size for text in texts(sheet.items)) >= LARGE_TEXT


@pytest.mark.parametrize(("pixels", "warned"), [((1838, 2775), False), ((3000, 1387), True)])
def test_a_coarse_picture_is_warned_of(tmp_path, pixels, warned):
    Image.new("RGB", pixels, "#00ff00").save(tmp_path / "a.jpg")
    picture, warnings = read_cover_image(tmp_path / "a.jpg", SIZE)
    assert ["150 dpi" in warning for warning in warnings] == [True] * warned
    drawn = Image.open(BytesIO(to_png(cover(image=picture), ppi=20)))
    assert drawn.getpixel((drawn.width - 2, drawn.height - 2))[1] > 250


def test_a_blurb_that_cannot_be_printed_is_refused():
    check_cover(BLURB, SIZE, LETTERS)
    for blurb, cause in (("x" * 2001, "limit is 2,000"), ("a\n" * 60, "does not fit"), ("雪", "--font")):
        with pytest.raises(trisolve.BadInput, match=cause):
            check_cover(blurb, SIZE, LETTERS)
