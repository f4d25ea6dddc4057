"""The commands `render` and `kit`."""

from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json


@click.command(
    epilog=flags.examples("render puzzle.toml -o page.pdf", "render puzzle.toml --solution -o key.png")
)
@flags.file
@flags.out(help="The file to write: .svg, .pdf or .png.")
@click.option("--solution", is_flag=True, help="Draw the solution instead.")
@flags.theme
@flags.paper
@flags.font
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


@click.command(
    epilog=flags.examples("kit triominos --set deck=deluxe -o tiles.pdf", "kit puzzle.toml -o pieces.pdf")
)
@click.argument("source", metavar="GAME|FILE")
@flags.out(help="The .pdf to write.")
@flags.options
@flags.paper
@flags.theme
@click.option(
    "--edge", type=float, metavar="MM", help="The length of a triangle's edge, to change the scale."
)
@flags.font
@flags.force
@flags.as_json
def kit(source: str, out: Path, as_json: bool, **look: Any) -> None:
    """Print boards and pieces to cut out, for a game or for one puzzle."""
    pages = trisolve.kit(source, out, **look)
    if as_json:
        say_json({"file": str(out), "pages": pages})
    else:
        say(f"Wrote {out}: {plural(pages, 'sheet')}. Print at actual size, and check the ruler.")
