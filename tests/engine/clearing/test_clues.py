"""Both engines against brute force, with clues, house lines and odd scoring."""

from dataclasses import replace

import pytest

from trisolve.base.deadline import Deadline
from trisolve.engine import clearing
from trisolve.plugin import (
    Card,
    Clearing,
    Rng,
    Scoring,
    find_piece,
    neighbours,
    placements,
    polyiamonds,
    preset,
    strips_of,
)

ENGINES = ("search", "cpsat")


def small_problem(rng):
    cells = sorted(preset(rng.choice(["triangle:3", "parallelogram:2x3"])))
    lines = [line for line in strips_of(cells) if len(line.cells) >= rng.choice([1, 1, 2])]
    while True:
        tiles = {cell: rng.choice(["ruby", "topaz"]) for cell in rng.sample(cells, rng.between(2, 4))}
        if not any(set(line.cells) <= set(tiles) for line in lines):
            break
    cards = [Card(rng.choice(polyiamonds(rng.between(1, 4))), "ruby") for _ in range(rng.between(1, 4))]
    return Clearing(cells, frozenset(), tiles, cards, rng.between(1, 3), lines=lines)


def games(problem):
    """Every win: its cells, the lines of each move, and the move that took each starting tile."""

    def play(tiles, left, score, spots, clears, taken):
        if not tiles or (problem.target and score >= problem.target):
            yield tuple(sorted(spots)), clears, taken
            return
        for card in [card for card in left if card // problem.stand == len(spots) // problem.stand]:
            piece, colour = problem.cards[card]
            for spot in placements(piece.cells, set(problem.cells) - set(tiles)):
                filled = tiles | dict.fromkeys(spot, colour)
                full = [line.cells for line in problem.lines if all(cell in filled for cell in line.cells)]
                gone = {cell for line in full for cell in line}
                bonds = sum(tiles.get(other) == colour for cell in spot for other in neighbours(cell))
                yield from play(
                    {cell: paint for cell, paint in filled.items() if cell not in gone},
                    left - {card},
                    score + problem.scoring.points(len(spot), len(full), bonds),
                    [*spots, spot],
                    [*clears, len(full)],
                    dict.fromkeys(gone & set(problem.tiles), len(spots) + 1) | taken,
                )

    return list(play(dict(problem.tiles), set(range(len(problem.cards))), 0, [], [], {}))


def counts(problem):
    return [clearing.count(problem, engine, Deadline(), 1).solutions for engine in ENGINES]


def test_the_engines_keep_clues():
    seen = set()
    for seed in range(90):
        problem = small_problem(rng := Rng(seed))
        if not (wins := games(problem)):
            continue
        _, clears, taken = rng.choice(wins)
        clears = [*clears, 0, 0, 0][: len(problem.cards)] if rng.chance(0.8) else None
        numbers = {cell: taken[cell] + rng.chance(0.1) for cell in rng.sample(sorted(taken), rng.below(3))}
        kept = {key for key, its, at in wins if clears in (None, its) and numbers.items() <= at.items()}
        assert counts(replace(problem, clears=clears, numbers=numbers)) == [len(kept)] * 2, seed
        seen.add((clears is None, min(2, len(kept))))
    assert seen >= {(False, 0), (False, 1), (False, 2), (True, 2)}


@pytest.mark.parametrize("seed", range(25))
def test_the_engines_agree_under_any_scoring(seed):
    problem = small_problem(rng := Rng("scoring", seed))
    lines = tuple(50 * rng.below(4) for _ in range(rng.between(1, 3)))
    scoring = Scoring(rng.below(2) * 10, lines, 50 * rng.below(3), 30 * rng.below(2))
    problem = replace(problem, cards=problem.cards[:3], scoring=scoring, target=50 * rng.between(1, 8))
    assert counts(problem) == [len({key for key, _, _ in games(problem)})] * 2


def test_points_for_clearing_no_line_count():
    cards, scoring = [Card(find_piece("moniamond"), "ruby")], Scoring(lines=(100, 100))
    cells = sorted(preset("hexagon:2"))
    assert counts(Clearing(cells, frozenset(), {cells[8]: "ruby"}, cards, 3, True, scoring, 100)) == [23, 23]


def test_the_fingerprint_has_colours_only_where_they_score_and_never_clues():
    def printed(card, tile, **fields):
        cells, cards = sorted(preset("triangle:3")), [Card(find_piece("D2"), card)]
        return clearing.fingerprint(Clearing(cells, frozenset(), {cells[2]: tile}, cards, 3, **fields))

    scored = {"scoring": Scoring(bond=50), "target": 50}
    assert printed("ruby", "ruby") == printed("ruby", "topaz") == printed("ruby", "ruby", clears=[1])
    assert printed("topaz", "topaz", **scored) == printed("ruby", "ruby", **scored)
    assert printed("ruby", "topaz", **scored) != printed("ruby", "ruby", **scored)
    assert printed("ruby", "ruby", scoring=Scoring(bond=9), target=50) != printed("ruby", "ruby", **scored)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_count_of_lines_beyond_all_reason_is_a_proved_no(engine):
    problem = small_problem(Rng("huge"))
    problem = replace(problem, clears=(10**30,) * len(problem.cards))
    assert clearing.solve(problem, engine, Deadline()).status == "unsolvable"
