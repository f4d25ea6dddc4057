import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import trisolve
from paths import ROOT
from trisolve.loader.validate import rules_of
from trisolve.plugin import Verdict
from trisolve.testing import check_kind
from trisolve_triominos import HexCompletion

EXAMPLES = ROOT / "plugins" / "examples"
SUMS = (ROOT / "tests/devkit/old_plugins/trisolve_sums.py").read_text("utf-8")
HOUSE = (EXAMPLES / "trisolve-house-rules/trisolve_house_rules.py").read_text("utf-8")
HOOK = "@tri.hookimpl"


def method(name, code):
    """The change that gives the kind another method."""
    return HOOK, f"TriangleSums.{name} = {code}\n{HOOK}"


def script(tmp_path, old="", new=""):
    assert old in SUMS
    path = tmp_path / "my_rules.py"
    path.write_text(SUMS.replace(old, new), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["zen", "tiling", "hex"])
def test_the_built_in_kinds_conform(name):
    check_kind(name, seeds=[1])


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("raise SystemExit(1)", "SystemExit"),
        ("print('hello')\ndef oops(:", "SyntaxError"),
        ("print('hello')", "offers nothing"),
        ("REQUIRES_INTERFACE = 99", "newer plugin interface 99"),
        (SUMS.replace('"sums"', '"zen"'), "'zen' clashes with the plugin tripuzzle"),
        (SUMS.replace("[TriangleSums()]", "[TriangleSums]"), "must give instances of Kind"),
        (SUMS.replace("[TriangleSums()]", "TriangleSums()"), "trisolve_kinds() must return a list"),
        (SUMS.replace("[TriangleSums()]", "[TriangleSums()] * 2"), "offers the name 'sums' twice"),
        (SUMS.replace('"sums"', "None"), "needs a name"),
        (SUMS.replace('"Triangle Sums"', "5"), "needs a title"),
        (SUMS + 'TriangleSums.options = tri.Option("a", 1, "")', "needs options that are a list"),
        (SUMS + 'TriangleSums.options = [tri.Option("a", 0.5, "")]', "needs a default"),
        (SUMS + 'TriangleSums.options = [tri.Option("a", 1, "", (1, 2))]', "choices only of text"),
        (SUMS + 'TriangleSums.options = [tri.Option("a", 9, "", high=3)]', "refuses its own default"),
        ("from trisolve.plugin import Shiny\nREQUIRES_INTERFACE = 2", "needs a newer Trisolve"),
        ("from trisolve import plugin\nplugin.Shiny", "needs a newer Trisolve"),
        ("REQUIRES_INTERFACE = '1'", "must be a whole number"),
        (HOUSE + "HouseRules.players = 2", "needs players such as range(2, 5)"),
        (SUMS.replace("def rules", "def rulez"), "rules"),
        (SUMS.replace("def trisolve_kinds", "def trisolve_kind"), "unknown hook"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_broken_plugin_is_reported_and_harms_nothing(cli, tmp_path, monkeypatch, code, cause):
    module = f"broken_{tmp_path.name}"
    (info := tmp_path / "aaa-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: aaa\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[trisolve]\naaa = {module}\n")
    (tmp_path / f"{module}.py").write_text(code, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    trisolve.plugins.cache_clear()
    listed = cli("plugins", "--json").json
    assert listed["kinds"] == ["hex", "tiling", "zen"]
    assert [broken["plugin"] for broken in listed["broken"]] == ["aaa"]
    assert cause in listed["broken"][0]["error"]
    assert cause in cli("plugins").out
    assert cli("generate", "zen", "--difficulty", "kids").code == 0


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("__import__('sys').exit(1)", "SystemExit"),
        ("__import__('json').loads('')", "JSONDecodeError"),
    ],
)
def test_an_error_inside_a_plugin_names_it(cli, tmp_path, code, error):
    ran = cli("--plugin", script(tmp_path, "rng.choice(DIGITS)", code), "generate", "sums")
    assert ran.code == 2
    assert f"the plugin my_rules.py failed in sums: {error}" in ran.err
    assert "(my_rules.py, line " in ran.err


def test_a_file_loaded_again_replaces_itself_unless_it_is_broken(tmp_path):
    trisolve.load_plugin(script(tmp_path))
    trisolve.load_plugin(script(tmp_path, '"Triangle Sums"', '"Changed"'))
    with pytest.raises(trisolve.PluginError):
        trisolve.load_plugin(script(tmp_path, '"sums"', '"zen"'))
    registry = trisolve.plugins()
    assert (registry.kind("sums").title, len(registry.scripts), registry.broken) == ("Changed", 1, [])


