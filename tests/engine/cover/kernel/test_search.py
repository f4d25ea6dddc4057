"""Each of the kernel's paths against an independent count, and the guards on its memory."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from engine.cover.covers import tiling
from trisolve.base.errors import GaveUp
from trisolve.base.rng import Rng
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel import runs
from trisolve.engine.cover.kernel.driver import Driver
from trisolve.engine.cover.kernel.layout import Layout
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Subtotal
from trisolve.geometry.boards import preset
from trisolve.geometry.shapes import polyiamonds
from trisolve.model.cover import Cover, Linear, Placement
from trisolve.model.moves import Move

# The kernel changes path at 256, 1,024 and 4,096 options, and looks ahead in up to four blocks at a time.
SIZES = (255, 256, 700, 1_023, 1_024, 1_500, 2_700, 4_095, 4_096)
PIECES = "aabbcdef"


@cache
def random_cover(size):
    """Exactly `size` options, each within a short stretch of one row. A few covers are planted."""
    rng, length = Rng("paths", size), 12 + size // 60
    reach = 9 if size < 1_000 else 12 if size < 2_000 else 14
    areas = set()
    for _ in range(5 if size < 2_000 else 3):
        cuts = [0]
        while cuts[-1] < length:
            cuts.append(min(length, cuts[-1] + rng.between(3, 7)))
        areas |= {tuple(range(*cut)) for cut in pairwise(cuts)}
    while len(areas) < size:
        start = rng.below(length)
        cells = rng.sample(range(start + 1, start + reach), rng.between(reach // 2 - 1, reach - 3))
        if max(cells) < length:
            areas.add((start, *sorted(cells)))
    options = [
        Placement(Move("", tuple((0, col) for col in area)), rng.choice(PIECES)) for area in sorted(areas)
    ]
    stock = dict.fromkeys(PIECES, length) | {"a": 1, "b": 2}
    return Cover([(0, col) for col in range(length)], options, stock)


@cache
def covers_of(size):
    """Every exact cover of the cells, as numbers of options, whatever the stock."""
    problem, starting = random_cover(size), {}
    for number, option in enumerate(problem.placements):
        area = sum(1 << col for _, col in option.move.cells)
        starting.setdefault(area & -area, []).append((number, area))

    @cache
    def finish(free):
        fits = [(number, area) for number, area in starting.get(free & -free, ()) if area & free == area]
        return [(number, *rest) for number, area in fits for rest in finish(free - area)] if free else [()]

    return finish(2 ** len(problem.cells) - 1)


def with_rule(problem, rule):
    rng = Rng("rules", len(problem.placements))
    if rule == "marks":
        marked = [
            p._replace(marks=((p.move.cells[0][1] // 8, rng.below(8) == 0),)) for p in problem.placements
        ]
        return replace(problem, placements=marked)
    if rule == "sums":
        moves, middle = [placement.move for placement in problem.placements], len(problem.cells) // 7
        rising = Linear({move: rng.between(0, 2) for move in moves}, middle, middle + 2)
        mixed = Linear({move: rng.between(-2, 2) for move in moves}, -2, 2)
        return replace(problem, linear=[rising, mixed])
    return replace(problem, least={"a": 1, "c": 1}) if rule == "least" else problem


def obeys(problem, numbers):
    chosen = [problem.placements[number] for number in numbers]
    used, marks = Counter(p.uses for p in chosen), {mark for p in chosen for mark in p.marks}
    return (
        Counter(problem.least) <= used <= Counter(problem.stock)
        and len(marks) == len(dict(marks))
        and all(rule.low <= sum(rule.weights[p.move] for p in chosen) <= rule.high for rule in problem.linear)
    )


@pytest.mark.parametrize("rule", ["stock", "least", "marks", "sums"])
@pytest.mark.parametrize("size", SIZES)
def test_each_path_agrees_with_an_independent_count(size, rule):
    problem = with_rule(random_cover(size), rule)
    expected = sum(obeys(problem, numbers) for numbers in covers_of(size))
    assert 0 < expected < len(covers_of(size))
    matrix, subtotal = Matrix(problem), Subtotal()
    assert len(matrix.placements) == size
    list(runs.count(Folding(matrix), subtotal, 1 + size % 2))
    assert subtotal.solutions == expected
    assert obeys(problem, runs.first(matrix))


@pytest.mark.parametrize("fits_the_first_frame", [False, True])
def test_the_kernel_stops_rather_than_write_past_its_arena(fits_the_first_frame):
    layout = Layout(Matrix(random_cover(1_500)))
    driver = Driver(layout, None, None)
    driver.advance(0)
    size = driver["live"] + 70 * driver["width"] if fits_the_first_frame else 100
    driver = Driver(layout, None, None, arena_size=size)
    with pytest.raises(GaveUp, match="ran out of room"):
        driver.advance(1_000)
    assert not any(driver._fields["arena"][size:])


def test_a_write_past_a_table_is_noticed():
    driver = Driver(Layout(Matrix(random_cover(255))), None, None)
    driver._state["chosen"][-1] = 0
    with pytest.raises(RuntimeError, match="past its table chosen"):
        driver.advance()


def test_dives_tile_a_strip_with_the_octiamonds():
    cells = preset("parallelogram:6x44")
    matrix = Matrix(tiling(cells, {piece.name: 1 for piece in polyiamonds(8)}))
    moves = matrix.moves(runs.first(matrix))
    assert len({move.piece for move in moves}) == 66
    assert sorted(cell for move in moves for cell in move.cells) == sorted(cells)
