"""The two uses of the kernel: going through the whole tree, and hunting for one solution."""

from collections.abc import Iterator
from itertools import count

from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel.layout import Layout
from trisolve.engine.cover.kernel.walker import SLICE, Walker, in_slices, team
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.search import Options
from trisolve.engine.cover.tally import Score
from trisolve.rng import Rng
import os

ROOM = 1 << 14  # words of solutions that wait to be read
HEAD_START = 50 * SLICE  # for the gambler, since finding a large board's symmetries takes a while


def solutions(folding: Folding, score: Score, jobs: int = 1) -> Iterator[Options]:
    """Each distinct solution."""
    for walker in in_slices(team(Layout(folding.matrix), folding, ROOM, jobs)):
        score.done = walker.done
        for found in walker.take():
            if score.add(folding.weight(folding.least(found))):
                yield found
        folding.matrix.watch.tick(str(score), score.done)


def count_all(folding: Folding, score: Score, jobs: int) -> None:
    if not folding.by_stock:
        for _ in solutions(folding, score, jobs):
            pass
        return
    walkers = team(Layout(folding.matrix), folding, None, jobs)
    for walker in in_slices(walkers):
        score.solutions, score.distinct = (
            sum(w[name] for w in walkers) for name in ("solutions", "distinct")
        )
        if not all(w.finished for w in walkers):
            folding.matrix.watch.tick(str(score), walker.done)


def first(matrix: Matrix) -> Options | None:
    """A gambler finds most solutions, and a thorough walker, which gets ever more of the work, the rest.

    Only work is counted, so the answer is the same on every machine.
    """
    layout = Layout(matrix)
    gambler, thorough, lead = _gamble(layout), None, HEAD_START
    for turn in count(1):
        if lead > 0:
            walker, work = next(gambler)
            lead -= work * (1 + turn.bit_length() // 4)
            if walker.finished and not walker["dice"]:
                return None
        else:
            walker = thorough = thorough or Walker(layout, Folding(matrix), 0)
            lead += walker.advance()
        if found := walker.take():
            return found[0]
        if walker is thorough and walker.finished:
            break
        matrix.watch.tick("Searching", thorough.done if thorough else None)
    return None


def _gamble(layout: Layout) -> Iterator[tuple[Walker, int]]:
    """A plain search for a slice, and then greedy dives, which back out by a random way when they stall."""
    walker = Walker(layout, None, 0)
    yield walker, walker.advance()
    rng = Rng("gamble")
    luck, deepest = 1, 0
    while True:
        walker = Walker(layout, None, 0)
        walker.gamble(0, rng.between(1, 2**30), luck)
        stalls = 0
        while not walker.finished and stalls < int(os.environ.get("S", 200)):
            work = walker.advance(SLICE // int(os.environ.get("D", 8)))
            yield walker, work + 1
            if walker["depth"] > deepest:
                deepest = walker["depth"]
                continue
            stalls += 1
            back = int(float(os.environ.get("B", 6)) / (1 - rng.fraction()))
            luck = rng.choice(eval(os.environ.get("L", "(8,30,60)")))
            deepest = max(0, walker["depth"] - back)
            walker.gamble(deepest, rng.between(1, 2**30), luck)
        deepest = 0
