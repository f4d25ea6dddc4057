"""What makes two covers repeats, and the order that their structure decides."""

from dataclasses import replace

from engine.cover.covers import tiling
from trisolve.base.deadline import Deadline
from trisolve.engine.cover.fingerprint import fingerprint, in_order
from trisolve.geometry.boards import preset
from trisolve.geometry.grid import self_symmetries

CELLS = sorted(preset("triangle:4"))
PLAIN = tiling(CELLS, {"P6": 1, "I3": 2, "T4": 1, "D2": 1})
TURNS = self_symmetries(CELLS)


def test_letters_make_no_new_puzzle_but_other_rules_do():
    assert fingerprint(replace(PLAIN, letters={CELLS[0]: "P6"})) == fingerprint(PLAIN)
    others = [
        PLAIN,
        replace(PLAIN, least={"D2": 1}),
        *(replace(PLAIN, optional=[cell]) for cell in CELLS[:2]),
    ]
    assert len(set(map(fingerprint, others))) == 4
    assert len({fingerprint(replace(PLAIN, optional=[to[CELLS[1]]])) for to in TURNS}) == 1


def test_a_turned_puzzle_is_put_in_the_same_order():
    def ordered(to):
        problem = replace(PLAIN, letters={to[CELLS[1]]: "P6"}, optional=[to[CELLS[5]]], least={"D2": 1})
        result = in_order(problem, Deadline())
        assert (result.letters, result.optional, result.least) == (
            problem.letters,
            problem.optional,
            {"D2": 1},
        )
        place = result.cells.index
        options = tuple((uses, *sorted(map(place, move.cells))) for move, uses, _ in result.placements)
        return options, place(*result.letters), place(*result.optional)

    assert len(set(map(ordered, TURNS))) == 1
