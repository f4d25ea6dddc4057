from io import BytesIO

import pytest
from pypdf import PdfReader

from trisolve.base.messages import Catalogue, msg, speaking
from trisolve.draw import pdf
from trisolve.draw.fonts import FONT_FOLDER
from trisolve.draw.sheet import Bookmark, Box, Link, Sheet, Text

GERMAN = Catalogue("de", {"Answers": ["Lösungen"]})
BOX = Box(10, 10, 20, 20)


@pytest.fixture(params=["whole", "in parts"])
def book(request, monkeypatch):
    if request.param == "in parts":
        monkeypatch.setattr(pdf, "WHOLE_PAGES", 2)
        monkeypatch.setattr(pdf, "PART_PAGES", 2)
    marks = [[Bookmark("One")], [Bookmark("Under one", 2)], [], [], [Bookmark(msg("Answers"))]]
    links = [[Link(BOX, 5 - n), Link(BOX, "https://example.org/a")] for n in range(5)]
    sheets = [Sheet(100, 150, [Text(9, 9, f"Page {n + 1}", 4), *links[n], *marks[n]]) for n in range(5)]

    def made(**options):
        with speaking(GERMAN):
            return pdf.to_pdf(iter(sheets), title="Mine", author="Me", **options)

    return made


def test_links_bookmarks_and_language_are_kept(book):
    reader = PdfReader(BytesIO(book()), strict=True)
    pages = [page.indirect_reference for page in reader.pages]
    assert [page.extract_text() for page in reader.pages] == [f"Page {n}" for n in range(1, 6)]
    inner, outer = zip(
        *([link.get_object() for link in page.annotations] for page in reader.pages), strict=True
    )
    assert [link["/Dest"][0] for link in inner] == pages[::-1]
    assert {link["/A"]["/URI"] for link in outer} == {"https://example.org/a"}
    one, [under], answers = reader.outline
    found = [(mark.title, reader.get_destination_page_number(mark)) for mark in (one, under, answers)]
    assert found == [("One", 0), ("Under one", 1), ("Lösungen", 4)]
    assert (reader.metadata.title, reader.metadata.author, reader.root_object["/Lang"]) == (
        "Mine",
        "Me",
        "de",
    )
    assert book() == book()


def test_a_plain_pdf_holds_no_metadata_even_unlinked(book):
    data = book(plain=True)
    for word in (b"Typst", b"pypdf", b"Creator", b"Producer", b"xmp", b"Mine", b"/Annot", b"/Outlines"):
        assert word not in data
    assert len(PdfReader(BytesIO(data), strict=True).pages) == 5


def test_hiding_the_fonts_substitutions_changes_only_their_tag():
    assert [file.read_bytes().count(b"GSUB") for file in FONT_FOLDER.glob("*.otf")] == [1, 1]


def test_reading_pages_ahead_changes_no_byte():
    sheets = [Sheet(100, 100, [Text(10, 10, f"Page {n}", 4), Link(Box(0, 0, 9, 9), 50)]) for n in range(50)]
    assert pdf.to_pdf(iter(sheets), count=len(sheets)) == pdf.to_pdf(sheets)
