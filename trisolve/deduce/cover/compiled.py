"""A `Cover` in the numbers that the techniques work on."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache, partial

from trisolve.base.deadline import Deadline
from trisolve.base.work import Budget
from trisolve.deduce.cover.bounds import comparisons_of, rules_of
from trisolve.deduce.ladder import CoverPosition, Incidence, Notes, Supply
from trisolve.deduce.ladder.rules import Passes
from trisolve.engine.cover.feasibility import fewest_copies
from trisolve.engine.cover.fingerprint import in_order
from trisolve.engine.cover.matrix import Matrix, bitset
from trisolve.geometry.grid import corners, neighbours
from trisolve.model.cover import Cover

SMALL = 50_000  # placements


class Compiled:
    """Supplies are numbered as the matrix's pieces, and `points` lists the keys of its marks."""

    def __init__(self, matrix: Matrix, budget: Budget | None = None) -> None:
        budget = budget or Budget()
        self.matrix, self.problem = matrix, matrix.problem
        marking, number = matrix.options_marking, matrix.cell_number
        self.points = list(marking)
        self.values = [list(values) for values in marking.values()]
        tips = {point for cell in matrix.cells for point in corners(cell)} if marking else set()
        rules = rules_of(matrix)
        self.incidence = Incidence(
            matrix.cells_of,
            [[number[other] for other in neighbours(cell) if other in number] for cell in matrix.cells],
            list(map(Supply, matrix.using, fewest_copies(matrix), matrix.stock)),
            [list(map(bitset, values.values())) for values in marking.values()],
            unwritten={point for point, key in enumerate(self.points) if key not in tips},
            bare=bitset(list(matrix.blank_at.values())),
            rules=rules,
            comparisons=cache(partial(comparisons_of, matrix, rules, budget)),
            covering=matrix.covering,
            budget=budget,
            deadline=matrix.deadline,
        )

    @property
    def set_up_work(self) -> float:
        """About what it took to list the placements and compile them."""
        weights = sum(len(rule.weights) for rule in self.matrix.sums)
        return 0.5 + (len(self.matrix.placements) + weights / 5) / 150

    def notes(self) -> Notes:
        """A fresh page, with only the printed letters."""
        notes = Notes(self.incidence)
        for cell, piece in self.problem.letters.items():
            notes.label(self.matrix.cell_number[cell], self.matrix.pieces.index(piece))
        return notes

    def is_won(self, position: CoverPosition) -> bool:
        """Whether the moves made are a solution, with all the other cells left bare."""
        incidence = self.incidence
        end = incidence.after(position, position.live & incidence.bare)
        return not end.needs and not incidence.narrowed(end, Passes.FULLY).broken

    def count_moves(self, options: int) -> int:
        return (options & ~self.incidence.bare).bit_count()


def as_given(problem: Cover, budget: Budget) -> Compiled:
    cover = Compiled(Matrix(problem), budget)
    budget.spend(cover.set_up_work)
    return cover


def canonical(problem: Cover, deadline: Deadline, budget: Budget) -> Compiled:
    """In an order that does not depend on how the cover is turned, so that ties break the same way."""
    cover = _reused("canonical", problem, deadline, budget, lambda: in_order(problem, deadline))
    budget.spend(4 * cover.set_up_work)
    return cover


def for_digging(problem: Cover, budget: Budget) -> Compiled:
    """For `notes` alone to apply the letters, so that the bitsets last while the letters change."""
    if not problem.letters or problem.linear or problem.constrain:
        return as_given(problem, budget)
    unlettered = replace(problem, letters={})
    cover = _reused("digging", unlettered, Deadline(), budget, lambda: unlettered)
    cover.problem = problem
    budget.spend(cover.set_up_work / 10)
    return cover


_last: dict[str, tuple[Cover, Compiled]] = {}


def _reused(
    use: str, problem: Cover, deadline: Deadline, budget: Budget, source: Callable[[], Cover]
) -> Compiled:
    """The compiled `source`, or a copy of the last for this use if that was of an equal problem.

    A generator asks about one problem many times. Callers charge the same work either way, so that a seed's
    puzzle does not depend on what was made before it.
    """
    deadline.tick()
    if use not in _last or _last[use][0] != problem:
        cover = Compiled(Matrix(source(), deadline), budget)
        if cover.incidence.rules or len(cover.matrix.placements) > SMALL:
            return cover
        _last[use] = problem, cover
    cover = copy(_last[use][1])
    cover.matrix, cover.incidence = copy(cover.matrix), copy(cover.incidence)
    cover.matrix.deadline = cover.incidence.deadline = deadline
    cover.incidence.budget = budget
    return cover
