"""Calling a kind, so that a crash or an answer of the wrong type is reported as its plugin's fault."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from trisolve.errors import quoted
from trisolve.kinds import Kind
from trisolve.problems import Clearing, Cover, Linear, Move, Moves, Placement, Problem
from trisolve.registry import blame, fault_of
from trisolve.results import Verdict
from trisolve.scene import Figure, Label, Mark, Paint, Scene, Tray

P = TypeVar("P")

_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def problem_of(kind: Kind[P], puzzle: P) -> Problem:
    with blame(kind):
        problem = kind.problem(puzzle)
        _expect(kind, problem, Cover | Clearing, "problem() must return a Cover or a Clearing")
        if isinstance(problem, Clearing):
            return problem
        for linear in problem.linear:
            _expect(kind, linear, Linear, "each linear rule must be a Linear")
        for placement in problem.placements:
            _expect(kind, placement, Placement, "each placement must be a Placement")
            _expect(kind, placement.move, Move, "a Placement must begin with a Move")
            _expect(kind, placement.move.piece, str, "a Move's piece must be text")
            break  # there may be a million, and they are all made alike
    return replace(problem, constrain=blame(kind)(problem.constrain)) if problem.constrain else problem


def verdict_of(kind: Kind[P], puzzle: P, moves: Moves) -> Verdict:
    with blame(kind):
        verdict = kind.check(puzzle, moves)
    _expect(kind, verdict, Verdict, "check() must return a Verdict")
    return verdict


def rules_of(kind: Kind[P], puzzle: P) -> str:
    with blame(kind):
        rules = kind.rules(puzzle)
    _expect(kind, rules, str, "rules() must return text")
    return rules


def scene_of(kind: Kind[P], puzzle: P, moves: Moves) -> Scene:
    with blame(kind):
        scene = kind.draw(puzzle, moves)
        _expect(kind, scene, Scene, "draw() must return a Scene")
        for tray in scene.trays:
            _expect(kind, tray, Tray, "each of a Scene's trays must be a Tray")
        _vet(
            kind, [scene.board, *scene.scratch, *(figure for tray in scene.trays for figure in tray.figures)]
        )
    return scene


def storyboard_of(kind: Kind[P], puzzle: P, moves: Moves) -> Sequence[Figure]:
    with blame(kind):
        figures = list(kind.storyboard(puzzle, moves))
        _vet(kind, figures)
    return figures


def _vet(kind: Kind[Any], figures: Sequence[Figure]) -> None:
    paints = set()
    for figure in figures:
        _expect(kind, figure, Figure, "marks must come in a Figure")
        _expect(kind, figure.marks, Sequence, "a Figure's marks must be a list")
        for mark in figure.marks:
            _expect(kind, mark, Mark, "a Figure holds marks, such as Ground and Label")
            if isinstance(mark, Label):
                _expect(kind, mark.text, str, "a Label's text must be text")
            paints.update([getattr(mark, field, None) for field in ("paint", "fill", "stroke")])
    for paint in filter(None, paints):
        _expect(kind, paint, Paint, "a mark's paint must be a Paint")
        if not (_COLOUR.fullmatch(paint.colour) and _COLOUR.fullmatch(paint.ink)):
            raise fault_of(kind, f"a Paint's colours are written #rrggbb, not {quoted(paint[:2])}")


def _expect(kind: Kind[Any], value: object, expected: Any, rule: str) -> None:
    if not isinstance(value, expected):
        raise fault_of(kind, f"{rule}, not {quoted(value)}")
