"""What every kind of puzzle must do. Each failure says what to fix."""

import os
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from trisolve.api.candidates import make
from trisolve.api.generating import read_board
from trisolve.api.puzzle import Puzzle, load
from trisolve.api.rendering import step_picture
from trisolve.api.solving import (
    check,
    count,
    deductions,
    explain,
    fingerprint,
    grade,
    hint,
    solutions,
    solve,
    spelt,
)
from trisolve.base.deadline import Deadline
from trisolve.base.errors import BadInput, GaveUp, PluginError, one_of, require
from trisolve.base.rng import Rng
from trisolve.deduce.levels import LONGEST_REASON
from trisolve.devkit.near_misses import near_misses
from trisolve.draw.sheet import THEMES
from trisolve.engine import engine_of
from trisolve.loader.registry import blame, declared, describe, plugins
from trisolve.loader.validate import problem_of, reread
from trisolve.model.kinds import Kind, Request
from trisolve.model.moves import Moves
from trisolve.model.options import settle
from trisolve.model.problems import form_of
from trisolve.model.results import LEVELS
from trisolve.printing.rendering import render

_CANDIDATES = 20  # that are looked at, when none would do
_LOOSE_CANDIDATES, _MUTATIONS, _REPLAYED = 4, 12, 8  # for each level and seed; solutions of each


def check_kind(
    kind: Kind[Any] | str,
    *,
    levels: Sequence[str] = ("easy", "medium"),
    seeds: Iterable[int] = (1, 2),
    board: str | None = None,
    options: Mapping[str, object] | None = None,
) -> None:
    """Generate a puzzle for each level and seed, and raise `AssertionError` at the first fault."""
    rules = plugins().kind(kind) if isinstance(kind, str) else declared(kind, Kind)
    settings = settle(rules.name, rules.options, options)
    cases = [(one_of("level", level, LEVELS), seed) for seed in seeds for level in levels]
    for level, seed in cases:
        request = Request(level, None if board is None else read_board(board), settings)
        text = ""
        try:
            puzzle = _generated(rules, request, seed)
            text = puzzle.to_toml()
            problem_of(rules, puzzle.data, depth=None)
            require(_reread(puzzle).to_toml() == text, "write() and read() must undo each other")
            _is_judged_right(puzzle, level)
            _has_every_rule(puzzle, request, seed)
            _has_pencil_steps(puzzle)
            _draws(puzzle)
            require(puzzle.to_toml() == text, "check() and draw() must not change the puzzle")
            if (level, seed) == cases[0] and board is None:
                _repeats_elsewhere(puzzle, request, seed)
        except Exception as fault:
            cause = str(fault) if isinstance(fault, AssertionError) else describe(fault)
            raise AssertionError(f"{rules.name}, {level}, seed {seed}: {cause}\n\n{text}".strip()) from fault


def _generated(kind: Kind[Any], request: Request, seed: int) -> Puzzle:
    try:
        first, second = (Puzzle(kind, make(kind, request, seed, Deadline())) for _ in range(2))
    except GaveUp as miss:
        raise AssertionError(f"{miss}. {_why_none(kind, request)}") from None
    require(first.to_toml() == second.to_toml(), "a seed gave two puzzles; take all chance from `rng`")
    return first


def _why_none(kind: Kind[Any], request: Request) -> str:
    """What is wrong with the candidates, when none of them would do."""
    try:
        with blame(kind):
            tries = [kind.propose(request, Rng(number)) for number in range(_CANDIDATES)]
    except GaveUp:
        return "Test the levels that propose() can make"
    candidates = [Puzzle(kind, data) for data in tries if data is not None]
    if not candidates:
        return "propose() hardly ever gives a candidate"
    for candidate in candidates:
        problem_of(kind, candidate.data, depth=None)
        if fingerprint(_reread(candidate)) != fingerprint(candidate):
            return "A candidate is another puzzle once it is saved; write() and read() must undo each other"
    found = {len(list(islice(solutions(candidate, time_limit=10), 2))) for candidate in candidates}
    if found == {0}:
        return "No candidate has a solution; problem() must allow the answer that propose() has in mind"
    if 1 not in found:
        return "The candidates have several solutions; give them more clues, or clues that say more"
    return (
        "Have propose() fit request.rank, or add mutate(); in a ClueKind, change the level's size in `boards`"
    )


def _reread(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, data=reread(puzzle.kind, puzzle.data))


