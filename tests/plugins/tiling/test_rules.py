import json
import re
from dataclasses import replace

import pytest

import trisolve
from paths import ROOT
from trisolve import BadInput
from trisolve.plugin import Move, polyiamonds
from trisolve_tiling import PolyiamondTiling

CLASSICS = ROOT / "puzzles" / "classics"
ENGINES = ("search", "cpsat")
SPHINX = "    .\n ....."  # as it is named: the hand matters
LEFT_SPHINX = " .\n....."


def puzzle(board, pieces, more=""):
    return trisolve.loads(
        f'format=1\nkind="tiling"\npieces={json.dumps(pieces)}\nboard="""\n{board}"""\n{more}'
    )


def counts(puzzle, engine="auto", **options):
    count = trisolve.count(puzzle, engine=engine, **options)
    assert count.complete
    return count.solutions, count.distinct


def published(name):
    words = re.match(
        r"# ([\d,]+) solutions, ([\d,]+) distinct", (CLASSICS / name).read_text(encoding="utf-8")
    )
    return words and tuple(int(word.replace(",", "")) for word in words.groups())


@pytest.mark.parametrize("name", sorted(p.name for p in CLASSICS.glob("*.toml")))
def test_classics(name):
    classic, expected = trisolve.load(CLASSICS / name), published(name)
    if expected and expected[0] < 10**6:  # the benchmark checks O'Beirne's hexagon
        assert counts(classic) == counts(classic, jobs=2) == expected
    solution = trisolve.solve(classic)
    assert solution.status == "unsolvable" if expected == (0, 0) else trisolve.check(classic, solution).won
    assert trisolve.loads(classic.to_toml()) == classic


@pytest.mark.parametrize("name", ["notched-hexagon.toml", "hexagon-nine-pieces.toml", "ring-off-centre.toml"])
def test_cpsat_agrees_on_classics(name):
    assert counts(CLASSICS / name, "cpsat") == published(name)


def test_every_distinct_solution_is_listed_once():
    trefoil = trisolve.load(CLASSICS / "trefoil.toml")
    found = list(trisolve.solutions(trefoil))
    assert len(set(found)) == len(found) == 640
    assert all(trisolve.check(trefoil, moves).won for moves in found[::20])


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("board", "pieces", "cause"),
    [
        ("hexagon:2", ["P6", "I6"], "area of 12 cells, and the board has 24"),
        ("triangle:4", "hexiamonds", "no choice of the pieces has the area of the board"),
        ("triangle:4", ["D2"] * 8, "10 cells pointing up and 6 pointing down"),
        ("...  .", ["D2", "D2"], "the part of the board at [0, 0]"),
    ],
)
def test_pitfall_wrong_area_or_parity_is_said_at_once(engine, board, pieces, cause):
    assert cause in trisolve.solve(puzzle(board, pieces), engine=engine).reason
    assert cause in trisolve.count(puzzle(board, pieces), engine=engine).reason


@pytest.mark.parametrize("engine", ENGINES)
def test_pitfall_spare_area_leaves_pieces_unused(engine):
    assert counts(puzzle("hexagon:1", ["hexiamonds", "I3", "I3"]), engine) == (4, 2)


@pytest.mark.parametrize("engine", ENGINES)
def test_pitfall_pieces_are_flipped_unless_they_may_not_be(engine):
    assert counts(puzzle(LEFT_SPHINX, "sphinx"), engine) == (1, 1)
    assert counts(puzzle(SPHINX, "sphinx", "flip=false"), engine) == (1, 1)
    assert counts(puzzle(LEFT_SPHINX, "sphinx", "flip=false"), engine) == (0, 0)
    assert counts(puzzle(LEFT_SPHINX, "one-sided-hexiamonds", "flip=false"), engine) == (1, 1)


@pytest.mark.parametrize("engine", ENGINES)
def test_pitfall_an_empty_region_and_a_board_in_parts(engine):
    empty = puzzle("AA#", [])
    assert counts(empty, engine) == (1, 1)
    assert trisolve.check(empty, trisolve.solve(empty, engine=engine)).won
    assert counts(puzzle("... ...", ["I3", "D2", "T1"]), engine) == (4, 2)


