"""Whether a puzzle has no solution only because its pieces may not be flipped or turned."""

from contextlib import suppress

from trisolve.api.puzzle import Puzzle
from trisolve.base.deadline import Deadline
from trisolve.base.errors import TrisolveError
from trisolve.engine import engine_of
from trisolve.files.table import Table
from trisolve.files.writing import to_toml
from trisolve.loader.registry import blame

_SECONDS = 2.0  # the answer is already proved, and this only explains it
_CAUSES = {
    "flip": "a piece would have to be turned over, which flip = false forbids",
    "turn": "a piece would have to be turned, which turn = false forbids",
}


def restriction_at_fault(puzzle: Puzzle, deadline: Deadline) -> str:
    """Why there is no solution, if a short search finds one once a restriction in the file is lifted."""
    left = deadline.seconds_left
    short = Deadline(_SECONDS if left is None else min(left, _SECONDS))
    with suppress(TrisolveError), blame(puzzle.kind):
        keys = puzzle.kind.write(puzzle.data)
        for key, cause in _CAUSES.items():
            if keys.get(key) is False:
                freer = puzzle.kind.read(Table.parse(to_toml({**keys, key: True}), puzzle.source))
                problem = Puzzle(puzzle.kind, freer).problem
                if engine_of(problem).solve(problem, "auto", short).status == "solved":
                    return cause
    return ""
