"""Counting solutions that a symmetry of the cells carries onto each other as one."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from trisolve.engine.cover.feasibility import fewest_copies
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.search import CoverState, Options
from trisolve.engine.cover.symmetries import Permutation, symmetries


class Folding:
    """`mappings` and `images` list the symmetries but the identity, with the `exact` ones first."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        exact, others = symmetries(matrix) if matrix.problem.fold else ({}, {})
        self.mappings = [*exact, *others]
        self.images, self.exact = [*exact.values(), *others.values()], len(exact)
        self.by_stock = not (others and (matrix.sums or matrix.options_marking))
        """Whether the stock alone decides if a solution's image is a solution."""

    def copies(self, solution: Sequence[int]) -> list[Options]:
        """The different solutions among a solution's images, each as its ranks, with its own first."""
        sure = self._carried(solution, self.images[: self.exact])
        unsure = self._carried(solution, self.images[self.exact :])[1:]
        valid = sure + [options for options in unsure if CoverState.reached(self.matrix, options)]
        return list(dict.fromkeys(map(self._key, valid)))

    def weight(self, solution: Sequence[int]) -> int:
        """How many solutions this one stands for: none, unless it is the least of its copies."""
        if not self.images:
            return 1
        copies = self.copies(solution)
        return len(copies) if copies[0] == min(copies) else 0

    def least(self, solution: Sequence[int]) -> Sequence[int]:
        """The least of a solution's exact images."""
        return min(self._carried(solution, self.images[: self.exact]), key=self._key)

    def family(self, solution: Sequence[int]) -> list[Options]:
        """A solution and those of its images that are made of options, least first."""
        return sorted({tuple(sorted(options)) for options in self._carried(solution, self.images)})

    @cached_property
    def pivots(self) -> list[int]:
        """Lone pieces to place first, since that breaks symmetry best: the most awkward, then the rarest."""
        matrix, using = self.matrix, self.matrix.options_using
        fewest = fewest_copies(matrix) if self.exact else []
        lone = [
            piece
            for piece, copies in enumerate(fewest)
            if copies == matrix.stock[piece] == 1 and using[piece]
        ]
        lone.sort(key=lambda piece: len(using[piece]))

        def promise(piece: int) -> tuple[bool, int]:
            # A piece that a mirror carries onto its other hand breaks only half of the symmetries.
            option = using[piece][0]
            stays = all(matrix.piece_of[image[option]] == piece for image in self.images[: self.exact])
            return stays, matrix.notches[piece]

        return [max(lone, key=promise), lone[0]] if lone else []

    @cached_property
    def barred(self) -> list[int]:
        """Options that no least solution has: all but one of each set of images of the first pivot's."""
        options = self.matrix.options_using[self.pivots[0]] if self.pivots else []
        return [option for option in options if self.least([option]) != [option]]

    @cached_property
    def _rank(self) -> list[int]:
        """Orders the options, and so the solutions. The first pivot's come first, each with its images."""
        options = self.matrix.options_using[self.pivots[0]] if self.pivots else []
        first = [image for o in options for (image,) in self._carried([o], self.images[: self.exact])]
        order = dict.fromkeys([*first, *range(len(self.matrix.placements))])
        return sorted(range(len(order)), key=list(order).__getitem__)

    def _key(self, options: Iterable[int]) -> Options:
        return tuple(sorted(map(self._rank.__getitem__, options)))

    @staticmethod
    def _carried(solution: Sequence[int], images: list[Permutation]) -> list[Sequence[int]]:
        carried = ([image[option] for option in solution] for image in images)
        return [solution, *(options for options in carried if -1 not in options)]
