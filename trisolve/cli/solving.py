"""The commands that answer questions about one puzzle."""

import json
from pathlib import Path
from textwrap import fill
from typing import Any

import click

import trisolve
from trisolve.api.solving import spelt
from trisolve.base.errors import GaveUp
from trisolve.base.text import plural, printable
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json, show, warn, write_json
from trisolve.geometry.grid import cell_name
from trisolve.model.moves import Move, Moves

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
@click.option("--explain", is_flag=True, help="Walk through it, with the reason for each move.")
@click.option("--all", "every", is_flag=True, help="List every distinct solution as it is found.")
@click.option(
    "--sheet", type=flags.PATH, metavar="OUT", help=f"With --all, draw the first {SHEET_LIMIT} on one page."
)
@flags.force
@flags.as_json
def solve(
    file: Path, explain: bool, every: bool, sheet: Path | None, force: bool, as_json: bool, **search: Any
) -> int:
    """Find a solution, or prove that there is none."""
    if explain and (every or sheet or search["engine"] != "auto"):
        raise click.UsageError("--explain follows a person's deductions, so it takes no --all or --engine.")
    puzzle = trisolve.load(file)
    if explain:
        return _explain(puzzle, search["time_limit"], as_json)
    if every or sheet:
        return _solve_all(puzzle, sheet, force, as_json, search)
    with ProgressBar() as bar:
        solution = trisolve.solve(puzzle, progress=bar, **search)
    if as_json:
        say_json(solution.to_json())
    elif solution.status == "solved":
        show(puzzle.storyboard(solution.moves))
        for number, move in enumerate(solution.moves, 1):
            say(f"{number:3}. {_worded(move)}")
        remark = f": {solution.reason}" if solution.reason else ""
        say(f"Solved in {plural(len(solution.moves), 'move')}{remark}.")
    elif solution.status == "unsolvable":
        say(f"No solution: {solution.reason or 'every possibility was ruled out'}.")
    else:
        say(f"Unknown: {solution.reason}. There may still be a solution.")
    return _EXIT_CODES[solution.status]


def _explain(puzzle: trisolve.Puzzle, time_limit: float | None, as_json: bool) -> int:
    with json_even_so(as_json, moves=[]), ProgressBar() as bar:
        steps = trisolve.explain(puzzle, time_limit=time_limit, progress=bar)
    moves = tuple(step.move for step in steps if step.move)
    if as_json:
        say_json(trisolve.Solution("solved", moves).to_json() | {"steps": [step.to_json() for step in steps]})
        return 0
    show(puzzle.scene())
    for number, step in enumerate(steps, 1):
        say(f"{number:3}. {_worded(step.move) if step.move else ''}")
        _paragraph(step.reason, indent=5)
    say()
    show(puzzle.storyboard(moves))
    return 0


def _solve_all(
    puzzle: trisolve.Puzzle, sheet: Path | None, force: bool, as_json: bool, search: dict[str, Any]
) -> int:
    """Solutions are printed as they come, in JSON too, so that memory stays flat."""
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
    solution = trisolve.Solution("unknown" if limit else "unsolvable")
    if first:
        solution = trisolve.Solution("solved", first[0])
    if as_json:
        rest = json.dumps(solution.to_json() | {"distinct": found, "complete": not limit})
        write_json(f"{'' if found else opening}], {rest[1:]}\n")
    else:
        tally = plural(found, "distinct solution")
        say(f"{tally} so far, but {limit}. There may be more." if limit else f"{tally}.")
    if sheet and first:
        trisolve.contact_sheet(puzzle, first, sheet, force=force)
        warn(f"Drew {'them' if found == len(first) else f'the first {len(first)}'} in {sheet}")
    return 3 if limit else _EXIT_CODES[solution.status]


@click.command(epilog=flags.examples("count outline.toml", "count outline.toml --jobs 4 --time-limit 60"))
@flags.file
@flags.engine
@flags.time_limit
@flags.jobs
@flags.as_json
def count(file: Path, as_json: bool, **search: Any) -> int:
    """Count the solutions."""
    with ProgressBar() as bar:
        result = trisolve.count(file, progress=bar, **search)
    tally = plural(result.solutions, "solution")
    if result.distinct != result.solutions:
        tally += f", {result.distinct:,} distinct up to turns and reflections"
    if as_json:
        say_json(result.to_json())
    elif result.complete:
        say(f"{tally}: {result.reason}." if result.reason else f"{tally}.")
    else:
        say(f"Unknown: {result.reason or 'a limit ran out'}. Found so far: {tally}.")
    return 0 if result.complete else 3


@click.command(epilog=flags.examples("check puzzle.toml moves.json"))
@flags.file
@click.argument("moves", type=flags.PATH, metavar="MOVES.json")
@flags.as_json
def check(file: Path, moves: Path, as_json: bool) -> int:
    """Replay moves by the plain rules, and say if they win.

    MOVES.json holds a list of moves, or what `solve --json` prints.
    """
    verdict = trisolve.check(trisolve.load(file), trisolve.load_moves(moves))
    if as_json:
        say_json(verdict.to_json())
    else:
        score = "" if verdict.score is None else f" Score: {verdict.score:,}."
        say(("Won." if verdict.won else f"Not won: {verdict.reason}.") + score)
    return 0 if verdict.won else 1


@click.command(epilog=flags.examples("grade puzzle.toml"))
@flags.file
@flags.time_limit
@flags.as_json
def grade(file: Path, time_limit: float | None, as_json: bool) -> int:
    """Estimate how hard a puzzle is, and say why."""
    with json_even_so(as_json, difficulty=None, rating=None, unique=False), ProgressBar() as bar:
        result = trisolve.grade(file, time_limit=time_limit, progress=bar)
    if as_json:
        say_json(result.to_json())
    else:
        if result.difficulty:
            proof = {"one": "proved unique", "many": "not unique"}.get(result.solutions, "not proved unique")
            say(f"{result.difficulty.capitalize()}, rated {result.rating:.2f}; {proof}.")
        _paragraph(result.why)
    return 1 if result.solutions == "none" else 0


@click.command(epilog=flags.examples("hint puzzle.toml", "hint puzzle.toml --moves so-far.json"))
@flags.file
@click.option("--moves", type=flags.PATH, metavar="MOVES.json", help="The moves made so far.")
@flags.time_limit
@flags.as_json
def hint(file: Path, moves: Path | None, time_limit: float | None, as_json: bool) -> int:
    """Give the next move and its reason, or the first mistake."""
    puzzle, played = trisolve.load(file), trisolve.load_moves(moves) if moves else ()
    with json_even_so(as_json, move=None), ProgressBar() as bar:
        result = trisolve.hint(puzzle, played, time_limit=time_limit, progress=bar)
    if as_json:
        say_json(result.to_json())
    else:
        if result.mistake:
            say(f"Move {result.mistake} is a mistake.")
        elif result.move:
            show(puzzle.storyboard((*spelt(puzzle, played), result.move))[-1:])
            say(f"Next: {_worded(result.move)}")
        _paragraph(result.reason)
    return 1 if result.mistake else 0


def _worded(move: Move) -> str:
    card = "" if move.card is None else f" (card {move.card})"
    return f"{move.piece}{card} on {' '.join(map(cell_name, move.cells))}"


def _paragraph(text: str, indent: int = 0) -> None:
    click.echo(fill(printable(text), 88, initial_indent=" " * indent, subsequent_indent=" " * indent))
