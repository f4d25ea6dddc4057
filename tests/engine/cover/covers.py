"""Random covers, and a brute force that shares no code with the engines."""

from collections import Counter
from dataclasses import replace
from functools import cache

from trisolve.base.rng import Rng
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import corners, self_symmetries
from trisolve.geometry.shapes import find_piece, placements, polyiamonds
from trisolve.model.cover import Cover, Linear, Placement
from trisolve.model.moves import Move

BOARDS = ("hexagon:1", "triangle:3", "triangle:4", "parallelogram:2x3", "parallelogram:2x2", "hexagon:2")


def tiling(cells, stock, flip=True, turn=True):
    options = [
        Placement(Move(name, fit), name)
        for name in stock
        for fit in placements(find_piece(name.split()[-1]).cells, cells, flip, turn)
    ]
    return Cover(sorted(cells), options, stock, fold=True)


def random_cover(seed):
    """Repeated and spare pieces, one hand only, colours, marks and sums, on mostly symmetric boards."""
    rng = Rng("engines", seed)
    cells = set(preset(rng.choice(BOARDS)))
    while len(cells) > 18 or (len(cells) > 8 and rng.chance(0.2)):
        cell, symmetries = rng.choice(sorted(cells)), self_symmetries(cells)
        cells = cells - {to[cell] for to in symmetries[: rng.choice((1, 12, 12))]} or cells
    sizes = (1, 2, 3, 4, 5) if len(cells) < 10 else (2, 3, 4, 5, 6)
    stock, spare = Counter(), rng.choice((0, 0, 4, 9))
    while (short := len(cells) + spare - sum(int(n[-1]) * c for n, c in stock.items())) > 0:
        piece = rng.choice(polyiamonds(*(size for size in sizes if size <= short)) or polyiamonds(1))
        stock[rng.choice(("", "", "", "red ")) + piece.name] += 1
    problem = tiling(cells, dict(stock), flip=rng.chance(0.6), turn=rng.chance(0.9))
    moves = [placement.move for placement in problem.placements]
    if rng.chance(0.25):
        marked = [
            p._replace(marks=((rng.choice(corners(p.move.cells[0])), rng.below(2)),))
            for p in problem.placements
        ]
        problem = replace(problem, placements=marked)
    if rng.chance(0.35):
        by_piece = {name: rng.between(-2, 2) for name in stock}
        even = rng.chance(0.5)
        weights = {move: by_piece[move.piece] if even else rng.between(-2, 2) for move in moves}
        problem = replace(problem, linear=[Linear(weights, rng.between(-4, 0), rng.between(0, 3))])
    cell, name = rng.choice(sorted(cells)), rng.choice(sorted(stock))
    alike = sorted({to[cell] for to in self_symmetries(cells)[: rng.choice((1, 12))]})
    if rng.chance(0.25):
        problem = replace(problem, optional=alike)
    if rng.chance(0.15):
        problem = replace(problem, letters={rng.choice(sorted(cells)): rng.choice(sorted(stock))})
    if rng.chance(0.25):
        problem = replace(problem, least={name: rng.between(1, stock[name])})
    return replace(problem, fold=rng.chance(0.85))


def brute_force(problem):
    """The solutions, and the families that they fall into."""

    def extend(chosen, free):
        if not free:
            yield chosen
        elif min(free) in problem.optional:
            yield from extend(chosen, free - {min(free)})
        for option in problem.placements if free else ():
            cells = set(option.move.cells)
            used = sum(other.uses == option.uses for other in chosen)
            if min(free) in cells and cells <= free and used < problem.stock[option.uses]:
                yield from extend([*chosen, option], free - cells)

    def obeys(chosen):
        used = Counter(option.uses for option in chosen)
        lying = {cell: option.uses for option in chosen for cell in option.move.cells}
        if Counter(problem.least) - used or not problem.letters.items() <= lying.items():
            return False
        marks = {mark for option in chosen for mark in option.marks}
        totals = [(sum(rule.weights.get(o.move, 0) for o in chosen), rule) for rule in problem.linear]
        return len(marks) == len(dict(marks)) and all(r.low <= total <= r.high for total, r in totals)

    rivals = Counter(option.move.cells for option in problem.placements)
    named = {option.move.piece for option in problem.placements if rivals[option.move.cells] > 1}
    symmetries = [
        to
        for to in self_symmetries(problem.cells)[: 12 if problem.fold else 1]
        if {to[cell]: piece for cell, piece in problem.letters.items()} == problem.letters
        and {to[cell] for cell in problem.optional} == set(problem.optional)
    ]

    def family(moves):
        return min(
            tuple(sorted((m.piece * (m.piece in named), *sorted(map(to.get, m.cells))) for m in moves))
            for to in symmetries
        )

    found = [frozenset(o.move for o in chosen) for chosen in extend([], set(problem.cells)) if obeys(chosen)]
    return {moves: family(moves) for moves in found}


@cache
def solved_cases():
    return [(problem, brute_force(problem)) for problem in map(random_cover, range(300))]
