from pathlib import Path

import pytest

import trisolve
from printing.proofs import page_texts
from trisolve.printing.books.bookfile import read_book


def puzzles(folder="kept"):
    return [file for chapter in read_book(f"{folder}/book.toml").chapters for file in chapter.puzzles]


@pytest.fixture
def before(cli):
    new = "--generate", "tiling:kids:2", "--generate", "zen:kids:2", "--set", "flip=false", "--seed", 1
    assert cli("booklet", *new, "--no-front-matter", "--save", "kept", "-o", "a.pdf").code == 0
    with Path("kept/book.toml").open("a", encoding="utf-8") as file:
        file.write('# I like "0003-zen.toml" least\n')
    return {file: file.read_bytes() for file in Path("kept").iterdir()}


def test_one_puzzle_is_swapped_and_its_file_is_kept(cli, before):
    old = puzzles()
    ran = cli("booklet", "kept", "--replace", 3, "--json", "-o", "b.pdf")
    assert puzzles() == [*old[:2], Path(ran.json["replacement"]), old[3]]
    assert all(file.read_bytes() == before[file] for file in old)
    book = Path("kept/book.toml")
    assert book.read_bytes().replace(b"0003-zen-2", b"0003-zen") == before[book]
    new = trisolve.load(puzzles()[2])
    assert (new.kind.name, trisolve.grade(new).difficulty, new.data.flip) == ("zen", "kids", False)
    assert page_texts("a.pdf")[:2] == page_texts("b.pdf")[:2]
    assert cli("booklet", book, "-o", "c.pdf").code == 0
    assert Path("a.pdf").read_bytes() != Path("b.pdf").read_bytes() == Path("c.pdf").read_bytes()


def test_a_puzzle_that_was_swapped_out_does_not_come_back(cli, before):
    for _ in range(3):
        assert (
            cli("booklet", "kept/book.toml", "--replace", 1, "--seed", 2, "--force", "-o", "a.pdf").code == 0
        )
    assert len({trisolve.fingerprint(file) for file in Path("kept").glob("0*")}) == 7


@pytest.mark.parametrize("folder", ["kept", "other"])
def test_the_changed_book_goes_where_it_is_saved(cli, before, folder):
    ran = cli("booklet", "kept", "--replace", 1, "--save", folder, "--json", "-o", "b.pdf")
    assert puzzles(folder)[0] == Path(ran.json["replacement"])
    assert puzzles(folder)[0].read_bytes() not in before.values()
    assert (puzzles()[0].name == "0001-tiling.toml") == (folder == "other")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["kept", "--replace", 5], "it has 4 puzzles"),
        (["kept", "--replace", 0], "at least 1"),
        (["kept", "--replace", 1, "-o", "a.pdf"], "--force"),
        (["kept/0001-tiling.toml", "--replace", 1], "saved book"),
    ],
)
def test_a_refused_swap_changes_nothing(cli, before, arguments, cause):
    ran = cli("booklet", "-o", "b.pdf", *arguments)
    assert ran.code == 2 and cause in ran.err
    assert {file: file.read_bytes() for file in Path("kept").iterdir()} == before
