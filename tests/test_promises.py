"""What has been released keeps working.

Run this file to add the new names, parameters and flags to the frozen list. A member of a class is promised
only when it is named, as in `python tests/test_promises.py trisolve.Puzzle.save`.
"""

import inspect
import sys
from importlib import import_module

import pytest

import trisolve
from paths import FROZEN, ROOT
from printing.proofs import page_texts
from trisolve.cli import COMMANDS, command
from trisolve.cli import cli as main

MODULES = "trisolve trisolve.plugin trisolve.testing trisolve_tiling trisolve_triominos trisolve_tripuzzle"


def signature(name, function):
    """One line for each parameter, so that adding an optional one changes no line but adds its own."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return
    yield f"{name} requires {' '.join(p.name for p in parameters if p.default is p.empty)}".strip()
    for place, parameter in enumerate(parameters):
        if parameter.default is not parameter.empty and not parameter.name.startswith("_"):
            where = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else place
            plain = isinstance(parameter.default, str | int | float | None)
            yield f"{name} takes {parameter.name} ({where})" + (f" = {parameter.default!r}" if plain else "")


def python_names():
    for module in map(import_module, MODULES.split()):
        for name in module.__all__:
            yield (path := f"{module.__name__}.{name}")
            thing = getattr(module, name)
            if inspect.isfunction(thing):
                yield from signature(path, thing)
            elif inspect.isclass(thing) and thing.__module__.startswith("trisolve"):
                if name not in ("Table", "Rng") and not issubclass(thing, Exception):
                    yield from signature(path, thing)
                if abstract := getattr(thing, "__abstractmethods__", None):
                    yield f"{path} must implement {' '.join(sorted(abstract))}"


def members():
    """Each member of a public class, with the lines that would promise it."""
    things = {
        f"{m.__name__}.{name}": getattr(m, name)
        for m in map(import_module, MODULES.split())
        for name in m.__all__
    }
    classes = {path: thing for path, thing in things.items() if inspect.isclass(thing)}
    for path, thing in (classes | {"trisolve.plugins()": trisolve.plugins()}).items():
        for member in dir(thing):
            value = inspect.getattr_static(thing, member, None)
            lines = signature(f"{path}.{member}", value) if inspect.isfunction(value) else ()
            yield f"{path}.{member}", {f"{path}.{member}", *lines}


def command_line():
    for name in ("", *COMMANDS):
        for parameter in (command(name) if name else main).params:
            for flag in parameter.opts if parameter.param_type_name == "option" else ["ARGUMENT"]:
                yield (line := " ".join(f"$ trisolve {name} {flag}".split()))
                yield from (f"{line} {choice}" for choice in getattr(parameter.type, "choices", ()))
    registry = trisolve.plugins()
    for name, rules in (registry.kinds | registry.games).items():
        yield f"rule set {name}"
        for option in rules.options:
            yield (line := f"rule set {name} --set {option.name}") + f" = {option.default!r}"
            yield from (f"{line} {choice}" for choice in option.choices)


def offered(chosen=()):
    """Of the members, only those that are on the list already, or are `chosen` for it."""
    wanted = promised().union(chosen)
    return {*python_names(), *command_line()}.union(*(lines for name, lines in members() if name in wanted))


def promised():
    return set((FROZEN / "interface.txt").read_text(encoding="utf-8").splitlines())


def test_nothing_that_was_promised_has_gone_or_changed():
    assert promised() - offered() == set()


def test_everything_public_is_on_the_list():
    assert offered() - promised() == set(), "if these are meant to last, run: python tests/test_promises.py"


@pytest.mark.parametrize(
    ("name", "solutions", "keys"),
    [
        ("zen", 1, ("title", "deck")),
        ("tiling", 3, ("pieces",)),
        ("hex", 1, ("tray", "placed")),
        ("zen-clues", 1, ("clears", "rating")),
        ("tiling-letters", 1, ("letters",)),
        ("tiling-copies", 4, ("turn", "D2")),
        ("loop", 1, ("board",)),
        ("mines", 1, ("board",)),
    ],
)
def test_a_puzzle_of_format_1_opens_whole(name, solutions, keys):
    if (plugin := ROOT / "plugins" / "examples" / f"trisolve-{name}" / f"trisolve_{name}.py").exists():
        trisolve.load_plugin(plugin)
    puzzle = trisolve.load(FROZEN / f"puzzle-1-{name}.toml")
    assert trisolve.count(puzzle).solutions == solutions
    assert trisolve.check(puzzle, trisolve.load_moves(FROZEN / f"moves-1-{name}.json")).won
    assert all(f"\n{key} = " in puzzle.to_toml() for key in keys)
    assert trisolve.loads(puzzle.to_toml()) == puzzle


def test_a_book_with_its_own_pages_pictures_and_codes_opens_whole(tmp_path):
    printed = trisolve.booklet(FROZEN / "book-2", tmp_path / "book.pdf", cover=tmp_path / "cover.pdf")
    text = " ".join(page_texts(printed.file))
    assert all(words in text for words in ("Gefrorene", "Für Ada", "Zweiter Absatz", "Lass dir Zeit"))
    assert "Eine Probe" in page_texts(printed.cover)[0]


@pytest.mark.filterwarnings("ignore:.*has no translation")
def test_a_users_catalogue_still_translates():
    verdict = trisolve.check(
        FROZEN / "puzzle-1-hex.toml", [trisolve.Move("x", ())], language=FROZEN / "catalogue-1.po"
    )
    assert verdict.reason.startswith("zet 1: ")


def test_the_json_keeps_its_keys(cli):
    file, moves = FROZEN / "puzzle-1-zen.toml", FROZEN / "moves-1-zen.json"
    for line, keys in {
        ("solve", file): "status moves",
        ("solve", file, "--explain"): "status moves steps deductions",
        ("solve", file, "--all"): "status moves solutions distinct complete",
        ("count", file): "solutions distinct complete",
        ("check", file, moves): "won score",
        ("grade", file): "difficulty rating unique solutions why",
        ("hint", file): "move reason deduction",
        ("hint", file, "--step", 1): "technique cases reason",
        ("render", file, "-o", "page.svg"): "file",
        ("booklet", file, "-o", "pages"): "pages puzzles",
        ("generate", "zen", "--difficulty", "kids"): "seed puzzles",
        ("simulate", "triominos", "--bots", "random,random", "--games", 1): "records",
        ("plugins",): "kinds games broken options",
        ("new-plugin", "mine"): "folder",
    }.items():
        assert set(keys.split()) <= set(cli(*line, "--json").json), line


if __name__ == "__main__":
    lines = sorted(offered(sys.argv[1:]) | promised())
    if unknown := set(sys.argv[1:]).difference(lines):
        sys.exit(f"no such member: {unknown}")
    (FROZEN / "interface.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
