import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import trisolve
from paths import ROOT
from trisolve.api import batch, generating, workers
from trisolve.api import candidates as generate
from trisolve.api.vouching import vouched

KIDS = ("generate", "zen", "--difficulty", "kids")
TRISOLVE = (sys.executable, "-m", "trisolve")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_generate_writes_three_files_and_names_them_in_json(cli):
    ran = cli(*KIDS, "--seed", 5, "--out", "my café", "--json")
    (puzzle,) = ran.json["puzzles"]
    assert (puzzle["seed"], puzzle["difficulty"]) == (5, "kids")
    assert {Path(puzzle[key]) for key in ("file", "svg", "solution_svg")} == set(Path("my café").iterdir())
    assert trisolve.load(puzzle["file"]) == trisolve.generate("zen", "kids", seed=5)


def test_a_drawn_seed_is_shown_with_the_board(cli):
    ran = cli(*KIDS)
    seed = trisolve.load(next(Path().glob("*.toml"))).generated["seed"]
    assert f"kids, seed {seed}" in ran.out
    assert "__\\" in ran.out
    assert ran.out.endswith("--browser\n")


@pytest.mark.parametrize("kind", ["zen", "tiling", "hex"])
def test_pitfall_the_same_seed_gives_the_same_bytes_in_other_processes(cli, kind):
    order = ("generate", kind, "--difficulty", "easy", "--seed", "3", "--count", "4")
    assert cli(*order, "--out", "one").code == 0
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    subprocess.run([*TRISOLVE, *order, "--out", "two", "--jobs", "2"], env=environment, check=True)
    assert contents("one") == contents("two")
    assert len(contents("one")) == 12


@pytest.mark.parametrize("kind", ["zen", "tiling", "hex"])
def test_pitfall_a_seed_that_never_succeeds_ends_by_its_work(kind, monkeypatch):
    monkeypatch.setattr(generate, "EFFORT", 6_000)
    monkeypatch.setattr(generate, "_certified", lambda *_: None)
    with pytest.raises(trisolve.GaveUp, match=f"found no kids {kind} puzzle"):
        trisolve.generate(kind, "kids", seed=1)


def test_any_executor_gives_the_same_puzzles():
    alone = list(trisolve.generate_many("zen", "kids", count=5, seed=1))
    with ThreadPoolExecutor(3) as pool:
        assert list(trisolve.generate_many("zen", "kids", count=5, seed=1, executor=pool, jobs=3)) == alone
    assert alone[3] == trisolve.generate("zen", "kids", seed=alone[3].generated["seed"])


def test_a_dask_cluster_gives_the_same_bytes(cli):
    from distributed import LocalCluster

    order = (*KIDS, "--seed", 3, "--count", 4)
    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        assert cli(*order, "--out", "far", "--scheduler", cluster.scheduler_address).code == 0
    cli(*order, "--out", "near")
    assert contents("far") == contents("near")


def test_pitfall_a_level_that_runs_out_says_so_and_repeats_nothing(cli, monkeypatch):
    monkeypatch.setattr(batch, "MAX_REPEATS", 8)
    ran = cli(*KIDS, "--board", "parallelogram:2x2", "--count", 500, "--seed", 1, "--json")
    assert ran.code == 3
    assert "ran out of different puzzles" in ran.err
    files = [puzzle["file"] for puzzle in ran.json["puzzles"]]
    assert len(set(map(trisolve.fingerprint, files))) == len(files) > 0


def test_exclude_keeps_out_earlier_puzzles(cli):
    cli(*KIDS, "--seed", 1, "--count", 3, "--out", "old/winter")
    cli(*KIDS, "--seed", 1, "--count", 3, "--out", "new", "--exclude", "old")
    assert len(contents("new")) == 9
    assert contents("new").keys().isdisjoint(contents("old/winter"))
    assert cli(*KIDS, "--exclude", "nowhere").code == 2


def test_a_stopped_batch_keeps_its_puzzles_and_carries_on(cli, monkeypatch):
    make, calls = generating.make, []

    def interrupted_once(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return make(*arguments)

    monkeypatch.setattr(generating, "make", interrupted_once)
    stopped = cli(*KIDS, "--count", 4, "--out", "out")
    assert (stopped.code, len(list(Path("out").glob("*.toml")))) == (130, 2)
    seed = cli(*KIDS, "--count", 4, "--out", "out", "--json").json["seed"]
    assert len(calls) == 5
    cli(*KIDS, "--count", 4, "--out", "whole", "--seed", seed)
    assert contents("out") == contents("whole")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("victim", "code"), [("everyone", 130), ("a worker", 3)])
def test_ctrl_c_or_a_dead_worker_leaves_whole_puzzles(tmp_path, victim, code):
    import psutil

    command = [*TRISOLVE, *KIDS, "--count", "50000", "--jobs", "2", "--out", tmp_path]
    # A script's background job starts with SIGINT ignored, and its children would inherit that.
    how = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **how) as process:
        while len(list(tmp_path.glob("*.toml"))) < 3 and process.poll() is None:
            time.sleep(0.05)
        if victim == "everyone":
            os.killpg(process.pid, signal.SIGINT)
        else:
            next(c for c in psutil.Process(process.pid).children() if "spawn_main" in str(c.cmdline())).kill()
        messages = process.communicate(timeout=60)[1]
    assert process.returncode == code
    assert "carry on" in messages
    assert "Traceback" not in messages
    for file in tmp_path.glob("*.toml"):
        assert trisolve.load(file).level == "kids"
        assert file.with_suffix(".svg").read_text(encoding="utf-8").endswith("</svg>\n")


