"""ClueKind, tried as the authors of very different puzzles would."""

import pytest

import trisolve
from paths import ROOT
from trisolve import plugin as tri
from trisolve.api.candidates import make
from trisolve.base.deadline import Deadline
from trisolve.files.table import Table
from trisolve.testing import check_kind


class Base(tri.ClueKind):
    name = title = "trial"
    rules = "Fill it in."
    boards = ("hexagon:2",) * 5

    def answer(self, board, rng):
        return rng.sample(board, len(board) // 2)

    def clue(self, board, cell):
        return tri.HowMany(tri.touching(cell), "shaded")


class PointSums(Base):
    sites, values = tri.POINTS, "1234"

    def answer(self, board, rng):
        return {point: rng.between(1, 4) for cell in board for point in tri.corners(cell)}

    def clue(self, board, cell):
        return tri.Sum(tri.corners(cell))


class Wheels(tri.ClueKind):
    """No number twice round a point, and no clues but givens."""

    name = title = rules = "wheels"
    values, boards = "123456", ("hexagon:1", "hexagon:2", "hexagon:2", "hexagon:2", "hexagon:2")

    def answer(self, board, rng):
        digits = rng.shuffled(self.values)
        return {cell: digits[(cell[1] + 3 * cell[0]) % 6] for cell in board}

    def laws(self, board):
        return [tri.AllDifferent(tri.around(point)) for point in {p for c in board for p in tri.corners(c)}]


class Dots(Base):
    sites, values, clues_on, reveals = tri.POINTS, ("none", "dot"), tri.EDGES, True

    def answer(self, board, rng):
        return sorted({point for cell in tri.random_region(board, rng, 0.3) for point in tri.corners(cell)})

    def clue(self, board, edge):
        return tri.HowMany({*tri.corners(edge[0]), *tri.corners(edge[1])}, "dot")

    def laws(self, board):
        return [tri.Connected("dot")]


class Fences(Base):
    """Each point has no fence or two."""

    sites, values, reveals = tri.EDGES, ("open", "fence"), True

    def answer(self, board, rng):
        return tri.random_loop(board, rng)

    def clue(self, board, cell):
        return tri.HowMany(tri.edges(cell), "fence")

    def laws(self, board):
        points = sorted({point for cell in board for point in tri.corners(cell)})
        return [tri.HowMany(tri.edges_at(point), "fence", (0, 2)) for point in points]


class Neighbours(Base):
    values = "123"

    def answer(self, board, rng):
        return {cell: rng.choice(self.values) for cell in board}

    def clue(self, board, cell):
        return tri.Sum(tri.touching(cell))


def generate(kind, level="easy"):
    return make(kind(), tri.Request(level, None, {}), 1, Deadline())


def read(kind, text):
    table = Table.parse(text, "p.toml")
    puzzle = trisolve.Puzzle(kind(), kind().read(table))
    table.finish()
    return puzzle


@pytest.mark.parametrize("kind", [Base, PointSums, Wheels, Dots, Fences, Neighbours])
def test_it_conforms(kind):
    check_kind(kind(), levels=["easy"], seeds=[1])


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"sites": "corners"}, "sites that are CELLS, EDGES or POINTS"),
        ({"values": (1, 2, 3)}, "values that are text"),
        ({"values": ("a", "A")}, "2 to 16 different values"),
        ({"boards": "hexagon:3"}, "5 boards"),
        ({"boards": ["hex:3"] * 5}, "boards that are presets: unknown board 'hex:3'"),
    ],
)
def test_a_wrong_declaration_fails_at_once(members, cause):
    with pytest.raises(TypeError, match=cause):
        type("Wrong", (Base,), members)


@pytest.mark.parametrize(
    ("method", "result", "cause"),
    [
        ("answer", 5, "must give a dict of values or a list of cells"),
        ("answer", [(99, 99)], r"\(99, 99\), which is not one of the board's cells"),
        ("answer", {(0, 2): "black"}, "'black', which is not one of the values"),
        ("clue", 3, "must give a HowMany or a Sum with no number"),
        ("clue", tri.HowMany([(0, 2)], "mine"), "'mine' is not one of the values clear, shaded"),
        ("clue", tri.HowMany(tri.edges((0, 2)), "shaded"), "must list cells"),
        ("clue", tri.HowMany((0, 2), "shaded"), "must list cells"),
        ("clue", tri.Sum([(0, 2)]), "none of the values is a number"),
        ("laws", tri.Connected("shaded"), "must give a list of rules"),
        ("laws", [tri.SingleLoop("shaded")], "needs values on edges"),
        ("laws", [tri.HowMany([(0, 2)], "shaded")], "needs a number"),
        ("laws", [tri.HowMany([(0, 2)], "shaded", "1")], "needs a number"),
        ("laws", [tri.Connected("shaded")], "breaks a law: the “shaded” places are not all joined"),
    ],
)
def test_an_authors_mistake_is_named(method, result, cause):
    with pytest.raises(trisolve.PluginError, match=cause):
        generate(type("Wrong", (Base,), {method: lambda *_: result}))


