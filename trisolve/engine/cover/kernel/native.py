"""The kernel's machine code: compiled once, kept in a cache, and loaded without importing numba.

numba's own cache would cost each process its import, which takes far longer than most counts.
"""

import ctypes
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from trisolve.errors import BadInput, GaveUp
from trisolve.files.writing import save_file
from trisolve.watch import Watch

ENTRY = "trisolve_walk"

Walk = Callable[[int, int], int]

_loaded: list[tuple[Walk, object]] = []  # the function, and the engine that owns its memory
_lock = threading.Lock()


def is_loaded() -> bool:
    return bool(_loaded)


def is_compiled() -> bool:
    return _kept() is not None


def load(watch: Watch) -> Walk:
    """The kernel, as a function of the address of its `Tables` and a budget. It releases the GIL."""
    with _lock:
        if not _loaded:
            from llvmlite import binding

            machine = target_machine()
            engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
            engine.add_object_file(binding.ObjectFileRef.from_data(_code(watch)))
            engine.finalize_object()
            signature = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
            _loaded.append((signature(engine.get_function_address(ENTRY)), engine))
    return _loaded[0][0]


def target_machine() -> Any:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    target = binding.Target.from_triple(binding.get_process_triple())
    relocation = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(*_processor(), opt=3, reloc=relocation, jit=True)


def _processor() -> tuple[str, str]:
    from llvmlite import binding

    try:
        return binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    except RuntimeError:  # some systems won't say
        return binding.get_host_cpu_name(), ""


def _code(watch: Watch) -> bytes:
    if kept := _kept():
        return kept
    code = _compile(watch)
    for folder in _folders():
        with suppress(BadInput):
            save_file(folder / _name(), sha256(code).digest() + code, force=True)
            break
    return code


def _kept() -> bytes | None:
    for folder in _folders():
        with suppress(OSError):
            kept = (folder / _name()).read_bytes()
            if sha256(kept[32:]).digest() == kept[:32]:  # running a damaged file would crash
                return kept[32:]
    return None


@cache
def _name() -> str:
    """Changes with the kernel's source, the compiler and the processor."""
    import llvmlite
    from llvmlite import binding

    sources = [
        p.read_bytes()
        for p in sorted(Path(__file__).parent.glob("*.py"))
        if p.stem not in ("walker", "native", "runs", "layout")
    ]
    setting = llvmlite.__version__, binding.get_process_triple(), _processor()
    return f"kernel-{sha256(b''.join(sources) + repr(setting).encode()).hexdigest()[:16]}.bin"


def _folders() -> list[Path]:
    """Where numba itself would keep compiled code."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen) / "trisolve"]
    folders = [Path(__file__).parent / "__pycache__"]
    with suppress(RuntimeError):  # there may be no home folder
        cache = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        folders.append(Path(cache) / "trisolve")
    return folders


def _compile(watch: Watch) -> bytes:
    """In a process of its own, which Ctrl-C or a time limit can end, and which takes numba's memory with it."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    settings |= {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "NUMBA_OPT": "0"}
    command = [sys.executable, "-P", "-m", f"{__package__}.build"]
    pipes: dict[str, Any] = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    }
    with subprocess.Popen(command, env=settings, **pipes) as compiler:
        try:
            while True:
                watch.tick("Compiling the search, which is needed only once")
                with suppress(subprocess.TimeoutExpired):
                    code, complaint = compiler.communicate(timeout=0.05)
                    break
        finally:
            compiler.kill()
    if compiler.returncode:
        print(complaint.decode())
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise GaveUp(f"the search could not be compiled ({cause}); try --engine cpsat")
    return bytes(code)
