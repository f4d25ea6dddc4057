"""Covers, large print, trim sizes, the user's own pages, other languages, and cards."""

import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

import trisolve
from paths import ROOT
from printing.proofs import MM, Shouted, page_size, page_texts, proofs, puzzle, with_line
from trisolve import Chapter
from trisolve.base.messages import Catalogue, speaking
from trisolve.printing.books import job, kdp
from trisolve.printing.books.book import Book
from trisolve.printing.books.design import Design
from trisolve.printing.books.front import ContentsLine, contents
from trisolve.printing.books.pages import Row, poured

SMALL = puzzle("tiling-small")


def library(level):
    return [ROOT / "puzzles" / kind / f"{level}-1.toml" for kind in ("zen", "hex", "tiling")]


def sizes(folder):
    """Of each character, in points."""
    return [
        float(t.get("font-size")) / MM for proof in proofs(folder) for t in proof.texts for _ in t.text or ""
    ]


@pytest.mark.parametrize(("stock", "spine"), [("white", 0.002252), ("cream", 0.0025), ("colour", 0.002347)])
def test_the_cover_fits_the_book(cli, stock, spine):
    look = "--profile", "kdp", "--paper", "5.5x8.5", "--stock", stock, "--blurb", r"Many\ntriangles"
    ran = cli("booklet", SMALL, *look, "--no-front-matter", "--cover", "cover.pdf", "--json", "-o", "a.pdf")
    assert page_size("a.pdf") == (139.7, 215.9) and ran.json["cover"] == "cover.pdf"
    inches = 11.25 + ran.json["pages"] * spine, 8.75
    assert page_size("cover.pdf") == pytest.approx([25.4 * side for side in inches], abs=0.06)
    assert "Many triangles" in page_texts("cover.pdf")[0]


def test_a_coarse_cover_picture_gets_a_warning(tmp_path):
    Image.new("RGB", (300, 450), "teal").save(picture := tmp_path / "front.png")
    printed = trisolve.booklet(SMALL, tmp_path / "a.pdf", cover=tmp_path / "b.pdf", cover_image=picture)
    assert "dpi" in printed.warnings[0] and "--profile kdp" in printed.warnings[1]


@pytest.mark.parametrize(
    ("size", "pages"),
    [((152.4, 228.6), (828, 776, 828)), ((215.9, 279.4), (590, 550, 590)), ((210, 297), (780, 730, 590))],
)
def test_the_most_pages_depend_on_the_trim_and_the_stock(size, pages):
    assert tuple(kdp.most_pages(size, stock) for stock in ("white", "cream", "colour")) == pages


def test_a_book_that_turns_out_too_thick_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(kdp, "most_pages", lambda size, stock: 23)
    with pytest.raises(trisolve.BadInput, match=r"24 pages, and KDP binds at most 23"):
        trisolve.booklet(SMALL, tmp_path / "a.pdf", profile="kdp")


@pytest.mark.parametrize(("paper", "level"), [("8.5x11", "hard"), ("6x9", "kids"), ("6x9", "hard")])
def test_large_print_has_no_text_under_16_points(tmp_path, paper, level):
    trisolve.booklet(library(level), tmp_path, paper=paper, large_print=True, hints=True, copyright="Ours")
    assert min(sizes(tmp_path)) >= 16
    for proof in proofs(tmp_path):
        proof.assert_tidy()


