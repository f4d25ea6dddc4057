"""A stranger's kind gets a book, a worked example and a kit with no code of its own for them."""

import pytest

import trisolve
from printing.proofs import page_texts
from trisolve import plugin
from trisolve.printing.books import lessons
from trisolve.printing.books.entries import Entry, Findings


class Dominoes(plugin.Kind):
    name, title = "dominoes", "Diamond Strips"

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
    return [Entry(n, p, Findings((), p.level, 1, "", ())) for n, p in enumerate(puzzles, 1)]


def test_a_kind_that_cannot_generate_still_gets_a_book_and_a_kit(tmp_path, monkeypatch):
    monkeypatch.setitem(trisolve.plugins().kinds, "dominoes", Dominoes())
    strip = trisolve.loads('format = 1\nkind = "dominoes"\nlength = 6')
    printed = trisolve.booklet(strip, tmp_path / "book.pdf")
    assert "How to play Diamond Strips Cover the strip with diamonds." in page_texts(printed.file)[2]
    assert printed.warnings == [
        "dominoes: no spare puzzle could be generated, so its rules have no worked example"
    ]
    assert trisolve.kit(strip, tmp_path / "kit.pdf") == 1


def test_the_example_comes_from_a_level_that_the_kind_can_reach(monkeypatch):
    zen = trisolve.plugins().kind("zen")
    propose = zen.propose

    def nothing_gentle(self, request, rng):
        if request.rank < 2:
            raise plugin.GaveUp("too easy")
        return propose(request, rng)

    entries = entries_of(trisolve.generate("zen", "kids", seed=1))
    monkeypatch.setattr(type(zen), "propose", nothing_gentle)
    assert lessons.lesson_for(entries, None).example.level == "medium"


@pytest.mark.parametrize("kind", ["zen", "hex", "tiling"])
def test_the_example_is_never_one_of_the_books_puzzles(kind):
    usual = lessons.lesson_for(entries_of(trisolve.generate(kind, "kids", seed=5)), None)
    other = lessons.lesson_for(entries_of(usual.example), None)
    assert trisolve.fingerprint(other.example) != trisolve.fingerprint(usual.example)
    for step, hint in zip(other.steps, trisolve.explain(other.example), strict=True):
        for_a_child = "There is more than one good move here. The picture shows one."
        assert step.reason == (for_a_child if "by symmetry" in hint.reason else hint.reason)


def test_the_example_has_the_rules_that_all_the_puzzles_share():
    plain = trisolve.generate("zen", "kids", seed=5)
    scoring = trisolve.generate("zen", "kids", seed=5, options={"goal": "score", "target": 1000})
    assert lessons.lesson_for(entries_of(scoring), None).example.rules == scoring.rules
    assert lessons.lesson_for(entries_of(scoring, plain), None).example.rules == plain.rules
