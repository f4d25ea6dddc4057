"""The options that several commands share."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from trisolve.base.errors import BadInput, quoted
from trisolve.cli.console import reserve_output
from trisolve.draw.sheet import PAPERS, THEMES, paper_size
from trisolve.model.results import ENGINES

PATH = click.Path(path_type=Path, readable=False)  # the library reports what is wrong with a file


class _Paper(click.types.StringParamType):
    name = "paper"
    choices = tuple(PAPERS)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            paper_size(value)
        except BadInput as fault:
            self.fail(str(fault), param, ctx)
        return value.strip().lower()


class _Text(click.types.StringParamType):
    """Words to print. In an ASCII locale Python passes their bytes on undecoded."""

    name = "text"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return value.encode(errors="surrogateescape").decode()
        except UnicodeError:
            self.fail("it has characters that are not UTF-8; set a UTF-8 locale", param, ctx)


PAPER, TEXT = _Paper(), _Text()


def examples(*lines: str) -> str:
    return f"\b\nExample{'s' * (len(lines) > 1)}:\n" + "\n".join(f"  trisolve {line}" for line in lines)


def choice(words: Iterable[str]) -> "click.Choice[str]":
    return click.Choice(list(words), case_sensitive=False)


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given:
        name, equals, value = TEXT(pair).partition("=")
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
engine = click.option(
    "--engine",
    type=choice(ENGINES),
    default="auto",
    help="auto searches, or remembers counts, unless the rules need cpsat.",
)
time_limit = click.option(
    "--time-limit", type=click.FloatRange(0), metavar="S", help="Give up after S seconds, with exit code 3."
)
theme = click.option("--theme", type=choice(THEMES), default="colour", help="Ink is black and white.")
paper = click.option(
    "--paper",
    type=PAPER,
    default="a4",
    show_default=True,
    metavar="P",
    help="a4, a5, letter, WxH in inches, or WxHmm.",
)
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
