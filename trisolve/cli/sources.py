"""What `booklet` and `site` share: puzzles from files, folders and `--generate`, in the order typed."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

import click

import trisolve
from trisolve.base.errors import BadInput, one_of
from trisolve.cli import flags
from trisolve.cli.console import warn
from trisolve.printing.books.booklet import Source

_MOST_WARNINGS = 20


class InOrder(click.Command):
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


def with_sources(command: Callable[..., None]) -> Callable[..., None]:
    """Give an `InOrder` command the flags that choose puzzles, as its one argument `sources`."""

    @click.argument("sources", nargs=-1, metavar="[FILE|DIR]...")
    @click.option(
        "--generate", multiple=True, metavar="KIND:LEVEL:COUNT", help="Add a chapter of new puzzles."
    )
    @click.option("--board", metavar="B", help="The board of the new puzzles.")
    @flags.options
    @wraps(command)
    def run(
        sources: Sequence[str],
        generate: Sequence[str],
        board: str | None,
        options: Mapping[str, str],
        **rest: Any,
    ) -> None:
        try:
            command(sources=_as_typed(sources, generate, board, options), **rest)
        except BaseException as stop:
            for note in getattr(stop, "__notes__", ()):  # the seed, and what was kept
                warn(note)
            raise

    return run


def show_warnings(warnings: Sequence[str]) -> None:
    for warning in warnings[:_MOST_WARNINGS]:
        warn(f"Warning: {warning}")
    if len(warnings) > _MOST_WARNINGS:
        warn(f"and {len(warnings) - _MOST_WARNINGS:,} more warnings, which --json lists")


def _as_typed(
    paths: Sequence[str], orders: Sequence[str], board: str | None, options: Mapping[str, str]
) -> list[Source]:
    """Files, folders and new chapters, in the order in which they stand on an `InOrder` command line."""
    words, sources = [*paths, *orders], list[Source]([*paths, *_chapters(orders, board, options)])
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
