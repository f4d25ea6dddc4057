"""The kernel's machine code, and where it is kept."""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import trisolve
from paths import ROOT
from trisolve.base.deadline import Deadline
from trisolve.base.errors import GaveUp
from trisolve.engine.cover.kernel import native

PARALLELOGRAM = ROOT / "puzzles" / "classics" / "parallelogram-4x9.toml"


@pytest.fixture
def folders(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    places = [tmp_path / "file" / "cannot be made", tmp_path / "cache"]
    monkeypatch.setattr(native, "_folders", lambda: places)
    return places


def test_code_is_kept_in_the_first_folder_that_can_be_written(folders):
    assert not native.is_compiled()
    native.keep(b"code")
    assert native.is_compiled()


def test_damaged_code_is_never_run(folders):
    native.keep(b"code")
    (path,) = folders[1].iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    assert not native.is_compiled()


def test_the_cache_is_keyed_by_content_and_by_numbas_version(tmp_path, monkeypatch):
    name, original = native._name.__wrapped__, native._name()
    copy = shutil.copytree(Path(native.__file__).parent, tmp_path / "kernel")
    monkeypatch.setattr(native, "__file__", str(copy / "native.py"))
    names = {name()}
    assert names == {original}
    for source in (sources := list(copy.glob("*.py"))):
        source.write_bytes(source.read_bytes() + b"#")
        names.add(name())
    assert version("numba").encode() in native._numba_version()
    monkeypatch.setattr(native, "_numba_version", lambda: b"another")
    assert len(names | {name()}) == len(sources) + 2


def test_the_search_works_where_no_cache_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(native, "_loaded", [])
    with pytest.raises(GaveUp, match="being compiled"):
        native.load(Deadline(0))
    native.load(Deadline())
    assert trisolve.count(PARALLELOGRAM).distinct == 74
    assert not native.is_compiled()


def test_a_warm_process_imports_neither_numba_nor_cpsat():
    native.load(Deadline())
    program = (
        "import sys, trisolve\n"
        "puzzle = trisolve.load(sys.argv[1])\n"
        "print(trisolve.count(puzzle).solutions, *{'numba', 'numpy', 'ortools'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program, PARALLELOGRAM], text=True).split() == [
        "148"
    ]
