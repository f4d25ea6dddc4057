import json
import re
from itertools import permutations, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trisolve
from trisolve.plugin import BadInput, Label, Move, Rng, Spot, corners, position, preset
from trisolve_triominos import Hex, HexCompletion
from trisolve_triominos.hex.boards import random_fill
from trisolve_triominos.tiles import DECKS, JOKER, canonical, point_values, read_tile

EXAMPLES = Path(__file__).parent / "examples"
COUNTS = {
    name: entry["solutions"] for name, entry in json.loads((EXAMPLES / "expected.json").read_bytes()).items()
}
WITH_TRAY = [name for name in COUNTS if b"tray" in (EXAMPLES / f"{name}.toml").read_bytes()]


def example(name):
    return trisolve.load(EXAMPLES / f"{name}.toml")


def typed(keys, board="x.\n.."):
    return trisolve.loads(f'format = 1\nkind = "hex"\n{keys}\nboard = """\n{board}\n"""', "typed.toml")


@pytest.mark.parametrize("name", COUNTS)
def test_every_example_has_its_count(name):
    result = trisolve.count(example(name))
    assert (result.solutions, result.distinct, result.complete) == (COUNTS[name], COUNTS[name], True)


@pytest.mark.parametrize("engine", ["search", "cpsat"])
@pytest.mark.parametrize("name", WITH_TRAY)
def test_both_engines_agree_where_there_is_a_tray(name, engine):
    puzzle = example(name)
    found = list(trisolve.solutions(puzzle, engine=engine))
    assert len(set(found)) == COUNTS[name]
    assert all(trisolve.check(puzzle, moves).won for moves in found)


def brute_force(puzzle):
    """Every tile in every turn on every cell, judged only at the end."""
    count = 0
    for tiles in permutations(puzzle.tray, len(puzzle.empty)):
        for lying in product(*({tile[n:] + tile[:n] for n in range(3)} for tile in tiles)):
            layout = {**puzzle.placed, **dict(zip(puzzle.empty, lying, strict=True))}
            shown = {pair for cell, tile in layout.items() for pair in zip(corners(cell), tile, strict=False)}
            count += len(shown) == len(dict(shown))
    return count


@given(st.integers(0, 10**6), st.sampled_from(["junior", "trioker", "standard"]), st.booleans())
def test_the_engines_agree_with_brute_force(seed, deck, joker):
    rng = Rng(seed)
    cells = rng.sample(preset("triangle:3"), rng.between(3, 6))
    layout = random_fill(cells, DECKS[deck], rng, 10**5)
    empty = cells[: rng.between(2, 4)]
    placed = {cell: layout[cell] for cell in cells if cell not in empty}
    spare = [tile for tile in DECKS[deck] if tile not in map(canonical, layout.values())]
    tray = rng.sample([*(canonical(layout[cell]) for cell in empty), *rng.sample(spare, 2)], 5 - joker)
    if joker and placed and rng.chance(0.3):
        placed[min(placed)] = JOKER
    elif joker:
        tray.append(JOKER)
    data = Hex(deck, tuple(sorted(empty)), placed, tuple(tray))
    puzzle = trisolve.loads(trisolve.Puzzle(HexCompletion(), data).to_toml())
    counts = {trisolve.count(puzzle, engine=engine).solutions for engine in ("search", "cpsat")}
    assert counts == {brute_force(data)}


@pytest.mark.parametrize(
    ("keys", "board", "words"),
    [
        ('placed = ["1-3-2"]', "x.", "1-3-2 is a mirror image .* the real tile is 1-2-3"),
        ('tray = ["5-4-0"]', "..", "5-4-0 is a mirror image"),
        ('tray = ["1-2-3", "3-1-2"]', "..", r"3-1-2 \(a turn of 1-2-3\) is used twice"),
        ('placed = ["1-2-3"]\ntray = ["1-2-3"]', "x.", "line 4: the tile 1-2-3 is used twice"),
        ('tray = ["joker", "Joker"]', "..", "joker is used twice"),
        ('tray = ["1-2-6"]', "..", "1-2-6 has a 6, and the standard deck has only 0 to 5"),
        ('deck = "junior"\ntray = ["0-1-1"]', "..", "0-1-1 has a 0"),
        ('placed = ["1-2-3", "4-4-4"]', "x.x", r"4-4-4 on \[0, 2\] has 4 at its bottom left point, .* has 2"),
        ('placed = ["1-2-3"]', "xx.", "lists 1 tile, but the board has 2 cells marked x"),
        ("", "x.", "lists 0 tiles"),
        ('tray = ["1-2"]', "..", "'1-2' is not a tile"),
        ('deck = "delux"', "..", "did you mean 'deluxe'"),
    ],
)
def test_a_bad_file_names_the_tile_or_the_point(keys, board, words):
    with pytest.raises(BadInput, match=f"typed.toml.*{words}"):
        typed(keys, board)


def test_a_bad_file_gets_exit_code_2(cli):
    Path("bad.toml").write_bytes((EXAMPLES / "one-hexagon.toml").read_bytes().replace(b"3-4-5", b"3-5-4"))
    ran = cli("solve", "bad.toml")
    assert ran.code == 2
    assert "3-5-4" in ran.err


