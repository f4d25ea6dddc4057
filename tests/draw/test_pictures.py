from io import BytesIO

import pytest
from PIL import Image

import trisolve
from trisolve.draw import pictures, sheet
from trisolve.draw.pdf import to_png
from trisolve.draw.pictures import read_picture, read_symbols
from trisolve.draw.themes import COLOUR

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="20" height="10" fill="#00f"/></svg>'


def opened(data):
    return Image.open(BytesIO(data))


def test_a_transparent_picture_is_put_on_white(tmp_path):
    Image.new("RGBA", (4, 2), (0, 0, 0, 0)).save(tmp_path / "a.png")
    picture = read_picture(tmp_path / "a.png")
    assert picture[1:] == ("png", 4, 2)
    assert opened(picture.data).getpixel((0, 0)) == (255, 255, 255)


def test_sixteen_bits_of_grey_keep_their_shade(tmp_path):
    Image.new("I;16", (2, 2), 0x8000).save(tmp_path / "a.png")
    assert opened(read_picture(tmp_path / "a.png", grey=True).data).getpixel((0, 0)) == 128


def test_a_photograph_is_turned_upright_and_loses_its_notes(tmp_path):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "Camera maker"
    Image.new("CMYK", (40, 20)).save(tmp_path / "a.jpg", exif=notes)
    picture = read_picture(tmp_path / "a.jpg", most_pixels=20)
    assert picture[1:] == ("jpeg", 10, 20) and b"Camera" not in picture.data


@pytest.mark.parametrize("size", ['viewBox="0,0,20,10"', 'width="20px" height="7.5pt"'])
def test_an_svg_is_drawn_in_the_middle_of_its_box(tmp_path, size):
    (tmp_path / "a.svg").write_text(SQUARE.format(size), "utf-16")
    image = sheet.Image(sheet.Box(0, 0, 20, 20), read_picture(tmp_path / "a.svg"))
    drawn = opened(to_png(sheet.Sheet(20, 20, [image]), ppi=25.4)).convert("RGB")
    assert [drawn.getpixel((10, y)) for y in (3, 10, 17)] == [(255, 255, 255), (0, 0, 255), (255, 255, 255)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "PNG, JPEG or SVG"),
        (b"GIF89a", "PNG, JPEG or SVG"),
        (b"<html/>", "PNG, JPEG or SVG"),
        (b"\x89PNG\r\n\x1a\n and no more", "damaged"),
        (b"\xff\xd8\xff", "damaged"),
        (SQUARE.format('width="100%"').encode(), "no size"),
    ],
)
def test_a_bad_picture_is_named(tmp_path, data, cause):
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(trisolve.BadInput, match=rf"a\.png: .*{cause}"):
        read_picture(tmp_path / "a.png")


def test_a_picture_has_limits(tmp_path, monkeypatch):
    Image.new("1", (8000, 8000)).save(tmp_path / "a.png")
    with pytest.raises(trisolve.BadInput, match="60 million pixels"):
        read_picture(tmp_path / "a.png")
    monkeypatch.setattr(pictures, "MAX_MEGABYTES", 0)
    with pytest.raises(trisolve.BadInput, match="limit of 0 MB"):
        read_picture(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("symbols", "cause"),
    [
        ("a,b,c", "5 different"),
        ("a,b,c,d,a", "5 different"),
        ("a,b,c,d,", "5 different"),
        ("a,b,c,d,hippopotamuses", "too long"),
        ("a,b,c,d,missing.png", "missing.png: cannot read"),
    ],
)
def test_bad_symbols_are_refused(symbols, cause):
    with pytest.raises(trisolve.BadInput, match=cause):
        read_symbols(symbols, COLOUR)
