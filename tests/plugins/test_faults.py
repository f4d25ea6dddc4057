from pathlib import Path

import pytest

import trisolve
from trisolve.testing import check_kind

SUMS = (Path(__file__).parents[2] / "plugins/examples/trisolve-sums/trisolve_sums.py").read_text("utf-8")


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
        (SUMS.replace("[TriangleSums()]", "[TriangleSums]"), "must return instances of Kind"),
        (SUMS.replace("def rules", "def rulez"), "rules"),
        (SUMS.replace("def trisolve_kinds", "def trisolve_kind"), "unknown hook"),
    ],
    ids=range(9),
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


def test_an_error_inside_a_plugin_names_it(cli, tmp_path):
    ran = cli("--plugin", script(tmp_path, "rng.choice(DIGITS)", "1 / 0"), "generate", "sums")
    assert ran.code == 2
    assert "the plugin my_rules.py failed in sums: ZeroDivisionError" in ran.err
    assert "(my_rules.py, line " in ran.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("str(wanted)", "wanted", "a Label's text must be text"),
        ("tri.Scene(tri.Figure(marks), min_edge=8)", "tri.Figure(marks)", "draw() must return a Scene"),
        ("tri.Verdict(True)", "True", "check() must return a Verdict"),
        ("list(map(tri.Placement, choices))", "choices", "must be a Placement"),
        ("tri.MUTED", '"black"', "must be a Paint"),
        ("tri.MUTED", 'tri.Paint("black")', "#rrggbb"),
        ("{move: int(", "{move._replace(piece=int(move.piece)): int(", "which its placements call"),
        ('name = "sums"', 'name = "sums"\n    options = [tri.Option("a", 0.5, "")]', "needs a default"),
        ("tri.centre(c)", "None", "fault in Trisolve or in a plugin"),
    ],
)
def test_a_result_of_the_wrong_type_is_explained_and_is_not_a_no(cli, tmp_path, old, new, cause):
    order = ("generate", "sums", "--level", "kids", "--seed", 1)
    ran = cli("--plugin", script(tmp_path, old, new), *order, may_crash=True)
    assert (ran.code, cause in ran.err) == (2, True), ran.err


def test_a_puzzle_file_cannot_load_code(cli, tmp_path):
    script(tmp_path, 'DIGITS = "123"', 'open("loaded", "w")')
    for keys in ('kind = "my_rules"', 'kind = "my_rules.py"', 'kind = "sums"\nplugin = "my_rules.py"'):
        Path("p.toml").write_text(f"format = 1\n{keys}\n")
        assert cli("solve", "p.toml").code == 2
    assert not Path("loaded").exists()


def test_options_are_listed_with_their_types(cli):
    goal, target, flip = cli("plugins", "--json").json["options"]["zen"]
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
    ],
)
def test_the_conformance_suite_says_what_to_fix(tmp_path, old, new, advice):
    trisolve.load_plugin(script(tmp_path, old, new))
    with pytest.raises(AssertionError) as failure:
        check_kind("sums", levels=["kids"], seeds=[1])
    assert advice in str(failure.value)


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
