"""Every way of searching, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engine.cover.covers import solved_cases, tiling
from trisolve.base.deadline import Deadline
from trisolve.base.errors import BadInput, PluginError
from trisolve.engine import cover
from trisolve.engine.cover import counting, cpsat, solving
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel import native, runs
from trisolve.engine.cover.kernel.driver import Driver
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import corners
from trisolve.geometry.shapes import polyiamonds
from trisolve.model.cover import Cover, Linear, Placement
from trisolve.model.moves import Move


@pytest.fixture(params=["python", "kernel", "cpsat"])
def engine(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(native, "is_loaded", lambda: False)
    monkeypatch.setattr(solving, "TRIAL", 10**12 if request.param == "python" else 0)
    monkeypatch.setattr(counting, "BEFORE_LOADING", 10**12 if request.param == "python" else 0)
    if request.param == "kernel":
        native.load(Deadline())
    return "cpsat" if request.param == "cpsat" else "search"


@pytest.fixture(scope="module")
def cases():
    return solved_cases()


def test_the_random_cases_are_worth_running(cases):
    assert sum(bool(found) for _, found in cases) > 60
    assert sum(len(set(found.values())) < len(found) for _, found in cases) > 40


def test_engines_agree_with_brute_force(engine, cases):
    for seed, (problem, expected) in enumerate(cases):
        if engine == "cpsat" and len(expected) > 150:
            continue
        families = Counter(set(expected.values()))
        count = cover.count(problem, engine, Deadline(), 1 + 2 * (seed % 2))
        assert (count.solutions, count.distinct, count.complete) == (len(expected), len(families), True), seed
        if engine != "cpsat" or seed % 3 == 0:
            listed = cover.solutions(problem, engine, Deadline())
            assert Counter(expected[frozenset(moves)] for moves in listed) == families, seed
        solution = cover.solve(problem, engine, Deadline())
        assert frozenset(solution.moves) in expected if expected else solution.status == "unsolvable", seed


def test_certify_holds_just_for_the_only_family(cases):
    verdicts = set()
    for seed, (problem, expected) in enumerate(cases):
        if expected:
            moves = max(map(sorted, expected))
            verdicts.add(only := len(set(expected.values())) == 1)
            assert cover.certify(problem, tuple(moves)) == only, seed
            assert not cover.certify(problem, tuple(moves[1:])) or frozenset(moves[1:]) in expected, seed
    assert verdicts == {True, False}


def test_raw_constraints_match_the_same_rule_as_a_sum(cases):
    for problem, expected in [case for case in cases if case[0].linear and 0 < len(case[1]) < 60][:10]:

        def constrain(model, chosen, rule=problem.linear[0]):
            model.new_int_var(0, 10**6, "a variable that the cover leaves free")
            model.add_linear_constraint(sum(w * chosen[m] for m, w in rule.weights.items()), *rule[1:3])

        raw = replace(problem, linear=(), constrain=constrain)
        count = cover.count(raw, "auto", Deadline(), 1)
        assert (count.solutions, count.distinct) == (len(expected), len(set(expected.values())))
        assert frozenset(cover.solve(raw, "auto", Deadline()).moves) in expected
        with pytest.raises(BadInput, match="raw CP-SAT"):
            cover.count(raw, "search", Deadline(), 1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_diamonds_in_a_hexagon_are_the_plane_partitions(jobs):
    count = cover.count(tiling(preset("hexagon:4"), {"D2": 48}), "search", Deadline(), jobs)
    assert count.solutions == 232_848
    assert cover.count(tiling(preset("hexagon:2"), {"D2": 12}), "search", Deadline(), jobs).distinct == 6


def test_a_thorough_search_proves_a_no_when_dives_fail(monkeypatch):
    monkeypatch.setattr(runs, "HEAD_START", 3)
    monkeypatch.setattr(Driver.advance, "__defaults__", (10_000,))
    hexiamonds = {piece.name: 1 for piece in polyiamonds(6)}
    assert runs.first(Matrix(tiling(preset("parallelogram:3x12"), hexiamonds))) is None


def test_pieces_of_one_colour_may_not_touch(engine):
    problem = tiling(preset("hexagon:1"), {"red T1": 3, "blue T1": 3})
    moves = [placement.move for placement in problem.placements]
    touching = [
        Linear({a: 1, b: 1}, 0, 1)
        for a, b in combinations(moves, 2)
        if a.piece == b.piece and len({*corners(*a.cells), *corners(*b.cells)}) == 4
    ]
    count = cover.count(replace(problem, linear=touching), engine, Deadline(), 1)
    assert (count.solutions, count.distinct) == (2, 1)


def test_any_size_of_stock_is_counted(engine):
    count = cover.count(tiling(preset("hexagon:2"), {"D2": 10**20}), engine, Deadline(), 1)
    assert (count.solutions, count.distinct) == (20, 6)


@pytest.mark.parametrize("on_edges", [False, True])
def test_turns_of_a_solution_are_one_though_its_tiles_change_name(engine, on_edges):
    def lying(cell, values):
        a, b, c = corners(cell)
        places = map(frozenset, ((a, b), (b, c), (c, a))) if on_edges else (a, b, c)
        return Placement(Move(values, (cell,)), "tile", tuple(zip(places, values, strict=True)))

    def counted(board):
        cells = sorted(preset(board))
        options = [lying(cell, values) for cell in cells for values in ("001", "010", "100")]
        count = cover.count(Cover(cells, options, {"tile": 6}, fold=True), engine, Deadline(), 1)
        return count.solutions, count.distinct

    assert counted("triangle:1") == (3, 1)
    # On corners, the centre is 1, or every other point of the rim. On edges, spokes that are 1 do not adjoin.
    assert counted("hexagon:1") == ((18, 5) if on_edges else (3, 2))


def test_raw_assumptions_hold_in_every_answer():
    problem = tiling(preset("hexagon:2"), {"D2": 12})
    for move in (problem.placements[0].move, problem.placements[1].move):
        raw = replace(
            problem, constrain=lambda model, chosen, move=move: model.add_assumptions([~chosen[move]])
        )
        without = replace(problem, linear=[Linear({move: 1}, 0, 0)])
        assert move not in cover.solve(raw, "auto", Deadline()).moves
        assert cover.count(raw, "auto", Deadline(), 1) == cover.count(without, "auto", Deadline(), 1)


def test_a_raw_constraint_may_name_a_move_that_a_letter_rules_out():
    problem = replace(tiling(preset("triangle:2"), {"T1": 1, "I3": 1}), letters={(0, 2): "T1"})
    for cell, solutions in (((0, 2), 1), ((1, 1), 0)):
        raw = replace(
            problem, constrain=lambda model, chosen, cell=cell: model.add(chosen[Move("T1", (cell,))] == 1)
        )
        assert cover.count(raw, "auto", Deadline(), 1).solutions == solutions


def test_cpsat_keeps_fixed_moves():
    problem = tiling(preset("triangle:2"), {"T1": 1, "I3": 1})
    tip, middle = Move("T1", ((1, 1),)), Move("T1", ((1, 2),))
    assert tip in cpsat.solve(problem, Deadline(), (tip,))
    assert cpsat.solve(problem, Deadline(), (middle,)) is None
    assert cpsat.solve(problem, Deadline(), (Move("T1", ((9, 9),)),)) is None


def test_cpsat_stops_when_its_solutions_are_no_longer_wanted():
    found = cpsat.solutions(Folding(Matrix(tiling(preset("hexagon:6"), {"D2": 108}))), subtotal := Subtotal())
    assert len(next(found)) == 108
    found.close()
    assert subtotal.distinct == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cells": [(0, 0), (0, 0)]}, "lists a cell twice"),
        ({"placements": [Placement(Move("a", ((5, 5),)))]}, "not one of its cells"),
        ({"placements": [Placement(Move("a", [(0, 0)]))]}, "tuple of tuples"),
        ({"placements": [Placement(Move("a", ()))]}, "on no cells"),
        ({"placements": [Placement(Move("a", ((0, 0),)), "b")]}, "not in its stock"),
        ({"stock": {"a": -1}}, "whole number"),
        ({"least": {"a": 1}}, "not in its stock"),
        ({"stock": {"a": 1}, "least": {"a": 2}}, "more copies"),
        ({"optional": [(5, 5)]}, "not one of its cells"),
        (
            {"placements": [Placement(Move("a", ((0, 0),)), None, marks) for marks in ((), ((1, 1),))]},
            "two different",
        ),
        ({"linear": [Linear({}, 0.5, 1)]}, "whole number"),
    ],
)
def test_a_faulty_cover_names_its_fault(change, cause):
    with pytest.raises(PluginError, match=cause):
        Matrix(replace(Cover([(0, 0)], []), **change))
