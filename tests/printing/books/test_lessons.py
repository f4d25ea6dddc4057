"""How-to-play pages teach what the book's puzzles need, for a stranger's kind too."""

import pytest

import trisolve
from paths import ROOT
from printing.proofs import PUZZLES, page_texts
from trisolve import plugin
from trisolve.printing.books import examples
from trisolve.printing.books.entries import Entry, examine


class Dominoes(plugin.Kind):
    name, title = "dominoes", "Diamond Strips"
    examples = (4, 6)  # its own, from before the name had a meaning

    def read(self, table):
        return table.whole("length")

    def write(self, length):
        return {"length": length}

    def propose(self, request, rng):
        raise plugin.GaveUp("this kind is only ever typed")

    def problem(self, length):
        moves = [plugin.Move("diamond", ((0, n), (0, n + 1))) for n in range(length - 1)]
        return plugin.Cover([(0, n) for n in range(length)], [plugin.Placement(move) for move in moves])

    def check(self, length, moves):
        return plugin.Verdict(
            sorted(c for move in moves for c in move.cells) == [(0, n) for n in range(length)]
        )

    def draw(self, length, moves):
        laid = [plugin.Solid(move.cells, plugin.palette(n)) for n, move in enumerate(moves)]
        diamond = plugin.Figure([plugin.Solid([(0, 0), (0, 1)], plugin.palette(0))], copies=length // 2)
        board = plugin.Figure([plugin.Ground([(0, n) for n in range(length)]), *laid])
        return plugin.Scene(board, [plugin.Tray("Diamonds", [diamond])])

    def rules(self, length):
        return "Cover the strip with diamonds."


def entries_of(*puzzles):
    return [Entry(n, p, examine(p, True, False, 30)) for n, p in enumerate(puzzles, 1)]


KINDS = "zen", "hex", "tiling"


def library(kind, level):
    return trisolve.load(ROOT / "puzzles" / kind / f"{level}-1.toml")


def test_a_kind_that_cannot_generate_still_gets_a_book_and_a_kit(tmp_path, monkeypatch):
    monkeypatch.setitem(trisolve.plugins().kinds, "dominoes", Dominoes())
    strip = trisolve.loads('format = 1\nkind = "dominoes"\nlength = 6')
    printed = trisolve.booklet(strip, tmp_path / "book.pdf")
    lesson = page_texts(printed.file)[2]
    assert "How to play Diamond Strips Cover the strip with diamonds." in lesson
    assert all(technique.lesson in lesson for technique in entries_of(strip)[0].found.techniques)
    assert printed.warnings == [
        "dominoes: no spare puzzle could be generated, so its rules have no worked example"
    ]
    assert trisolve.kit(strip, tmp_path / "kit.pdf") == 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", trisolve.LEVELS)
def test_the_shipped_examples_show_just_the_techniques_that_are_needed(monkeypatch, kind, level):
    monkeypatch.delattr(examples, "generate_many")
    puzzle = library(kind, level)
    lesson = examples.lesson_for(entries_of(puzzle))
    shown = [(e.steps[n].technique, t.name) for e in lesson.examples for n, t in e.shown.items()]
    assert sorted(set(shown)) == [
        (name, name) for name in sorted({s.technique for s in trisolve.deductions(puzzle)})
    ]
    assert not lesson.others


def test_the_pages_give_each_techniques_lesson_and_its_step(tmp_path):
    puzzle = library("tiling", "hard")
    text = " ".join(page_texts(trisolve.booklet(puzzle, tmp_path / "a.pdf").file))
    for example in examples.lesson_for(entries_of(puzzle)).examples:
        for number, technique in example.shown.items():
            assert f"{technique.title} {technique.lesson}" in text
            assert f"Step {number + 1} {example.steps[number].reason}" in text


def test_the_example_comes_from_a_level_that_the_kind_can_reach(monkeypatch):
    tiling = type(trisolve.plugins().kind("tiling"))
    propose = tiling.propose

    def nothing_gentle(self, request, rng):
        if request.rank < 2:
            raise plugin.GaveUp("too easy")
        return propose(self, request, rng)

    entries = entries_of(library("tiling", "kids"))
    monkeypatch.setattr(tiling, "propose", nothing_gentle)
    monkeypatch.setattr(tiling, "examples", None)
    assert examples.lesson_for(entries).examples[0].puzzle.level == "medium"


@pytest.mark.parametrize("kind", KINDS)
def test_an_example_is_never_one_of_the_books_puzzles(kind):
    usual = examples.lesson_for(entries_of(library(kind, "kids"))).examples[0].puzzle
    others = examples.lesson_for(entries_of(usual)).examples
    assert others and trisolve.fingerprint(usual) not in [trisolve.fingerprint(e.puzzle) for e in others]


def test_the_example_has_the_rules_that_all_the_puzzles_share():
    plain = library("zen", "kids")
    scoring = trisolve.generate("zen", "kids", seed=5, options={"goal": "score", "target": 1000})
    assert "1,000" in examples.lesson_for(entries_of(scoring)).examples[0].puzzle.rules
    assert "1,000" not in examples.lesson_for(entries_of(scoring, plain)).examples[0].puzzle.rules


def test_a_book_of_puzzles_without_clues_teaches_from_one():
    [example] = examples.lesson_for(entries_of(trisolve.load(PUZZLES / "zen-stones.toml"))).examples
    assert example.puzzle.problem.clears is None and example.shown[0].name == "trial"


def test_a_kind_with_no_levels_is_printed_with_none(tmp_path, monkeypatch):
    monkeypatch.setitem(trisolve.plugins().kinds, "dominoes", Dominoes())
    monkeypatch.setattr(Dominoes, "has_levels", False)
    strip = trisolve.loads('format = 1\nkind = "dominoes"\nlength = 6')
    words = " ".join(page_texts(trisolve.booklet(strip, tmp_path / "book.pdf").file))
    assert "Puzzle 1" in words and not any(level.capitalize() in words for level in trisolve.LEVELS)
