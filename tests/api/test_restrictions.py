import pytest

import trisolve
from paths import ZEN_EXAMPLES

FLIP = "a piece would have to be turned over, which flip = false forbids"
TURN = "a piece would have to be turned, which turn = false forbids"


def tiling(piece, board, key):
    return trisolve.loads(
        f'format = 1\nkind = "tiling"\n{key} = false\npieces = {{ {piece} = "any" }}\nboard = "{board}"'
    )


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (tiling("I4", "parallelogram:4x3", "flip"), FLIP),
        (tiling("D2", "hexagon:1", "turn"), TURN),
        (ZEN_EXAMPLES / "needs-a-flip.toml", FLIP),
    ],
)
def test_the_restriction_that_leaves_no_solution_is_named(puzzle, cause):
    assert trisolve.solve(puzzle).reason == trisolve.count(puzzle).reason == cause
    for needs_a_solution in (trisolve.hint, trisolve.explain):
        with pytest.raises(trisolve.Unsolvable, match=cause):
            needs_a_solution(puzzle)


def test_a_restriction_is_not_blamed_if_lifting_it_would_not_help():
    solution = trisolve.solve(tiling("I6", "hexagon:2", "flip"))
    assert solution.status == "unsolvable"
    assert "flip" not in solution.reason
