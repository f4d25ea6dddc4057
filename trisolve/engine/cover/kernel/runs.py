"""The two uses of the kernel: going through the whole tree, and looking for one solution."""

from collections.abc import Iterator
from time import monotonic

from trisolve.base.rng import Rng
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel.driver import SLICE, Driver, in_slices, sharing
from trisolve.engine.cover.kernel.layout import Layout
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.progress import Estimate, Subtotal
from trisolve.engine.cover.search import Options

ROOM = 1 << 14  # words of solutions that wait to be read
DIVE, DIVE_MOVES = SLICE / 8, 40  # a dive has at least this much work, and this many moves
PATIENCE = 200  # dives that get no deeper, before a fresh start
NOISE = (8, 30, 60)
HEAD_START = 50 * SLICE  # for the dives, since finding a large board's symmetries takes a while


def solutions(folding: Folding) -> Iterator[Options]:
    """Each distinct solution."""
    subtotal, estimate, start = Subtotal(), Estimate(), monotonic()
    for solution in _with_pauses(folding, subtotal, 1):
        if solution is not None:
            yield solution
        folding.matrix.deadline.tick(str(subtotal), estimate.steady(monotonic() - start, subtotal.done))


def count(folding: Folding, subtotal: Subtotal, jobs: int) -> Iterator[None]:
    """Fill in the subtotal, with a pause after each slice."""
    if not folding.by_stock:
        yield from (None for solution in _with_pauses(folding, subtotal, jobs) if solution is None)
        return
    drivers = sharing(Layout(folding.matrix), folding, None, jobs)
    for driver in in_slices(drivers):
        subtotal.solutions = sum(each["solutions"] for each in drivers)
        subtotal.distinct = sum(each["distinct"] for each in drivers)
        subtotal.done = driver.done
        if not all(each.finished for each in drivers):
            yield


def _with_pauses(folding: Folding, subtotal: Subtotal, jobs: int) -> Iterator[Options | None]:
    """Each distinct solution, and a None after each slice."""
    for driver in in_slices(sharing(Layout(folding.matrix), folding, ROOM, jobs)):
        subtotal.done = driver.done
        for found in driver.take():
            # The kernel knows nothing of symmetries that marks or sums may break.
            weight = len(folding.copies(found)) if folding.by_stock else folding.weight(folding.least(found))
            if subtotal.add(weight):
                yield found
        if not driver.finished:
            yield None


def first(matrix: Matrix) -> Options | None:
    """Randomised dives find most solutions. A complete search gets ever more of the work, and can prove a no.

    Only work is counted, so the answer is the same on every machine.
    """
    layout = Layout(matrix)
    driver = Driver(layout, None, 0)
    move = driver.advance(0)  # the work of one move, which is vast on the largest boards
    driver.advance()  # this settles most problems, with no need to look for symmetries
    dives, complete, lead, turn = _dives(layout), None, max(HEAD_START, 20 * layout.cells * move), 0
    while not (found := driver.take()):
        if driver.finished and not driver["random"]:
            return None
        matrix.deadline.tick()
        if lead > 0:
            driver, turn = next(dives), turn + 1
            work = driver.advance(0)
            work += driver.advance(max(DIVE, DIVE_MOVES * work))
            lead -= max(work, DIVE) * (1 + turn.bit_length() // 4)
        else:
            driver = complete = complete or Driver(layout, Folding(matrix), 0)
            lead += driver.advance()
    return found[0]


def _dives(layout: Layout) -> Iterator[Driver]:
    """The driver for each next dive. One that gets no deeper backs out, mostly a little and sometimes far."""
    rng = Rng("dives")
    while True:
        driver, deepest, stalls = Driver(layout, None, 0), 0, 0
        driver.randomise(0, rng.between(1, 2**30), rng.choice(NOISE))
        while not driver.finished and stalls < PATIENCE:
            yield driver
            if driver["depth"] > deepest:
                deepest = driver["depth"]
            else:
                deepest, stalls = max(0, driver["depth"] - int(6 / (1 - rng.fraction()))), stalls + 1
                driver.randomise(deepest, rng.between(1, 2**30), rng.choice(NOISE))
