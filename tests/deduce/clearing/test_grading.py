from dataclasses import replace
from functools import cache
from itertools import permutations, product
from pathlib import Path

import pytest

import trisolve
from paths import ZEN_EXAMPLES
from positions import turned
from trisolve import LEVELS
from trisolve.api import candidates as generate
from trisolve.deduce import reasoner_of
from trisolve.deduce.clearing import grading
from trisolve.plugin import Symmetry
from trisolve_tripuzzle.zen.rules import replay

GOALS = ("clear", "score")


@cache
def made(level, goal="clear", seed=2):
    """A puzzle without clues, which is graded by trial."""
    return trisolve.generate("zen", level, seed=seed, options={"goal": goal, "clues": False})


@pytest.mark.parametrize(("level", "goal"), [*product(LEVELS[:4], GOALS), ("expert", "score")])
def test_a_generated_puzzle_keeps_its_promises(level, goal):
    puzzle = replace(made(level, goal), generated={})
    grade, solution = trisolve.grade(puzzle), trisolve.solve(puzzle)
    assert (grade.difficulty, int(grade.rating)) == (level, LEVELS.index(level) + 1)
    assert trisolve.grade(turned(puzzle, Symmetry(2, True))) == grade
    assert bool(puzzle.data.start.stones) == (level not in ("kids", "easy"))
    if goal == "score":
        assert trisolve.check(puzzle, solution).score >= puzzle.data.target == 3000
    else:
        assert grade.unique
        assert len(solution.moves) == len(puzzle.data.deck)


def test_hard_shows_off_the_rules():
    puzzle = made("hard")
    assert len(puzzle.data.deck) >= 4

    def shows_off(moves):
        turns, _ = replay(puzzle.data, moves)
        freed = [
            {c for turn in turns[:n] for line in turn.outcome.lines for c in line.cells} for n in range(6)
        ]
        reuses = any(freed[n] & set(move.cells) for n, move in enumerate(moves))
        return trisolve.check(puzzle, moves).won and reuses and any(len(t.outcome.lines) > 1 for t in turns)

    assert any(map(shows_off, permutations(trisolve.solve(puzzle).moves)))


def test_pitfall_the_number_of_cards_does_not_set_the_level():
    puzzles = [made(level, seed=seed) for level in ("easy", "medium") for seed in range(4)]
    levels = {trisolve.grade(puzzle).difficulty for puzzle in puzzles if len(puzzle.data.deck) == 3}
    assert levels == {"easy", "medium"}


def test_pitfall_a_level_out_of_reach_ends_with_advice(cli, monkeypatch):
    monkeypatch.setattr(generate, "EFFORT", 1_000)
    ran = cli("generate", "zen", "--difficulty", "expert", "--board", "triangle:2", "--count", 2)
    assert ran.code == 3
    assert "try another board" in ran.err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("level", LEVELS[:4])
def test_following_hints_wins(level, goal):
    puzzle, moves = made(level, goal), []
    while move := trisolve.hint(puzzle, moves).move:
        moves.append(move)
    assert trisolve.check(puzzle, moves).won
    assert moves == [step.move for step in trisolve.explain(puzzle)]


def test_the_first_mistake_is_found_behind_later_moves():
    puzzle = trisolve.load(ZEN_EXAMPLES / "stones.toml")
    legal = reasoner_of(puzzle.problem).legal_moves
    right = trisolve.solve(puzzle).moves
    for good in range(2):
        moves = right[:good]
        moves += (next(m for m in legal(puzzle.problem, moves) if m not in right),)
        moves += tuple(legal(puzzle.problem, moves)[:1])
        assert trisolve.hint(puzzle, moves).mistake == good + 1
    assert trisolve.hint(puzzle, [right[0], right[0]]).mistake == 2


def test_typed_puzzles_with_many_solutions_or_none_are_told_so():
    many, none = (trisolve.grade(ZEN_EXAMPLES / f"{name}.toml") for name in ("two-solutions", "unsolvable"))
    assert (many.unique, "more than one" in many.why) == (False, True)
    assert (none.difficulty, none.unique, "no solution" in none.why) == (None, False, True)
    with pytest.raises(trisolve.Unsolvable):
        trisolve.hint(ZEN_EXAMPLES / "unsolvable.toml")


def test_a_loose_puzzle_is_not_called_expert_for_its_size(monkeypatch):
    monkeypatch.setattr(grading, "TRIAL_BUDGET", 30)
    deck, board = ["T1", "D2", "I3"] * 10, "\n .....\n..S....\n.......\n .....\n"
    grade = trisolve.grade(trisolve.loads(f'format = 1\nkind = "zen"\ndeck = {deck}\nboard = """{board}"""'))
    assert (grade.difficulty in ("kids", "easy"), grade.solutions) == (True, "many")


def test_pitfall_a_recoloured_and_mirrored_puzzle_is_a_repeat():
    puzzle = made("medium")
    start = replace(puzzle.data.start, tiles=dict.fromkeys(puzzle.data.start.tiles, "ruby"))
    other = turned(replace(puzzle, data=replace(puzzle.data, start=start)), Symmetry(1, True))
    assert (
        trisolve.fingerprint(other)
        == trisolve.fingerprint(puzzle)
        != trisolve.fingerprint(made("medium", seed=1))
    )


def test_a_score_puzzle_on_the_large_hexagon_is_dealt_a_longer_deck():
    small, large = (
        trisolve.generate("zen", "kids", seed=1, board=board, options={"goal": "score"})
        for board in ("side-a", "side-b-hex")
    )
    assert len(large.data.deck) > len(small.data.deck)
    assert trisolve.check(large, trisolve.solve(large)).score >= 3000
