"""Calling a rule set, so that a crash or an answer of the wrong type is reported as its plugin's fault.

The types come from the annotations of the plain data itself.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from trisolve.base.errors import FaultyProblem, quoted
from trisolve.base.messages import paragraph, sentences_of
from trisolve.files.table import Table
from trisolve.files.writing import to_toml
from trisolve.geometry.grid import XY, Cell, strips_of
from trisolve.loader.registry import blame, fault_of, plugins
from trisolve.model.clearing import Clearing, Scoring
from trisolve.model.cover import Cover
from trisolve.model.games import Game
from trisolve.model.kinds import Kind, RuleSet
from trisolve.model.kits import Kit
from trisolve.model.moves import Move, Moves
from trisolve.model.options import Settings
from trisolve.model.problems import Problem
from trisolve.model.results import Verdict
from trisolve.model.scene import Figure, Paint, Scene

P = TypeVar("P")
T = TypeVar("T")
Check = Callable[[Any], None]

GLANCE = 4  # entries of each list in a problem: there may be a million, and they are all made alike

_PLAIN: dict[Any, Any] = {
    int: int | Integral,
    float: float | Real,
    bool: object,
    Any: object,
    Hashable: object,
}
_WORDS: dict[Any, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    NoneType: "None",
    Cell: "a (row, col) pair",
    XY: "an (x, y) pair",
}
_COLOUR = re.compile("#[0-9a-fA-F]{6}")

# What the types cannot say, and what would otherwise give wrong answers with no error.
_LIMITS: dict[type, dict[str, Callable[[Any], object]]] = {
    Move: {"its cells sorted": lambda move: list(move.cells) == sorted(move.cells)},
    Paint: {"colours written #rrggbb": lambda paint: all(map(_COLOUR.fullmatch, paint[:2]))},
    Scoring: {
        "points for clearing no line": lambda points: points.lines,
        "no points below 0": lambda it: min(it.cell, it.further_line, it.bond, *it.lines) >= 0,
    },
    Clearing: {
        "a stand of at least 1": lambda it: it.stand >= 1,
        "its tiles and stones among its cells": lambda it: {*it.tiles, *it.stones}.issubset(it.cells),
        "one of its clears for each card": lambda it: it.clears is None or len(it.clears) == len(it.cards),
        "no clears below 0": lambda it: min(it.clears or [0]) >= 0,
        "numbers from 1, on tiles": lambda it: all(n > 0 and c in it.tiles for c, n in it.numbers.items()),
        "no clues with a target": lambda it: it.target is None or (it.clears is None and not it.numbers),
        "its lines among its cells": lambda it: (
            set(it.lines or ()) <= set(strips_of(it.cells) if it.lines else ())
        ),
        "no tile on a stone": lambda it: set(it.stones).isdisjoint(it.tiles),
    },
}


def problem_of(kind: Kind[P], puzzle: P, depth: int | None = GLANCE) -> Problem:
    with blame(kind):
        problem = validated(kind, "problem()", kind.problem(puzzle), Problem, depth)
    if isinstance(problem, Cover) and problem.constrain:
        return replace(problem, constrain=partial(_constrain, kind, problem.constrain))
    return problem


@contextmanager
def answering_for(kind: Kind[Any]) -> Iterator[None]:
    """Name the plugin if an engine finds a flaw in its problem."""
    try:
        yield
    except FaultyProblem as flaw:
        raise fault_of(kind, str(flaw)) from None


def reread(kind: Kind[P], puzzle: P) -> P:
    """The puzzle as it will come back from its file."""
    with blame(kind):
        table = Table.parse(to_toml(kind.write(puzzle)), f"a generated {kind.name} puzzle")
        again = kind.read(table)
    if unread := list(table.unasked()):
        raise fault_of(kind, f"write() gives the keys {unread}, which read() never asks for")
    return again


def verdict_of(kind: Kind[P], puzzle: P, moves: Moves) -> Verdict:
    with blame(kind):
        verdict = kind.check(puzzle, moves)
        if isinstance(verdict, Verdict):  # `Verdict(moves and not reason, reason)` is clear enough
            verdict = replace(verdict, won=bool(verdict.won), reason=verdict.reason or "")
        verdict = validated(kind, "check()", verdict, Verdict)
    # A plugin that doesn't use `Verdict.illegal` names the move in its reason.
    if verdict.mistake is None and (
        named := re.fullmatch(r"move (\d{1,9}): (.*)", verdict.reason, re.DOTALL)
    ):
        return replace(verdict, mistake=int(named[1]), cause=named[2])
    return verdict


def confirm(kind: Kind[P], puzzle: P, solution: Moves) -> None:
    """Replay an engine's solution by the plain rules, which must agree with the problem."""
    if not (verdict := verdict_of(kind, puzzle, solution)).won:
        raise fault_of(kind, f"its check refuses the solution of its own problem: {verdict.reason}")


def rules_of(kind: Kind[P], puzzle: P, on_paper: bool = True) -> str:
    with blame(kind):
        rules = validated(kind, "rules()", kind.rules(puzzle), str)
        advice = validated(kind, "pencil_advice()", kind.pencil_advice(puzzle), str)
    if on_paper:
        return paragraph(rules, advice) if advice else rules
    # A plugin that has no `pencil_advice` may start a sentence of its rules this way.
    return paragraph(*(line for line in sentences_of(rules) if not line.startswith("On paper")))


