"""What the benchmarks share: the cost of a whole process, and the unit that generation is quoted in."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

TRISOLVE = str(Path(sys.executable).with_name("trisolve"))
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str


def process(*command: object) -> Cost:
    """Run a command to its end. Its memory is that of its largest process."""
    start = perf_counter()
    child = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )
    assert child.stdout
    with child.stdout:
        output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"exit code {child.returncode} from {command}")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, output)


def sudoku_unit() -> float:
    """The CPU seconds of one advanced Sudoku from Simon Tatham's generator."""
    solo = shutil.which("sgt-solo", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not solo:
        raise SystemExit("this benchmark needs sgt-solo, from Debian's package sgt-puzzles")
    return process(solo, "--generate", 60, "3x3da").cpu / 60
