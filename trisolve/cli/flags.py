"""The options that several commands share."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from trisolve.base.errors import quoted
from trisolve.cli.console import reserve_output
from trisolve.draw.sheet import PAPERS, THEMES
from trisolve.model.results import ENGINES

PATH = click.Path(path_type=Path, readable=False)  # the library reports what is wrong with a file


def examples(*lines: str) -> str:
    return f"\b\nExample{'s' * (len(lines) > 1)}:\n" + "\n".join(f"  trisolve {line}" for line in lines)


def choice(words: Iterable[str]) -> "click.Choice[str]":
    return click.Choice(list(words), case_sensitive=False)


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write it as NAME=VALUE, not {quoted(pair)}")
        if pairs.setdefault(name.strip().lower(), value) != value:
            raise click.BadParameter(f"{quoted(name)} is set twice")
    return pairs


def _json(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    if wanted:
        reserve_output(context)
    return wanted


file = click.argument("file", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, callback=_json, help="Print one JSON object.")
force = click.option("--force", is_flag=True, help="Replace a different file of the same name.")
seed = click.option(
    "--seed", type=int, metavar="N", help="Repeat an earlier run. By default one is drawn and shown."
)
jobs = click.option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Use this many cores.")
engine = click.option("--engine", type=choice(ENGINES), default="auto", help="By default, the faster one.")
time_limit = click.option(
    "--time-limit", type=click.FloatRange(0), metavar="S", help="Give up after S seconds, with exit code 3."
)
theme = click.option("--theme", type=choice(THEMES), default="colour", help="Ink is black and white.")
paper = click.option("--paper", type=choice(PAPERS), default="a4", show_default=True, help="The page size.")
language = click.option(
    "--language", metavar="L", help="For what a solver reads: en (the default), de, es, fr or a .po file."
)
exclude = click.option(
    "--exclude", type=PATH, multiple=True, metavar="DIR", help="Don't repeat any puzzle in this folder."
)
options = click.option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="One of the rule set's own options, which `trisolve plugins` lists.",
)
font = click.option(
    "--font", type=PATH, metavar="FILE", help="A font for titles, and for characters that Inter lacks."
)
out = partial(click.option, "-o", "--out", type=PATH, required=True, metavar="OUT")
