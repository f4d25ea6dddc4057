"""The commands about plugins."""

import shutil
import sys
import sysconfig
from pathlib import Path
from typing import Any

import click

import trisolve
from trisolve.cli import flags
from trisolve.cli.console import say, say_json
from trisolve.devkit.scaffold import first_commands
from trisolve.model.options import Option


@click.command(epilog=flags.examples("plugins", "--plugin my_rules.py plugins"))
@flags.as_json
def plugins(as_json: bool) -> None:
    """List the kinds and games, their options, and any plugin that failed to load."""
    registry = trisolve.plugins()
    if as_json:
        rule_sets = {**registry.kinds, **registry.games}
        say_json(
            {
                "kinds": sorted(registry.kinds),
                "games": sorted(registry.games),
                "broken": [broken._asdict() for broken in registry.broken],
                "options": {
                    name: [_described(o) for o in rules.options] for name, rules in rule_sets.items()
                },
            }
        )
        return
    for heading, offered in (("Puzzle kinds", registry.kinds), ("Games", registry.games)):
        say(heading)
        for name, rules in sorted(offered.items()):
            say(f"  {name}: {rules.title} (plugin {registry.owners[name]})")
            for option in rules.options:
                default = str(option.default).lower() if isinstance(option.default, bool) else option.default
                say(
                    f"      --set {option.name}=<{option.type}>"
                    + (f", {default} by default" if default != "" else "")
                )
                say(f"          {option.help}")
        say()
    if registry.broken:
        say("Failed to load")
        for broken in registry.broken:
            say(f"  {broken.plugin}: {broken.error}")


def _described(option: Option) -> dict[str, Any]:
    return {"name": option.name, "type": option.type, "default": option.default, "help": option.help}


@click.command("new-plugin", epilog=flags.examples("new-plugin my-rules", "new-plugin my-game --game"))
@click.argument("name")
@click.option(
    "--out", type=flags.PATH, default=".", metavar="DIR", help="The folder to write the package in."
)
@click.option("--game", is_flag=True, help="Write a game instead of a kind of puzzle.")
@flags.force
@flags.as_json
def new_plugin(name: str, out: Path, game: bool, force: bool, as_json: bool) -> None:
    """Write a small working plugin to make your own."""
    folder = trisolve.new_plugin(name, out, game=game, force=force)
    if as_json:
        say_json({"folder": str(folder)})
        return
    say(f"Wrote {folder}. Next:")
    say(f'  {_pip()} install -e "{folder.absolute()}"')
    for command in first_commands(folder.name.removeprefix("trisolve-"), game):
        say(f"  {command}")


def _pip() -> str:
    """The pip of this environment. Another would look for Trisolve on PyPI, where it isn't."""
    found = shutil.which("pip")
    if found and Path(found).parent == Path(sysconfig.get_path("scripts")):
        return "pip"
    return f'"{sys.executable}" -m pip' if " " in sys.executable else f"{sys.executable} -m pip"