def _is_judged_right(puzzle: Puzzle, level: str) -> None:
    graded = grade(puzzle)
    same_level = graded.difficulty == level or not puzzle.kind.has_levels
    require(same_level, "the grade changed; problem() must depend on the file alone")
    for engine in ("search", "cpsat"):
        with suppress(BadInput):  # the search refuses raw CP-SAT constraints
            solution = solve(puzzle, engine=engine)
            require(solution.moves, "the puzzle is solved already; check() must not change the puzzle")
            require(spelt(puzzle, solution) == solution.moves, "spell() must leave a proper name as it is")
            if graded.unique or not form_of(puzzle.problem).ordered:  # a target may be reached in many ways
                distinct = count(puzzle, engine=engine).distinct
                require(distinct == 1, "problem() must give the same answer each time")
    for moves in dict.fromkeys(near_misses(puzzle.problem, solve(puzzle).moves)):
        _is_checked_right(puzzle, moves)
    hinted = [step.move for step in explain(puzzle) if step.move]
    require(check(puzzle, hinted).won, "check() refuses the hinted moves; it must take any legal order")


def _is_checked_right(puzzle: Puzzle, moves: Moves) -> None:
    listing = [move.to_json() for move in moves]
    try:
        verdict = check(puzzle, moves)
    except (BadInput, PluginError) as fault:
        raise AssertionError(f"check() must give a Verdict for any moves: {fault}; for {listing}") from fault
    advice = hint(puzzle, moves)
    wins = advice.move is None and advice.mistake is None
    require(wins or not verdict.won, f"check() accepts moves that break problem(): {listing}")
    require(verdict.won or not wins, f"check() refuses moves that solve problem(): {listing}")
    require(verdict.won or verdict.reason, "check() must give a reason when moves don't win")


def _has_every_rule(puzzle: Puzzle, request: Request, seed: int) -> None:
    """A unique puzzle's one answer can keep a rule by luck, so this replays those of looser puzzles."""
    for data in _loose_puzzles(puzzle, request, Rng("loose", seed)):
        loose = Puzzle(puzzle.kind, data)
        with suppress(GaveUp):
            found = engine_of(loose.problem).solutions(loose.problem, "auto", Deadline(1))
            for moves in islice(found, _REPLAYED):
                if not (verdict := check(loose, moves)).won:
                    raise AssertionError(
                        f"problem() lacks a rule that check() has: {verdict.reason}. "
                        f"It allows {[move.to_json() for move in moves]} in\n\n{loose.to_toml()}"
                    )


def _loose_puzzles(puzzle: Puzzle, request: Request, rng: Rng) -> list[Any]:
    """The puzzle with fewer clues, and some candidates just as the kind gives them."""
    kind = puzzle.kind
    with blame(kind):
        clues = list(kind.removable_clues(puzzle.data))
        some = [*(rng.sample(clues, len(clues) // 2) for _ in range(_LOOSE_CANDIDATES)), clues]
        found = [kind.without_clues(puzzle.data, gone) for gone in some if gone]
        left = kind.removable_clues(found[-1]) if found else ()
        require(not left, "without_clues() must take away the clues that it is given")
        for _ in range(_LOOSE_CANDIDATES):
            found.append(candidate := kind.propose(request, rng))
            for _ in range(_MUTATIONS):
                candidate = None if candidate is None else kind.mutate(candidate, request, rng)
            found.append(candidate)
    return [data for data in found if data is not None]


def _has_pencil_steps(puzzle: Puzzle) -> None:
    steps = deductions(puzzle)
    for step in steps:
        require(len(step.reason) <= LONGEST_REASON, f"give the rules and pieces shorter names: {step.reason}")
    for at in {0, len(steps) // 2, len(steps) - 1}:
        step_picture(puzzle, steps[:at], steps[at])


def _draws(puzzle: Puzzle) -> None:
    require(puzzle.rules.strip(), "rules() must say how to play")
    require(puzzle.scene().board.marks, "draw() must give the board some marks")
    moves = solve(puzzle).moves
    require(puzzle.scene(moves) != puzzle.scene(), "draw() must show the moves that it is given")
    require(puzzle.storyboard(moves), "storyboard() must give at least one figure")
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
        require(ran.returncode == 0, f"`trisolve generate` failed: {ran.stderr.decode(errors='replace')}")
        other = replace(load(next(Path(folder).glob("*.toml"))), generated={})
    require(
        other.to_toml() == puzzle.to_toml(), "another process made another puzzle; sort any set of strings"
    )
