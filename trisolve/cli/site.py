"""The command `site`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import click

from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.booklet import InOrder, as_typed, show_warnings
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json

_CORES = min(4, os.cpu_count() or 1)


@click.command(
    cls=InOrder,
    epilog=flags.examples(
        'site puzzles --title "Winter Triangles" -o public',
        "site --generate zen:medium:31 --daily 2027-01-01 -o daily",
    ),
)
@click.argument("sources", nargs=-1, metavar="[FILE|DIR]...")
@flags.out(help="The folder to publish.")
@click.option("--generate", multiple=True, metavar="KIND:LEVEL:COUNT", help="Add new puzzles.")
@click.option("--board", metavar="B", help="The board of the new puzzles.")
@flags.options
@flags.seed
@click.option("--title", type=flags.TEXT, help="The site's title.")
@click.option("--daily", metavar="DATE", help="Show one puzzle a day from this date, written YYYY-MM-DD.")
@flags.language
@click.option(
    "--jobs",
    type=click.IntRange(1),
    default=_CORES,
    metavar="N",
    help="Use this many cores, in place of up to 4.",
)
@flags.time_limit
@flags.force
@flags.as_json
def site(
    sources: Sequence[str],
    generate: Sequence[str],
    board: str | None,
    options: Mapping[str, str],
    as_json: bool,
    **settings: Any,
) -> None:
    """Make a static site with a playable page for each puzzle.

    It is made of puzzle files, folders and new puzzles, or from one book file.
    """
    from trisolve.printing.site import site as publish  # only now, so that other commands start sooner

    ordered = as_typed(sources, generate, board, options)
    with json_even_so(as_json), ProgressBar() as bar:
        published = publish(ordered, progress=bar, **settings)
    show_warnings(published.warnings)
    if as_json:
        say_json(published.to_json())
        return
    seed = "" if published.seed is None else f", from seed {published.seed}"
    say(f"Wrote a site of {plural(published.puzzles, 'puzzle')}{seed}.")
    say(f"Open {published.folder / 'index.html'} to see it, and copy the folder to any web host.")
