"""The curated puzzles are proved again."""

from pathlib import Path

import pytest

import trisolve
from trisolve.api.vouching import examined, vouched
from trisolve.base.deadline import Deadline

PUZZLES = Path(__file__).parent.parent / "puzzles"


@pytest.mark.parametrize("level", trisolve.LEVELS)
@pytest.mark.parametrize("kind", ["zen", "tiling", "hex"])
def test_five_different_puzzles_are_unique_and_at_their_level(kind, level):
    puzzles = [trisolve.load(path) for path in (PUZZLES / kind).glob(f"{level}-*.toml")]
    assert len(set(map(trisolve.fingerprint, puzzles))) == len(puzzles) == 5
    for puzzle in puzzles:
        grade, proof = trisolve.grade(puzzle), trisolve.count(puzzle, engine="cpsat")
        assert (grade.difficulty, grade.unique) == (level, True), puzzle
        assert (proof.distinct, proof.complete) == (1, True), puzzle
        if recorded := vouched(puzzle):  # a book relies on it, so a change to it needs a new release number
            assert recorded == examined(puzzle, level, Deadline()), puzzle
