"""The commands that make things to print."""

from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json


@click.command(
    epilog=flags.examples("render puzzle.toml -o page.svg", "render puzzle.toml --solution -o key.svg")
)
@flags.file
@click.option("-o", "--out", type=flags.PATH, required=True, metavar="OUT", help="The file to write.")
@click.option("--solution", is_flag=True, help="Draw the solution instead.")
@flags.theme
@flags.paper
@flags.time_limit
@flags.force
@flags.as_json
def render(file: Path, out: Path, as_json: bool, **look: Any) -> None:
    """Draw a puzzle's page at true size."""
    with json_even_so(as_json), ProgressBar() as bar:
        trisolve.render(file, out, progress=bar, **look)
    if as_json:
        say_json({"file": str(out)})
    else:
        say(f"Wrote {out}")


COMMANDS = (render,)
