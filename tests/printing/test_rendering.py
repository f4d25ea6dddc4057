import struct
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageOps
from pypdf import PdfReader

import trisolve
from printing.proofs import SVG, Proof, corners, fonts, page_size, page_texts, puzzle
from trisolve.api.solving import deductions
from trisolve.draw.sheet import paper_size

MARKUP = r'#panic("x") $a$ *b* <i>&amp; ]] \ @c -> "d"'


def titled(title):
    return replace(trisolve.load(puzzle("zen-stones")), title=title)


@pytest.fixture
def snow_font(tmp_path):
    """A font with two characters that the bundled font lacks, and a wide, blank exclamation mark."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0)), pen.lineTo((500, 700)), pen.lineTo((900, 0)), pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "snow", "mark"])
    builder.setupCharacterMap({ord("雪"): "snow", ord("ש"): "snow", ord("!"): "mark"})
    builder.setupGlyf(
        {".notdef": TTGlyphPen(None).glyph(), "snow": pen.glyph(), "mark": TTGlyphPen(None).glyph()}
    )
    builder.setupHorizontalMetrics({".notdef": (500, 0), "snow": (1000, 100), "mark": (3000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Snow Condensed", "styleName": "Regular", "psName": "Snow"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(tmp_path / "my font.ttf")
    return tmp_path / "my font.ttf"


@pytest.mark.parametrize("paper", ["a4", "a5", "6x9", "4x6", "297x210mm"])
@pytest.mark.parametrize("name", ["zen-four-cards", "hex-six-hexagons", "tiling-small"])
def test_a_page_is_in_millimetres_with_nothing_outside_or_overlapping(paper, name):
    long = replace(
        trisolve.load(puzzle(name)), title="A very long title indeed " * 9, generated={"level": "hard"}
    )
    for solution in (False, True):
        proof = Proof(trisolve.render(long, paper=paper, solution=solution))
        assert (proof.root.get("width"), proof.root.get("height")) == tuple(
            f"{n:g}mm" for n in paper_size(paper)
        )
        assert (proof.width, proof.height) == paper_size(paper)
        proof.assert_tidy()


def test_the_largest_board_and_tray_stay_on_the_smallest_sheet():
    names = ", ".join(['"hexiamonds"'] * 34)
    huge = trisolve.loads(f'format = 1\nkind = "tiling"\npieces = [{names}]\nboard = "hexagon:20"')
    Proof(trisolve.render(huge, paper="a5")).assert_tidy()


def test_a_title_stays_text(tmp_path):
    proof = Proof(trisolve.render(titled(MARKUP + "\x1b\x00"), tmp_path / "page.pdf"))
    assert proof.root.find(f"{SVG}title").text == proof.texts[0].text == MARKUP
    assert page_texts(tmp_path / "page.pdf")[0].startswith(MARKUP)


def test_pitfall_a_pdf_is_true_size(tmp_path):
    for paper in ("a4", "6x9"):
        trisolve.render(puzzle("zen-stones"), tmp_path / f"{paper}.pdf", paper=paper)
    assert page_size(tmp_path / "a4.pdf") == (210, 297)
    assert page_size(tmp_path / "6x9.pdf") == (152.4, 228.6)
    assert fonts(tmp_path / "a4.pdf") == {"Inter-Bold": True, "Inter-Regular": True}


def test_pitfall_patterns_survive_in_a_pdf(tmp_path):
    scored = trisolve.loads('goal = "score"\n' + puzzle("zen-six-cards").read_text("utf-8"))
    proof = Proof(trisolve.render(scored, tmp_path / "page.pdf"))
    page = PdfReader(tmp_path / "page.pdf").pages[0]
    operators = [operator for _, operator in page.get_contents().operations]
    assert operators.count(b"m") >= sum(path.get("d").count("M") for path in proof.paths) > 100
    assert not page.images


def test_pitfall_other_scripts_print_or_name_the_font_option(cli, snow_font):
    trisolve.render(titled("Χειμώνας и Зима"), "greek.pdf")
    assert "Χειμώνας и Зима" in page_texts("greek.pdf")[0]
    titled("Deep 雪").save("snow.toml")
    for out in ("snow.pdf", "snow.png"):
        ran = cli("render", "snow.toml", "-o", out)
        assert ran.code == 2 and "--font" in ran.err and "U+96EA" in ran.err
    assert cli("render", "snow.toml", "-o", "snow.svg").code == 0
    assert cli("render", "snow.toml", "-o", "snow.pdf", "--font", snow_font).code == 0
    assert "雪" in page_texts("snow.pdf")[0]
    assert fonts("snow.pdf")["Snow"]
    with pytest.raises(trisolve.BadInput, match=r"my font\.ttf has no '氷'.*--font"):
        trisolve.render(titled("氷"), "ice.pdf", font=snow_font)


@pytest.mark.parametrize("font", ["missing.ttf", puzzle("zen-stones")])
def test_a_bad_font_is_named(cli, font):
    ran = cli("render", puzzle("zen-stones"), "-o", "page.pdf", "--font", font)
    assert ran.code == 2 and str(font) in ran.err


def test_png_and_pdf_repeat_and_other_endings_are_refused(cli, tmp_path):
    for out in ("a.PNG", "a.PNG", "a.pdf", "a.pdf"):  # a different file would be refused
        assert cli("render", puzzle("hex-decoys"), "--solution", "-o", out).code == 0
    png = (tmp_path / "a.PNG").read_bytes()
    assert png.startswith(b"\x89PNG") and struct.unpack(">II", png[16:24]) == (1654, 2339)
    assert cli("render", puzzle("hex-decoys"), "-o", "a.pdf").code == 2
    assert ".svg, .pdf, .png or .html" in cli("render", puzzle("hex-decoys"), "-o", "a.jpg").err


def test_a_contact_sheet_numbers_its_solutions(tmp_path):
    found = list(trisolve.solutions(puzzle("zen-two-solutions")))
    trisolve.contact_sheet(puzzle("zen-two-solutions"), found, tmp_path / "all.pdf")
    assert "2 solutions" in page_texts(tmp_path / "all.pdf")[0]


@pytest.mark.parametrize(
    "text",
    [
        'kind = "hex"\nboard = """\n.....\n..#..\n.....\n"""',
        'kind = "tiling"\npieces = "diamonds"\nboard = """\n.....\n.. ..\n.....\n"""',
    ],
)
def test_a_small_hole_cannot_pass_for_a_cell(text):
    proof = Proof(trisolve.render(trisolve.loads(f"format = 1\n{text}"), theme="ink"))
    assert [len(corners(path.get("d"))) for path in proof.paths if path.get("fill") == "#000000"] == [3]


