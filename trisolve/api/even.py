"""Class sets: different puzzles of one size and nearly one rating."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import answer
from trisolve.base.errors import Exhausted

T = TypeVar("T")

SPREAD = 0.15  # between the highest rating in a set and the lowest
SAMPLE = 16  # puzzles from which a set's size and ratings are chosen
MAX_MISFITS = 300  # in a row


class Measure(NamedTuple):
    size: tuple[int, ...]
    rating: float


def size_of(puzzle: Puzzle) -> tuple[int, ...]:
    """Its pieces and the moves of its answer or, if it has no pieces, its cells."""
    pieces = sum(figure.copies for tray in puzzle.scene().trays for figure in tray.figures)
    return (pieces, len(answer(puzzle))) if pieces else (len(puzzle.problem.cells),)


def evened(items: Iterator[T], count: int, measure: Callable[[T], Measure]) -> Iterator[T]:
    """Those of the items that are like the commonest sort among the first few."""
    sample: list[T] = []
    alike: list[Measure] = []
    for item in islice(items, SAMPLE):
        sample.append(item)
        if len(alike := _largest_group(list(map(measure, sample)))) >= count:
            break
    low = round((alike[0].rating + alike[-1].rating - SPREAD) / 2 + 0.006, 2)

    def fits(item: T) -> bool:
        return _within(measure(item), Measure(alike[0].size, min(low, alike[0].rating)))

    yield from filter(fits, sample)
    while fitting := next(filter(fits, islice(items, MAX_MISFITS)), None):
        yield fitting
    raise Exhausted("too few puzzles are of one size and rating; try fewer, or a board of your own")


def _largest_group(measures: Sequence[Measure]) -> list[Measure]:
    return max((sorted(m for m in measures if _within(m, lowest)) for lowest in measures), key=len)


def _within(measure: Measure, lowest: Measure) -> bool:
    # Ratings have two decimals. Stopping short of the spread keeps it true in floating point too.
    return measure.size == lowest.size and -0.001 < measure.rating - lowest.rating < SPREAD - 0.005
