"""Small covers of every sort, for the tests of grading and hints."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import trisolve
from trisolve.base.deadline import Deadline
from trisolve.engine import cover as engine
from trisolve.plugin import (
    Cover,
    Linear,
    Move,
    Placement,
    Rng,
    corners,
    neighbours,
    placements,
    polyiamonds,
    preset,
    strips_of,
)

EXAMPLES = Path(__file__).with_name("examples")


@cache
def example(name):
    return trisolve.load(EXAMPLES / f"{name}.toml").problem


@cache
def hex_cover(level, seed=1):
    return trisolve.generate("hex", level, seed=seed).problem


def all_solutions(problem):
    return [set(moves) for moves in engine.solutions(replace(problem, fold=False), "auto", Deadline())]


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


def _packed(rng, pieces):
    table, owner = preset("hexagon:4"), {}
    for piece in pieces:
        free = [cells for cells in placements(piece.cells, table) if owner.keys().isdisjoint(cells)]
        best = max(
            rng.shuffled(free), key=lambda cells: sum(n in owner for c in cells for n in neighbours(c))
        )
        owner |= dict.fromkeys(best, piece.name)
    return owner


def random_tiling(seed, count, letters=0):
    """Some pieces, the outline that they make when packed together, and letters from that packing."""
    rng = Rng(seed)
    pieces = rng.sample(polyiamonds(4, 5, 6), count)
    owner = _packed(rng, pieces)
    clues = {cell: owner[cell] for cell in rng.sample(sorted(owner), letters)}
    return replace(tiling(set(owner), pieces), letters=clues)


def loose_tiling(seed):
    """With copies, a spare piece, least numbers and cells that may stay bare."""
    rng = Rng(seed)
    first, second, third, spare = rng.sample(polyiamonds(3, 4, 5), 4)
    owner = _packed(rng, [first, first, second, third])
    rim = sorted({other for cell in owner for other in neighbours(cell)} - owner.keys())
    optional = rng.sample(rim, seed % 3)
    cover = tiling({*owner, *optional}, [first, first, second, third, *[spare] * (seed % 2)])
    stock = cover.stock | {first.name: rng.choice([2, 3, 10**20])}
    letters = {cell: owner[cell] for cell in rng.sample(sorted(owner), 3)}
    return replace(cover, stock=stock, least={first.name: 2}, optional=optional, letters=letters, fold=False)


def ruled_tiling(seed):
    """With a rule for each of a few lines: how many pieces touch it."""
    cover, rng = random_tiling(seed, 4), Rng(seed)
    answer, rules = min(map(sorted, all_solutions(cover))), []
    for place, line in enumerate(rng.sample(strips_of(cover.cells), 4), 1):
        weights = {p.move: 1 for p in cover.placements if not set(p.move.cells).isdisjoint(line.cells)}
        total = sum(move in weights for move in answer)
        rules.append(Linear(weights, rng.choice([0, total]), total, f"the count of line {place}"))
    return replace(cover, linear=rules, fold=False)


def random_tiles(seed, board="parallelogram:2x3", given=3):
    """Tiles whose corners must match, with a few points given and some spare tiles."""
    rng, cells = Rng(seed), sorted(preset(board))
    value = {point: rng.below(5) for cell in cells for point in corners(cell)}
    known = {point: value[point] for point in rng.sample(sorted(value), given)}

    def turns(tile):
        return sorted({tile[turn:] + tile[:turn] for turn in range(3)})

    def name(tile):
        return "-".join(map(str, tile))

    tiles = [turns(tuple(value[point] for point in corners(cell)))[0] for cell in cells]
    tiles += [turns(tuple(rng.below(5) for _ in range(3)))[0] for _ in range(seed % 3)]
    options = [
        Placement(Move(name(turn), (cell,)), name(tile), tuple(zip(corners(cell), turn, strict=True)))
        for cell in cells
        for tile in sorted(set(tiles))
        for turn in turns(tile)
        if all(known.get(point, number) == number for point, number in zip(corners(cell), turn, strict=True))
    ]
    return Cover(cells, options, {name(tile): tiles.count(tile) for tile in tiles})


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


def shading(seed):
    """Cells to shade, with the number of shaded ones on each line."""
    rng, cells = Rng(seed), sorted(preset("triangle:4"))
    shaded, rules = set(rng.sample(cells, 7)), []
    for place, line in enumerate(strips_of(cells), 1):
        total = len(shaded.intersection(line.cells))
        weights = {Move("shade", (cell,)): 1 for cell in line.cells}
        rules.append(Linear(weights, total, total, f"the count of line {place}"))
    options = [Placement(Move(name, (cell,))) for cell in cells for name in ("shade", "blank")]
    return Cover(cells, options, linear=rules)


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
    letters = dict(rng.shuffled((symmetry.cell(cell), piece[name]) for cell, name in cover.letters.items()))
    return Cover(cells, rng.shuffled(options), stock, rng.shuffled(rules), fold=cover.fold, letters=letters)
