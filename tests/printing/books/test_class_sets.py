import re
from pathlib import Path

import trisolve
from printing.proofs import page_texts, puzzle
from trisolve.api.even import size_of
from trisolve.printing.books.bookfile import read_book


def assert_even(files):
    ratings = [trisolve.grade(file).rating for file in files]
    assert max(ratings) - min(ratings) <= 0.15
    assert len({size_of(trisolve.load(file)) for file in files}) == 1
    assert len({trisolve.fingerprint(file) for file in files}) == len(files)


def test_every_pupil_gets_the_same_heading_and_a_puzzle_of_their_own(cli):
    words = "--title", "Year 5", "--author", "Room 2", "--save", "kept", "--seed", 1
    assert cli("booklet", "--generate", "tiling:easy:6", "--even", *words, "-o", "a.pdf").code == 0
    *sheets, key = page_texts("a.pdf")
    assert len(sheets) == 6 and len({sheet.partition("Sheet")[0] for sheet in sheets}) == 1
    for number, sheet in enumerate(sheets, 1):
        assert re.match(f"Name Date Room 2 Year 5 .* Sheet {number} ", sheet) and "Answer" not in sheet
    assert re.findall(r"Sheet (\d)", key) == list("123456")
    assert_even(read_book("kept/book.toml").chapters[0].puzzles)
    ran = cli("booklet", "kept", "--replace", 2, "-o", "b.pdf")
    assert ran.code == 0 and "Warning" not in ran.err and Path("kept/0002-tiling-2.toml").exists()
    assert_even(read_book("kept/book.toml").chapters[0].puzzles)


def test_sheets_of_two_puzzles_are_numbered_too(tmp_path):
    chapter = trisolve.Chapter(generate="tiling:kids:4", text="Work alone.")
    printed = trisolve.booklet(chapter, tmp_path / "a.pdf", even=True, per_page=2, seed=1, answers="none")
    found = [re.findall(r"Sheet \d|Puzzle \d|Work alone", page) for page in page_texts(printed.file)]
    assert found == [
        ["Sheet 1", "Work alone", "Puzzle 1", "Puzzle 2"],
        ["Sheet 2", "Work alone", "Puzzle 3", "Puzzle 4"],
    ]


def test_files_that_are_not_even_get_a_warning(tmp_path):
    files = [puzzle("zen-stones"), puzzle("zen-four-cards")]
    assert "not even" in trisolve.booklet(files, tmp_path / "a.pdf", even=True).warnings[-1]
