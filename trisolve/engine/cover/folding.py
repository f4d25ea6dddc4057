"""Counting solutions that a symmetry of the cells carries onto each other as one.

image    the option that a symmetry carries an option onto, or -1
exact    a symmetry is exact if it is sure to carry every solution onto a solution
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property, partial

from trisolve.engine.cover.feasibility import needed_pieces
from trisolve.engine.cover.matrix import Matrix
from trisolve.engine.cover.search import Options, State
from trisolve.geometry.grid import outlines, self_symmetries

Image = list[int]


class Folding:
    """`images` has a list for each symmetry but the identity, with the `exact` ones first."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        exact, others = _images(matrix) if matrix.problem.fold else ({}, {})
        self.mappings = [*exact, *others]
        self.images, self.exact = [*exact.values(), *others.values()], len(exact)
        self.by_stock = not (others and (matrix.sums or matrix.options_marking))
        """Whether the stock alone decides if a solution's image is a solution."""

    def copies(self, solution: Sequence[int]) -> list[Options]:
        """The different solutions among a solution's images, each as its ranks, with its own first."""
        sure = self._carried(solution, self.images[: self.exact])
        unsure = self._carried(solution, self.images[self.exact :])[1:]
        valid = sure + [options for options in unsure if State.reached(self.matrix, options)]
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
        lone = [piece for piece in needed_pieces(matrix) if matrix.stock[piece] == 1] if self.exact else []
        lone.sort(key=lambda piece: len(using[piece]))

        def promise(piece: int) -> tuple[bool, int]:
            # A piece that a mirror carries onto its other hand breaks only half of the symmetries.
            option = using[piece][0]
            stays = all(matrix.piece_of[image[option]] == piece for image in self.images[: self.exact])
            return stays, sum(map(len, outlines(matrix.placements[option].move.cells)))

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
    def _carried(solution: Sequence[int], images: list[Image]) -> list[Sequence[int]]:
        carried = ([image[option] for option in solution] for image in images)
        return [solution, *(options for options in carried if -1 not in options)]


def _images(matrix: Matrix) -> tuple[dict[Options, Image], dict[Options, Image]]:
    """The images under the exact symmetries, and under the others."""
    number = matrix.cell_number
    letters, optional = matrix.problem.letters, matrix.blank_at
    symmetries = [
        to
        for to in self_symmetries(matrix.cells)
        if all(letters.get(to[cell]) == piece for cell, piece in letters.items())
        and all(to[cell] in optional for cell in optional)
    ]
    identity, *mappings = dict.fromkeys(
        tuple([number[to[cell]] for cell in matrix.cells]) for to in symmetries
    )
    if not mappings:
        return {}, {}
    areas = _areas(matrix, identity)
    labels = _labels(matrix, areas)
    option_at = dict(zip(map(int.__or__, areas, labels), range(len(areas)), strict=True))
    exact: dict[Options, Image] = {}
    others: dict[Options, Image] = {}
    for mapping in mappings:
        if mapping in exact:
            continue
        image = [option_at.get(key, -1) for key in map(int.__or__, _areas(matrix, mapping), labels)]
        if not _is_exact(matrix, image):
            others[mapping] = image
            continue
        # Products of exact symmetries are exact, and far cheaper to work out.
        exact[mapping] = image
        known = list(exact)
        for first in known:
            for second in list(exact):
                product = tuple(map(second.__getitem__, first))
                if product != identity and product not in exact:
                    matrix.deadline.tick("Finding the symmetries")
                    exact[product] = list(map(exact[second].__getitem__, exact[first]))
                    known.append(product)
    return exact, {mapping: image for mapping, image in others.items() if mapping not in exact}


def _areas(matrix: Matrix, mapping: Sequence[int]) -> list[int]:
    """The cells that each option's are carried onto, as a bitset."""
    bits, areas = partial(map, [1 << cell for cell in mapping].__getitem__), list[int]()
    for start in range(0, len(matrix.cells_of), 10_000):
        matrix.deadline.tick("Finding the symmetries")
        areas += map(sum, map(bits, matrix.cells_of[start : start + 10_000]))
    return areas


def _labels(matrix: Matrix, areas: list[int]) -> list[int]:
    """What an image must keep besides its cells: the name in its move, if other moves share its cells.

    So a mirror may carry a piece onto its other hand, but never a red diamond onto a blue one.
    """
    moves = len(areas) - len(matrix.blank_at)
    blanks = [1 << len(matrix.cells)] * len(matrix.blank_at)
    rivals = Counter(areas[:moves])
    if len(rivals) == moves:
        return [0] * moves + blanks
    names = [(placement.move.piece, placement.move.card) for placement in matrix.placements[:moves]]
    shared = dict.fromkeys(name for name, area in zip(names, areas, strict=False) if rivals[area] > 1)
    labels = {name: number << len(matrix.cells) for number, name in enumerate(shared, 2)}
    return [labels.get(name, 0) for name in names] + blanks


def _is_exact(matrix: Matrix, image: Image) -> bool:
    """Whether the image has the same options, stock, marks and sums. When in doubt, it is not."""
    if matrix.problem.constrain or -1 in image:
        return False
    pieces = set(zip(matrix.piece_of, map(matrix.piece_of.__getitem__, image), strict=True))
    stock = (*zip(matrix.least, matrix.stock, strict=True), None)
    if len(dict(pieces)) < len(pieces) or any(stock[piece] != stock[other] for piece, other in pieces):
        return False

    def rules(carry: Sequence[int]) -> set[Hashable]:
        points = (values.values() for values in matrix.options_marking.values())
        marks = {frozenset(frozenset(carry[o] for o in options) for options in point) for point in points}
        sums = {(s.low, s.high, frozenset((carry[o], w) for o, w in s.weights.items())) for s in matrix.sums}
        return {*marks, *sums}

    return rules(image) == rules(range(len(image)))