def test_a_right_to_left_title_ends_on_the_left(tmp_path, snow_font):
    def first_ink(title):
        trisolve.render(titled(title), tmp_path / "a.png", font=snow_font, force=True)
        return ImageOps.invert(Image.open(tmp_path / "a.png").convert("L").crop((0, 0, 800, 175))).getbbox()[
            0
        ]

    assert first_ink("ש!") > first_ink("ש") + 150 and first_ink("雪!") == first_ink("雪")


def test_an_svg_carries_the_users_font(snow_font):
    svg = trisolve.render(titled("雪"), font=snow_font)
    assert "font-family:'Snow Condensed'" in svg and len(svg) < 80_000


@pytest.mark.parametrize("solution", [False, True])
@pytest.mark.parametrize("name", ["zen-four-cards", "hex-six-hexagons", "tiling-small"])
def test_a_bare_picture_is_the_puzzle_alone(name, solution):
    svg = trisolve.render(
        replace(trisolve.load(puzzle(name)), title="Mine"), bare=True, width="80mm", solution=solution
    )
    proof = Proof(svg)
    left, top, right, bottom = proof.extent()
    assert proof.root.get("width") == "80mm" and not proof.texts
    assert "Trisolve" not in svg and "Mine" not in svg
    assert 0 < left < right < 80 and 0 < top < 10 and proof.height - 10 < bottom < proof.height


def test_a_width_is_exact_in_every_format(cli):
    for width, pixels, mm in (("600px", 600, 158.75), ("1001 PX", 1001, 264.8479), ("8cm", 945, 80)):
        for ending in ("svg", "png", "pdf"):
            arguments = ("--bare", "--width", width, "--force", "-o", f"a.{ending}")
            assert cli("render", puzzle("tiling-small"), *arguments).code == 0
        with Image.open("a.png") as png:
            assert png.width == pixels and png.width / png.info["dpi"][0] * 25.4 == pytest.approx(mm, abs=0.1)
        assert Proof(Path("a.svg")).root.get("width") == f"{mm}mm"
        assert page_size("a.pdf")[0] == pytest.approx(mm, abs=0.06)


@pytest.mark.parametrize("width", ["80", "", "wide", "-5mm", "0px", "19mm", "99999px", "nanmm"])
def test_a_bad_width_is_refused(cli, width):
    ran = cli("render", puzzle("tiling-small"), "--bare", "--width", width, "-o", "a.svg")
    assert ran.code == 2 and "the width" in ran.err


def test_a_width_too_small_to_read_is_warned_of():
    with pytest.warns(UserWarning, match="under 5 pt"):
        trisolve.render(puzzle("hex-six-hexagons"), bare=True, width="25mm")
    with warnings.catch_warnings(action="error"):
        trisolve.render(puzzle("hex-six-hexagons"), bare=True, width="80mm")


def test_a_parents_symbols_replace_the_decks(tmp_path):
    Image.new("RGB", (900, 900), "red").save(tmp_path / "fox.png")
    symbols = [tmp_path / "fox.png", "cat", "dog", "owl", "hen"]
    proof = Proof(trisolve.render(puzzle("hex-junior-two-hexagons"), symbols=symbols))
    assert {"cat", "dog", "owl", "hen"} & set(proof.words.split())
    assert [image.get("width") for image in proof.root.iter(f"{SVG}image")] == ["400.00"]


def test_a_page_is_in_the_language_asked_for(tmp_path):
    (tmp_path / "de.po").write_text(
        'msgid "Solution"\nmsgstr "Lösung"\n\nmsgid "Hard"\nmsgstr "Schwer"\n', "utf-8"
    )
    hard = replace(titled("Solution"), generated={"level": "hard"})
    with warnings.catch_warnings(action="ignore"):  # of the messages that it lacks
        trisolve.render(hard, tmp_path / "a.pdf", solution=True, language=tmp_path / "de.po")
    assert page_texts(tmp_path / "a.pdf")[0].split()[:3] == ["Solution", "Lösung", "Schwer"]


def test_a_step_is_saved_with_its_reason_or_only_where_to_look(tmp_path):
    steps = deductions(puzzle("hex-six-hexagons"))[:3]
    for focus_only, words in ((False, steps[2].reason), (True, steps[2].look)):
        out = tmp_path / f"{focus_only}.pdf"
        trisolve.render_step(puzzle("hex-six-hexagons"), steps, out, focus_only=focus_only)
        assert page_texts(out)[0].startswith(f"Step 3 {words}")


def test_html_is_a_page_to_play(cli):
    assert cli("render", puzzle("tiling-small"), "-o", "a.html").code == 0
    assert 'data-state="playing"' in Path("a.html").read_text("utf-8")
    assert cli("render", puzzle("tiling-small"), "--solution", "-o", "b.html").code == 2
