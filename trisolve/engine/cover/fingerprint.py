"""A cover's structure apart from its names, its order and the way that it lies on the page.

Pieces, points, values and rules are *features*. Each is given a colour that sums up the options it takes part
in, and each option one that sums up its cells and features, until the colours tell no more apart.
"""

from collections.abc import Hashable
from dataclasses import replace
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

from trisolve.base.deadline import Deadline
from trisolve.engine.cover.matrix import Matrix
from trisolve.geometry.grid import SYMMETRIES, Cell, moved
from trisolve.model.cover import Cover

_PRIME = 2**61 - 1
_MAX_ROUNDS = 4
_MAX_SPLITS = 10


class _Colouring(NamedTuple):
    digest: int
    cells: dict[Cell, int]
    features: list[int]
    options: list[int]


def fingerprint(problem: Cover) -> str:
    """Equal for puzzles that differ only by a turn, a mirror, their letters or a change of colours."""
    problem = replace(problem, letters={})
    graph = _Graph(problem, Deadline())
    parts: list[object] = [graph.shape, graph.colouring().digest]
    if problem.constrain:
        from trisolve.engine.cover.raw import described

        parts.append(described(Matrix(in_order(problem, Deadline()))))
    return blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def in_order(problem: Cover, deadline: Deadline) -> Cover:
    """The problem with its lists in an order that its structure decides, so that ties break the same way."""
    graph = _Graph(problem, deadline)
    colouring = graph.colouring()
    for _ in range(_MAX_SPLITS):
        # Values that nothing tells apart can be swapped, so it doesn't matter which is singled out.
        ranked = sorted((colouring.features[value], value) for value in graph.values)
        tied = [one for (colour, one), (other, _) in pairwise(ranked) if colour == other]
        if not tied:
            break
        features = list(colouring.features)
        features[tied[0]] += 1
        colouring = graph.refined(colouring.cells, features)
    ranks = [
        ([*sorted(colouring.cells[cell] for cell in placement.move.cells)], colour, placement.uses or "")
        for placement, colour in zip(problem.placements, colouring.options, strict=True)
    ]
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    colour_of = {key: colouring.features[number] for key, number in graph.numbers.items()}
    rules = sorted(range(len(problem.linear)), key=lambda rule: colour_of["rule", rule])
    return replace(
        problem,
        cells=list(colouring.cells),
        placements=[problem.placements[option] for option in order],
        stock=dict(sorted(problem.stock.items(), key=lambda item: (colour_of["piece", item[0]], item[0]))),
        linear=[problem.linear[rule] for rule in rules],
    )


class _Graph:
    def __init__(self, problem: Cover, deadline: Deadline) -> None:
        self.problem, self.deadline = problem, deadline
        self.numbers: dict[tuple[str, Hashable], int] = {}
        self.seeds: list[int] = []
        feature = self._feature
        for piece, copies in problem.stock.items():
            feature("piece", piece, 4 * copies + (problem.least.get(piece, 0) << 128))
        self.links: list[list[tuple[int, int]]] = []  # for each option, its features in pairs
        marks: dict[tuple[Hashable, Hashable], tuple[int, int]] = {}
        for placement in problem.placements:
            for mark in placement.marks:
                if mark not in marks:
                    marks[mark] = feature("point", mark[0], 1), feature("value", mark[1], 2)
            piece_number = feature("piece", placement.uses, -4)
            self.links.append([(piece_number, piece_number), *map(marks.__getitem__, placement.marks)])
        self.values = sorted({value for _, value in marks.values()})
        links_of = {p.move: links for p, links in zip(problem.placements, self.links, strict=True)}
        for index, (weights, low, high, _) in enumerate(problem.linear):
            deadline.tick("Listing rules")
            rule = feature("rule", index, _mixed(low) + 3 * _mixed(high))
            for move, weight in weights.items():
                if weight and move in links_of:
                    links_of[move].append((rule, feature("weight", weight, 4 * weight + 3)))
        # The cells with a letter, and those that may stay bare, are coloured by it.
        self.clues = [(cell, feature("piece", piece, -4)) for cell, piece in problem.letters.items()]
        self.clues += [(cell, feature("optional", None, -8)) for cell in set(problem.optional)]
        images = [moved(problem.cells, symmetry) for symmetry in SYMMETRIES]
        self.shape = min(sorted(image.values()) for image in images)
        self.views = [image for image in images if sorted(image.values()) == self.shape]

    def _feature(self, sort: str, name: Hashable, seed: int) -> int:
        number = self.numbers.setdefault((sort, name), len(self.numbers))
        if number == len(self.seeds):
            self.seeds.append(_mixed(seed))
        return number

    def colouring(self) -> _Colouring:
        """The least colouring, of all the ways to lay the cells on their standard shape."""
        orders = (sorted(view, key=view.__getitem__) for view in self.views)
        numberings = ({cell: number for number, cell in enumerate(order)} for order in orders)
        return min((self.refined(cells, self.seeds) for cells in numberings), key=lambda found: found.digest)

    def refined(self, cells: dict[Cell, int], features: list[int]) -> _Colouring:
        colour_of = {cell: _mixed(number) for cell, number in cells.items()}.__getitem__
        places = [sum(map(colour_of, placement.move.cells)) for placement in self.problem.placements]
        features = list(features)
        for cell, feature in self.clues:
            features[feature] += colour_of(cell)
        for _ in range(_MAX_ROUNDS):
            options: list[int] = []
            sums = list(features)
            for colour, links in zip(places, self.links, strict=True):
                if not len(options) & 4095:
                    self.deadline.tick("Sorting the placements")
                for one, other in links:
                    colour += features[one] * features[other]
                colour = colour**3 % _PRIME
                options.append(colour)
                for one, other in links:
                    sums[one] += colour * features[other]
                    sums[other] += colour * features[one]
            before, features = len(set(features)), [_mixed(total) for total in sums]
            if len(set(features)) == before:
                break
        return _Colouring(_mixed(sum(features)), cells, features, options)


def _mixed(number: int) -> int:
    return pow(number + 0x9E3779B97F4A7C15, 0x10001, _PRIME)
