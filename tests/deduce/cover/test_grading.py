import runpy
from dataclasses import replace
from itertools import pairwise

import pytest

import trisolve
from deduce.cover.graded_covers import disguised, example, hex_cover, random_tiling, sums, tiling
from paths import ROOT
from trisolve.api.candidates import make
from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget, OutOfWork
from trisolve.deduce import cover, levels
from trisolve.deduce.cover import grading
from trisolve.deduce.cover.compiled import canonical
from trisolve.engine import cover as engine
from trisolve.plugin import (
    LEVELS,
    SYMMETRIES,
    Cover,
    GaveUp,
    Linear,
    Move,
    Placement,
    Request,
    Rng,
    find_piece,
    polyiamonds,
    preset,
)


def grade(problem):
    return cover.grade(problem, Deadline())


def whole_deck(board, deck="standard"):
    return trisolve.loads(f'format = 1\nkind = "hex"\ndeck = "{deck}"\nboard = """\n{board}"""').problem


def symmetric():
    """One solution, in twelve copies."""
    return tiling(preset("hexagon:1"), [*polyiamonds(1), find_piece("C5")])


SAMPLES = {
    **{f"hex {level}": lambda level=level: hex_cover(level) for level in LEVELS},
    **{f"tiling {seed}": lambda seed=seed: random_tiling(seed, 3 + seed % 4) for seed in range(8)},
    **{f"sums {seed}": lambda seed=seed: sums(seed) for seed in range(4)},
    **{f"lettered {seed}": lambda seed=seed: random_tiling(seed, 6, letters=3) for seed in range(8, 12)},
    "rhombus": lambda: example("tiling-rhombus"),
    "symmetric": symmetric,
    "whole deck": lambda: whole_deck("....\n...", "junior"),
    "diamonds": lambda: tiling(preset("hexagon:2"), polyiamonds(2) * 12),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_pitfall_a_turn_a_mirror_or_new_colours_change_neither_grade_nor_fingerprint(name):
    problem, rng = SAMPLES[name](), Rng(name)
    expected = grade(problem), engine.fingerprint(problem)
    for symmetry in (rng.choice(SYMMETRIES[1:6]), rng.choice(SYMMETRIES[6:])):
        other = disguised(problem, symmetry, rng)
        assert (grade(other), engine.fingerprint(other)) == expected


def test_different_puzzles_have_different_fingerprints():
    problems = [make() for make in SAMPLES.values()] + [sums(seed, raw=True) for seed in (1, 2)]
    easy = hex_cover("easy")
    problems += [replace(easy, placements=easy.placements[:cut]) for cut in (-1, -2)]
    assert len(set(map(engine.fingerprint, problems))) == len(problems)


@pytest.mark.parametrize("name", SAMPLES)
def test_fit_grade_and_count_agree(name):
    problem = SAMPLES[name]()
    result, distinct = grade(problem), engine.count(problem, "auto", Deadline(), 1).distinct
    assert result.solutions == ("one" if distinct == 1 else "many")
    assert int(result.rating) == LEVELS.index(result.difficulty) + 1
    fitting = [level for level in LEVELS if cover.fit(problem, level).distance == 0]
    assert fitting == ([result.difficulty] if distinct == 1 else [])
    assert ("not unique" in result.why) == (distinct > 1)


def test_pitfall_the_hardest_step_sets_the_level_and_size_does_not():
    assert len({grade(random_tiling(seed, 4)).difficulty for seed in range(25)}) >= 3
    long_but_plain = grade(tiling(preset("triangle:8"), polyiamonds(1) * 64))
    assert long_but_plain.difficulty == "easy"
    assert "too many for a small child" in long_but_plain.why


@pytest.mark.parametrize("level", LEVELS)
def test_the_steps_of_a_generated_puzzle_meet_their_row_of_the_table(level):
    problem = hex_cover(level)
    steps = cover.deductions(problem, Deadline())
    widest, wide = max(step.cases for step in steps), sum(step.cases > 1 for step in steps)
    what_ifs = sum(step.technique == levels.WHAT_IF for step in steps)
    rows = {
        "kids": widest == 1,
        "easy": widest == 2 or len(problem.cells) > 10,
        "medium": widest in (3, 4) and wide < 8,
        "hard": widest in (3, 4) and wide >= 8,
        "expert": widest <= 4 and what_ifs <= 3,
    }
    assert rows[level]
    assert bool(what_ifs) == (level == "expert")
    assert "trial" not in grade(problem).why


@pytest.mark.parametrize("name", SAMPLES)
def test_a_puzzle_is_deducible_from_its_own_level_up(name, monkeypatch):
    monkeypatch.setattr(grading, "MOST_TO_TRY", 99)  # a further limit on generated puzzles alone
    problem = SAMPLES[name]()
    result = grade(problem)
    by_pencil = "trial and error" not in result.why
    expected = LEVELS[LEVELS.index(result.difficulty) :] if by_pencil else ()
    assert tuple(level for level in LEVELS if cover.deducible(problem, level, Budget())) == expected
    assert (cover.fit(problem, result.difficulty, trial=False).distance == 0) == by_pencil


def test_digging_is_charged_the_same_whatever_was_asked_before():
    problem, spent = example("tiling-seven"), []
    for earlier in (
        example("tiling-rhombus"),
        replace(problem, letters=dict([*problem.letters.items()][:1])),
    ):
        cover.deducible(earlier, "hard", Budget())
        budget = Budget()
        assert cover.deducible(problem, "hard", budget)
        spent.append(budget.spent)
    assert spent[0] == spent[1] > 0
    with pytest.raises(OutOfWork):
        cover.deducible(problem, "hard", Budget(spent[0] * 0.9))


def test_distance_grows_with_the_gap_in_levels():
    distances = [cover.fit(hex_cover(level), "kids").distance for level in LEVELS]
    assert all(nearer < further for nearer, further in pairwise(distances))
    distances = [cover.fit(hex_cover(level), "expert").distance for level in LEVELS]
    assert all(further > nearer for further, nearer in pairwise(distances))


def test_a_plugin_of_linear_clues_still_reaches_hard():
    kind = runpy.run_path(str(ROOT / "tests/devkit/old_plugins/trisolve_shading.py"))["ShadingKind"]()
    puzzle = make(kind, Request("hard", None, {"shaded": 50}), 1, Deadline())
    result = grade(kind.problem(puzzle))
    assert (result.difficulty, result.unique) == ("hard", True)
    assert "trial and error" in result.why


def test_without_clues_to_dig_any_number_of_what_ifs_is_expert(monkeypatch):
    problem = trisolve.load(ROOT / "puzzles/hex/expert-1.toml").problem
    monkeypatch.setattr(levels, "MOST_WHAT_IFS", 0)
    assert cover.fit(problem, "expert", trial=False).cause == "too hard"
    assert cover.fit(problem, "expert", trial=True).distance == 0


def test_distance_falls_with_the_number_of_solutions():
    problem = sums(1)
    distances = [
        cover.fit(replace(problem, linear=problem.linear[:kept]), "medium").distance for kept in (0, 3, 6, 9)
    ]
    assert distances == sorted(set(distances), reverse=True)


def test_symmetric_copies_are_one_solution_only_when_folded():
    assert grade(symmetric()).solutions == "one"
    assert grade(replace(symmetric(), fold=False)).solutions == "many"


def test_a_puzzle_with_no_solution_has_no_level():
    kids = hex_cover("kids")
    right = engine.solve(kids, "auto", Deadline()).moves[0]
    for problem in (
        replace(kids, linear=[Linear({right: 1}, 0, 0)]),
        tiling(preset("triangle:4"), polyiamonds(2) * 8),
        tiling(preset("hexagon:3"), polyiamonds(5)),
    ):
        result = grade(problem)
        assert (result.difficulty, result.rating, result.solutions) == (None, None, "none")
        assert cover.fit(problem, "easy").distance > 10


def test_raw_constraints_are_honoured():
    for seed in range(3):
        assert grade(sums(seed, raw=True)).solutions == grade(sums(seed)).solutions
    cell = (0, 0)
    red, blue = Move("red", (cell,)), Move("blue", (cell,))
    problem = Cover(
        [cell], [Placement(red), Placement(blue)], constrain=lambda model, x: model.add(x[red] == 0)
    )
    assert cover.fit(problem, "kids")[:2] == (0, (blue,))


def test_a_piece_in_two_parts_may_reach_into_a_pocket():
    cells = [(0, 0), (0, 2), (0, 4), (0, 6)]
    options = [Placement(Move("pair", pair), "pair") for pair in (tuple(cells[:2]), tuple(cells[2:]))]
    assert grade(Cover(cells, options, {"pair": 2})).solutions == "one"


def test_an_empty_board_is_graded():
    assert grade(Cover([], [])).solutions == "one"


def test_pitfall_a_time_out_is_not_a_no():
    with pytest.raises(GaveUp):
        cover.grade(tiling(preset("parallelogram:6x6"), polyiamonds(6)), Deadline(0))


def test_a_hard_classic_is_graded_in_bounded_work():
    result = grade(tiling(preset("parallelogram:4x9"), polyiamonds(6)))
    assert (result.difficulty, result.solutions) == ("expert", "many")


def test_a_hard_tiling_keeps_letters_enough_that_no_step_has_five_pieces_to_try():
    def most(seed):
        cover = canonical(trisolve.generate("tiling", "hard", seed=seed).problem, Deadline(), Budget())
        return max(grading.pieces_to_try(cover, grading.pencil_steps(cover)))

    assert max(map(most, (3, 6))) == 4
