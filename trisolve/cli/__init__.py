"""The `trisolve` command: a thin layer over the public functions."""

import os
import sys
from contextlib import suppress
from typing import NoReturn

import click

import trisolve
from trisolve.cli import generating, playing, plugins, printing, solving
from trisolve.cli.console import prepare_streams, warn
from trisolve.cli.flags import examples
from trisolve.errors import TrisolveError

INTERRUPTED, CLOSED_PIPE = 130, 141  # as a shell reports the two signals


@click.group(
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


for module in (generating, solving, printing, playing, plugins):
    for command in module.COMMANDS:
        cli.add_command(command)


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
        command = error.ctx.command_path if error.ctx else "trisolve"
        warn(f"Error: {error.format_message()}")
        warn(f"See `{command} --help`.")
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


def _lost_output(error: OSError) -> int:
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails again
    if isinstance(error, BrokenPipeError):
        return CLOSED_PIPE
    warn(f"Error: {error.filename or 'the output'}: {error.strerror or error}")
    return 2
