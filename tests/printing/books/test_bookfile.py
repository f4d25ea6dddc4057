from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trisolve
from paths import ROOT
from printing.proofs import page_size, page_texts, puzzle
from trisolve.draw.fonts import FONT_FOLDER
from trisolve.printing.books.bookfile import read_book

FROZEN = ROOT / "tests" / "frozen" / "book-1" / "book.toml"
TYPED = """format = 1
title = "Café"
front-matter = false
seed = 3
[[chapter]]
title = "Début"
generate = "zen:kids:2"
board = "triangle:4"
per-page = 2
options = { flip = false }
"""


def test_the_frozen_book_file_still_opens(tmp_path):
    printed = trisolve.booklet(FROZEN, tmp_path / "book.pdf")
    text = " ".join(page_texts(printed.file))
    assert (printed.puzzles, printed.seed, page_size(printed.file)) == (3, 7, (148, 210))
    assert all(
        words in text for words in ("Frozen Triangles", "Kept", "Made afresh", "Hints", "never flipped")
    )


def test_a_saved_book_gives_the_same_bytes_again(cli):
    words = "--title", 'A "quoted"\\ title', "--author", "Ünïcode", "--copyright", "One\nTwo", "--hints"
    look = "--per-page", 2, "--theme", "ink", "--font", FONT_FOLDER / "Inter-Bold.otf"
    sources = puzzle("hex-decoys"), "--generate", "zen:kids:3"
    assert cli("booklet", *sources, *words, *look, "--save", "my book", "-o", "first.pdf").code == 0
    Path("my book").rename("moved")
    assert "generate" not in Path("moved/book.toml").read_text(encoding="utf-8")
    assert cli("booklet", "moved/book.toml", "--save", "moved", "-o", "second.pdf").code == 0
    assert Path("first.pdf").read_bytes() == Path("second.pdf").read_bytes()
    assert (
        cli("booklet", "moved/book.toml", "--title", "Corrected", "--no-hints", "-o", "third.pdf").code == 0
    )
    assert "Corrected" in page_texts("third.pdf")[0] and "Hints" not in " ".join(page_texts("third.pdf"))


def test_a_stored_book_opens_though_its_pages_now_need_more_room(cli):
    Path("big.toml").write_bytes(Path(puzzle("hex-six-hexagons")).read_bytes())
    Path("book.toml").write_text('format = 1\n[[chapter]]\npuzzles = "big.toml"\nper-page = 6\n')
    assert cli("booklet", "book.toml", "-o", "book.pdf").code == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_pitfall_a_book_file_reads_as_people_save_it(tmp_path, encoding):
    (tmp_path / "plain.toml").write_bytes(TYPED.encode())
    typed = (
        TYPED.replace("format = 1", 'Format = "1"')
        .replace("per-page", "PER_PAGE")
        .replace("chapter", "Chapter")
    )
    (tmp_path / "typed.toml").write_bytes(typed.replace("\n", " \r\n\r\n").encode(encoding))
    assert read_book(tmp_path / "typed.toml") == read_book(tmp_path / "plain.toml")
    assert read_book(tmp_path / "typed.toml").chapters[0].title == "Début"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "line 1: format 2 is newer"),
        ('title = "Café"', 'titel = "Café"', "line 2: unknown key 'titel'; did you mean 'title'"),
        ("seed = 3", 'paper = "a3"', "line 4: unknown paper"),
        ("[[chapter]]", "[[chapters]]", "line 5: unknown key 'chapters'; did you mean 'chapter'"),
        ("generate =", "generat =", "line 7: unknown key 'generat'"),
        ("zen:kids:2", "zen:kids", "line 7: write 'zen:kids' as KIND:LEVEL:COUNT"),
        ("per-page = 2", "per-page = 5", "line 9: per-page must be 1, 2, 4 or 6"),
        ("seed = 3", 'language = "klingon"', "line 4: unknown language"),
        ("seed = 3", 'url = "ftp://example.org"', "line 4: the url must be"),
        ("seed = 3", '[[page]]\ntitle = "Hello"', "line 4: a page needs text"),
        ("seed = 3", '[[page]]\ntext = "Hello"\nplace = "middle"', "line 6: unknown place"),
        ("flip", "flop", "did you mean 'flip'"),
        ('generate = "zen:kids:2"', 'puzzles = "a.toml"', "for puzzles to generate"),
        ('generate = "zen:kids:2"', "", "a chapter needs"),
    ],
)
def test_a_fault_in_a_book_file_is_named(cli, old, new, cause):
    Path("book.toml").write_text(TYPED.replace(old, new), encoding="utf-8")
    ran = cli("booklet", "book.toml", "-o", "book.pdf")
    assert ran.code == 2 and "book.toml" in ran.err and cause in ran.err


