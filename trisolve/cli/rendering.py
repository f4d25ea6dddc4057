"""The commands `render` and `kit`."""

from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json

symbols = click.option(
    "--symbols",
    type=flags.TEXT,
    default="",
    metavar="A,B,C,D,E",
    help="Your own five words or picture files, in place of a deck's symbols.",
)


@click.command(
    epilog=flags.examples(
        "render puzzle.toml -o page.pdf",
        "render puzzle.toml --solution -o key.png",
        "render puzzle.toml --bare --width 80mm -o column.svg",
        "render puzzle.toml -o play.html",
    )
)
@flags.file
@flags.out(help="The file to write: .svg, .pdf or .png, or .html to play in a browser.")
@click.option("--solution", is_flag=True, help="Draw the solution instead.")
@click.option("--bare", is_flag=True, help="Draw it alone, with no title, rules or footer.")
@click.option("--width", metavar="W", help="The picture's width, such as 80mm or 600px.")
@flags.theme
@flags.paper
@flags.font
@symbols
@flags.language
@flags.time_limit
@flags.force
@flags.as_json
def render(file: Path, out: Path, as_json: bool, **look: Any) -> None:
    """Draw a puzzle's page at true size, or make a page to play."""
    with json_even_so(as_json), ProgressBar() as bar:
        trisolve.render(file, out, progress=bar, **look)
    if as_json:
        say_json({"file": str(out)})
    else:
        say(f"Wrote {out}")


@click.command(
    epilog=flags.examples(
        "kit triominos --set deck=deluxe -o tiles.pdf", "kit one.toml two.toml -o pieces.pdf"
    )
)
@click.argument("source", metavar="GAME|FILE...", nargs=-1, required=True)
@flags.out(help="The .pdf to write.")
@flags.options
@flags.paper
@flags.theme
@click.option(
    "--edge", type=float, metavar="MM", help="The length of a triangle's edge, to change the scale."
)
@flags.font
@symbols
@flags.language
@flags.force
@flags.as_json
def kit(source: tuple[str, ...], out: Path, as_json: bool, **look: Any) -> None:
    """Print boards and pieces to cut out, for a game or for some puzzles."""
    pages = trisolve.kit(source, out, **look)
    if as_json:
        say_json({"file": str(out), "pages": pages})
    else:
        say(f"Wrote {out}: {plural(pages, 'sheet')}. Print at actual size, and check the ruler.")
