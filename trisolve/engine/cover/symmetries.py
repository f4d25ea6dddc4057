"""The symmetries of a cover's cells, and where they carry its options.

mapping   where a symmetry carries each cell, by number, and then each point if marks have to be carried
image     the option that it carries each option onto, or -1
exact     a symmetry is exact if it is sure to carry every solution onto a solution
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain, repeat
from operator import itemgetter

from trisolve.engine.cover.matrix import Matrix
from trisolve.geometry.grid import Point, around, corners, self_symmetries
from trisolve.model.cover import Placement

Permutation = tuple[int, ...]
_Marks = frozenset[tuple[frozenset[Point], Hashable]]

_BATCH = 10_000  # options


def symmetries(matrix: Matrix) -> tuple[dict[Permutation, Permutation], dict[Permutation, Permutation]]:
    """The image for each mapping but the identity: of the exact symmetries, and of the others."""
    marks = _turning_marks(matrix)
    points = sorted({point for cell in matrix.cells for point in corners(cell)}) if marks else []
    identity, *mappings = _mappings(matrix, points)
    if not mappings:
        return {}, {}
    images = _Images(matrix, marks, points, identity)
    exact: dict[Permutation, Permutation] = {}
    others: dict[Permutation, Permutation] = {}
    for mapping in mappings:
        if mapping in exact:
            continue
        image = images.under(mapping)
        if not _is_exact(matrix, image):
            others[mapping] = image
            continue
        # Products of exact symmetries are exact, and far cheaper to work out.
        exact[mapping] = image
        known = list(exact)
        for first in known:
            for second in list(exact):
                product = _picked(second, first)
                if product != identity and product not in exact:
                    matrix.deadline.tick("Finding the symmetries")
                    exact[product] = _picked(exact[second], exact[first])
                    known.append(product)
    return exact, {mapping: image for mapping, image in others.items() if mapping not in exact}


def _picked(values: Sequence[int], places: Sequence[int]) -> tuple[int, ...]:
    return itemgetter(*places)(values) if len(places) > 1 else tuple(values[place] for place in places)


def _mappings(matrix: Matrix, points: list[Point]) -> list[Permutation]:
    """Those that keep the cells, their letters and the optional ones, with the identity first."""
    number, letters, optional = matrix.cell_number, matrix.problem.letters, matrix.blank_at
    # A point is known by the six cells round it.
    rings = {frozenset(around(point)): place for place, point in enumerate(points, len(number))}
    found = []
    for to in self_symmetries(set(matrix.cells).union(*rings)):
        keeps_cells = not rings or all(to[cell] in number for cell in number)
        keeps_letters = all(letters.get(to[cell]) == piece for cell, piece in letters.items())
        if keeps_cells and keeps_letters and all(to[cell] in optional for cell in optional):
            cells = [number[to[cell]] for cell in number]
            found.append((*cells, *(rings[frozenset(map(to.__getitem__, ring))] for ring in rings)))
    return list(dict.fromkeys(found))


def _turning_marks(matrix: Matrix) -> dict[int, _Marks]:
    """The marks of the pieces that are named for how they lie, such as a tile with numbered corners.

    A turn changes such a name, so only the marks can tell which option is the image.
    """
    pieces: dict[int, set[int]] = {}
    for values in matrix.options_marking.values():
        matrix.deadline.tick("Finding the symmetries")
        for option in chain.from_iterable(values.values()):
            pieces.setdefault(matrix.piece_of[option], set()).add(option)
    found: dict[int, _Marks] = {}
    for options in pieces.values():
        matrix.deadline.tick("Finding the symmetries")
        moves = [matrix.placements[option].move for option in options]
        if len({(move.piece, move.card) for move in moves}) == 1:
            continue
        marks = {o: own for o in options if (own := _marks_on_corners(matrix.placements[o]))}
        if len({(frozenset(matrix.cells_of[o]), own) for o, own in marks.items()}) == len(options):
            found |= marks
    return found


def _marks_on_corners(placement: Placement) -> _Marks | None:
    """Its marks, if each is on one of its own corners, or on several, as that of an edge is."""
    own = {point for cell in placement.move.cells for point in corners(cell)}
    marks = []
    for key, value in placement.marks:
        points = (key,) if key in own else key
        if not isinstance(points, tuple | frozenset) or not own.issuperset(points):
            return None
        marks.append((frozenset(points), value))
    return frozenset(marks)


class _Images:
    """Finds options by their cells, by the marks that turn with them, and by name where those don't tell.

    So a mirror may carry a piece onto its other hand, but never a red diamond onto a blue one.
    """

    def __init__(
        self, matrix: Matrix, marks: dict[int, _Marks], points: list[Point], identity: Permutation
    ) -> None:
        self._matrix, self._marks, self._points = matrix, marks, points
        # Each also picks a 0 from the end of the bits, so that even one cell gives a tuple.
        self._pickers = [itemgetter(-1, *cells) for cells in matrix.cells_of]
        looks = self._looks(identity)
        self._option_at: dict[Hashable, int] = dict(zip(looks, range(len(looks)), strict=True))
        self._names: list[Hashable] = []
        if len(self._option_at) < len(looks) or matrix.blank_at:
            self._names = self._needed_names(looks)
            self._option_at = {key: option for option, key in enumerate(zip(looks, self._names, strict=True))}

    def under(self, mapping: Permutation) -> Permutation:
        looks = self._looks(mapping)
        keys = zip(looks, self._names, strict=True) if self._names else looks
        return tuple(map(self._option_at.get, keys, repeat(-1)))

    def _looks(self, mapping: Permutation) -> list[Hashable]:
        """The cells that each option's are carried onto, as a bitset, with its carried marks if they turn."""
        cells = len(self._matrix.cells)
        bits = [*(1 << cell for cell in mapping[:cells]), 0]
        looks: list[Hashable] = []
        for at in range(0, len(self._pickers), _BATCH):
            self._matrix.deadline.tick("Finding the symmetries")
            looks += [sum(pick(bits)) for pick in self._pickers[at : at + _BATCH]]
        to = dict(zip(self._points, mapping[cells:], strict=True)).__getitem__
        for option, marks in self._marks.items():
            looks[option] = looks[option], frozenset((frozenset(map(to, on)), value) for on, value in marks)
        return looks

    def _needed_names(self, looks: list[Hashable]) -> list[Hashable]:
        """Each option's name, if some option of that name looks like another. Blanks are a sort apart."""
        matrix = self._matrix
        moves = len(looks) - len(matrix.blank_at)
        alike = Counter(looks[:moves])
        names = [
            (uses,) if option in self._marks else (move.piece, move.card)
            for option, (move, uses, _) in enumerate(matrix.placements[:moves])
        ]
        needed = {name for name, look in zip(names, looks, strict=False) if alike[look] > 1}
        return [*(name if name in needed else None for name in names), *["blank"] * len(matrix.blank_at)]


def _is_exact(matrix: Matrix, image: Permutation) -> bool:
    """Whether the image has the same options, stock, marks and sums. When in doubt, it is not."""
    if matrix.problem.constrain or -1 in image:
        return False
    pieces = set(zip(matrix.piece_of, _picked(matrix.piece_of, image), strict=True))
    stock = (*zip(matrix.least, matrix.stock, strict=True), None)
    if len(dict(pieces)) < len(pieces) or any(stock[piece] != stock[other] for piece, other in pieces):
        return False

    def rules(carry: Sequence[int]) -> set[Hashable]:
        points = (values.values() for values in matrix.options_marking.values())
        marks = {frozenset(frozenset(carry[o] for o in options) for options in point) for point in points}
        sums = {(s.low, s.high, frozenset((carry[o], w) for o, w in s.weights.items())) for s in matrix.sums}
        return {*marks, *sums}

    return rules(image) == rules(range(len(image)))
