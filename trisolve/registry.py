"""Finding plugins, and keeping a broken one from harming the rest."""

import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import pluggy

from trisolve import hookspecs
from trisolve.errors import BadInput, PluginError, TrisolveError, one_of
from trisolve.files.reading import FilePath, read_text
from trisolve.games import Game
from trisolve.kinds import Kind, RuleSet
from trisolve.options import Option
from trisolve.release import INTERFACE

R = TypeVar("R", bound=RuleSet)


class Broken(NamedTuple):
    """A plugin that could not be loaded, and why."""

    plugin: str
    error: str


class Script(NamedTuple):
    """A plugin in a single file. Workers are sent its code, as they may not see the file."""

    path: str
    code: str


class Registry:
    """The kinds and games on offer, by name, and the plugins that failed to load."""

    def __init__(self) -> None:
        self.kinds: dict[str, Kind[Any]] = {}
        self.games: dict[str, Game] = {}
        self.broken: list[Broken] = []
        self.owners: dict[str, str] = {}
        self.scripts: list[Script] = []
        self.installed: dict[str, str] = {}  # each plugin's name, by its module

    def kind(self, name: str) -> Kind[Any]:
        return self._find("kind", name, self.kinds)

    def game(self, name: str) -> Game:
        return self._find("game", name, self.games)

    def add(self, name: str, load: Callable[[], object]) -> Broken | None:
        """Take all of a plugin's rule sets or, if anything is wrong with it, none."""
        try:
            with redirect_stdout(sys.stderr):  # a stray print must not spoil the JSON
                kinds, games = _offers(name, load())
            owners = dict(self.owners)
            for rules in (*kinds, *games):
                if rules.name in owners:
                    raise PluginError(f"the name {rules.name!r} clashes with the plugin {owners[rules.name]}")
                owners[rules.name] = name
        except (Exception, SystemExit) as error:
            self.broken.append(Broken(name, describe(error)))
            return self.broken[-1]
        self.owners = owners
        self.kinds |= {kind.name: kind for kind in kinds}
        self.games |= {game.name: game for game in games}
        return None

    def add_script(self, script: Script) -> None:
        if script in self.scripts:
            return
        if twin := self.installed.get(Path(script.path).stem):
            self._drop(twin)  # its author is trying out a change
        if broken := self.add(Path(script.path).name, lambda: _run(script)):
            raise PluginError(f"{script.path}: the plugin failed to load: {broken.error}")
        self.scripts.append(script)

    def _drop(self, plugin: str) -> None:
        for name in [name for name, owner in self.owners.items() if owner == plugin]:
            for offered in (self.kinds, self.games, self.owners):
                offered.pop(name, None)

    def _find(self, what: str, name: str, known: dict[str, R]) -> R:
        try:
            return known[one_of(what, name, known)]
        except BadInput as fault:
            if not self.broken:
                raise
            raise BadInput(f"{fault} (a plugin failed to load: see `trisolve plugins`)") from None


@cache
def plugins() -> Registry:
    """Everything that is installed. Plugins load on the first call, never on import."""
    from importlib.metadata import entry_points

    registry = Registry()
    # pluggy's own loader dies on a broken plugin. Built-in ones go first, so that they win a clash.
    found = entry_points(group="trisolve")
    for entry in sorted(found, key=lambda e: (getattr(e.dist, "name", "") != "trisolve", e.name)):
        if not registry.add(entry.name, entry.load):
            registry.installed[entry.module] = entry.name
    return registry


def load_plugin(path: FilePath) -> None:
    """Run one Python file as a plugin."""
    plugins().add_script(Script(str(path), read_text(path)))


@contextmanager
def blame(rules: RuleSet) -> Iterator[None]:
    """Turn a crash in a rule set's code into an error that names its plugin."""
    try:
        yield
    except (TrisolveError, MemoryError):
        raise
    except Exception as error:
        raise fault_of(rules, describe(error)) from error


def fault_of(rules: RuleSet, cause: str) -> PluginError:
    owner = plugins().owners.get(rules.name, type(rules).__module__)
    return PluginError(f"the plugin {owner} failed in {rules.name}: {cause}")


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place outside the host that it passed through."""
    if isinstance(error, TrisolveError):
        return str(error)
    host = (str(Path(__file__).parent / "_")[:-1], "<frozen", str(Path(pluggy.__file__).parent))
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(host)
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return " ".join(f"{type(error).__name__}: {error}".split())[:300] + place


def _offers(name: str, plugin: object) -> tuple[list[Kind[Any]], list[Game]]:
    needed = getattr(plugin, "REQUIRES_INTERFACE", INTERFACE)
    if needed > INTERFACE:
        raise PluginError(f"it needs the newer plugin interface {needed}, not {INTERFACE}; upgrade Trisolve")
    manager = pluggy.PluginManager("trisolve")
    manager.add_hookspecs(hookspecs)
    manager.register(plugin, name)
    manager.check_pending()
    kinds = [_valid(kind, Kind) for offer in manager.hook.trisolve_kinds() for kind in offer]
    games = [_valid(game, Game) for offer in manager.hook.trisolve_games() for game in offer]
    if not kinds and not games:
        raise PluginError("it offers nothing; mark trisolve_kinds() or trisolve_games() with @hookimpl")
    return kinds, games


def _valid(rules: Any, base: type) -> Any:
    if not isinstance(rules, base):
        raise PluginError(f"its hook must return instances of {base.__name__}, not {rules!r}")
    label = type(rules).__name__
    if not re.fullmatch("[a-z][a-z0-9_-]*", getattr(rules, "name", "")):
        raise PluginError(f"{label} needs a name made of lower-case letters, digits, - and _")
    if not getattr(rules, "title", ""):
        raise PluginError(f"{label} needs a title")
    if not all(isinstance(option, Option) for option in getattr(rules, "options", ())):
        raise PluginError(f"the options of {label} must be instances of Option")
    if not all(isinstance(option.default, str | int) for option in getattr(rules, "options", ())):
        raise PluginError(f"each option of {label} needs a default that is text, a whole number or a bool")
    return rules


def _run(script: Script) -> ModuleType:
    module = ModuleType(f"trisolve_script_{Path(script.path).stem}")
    module.__file__ = script.path
    sys.modules[module.__name__] = module  # dataclasses and pickle look modules up by name
    exec(compile(script.code, script.path, "exec"), module.__dict__)
    return module
