from dataclasses import replace

import pytest

from engine.assignment.assignments import SORTS, all_answers, random_problem
from trisolve.base.deadline import Deadline
from trisolve.base.errors import FaultyProblem
from trisolve.engine import assignment as engine
from trisolve.engine.assignment import solving
from trisolve.geometry.boards import preset
from trisolve.model.assignment import Assignment
from trisolve.model.constraints import AllDifferent, Connected, HowMany, SingleLoop


def count(problem, name="search", time_limit=None):
    return engine.count(problem, name, Deadline(time_limit), 1, 0)


@pytest.mark.parametrize("sort", SORTS)
def test_both_engines_find_what_brute_force_does(sort):
    sizes = set()
    for seed in range(30 if sort == "digits" else 14):
        problem = random_problem(sort, seed)
        wanted = sorted(map(problem.moves, all_answers(problem)))
        sizes.add(min(len(wanted), 2))
        assert sorted(engine.solutions(problem, "search", Deadline())) == wanted
        assert count(problem).solutions == len(wanted)
        if len(wanted) < 20:
            assert sorted(engine.solutions(problem, "cpsat", Deadline())) == wanted
            assert count(problem, "cpsat").solutions == len(wanted)
        assert engine.certify(problem, wanted[0] if wanted else ()) == (len(wanted) == 1)
    assert {1, 2} <= sizes


@pytest.mark.parametrize("name", ["search", "cpsat"])
@pytest.mark.parametrize(("board", "loops"), [("triangle:2", 11), ("triangle:3", 110), ("hexagon:1", 31)])
def test_the_loops_of_a_bare_board_are_its_cycles(board, loops, name):
    problem = Assignment(list(preset(board)), "edges", ("gap", "line"), [SingleLoop("line")], blank="gap")
    assert count(problem, name).solutions == loops


def test_auto_hands_over_to_cpsat_without_repeating_a_solution(monkeypatch):
    problem = Assignment(
        list(preset("triangle:2")), "edges", ("gap", "line"), [SingleLoop("line")], blank="gap"
    )
    for work in (0, 0.05, 0.1):
        monkeypatch.setattr(solving, "BEFORE_CPSAT", work)
        found = list(engine.solutions(problem, "auto", Deadline()))
        assert len(found) == len(set(found)) == count(problem, "auto").solutions == 11


def test_sites_that_no_rule_speaks_of_multiply_the_count():
    cells = list(preset("hexagon:4"))
    problem = Assignment(cells, "cells", ("safe", "mine"), [HowMany(cells[:3], "mine", 1)], blank="safe")
    assert count(problem).solutions == 3 * 2**93


@pytest.mark.parametrize("name", ["search", "cpsat"])
def test_a_count_that_runs_out_of_time_is_not_complete(name):
    problem = Assignment(list(preset("hexagon:4")), "cells", "ab", [Connected("a")])
    assert not count(problem, name, time_limit=0).complete


def test_a_fingerprint_is_that_of_the_answer_if_there_is_just_one():
    cells = list(preset("triangle:2"))
    top, left, middle, right = cells

    def only(mine, *more):
        rules = [HowMany(cells, "mine", 1), HowMany([mine], "mine", 1), *more]
        return engine.fingerprint(Assignment(cells, "cells", ("safe", "mine"), rules, blank="safe"))

    assert only(top) == only(right) == only(left, HowMany([top], "mine", 0)) != only(middle)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": [HowMany([(0, 0)], "a")]}, "HowMany needs a number"),
        ({"rules": [AllDifferent([(9, 9)])]}, "AllDifferent must list cells of the board"),
        ({"rules": [Connected("c")]}, "'c' is not one of the values"),
        ({"rules": [SingleLoop("a")]}, "SingleLoop needs values on edges"),
        ({"givens": {(9, 9): "a"}}, "a given is not on"),
        ({"values": "aa"}, "different"),
    ],
)
def test_a_faulty_problem_is_refused(change, cause):
    with pytest.raises(FaultyProblem, match=cause):
        count(replace(Assignment([(0, 0)], "cells", "ab"), **change))