def test_a_new_puzzle_that_is_too_large_gives_way_to_another(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(job, "has_room", lambda puzzle, design: seen.append(puzzle) or len(seen) > 1)
    chapter, folder = Chapter(generate="tiling:kids:2"), tmp_path / "kept"
    printed = trisolve.booklet(chapter, tmp_path / "pages", seed=1, save=folder, front_matter=False)
    kept = {trisolve.load(path).to_toml() for path in folder.glob("0*.toml")}
    assert kept == {puzzle.to_toml() for puzzle in seen[1:]} and len(kept) == 2
    assert "passed over 1 puzzle" in printed.warnings[0]


def test_a_level_that_never_fits_is_refused(tmp_path):
    with pytest.raises(trisolve.BadInput, match="too small for large print"):
        trisolve.booklet(Chapter(generate="hex:kids:1"), tmp_path, paper="4x4", seed=1, large_print=True)


def test_long_answers_share_pages(tmp_path):
    files = [ROOT / "puzzles" / "zen" / f"hard-{number}.toml" for number in range(1, 6)]
    assert trisolve.booklet(files, tmp_path, paper="6x9", answers="only").pages < len(files)


def test_a_thick_book_draws_the_same_pages(tmp_path, monkeypatch):
    trisolve.booklet(library("easy"), tmp_path / "thin", hints=True, front_matter=False)
    monkeypatch.setattr(job, "MOST_KEPT", 1)
    trisolve.booklet(library("easy"), tmp_path / "thick", hints=True, front_matter=False)
    thin, thick = (
        [p.read_bytes() for p in sorted((tmp_path / name).iterdir())] for name in ("thin", "thick")
    )
    assert thin == thick


def test_an_ordinary_book_has_little_small_type(tmp_path):
    trisolve.booklet(library("medium"), tmp_path, paper="6x9", profile="kdp", hints=True)
    found = sizes(tmp_path)
    assert sum(size < 9 for size in found) < 0.25 * len(found)


def test_every_word_is_translated_and_longer_words_fit(tmp_path):
    chapters = [Chapter(puzzles=library("easy"), per_page=2), Chapter(puzzles=library("kids")[:1])]
    with speaking(Catalogue("en", Shouted())):
        trisolve.booklet(chapters, tmp_path, paper="6x9", profile="kdp", hints=True)
    for proof in proofs(tmp_path):
        assert set(re.findall("[a-z]{2,}", proof.words)) <= {"and", "or"}  # Babel's own, in lists
        proof.assert_tidy()


@pytest.mark.filterwarnings("ignore:de.po has no translation")
def test_own_pages_and_looks_are_printed_and_saved(cli):
    Image.new("RGB", (200, 80), "teal").save("logo.png")
    Path("de.po").write_text('msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Contents"\nmsgstr "Inhalt"\n')
    pages = [
        {"title": "About the author", "text": "She likes triangles.", "place": "back"},
        {"title": "Introduction", "text": "Welcome in. " * 600 + "\n\nThe end."},
        {"text": "For Ada"},
    ]
    chapter = Chapter("Warming up", [SMALL], text="Take your time.")
    look = {"accent": "#0b6e4f", "logo": "logo.png", "language": "de.po", "pages": pages}
    trisolve.booklet(chapter, "a.pdf", save="kept", **look)
    texts = page_texts("a.pdf")
    assert texts[1] == "For Ada" and texts[2].startswith("Inhalt Introduction 4 ")
    assert with_line(texts, "Welcome") == [4, 5] and with_line(texts, "^Warming up Take your time. Puzzle 1")
    assert texts[-1].startswith("About the author She likes") and f"author {len(texts)}" in texts[2]
    assert len(PdfReader("a.pdf").pages[0].images) == 1
    Path("logo.png").unlink()
    Path("de.po").unlink()
    assert cli("booklet", "kept", "-o", "b.pdf").code == cli("booklet", "kept", "-o", "pages").code == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert "#0b6e4f" in Path("pages/page-003.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("chapters", range(5, 30))
def test_the_key_to_the_levels_is_never_alone_on_a_page(chapters):
    lines = [ContentsLine("Gems", ("puzzle", 1), "Easy")] * chapters
    assert len(contents(Design.of(Book(paper="6x9")), lines)[-1].rows) >= 4


def test_no_line_of_a_paragraph_is_alone_on_a_page():
    rows = Design.of(Book()).prose("word " * 120, 0)
    line = rows[0].block
    for used in range(10):
        pages = poured([Row(line._replace(height=used * line.height)), *rows], 10 * line.height)
        assert 1 not in (len(pages[0]) - 1, len(pages[-1]))


def test_cards_rise_in_difficulty_and_have_their_answers_behind(cli):
    files = [ROOT / "puzzles" / "tiling" / f"{level}-1.toml" for level in ("medium", "kids", "easy")]
    ran = cli("booklet", *files, "--profile", "cards", "--save", "kept", "--json", "-o", "a.pdf")
    assert (ran.json["pages"], ran.json["puzzles"], len(page_texts("a.pdf"))) == (2, 3, 2)
    assert [trisolve.load(file).level for file in sorted(Path("kept").glob("0*"))] == [
        "kids",
        "easy",
        "medium",
    ]
    assert cli("booklet", "kept", "--answers", "none", "--json", "-o", "b.pdf").json["pages"] == 1


def test_a_saved_pack_keeps_its_own_symbols(cli):
    Image.new("RGB", (40, 40), "teal").save("fox.png")
    look = "--profile", "cards", "--symbols", "cat,dog,fox.png,owl,hen", "--save", "kept"
    assert cli("booklet", puzzle("hex-junior-two-hexagons"), *look, "-o", "a.pdf").code == 0
    Path("fox.png").unlink()
    assert cli("booklet", "kept", "-o", "b.pdf").code == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes() and "owl" in page_texts("b.pdf")[0]
