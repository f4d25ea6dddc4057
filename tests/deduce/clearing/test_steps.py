from dataclasses import replace
from functools import cache
from itertools import permutations, product

import pytest

import trisolve
from paths import ROOT, ZEN_EXAMPLES
from positions import turned
from trisolve.api.solving import deductions
from trisolve.base.deadline import Deadline
from trisolve.base.messages import Message
from trisolve.deduce.clearing import techniques
from trisolve.deduce.clearing.pencil import pencil_solution
from trisolve.deduce.levels import LONGEST_REASON, TRIAL
from trisolve.engine.clearing.deal import Deal
from trisolve.plugin import SYMMETRIES, Card, Move, Rng, placements, polyiamonds, preset
from trisolve_tripuzzle import Zen, ZenMosaic
from trisolve_tripuzzle.rules import Position
from trisolve_tripuzzle.zen.building import Builder
from trisolve_tripuzzle.zen.recipes import WITHOUT_CLUES
from trisolve_tripuzzle.zen.rules import replay

CLUED = ZEN_EXAMPLES.with_name("clued")
MOST_WAYS = {"three": 1, "four": 3, "five": 3, "six": 3, "nine": 4}
CLEARS_TWICE = """format = 1
kind = "zen"
deck = ["I4", "C5", "D2"]
clears = [1, 2, 2]
board = '''
    #
   1..
  2....
 33333.3
....S3...
'''"""


@cache
def example(name):
    return trisolve.load(CLUED / f"zen-{name}-cards.toml")


def typed(rng):
    """A small puzzle with no regard for taste: twin cards, lines that clear twice, cells used three times."""
    while True:
        board = Position(frozenset(preset(rng.choice(("hexagon:2", "triangle:4", "triangle:5")))))
        board = replace(board, stones=frozenset(rng.sample(sorted(board.cells), rng.below(3))))
        pieces = [rng.choice(polyiamonds(2, 3, 4, 5)) for _ in range(rng.between(3, 5))]
        counts = [*(rng.choice((0, 1, 1, 2)) for _ in pieces[1:]), rng.between(1, 2)]
        builder = Builder(board, board.lines, True)
        if build := builder.build(pieces, counts, WITHOUT_CLUES["easy"], rng):
            break
    moves = {cell: n for n, taken in enumerate(build.leaving(), 1) for cell in builder.cells_of(taken)}
    start = replace(board, tiles=dict.fromkeys(moves, "sapphire"))
    numbers = {cell: move for cell, move in moves.items() if rng.chance(0.7)}
    deck = tuple(Card(move.piece, "ruby") for move in build.moves)
    return trisolve.Puzzle(ZenMosaic(), Zen(start, deck, clears=tuple(counts), numbers=numbers))


@cache
def solved(seed):
    """A typed puzzle with its pencil solution. One in five need only have a first step."""
    rng = Rng("typed", seed)
    while True:
        puzzle = typed(rng) if seed else trisolve.loads(CLEARS_TWICE)
        solution = pencil_solution(Deal(puzzle.problem), Deadline())
        if solution.filled or (solution.lines and seed % 5 == 0):
            return puzzle, solution


def winning_orders(zen, moves=()):
    """Every one, by the plain rules and with no solver."""
    turns, _ = replay(zen, moves)
    position = turns[-1].outcome.after if turns else zen.start
    if not position.tiles:
        yield turns
    for card in zen.stand([move.card for move in moves]):
        piece, wanted = zen.deck[card - 1].piece, zen.clears[len(moves)]
        gaps = [position.free.intersection(line.cells) for line in position.lines]
        for cells in placements(piece.cells, position.free):
            longer = (*moves, Move(piece.name, cells, card))
            if sum(gap.issubset(cells) for gap in gaps) == wanted and replay(zen, longer)[1] is None:
                yield from winning_orders(zen, longer)


def holds(fact, zen, turns):
    cleared = {(n, line.cells) for n, turn in enumerate(turns, 1) for line in turn.outcome.lines}
    if fact.type in ("line", "no line"):
        return all(((int(n), fact.cells) in cleared) == (fact.type == "line") for n in fact.values)
    times = fact.filling or [0] * len(fact.cells)
    moves = {
        [n for n, turn in enumerate(turns, 1) if cell in turn.move.cells][time]
        for cell, time in zip(fact.cells, times, strict=True)
    }
    if fact.type in ("bond", "wall"):
        return len(moves) == (1 if fact.type == "bond" else 2)
    if fact.type == "when":
        return {str(n) for n in moves} <= set(fact.values)
    is_card = all(turns[n - 1].card.piece == zen.deck[int(fact.values[0]) - 1].piece for n in moves)
    if fact.type == "piece":
        return is_card
    is_made = is_card and len(moves) == 1 and turns[min(moves) - 1].move.cells == fact.move.cells
    return is_made == (fact.type == "move")


