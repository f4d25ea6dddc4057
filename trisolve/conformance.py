"""What every kind of puzzle must do. Each failure says what to fix."""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from trisolve.engine import form_of
from trisolve.engine.generate import make
from trisolve.errors import GaveUp, TrisolveError
from trisolve.export.sheet import THEMES
from trisolve.files.table import Table
from trisolve.generating import read_board
from trisolve.kinds import Kind, Request
from trisolve.options import settle
from trisolve.problems import Cover, Moves
from trisolve.puzzle import Puzzle, load
from trisolve.registry import plugins
from trisolve.rendering import render
from trisolve.rng import Rng
from trisolve.solving import check, count, explain, grade, hint, solve
from trisolve.watch import Watch

_WRONG_ANSWERS = 4  # of each sort, for `check` to refuse


def check_kind(
    kind: Kind[Any] | str,
    *,
    levels: Sequence[str] = ("easy", "medium"),
    seeds: Iterable[int] = (1, 2),
    board: str | None = None,
    options: Mapping[str, object] | None = None,
) -> None:
    """Generate a puzzle for each level and seed, and raise `AssertionError` at the first fault."""
    rules = plugins().kind(kind) if isinstance(kind, str) else kind
    settings = settle(rules.name, rules.options, options)
    cases = [(level, seed) for seed in seeds for level in levels]
    for level, seed in cases:
        request = Request(level, None if board is None else read_board(board), settings)
        text = ""
        try:
            puzzle = _generated(rules, request, seed)
            text = f"\n\n{puzzle.to_toml()}"
            _round_trips(puzzle)
            _is_judged_right(puzzle, level)
            _draws(puzzle)
            if (level, seed) == cases[0] and board is None:
                _repeats_elsewhere(puzzle, request, seed)
        except (AssertionError, TrisolveError) as fault:
            raise AssertionError(f"{rules.name}, {level}, seed {seed}: {fault}{text}") from fault


def _require(holds: object, advice: str) -> None:
    if not holds:
        raise AssertionError(advice)


def _generated(kind: Kind[Any], request: Request, seed: int) -> Puzzle:
    try:
        first, second = (Puzzle(kind, make(kind, request, seed, Watch())) for _ in range(2))
    except GaveUp as miss:
        raise AssertionError(f"{miss}. Have propose() fit request.rank, or add mutate()") from None
    _require(first.to_toml() == second.to_toml(), "a seed gave two puzzles; take all chance from `rng`")
    return first


def _round_trips(puzzle: Puzzle) -> None:
    table = Table.parse(puzzle.to_toml(), "the file that write() gives")
    again = replace(puzzle, data=puzzle.kind.read(table))
    unread = [key for key in table.unasked() if key not in ("format", "kind")]
    _require(not unread, f"write() gives the keys {unread}, which read() never asks for")
    _require(again.to_toml() == puzzle.to_toml(), "write() and read() must undo each other")


def _is_judged_right(puzzle: Puzzle, level: str) -> None:
    problem = puzzle.problem
    raw = isinstance(problem, Cover) and problem.constrain
    for engine in ("cpsat",) if raw else ("search", "cpsat"):
        solution = solve(puzzle, engine=engine)
        verdict = check(puzzle, solution)
        _require(verdict.won, f"check() refuses the {engine} solution of problem(): {verdict.reason}")
        if isinstance(problem, Cover) or problem.target is None:
            _require(
                count(puzzle, engine=engine).distinct == 1, "problem() must give the same answer each time"
            )
    for moves in _near_misses(puzzle, solution.moves):
        verdict, advice = check(puzzle, moves), hint(puzzle, moves)
        wins = advice.move is None and advice.mistake is None
        listing = [move.to_json() for move in moves]
        _require(wins or not verdict.won, f"check() accepts moves that break problem(): {listing}")
        _require(verdict.won or not wins, f"check() refuses moves that solve problem(): {listing}")
        _require(verdict.won or verdict.reason, "check() must give a reason when moves don't win")
    _require(grade(puzzle).difficulty == level, "the grade changed; problem() must depend on the file alone")
    hinted = [step.move for step in explain(puzzle) if step.move]
    _require(check(puzzle, hinted).won, "check() refuses the hinted moves; it must take any legal order")


def _near_misses(puzzle: Puzzle, solution: Moves) -> Iterator[Moves]:
    """Unfinished answers, answers with a move changed, and covers that ignore the kind's extra rules."""
    problem, form = puzzle.problem, form_of(puzzle.problem)
    yield from ((), solution[:-1])
    others = Rng("near misses").sample(form.legal_moves(problem, solution[:-1]), _WRONG_ANSWERS)
    yield from ((*solution[:-1], move) for move in others)
    if isinstance(problem, Cover):
        yield (*solution, solution[0])
        loose = replace(problem, linear=(), constrain=None)
        yield from islice(form.solutions(loose, "auto", Watch()), _WRONG_ANSWERS)


def _draws(puzzle: Puzzle) -> None:
    _require(puzzle.rules.strip(), "rules() must say how to play")
    _require(puzzle.scene().board.marks, "draw() must give the board some marks")
    moves = solve(puzzle).moves
    _require(puzzle.scene(moves) != puzzle.scene(), "draw() must show the moves that it is given")
    for played in range(len(moves)):
        puzzle.scene(moves[:played])
    for theme in THEMES:
        for solution in (False, True):
            render(puzzle, solution=solution, theme=theme)


def _repeats_elsewhere(puzzle: Puzzle, request: Request, seed: int) -> None:
    """Only another process, with its own order of strings in a set, can show this fault."""
    kind = puzzle.kind
    if type(plugins().kinds.get(kind.name)) is not type(kind):
        return  # a kind that isn't installed can't be named to another process
    command = [sys.executable, "-m", "trisolve", *(f"--plugin={script.path}" for script in plugins().scripts)]
    command += ["generate", kind.name, f"--difficulty={request.level}", f"--seed={seed}"]
    command += [f"--set={name}={value}" for name, value in request.options.items()]
    with TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONHASHSEED": "12345"}
        ran = subprocess.run([*command, "--out", folder], env=environment, capture_output=True, check=False)
        _require(ran.returncode == 0, f"`trisolve generate` failed: {ran.stderr.decode(errors='replace')}")
        other = replace(load(next(Path(folder).glob("*.toml"))), generated={})
    _require(
        other.to_toml() == puzzle.to_toml(), "another process made another puzzle; sort any set of strings"
    )
