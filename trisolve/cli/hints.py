"""The command `hint`, and the walk-through of `solve --explain`."""

from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.api.languages import in_language
from trisolve.api.solving import spelt
from trisolve.base.errors import BadInput
from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json, say_wrapped, show
from trisolve.model.problems import move_text


@click.command(
    epilog=flags.examples(
        "hint puzzle.toml", "hint puzzle.toml --moves so-far.json", "hint puzzle.toml --step 3 -o step.png"
    )
)
@flags.file
@click.option("--moves", type=flags.PATH, metavar="MOVES.json", help="The moves made so far.")
@click.option("--step", type=click.IntRange(1), metavar="N", help="Give the Nth pencil step alone.")
@click.option("-o", "--out", type=flags.PATH, metavar="PICTURE", help="Draw that step: .svg, .pdf or .png.")
@flags.theme
@flags.language
@flags.time_limit
@flags.force
@flags.as_json
def hint(
    file: Path, moves: Path | None, step: int | None, time_limit: float | None, as_json: bool, **look: Any
) -> int:
    """Give the next move and its reason, the first mistake, or one pencil step."""
    if step and moves:
        raise click.UsageError("--step counts from the printed puzzle, so it takes no --moves.")
    if look["out"] and not step:
        raise click.UsageError("-o draws a pencil step; choose one with --step N.")
    puzzle = trisolve.load(file)
    if step:
        return _step(puzzle, step, time_limit, as_json, look)
    played = trisolve.load_moves(moves) if moves else ()
    with json_even_so(as_json, move=None), ProgressBar() as bar:
        result = trisolve.hint(puzzle, played, time_limit=time_limit, progress=bar, language=look["language"])
    if as_json:
        say_json(result.to_json())
    else:
        if result.mistake:
            say(f"Move {result.mistake} is a mistake.")
        elif result.move:
            with in_language(look["language"]):
                show(puzzle.storyboard((*spelt(puzzle, played), result.move))[-1:])
            say(f"Next, as a move: {move_text(puzzle.problem, result.move)}")
        say_wrapped(result.reason)
    return 1 if result.mistake else 0


def _step(
    puzzle: trisolve.Puzzle, number: int, time_limit: float | None, as_json: bool, look: dict[str, Any]
) -> int:
    with json_even_so(as_json), ProgressBar() as bar:
        steps = trisolve.deductions(puzzle, time_limit=time_limit, progress=bar, language=look["language"])
    if number > len(steps):
        raise BadInput(f"{puzzle.source}: there is no step {number:,}; it takes {plural(len(steps), 'step')}")
    step, picture = steps[number - 1], look["out"]
    if picture:
        trisolve.render_step(puzzle, steps[:number], **look)
    if as_json:
        say_json(
            step.to_json() | {"step": number, "of": len(steps)} | ({"file": str(picture)} if picture else {})
        )
        return 0
    say(f"Step {number:,} of {len(steps):,}")
    say_wrapped(step.reason)
    if picture:
        say(f"Wrote {picture}")
    return 0


def walk_through(
    puzzle: trisolve.Puzzle, time_limit: float | None, language: str | None, as_json: bool
) -> int:
    with json_even_so(as_json, moves=[]), ProgressBar() as bar:
        hints = trisolve.explain(puzzle, time_limit=time_limit, progress=bar, language=language)
        steps = trisolve.deductions(puzzle, time_limit=time_limit, progress=bar, language=language)
    moves = tuple(found.move for found in hints if found.move)
    if as_json:
        told = {"steps": [found.to_json() for found in hints], "deductions": [s.to_json() for s in steps]}
        say_json(trisolve.Solution("solved", moves).to_json() | told)
        return 0
    with in_language(language):
        show(puzzle.scene())
        for number, step in enumerate(steps, 1):
            say_wrapped(step.reason, f"{number:3}. ")
        say()
        show(puzzle.storyboard(moves))
    return 0
