"""The JSON, the words and the exit codes that scripts and people get, for every built-in kind."""

import json
from pathlib import Path

import pytest

from paths import ROOT

LIBRARY = ROOT / "puzzles"
pytestmark = pytest.mark.parametrize("kind", ["zen", "tiling", "hex"])


@pytest.fixture
def puzzle(kind):
    return LIBRARY / kind / "easy-2.toml"


def saved(moves):
    Path("moves.json").write_text(json.dumps(moves), encoding="utf-8")
    return "moves.json"


def test_the_answer_of_solve_wins_and_part_of_it_does_not(cli, kind, puzzle):
    solved = cli("solve", puzzle, "--json")
    assert (solved.code, solved.json["status"]) == (0, "solved")
    whole = cli("check", puzzle, saved(solved.json), "--json")
    assert (whole.code, whole.json["won"], "score" in whole.json) == (0, True, kind == "zen")
    part = cli("check", puzzle, saved(solved.json["moves"][:-1]), "--json")
    assert (part.code, part.json["won"], bool(part.json["reason"])) == (1, False, True)


def test_count_and_grade_agree_with_the_library(cli, puzzle):
    counted, graded = (cli(command, puzzle, "--json") for command in ("count", "grade"))
    assert (counted.code, counted.json["distinct"], counted.json["complete"]) == (0, 1, True)
    assert (graded.code, graded.json["difficulty"], graded.json["unique"]) == (0, "easy", True)
    assert 2 <= graded.json["rating"] < 3


def test_following_hints_wins_and_a_repeated_move_is_a_mistake(cli, puzzle):
    moves = []
    while move := cli("hint", puzzle, "--moves", saved(moves), "--json").json["move"]:
        moves.append(move)
    assert cli("check", puzzle, saved(moves)).code == 0
    wrong = cli("hint", puzzle, "--moves", saved(moves[:1] * 2), "--json")
    assert (wrong.code, wrong.json["mistake"]) == (1, 2)


def test_a_hint_for_a_person_draws_its_move(cli, puzzle):
    first = cli("hint", puzzle, "--json").json["move"]
    pictures = [
        cli("hint", puzzle, "--moves", saved(moves)).out.partition("Next, ")[0] for moves in ([], [first])
    ]
    assert all("/\\" in picture for picture in pictures)
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("engine", ["search", "cpsat"])
def test_no_time_at_all_gives_unknown(cli, puzzle, engine):
    limits = "--engine", engine, "--time-limit", 0, "--json"
    solved, counted = cli("solve", puzzle, *limits), cli("count", puzzle, *limits)
    assert (solved.code, solved.json["status"]) == (3, "unknown")
    assert (counted.code, counted.json["complete"]) == (3, False)


def test_a_step_alone_is_the_one_in_the_walk_through_and_spoils_nothing(cli, puzzle):
    whole = cli("solve", puzzle, "--explain", "--json").json
    assert len(whole["steps"]) == len(whole["moves"])
    step = cli("hint", puzzle, "--step", 2, "-o", "step.svg", "--json").json
    assert whole["deductions"][1].items() <= step.items()
    assert {"technique", "cases", "reason"} <= step.keys() and not {"moves", "steps"} & step.keys()
    assert Path("step.svg").exists()


def test_an_illegal_move_names_its_cell(cli, puzzle):
    first = cli("solve", puzzle, "--json").json["moves"][0]
    astray = first | {"cells": [[row + 40, col] for row, col in first["cells"]]}
    hinted = cli("hint", puzzle, "--moves", saved([astray]), "--json").json
    assert hinted["mistake"] == 1
    assert str(astray["cells"][0]) in hinted["reason"]


def test_a_move_with_a_card_needs_no_piece(cli, kind, puzzle):
    moves = [
        {k: v for k, v in move.items() if k != "piece"}
        for move in cli("solve", puzzle, "--json").json["moves"]
    ]
    assert cli("check", puzzle, saved(moves)).code == (0 if kind == "zen" else 2)