def scene_of(kind: Kind[P], puzzle: P, moves: Moves) -> Scene:
    with blame(kind):
        return validated(kind, "draw()", kind.draw(puzzle, moves), Scene)


def screen_of(kind: Kind[P], puzzle: P, moves: Moves) -> Scene:
    with blame(kind):
        return validated(kind, "draw_on_screen()", kind.draw_on_screen(puzzle, moves), Scene)


def storyboard_of(kind: Kind[P], puzzle: P, moves: Moves) -> Sequence[Figure]:
    with blame(kind):
        return validated(kind, "storyboard()", list(kind.storyboard(puzzle, moves)), Sequence[Figure])


def kit_of(game: Game, options: Settings) -> Kit | None:
    with blame(game):
        return validated(game, "kit()", game.kit(options), Kit | None)


def validated(rules: RuleSet, call: str, value: T, hint: Any, depth: int | None = None) -> T:
    """What a call gave, if it has the type `hint`. With `depth`, only so much of each list is looked at."""
    # mypy has checked the bundled plugins, and their scenes would be a tenth of the time of a book.
    if type(rules).__module__.partition(".")[0] in plugins().bundled and hint in (Scene, Sequence[Figure]):
        return value
    try:
        _check(hint, depth)(value)
    except _Misfit as misfit:
        raise fault_of(rules, " must ".join(misfit.under(call).args)) from None
    return value


def _constrain(kind: Kind[Any], constrain: Callable[[Any, Any], None], model: Any, variables: Any) -> None:
    with blame(kind):
        constrain(model, variables)
    if flaw := model.validate():
        raise fault_of(kind, f"CP-SAT refuses what constrain() adds: {flaw.splitlines()[0]}")


class _Misfit(Exception):
    """Its arguments are the path to a value, and what is wrong with it."""

    def under(self, step: str) -> "_Misfit":
        return _Misfit(step + self.args[0], self.args[1])


@cache
def _check(hint: Any, depth: int | None) -> Check:
    """A function that raises `_Misfit` for a value that isn't of the type."""
    outer, inside = _outer(hint), _inside(hint, depth)

    def check(value: Any) -> None:
        if not isinstance(value, outer):
            raise _not(hint, value)
        if inside:
            inside(value)

    return check


def _outer(hint: Any) -> Any:
    """What `isinstance` can test. It lets through whatever works as well, but no iterator."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return tuple(map(_outer, parts))
    if origin is Literal:
        return str
    if origin is tuple:
        return tuple | list
    if origin is frozenset or hint == Sequence[Cell]:
        return Collection
    return origin or _PLAIN.get(hint, hint)


def _inside(hint: Any, depth: int | None) -> Check | None:
    """The check of what a value holds."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return partial(_word, hint)
    if origin in (Union, UnionType):
        return partial(_either, [(_outer(part), _check(part, depth)) for part in parts])
    if origin is Mapping:
        return partial(_mapping, _check(parts[0], depth), _check(parts[1], depth), depth)
    if origin is tuple and ... not in parts:
        return partial(_pair, hint, _check(parts[0], depth))
    if hint == Collection[Cell]:  # the cells of a mark are all made alike
        return partial(_entries, _check(Cell, depth), 1)
    if origin:
        return partial(_entries, _check(parts[0], depth), depth)
    if not hint.__module__.startswith("trisolve"):
        return None
    # A type in quotes is that of a function.
    fields = {name: _check(of, depth) for name, of in hint.__annotations__.items() if not isinstance(of, str)}
    return partial(_fields, fields, _LIMITS.get(hint, {}))


def _word(hint: Any, value: str) -> None:
    if value not in get_args(hint):
        raise _not(hint, value)


def _either(checks: Sequence[tuple[Any, Check]], value: object) -> None:
    next(check for outer, check in checks if isinstance(value, outer))(value)


def _pair(hint: Any, check: Check, value: Sequence[Any]) -> None:
    try:
        one, other = value
        check(one)
        check(other)
    except (ValueError, _Misfit):
        raise _not(hint, value) from None


def _entries(check: Check, depth: int | None, values: Collection[Any]) -> None:
    for place, value in enumerate(islice(values, depth)):
        try:
            check(value)
        except _Misfit as misfit:
            raise misfit.under(f"[{place}]") from None


def _mapping(keys: Check, values: Check, depth: int | None, mapping: Mapping[Any, Any]) -> None:
    for name, check, entries in ((".keys()", keys, mapping), (".values()", values, mapping.values())):
        try:
            _entries(check, depth, entries)
        except _Misfit as misfit:
            raise misfit.under(name) from None


def _fields(checks: Mapping[str, Check], limits: Mapping[str, Callable[[Any], object]], value: Any) -> None:
    for name, check in checks.items():
        try:
            check(getattr(value, name))
        except _Misfit as misfit:
            raise misfit.under(f".{name}") from None
    for limit, holds in limits.items():
        if not holds(value):
            raise _Misfit("", f"have {limit}")


def _not(hint: Any, value: object) -> _Misfit:
    return _Misfit("", f"be {_in_words(hint)}, not {quoted(value)}")


def _in_words(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if hint in _WORDS:
        return _WORDS[hint]
    if origin in (Union, UnionType, Literal):
        return " or ".join(map(repr if origin is Literal else _in_words, parts))
    if origin is tuple:
        return "a tuple" if ... in parts else "a pair"
    return "a dict" if origin is Mapping else "a list" if origin else f"a {hint.__name__}"
