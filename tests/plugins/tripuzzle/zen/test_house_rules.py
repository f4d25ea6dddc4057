from dataclasses import dataclass, replace

import pytest

import trisolve
from paths import ZEN_EXAMPLES
from trisolve.api.candidates import make
from trisolve.base.deadline import Deadline
from trisolve.model.options import settle
from trisolve.plugin import Piece, Request, Scoring, Table, shape_of
from trisolve_tripuzzle import Zen, ZenMosaic, ZenRules
from trisolve_tripuzzle.zen.rules import replay

DOUBLE = Scoring(cell=20, lines=(0, 300), further_line=7)


def house(**rules):
    return type("House", (ZenMosaic,), {"rule_set": ZenRules(**rules)})()


def made(kind, level, **options):
    request = Request(level, None, settle(kind.name, kind.options, options))
    return trisolve.Puzzle(kind, make(kind, request, 1, Deadline()))


def read(kind, text):
    return trisolve.Puzzle(kind, kind.read(Table.parse(text, "mine.toml")))


class OldStyle(ZenMosaic):
    def problem(self, puzzle):
        return replace(super().problem(puzzle), stand=1, scoring=DOUBLE)


@pytest.mark.parametrize("level", trisolve.LEVELS[:4])
def test_short_lines_need_not_clear(level):
    puzzle = made(house(shortest_line=5), level)
    turns = replay(puzzle.data, trisolve.solve(puzzle).moves)[0]
    assert min(len(line.cells) for turn in turns for line in turn.outcome.lines) >= 5
    assert trisolve.grade(puzzle).difficulty == level
    assert "shorter than 5 cells never clear" in puzzle.kind.rules(puzzle.data)


def test_a_line_that_never_clears_may_be_full_and_stays():
    text = 'deck = ["I3"]\nboard = """\n  S\n ...\nSS...\n"""'
    with pytest.raises(trisolve.BadInput, match="already full"):
        read(ZenMosaic(), text)
    puzzle = read(house(shortest_line=5), text)
    verdict = trisolve.check(puzzle, [{"piece": "I3", "cells": [[2, 2], [2, 3], [2, 4]]}])
    assert verdict.reason == "the board still has 1 tile"


def test_only_rows_may_clear():
    puzzle = made(house(axes=["horizontal"]), "easy")
    assert {line.axis for line in puzzle.problem.lines} == {0}
    assert "runs across and" in puzzle.kind.rules(puzzle.data)


@pytest.mark.parametrize("kind", [house(stand=1, scoring=DOUBLE), OldStyle()])
def test_the_stand_and_the_scoring_reach_the_check_and_the_rules(kind):
    puzzle = made(kind, "medium")
    moves = trisolve.solve(puzzle).moves
    assert [move.card for move in moves] == [1, 2, 3, 4]
    assert puzzle.data.clears
    assert "any order" not in kind.rules(puzzle.data)
    assert trisolve.check(puzzle, moves[1:]).cause.startswith("card 2 cannot be played now")

    puzzle = made(kind, "kids", goal="score", target=1500)
    assert trisolve.check(puzzle, trisolve.solve(puzzle)).score >= 1500
    assert "Each tile that you lay earns 20." in kind.rules(puzzle.data)
    assert "pattern" not in kind.rules(puzzle.data)


def test_decks_are_made_from_the_given_pieces():
    wedge = Piece("wedge", shape_of([(0, 0), (0, 1), (0, 2)]))
    puzzle = made(house(pieces=["sphinx", wedge]), "easy")
    assert {card.piece.name for card in puzzle.data.deck} == {"P6", "wedge"}
    assert puzzle.data.shapes == (wedge,)


@pytest.mark.parametrize(
    "rules", [{"stand": 0}, {"axes": ["vertical"]}, {"axes": []}, {"pieces": "I4"}, {"pieces": ["Q9"]}]
)
def test_rules_that_make_no_sense_are_refused(rules):
    with pytest.raises(ValueError, match=r"must|unknown piece"):
        ZenRules(**rules)


class Rebuilds(ZenMosaic):
    def propose(self, request, rng):
        zen = super().propose(request, rng)
        return zen and Zen(zen.start, zen.deck)


class DropsClues(ZenMosaic):
    def problem(self, puzzle):
        return replace(super().problem(puzzle), clears=None, numbers={})


class NeedsTwoCards(ZenMosaic):
    def problem(self, puzzle):
        return replace(super().problem(puzzle), cards=(puzzle.deck[0], puzzle.deck[1], *puzzle.deck[2:]))


class OwnOptions(ZenMosaic):
    options = ZenMosaic.options[:3]


@pytest.mark.parametrize("kind", [Rebuilds(), DropsClues(), NeedsTwoCards(), OwnOptions()])
def test_a_subclass_that_knows_no_clues_generates_without_them(kind):
    puzzle = made(kind, "easy")
    assert (puzzle.data.clears, puzzle.data.numbers) == (None, {})
    assert trisolve.count(puzzle).solutions == 1


def test_the_fields_of_a_subclass_still_follow_the_shapes():
    @dataclass(frozen=True)
    class Bonus(Zen):
        bonus: int = 0

    zen = trisolve.load(ZEN_EXAMPLES / "stones.toml").data
    mine = Bonus(zen.start, zen.deck, None, True, (), 2)
    assert (mine.bonus, mine.clears) == (2, None)


def test_a_stand_of_two_is_drawn_in_pairs():
    text = (ZEN_EXAMPLES / "six-cards.toml").read_text(encoding="utf-8")
    trays = read(house(stand=2), text).scene().trays
    assert [tray.label for tray in trays[:3]] == ["Moves 1 to 2", "Moves 3 to 4", "Moves 5 to 6"]