def test_a_game_is_told_from_a_kind(cli):
    assert "triominos is a game, not a kind of puzzle" in cli("generate", "triominos").err
    assert "zen is a kind of puzzle, not a game" in cli("simulate", "zen", "--bots", "random").err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("str(wanted)", "wanted", "].text must be text"),
        ("tri.Scene(tri.Figure(marks), min_edge=8)", "tri.Figure(marks)", "draw() must be a Scene"),
        ("tri.Verdict(True)", "True", "check() must be a Verdict"),
        ("list(map(tri.Placement, choices))", "choices", "problem().placements[0] must be a Placement"),
        ("list(map(tri.Placement, choices))", "map(tri.Placement, choices)", "placements must be a list"),
        ("linear=sums", "linear=iter(sums)", "problem().linear must be a list"),
        ("linear=sums", "linear=sums, stock=['1']", "problem().stock must be a dict"),
        ("linear=sums", "constrain=lambda model, _: model.new_int_var(1, 0, '')", "CP-SAT refuses"),
        ("tri.Move(digit, (cell,))", "tri.Move(digit, (cell, (0, 0)))", "must have its cells sorted"),
        ("{move: int(", "{move._replace(cells=move.cells[0]): int(", "must be a (row, col) pair"),
        ("tri.Ground(puzzle.board)", "tri.Ground(iter(puzzle.board))", "marks[0].cells must be a list"),
        ("list(map(tri.Placement, choices))", "[tri.Placement(m, 'x') for m in choices]", "not in its stock"),
        ('{"totals"', '{"size": 1, "totals"', "which read() never asks for"),
        ("tri.MUTED", '"black"', "must be a Paint"),
        ("tri.MUTED", 'tri.Paint("black")', "#rrggbb"),
        ("tri.MUTED", 'tri.Paint("#000000", pattern="waves")', "'plain' or 'rings'"),
        ("line.ends(0.55)[end]", "None", "].at must be an (x, y) pair"),
        (*method("problem", "lambda *_: tri.Clearing([(0, 0)], [], {}, [], 0)"), "a stand of at least 1"),
        (*method("problem", "lambda *_: tri.Clearing([], [], {}, [], 1, 1, tri.Scoring(-1))"), "below 0"),
    ],
)
def test_a_result_of_the_wrong_type_is_explained_and_is_not_a_no(cli, tmp_path, old, new, cause):
    order = ("generate", "sums", "--level", "kids", "--seed", 1)
    ran = cli("--plugin", script(tmp_path, old, new), *order)
    assert (ran.code, cause in ran.err, "the plugin my_rules.py" in ran.err) == (2, True, True), ran.err


def test_a_flaw_that_only_an_engine_finds_names_the_plugin(cli, tmp_path):
    flawed = script(tmp_path, "linear=sums", "stock={'x': -1}")
    Path("p.toml").write_text('format = 1\nkind = "sums"\nboard = "."\ntotals = [1, 1, 1]\n')
    for command in (["solve"], ["solve", "--all"], ["count"], ["grade"], ["hint"]):
        assert (
            "the plugin my_rules.py failed in sums: its Cover"
            in cli("--plugin", flawed, *command, "p.toml").err
        )


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_plugins_print_does_not_spoil_the_json(tmp_path, jobs):
    chatty = script(tmp_path, "rng.choice(DIGITS)", "print('hello') or rng.choice(DIGITS)")
    order = f"--plugin {chatty.name} generate sums --level kids --count 2 --jobs {jobs} --json".split()
    ran = subprocess.run([sys.executable, "-um", "trisolve", *order], cwd=tmp_path, capture_output=True)
    assert len(json.loads(ran.stdout)["puzzles"]) == 2


def test_a_fault_that_nothing_foresaw_is_not_a_no(cli, monkeypatch):
    monkeypatch.setattr(trisolve, "plugins", lambda: 1 / 0)
    ran = cli("plugins", may_crash=True)
    assert (ran.code, "a fault in Trisolve or in a plugin" in ran.err) == (2, True)


def test_a_puzzle_file_cannot_load_code(cli, tmp_path):
    script(tmp_path, 'DIGITS = "123"', 'open("loaded", "w")')
    for keys in ('kind = "my_rules"', 'kind = "my_rules.py"', 'kind = "sums"\nplugin = "my_rules.py"'):
        Path("p.toml").write_text(f"format = 1\n{keys}\n")
        assert cli("solve", "p.toml").code == 2
    assert not Path("loaded").exists()