def test_a_rule_takes_a_whole_strip_and_a_number_as_its_value():
    class Twos(Base):
        values, clues_on = "12", tri.STRIPS

        def clue(self, board, strip):
            return tri.HowMany(strip, 2)

    puzzle = read(Twos, 'board = "."\ntotals = [1, "?", "?"]')
    assert trisolve.solve(puzzle).moves == (tri.Move("2", ((0, 0),)),)


def test_one_mark_for_a_value_must_be_in_a_list():
    kind = type("Wrong", (Base,), {"draw_value": lambda *_: tri.Spot((0, 0), 0.1)})
    with pytest.raises(trisolve.PluginError, match="must give a list of marks"):
        read(kind, 'board = "1."').scene((tri.Move("shaded", ((0, 1),)),))


def test_an_author_is_told_why_candidates_are_rejected(monkeypatch):
    monkeypatch.setattr("trisolve.api.candidates.EFFORT", 20)
    vague = type("Vague", (Base,), {"clue": lambda _, board, cell: tri.HowMany(board[:3], "shaded")})
    with pytest.raises(trisolve.GaveUp, match=r"several solutions: \d+"):
        generate(vague)


def test_a_kind_with_no_levels_takes_any_unique_puzzle():
    kind = type("Plain", (Base,), {"has_levels": False})
    assert trisolve.grade(trisolve.Puzzle(kind(), generate(kind, "hard"))).difficulty != "hard"


def test_conformance_catches_a_rule_that_only_check_has():
    class Strict(Base):
        def answer(self, board, rng):
            return rng.sample(board[:-1], len(board) // 2)

        def check(self, puzzle, moves):
            if any(move == tri.Move("shaded", puzzle.cells[-1:]) for move in moves):
                return tri.Verdict(False, "the last cell stays clear")
            return super().check(puzzle, moves)

    with pytest.raises(AssertionError, match=r"lacks a rule that check\(\) has: the last cell"):
        check_kind(Strict(), levels=["easy"])


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Base, 'board = "##"', "only holes"),
        (Base, 'board = "1.x"', "unknown character 'x'"),
        (Base, 'board = "1"', "no clue may stand at cell 1 of row 1"),
        (Base, 'board = "1.."\nclues = [[0, 0, 2]]', r"line 2: \[0, 0\] is given twice"),
        (Base, 'board = "1.."\nclues = [[5, 0, 2]]', "not one of the board's cells"),
        (Base, 'board = "1.."\nclues = [[0, 1, 100000]]', "the limit is 99,999"),
        (Base, 'board = "1.."\n[givens]\nshaded = [[0, 0]]', "holds a clue"),
        (Base, 'board = "1.."\n[givens]\nshade = [[0, 1]]', "did you mean 'shaded'"),
        (Wheels, 'board = "..7"', "unknown character '7'"),
        (Fences, 'board = "..."\n[givens]\nfence = [[0, 0, 0, 2]]', "not one of the board's edges"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(kind, text, cause):
    with pytest.raises(trisolve.BadInput, match=cause):
        read(kind, text)


def test_holes_keep_their_place_in_the_file():
    puzzle = read(Base, 'board = "##1.."\nclues = [[0, 4, 12]]')
    assert read(Base, puzzle.to_toml().partition('"trial"')[2]).data == puzzle.data
    assert trisolve.solve(puzzle).status == "unsolvable"


def test_blanks_need_no_mark_and_illegal_moves_are_named():
    puzzle = read(Base, 'board = "1.1.0"')
    shade, clear, extra = (
        tri.Move("Shaded", ((0, 1),)),
        tri.Move("clear", ((0, 3),)),
        tri.Move("shaded", ((0, 3),)),
    )
    assert trisolve.check(puzzle, [shade]).won and trisolve.check(puzzle, [clear, shade]).won
    assert trisolve.check(puzzle, []).reason == "the 1 in cell 1 of row 1 needs 1, and has 0"
    assert (
        trisolve.check(puzzle, [shade, extra]).reason
        == "move 2: that is too much for the 1 in cell 3 of row 1"
    )
    assert trisolve.check(puzzle, [shade, shade]).mistake == 2


def test_a_file_of_the_first_sums_plugin_still_opens():
    trisolve.load_plugin(ROOT / "tests/devkit/old_plugins/trisolve_sums.py")
    old = trisolve.generate("sums", "easy", seed=1)
    text, answer = old.to_toml(), set(trisolve.solve(old).moves)
    trisolve.plugins.cache_clear()
    trisolve.load_plugin(ROOT / "plugins/examples/trisolve-sums/trisolve_sums.py")
    new = trisolve.loads(text)
    assert (new.to_toml(), set(trisolve.solve(new).moves)) == (text, answer)


def test_a_law_without_a_name_is_called_by_where_it_is():
    verdict = trisolve.check(read(Wheels, 'board = """\n1..\n...\n"""'), [tri.Move("1", ((1, 2),))])
    assert verdict.cause == "the group round the bottom corner of cell 2 of row 1 has 1 twice"
