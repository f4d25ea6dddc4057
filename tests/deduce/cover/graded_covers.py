"""Small covers of every sort, for the tests of grading and hints."""

from dataclasses import replace
from functools import cache

import trisolve
from trisolve.plugin import (
    Cover,
    Linear,
    Move,
    Placement,
    Rng,
    neighbours,
    placements,
    polyiamonds,
    preset,
    strips_of,
)


@cache
def hex_cover(level, seed=1):
    return trisolve.generate("hex", level, seed=seed).problem


def tiling(board, pieces, flip=True):
    """A cover of the cells with one copy of each of the pieces."""
    options = [
        Placement(Move(piece.name, cells), piece.name)
        for piece in pieces
        for cells in placements(piece.cells, board, flip)
    ]
    stock = {piece.name: pieces.count(piece) for piece in pieces}
    names = {piece.name: f"the {piece.label}" for piece in pieces}
    return Cover(sorted(board), list(dict.fromkeys(options)), stock, names=names, fold=True)


def random_tiling(seed, count):
    """Some pieces, and the outline that they make when packed together."""
    rng, table = Rng(seed), preset("hexagon:4")
    pieces, board = rng.sample(polyiamonds(4, 5, 6), count), set()
    for piece in pieces:
        free = [cells for cells in placements(piece.cells, table) if board.isdisjoint(cells)]
        board.update(
            max(rng.shuffled(free), key=lambda cells: sum(n in board for c in cells for n in neighbours(c)))
        )
    return tiling(board, pieces)


def sums(seed, side=3, raw=False):
    """The numbers from 1 on a triangle, each once, with the sum of every line."""
    cells = sorted(preset(f"triangle:{side}"))
    numbers = range(1, len(cells) + 1)
    answer = dict(zip(cells, Rng(seed).shuffled(numbers), strict=True))
    rules = []
    for place, line in enumerate(strips_of(cells), 1):
        total = sum(answer[cell] for cell in line.cells)
        weights = {Move(str(n), (cell,)): n for cell in line.cells for n in numbers}
        rules.append(Linear(weights, total, total, f"the sum of line {place}"))

    def constrain(model, chosen):
        for rule in rules:
            model.add(sum(weight * chosen[move] for move, weight in rule.weights.items()) == rule.low)

    options = [Placement(Move(str(n), (cell,)), str(n)) for cell in cells for n in numbers]
    cover = Cover(cells, options, {str(n): 1 for n in numbers})
    return replace(cover, constrain=constrain) if raw else replace(cover, linear=rules)


def disguised(cover, symmetry, rng):
    """The same puzzle, turned or mirrored, with new names and values, and with every list shuffled."""
    values = sorted({value for option in cover.placements for _, value in option.marks})
    value = dict(zip(values, rng.shuffled(values), strict=True))
    piece = dict(zip(cover.stock, rng.shuffled(cover.stock), strict=True))

    def moved(move):
        return move._replace(cells=tuple(sorted(map(symmetry.cell, move.cells))))

    options = [
        Placement(
            moved(move), piece[uses], tuple(rng.shuffled((symmetry.point(p), value[v]) for p, v in marks))
        )
        for move, uses, marks in cover.placements
    ]
    rules = [rule._replace(weights={moved(m): w for m, w in rule.weights.items()}) for rule in cover.linear]
    stock = dict(rng.shuffled((piece[name], copies) for name, copies in cover.stock.items()))
    cells = rng.shuffled(map(symmetry.cell, cover.cells))
    return Cover(cells, rng.shuffled(options), stock, rng.shuffled(rules), fold=cover.fold)
