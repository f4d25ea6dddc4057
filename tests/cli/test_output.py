"""Output into awkward places."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import trisolve
from paths import ZEN_EXAMPLES
from trisolve.files.writing import save_files

STONES = ZEN_EXAMPLES / "stones.toml"
TRISOLVE = (sys.executable, "-m", "trisolve")


def test_a_full_disk_gives_a_message_and_loses_nothing(tmp_path, monkeypatch):
    old, new = tmp_path / "old.svg", tmp_path / "new.svg"
    old.write_text("mine")
    write = Path.write_bytes

    def fills_up(path, content):
        write(path, content[:2])
        if content == b"second":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fills_up)
    with pytest.raises(trisolve.BadInput, match=r"new\.svg: cannot write it: no space left"):
        save_files({old: "first", new: "second"}, force=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.svg", "mine")]


def test_a_folder_that_cannot_be_made_is_named(cli):
    Path("taken").write_text("a file")
    ran = cli("generate", "zen", "--difficulty", "kids", "--out", "taken")
    assert (ran.code, "taken" in ran.err, "cannot write" in ran.err) == (2, True, True)


def test_pitfall_files_are_utf8_and_any_console_works_whatever_the_locale(tmp_path):
    puzzle = tmp_path / "p.toml"
    shape = '[shapes."Ωμέγα"]\ndrawing = "..."'
    puzzle.write_text(
        f'title = "Ωμέγα"\n{STONES.read_text().replace("I3", "Ωμέγα")}{shape}', encoding="utf-8"
    )
    plain = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "cp437",
    }
    warnings = ("-Werror::EncodingWarning", "-Wignore::EncodingWarning:lazy_loader")  # it reads only ASCII
    strict = (sys.executable, "-X", "warn_default_encoding", *warnings, "-m", "trisolve")
    subprocess.run([*strict, "render", puzzle, "-o", tmp_path / "p.svg"], env=plain, check=True)
    assert ">Ωμέγα<" in (tmp_path / "p.svg").read_text(encoding="utf-8")
    assert b"Solved" in subprocess.run([*strict, "solve", puzzle], env=plain, capture_output=True).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX pipes")
def test_a_closed_pipe_is_quiet_and_is_not_a_no():
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*TRISOLVE, "solve", STONES], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_a_users_text_cannot_steer_the_terminal(cli):
    assert "\x1b" not in cli("solve", "\x1b[2Jnone.toml").err


def test_a_puzzle_shows_as_a_picture_in_a_notebook():
    assert trisolve.load(STONES)._repr_svg_().startswith("<svg ")


def test_help_imports_nothing_heavy():
    code = "import sys; from trisolve.cli import run; run(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "click" in loaded
    assert {"ortools", "numba", "numpy", "typst", "textual", "rich", "trisolve_tiling"}.isdisjoint(loaded)
