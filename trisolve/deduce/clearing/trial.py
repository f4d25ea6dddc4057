"""Trial and error, for a board that the pencil techniques cannot clear: how far ahead one must look."""

from collections.abc import Iterator
from typing import NamedTuple

from trisolve.engine.clearing.deal import DealState, DealStep
from trisolve.engine.clearing.search import CLEAR_MOVE_WORK, DealSearch

TRIAL_BUDGET = 150_000 * CLEAR_MOVE_WORK  # for one grade or one hint
MAX_DEAD_ENDS = 1_500  # past this, more of them no longer raise the rating


class Tactic(NamedTuple):
    """A way to pick a move, which rules out wrong ones by looking so far `ahead` at so many `dead_ends`."""

    name: str
    level: str
    ahead: float = 0
    dead_ends: float = 0


LAST_MOVE = Tactic("last move", "kids")
BIGGEST_CLEAR = Tactic("biggest clear", "kids")
COUNT = Tactic("count the gaps", "easy")
TRIALS = (
    COUNT,
    Tactic("look one move ahead", "easy", 1, 15),
    Tactic("look two moves ahead", "medium", 2, 50),
    Tactic("short trial", "hard", 4, 200),
    Tactic("long trial", "expert", float("inf"), float("inf")),
)
TACTICS = (LAST_MOVE, BIGGEST_CLEAR, *TRIALS)


class Choice(NamedTuple):
    """A winning move, and what it took to find."""

    step: DealStep
    tactic: Tactic
    wrong_moves: int = 0  # that pass the count of the gaps
    dead_ends: int = 0
    ahead: int = 0


def choice(search: DealSearch, state: DealState) -> Choice:
    """The easiest tactic in a position that can be won."""
    hopeful = search.hopeful(state)
    if not hopeful[0].after.tiles:
        return Choice(hopeful[0], LAST_MOVE)
    if biggest := _biggest_clear(search, state):
        return Choice(biggest, BIGGEST_CLEAR)
    right: list[DealStep] = []
    wrong = ahead = 0
    depths: dict[DealState, int] = {}
    for step in hopeful:
        if search.win(step.after) is not None:
            right.append(step)
        else:
            wrong += 1
            ahead = max(ahead, _depth(search, step.after, depths))
        if right and len(depths) >= MAX_DEAD_ENDS:
            break
    dead_ends = min(len(depths), MAX_DEAD_ENDS)
    tactic = next(tactic for tactic in TRIALS if ahead <= tactic.ahead and dead_ends <= tactic.dead_ends)
    return Choice(right[0], tactic, wrong, dead_ends, ahead)


def choices(search: DealSearch, state: DealState) -> Iterator[Choice]:
    """The moves from a position that can be won to the win."""
    while state.tiles:
        yield (found := choice(search, state))
        state = found.step.after


def _biggest_clear(search: DealSearch, state: DealState) -> DealStep | None:
    """The obvious move, if following it is safe however its ties are broken."""
    steps = search.steps(state)

    def removed(step: DealStep) -> int:
        return ((state.tiles | step.cells) & ~step.after.tiles).bit_count()

    most = max(map(removed, steps))
    best = [step for step in steps if removed(step) == most]
    hopeful = set(search.hopeful(state))
    safe = most and all(step in hopeful and search.win(step.after) is not None for step in best)
    return best[0] if safe else None


def _depth(search: DealSearch, state: DealState, depths: dict[DealState, int]) -> int:
    """How many moves ahead one must look to see that a position is lost."""
    if state not in depths and len(depths) < MAX_DEAD_ENDS:
        depths[state] = 1 + max((_depth(search, s.after, depths) for s in search.hopeful(state)), default=0)
    return depths.get(state, 1)
