import pytest

import trisolve
from paths import ZEN_EXAMPLES

TEXT = (ZEN_EXAMPLES.with_name("clued") / "zen-three-cards.toml").read_text(encoding="utf-8")


def changed(old, new):
    assert old in TEXT
    return trisolve.loads(TEXT.replace(old, new), "mine.toml")


def test_clues_are_written_back():
    puzzle = trisolve.loads(TEXT)
    assert (puzzle.data.clears, sorted(puzzle.data.numbers.values())) == ((1, 1, 1), [1, 2, 3])
    assert {puzzle.data.start.tiles[cell] for cell in puzzle.data.numbers} == {"sapphire"}
    assert trisolve.loads(puzzle.to_toml()) == puzzle


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[1, 1, 1]", "[1, 1]", "line 4: clears has 2 numbers for 3 cards"),
        ("[1, 1, 1]", "[]", "clears has 0 numbers for 3 cards"),
        ("[1, 1, 1]", "[1, -1, 1]", "cannot clear -1 lines"),
        ("[1, 1, 1]", '[1, "one", 1]', "must be a whole number"),
        ("[1, 1, 1]", "[1, true, 1]", "must be a whole number"),
        ("3.....S", "4.....S", "leaves at move 4, but the deck has only 3 cards"),
        ("3.....S", "0.....S", "unknown character '0'"),
        ("deck", 'goal = "score"\ndeck', 'clears is a clue for goal = "clear" only'),
        ("clears = [1, 1, 1]", 'goal = "score"', 'a numbered tile is a clue for goal = "clear" only'),
    ],
)
def test_malformed_clues_are_refused(old, new, cause):
    with pytest.raises(trisolve.BadInput, match=r"^mine\.toml") as error:
        changed(old, new)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "mistake", "cause"),
    [
        ("[1, 1, 1]", "[1, 2, 1]", 2, "it clears 1 line, but must clear 2"),
        ("[1, 1, 1]", "[0, 0, 0]", 1, "it clears 1 line, but must clear 0"),
        ("[1, 1, 1]", "[1, 1, 1000000]", 3, "it clears 1 line, but must clear 1,000,000"),
        ("3.....S", "1.....S", 1, "it leaves a tile numbered 1 on the board"),
        ("....1", "....2", 1, "it clears a tile numbered 2 too soon"),
        ('"I4"]\nclears = [1, 1, 1]', '"I4", "T1"]\nclears = [1, 1, 1, 0]', 3, "before every card is played"),
    ],
)
def test_clues_that_no_solution_keeps_give_a_proved_no(old, new, mistake, cause):
    puzzle = changed(old, new)
    verdict = trisolve.check(puzzle, trisolve.solve(trisolve.loads(TEXT)))
    assert (verdict.won, verdict.mistake) == (False, mistake)
    assert cause in verdict.cause
    assert {trisolve.solve(puzzle, engine=engine).status for engine in ("search", "cpsat")} == {"unsolvable"}
    assert trisolve.grade(puzzle).solutions == "none"
    with pytest.raises(trisolve.Unsolvable):
        trisolve.explain(puzzle)


def test_a_move_may_give_its_card_and_no_piece():
    puzzle = trisolve.loads(TEXT)
    moves = [{"card": move.card, "cells": move.cells} for move in trisolve.solve(puzzle).moves]
    assert trisolve.check(puzzle, moves).won
