"""Counting by whichever method ends first: listing the solutions, or the memoised count.

Nothing tells in advance which will win, so they take turns, and listing gets less of the time while its own
forecast is far off. The clock decides only who answers, and never what the answer is.
"""

from collections.abc import Generator
from math import inf, prod
from time import monotonic

from trisolve.base.errors import GaveUp
from trisolve.engine.cover.folding import Folding
from trisolve.engine.cover.kernel import native, runs
from trisolve.engine.cover.memo import burnside
from trisolve.engine.cover.memo.sweep import OutOfMemory
from trisolve.engine.cover.memo.usage import limited_pieces
from trisolve.engine.cover.progress import Estimate, Subtotal
from trisolve.engine.cover.search import Search
from trisolve.model.results import Count

# In seconds.
BEFORE_LOADING = 0.01  # of plain Python, which is a fraction of what loading the kernel takes
BEFORE_COMPILING = 1.0  # of plain Python, after which its forecast means something
COMPILING = 10.0  # about what compiling takes
HEAD_START = 1.0  # for the memoised count, where the stock can be in few states
ENDLESS = 86_400  # a forecast past which listing is no fallback

FEW_STOCKS = 1_000
KERNEL_SPEED = 200  # about how many times faster than plain Python
FAR_OFF = 30  # times the time so far


def count(folding: Folding, jobs: int, memory: int | None) -> Count:
    """`memory` is the cap on the memoised count, in bytes. With None, the solutions are only listed."""
    listing = _Enumeration(folding, jobs)
    memo = None if memory is None or not _repeats(folding) else _Memo(folding, memory)
    subtotals = [method.subtotal for method in (listing, memo) if method]
    estimate, deadline = Estimate(), folding.matrix.deadline
    try:
        while True:
            method = memo if memo and _is_turn_of(memo, listing) else listing
            try:
                if not method.advance():
                    return Count(method.subtotal.solutions, method.subtotal.distinct)
            except OutOfMemory:
                if listing.forecast() > ENDLESS:
                    raise
                memo = None
            done = None if memo else estimate.steady(listing.seconds, listing.subtotal.done)
            if listing.compiling:
                deadline.tick(native.COMPILING)
            else:
                deadline.tick("Counting" if memo else str(listing.subtotal), done)
    except GaveUp as limit:
        subtotals.append(listing.subtotal)  # the kernel has its own
        solutions, distinct = max(s.solutions for s in subtotals), max(s.distinct for s in subtotals)
        return Count(solutions, distinct, complete=False, reason=str(limit))
    finally:
        listing.pauses.close()


class _Method:
    """A way of counting that pauses every few milliseconds."""

    pauses: Generator[None, None, None]

    def __init__(self) -> None:
        self.subtotal = Subtotal()
        self.seconds = 0.0

    def advance(self) -> bool:
        """Count until the next pause, and say whether there is more to do."""
        start = monotonic()
        paused = next(self.pauses, False) is None
        self.seconds += monotonic() - start
        return paused


class _Memo(_Method):
    def __init__(self, folding: Folding, memory: int) -> None:
        super().__init__()
        self.pauses = burnside.count(folding, self.subtotal, memory)
        stocks = prod(folding.matrix.stock[piece] + 1 for piece in limited_pieces(folding.matrix))
        self.head_start = HEAD_START if stocks <= FEW_STOCKS else 0.0


class _Enumeration(_Method):
    """It runs in plain Python until the kernel is ready, and then starts again there."""

    def __init__(self, folding: Folding, jobs: int) -> None:
        super().__init__()
        self.compiling = self.in_kernel = False
        self.pauses = self._list(folding, jobs)

    def forecast(self) -> float:
        """A rough guess at the seconds that the kernel takes in all."""
        if self.subtotal.done <= 0:
            return inf
        return self.seconds / self.subtotal.done / (1 if self.in_kernel else KERNEL_SPEED)

    def _list(self, folding: Folding, jobs: int) -> Generator[None, None, None]:
        matrix = folding.matrix
        if not (native.is_loaded() and matrix.cells):
            search = Search(matrix)
            for solution in search.with_pauses():
                if solution is not None:
                    self.subtotal.add(folding.weight(solution))
                    continue
                self.subtotal.done = search.tree.done
                yield
                if self._wants_kernel():
                    break
            else:
                return
        self.subtotal, self.compiling, self.in_kernel = Subtotal(), False, True
        yield from runs.count(folding, self.subtotal, jobs)

    def _wants_kernel(self) -> bool:
        """Whether the kernel is ready. It is compiled only for a count that would outlast the compiler."""
        if self.seconds < BEFORE_LOADING:
            return False
        if native.is_compiled():
            return True
        if self.seconds >= BEFORE_COMPILING and self.forecast() * KERNEL_SPEED > self.seconds + COMPILING:
            self.compiling = True
        return self.compiling and native.compile_in_background()


def _is_turn_of(memo: _Memo, listing: _Enumeration) -> bool:
    """Listing has the first glance, and then most of the time, unless its end is far off."""
    if listing.seconds < BEFORE_LOADING / 2:
        return False
    far_off = listing.forecast() > FAR_OFF * (memo.seconds + listing.seconds)
    return memo.seconds - memo.head_start < listing.seconds * (30 if far_off else 1 / 3)


def _repeats(folding: Folding) -> bool:
    """Whether positions recur enough to be worth remembering, and cells and stock alone describe them."""
    matrix = folding.matrix
    repeated = any(copies > 1 for copies in matrix.stock) or -1 in matrix.piece_of
    return repeated and not matrix.sums and not matrix.options_marking
