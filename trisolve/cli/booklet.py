"""The command `booklet`."""

from collections.abc import Sequence
from typing import Any

import click

import trisolve
from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json
from trisolve.cli.rendering import symbols
from trisolve.cli.sources import InOrder, show_warnings, with_sources
from trisolve.draw.sheet import THEMES
from trisolve.printing.books.book import ANSWERS, PROFILES
from trisolve.printing.books.booklet import TIME_LIMIT, Source
from trisolve.printing.books.kdp import STOCKS

_ADVICE = {
    "fold": "Print it on both sides, flipping on the short edge. Fold the stack and staple the fold.",
    "cards": "Print it on both sides at actual size, flipping on the long edge, and cut at the marks.",
}


@click.command(
    cls=InOrder,
    epilog=flags.examples(
        'booklet --generate zen:easy:20 --generate hex:hard:20 --title "Winter Triangles" -o book.pdf',
        "booklet --generate tiling:easy:28 --even --theme ink -o class.pdf",
        "booklet book.toml --profile kdp --paper 6x9 --cover cover.pdf -o interior.pdf",
    ),
)
@flags.out(help="A .pdf, or a folder for SVG pages.")
@with_sources
@flags.seed
@flags.exclude
@click.option("--title", type=flags.TEXT, help="The book's title.")
@click.option("--subtitle", type=flags.TEXT, help="A line under the title.")
@click.option("--author", type=flags.TEXT, help="The name on the title page.")
@click.option(
    "--copyright", type=flags.TEXT, help=r"Add a copyright page with this notice; \n starts a new line."
)
@click.option(
    "--paper", type=flags.PAPER, metavar="P", help="a4 (the default), a5, letter, WxH in inches, or WxHmm."
)
@click.option("--per-page", type=int, metavar="1|2|4|6", help="The most puzzles to a page; 1 by default.")
@click.option(
    "--profile", type=flags.choice(PROFILES), help="To read, to upload to KDP, to fold, or to cut into cards."
)
@click.option("--theme", type=flags.choice(THEMES), help="Ink is black and white, and the default for kdp.")
@click.option("--answers", type=flags.choice(ANSWERS), help="At the back, left out, or with no puzzles.")
@click.option("--hints/--no-hints", default=None, help="Add hints: where to look, then the step.")
@click.option("--worksheet/--no-worksheet", default=None, help="Put name, date and rules on each page.")
@click.option(
    "--front-matter/--no-front-matter", default=None, help="The title page, contents and how-to-play pages."
)
@click.option("--large-print/--no-large-print", default=None, help="Print no text under 16 pt.")
@click.option(
    "--even/--no-even", default=None, help="A class set: a different, equally hard sheet for each pupil."
)
@flags.language
@flags.font
@symbols
@click.option("--accent", metavar="COLOUR", help="The colour of rules and headings, such as #0b6e4f or teal.")
@click.option("--logo", type=flags.PATH, metavar="FILE", help="A picture for the title page and the cover.")
@click.option("--cover", type=flags.PATH, metavar="OUT.pdf", help="Also write the wrap-around cover.")
@click.option(
    "--stock", type=flags.choice(STOCKS), help="KDP's paper, which sets the spine; white by default."
)
@click.option("--blurb", type=flags.TEXT, help=r"Words for the back cover; \n starts a new line.")
@click.option("--cover-image", type=flags.PATH, metavar="FILE", help="Your own picture for the front cover.")
@click.option(
    "--site", type=flags.PATH, metavar="DIR", help="Also write the book's site, for QR codes to open."
)
@click.option(
    "--url", type=flags.TEXT, metavar="BASE", help="The address at which you will publish that site."
)
@click.option("--replace", type=int, metavar="N", help="Swap puzzle N of a saved book for a new one like it.")
@click.option("--save", type=flags.PATH, metavar="DIR", help="Keep the book file and its puzzles here.")
@flags.jobs
@click.option(
    "--time-limit",
    type=click.FloatRange(0),
    default=TIME_LIMIT,
    metavar="S",
    help=f"Seconds for solving, and for grading, each puzzle; {TIME_LIMIT:g} by default.",
)
@flags.force
@flags.as_json
def booklet(sources: Sequence[Source], as_json: bool, **book: Any) -> None:
    """Make a book of puzzles, with answers.

    It is made of puzzle files, folders and new puzzles, in the order given, or from one book file.
    """
    for key in ("copyright", "blurb"):
        book[key] = book[key] and book[key].replace(r"\n", "\n")
    with json_even_so(as_json), ProgressBar() as bar:
        printed = trisolve.booklet(sources, progress=bar, **book)
    show_warnings(printed.warnings)
    if as_json:
        say_json(printed.to_json())
        return
    seed = "" if printed.seed is None else f", from seed {printed.seed}"
    say(
        f"Wrote {printed.file}: {plural(printed.puzzles, 'puzzle')} on {plural(printed.pages, 'page')}{seed}."
    )
    if printed.replacement:
        say(f"Puzzle {book['replace']:,} is now {printed.replacement}. The old file is kept.")
    if printed.cover:
        say(f"Wrote the cover, {printed.cover}. Its spine fits this number of pages only.")
    if printed.site:
        say(f"Wrote the site in {printed.site}. Publish that folder, at the address of any QR codes.")
    if book["save"]:
        say(f"To make it again, give this file to `trisolve booklet`: {book['save'] / 'book.toml'}")
    if printed.profile in _ADVICE:
        say(_ADVICE[printed.profile])
