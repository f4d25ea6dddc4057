import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from deduce.cover.graded_covers import (
    all_solutions,
    example,
    loose_tiling,
    random_tiles,
    random_tiling,
    ruled_tiling,
    shading,
    sums,
    tiling,
)
from trisolve.base.deadline import Deadline
from trisolve.base.messages import Message
from trisolve.deduce import cover, levels
from trisolve.deduce.cover.compiled import Compiled
from trisolve.deduce.cover.facts import deductions_of
from trisolve.deduce.ladder import climb
from trisolve.engine.cover.matrix import Matrix
from trisolve.plugin import Cover, Linear, Move, Placement, find_piece, polyiamonds, preset

SORTS = {
    "lettered": (lambda seed: random_tiling(seed, 4 + seed % 3, letters=seed % 4), 16),
    "loose": (loose_tiling, 18),
    "ruled": (ruled_tiling, 8),
    "tiles": (random_tiles, 18),
    "sums": (sums, 6),
    "shading": (shading, 12),
    "raw": (lambda seed: sums(seed, side=2, raw=True), 2),
}
GUESSES = levels.TRIAL, levels.FREE_CHOICE


def deductions(problem):
    return cover.deductions(problem, Deadline())


@cache
def cases(sort):
    make, count = SORTS[sort]
    return [(problem, all_solutions(problem), deductions(problem)) for problem in map(make, range(count))]


def holds(fact, solution, problem):
    """Whether a fact is true of a solution, by the meaning that `Fact` gives it."""
    at = {cell: move for move in solution for cell in move.cells}
    owners = [at.get(cell) for cell in fact.cells]
    if fact.type == "bond":
        return owners[0] is not None and owners[0] == owners[1]
    if fact.type == "wall":
        return owners[0] != owners[1]
    if fact.type == "bare":
        return owners == [None]
    if fact.type in ("move", "excluded"):
        return (fact.move in solution) == (fact.type == "move")
    placed = {p.move: p for p in problem.placements if p.move in solution}
    if fact.type == "piece":
        return all(move and (placed[move].uses,) == fact.values for move in owners)
    if fact.point:
        return str(dict(mark for p in placed.values() for mark in p.marks)[fact.point]) in fact.values
    return all(move.piece in fact.values for move in owners)


@pytest.mark.parametrize("sort", SORTS)
def test_every_step_holds_in_every_solution(sort):
    for problem, solutions, _ in cases(sort):
        compiled = Compiled(Matrix(problem))
        for step in deductions_of(compiled, climb(compiled.notes(), what_ifs=99)):
            assert step.facts
            assert all(holds(fact, solution, problem) for fact in step.facts for solution in solutions)


@pytest.mark.parametrize("sort", SORTS)
def test_the_steps_reach_a_solution_and_lose_one_only_by_a_free_choice(sort):
    for problem, solutions, steps in cases(sort):
        for step in steps:
            kept = [s for s in solutions if all(holds(fact, s, problem) for fact in step.facts)]
            assert (kept == solutions) == (step.technique != levels.FREE_CHOICE)
            solutions = kept
        assert [{fact.move for step in steps for fact in step.facts if fact.type == "move"}] == solutions


def fits_the_page(placement, facts, problem):
    """Whether the printed clues and the pencil marks leave a placement possible."""
    move, uses, marks = placement
    made = {fact.move for fact in facts if fact.type == "move"}
    placed = [p for p in problem.placements if p.move in made]
    left = problem.stock.get(uses, 99) - sum(p.uses == uses for p in placed)
    values = dict(mark for p in placed for mark in p.marks)
    taken = {cell for fact in facts if fact.type in ("move", "bare") for cell in fact.cells}
    letters = [*problem.letters.items()]
    letters += [(cell, fact.values[0]) for fact in facts if fact.type == "piece" for cell in fact.cells]
    if left < 1 or taken.intersection(move.cells) or any(values.get(p, v) != v for p, v in marks):
        return False
    for cell, piece in letters:
        if (cell in move.cells and piece != uses) or (
            piece == uses and left == 1 and cell not in {*move.cells, *taken}
        ):
            return False
    return not any(contradicts(placement, fact) for fact in facts)


