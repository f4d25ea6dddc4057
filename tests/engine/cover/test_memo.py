"""The memoised count, against listing.

In `examples`, the lozenge counts are MacMahon's and the sphinx counts are OEIS A279887.
"""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

import pytest

import trisolve
from engine.cover.covers import solved_cases, tiling
from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.base.rng import Rng
from trisolve.engine import cover
from trisolve.engine.cover import counting
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.memo import burnside
from trisolve.engine.cover.progress import Subtotal
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import Symmetry, self_symmetries, shape_of
from trisolve.geometry.shapes import find_piece, placements, polyiamonds
from trisolve.model.cover import Placement
from trisolve.model.moves import Move

EXAMPLES = Path(__file__).with_name("examples")
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))
ANY = 10**20


def memoised(problem, memory=2**30):
    for _ in burnside.count(Folding(Matrix(problem)), subtotal := Subtotal(), memory):
        pass
    return subtotal.solutions, subtotal.distinct


def listed(problem):
    count = cover.count(problem, "search", Deadline(), 1)
    return count.solutions, count.distinct


def lozenges(side):
    return tiling(preset(f"hexagon:{side}"), {"D2": ANY})


def test_it_agrees_with_brute_force():
    for seed, (problem, expected) in enumerate(solved_cases()):
        if not problem.linear and not any(placement.marks for placement in problem.placements):
            assert memoised(problem) == (len(expected), len(set(expected.values()))), seed


def lopsided_cover(seed):
    """Hands and turns of pieces, each with its own range, so that few images of a solution are solutions."""
    rng = Rng("memo", seed)
    cells = preset(rng.choice(("hexagon:2", "hexagon:2", "triangle:5", "parallelogram:3x3")))
    turn, pool = rng.chance(0.6), polyiamonds(*rng.choice(((2, 3, 4), (3, 4, 5))))
    shapes = {find_piece("I3").cells} if turn else {find_piece("D2").cells}
    for piece in rng.sample(pool, 2):
        shapes |= {
            shape_of(piece.cells, Symmetry(rng.below(6), rng.chance(0.5))) for _ in range(2 if turn else 8)
        }
    fits = dict.fromkeys(placements(shape, cells, False, turn) for shape in sorted(shapes))
    stock = {f"piece {number}": rng.choice((1, 2, 3, ANY, ANY)) for number in range(len(fits))}
    cell = rng.choice(sorted(cells))
    return replace(
        tiling(cells, {}),
        placements=[
            Placement(Move(name, on), name) for name, own in zip(stock, fits, strict=True) for on in own
        ],
        stock=stock,
        least={name: 1 for name in stock if rng.chance(0.15)},
        optional={to[cell] for to in self_symmetries(cells)} if rng.chance(0.3) else (),
    )


def test_it_agrees_with_listing_where_the_plain_lemma_fails():
    lopsided = 0
    for seed in range(60):
        problem = lopsided_cover(seed)
        solutions, distinct = memoised(problem)
        if solutions < 200_000:
            assert (solutions, distinct) == listed(problem), seed
            folding = Folding(Matrix(problem))
            lopsided += distinct < solutions and folding.exact < len(folding.images)
    assert lopsided > 15


def test_counts_pass_64_bits_and_match_macmahon():
    boxes = product(range(1, 9), repeat=3)
    count = trisolve.count(EXAMPLES / "lozenges-8.toml")
    assert count.solutions == prod(Fraction(sum(box) - 1, sum(box) - 2) for box in boxes) > 2**64
    assert count.solutions == EXPECTED["lozenges-8"]["solutions"]
    assert memoised(lozenges(4)) == listed(lozenges(4))


@pytest.mark.parametrize("name", ["lozenges-3", "sphinx-7", "three-cells-bare", "no-turning"])
def test_known_counts(name):
    count = trisolve.count(EXAMPLES / f"{name}.toml").to_json()
    assert EXPECTED[name].items() | {("complete", True)} <= count.items()


def test_under_any_cap_the_count_is_right_or_refused():
    problem, outcomes = tiling(preset("hexagon:4"), {"I3": ANY}), set()
    for memory in (10**3, 10**4, 10**5, 10**6):
        try:
            outcomes.add(memoised(problem, memory))
        except GaveUp:
            outcomes.add(None)
    assert outcomes == {None, memoised(problem)}


def test_past_the_cap_a_small_count_is_listed_and_a_vast_one_is_unknown(monkeypatch):
    monkeypatch.setattr(counting, "_is_turn_of", lambda memo, listing: listing.seconds > 0)
    monkeypatch.setattr(counting._Enumeration, "forecast", lambda listing: 0)
    assert cover.count(lozenges(4), "auto", Deadline(), 1, memory=1).solutions == 232_848
    monkeypatch.setattr(counting, "ENDLESS", -1)
    count = cover.count(lozenges(9), "auto", Deadline(), 1, memory=2**20)
    assert (count.complete, count.reason) == (False, "the memory limit of 1 MB ran out")


class Interrupting(Deadline):
    """Raises at the tenth pause of a memoised count."""

    def __init__(self, error):
        super().__init__()
        self.error, self.pauses = error, 0

    def tick(self, text="", done=None):
        self.pauses += text == "Counting"
        if self.pauses == 10:
            raise self.error


def test_a_time_limit_gives_lower_bounds_and_ctrl_c_gets_through():
    count = cover.count(lozenges(12), "auto", Interrupting(GaveUp("time is up")), 1)
    assert (count.complete, count.reason) == (False, "time is up")
    assert count.distinct <= count.solutions
    with pytest.raises(KeyboardInterrupt):
        cover.count(lozenges(12), "auto", Interrupting(KeyboardInterrupt()), 2)
