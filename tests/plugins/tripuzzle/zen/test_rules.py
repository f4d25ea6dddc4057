import json
from pathlib import Path

import pytest

import trisolve
from trisolve.api.solving import spelt
from trisolve.plugin import preset
from trisolve_tripuzzle.rules import SCORING, Position, place, read_card
from trisolve_tripuzzle.zen.rules import replay

EXAMPLES = Path(__file__).parent / "examples"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))


def zen(body):
    return trisolve.loads(f'format = 1\nkind = "zen"\n{body}', "mine.toml")


@pytest.mark.parametrize("name", [name for name in EXPECTED if "lines" in EXPECTED[name]])
def test_each_move_clears_the_expected_lines(name):
    puzzle = trisolve.load(EXAMPLES / f"{name}.toml")
    turns, objection = replay(puzzle.data, spelt(puzzle, EXPECTED[name]["moves"]))
    assert objection is None
    assert [len(turn.outcome.lines) for turn in turns] == EXPECTED[name]["lines"]


def test_pitfall_crossing_lines_both_clear():
    start = trisolve.load(EXAMPLES / "crossing-lines.toml").data.start
    outcome = place(start, [(1, 5), (2, 5)], "sapphire")
    assert (len(outcome.lines), outcome.after.tiles, outcome.points) == (2, {}, 520)


def test_pitfall_a_card_that_fits_only_after_a_clear_does_not_end_the_game():
    assert trisolve.solve(EXAMPLES / "fits-only-after-a-clear.toml").status == "solved"


def test_pitfall_a_piece_that_may_be_flipped_is_flipped():
    text = (EXAMPLES / "needs-a-flip.toml").read_text(encoding="utf-8")
    solution = trisolve.solve(trisolve.loads(text.replace("flip = false", "")))
    assert solution.status == "solved"
    assert "I6 may not be turned over" in trisolve.check(trisolve.loads(text), solution).reason


def test_line_points():
    assert [SCORING.for_lines(count) for count in range(6)] == [0, 150, 400, 1000, 1150, 1300]


def test_a_corner_is_a_line_unless_it_is_a_stone():
    cells = frozenset(preset("triangle:3"))
    assert len(place(Position(cells), [(0, 2)], "ruby").lines) == 1
    assert Position(cells, frozenset({(0, 2)})).full_lines() == []


def test_a_tile_that_shares_two_edges_bonds_twice():
    position = Position(frozenset(preset("hexagon:2")), tiles={(1, 4): "ruby"})
    hook = [(1, 3), (2, 3), (2, 4), (2, 5), (1, 5)]
    assert (place(position, hook, "ruby").points, place(position, hook, "topaz").points) == (150, 50)


def test_a_custom_shape_is_solved_and_written_back():
    puzzle = zen(
        'deck = ["My Wedge ruby"]\nboard = """\nSS...\n.....\n"""\n[shapes."my wedge"]\ndrawing = "..."'
    )
    assert trisolve.loads(puzzle.to_toml()) == puzzle
    assert [move.piece for move in trisolve.solve(puzzle).moves] == ["my wedge"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"card": 1}, "card 1 is I6, not 'I3'"),
        ({"card": 4}, "card 4 cannot be played now"),
        ({"cells": [[4, 4], [5, 4]]}, "not the shape of I3"),
        ({"cells": [[4, 4], [4, 4], [5, 4]]}, "not the shape of I3"),
        ({"cells": [[40, 4], [41, 4], [41, 5]]}, "[40, 4] is off the board"),
        ({"cells": [[4, 4], [4, 5], [4, 6]]}, "[4, 6] holds a tile"),
    ],
)
def test_an_illegal_move_is_explained(change, reason):
    first, *rest = EXPECTED["stones"]["moves"]
    verdict = trisolve.check(EXAMPLES / "stones.toml", [first | change, *rest])
    assert not verdict.won
    assert verdict.reason.startswith("move 1: ")
    assert reason in verdict.reason


def test_moves_may_leave_out_the_card_and_use_common_names():
    names = ("Triamond", "butterfly sapphire", "i6")
    moves = [
        {"piece": n, "cells": m["cells"][::-1]}
        for n, m in zip(names, EXPECTED["stones"]["moves"], strict=True)
    ]
    assert trisolve.check(EXAMPLES / "stones.toml", moves).score == 1500


def test_a_cards_colour_may_come_first():
    assert read_card("Ruby bar") == read_card("I6 ruby")


def test_unfinished_and_overlong_games_do_not_win():
    moves = EXPECTED["wins-with-cards-left"]["moves"]
    file = EXAMPLES / "wins-with-cards-left.toml"
    assert "still has" in trisolve.check(file, moves[:1]).reason
    assert "already clear" in trisolve.check(file, [*moves, moves[0]]).reason


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('deck = ["sphynx"]\nboard = "..S.."', "line 3: unknown piece 'sphynx'; did you mean 'sphinx'"),
        ('deck = ["bar rubby"]\nboard = "..S.."', "did you mean 'ruby'"),
        ('deck = []\nboard = "..S.."', "no cards"),
        (f'deck = {["T1"] * 121}\nboard = "..S.."', "the limit is 120"),
        ('deck = ["T1"]\nboard = "hexagon:2"', "at least one tile"),
        ('deck = ["T1"]\nboard = """\n S\n...\n"""', "line 4: the line at [0, 2] is already full"),
        ('deck = ["T1"]\ntarget = 5\nboard = "..S.."', 'a target needs goal = "score"'),
        ('deck = ["T1"]\ngoal = "scores"\nboard = "..S.."', "did you mean 'score'"),
        ('deck = ["a"]\nboard = "..S.."\n[shapes.a]\ndrawing = ". ."', "line 6: the shape 'a' is in 2 parts"),
    ],
)
def test_bad_puzzles_name_the_file_and_the_cause(body, cause):
    with pytest.raises(trisolve.BadInput, match=r"^mine\.toml") as error:
        zen(body)
    assert cause in str(error.value)
