import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trisolve
from paths import ZEN_EXAMPLES
from positions import turned
from trisolve import Move, Puzzle
from trisolve.api.generating import Order
from trisolve.engine.clearing import certify
from trisolve.plugin import SYMMETRIES, Card, Rng, placements, polyiamonds, preset
from trisolve_tripuzzle import Zen, ZenMosaic
from trisolve_tripuzzle.rules import Position, place

EXPECTED = json.loads((ZEN_EXAMPLES / "expected.json").read_text(encoding="utf-8"))
ENGINES = ("search", "cpsat")
seeds = st.integers(0, 10**6)


def example(name, head=""):
    return trisolve.loads(head + (ZEN_EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))


def random_puzzle(seed, scoring=False):
    """Tiny enough for brute force. Some have many solutions, and some none."""
    rng = Rng(seed)
    cells = sorted(preset(rng.choice(["triangle:3", "parallelogram:2x3", "parallelogram:3x2"])))
    while True:
        taken = rng.sample(cells, rng.between(3, 6))
        stones = frozenset(taken[: rng.below(3)])
        tiles = {cell: rng.choice(["ruby", "topaz"]) for cell in taken if cell not in stones}
        if not (start := Position(frozenset(cells), stones, tiles)).full_lines():
            break
    sizes = [rng.between(1, 5) for _ in range(rng.between(1, 4))]
    deck = tuple(Card(rng.choice(polyiamonds(size)), rng.choice(["ruby", "topaz"])) for size in sizes)
    target = 50 * rng.between(4, 40) if scoring else None
    return Puzzle(ZenMosaic(), Zen(start, deck, target, rng.chance(0.7)))


def brute_force(zen):
    """Each solution's sets of cells, and whether it can reach the target, by the plain rules alone."""
    found = {}

    def play(position, score, moves):
        reached = bool(zen.target) and score >= zen.target
        if reached or not position.tiles:
            key = tuple(sorted(move.cells for move in moves))
            found[key] = found.get(key) or reached
            return
        for number in zen.stand({move.card for move in moves}):
            piece, colour = zen.deck[number - 1]
            for cells in placements(piece.cells, position.free, zen.flip):
                outcome = place(position, cells, colour)
                play(outcome.after, score + outcome.points, [*moves, Move(piece.name, cells, number)])

    play(zen.start, 0, [])
    return found


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", EXPECTED)
def test_examples(name, engine):
    puzzle, expected = example(name), EXPECTED[name]
    count = trisolve.count(puzzle, engine=engine)
    assert (count.solutions, count.distinct, count.complete) == (*[expected["solutions"]] * 2, True)
    solution = trisolve.solve(puzzle, engine=engine)
    assert solution.status == ("solved" if expected["solutions"] else "unsolvable")
    assert trisolve.check(puzzle, solution).won == bool(expected["solutions"])
    if expected["solutions"]:
        assert trisolve.check(puzzle, expected["moves"]) == trisolve.Verdict(True, score=expected["score"])


@settings(max_examples=120)
@given(seeds, st.booleans())
def test_both_engines_and_the_checker_agree_with_brute_force(seed, scoring):
    puzzle = random_puzzle(seed, scoring)
    truth = brute_force(puzzle.data)
    for engine in ENGINES:
        assert trisolve.count(puzzle, engine=engine).solutions == len(truth)
        solution = trisolve.solve(puzzle, engine=engine)
        verdict = trisolve.check(puzzle, solution)
        assert (solution.status == "solved") == verdict.won == bool(truth)
        if scoring and truth:
            assert (verdict.score >= puzzle.data.target) == any(truth.values())
    assert trisolve.grade(puzzle).solutions == ("none", "one", "many")[min(2, len(truth))]


def test_the_random_positions_cover_every_outcome():
    counts = {min(2, len(brute_force(random_puzzle(seed).data))) for seed in range(40)}
    assert counts == {0, 1, 2}


@given(seeds, st.booleans(), st.sampled_from(SYMMETRIES))
def test_turning_a_puzzle_changes_no_count_grade_or_fingerprint(seed, scoring, symmetry):
    puzzle = random_puzzle(seed, scoring)
    other = turned(puzzle, symmetry)
    for question in (trisolve.count, trisolve.grade, trisolve.fingerprint):
        assert question(other) == question(puzzle)
    assert trisolve.count(other, engine="cpsat") == trisolve.count(puzzle)


@settings(max_examples=15)
@given(seeds)
def test_the_engines_list_the_same_solutions_on_real_boards(seed):
    order, rng = Order.of("zen", "medium", "hexagon:2", {"clues": False}), Rng(seed)
    while (zen := ZenMosaic().propose(order.request, rng)) is None:
        pass
    puzzle = Puzzle(ZenMosaic(), replace(zen, deck=zen.deck[:3]))
    listed = [
        sorted(sorted(move.cells for move in moves) for moves in trisolve.solutions(puzzle, engine=engine))
        for engine in ENGINES
    ]
    assert listed[0] == listed[1]


@pytest.mark.parametrize("engine", ENGINES)
def test_solve_settles_for_an_empty_board_only_when_the_target_is_out_of_reach(engine):
    within, beyond = (example("stones", f'goal = "score"\ntarget = {n}\n') for n in (1500, 9000))
    assert trisolve.check(within, trisolve.solve(within, engine=engine)).score >= 1500
    verdict = trisolve.check(beyond, trisolve.solve(beyond, engine=engine))
    assert verdict.won
    assert verdict.score < 9000


def test_pitfall_a_puzzle_with_two_solutions_is_not_certified():
    for name, unique in (("stones", True), ("two-solutions", False)):
        puzzle = example(name)
        moves = trisolve.solve(puzzle).moves
        assert certify(puzzle.problem, moves) is unique
        assert not certify(puzzle.problem, moves[:-1])


@pytest.mark.parametrize("engine", ENGINES)
def test_pitfall_a_time_out_is_never_a_no(cli, engine):
    limit = (ZEN_EXAMPLES / "six-cards.toml", "--engine", engine, "--time-limit", 0, "--json")
    solved, counted = cli("solve", *limit), cli("count", *limit)
    assert (solved.code, solved.json["status"]) == (3, "unknown")
    assert (counted.code, counted.json["complete"]) == (3, False)


def test_a_board_in_two_parts_is_solved():
    board = "\n.S.\n...\n\n\n...\n.R.\n"
    puzzle = trisolve.loads(f'format = 1\nkind = "zen"\ndeck = ["D2", "D2"]\nboard = """{board}"""')
    assert trisolve.count(puzzle).solutions == len(brute_force(puzzle.data)) > 0