def contradicts(placement, fact):
    move, _, marks = placement
    covered = len(set(fact.cells).intersection(move.cells))
    if fact.type == "candidates" and fact.point:
        return any(point == fact.point and str(value) not in fact.values for point, value in marks)
    if fact.type == "candidates":
        return covered and move.piece not in fact.values
    return (fact.type, covered) in (("bond", 1), ("wall", 2)) or (fact.type, fact.move) == ("excluded", move)


@pytest.mark.parametrize("sort", ["lettered", "loose", "tiles", "sums"])
def test_the_ways_that_a_step_lists_are_all_that_the_page_leaves(sort):
    checked = 0
    for problem, _, steps in cases(sort):
        facts = []
        for step in steps:
            if step.cells and step.technique in ("one way", "all agree", "dead end", "what if"):
                here = (p for p in problem.placements if step.cells[0] in p.move.cells)
                left = {p.move for p in here if fits_the_page(p, facts, problem)}
                assert left == {way.move for way in step.ways if way.move}
                assert len(step.ways) == step.cases
                checked += 1
            facts += step.facts
    assert checked


def test_the_samples_use_every_technique():
    used = Counter(step.technique for sort in SORTS for *_, steps in cases(sort) for step in steps)
    assert set(used) == {technique.name for technique in cover.techniques()}


@pytest.mark.parametrize("sort", SORTS)
def test_a_reason_is_two_short_sentences_that_work_on_paper(sort):
    for step in (step for *_, steps in cases(sort) for step in steps):
        assert step.cases <= 4 or step.technique in GUESSES
        assert len(step.ways) <= 4
        assert isinstance(step.reason, Message) and isinstance(step.look, Message)
        assert len(step.reason) <= 320 and step.reason.count(".") in (1, 2)
        assert "too long" not in step.reason
        assert not re.search(r"\[\d+, \d+\]", step.reason + step.look)


@pytest.mark.parametrize("name", ["hex-spares", "tiling-seven", "tiling-rhombus"])
def test_the_examples_need_no_more_than_four_ways_and_no_guess(name):
    steps = deductions(example(name))
    assert max(step.cases for step in steps) <= 4
    assert not {step.technique for step in steps} & {*GUESSES, levels.WHAT_IF}


def test_needless_steps_are_dropped():
    compiled = Compiled(Matrix(example("hex-spares")))
    assert len(deductions(example("hex-spares"))) < len(climb(compiled.notes()))


def test_a_tile_has_one_name_as_in_the_tray():
    problem = example("hex-spares")
    texts = [step.reason for step in [*deductions(problem), *cover.explain(problem, Deadline())]]
    named = {name for text in texts for name in re.findall(r"\d-\d-\d", text)}
    assert named and named <= set(problem.stock)


def test_where_to_look_names_no_tile_for_a_cell():
    for step in deductions(example("hex-spares")):
        assert re.fullmatch(r"Look at cell \d of row \d( \(at circles? [a-z, ]+\))?\.", step.look)


def test_symmetry_is_a_free_choice():
    first = deductions(tiling(preset("hexagon:1"), [*polyiamonds(1), find_piece("C5")]))[0]
    assert first.technique == levels.FREE_CHOICE
    assert "By symmetry" in first.reason


def test_two_clues_are_compared():
    cells = [(0, col) for col in range(5)]
    options = [Placement(Move(name, (cell,))) for cell in cells for name in ("mine", "safe")]

    def count(first, last, total):
        weights = {Move("mine", (cell,)): 1 for cell in cells[first : last + 1]}
        return Linear(weights, total, total, f"the {total} over {first + 1} to {last + 1}")

    problem = Cover(cells, options, linear=[count(0, 2, 1), count(1, 3, 2), count(2, 4, 2)])
    assert deductions(problem)[0].technique == levels.TWO_CLUES
    assert deductions(replace(problem, linear=problem.linear[:2]))[0].reason.endswith(
        "Their difference shows that cell 1 of row 1 must be safe and cell 4 of row 1 must be mine."
    )


def test_names_of_any_length_leave_a_reason_short():
    problem = random_tiling(1, 4, letters=2)
    problem = replace(problem, names=dict.fromkeys(problem.stock, "x" * 400))
    assert all(
        len(step.reason) <= 320 for step in [*deductions(problem), *cover.explain(problem, Deadline())]
    )
