from io import BytesIO

import pytest
from PIL import Image

import trisolve
from printing.proofs import Proof, puzzle
from trisolve.draw.pdf import to_png
from trisolve.draw.pen import Pen, draw
from trisolve.draw.sheet import Sheet
from trisolve.draw.themes import Theme, brightness, read_colour, rgb
from trisolve.model.scene import ACCENT, SLATE, Figure, Ground, Paint, Solid, Tiles, palette
from trisolve_tripuzzle.art import GEMS

INK = Theme("ink")


def photocopied(*marks):
    """Black and white dots, ten to a millimetre, with an edge of 10 mm."""
    png = to_png(Sheet(20, 12, draw(Figure(marks), Pen(7, 1, 10, INK))), ppi=254)
    return Image.open(BytesIO(png)).convert("L").point(lambda grey: 255 * (grey > 128))


def test_the_ink_theme_has_only_greys_of_a_tenth_or_more():
    for name in ("zen-six-cards", "hex-junior-two-hexagons", "tiling-small"):
        proof = Proof(trisolve.render(puzzle(name), theme="ink", solution=name == "tiling-small"))
        used = {e.get(key) for e in proof.root.iter() for key in ("fill", "stroke")} - {
            None,
            "none",
            "#ffffff",
        }
        assert all(len(set(rgb(colour))) == 1 and brightness(colour) <= 0.9 * 255 for colour in used)
    assert all(brightness(palette(index).ink) <= 0.9 * 255 for index in range(12))
    assert INK.colour(Paint("#ff0000", "#f4f4f4")) == "#e3e3e3"  # a plugin's own


def test_pitfall_gems_differ_in_a_photocopy():
    assert len({photocopied(Tiles([(0, 0)], paint)).tobytes() for paint in GEMS.values()}) == 5


@pytest.mark.parametrize(
    "area", [Ground, *(lambda cells, n=n: Solid(cells, palette(n), True) for n in range(4))]
)
def test_grid_lines_survive_a_photocopy(area):
    copy = photocopied(area([(0, 0), (0, 1)]))
    assert [copy.getpixel((x, 53)) for x in (70, 95, 120)] == [255, 0, 255]


def test_an_amethyst_is_plainly_darker_than_an_empty_cell():
    def luminance(colour):
        return (brightness(colour) / 255) ** 2.2 + 0.05

    assert luminance(SLATE.colour) / luminance(GEMS["amethyst"].colour) > 3


def test_the_accent_is_the_users_except_in_ink():
    assert Theme(accent="#0b6e4f").colour(ACCENT._replace(ink="#555555")) == "#0b6e4f"
    assert Theme("ink", "#0b6e4f").colour(ACCENT) == "#000000"


def test_a_users_colour():
    assert [read_colour(text) for text in ("#0B6E4F", "07a", " Teal ")] == ["#0b6e4f", "#0077aa", "#008080"]
    for text in ("", "#12345", "rgb(1,2,3)", '"/><x'):
        with pytest.raises(trisolve.BadInput, match="not a colour"):
            read_colour(text)