@pytest.mark.parametrize("ending", [".toml", ".svg", "-solution.svg"])
def test_a_different_file_is_replaced_only_by_force(cli, ending):
    cli(*KIDS, "--seed", 1)
    made = contents(".")
    assert cli(*KIDS, "--seed", 1).code == 0
    edited = Path(f"zen-kids-1{ending}")
    edited.write_bytes(made[edited.name] + b"# mine")
    refused = cli(*KIDS, "--seed", 1)
    assert (refused.code, "--force" in refused.err, edited.read_bytes()[-4:]) == (2, True, b"mine")
    assert cli(*KIDS, "--seed", 1, "--force").code == 0
    assert contents(".") == made


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("zne",), "did you mean 'zen'"),
        (("zen", "--count", 100_001), "the limit is 100,000"),
        (("zen", "--count", 0), "at least 1"),
        (("zen", "--seed", -1), "at least 0"),
        (("zen", "--board", "hexagon:100000"), "the limit is 2,400"),
        (("zen", "--board", "hexgon:2"), "did you mean 'hexagon:N'"),
        (("zen", "--board", "mine.txt"), "mine.txt: cannot read it"),
        (("zen", "--set", "gaol=score"), "did you mean 'goal'"),
        (("zen", "--set", "target=many"), "whole number"),
        (("zen", "--set", "target=500"), "goal=score"),
        (("zen", "--set", "goal"), "NAME=VALUE"),
        (("zen", "--difficulty", "evil"), "evil"),
    ],
)
def test_a_bad_order_is_refused_in_a_line_or_two(cli, arguments, cause):
    ran = cli("generate", *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("kind", ["zen", "tiling", "hex"])
def test_a_class_set_has_one_size_and_nearly_one_rating(kind):
    puzzles = list(trisolve.generate_many(kind, "easy", count=6, seed=2, even=True))
    ratings = [trisolve.grade(puzzle).rating for puzzle in puzzles]
    assert max(ratings) - min(ratings) <= 0.15
    assert len({len(trisolve.solve(puzzle).moves) for puzzle in puzzles}) == 1
    assert len(set(map(trisolve.fingerprint, puzzles))) == 6


def test_a_daily_series_is_named_by_date_and_carries_on(cli, monkeypatch):
    order = (*KIDS, "--seed", 1, "--count", 3, "--daily", "2028-02-28", "--json")
    names = [Path(puzzle["file"]).name for puzzle in cli(*order).json["puzzles"]]
    assert names == ["2028-02-28.toml", "2028-02-29.toml", "2028-03-01.toml"]
    assert Path("2028-02-29-solution.svg").exists()
    monkeypatch.setattr(generating, "make", None)
    assert cli(*order).code == 0
    assert "YYYY-MM-DD" in cli(*KIDS, "--daily", "2027-02-30").err


def test_the_footer_tells_apart_two_puzzles_of_one_seed():
    puzzles = [trisolve.generate("hex", "kids", seed=1, board=board) for board in (None, "parallelogram:2x3")]
    assert len({puzzle.heading().footer for puzzle in puzzles}) == 2


def test_an_edited_record_is_not_vouched_for():
    puzzle = trisolve.generate("hex", "kids", seed=1)
    found = vouched(trisolve.loads(puzzle.to_toml()))
    assert (found.rating, found.moves) == (trisolve.grade(puzzle).rating, trisolve.solve(puzzle).moves)
    for old, new in (('"kids"', '"hard"'), ("rating = 1.", "rating = 4.")):
        assert vouched(trisolve.loads(puzzle.to_toml().replace(old, new))) is None


@pytest.mark.skipif(sys.platform == "win32", reason="asks whether a process is alive")
def test_the_drafts_of_a_killed_run_are_removed(cli):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    dead, live = (Path(f".trisolve-{pid}-abc.part") for pid in (ended.pid, os.getpid()))
    dead.touch(), live.touch()
    cli(*KIDS)
    assert list(Path().glob(".*")) == [live]


def test_the_pool_stops_while_workers_send_large_results():
    code = (
        "from functools import partial; from itertools import repeat\n"
        "from trisolve.api.workers import in_order\n"
        "for _ in range(2):\n"
        "    results = in_order(repeat(partial(bytes, 30_000_000)), 2); next(results); results.close()"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=120, capture_output=True).stderr == b""


def test_a_scheduler_without_workers_is_waited_for_and_a_lost_one_is_named():
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    said = []
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", **local) as cluster:

        def say(line):
            said.append(line)
            cluster.scale(1)

        with (
            pytest.raises(trisolve.GaveUp, match=r"scheduler at .* was lost"),
            workers.dask_executor(cluster.scheduler_address, say) as (executor, _),
        ):
            list(workers.in_order([partial(time.sleep, 2)] * 9, 1, executor, cluster.close))
    assert "Waiting for a worker" in said[0]


def test_a_worker_can_be_sent_a_puzzle_of_a_kind_from_a_single_file():
    trisolve.load_plugin(ROOT / "tests/devkit/old_plugins/trisolve_sums.py")
    puzzle = trisolve.generate("sums", "kids", seed=1)
    assert list(workers.in_order([partial(trisolve.fingerprint, puzzle)], 2)) == [
        trisolve.fingerprint(puzzle)
    ]
