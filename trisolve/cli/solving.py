"""The commands that answer questions about one puzzle."""

import json
from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.api.languages import in_language
from trisolve.base.errors import GaveUp, TrisolveError
from trisolve.base.limits import COUNT_MEMORY
from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import (
    ProgressBar,
    json_even_so,
    say,
    say_json,
    say_wrapped,
    show,
    warn,
    write_json,
)
from trisolve.files.writing import check_writable
from trisolve.model.moves import Moves
from trisolve.model.problems import move_text

SHEET_LIMIT = 200  # more solutions than this are too small to see on one page
_EXIT_CODES = {"solved": 0, "unsolvable": 1, "unknown": 3}


@click.command(
    epilog=flags.examples(
        "solve puzzle.toml", "solve puzzle.toml --explain", "solve outline.toml --all --sheet all.svg"
    )
)
@flags.file
@flags.engine
@flags.time_limit
@click.option("--explain", is_flag=True, help="Walk through it, one pencil step at a time.")
@click.option("--all", "every", is_flag=True, help="List every distinct solution as it is found.")
@click.option(
    "--sheet", type=flags.PATH, metavar="OUT", help=f"With --all, draw the first {SHEET_LIMIT} on one page."
)
@flags.font
@flags.language
@flags.force
@flags.as_json
def solve(
    file: Path,
    explain: bool,
    every: bool,
    sheet: Path | None,
    language: str | None,
    as_json: bool,
    **search: Any,
) -> int:
    """Find a solution, or prove that there is none."""
    if explain and (every or sheet or search["engine"] != "auto"):
        raise click.UsageError("--explain follows a person's deductions, so it takes no --all or --engine.")
    puzzle = trisolve.load(file)
    look = {name: search.pop(name) for name in ("font", "force")}
    if explain:
        from trisolve.cli.hints import walk_through

        return walk_through(puzzle, search["time_limit"], language, as_json)
    with in_language(language):
        if every or sheet:
            return _solve_all(puzzle, sheet, look, as_json, search)
        return _solve_once(puzzle, as_json, search)


def _solve_once(puzzle: trisolve.Puzzle, as_json: bool, search: dict[str, Any]) -> int:
    with ProgressBar() as bar:
        solution = trisolve.solve(puzzle, progress=bar, **search)
    if as_json:
        say_json(solution.to_json())
    elif solution.status == "solved":
        show(puzzle.storyboard(solution.moves))
        for number, move in enumerate(solution.moves, 1):
            say(f"{number:3}. {move_text(puzzle.problem, move)}")
        remark = f": {solution.reason}" if solution.reason else ""
        say(f"Solved in {plural(len(solution.moves), 'move')}{remark}.")
    elif solution.status == "unsolvable":
        say(f"No solution: {solution.reason or 'every possibility was ruled out'}.")
    else:
        say(f"Unknown: {solution.reason}. There may still be a solution.")
    return _EXIT_CODES[solution.status]


def _solve_all(
    puzzle: trisolve.Puzzle, sheet: Path | None, look: dict[str, Any], as_json: bool, search: dict[str, Any]
) -> int:
    """Solutions are printed as they come, in JSON too, so that memory stays flat."""
    if sheet:
        check_writable(sheet, folder=False)
    first: list[Moves] = []
    found, limit = 0, ""
    opening = '{"solutions": ['
    with ProgressBar() as bar:
        try:
            for found, moves in enumerate(trisolve.solutions(puzzle, progress=bar, **search), 1):
                bar.clear()
                first += [moves] if found <= SHEET_LIMIT else []
                if as_json:
                    listing = json.dumps([move.to_json() for move in moves])
                    write_json(f"{opening if found == 1 else ', '}{listing}")
                elif not sheet:
                    say(f"Solution {found:,}")
                    show(puzzle.storyboard(moves))
        except GaveUp as error:
            limit = str(error)
        except TrisolveError as error:
            if as_json and found:
                write_json(f'], "status": "error", "reason": {json.dumps(str(error))}}}\n')
            raise
    solution = trisolve.Solution("unknown" if limit else "unsolvable")
    if first:
        solution = trisolve.Solution("solved", first[0])
    if as_json:
        rest = json.dumps(solution.to_json() | {"distinct": found, "complete": not limit})
        write_json(f"{'' if found else opening}], {rest[1:]}\n")
    else:
        counted = plural(found, "distinct solution")
        say(f"{counted} so far, but {limit}. There may be more." if limit else f"{counted}.")
    if sheet and first:
        trisolve.contact_sheet(puzzle, first, sheet, **look)
        warn(f"Drew {'them' if found == len(first) else f'the first {len(first)}'} in {sheet}")
    return 3 if limit else _EXIT_CODES[solution.status]


@click.command(epilog=flags.examples("count outline.toml", "count outline.toml --jobs 4 --time-limit 60"))
@flags.file
@flags.engine
@flags.time_limit
@flags.jobs
@click.option(
    "--memory", type=int, default=COUNT_MEMORY, show_default=True, metavar="MB", help="Remember no more."
)
@flags.as_json
def count(file: Path, as_json: bool, **search: Any) -> int:
    """Count the solutions."""
    with ProgressBar() as bar:
        result = trisolve.count(file, progress=bar, **search)
    counted = plural(result.solutions, "solution")
    if result.distinct != result.solutions:
        counted += f", {result.distinct:,} distinct up to turns and reflections"
    if as_json:
        say_json(result.to_json())
    elif result.complete:
        say(f"{counted}: {result.reason}." if result.reason else f"{counted}.")
    else:
        say(f"Unknown: {result.reason or 'a limit ran out'}. Found so far: {counted}.")
    return 0 if result.complete else 3


@click.command(epilog=flags.examples("check puzzle.toml moves.json"))
@flags.file
@click.argument("moves", type=flags.PATH, metavar="MOVES.json")
@flags.language
@flags.as_json
def check(file: Path, moves: Path, language: str | None, as_json: bool) -> int:
    """Replay moves by the plain rules, and say if they win.

    MOVES.json holds a list of moves, or what `solve --json` prints.
    """
    verdict = trisolve.check(trisolve.load(file), trisolve.load_moves(moves), language=language)
    if as_json:
        say_json(verdict.to_json())
    else:
        score = "" if verdict.score is None else f" Score: {verdict.score:,}."
        say(("Won." if verdict.won else f"Not won: {verdict.reason}.") + score)
    return 0 if verdict.won else 1


@click.command(epilog=flags.examples("grade puzzle.toml"))
@flags.file
@flags.time_limit
@flags.language
@flags.as_json
def grade(file: Path, time_limit: float | None, language: str | None, as_json: bool) -> int:
    """Estimate how hard a puzzle is, and say why."""
    with json_even_so(as_json, difficulty=None, rating=None, unique=False), ProgressBar() as bar:
        result = trisolve.grade(file, time_limit=time_limit, progress=bar, language=language)
    if as_json:
        say_json(result.to_json())
    else:
        if result.difficulty:
            proof = {"one": "proved unique", "many": "not unique"}.get(result.solutions, "not proved unique")
            say(f"{result.difficulty.capitalize()}, rated {result.rating:.2f}; {proof}.")
        say_wrapped(result.why)
    return 1 if result.solutions == "none" else 0
