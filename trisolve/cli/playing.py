"""The commands for games."""

import click

COMMANDS: tuple[click.Command, ...] = ()