def test_a_book_file_goes_alone(cli):
    ran = cli("booklet", FROZEN, puzzle("zen-stones"), "-o", "book.pdf")
    assert ran.code == 2 and "goes alone" in ran.err


VALUES = [
    "0",
    "-1",
    "1.5",
    "true",
    '""',
    '"x"',
    '"\\u0000"',
    "[]",
    "[[1]]",
    '[""]',
    "{}",
    "{a = []}",
    "2026-01-01",
]
KEYS = [
    "font",
    "exclude",
    "puzzles",
    "chapter",
    "board",
    "options",
    "generate",
    "hints",
    "seed",
    "paper",
    "title",
    *("page", "text", "place", "accent", "logo", "language", "url", "stock", "large-print", "cover-image"),
]


@given(st.integers(0, 9), st.sampled_from(KEYS), st.sampled_from(VALUES))
def test_a_damaged_book_file_gives_a_book_or_a_clear_error(tmp_path_factory, line, key, value):
    lines, file = TYPED.splitlines(), tmp_path_factory.mktemp("fuzz") / "book.toml"
    lines[line] = f"{key} = {value}"
    file.write_text("\n".join(lines), encoding="utf-8")
    try:
        assert read_book(file).chapters
    except trisolve.BadInput as fault:
        assert "book.toml" in str(fault)


def contents_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.name != "book.toml"}


def test_saving_a_book_again_loses_no_puzzle(cli):
    words = "--no-front-matter", "--save", "kept", "-o", "a.pdf", "--force"
    assert cli("booklet", "--generate", "zen:kids:3", "--seed", 1, *words).code == 0
    book, last = Path("kept/book.toml"), Path("kept/0003-zen.toml")
    book.write_bytes(book.read_bytes().replace(b'"0001-zen.toml", ', b""))
    last.write_bytes(b"# my favourite\n" + last.read_bytes())
    before = contents_of("kept")
    assert cli("booklet", book, *words).code == 0
    assert contents_of("kept") == before
    assert [path.name for path in read_book(book).chapters[0].puzzles] == ["0002-zen.toml", "0003-zen.toml"]
    assert cli("booklet", puzzle("zen-stones"), *words).code == 0
    assert contents_of("kept").items() > before.items()
    assert read_book(book).chapters[0].puzzles == [Path("kept/0001-zen-2.toml")]


def test_a_folder_alone_stands_for_its_book_file(cli):
    words = "--no-front-matter", "--profile", "fold", "--save", "kept"
    assert cli("booklet", puzzle("zen-stones"), *words, "-o", "a.pdf").code == 0
    Path("kept/extra.toml").write_bytes(puzzle("hex-decoys").read_bytes())
    ran = cli("booklet", "kept", "-o", "b.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    assert "extra.toml: left out" in ran.err and "staple the fold" in ran.out


@pytest.mark.parametrize(
    "change", [("--title", "Other"), ("--paper", "a5"), ("--hints", "--save", "kept", "-o", "b.pdf")]
)
def test_a_file_that_must_differ_is_refused_before_the_work(cli, monkeypatch, change):
    line = "booklet", puzzle("zen-stones"), "--no-front-matter", "--title", "A & <B>  é", "-o", "a.pdf"
    assert [cli(*line, "--save", "kept").code for _ in range(2)] == [0, 0]
    monkeypatch.setattr("trisolve.printing.books.job.Collector", None)
    ran = cli(*line, *change)
    assert ran.code == 2 and "already there" in ran.err


def test_words_are_printed_as_they_were_meant(cli):
    words = "--title", "Cafe\u0301", "--copyright", r"One\nTwo", "--profile", "kdp"
    ran = cli("booklet", puzzle("hex-one-hexagon"), *words, "--save", "kept", "-o", "a.pdf")
    book = read_book("kept/book.toml")
    assert (book.title, book.copyright) == ("Caf\u00e9", "One\nTwo")
    assert "KDP needs 24 pages, so the book ends with" in ran.err


def test_a_book_that_an_earlier_release_saved_is_saved_again_as_it_was(cli):
    Path("kept").mkdir()
    trisolve.load(puzzle("tiling-small")).save("kept/0001-tiling.toml")
    text = (
        'format = 1\ntitle = "Triangle Puzzles"\nsubtitle = ""\nauthor = ""\ncopyright = ""\npaper = "a4"\n'
        'profile = "screen"\nper-page = 1\nanswers = "back"\nhints = false\nworksheet = false\n'
        'front-matter = false\n\n[[chapter]]\ntitle = "Tiling"\npuzzles = ["0001-tiling.toml"]\n'
    )
    Path("kept/book.toml").write_bytes(text.encode())
    assert cli("booklet", "kept/book.toml", "--save", "kept", "-o", "a.pdf").code == 0
    assert Path("kept/book.toml").read_text(encoding="utf-8") == text
