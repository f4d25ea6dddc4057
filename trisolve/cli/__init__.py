"""The `trisolve` command: a thin layer over the public functions."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

import trisolve
from trisolve.base.errors import TrisolveError, nearest, quoted
from trisolve.cli.console import prepare_streams, warn
from trisolve.cli.flags import examples

INTERRUPTED, CLOSED_PIPE = 130, 141  # as a shell reports the two signals

# Each command's module and summary. A module loads only when one of its commands is wanted.
COMMANDS = {
    "generate": ("generating", "Make proved puzzles, with pages to print."),
    "solve": ("solving", "Find a solution, or prove that there is none."),
    "count": ("solving", "Count the solutions."),
    "check": ("solving", "Say whether some moves win."),
    "grade": ("solving", "Estimate how hard a puzzle is."),
    "hint": ("solving", "Give the next move, or the first mistake."),
    "render": ("rendering", "Draw a puzzle as SVG, PDF or PNG."),
    "booklet": ("booklet", "Make a book of puzzles."),
    "kit": ("rendering", "Print boards and pieces to cut out."),
    "play": ("playing", "Play a game or a puzzle in the terminal."),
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
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command line, and turn whatever stops it into a message and an exit code."""
    try:
        # Click's own main loop meets a closed pipe by exiting with 1, which here would mean a proved no.
        with cli.make_context("trisolve", arguments) as context:
            return cli.invoke(context) or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as usage:
        usage.show()
        return 2
    except click.UsageError as error:
        misplaced = isinstance(error, click.NoSuchOption) and error.option_name == "--plugin"
        warn(f"Error: {'put --plugin before the command.' if misplaced else error.format_message()}")
        warn(f"See `{error.ctx.command_path if error.ctx else 'trisolve'} --help`.")
        return 2
    except TrisolveError as error:
        if os.environ.get("TRISOLVE_DEBUG"):
            raise
        warn(f"{'Error: ' if error.exit_code == 2 else ''}{error}")
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        warn("Stopped.")
        return INTERRUPTED
    except OSError as error:
        return _lost_output(error)
    except Exception as error:  # Python's own exit code, 1, would mean a proved no
        if os.environ.get("TRISOLVE_DEBUG"):
            raise
        warn(f"Error: a fault in Trisolve or in a plugin: {type(error).__name__}: {error}")
        warn("Set TRISOLVE_DEBUG=1 to see where.")
        return 3 if isinstance(error, MemoryError) else 2


def _lost_output(error: OSError) -> int:
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails again
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    warn(f"Error: {error.filename or 'the output'}: {error.strerror or error}")
    return 2
