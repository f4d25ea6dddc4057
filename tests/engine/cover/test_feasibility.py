"""Reasons that need no search, and limits that cover the listing of placements."""

from dataclasses import replace
from itertools import count

import pytest

from engine.cover.covers import tiling
from trisolve.base.deadline import Deadline
from trisolve.engine import cover
from trisolve.geometry.boards import preset
from trisolve.model.cover import Cover, LazyPlacements, Placement
from trisolve.model.moves import Move

TRIANGLE = sorted(preset("triangle:2"))


def test_too_small_an_area_is_seen_with_no_placement_listed():
    never = LazyPlacements(lambda: pytest.fail("the placements were listed"))
    problem = Cover(sorted(preset("hexagon:20")), never, {"sphinx": 2}, areas={"sphinx": 6})
    reason = "the pieces have an area of 12 cells, and the board has 2,400 to cover"
    assert cover.solve(problem, "auto", Deadline()).reason == reason
    assert cover.count(problem, "auto", Deadline(), 1).reason == reason


@pytest.mark.parametrize("letters", [{}, {(0, 2): "a"}])
def test_the_time_limit_covers_the_listing(letters):
    endless = LazyPlacements(lambda: (Placement(Move(str(n), ((0, 2),))) for n in count()))
    found = cover.count(Cover(TRIANGLE, endless, {"a": 1}, letters=letters), "auto", Deadline(0), 1)
    assert (found.complete, found.reason) == (False, "the time limit of 0 s ran out")


@pytest.mark.parametrize(
    ("stock", "change", "reason"),
    [
        ({"T1": 4, "I4": 1}, {"least": {"I4": 1}}, "I4 must be used, and fits nowhere"),
        ({"T1": 2, "I3": 1}, {"least": {"T1": 2, "I3": 1}}, "the pieces that must be used do not fit"),
        ({"T1": 1}, {"optional": TRIANGLE[:2]}, "the pieces have an area of 1 cell, and the board has 2"),
    ],
)
def test_the_reason_names_the_cause(stock, change, reason):
    solution = cover.solve(replace(tiling(TRIANGLE, stock), **change), "auto", Deadline())
    assert solution.status == "unsolvable"
    assert solution.reason.startswith(reason)
