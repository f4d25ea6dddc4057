"""Finding plugins, and keeping a broken one from harming the rest."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

import pluggy

from trisolve.base.errors import BadInput, PluginError, TrisolveError, one_of, quoted
from trisolve.base.version import INTERFACE
from trisolve.files.reading import FilePath, read_text
from trisolve.model import hookspecs
from trisolve.model.games import Game
from trisolve.model.kinds import Kind, RuleSet
from trisolve.model.options import Option

R = TypeVar("R", bound=RuleSet)

_NO_PLUGINS = sys.stdlib_module_names | {"trisolve", "pluggy", "ortools", "numpy"}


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
        self.bundled: set[str] = set()  # the modules of the plugins that ship with the host
        self._scripts: dict[str, Script] = {}
        self._names: dict[
            str, list[str]
        ] = {}  # by the module, or the full path of the file, that offers them

    @property
    def scripts(self) -> Collection[Script]:
        return self._scripts.values()

    def kind(self, name: str) -> Kind[Any]:
        return self._find("kind", name, self.kinds)

    def game(self, name: str) -> Game:
        return self._find("game", name, self.games)

    def add(
        self, plugin: str, source: str, load: Callable[[], object], replacing: Iterable[str] = ()
    ) -> None:
        """Take all of a plugin's rule sets or, if anything is wrong with it, raise and change nothing."""
        stale = {name for old in replacing for name in self._names.get(old, ())}
        owners = {name: owner for name, owner in self.owners.items() if name not in stale}
        try:
            with redirect_stdout(sys.stderr):  # a stray print must not spoil the JSON
                offers = _offers(plugin, load())
        except (Exception, SystemExit) as error:
            raise PluginError(describe(error)) from error
        for name in offers:
            if name in owners:
                raise PluginError(f"the name {name!r} clashes with the plugin {owners[name]}")
        kept = {name: rules for name, rules in (self.kinds | self.games).items() if name in owners}
        self.kinds = {name: rules for name, rules in (kept | offers).items() if isinstance(rules, Kind)}
        self.games = {name: rules for name, rules in (kept | offers).items() if isinstance(rules, Game)}
        self.owners = owners | dict.fromkeys(offers, plugin)
        self._names = {old: names for old, names in self._names.items() if stale.isdisjoint(names)}
        self._names[source] = list(offers)

    def add_script(self, script: Script) -> None:
        """It replaces an earlier version of itself, installed or not: its author is trying out a change."""
        path, source = Path(script.path), os.path.normcase(Path(script.path).resolve())
        if source in self._scripts and self._scripts[source].code == script.code:
            return
        try:
            self.add(path.name, source, lambda: _run(script), replacing=(source, path.stem))
        except PluginError as fault:
            raise PluginError(f"{script.path}: the plugin failed to load: {fault}") from fault.__cause__
        self._scripts[source] = script

    def _find(self, what: str, name: str, known: dict[str, R]) -> R:
        if (word := str(name).strip().lower()) in self.owners and word not in known:
            sorts = ("a game", "a kind of puzzle")
            raise BadInput(f"{word} is {', not '.join(sorts if word in self.games else sorts[::-1])}")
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
        if getattr(entry.dist, "name", "") == "trisolve":
            registry.bundled.add(entry.value)
        try:
            registry.add(entry.name, entry.value, entry.load)
        except PluginError as fault:
            registry.broken.append(Broken(entry.name, str(fault)))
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
    except (Exception, SystemExit) as error:  # its exit code could pass for a proved no
        raise fault_of(rules, describe(error)) from error


def fault_of(rules: RuleSet, cause: str) -> PluginError:
    owner = plugins().owners.get(rules.name, type(rules).__module__)
    return PluginError(f"the plugin {owner} failed in {rules.name}: {cause}")


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place in a plugin's code that it passed through."""
    if isinstance(error, TrisolveError):
        return str(error)
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NO_PLUGINS
        and not frame.f_code.co_filename.startswith("<")
    ]
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:300] + "".join(places[-1:])
    # A plugin for a later interface stops at the first new name, before its number can be read.
    module = (
        error.name if isinstance(error, ImportError) else getattr(getattr(error, "obj", 0), "__name__", "")
    )
    return cause + (
        "; the name is misspelt, or needs a newer Trisolve" if module == "trisolve.plugin" else ""
    )


def declared(rules: Any, base: type) -> Any:
    """The kind or game, if it says all that the host needs to know about it."""
    if not isinstance(rules, base):
        raise PluginError(f"it must give instances of {base.__name__}, not {quoted(rules)}")
    name, title, options = (getattr(rules, key, None) for key in ("name", "title", "options"))
    needs = {
        "a name made of lower-case letters, digits, - and _": (
            isinstance(name, str) and re.fullmatch("[a-z][a-z0-9_-]*", name)
        ),
        "a title, as text": isinstance(title, str) and title,
        "options that are a list of Option": _is_list_of(options, Option),
    }
    if isinstance(rules, Game):
        seats = rules.players
        needs["players such as range(2, 5)"] = _is_list_of(seats, int) and min(seats, default=0) > 0
        needs["rules that are text, not a method"] = isinstance(rules.rules, str)
    for need, met in needs.items():
        if not met:
            raise PluginError(f"{type(rules).__name__} needs {need}")
    return rules


def _is_list_of(values: object, base: type) -> bool:
    return isinstance(values, Sequence) and all(isinstance(value, base) for value in values)


def _offers(name: str, plugin: object) -> dict[str, RuleSet]:
    needed = getattr(plugin, "REQUIRES_INTERFACE", INTERFACE)
    if not isinstance(needed, int):
        raise PluginError(f"REQUIRES_INTERFACE must be a whole number, not {quoted(needed)}")
    if needed > INTERFACE:
        raise PluginError(f"it needs the newer plugin interface {needed}, not {INTERFACE}; upgrade Trisolve")
    manager = pluggy.PluginManager("trisolve")
    manager.add_hookspecs(hookspecs)
    manager.register(plugin, name)
    manager.check_pending()
    offers: dict[str, RuleSet] = {}
    for hook, base in ((manager.hook.trisolve_kinds, Kind), (manager.hook.trisolve_games, Game)):
        for offer in hook():
            if not isinstance(offer, Iterable):
                raise PluginError(f"{hook.name}() must return a list, not {quoted(offer)}")
            for rules in offer:
                if declared(rules, base).name in offers:
                    raise PluginError(f"it offers the name {rules.name!r} twice")
                offers[rules.name] = rules
    if not offers:
        raise PluginError("it offers nothing; mark trisolve_kinds() or trisolve_games() with @hookimpl")
    return offers


def _run(script: Script) -> ModuleType:
    module = ModuleType(f"trisolve_script_{Path(script.path).stem}")
    module.__file__ = script.path
    sys.modules[module.__name__] = module  # dataclasses and pickle look modules up by name
    exec(compile(script.code, script.path, "exec"), module.__dict__)
    return module
