"""A `Cover` in the numbers that the techniques work on."""

from copy import copy
from dataclasses import replace
from functools import cache, partial

from trisolve.base.work import Budget
from trisolve.deduce.cover.bounds import comparisons_of, rules_of
from trisolve.deduce.ladder import Incidence, Notes, Position, Supply
from trisolve.deduce.ladder.incidence import Passes
from trisolve.engine.cover.feasibility import fewest_copies
from trisolve.engine.cover.matrix import Matrix, bitset
from trisolve.geometry.grid import corners, neighbours
from trisolve.model.cover import Cover


class Compiled:
    """Supplies are numbered as the matrix's pieces, and `points` lists the keys of its marks."""

    def __init__(self, matrix: Matrix, budget: Budget | None = None) -> None:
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
            comparisons=cache(partial(comparisons_of, matrix, rules)),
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

    def is_won(self, position: Position) -> bool:
        """Whether the moves made are a solution, with all the other cells left bare."""
        incidence = self.incidence
        end = incidence.after(position, position.live & incidence.bare)
        return not end.needs and not incidence.narrowed(end, Passes.FULLY).broken

    def count_moves(self, options: int) -> int:
        return (options & ~self.incidence.bare).bit_count()


_last: list[Compiled] = []


def compiled_for_digging(problem: Cover, budget: Budget) -> Compiled:
    """Digging letters asks about the same placements many times, so the last bitsets are used again.

    The matrix then lacks the letters, which only `notes` applies. The work charged is the same either way.
    """
    if not problem.letters or problem.linear or problem.constrain:
        cover = Compiled(Matrix(problem), budget)
        budget.spend(cover.set_up_work)
        return cover
    if not (_last and _differ_only_in_letters(_last[0].problem, problem)):
        _last[:] = [Compiled(Matrix(replace(problem, letters={})))]
    cover = copy(_last[0])
    cover.problem, cover.incidence = problem, copy(cover.incidence)
    cover.incidence.budget = budget
    budget.spend(cover.set_up_work / 10)
    return cover


def _differ_only_in_letters(one: Cover, other: Cover) -> bool:
    parts = [(cover.cells, cover.stock, cover.least, cover.optional) for cover in (one, other)]
    return one.placements is other.placements and parts[0] == parts[1]