def test_options_are_listed_with_their_types(cli):
    goal, target, flip, *_ = cli("plugins", "--json").json["options"]["zen"]
    assert (goal["type"], target["default"], flip["type"]) == ("clear|score", 3000, "true|false")
    assert "--set goal=<clear|score>" in cli("plugins").out


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("!= wanted:", "< 0:", "check() accepts moves that break problem()"),
        ("!= wanted:", "== wanted:", "its check refuses the solution"),
        ("rng.choice(DIGITS)", "__import__('random').choice(DIGITS)", "take all chance from `rng`"),
        ('{"totals"', '{"size": 1, "totals"', "which read() never asks for"),
        ("ACCENT) for move in moves]", "ACCENT) for move in ()]", "draw() must show the moves"),
        ("move not in choices or ", "", "check() must give a Verdict for any moves"),
        ("dict(puzzle.board), puzzle", "puzzle.board, puzzle", "must not change the puzzle"),
        (*method("spell", "lambda *_: None"), "spell() must leave a proper name"),
        (*method("storyboard", "lambda *_: []"), "storyboard() must give at least one figure"),
    ],
)
def test_the_conformance_suite_says_what_to_fix(tmp_path, old, new, advice):
    trisolve.load_plugin(script(tmp_path, old, new))
    with pytest.raises(AssertionError) as failure:
        check_kind("sums", levels=["kids"], seeds=[1])
    assert advice in str(failure.value)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (*method("propose", "lambda *_: None"), "hardly ever gives a candidate"),
        ('"totals": puzzle.totals', '"totals": puzzle.totals[::-1]', "must undo each other"),
        ("weights, rest, rest", "weights, 99, 99", "No candidate has a solution"),
        ("linear=sums", "linear=[]", "have several solutions|check refuses the solution"),
    ],
)
def test_the_conformance_suite_says_why_nothing_was_generated(tmp_path, monkeypatch, old, new, advice):
    monkeypatch.setattr("trisolve.api.candidates.EFFORT", 20)
    trisolve.load_plugin(script(tmp_path, old, new))
    with pytest.raises(AssertionError, match=advice):
        check_kind("sums", levels=["medium"], seeds=[1])


def test_the_conformance_suite_finds_a_check_that_forgets_an_axis(tmp_path):
    trisolve.load_plugin(script(tmp_path, "if total(digits", "if line.axis != 2 and total(digits"))
    with pytest.raises(AssertionError, match="accepts moves that break problem"):
        check_kind("sums")


def test_the_conformance_suite_finds_a_check_that_forgets_the_marks():
    class Careless(HexCompletion):
        def check(self, puzzle, moves):
            verdict = super().check(puzzle, moves)
            tiles = {frozenset(Counter(move.piece).items()) for move in moves}
            laid = sorted(move.cells for move in moves) == [(cell,) for cell in sorted(puzzle.empty)]
            offered = {placement.move for placement in self.problem(puzzle).placements}
            return Verdict(True) if laid and len(tiles) == len(moves) and offered >= set(moves) else verdict

    with pytest.raises(AssertionError, match="accepts moves that break problem"):
        check_kind(Careless(), levels=["medium"], seeds=[1])


def test_raw_constraints_are_never_ignored(tmp_path):
    add = "model.add(sum(weight * made[move] for move, weight in s.weights.items()) == s.low)"
    raw = f"constrain=lambda model, made: [{add} for s in sums]"
    linear = trisolve.load_plugin(script(tmp_path)) or trisolve.generate("sums", "kids", seed=1)
    trisolve.plugins.cache_clear()
    trisolve.load_plugin(script(tmp_path, "linear=sums", raw))
    puzzle = trisolve.loads(linear.to_toml())
    assert trisolve.count(puzzle).solutions == 1
    assert trisolve.grade(puzzle).unique
    assert trisolve.check(puzzle, [step.move for step in trisolve.explain(puzzle)]).won
    with pytest.raises(trisolve.BadInput, match="CP-SAT"):
        trisolve.solve(puzzle, engine="search")


@pytest.mark.parametrize("command", [("solve",), ("solve", "--all"), ("solve", "--explain"), ("grade",)])
def test_an_answer_that_the_check_refuses_is_the_plugins_error(cli, tmp_path, command):
    trisolve.load_plugin(script(tmp_path))
    trisolve.generate("sums", "kids", seed=1).save("sums.toml")
    strict = script(tmp_path, *method("check", 'lambda *_: tri.Verdict(False, "two 3s touch")'))
    ran = cli("--plugin", strict, *command, "sums.toml", "--json")
    assert (ran.code, ran.json["status"]) == (2, "error")
    assert "check refuses the solution of its own problem: two 3s touch" in ran.err


def test_a_plugins_own_conventions_for_mistakes_and_paper_still_work(tmp_path):
    old = 'lambda *_: tri.Verdict(False, "move 2: too big")\n'
    old += 'TriangleSums.rules = lambda *_: "Add. On paper, circle."'
    trisolve.load_plugin(script(tmp_path))
    text = trisolve.generate("sums", "kids", seed=1).to_toml()
    trisolve.load_plugin(script(tmp_path, *method("check", old)))
    puzzle = trisolve.loads(text)
    verdict = trisolve.check(puzzle, [])
    assert (verdict.mistake, verdict.cause) == (2, "too big")
    assert (puzzle.rules, rules_of(puzzle.kind, puzzle.data, on_paper=False)) == (
        "Add. On paper, circle.",
        "Add.",
    )
