"""The command `generate`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.api.workers import dask_executor
from trisolve.base.errors import BadInput, Exhausted, GaveUp
from trisolve.base.rng import fresh_seed
from trisolve.base.text import digest, plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json, show, typed, warn
from trisolve.files.writing import save_file


@click.command(
    epilog=flags.examples(
        "generate zen --difficulty hard",
        "generate zen --set goal=score --board side-a",
        "generate hex --count 100 --jobs 2 --seed 7 --out winter",
    )
)
@click.argument("kind")
@click.option(
    "--difficulty",
    "--level",
    "difficulty",
    type=flags.choice(trisolve.LEVELS),
    default="medium",
    show_default=True,
    help="The level.",
)
@flags.seed
@click.option("--count", type=int, default=1, metavar="N", help="Make this many different puzzles.")
@flags.jobs
@click.option("--board", metavar="B", help="A preset such as hexagon:3, or a file with a drawing.")
@flags.options
@click.option("--out", type=flags.PATH, default=".", metavar="DIR", help="The folder to write in.")
@click.option("--even", is_flag=True, help="A class set: one size, and nearly one rating.")
@click.option("--daily", metavar="DATE", help="Name the files by date, a day each from YYYY-MM-DD.")
@flags.exclude
@flags.language
@flags.theme
@flags.paper
@click.option("--scheduler", metavar="ADDRESS", help="Run the batch on this Dask scheduler.")
@flags.force
@flags.as_json
def generate(seed: int | None, jobs: int, scheduler: str | None, as_json: bool, **order: Any) -> None:
    """Make proved puzzles, each with a page and a solution to print.

    KIND is one of those that `trisolve plugins` lists. If a batch is stopped, the same command carries on.
    """
    written: list[dict[str, Any]] = []
    with (
        dask_executor(scheduler, warn) if scheduler else nullcontext((None, jobs)) as (executor, workers),
        _lasting_seed(seed, order, written) as seed,
        json_even_so(as_json, seed=seed, puzzles=written),
        ProgressBar() as bar,
    ):
        for files in trisolve.generate_files(
            seed=seed, jobs=workers, executor=executor, progress=bar, **order
        ):
            written.append(files.to_json())
    if as_json:
        say_json({"seed": seed, "puzzles": written})
    elif len(written) == 1:
        _present(written[0])
    else:
        for puzzle in written[:10]:
            say(f"Wrote {puzzle['file']} and its two pages")
        if len(written) > 10:
            say(f"and {len(written) - 10:,} more")
        level, out = order["difficulty"], order["out"]
        say(f"{len(written):,} {level} puzzles from seed {seed} are in {out}, each certified by CP-SAT.")


def _present(written: dict[str, Any]) -> None:
    puzzle = trisolve.load(written["file"])
    show(puzzle.scene())
    level = f" {puzzle.level}," if puzzle.level else ""
    say(f"{puzzle.kind.title},{level} seed {written['seed']}. Certified by CP-SAT.")
    for label, key in (("Puzzle", "file"), ("Page", "svg"), ("Solution", "solution_svg")):
        say(f"  {label:9}{written[key]}")
    say(f"To play it: trisolve play {typed(written['file'])} --browser")


@contextmanager
def _lasting_seed(seed: int | None, order: dict[str, Any], written: list[dict[str, Any]]) -> Iterator[int]:
    """The batch's seed. A drawn one is kept in the folder until the batch ends, for the next run to find."""
    request = repr(
        [order[key] for key in ("kind", "difficulty", "count", "board", "options", "even", "daily")]
    )
    note = Path(order["out"]) / f".trisolve-batch-{digest(request)}"
    keep = seed is None and order["count"] > 1
    if keep:
        with suppress(OSError, ValueError):
            seed = int(note.read_text(encoding="utf-8"))
            warn(f"Carrying on with the unfinished batch of seed {seed}.")
    seed = fresh_seed() if seed is None else seed
    made_folder = not note.parent.exists()
    if keep:
        with suppress(BadInput):  # the batch itself will say what is wrong with the folder
            save_file(note, str(seed), force=True)
    try:
        yield seed
    except BaseException as stop:
        if written:
            again = "" if isinstance(stop, Exhausted) else " Run the same command again to carry on."
            warn(f"Kept {plural(len(written), 'finished puzzle')} from seed {seed}.{again}")
        if keep and not written and isinstance(stop, BadInput | GaveUp):
            with suppress(OSError):
                note.unlink()
                if made_folder:
                    note.parent.rmdir()
        raise
    if keep:
        note.unlink(missing_ok=True)
