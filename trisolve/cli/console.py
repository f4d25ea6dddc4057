"""Talking to a person or a program: text, JSON, drawings and progress."""

import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from textwrap import fill
from time import monotonic
from typing import Any

import click

from trisolve.base.deadline import Progress
from trisolve.base.errors import GaveUp, Unsolvable
from trisolve.base.text import printable
from trisolve.draw.text import figures_text, scene_text
from trisolve.model.scene import Figure, Scene

_QUIET_SECONDS = 0.7  # work that ends sooner shows no progress
_LOG_SECONDS = 5.0  # between lines of progress, when they go to a file


@dataclass
class Output:
    """Whether a command has begun its JSON, after which an error must not print a second object."""

    has_json: bool = False


def prepare_streams() -> None:
    """Let a console that isn't UTF-8 show what it can."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")


def say(line: str = "") -> None:
    click.echo(printable(line))


def say_wrapped(text: str, lead: str = "") -> None:
    click.echo(fill(printable(text), 88, initial_indent=lead, subsequent_indent=" " * len(lead)))


def warn(line: str) -> None:
    click.echo(printable(line), err=True)


def typed(path: object) -> str:
    """A path as the user's shell needs it."""
    if os.name == "nt":
        return f'"{path}"' if " " in str(path) else str(path)
    return shlex.quote(str(path))


def reserve_output(context: click.Context) -> None:
    """Keep standard output for the JSON, and send whatever a plugin prints to standard error."""
    context.meta["json"] = sys.stdout
    context.with_resource(redirect_stdout(sys.stderr))


def write_json(part: str) -> None:
    context = click.get_current_context()
    context.ensure_object(Output).has_json = True
    click.echo(part, context.meta.get("json"), nl=False)


def say_json(answer: Mapping[str, Any]) -> None:
    write_json(json.dumps(answer) + "\n")


def show(picture: Scene | Iterable[Figure]) -> None:
    width, colour = shutil.get_terminal_size().columns - 1, not os.environ.get("NO_COLOR")
    if isinstance(picture, Scene):
        click.echo(scene_text(picture, width, colour) + "\n")
    else:
        click.echo(figures_text(picture, width, colour) + "\n")


@contextmanager
def json_even_so(as_json: bool, **empty: Any) -> Iterator[None]:
    """With `--json`, a proved no or a limit that runs out still prints one object."""
    try:
        yield
    except (GaveUp, Unsolvable) as error:
        if as_json:
            status = "unknown" if isinstance(error, GaveUp) else "unsolvable"
            say_json({"status": status, **empty, "reason": str(error)})
        raise


class ProgressBar:
    """Progress on standard error: one line redrawn on a terminal, or a line now and then in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._start = monotonic()
        self._next = self._start + (_QUIET_SECONDS if self._live else 2.0)
        self._drawn = 0

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def __call__(self, progress: Progress) -> None:
        now = monotonic()
        if now < self._next:
            return
        line = printable(_describe(progress, now - self._start))
        if self._live:
            line = line[: shutil.get_terminal_size().columns - 1]
            click.echo(f"\r{line.ljust(self._drawn)}", err=True, nl=False)
            self._drawn = len(line)
        else:
            warn(line)
            self._next = now + _LOG_SECONDS

    def clear(self) -> None:
        if self._drawn:
            click.echo(f"\r{' ' * self._drawn}\r", err=True, nl=False)
            self._drawn = 0


def _describe(progress: Progress, elapsed: float) -> str:
    if not progress.done:
        return f"{progress.text} ({_duration(elapsed)})"
    done = min(1.0, progress.done)
    bar = ("#" * round(24 * done)).ljust(24, "-")
    return f"[{bar}] {done:4.0%}  {progress.text}, about {_duration(elapsed * (1 - done) / done)} left"


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}" if seconds > 1e8 else f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"
