"""The command `site`."""

import os
from collections.abc import Sequence
from typing import Any

import click

from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json
from trisolve.cli.sources import InOrder, show_warnings, with_sources
from trisolve.printing.books.booklet import Source

_CORES = min(4, os.cpu_count() or 1)


@click.command(
    cls=InOrder,
    epilog=flags.examples(
        'site puzzles --title "Winter Triangles" -o public',
        "site --generate zen:medium:31 --daily 2027-01-01 -o daily",
    ),
)
@with_sources
@flags.out(help="The folder to publish.")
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
def site(sources: Sequence[Source], as_json: bool, **settings: Any) -> None:
    """Make a static site with a playable page for each puzzle.

    It is made of puzzle files, folders and new puzzles, or from one book file.
    """
    from trisolve.printing.site import site as publish  # only now, so that other commands start sooner

    with json_even_so(as_json), ProgressBar() as bar:
        published = publish(sources, progress=bar, **settings)
    show_warnings(published.warnings)
    if as_json:
        say_json(published.to_json())
        return
    seed = "" if published.seed is None else f", from seed {published.seed}"
    say(f"Wrote a site of {plural(published.puzzles, 'puzzle')}{seed}.")
    say(f"Open {published.folder / 'index.html'} to see it, and copy the folder to any web host.")
