"""A model of a person who is clearing the board: named deductions, easiest first."""

from collections.abc import Iterator
from typing import NamedTuple

from trisolve.engine.clearing.deal import State, Step
from trisolve.engine.clearing.search import Search


class Rung(NamedTuple):
    """A deduction, which rules out wrong moves by looking so many moves `ahead` at so many `dead_ends`."""

    name: str
    level: str
    ahead: float = 0
    dead_ends: float = 0


LAST_MOVE = Rung("last move", "kids")
BIGGEST_CLEAR = Rung("biggest clear", "kids")
COUNT = Rung("count the gaps", "easy")
TRIALS = (
    COUNT,
    Rung("look one move ahead", "easy", 1, 15),
    Rung("look two moves ahead", "medium", 2, 50),
    Rung("short trial", "hard", 4, 200),
    Rung("long trial", "expert", float("inf"), float("inf")),
)
LADDER = (LAST_MOVE, BIGGEST_CLEAR, *TRIALS)
MAX_DEAD_ENDS = 1_500  # past this, more of them no longer raise the rating


class Insight(NamedTuple):
    """A winning move, and what it took to find."""

    step: Step
    rung: Rung
    wrong_moves: int = 0  # that pass the count of the gaps
    dead_ends: int = 0
    ahead: int = 0


def insight(search: Search, state: State) -> Insight:
    """The easiest deduction in a position that can be won."""
    hopeful = search.hopeful(state)
    if not hopeful[0].after.tiles:
        return Insight(hopeful[0], LAST_MOVE)
    if biggest := _biggest_clear(search, state):
        return Insight(biggest, BIGGEST_CLEAR)
    right: list[Step] = []
    wrong = ahead = 0
    depths: dict[State, int] = {}
    for step in hopeful:
        if search.win(step.after) is not None:
            right.append(step)
        else:
            wrong += 1
            ahead = max(ahead, _depth(search, step.after, depths))
        if right and len(depths) >= MAX_DEAD_ENDS:
            break
    dead_ends = min(len(depths), MAX_DEAD_ENDS)
    rung = next(rung for rung in TRIALS if ahead <= rung.ahead and dead_ends <= rung.dead_ends)
    return Insight(right[0], rung, wrong, dead_ends, ahead)


def walk(search: Search, state: State) -> Iterator[Insight]:
    """The person's way from a position that can be won to the win."""
    while state.tiles:
        yield (found := insight(search, state))
        state = found.step.after


def _biggest_clear(search: Search, state: State) -> Step | None:
    """The obvious move, if following it is safe however its ties are broken."""
    steps = search.steps(state)

    def removed(step: Step) -> int:
        return ((state.tiles | step.cells) & ~step.after.tiles).bit_count()

    most = max(map(removed, steps))
    best = [step for step in steps if removed(step) == most]
    hopeful = set(search.hopeful(state))
    safe = most and all(step in hopeful and search.win(step.after) is not None for step in best)
    return best[0] if safe else None


def _depth(search: Search, state: State, depths: dict[State, int]) -> int:
    """How many moves ahead one must look to see that a position is lost."""
    if state not in depths and len(depths) < MAX_DEAD_ENDS:
        depths[state] = 1 + max((_depth(search, s.after, depths) for s in search.hopeful(state)), default=0)
    return depths.get(state, 1)