def test_a_missing_tray_is_the_rest_of_the_deck_and_an_empty_one_is_empty():
    rest = typed('placed = ["2-3-1"]').data.tray
    assert set(DECKS["standard"]) - set(rest) == {(1, 2, 3)}
    assert JOKER not in rest
    assert trisolve.count(typed('placed = ["2-3-1"]\ntray = []')).solutions == 0


@pytest.mark.parametrize(
    "keys", ["placed = [1, 2, 3]", 'placed = 123\ntray = [[2, 1, 1], "joker"]', "placed = '1 2 3'\ntray = []"]
)
def test_a_puzzle_survives_its_file(keys):
    puzzle = typed(keys, "x.#\n...")
    assert puzzle.data.placed == {(0, 0): (1, 2, 3)}
    assert puzzle.data.holes == ((0, 2),)
    assert trisolve.loads(puzzle.to_toml()).data == puzzle.data


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([], "still has 2 empty cells"),
        ([("1-1-2", (0, 0))], "already holds"),
        ([("1-1-2", (0, 3))], "is a hole"),
        ([("1-1-2", (5, 5))], "off the board"),
        ([("1-2-1", (0, 1))], "has 1 at its bottom point"),
        ([("1-5-2", (0, 1))], "mirror image"),
        ([("1-0-2", (0, 1))], "mirror image"),
        ([("1-2-2", (0, 1))], "not in the tray"),
        ([("1-1-2", (0, 1)), ("1-1-2", (0, 2))], "move 2: the tile 1-1-2 is already on the board"),
        ([("joker", (0, 1)), ("1-2-1", (0, 2))], "move 2: .* bottom left point"),
        ([("bar", (0, 1))], "not a tile"),
    ],
)
def test_check_says_what_is_wrong(moves, words):
    puzzle = typed('placed = ["1-2-3"]\ntray = ["1-1-2", "joker"]', "x..#")
    verdict = trisolve.check(puzzle, [Move(piece, (cell,)) for piece, cell in moves])
    assert not verdict.won
    assert re.search(words, verdict.reason)


def test_moves_may_be_spelt_in_any_way():
    puzzle = typed('placed = ["1-2-3"]\ntray = ["1-1-2", "joker"]', "x..")
    moves = [{"piece": "1 1 2", "cells": [[0, 1]]}, {"piece": "JOKER", "cells": [[0, 2]]}]
    assert trisolve.check(puzzle, moves).won
    assert trisolve.hint(puzzle, moves[:1]).move == Move("joker", ((0, 2),))


def test_the_page_has_room_to_write_and_the_solution_fills_the_circles():
    puzzle = example("decoys")
    scene = puzzle.scene()
    assert len(scene.trays[0].figures) == 18
    assert sum(isinstance(mark, Spot) for mark in scene.board.marks) == 9  # 13 points, less 4 that are given
    moves = trisolve.solve(puzzle).moves
    (solved,) = puzzle.storyboard(moves)
    assert solved.caption == "3 hexagons completed"
    written = {mark.at: mark.text for mark in solved.marks if isinstance(mark, Label)}
    values = point_values({move.cells[0]: read_tile(move.piece) for move in moves})
    assert all(written[position(point)] == str(values[point]) for point in puzzle.data.blanks)


def test_the_page_shows_what_hints_name():
    puzzle = example("decoys")
    scene, cover = puzzle.scene(), puzzle.problem
    assert [figure.caption for figure in scene.trays[0].figures] == list(cover.labels.values())
    assert cover.point_names.keys() == puzzle.data.blanks
    letters = [mark.text for mark in scene.board.marks if isinstance(mark, Label) and mark.text.isalpha()]
    assert letters == list(cover.point_names.values()) == list("abcdefghj")


def test_hints_call_a_tile_by_its_name_in_the_tray():
    puzzle = example("decoys")
    named = {name for hint in trisolve.explain(puzzle) for name in re.findall(r"\d-\d-\d", hint.reason)}
    assert named
    assert named <= puzzle.problem.stock.keys()


def test_a_tray_needs_an_empty_cell():
    with pytest.raises(BadInput, match="no cell is empty"):
        trisolve.loads('format = 1\nkind = "hex"\ntray = ["1-1-1"]\nboard = "###"')


def test_placements_are_listed_only_as_they_are_read(monkeypatch):
    listed = []
    monkeypatch.setattr("trisolve_triominos.hex.kind._turns_on", lambda *way: listed.append(way) or [])
    puzzle = example("decoys")
    placements = puzzle.kind.problem(puzzle.data).placements
    assert not listed
    assert not list(placements)
    assert listed


def test_a_board_larger_than_any_deck_is_unsolvable():
    huge = trisolve.loads('format = 1\nkind = "hex"\ndeck = "trioker"\nboard = "hexagon:20"')
    assert trisolve.solve(huge).status == "unsolvable"
    assert trisolve.grade(huge).solutions == "none"
