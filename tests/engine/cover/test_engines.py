"""Every way of searching, against brute force."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from trisolve.base.deadline import Deadline
from trisolve.base.errors import BadInput, PluginError
from trisolve.base.rng import Rng
from trisolve.engine import cover
from trisolve.engine.cover import cpsat, solving
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel import native, runs
from trisolve.engine.cover.kernel.driver import Walker
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import corners, self_symmetries
from trisolve.geometry.shapes import find_piece, placements, polyiamonds
from trisolve.model.cover import Cover, Linear, Placement
from trisolve.model.moves import Move

BOARDS = ("hexagon:1", "triangle:3", "triangle:4", "parallelogram:2x3", "parallelogram:2x2", "hexagon:2")


def tiling(cells, stock, flip=True, turn=True):
    options = [
        Placement(Move(name, fit), name)
        for name in stock
        for fit in placements(find_piece(name.split()[-1]).cells, cells, flip, turn)
    ]
    return Cover(sorted(cells), options, stock, fold=True)


def random_cover(seed):
    """Repeated and spare pieces, one hand only, colours, marks and sums, on mostly symmetric boards."""
    rng = Rng("engines", seed)
    cells = set(preset(rng.choice(BOARDS)))
    while len(cells) > 18 or (len(cells) > 8 and rng.chance(0.2)):
        cell, symmetries = rng.choice(sorted(cells)), self_symmetries(cells)
        cells = cells - {to[cell] for to in symmetries[: rng.choice((1, 12, 12))]} or cells
    sizes = (1, 2, 3, 4, 5) if len(cells) < 10 else (2, 3, 4, 5, 6)
    stock, spare = Counter(), rng.choice((0, 0, 4, 9))
    while (short := len(cells) + spare - sum(int(n[-1]) * c for n, c in stock.items())) > 0:
        piece = rng.choice(polyiamonds(*(size for size in sizes if size <= short)) or polyiamonds(1))
        stock[rng.choice(("", "", "", "red ")) + piece.name] += 1
    problem = tiling(cells, dict(stock), flip=rng.chance(0.6), turn=rng.chance(0.9))
    moves = [placement.move for placement in problem.placements]
    if rng.chance(0.25):
        marked = [
            p._replace(marks=((rng.choice(corners(p.move.cells[0])), rng.below(2)),))
            for p in problem.placements
        ]
        problem = replace(problem, placements=marked)
    if rng.chance(0.35):
        by_piece = {name: rng.between(-2, 2) for name in stock}
        even = rng.chance(0.5)
        weights = {move: by_piece[move.piece] if even else rng.between(-2, 2) for move in moves}
        problem = replace(problem, linear=[Linear(weights, rng.between(-4, 0), rng.between(0, 3))])
    cell, name = rng.choice(sorted(cells)), rng.choice(sorted(stock))
    alike = sorted({to[cell] for to in self_symmetries(cells)[: rng.choice((1, 12))]})
    if rng.chance(0.25):
        problem = replace(problem, optional=alike)
    if rng.chance(0.15):
        problem = replace(problem, letters={rng.choice(sorted(cells)): rng.choice(sorted(stock))})
    if rng.chance(0.25):
        problem = replace(problem, least={name: rng.between(1, stock[name])})
    return replace(problem, fold=rng.chance(0.85))


def brute_force(problem):
    """The solutions, and the families that they fall into."""

    def extend(chosen, free):
        if not free:
            yield chosen
        elif min(free) in problem.optional:
            yield from extend(chosen, free - {min(free)})
        for option in problem.placements if free else ():
            cells = set(option.move.cells)
            used = sum(other.uses == option.uses for other in chosen)
            if min(free) in cells and cells <= free and used < problem.stock[option.uses]:
                yield from extend([*chosen, option], free - cells)

    def obeys(chosen):
        used = Counter(option.uses for option in chosen)
        lying = {cell: option.uses for option in chosen for cell in option.move.cells}
        if Counter(problem.least) - used or not problem.letters.items() <= lying.items():
            return False
        marks = {mark for option in chosen for mark in option.marks}
        totals = [(sum(rule.weights.get(o.move, 0) for o in chosen), rule) for rule in problem.linear]
        return len(marks) == len(dict(marks)) and all(r.low <= total <= r.high for total, r in totals)

    rivals = Counter(option.move.cells for option in problem.placements)
    named = {option.move.piece for option in problem.placements if rivals[option.move.cells] > 1}
    symmetries = [
        to
        for to in self_symmetries(problem.cells)[: 12 if problem.fold else 1]
        if {to[cell]: piece for cell, piece in problem.letters.items()} == problem.letters
        and {to[cell] for cell in problem.optional} == set(problem.optional)
    ]

    def family(moves):
        return min(
            tuple(sorted((m.piece * (m.piece in named), *sorted(map(to.get, m.cells))) for m in moves))
            for to in symmetries
        )

    found = [frozenset(o.move for o in chosen) for chosen in extend([], set(problem.cells)) if obeys(chosen)]
    return {moves: family(moves) for moves in found}


@pytest.fixture(params=["python", "kernel", "cpsat"])
def engine(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(native, "is_loaded", lambda: False)
    for name in ("GLANCE", "TRIAL", "BEFORE_COMPILING"):
        monkeypatch.setattr(solving, name, 10**12 if request.param == "python" else 0)
    return "cpsat" if request.param == "cpsat" else "search"


@pytest.fixture(scope="module")
def cases():
    return [(problem, brute_force(problem)) for problem in map(random_cover, range(300))]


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
    monkeypatch.setattr(Walker.advance, "__defaults__", (10_000,))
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
        ({"linear": [Linear({}, 0.5, 1)]}, "whole number"),
    ],
)
def test_a_faulty_cover_names_its_fault(change, cause):
    with pytest.raises(PluginError, match=cause):
        Matrix(replace(Cover([(0, 0)], []), **change))