@pytest.mark.parametrize("batch", range(3))
def test_every_step_holds_in_every_winning_order(batch):
    for puzzle, solution in map(solved, range(15 * batch, 15 * batch + 15)):
        orders, steps = list(winning_orders(puzzle.data)), deductions(puzzle)
        certain = [step for step in steps if step.technique != TRIAL]
        assert all(holds(f, puzzle.data, turns) for step in certain for f in step.facts for turns in orders)
        assert all(step.cases <= 4 and step.facts for step in certain)
        assert all(len(step.reason) <= LONGEST_REASON for step in steps)
        solutions = {tuple(sorted(turn.move.cells for turn in turns)) for turns in orders}
        assert trisolve.grade(puzzle).unique == (len(solutions) == 1)
        assert (certain == steps) == (solution.filled is not None)


def test_the_typed_puzzles_have_the_awkward_cases():
    covers = [solution.filled.cover for _, solution in map(solved, range(45)) if solution.filled]
    lines = [[line for lines in cover.lines for line in lines] for cover in covers]
    assert any(len(set(its)) < len(its) for its in lines)
    assert any(filling.time == 2 for cover in covers for filling in cover.fillings)
    assert any(len(stock.cards) > 1 for cover in covers for stock in cover.stocks)


@pytest.mark.parametrize("name", MOST_WAYS)
def test_the_examples_are_finished_in_small_steps(name):
    puzzle = example(name)
    steps = deductions(puzzle)
    assert max(step.cases for step in steps) <= MOST_WAYS[name]
    assert {step.technique for step in steps} <= {technique.name for technique in techniques()} - {TRIAL}
    for step in steps:
        assert (type(step.reason), type(step.look)) == (Message, Message)
        assert len(step.reason) <= LONGEST_REASON
        assert step.reason.count(". ") <= 1
        assert len(step.ways) == (step.cases if step.cases > 1 else 0)
    moves = [fact.move for fact in steps[-1].facts if fact.type == "move"]
    assert trisolve.check(puzzle, moves).won


@pytest.mark.parametrize(
    "path",
    [*sorted(CLUED.iterdir()), *sorted(ROOT.glob("puzzles/zen/[he][ax]*.toml"))],
    ids=lambda path: path.stem,
)
def test_wide_steps_hold_in_every_order_of_the_one_solution(path):
    puzzle = trisolve.load(path)
    (moves,) = trisolve.solutions(puzzle)
    stands = [permutations(moves[first : first + 3]) for first in range(0, len(moves), 3)]
    games = [replay(puzzle.data, sum(order, ())) for order in product(*stands)]
    wins = [turns for turns, objection in games if objection is None and not turns[-1].outcome.after.tiles]
    assert wins
    assert all(holds(f, puzzle.data, turns) for s in deductions(puzzle) for f in s.facts for turns in wins)


@pytest.mark.parametrize("name", MOST_WAYS)
def test_a_turned_puzzle_keeps_its_grade(name):
    grades = {trisolve.grade(turned(example(name), symmetry)) for symmetry in SYMMETRIES[::5]}
    assert len(grades) == 1


def test_a_reason_names_the_clues_that_it_needs():
    first, second, *_ = deductions(example("six"))
    assert first.reason == (
        "The 1 in row 6 can leave only with row 6, which therefore clears at move 1. "
        "Line K holds a tile that stays until move 2; line F holds a tile that stays until move 3."
    )
    assert [(way.label, way.crossed) for way in second.ways] == [
        ("line A, move 2", False),
        ("row 2, move 2", True),
        ("line K, move 2", True),
    ]


def test_hints_follow_the_players_own_order():
    puzzle = example("nine")
    first, second, third, *_ = (hint.move for hint in trisolve.explain(puzzle))
    moves = [third, first]
    assert trisolve.hint(puzzle, moves).move == second
    while move := trisolve.hint(puzzle, moves).move:
        moves.append(move)
    assert trisolve.check(puzzle, moves).won


def test_without_clues_it_takes_trial_and_says_so():
    puzzle = trisolve.load(ZEN_EXAMPLES / "stones.toml")
    steps = deductions(puzzle)
    assert {step.technique for step in steps} == {TRIAL}
    assert trisolve.check(puzzle, [step.facts[0].move for step in steps]).won
    assert "trial and error" in trisolve.grade(puzzle).why
    assert "trial" not in trisolve.grade(example("six")).why
