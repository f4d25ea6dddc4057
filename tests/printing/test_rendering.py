import struct
from dataclasses import replace

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

import trisolve
from printing.proofs import SVG, Proof, corners, fonts, page_size, page_texts, puzzle
from trisolve.draw.fonts import FONT_FOLDER, text_width, wrap
from trisolve.draw.layout import compose
from trisolve.draw.sheet import PAPERS, Box, Path, Text
from trisolve.draw.themes import Theme
from trisolve.model.scene import Figure, Ground, Paint, Scene, Solid, Tiles, palette
from trisolve_tripuzzle.art import GEMS

MARKUP = r'#panic("x") $a$ *b* <i>&amp; ]] \ @c -> "d"'


def titled(title):
    return replace(trisolve.load(puzzle("zen-stones")), title=title)


@pytest.fixture
def snow_font(tmp_path):
    """A font with one character, which the bundled font lacks."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0)), pen.lineTo((500, 700)), pen.lineTo((900, 0)), pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "snow"])
    builder.setupCharacterMap({ord("雪"): "snow"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "snow": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "snow": (1000, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Snow Condensed", "styleName": "Regular", "psName": "Snow"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(tmp_path / "my font.ttf")
    return tmp_path / "my font.ttf"


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", ["zen-four-cards", "hex-six-hexagons", "tiling-small"])
def test_a_page_is_in_millimetres_with_nothing_outside_or_overlapping(paper, name):
    long = replace(
        trisolve.load(puzzle(name)), title="A very long title indeed " * 9, generated={"level": "hard"}
    )
    for solution in (False, True):
        proof = Proof(trisolve.render(long, paper=paper, solution=solution))
        assert (proof.root.get("width"), proof.root.get("height")) == tuple(f"{n:g}mm" for n in PAPERS[paper])
        assert (proof.width, proof.height) == PAPERS[paper]
        proof.assert_tidy()


def test_the_largest_board_and_tray_stay_on_the_smallest_sheet():
    names = ", ".join(['"hexiamonds"'] * 34)
    huge = trisolve.loads(f'format = 1\nkind = "tiling"\npieces = [{names}]\nboard = "hexagon:20"')
    Proof(trisolve.render(huge, paper="a5")).assert_tidy()


def test_a_title_stays_text(tmp_path):
    proof = Proof(trisolve.render(titled(MARKUP + "\x1b\x00"), tmp_path / "page.pdf"))
    assert proof.root.find(f"{SVG}title").text == proof.texts[0].text == MARKUP
    assert page_texts(tmp_path / "page.pdf")[0].startswith(MARKUP)


def test_hiding_the_fonts_ligatures_changes_only_their_tag():
    assert [file.read_bytes().count(b"GSUB") for file in FONT_FOLDER.glob("*.otf")] == [1, 1]


def test_the_ink_theme_has_only_greys():
    def colours(theme):
        proof = Proof(trisolve.render(puzzle("zen-six-cards"), theme=theme))
        used = {e.get(key) for e in proof.root.iter() for key in ("fill", "stroke")} - {None, "none"}
        return {colour for colour in used if not colour[1:3] == colour[3:5] == colour[5:7]}

    assert not colours("ink")
    assert len(colours("colour")) > 5


def test_pitfall_gems_differ_without_colour():
    def look(paint):
        return tuple(compose(Scene(Figure([Tiles([(0, 0)], paint)])), Box(0, 0, 9, 9), Theme("ink")).items)

    assert len({look(paint) for paint in GEMS.values()}) == 5


def test_pitfall_a_pdf_is_true_size(tmp_path):
    for paper in ("a4", "6x9"):
        trisolve.render(puzzle("zen-stones"), tmp_path / f"{paper}.pdf", paper=paper)
    assert page_size(tmp_path / "a4.pdf") == (210, 297)
    assert page_size(tmp_path / "6x9.pdf") == (152.4, 228.6)
    assert fonts(tmp_path / "a4.pdf") == {"Inter-Bold": True, "Inter-Regular": True}


def test_pitfall_patterns_survive_in_a_pdf(tmp_path):
    proof = Proof(trisolve.render(puzzle("zen-six-cards"), tmp_path / "page.pdf"))
    page = PdfReader(tmp_path / "page.pdf").pages[0]
    operators = [operator for _, operator in page.get_contents().operations]
    assert operators.count(b"m") >= sum(path.get("d").count("M") for path in proof.paths) > 300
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
    assert ".svg, .pdf or .png" in cli("render", puzzle("hex-decoys"), "-o", "a.jpg").err


def test_a_contact_sheet_numbers_its_solutions(tmp_path):
    found = list(trisolve.solutions(puzzle("zen-two-solutions")))
    trisolve.contact_sheet(puzzle("zen-two-solutions"), found, tmp_path / "all.pdf")
    assert "2 solutions" in page_texts(tmp_path / "all.pdf")[0]


def test_scratch_boards_give_way_before_the_board_gets_too_small():
    scene = trisolve.load(puzzle("zen-six-cards")).scene()
    marked = Ground(scene.board.marks[0].cells, Paint("#ff00ff", "#ff00ff"))
    scene = replace(scene, scratch=[board._replace(marks=[marked]) for board in scene.scratch])

    def scratch(width, height):
        panel = compose(scene, Box(0, 0, width, height), Theme("ink"))
        assert panel.edge >= scene.min_edge
        boards = sum(isinstance(item, Path) and item.fill == "#ff00ff" for item in panel.items)
        return boards, sum(isinstance(item, Text) and item.text.startswith("Move") for item in panel.items)

    assert scratch(180, 230) == (6, 6) and scratch(85, 60) == (0, 0)
    boards, captions = scratch(85, 85)
    assert 0 < boards < 6 and not captions  # "Move 1" to "Move 3" would tell of too few moves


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


def test_a_pieces_cells_show_in_ink():
    for index in range(4):
        piece = Figure([Solid([(0, 0), (0, 1)], palette(index), grid=True)])
        _, body, lines, _ = compose(Scene(piece), Box(0, 0, 30, 30), Theme("ink")).items
        assert abs(int(body.fill[1:3], 16) - int(lines.stroke[1:3], 16)) > 50


def test_wrapping_loses_nothing_and_fits():
    text = "Short words and " + "x" * 90 + " then more"
    lines = wrap(text, 40, 3)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 3) for line in lines) <= 40
