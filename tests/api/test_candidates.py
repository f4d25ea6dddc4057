"""The host's search for one puzzle."""

import pytest

import trisolve
from trisolve.api import candidates
from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce import reasoner_of
from trisolve.plugin import GaveUp, Request, preset
from trisolve_tiling import PolyiamondTiling

OPTIONS = {"pieces": "", "flip": True, "clues": True}


class Tiny(PolyiamondTiling):
    """Whatever the level, it proposes a few small pieces."""

    keeps_clues = True

    def propose(self, request, rng):
        return super().propose(Request("kids", preset("hexagon:1"), OPTIONS), rng)


def made(kind, level, seed=1):
    return candidates.make(kind, Request(level, None, OPTIONS), seed, Deadline())


@pytest.mark.parametrize("seed", range(3))
def test_every_clue_that_is_left_is_needed(seed):
    kind = PolyiamondTiling()
    puzzle = made(kind, "easy", seed)
    assert puzzle.letters
    for letter in puzzle.letters:
        barer = kind.problem(kind.without_clues(puzzle, [letter]))
        assert not reasoner_of(barer).deducible(barer, "easy", Budget())


def test_a_hopeless_request_ends_early_and_counts_the_causes():
    message = r"among 150 candidates \(too easy: 150\); try other options, --set clues=false"
    with pytest.raises(GaveUp, match=message):
        made(Tiny(), "expert")


def test_tries_that_bring_nothing_are_counted():
    class Barren(PolyiamondTiling):
        def propose(self, request, rng):
            return None

    with pytest.raises(GaveUp, match=r"none proposed: \d"):
        made(Barren(), "easy")


def test_a_kind_without_levels_takes_any_unique_puzzle():
    class Unlevelled(Tiny):
        has_levels = False

    grade = trisolve.grade(trisolve.Puzzle(Unlevelled(), made(Unlevelled(), "expert")))
    assert (grade.difficulty, grade.unique) == ("kids", True)


def test_a_candidate_that_cannot_be_certified_is_never_returned(monkeypatch):
    monkeypatch.setattr("trisolve.engine.cover.certify", lambda *_: False)
    with pytest.raises(GaveUp, match="not certified"):
        made(Tiny(), "kids")