@pytest.mark.parametrize("engine", ENGINES)
def test_pitfall_identical_pieces_do_not_multiply_counts(engine):
    assert counts(puzzle("hexagon:1", ["D2"] * 3), engine) == (2, 1)
    named = puzzle("hexagon:1", ["D2", "a", "B"], '[shapes.a]\ndrawing=".."\n[shapes.b]\ndrawing=".\\n."')
    assert counts(named, engine) == (2, 1)
    solution = trisolve.solve(named, engine=engine)
    assert sorted(move.piece for move in solution.moves) == ["D2", "a", "b"]
    assert trisolve.check(named, solution).won
    assert trisolve.check(named, [hint.move for hint in trisolve.explain(named)]).won


@pytest.mark.parametrize("engine", ENGINES)
def test_pitfall_a_time_out_is_not_a_no(engine):
    huge = trisolve.load(CLASSICS / "heptiamonds-7x12.toml")
    assert trisolve.solve(huge, engine=engine, time_limit=0).status == "unknown"
    assert not trisolve.count(huge, engine=engine, time_limit=0.2).complete


@pytest.mark.parametrize(("engine", "jobs"), [("search", 1), ("search", 2), ("cpsat", 1)])
def test_pitfall_a_long_search_shows_progress_and_stops_on_ctrl_c(engine, jobs):
    def progress(now):
        if now.text.startswith("Found"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trisolve.count(CLASSICS / "heptiamonds-7x12.toml", engine=engine, jobs=jobs, progress=progress)


def test_the_largest_board():
    large = puzzle("parallelogram:30x40", [piece.name for piece in polyiamonds(5)] * 120)
    solution = trisolve.solve(large)
    assert trisolve.check(large, solution).won
    assert len(solution.moves) == 480


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([("Sphinx", [(0, 0)])], "'Sphinx' is not one of the pieces"),
        ([("Diamond", [(0, 0), (0, 2)])], "not the shape of D2"),
        ([("d2", [(0, 0), (0, 0)])], "lists a cell twice"),
        ([("D2", [(0, 3), (0, 4)])], "[0, 4] is a hole"),
        ([("D2", [(0, 5), (0, 6)])], "[0, 5] is already covered"),
        ([("D2", [(0, 0), (1, 0)])], "[1, 0] is off the board"),
        ([("D2", [(0, 0), (0, 1)]), ("D2", [(0, 2), (0, 3)])], "move 2: no D2 is left"),
        ([("D2", [(0, 0), (0, 1)])], "2 cells still to cover"),
    ],
)
def test_check_says_what_is_wrong(moves, reason):
    verdict = trisolve.check(puzzle("....#aa", ["D2", "T1", "T1"]), [Move(p, tuple(c)) for p, c in moves])
    assert not verdict.won
    assert reason in verdict.reason


@pytest.mark.parametrize("symbol", "#X")
def test_pieces_need_an_empty_cell(symbol):
    with pytest.raises(BadInput, match="pieces are listed, and no cell is empty"):
        puzzle("  .\n ...\n.....".replace(".", symbol), ["T4", "I5"])


@pytest.mark.parametrize("key", ["flip", "turn"])
def test_a_piece_that_fits_only_another_way_round_is_named(key):
    reason = trisolve.solve(puzzle(LEFT_SPHINX, "P6", f"{key}=false")).reason
    assert f"which {key} = false forbids" in reason


def test_check_refuses_a_piece_turned_over():
    moves = trisolve.solve(puzzle(LEFT_SPHINX, "P6"))
    assert "turned over" in trisolve.check(puzzle(LEFT_SPHINX, "P6", "flip=false"), moves).reason


def test_names_as_people_type_them():
    assert puzzle("..a", "Sphinx, i6").data == puzzle("..A", ["P6", " BAR "]).data
    sizes = [
        len(puzzle(".", f"One Sided {name}iamonds").data.pieces) for name in ("tetr", "pent", "hex", "hept")
    ]
    assert sizes == [4, 6, 19, 43]


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ("hexiamond", "did you mean 'hexiamonds'"),
        ("sfinx", "'sphinx'"),
        (["heptiamonds"] * 21, "limit of 500"),
    ],
)
def test_bad_pieces(pieces, cause):
    with pytest.raises(BadInput, match=f"line 3.*{cause}"):
        puzzle("..", pieces)


def test_colours_tell_identical_pieces_apart():
    data = replace(puzzle("hexagon:1", ["D2"] * 3).data, colours=(0, 0, 1))
    coloured = trisolve.Puzzle(PolyiamondTiling(), data)
    assert counts(coloured) == (6, 1)
    solution = trisolve.solve(coloured)
    assert sorted(map(data.colour, solution.moves)) == [0, 0, 1]
    assert trisolve.check(coloured, solution).won
