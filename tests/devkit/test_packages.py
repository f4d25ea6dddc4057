import ast
import json
import runpy
import sys
from importlib import import_module
from pathlib import Path

import pytest

import trisolve
from paths import ROOT
from trisolve.testing import check_kind

EXAMPLES = sorted((ROOT / "plugins" / "examples").glob("trisolve-*"))
PYTEST = ("-m", "pytest", "-q", "-p", "no:cacheprovider", "--import-mode=importlib", "-o", "pythonpath=")


def test_new_plugins_install_and_pass_their_own_tests(tmp_path, install):
    kind, game = trisolve.new_plugin("my-rules", tmp_path), trisolve.new_plugin("class", tmp_path, game=True)
    python = install(kind, game)
    listed = json.loads(python("-m", "trisolve", "plugins", "--json"))
    assert ("my-rules" in listed["kinds"], "class" in listed["games"], listed["broken"]) == (True, True, [])
    script = kind / "trisolve_my_rules.py"
    assert f"(plugin {script.name})" in python("-m", "trisolve", "--plugin", script, "plugins")
    assert "2 passed" in python(*PYTEST, kind / "tests", game / "tests")


def test_a_new_kind_gets_every_command_without_packaging(cli):
    assert cli("new-plugin", "Shady", "--out", "work").code == 0

    def run(*arguments):
        ran = cli("--plugin", "work/trisolve-shady/trisolve_shady.py", *arguments, "--json")
        assert ran.code == 0, ran.err
        return ran.json

    file = run("generate", "shady", "--seed", 1, "--count", 2, "--jobs", 2)["puzzles"][1]["file"]
    Path("moves.json").write_text(json.dumps(run("solve", file)))
    assert run("check", file, "moves.json")["won"]
    assert run("count", file)["solutions"] == 1
    assert run("grade", file)["difficulty"] == "medium"
    assert run("hint", file)["move"]["piece"] == "shaded"
    assert Path(run("render", file, "-o", "page.pdf")["file"]).read_bytes().startswith(b"%PDF")
    assert run("booklet", file, "--generate", "shady:easy:2", "-o", "book.pdf")["puzzles"] == 3


def test_a_new_kind_leaves_the_holes_out_of_a_board(tmp_path):
    trisolve.load_plugin(trisolve.new_plugin("mine", tmp_path) / "trisolve_mine.py")
    trisolve.load_plugin(ROOT / "plugins/examples/trisolve-sums/trisolve_sums.py")
    for kind in ("mine", "sums"):
        puzzle = trisolve.generate(kind, "easy", seed=1, board="   #\n  ...\n ..#..\n#......")
        assert len(puzzle.scene().board.marks[0].cells) == 13
        with pytest.raises(trisolve.BadInput, match="no empty cell"):
            trisolve.generate(kind, board="###")


def test_the_next_steps_name_the_pip_of_this_environment(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    steps = cli("new-plugin", "mine").out
    assert (sys.executable in steps, " -m pip install -e " in steps) == (True, True)


@pytest.mark.parametrize("name", ["zen", "tripuzzle", "9lives", "a b", "../up", "x" * 50])
def test_a_bad_name_writes_nothing(cli, name):
    assert cli("new-plugin", name).code == 2
    assert list(Path().iterdir()) == []


def test_the_examples_install(install):
    python = install(*EXAMPLES)
    listed = json.loads(python("-m", "trisolve", "plugins", "--json"))
    assert (len(listed["kinds"]), len(listed["games"]), listed["broken"]) == (8, 5, [])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_an_example_passes_its_own_tests(example, monkeypatch):
    """In this process, since a new one for each takes far longer than the tests do."""
    monkeypatch.syspath_prepend(example)
    (file,) = example.glob("tests/test_*.py")
    tests = [test for name, test in runpy.run_path(file).items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


@pytest.mark.parametrize(("name", "most"), [("mines", 35), ("loop", 35), ("sums", 35), ("long-lines", 10)])
def test_an_example_is_short(name, most):
    (module,) = (ROOT / "plugins/examples" / f"trisolve-{name}").glob("*.py")
    assert len([line for line in module.read_text(encoding="utf-8").splitlines() if line.strip()]) <= most


@pytest.mark.parametrize("name", ["sums", "shading"])
def test_a_plugin_of_the_first_release_still_conforms(name):
    trisolve.load_plugin(ROOT / f"tests/devkit/old_plugins/trisolve_{name}.py")
    check_kind(name, levels=["easy"], seeds=[1])


def names_taken_from_others(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("trisolve"):
            if node.module.split(".")[0] not in path.parts:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "tri":
            yield f"trisolve.plugin.{node.attr}"


def test_plugins_use_only_public_names():
    modules = ("trisolve.plugin", "trisolve_tiling", "trisolve_triominos", "trisolve_tripuzzle")
    public = {f"{module}.{name}" for module in modules for name in import_module(module).__all__}
    files = [*ROOT.glob("plugins/trisolve_*/**/*.py"), *ROOT.glob("plugins/examples/*/*.py")]
    taken = {name for path in files for name in names_taken_from_others(path)}
    assert taken - public == {"trisolve.plugin"}
