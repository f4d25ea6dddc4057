"""The `trisolve` command: a thin layer over the public functions."""

import json
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from glob import glob
from importlib import import_module
from typing import NoReturn

import click

import trisolve
from trisolve.base.errors import TrisolveError, TrisolveWarning, nearest, quoted
from trisolve.base.work import collect_seldom
from trisolve.cli.console import Output, prepare_streams, warn
from trisolve.cli.flags import examples

INTERRUPTED, CLOSED_PIPE = 130, 141  # as a shell reports the two signals
_STATUSES = {1: "unsolvable", 2: "error", 3: "unknown"}

# Each command's module and summary. A module loads only when one of its commands is wanted.
COMMANDS = {
    "generate": ("generating", "Make proved puzzles, with pages to print."),
    "solve": ("solving", "Find a solution, or prove that there is none."),
    "count": ("solving", "Count the solutions."),
    "check": ("solving", "Say whether some moves win."),
    "grade": ("solving", "Estimate how hard a puzzle is."),
    "hint": ("hints", "Give the next move, a step, or the first mistake."),
    "render": ("rendering", "Draw a puzzle, or make a page to play it on."),
    "booklet": ("booklet", "Make a book of puzzles."),
    "site": ("site", "Make a web site of playable puzzles."),
    "kit": ("rendering", "Print boards and pieces to cut out."),
    "play": ("playing", "Play a game or a puzzle in the terminal or a browser."),
    "simulate": ("playing", "Play bots against each other."),
    "replay": ("playing", "Check a game's record, and draw it."),
    "plugins": ("plugins", "List the kinds, the games and their options."),
    "new-plugin": ("plugins", "Write a small plugin to make your own."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            close = nearest(cmd_name, COMMANDS)
            ctx.fail(f"unknown command {quoted(cmd_name)}" + (f"; did you mean {close!r}?" if close else ""))
        return command(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


def command(name: str) -> click.Command:
    found: click.Command = getattr(import_module(f"{__name__}.{COMMANDS[name][0]}"), name.replace("-", "_"))
    return found


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("generate zen --difficulty hard", "booklet --generate zen:easy:20 -o book.pdf"),
)
@click.version_option(trisolve.__version__, prog_name="trisolve")
@click.option(
    "--plugin", "scripts", multiple=True, metavar="FILE.py", help="Load a plugin from a single file."
)
def cli(scripts: tuple[str, ...]) -> None:
    """Generate, solve, grade and print puzzles on the triangular grid."""
    for script in scripts:
        trisolve.load_plugin(script)


def main() -> NoReturn:
    if "_TRISOLVE_COMPLETE" in os.environ:
        cli.main(prog_name="trisolve")
    prepare_streams()
    collect_seldom()
    sys.exit(run(expand_wildcards(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]))


def expand_wildcards(arguments: list[str]) -> list[str]:
    """What a POSIX shell does before a program starts, and those of Windows leave to the program."""
    expanded = []
    for word in arguments:
        names = glob(word) if "*" in word or "?" in word else []  # noqa: PTH207
        expanded += sorted(names) or [word]
    return expanded


def run(arguments: list[str]) -> int:
    """Run one command line, and turn whatever stops it into a message and an exit code."""
    output = Output()

    def failed(code: int, reason: str, advice: str = "") -> int:
        warn(f"Error: {reason}" if code == 2 else reason)
        if advice:
            warn(advice)
        if "--json" in arguments and not output.has_json:
            with suppress(OSError):
                click.echo(json.dumps({"status": _STATUSES[code], "reason": reason}))
        return code

    try:
        # Click's own main loop meets a closed pipe by exiting with 1, which here would mean a proved no.
        # Nor does it close a context whose parsing fails, which would leave `--json`'s redirection in place.
        with (
            redirect_stdout(sys.stdout),
            _plain_warnings(),
            cli.make_context("trisolve", list(arguments), obj=output) as context,
        ):
            return cli.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as usage:
        usage.show()
        return 2
    except click.UsageError as error:
        misplaced = isinstance(error, click.NoSuchOption) and error.option_name == "--plugin"
        advice = f"See `{error.ctx.command_path if error.ctx else 'trisolve'} --help`."
        return failed(2, "put --plugin before the command." if misplaced else error.format_message(), advice)
    except (click.Abort, KeyboardInterrupt):
        warn("Stopped.")
        return INTERRUPTED
    except OSError as error:
        return _lost_output(error)
    except Exception as error:  # Python's own exit code, 1, would mean a proved no
        if os.environ.get("TRISOLVE_DEBUG"):
            raise
        if isinstance(error, TrisolveError):
            return failed(error.exit_code, str(error))
        reason = f"a fault in Trisolve or in a plugin: {type(error).__name__}: {error}"
        return failed(
            3 if isinstance(error, MemoryError) else 2, reason, "Set TRISOLVE_DEBUG=1 to see where."
        )


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Show each warning once, as a line with no place in the code."""
    shown = set()

    def show(message: Warning | str, *_: object) -> None:
        if str(message) not in shown:
            shown.add(str(message))
            warn(f"Warning: {message}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", TrisolveWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _lost_output(error: OSError) -> int:
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails again
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    warn(f"Error: {error.filename or 'the output'}: {error.strerror or error}")
    return 2
