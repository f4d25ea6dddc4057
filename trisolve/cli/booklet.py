"""The command `booklet`."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

import trisolve
from trisolve.base.errors import BadInput, one_of
from trisolve.base.text import plural
from trisolve.cli import flags
from trisolve.cli.console import ProgressBar, json_even_so, say, say_json, warn
from trisolve.draw.sheet import PAPERS, THEMES
from trisolve.printing.books.book import ANSWERS, PROFILES
from trisolve.printing.books.booklet import TIME_LIMIT, Source

_MOST_WARNINGS = 20


class _InOrder(click.Command):
    """Keeps the words as typed, since click forgets how files and `--generate` were interleaved."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The value of another option, as in `--save winter`, is not the folder of that name.
        valued = {
            name for p in self.params if isinstance(p, click.Option) and not p.is_flag for name in p.opts
        }
        valued.remove("--generate")
        words, typed = iter(args), []
        for word in words:
            typed.append(word.removeprefix("--generate="))
            if word == "--":
                typed += words
            elif word in valued:
                next(words, None)
        ctx.meta["typed"] = typed
        return super().parse_args(ctx, args)


@click.command(
    cls=_InOrder,
    epilog=flags.examples(
        'booklet --generate zen:easy:20 --generate hex:hard:20 --title "Winter Triangles" -o book.pdf',
        "booklet puzzles --worksheet --per-page 2 --answers none -o class.pdf",
        "booklet book.toml --profile kdp --paper 6x9 -o interior.pdf",
    ),
)
@click.argument("sources", nargs=-1, metavar="[FILE|DIR]...")
@flags.out(help="A .pdf, or a folder for SVG pages.")
@click.option("--generate", multiple=True, metavar="KIND:LEVEL:COUNT", help="Add a chapter of new puzzles.")
@click.option("--board", metavar="B", help="The board of the new puzzles.")
@flags.options
@flags.seed
@flags.exclude
@click.option("--title", metavar="TEXT", help="The book's title.")
@click.option("--subtitle", metavar="TEXT", help="A line under the title.")
@click.option("--author", metavar="TEXT", help="The name on the title page.")
@click.option(
    "--copyright", metavar="TEXT", help=r"Add a copyright page with this notice; \n starts a new line."
)
@click.option("--paper", type=flags.choice(PAPERS), help="The page size; a4 by default.")
@click.option("--per-page", type=int, metavar="1|2|4|6", help="Puzzles to a page; 1 by default.")
@click.option(
    "--profile", type=flags.choice(PROFILES), help="To read, to upload to KDP, or to fold and staple."
)
@click.option("--theme", type=flags.choice(THEMES), help="Ink is black and white, and the default for kdp.")
@click.option("--answers", type=flags.choice(ANSWERS), help="At the back, left out, or with no puzzles.")
@click.option("--hints/--no-hints", default=None, help="Add a section of first hints.")
@click.option("--worksheet/--no-worksheet", default=None, help="Put name, date and rules on each page.")
@click.option(
    "--front-matter/--no-front-matter", default=None, help="The title page, contents and how-to-play pages."
)
@flags.font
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
def booklet(
    sources: Sequence[str],
    generate: Sequence[str],
    board: str | None,
    options: Mapping[str, str],
    as_json: bool,
    **book: Any,
) -> None:
    """Make a book of puzzles, with answers.

    It is made of puzzle files, folders and new puzzles, in the order given, or from one book file.
    """
    ordered = _as_typed([*sources, *generate], [*sources, *_chapters(generate, board, options)])
    book["copyright"] = book["copyright"] and book["copyright"].replace(r"\n", "\n")
    with json_even_so(as_json), ProgressBar() as bar:
        printed = trisolve.booklet(ordered, progress=bar, **book)
    for warning in printed.warnings[:_MOST_WARNINGS]:
        warn(f"Warning: {warning}")
    if len(printed.warnings) > _MOST_WARNINGS:
        warn(f"and {len(printed.warnings) - _MOST_WARNINGS:,} more warnings, which --json lists")
    if as_json:
        say_json(printed.to_json())
        return
    seed = "" if printed.seed is None else f", from seed {printed.seed}"
    say(
        f"Wrote {printed.file}: {plural(printed.puzzles, 'puzzle')} on {plural(printed.pages, 'page')}{seed}."
    )
    if book["save"]:
        say(f"To make it again, give this file to `trisolve booklet`: {book['save'] / 'book.toml'}")
    if printed.profile == "fold":
        say("Print it on both sides, flipping on the short edge. Fold the stack and staple the fold.")


def _as_typed(words: Sequence[str], sources: Sequence[Source]) -> list[Source]:
    """The sources, in the order in which their words stand on the command line."""
    typed: list[str | None] = click.get_current_context().meta["typed"]
    places = {}
    for word, source in zip(words, sources, strict=True):
        place = typed.index(word)
        places[place], typed[place] = source, None
    return [places[place] for place in sorted(places)]


def _chapters(orders: Sequence[str], board: str | None, options: Mapping[str, str]) -> list[trisolve.Chapter]:
    """Each option goes to the chapters whose kind has it."""
    if not orders and (board or options):
        raise BadInput("--board and --set are for new puzzles, so they need --generate")
    kinds = [trisolve.plugins().kind(order.partition(":")[0]) for order in orders]
    offered = [[option.name.replace("_", "-") for option in kind.options] for kind in kinds]
    known = dict.fromkeys(name for names in offered for name in names)
    given = {one_of("option", name.replace("_", "-"), known): value for name, value in options.items()}
    return [
        trisolve.Chapter(generate=order, board=board, options={n: given[n] for n in names if n in given})
        for order, names in zip(orders, offered, strict=True)
    ]
