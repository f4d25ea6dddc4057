"""The kernel's machine code: compiled once, kept in a cache, and loaded without importing numba.

numba's own cache would cost each process its import, which takes far longer than most counts.
"""

import ctypes
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from trisolve.base.deadline import Deadline
from trisolve.base.errors import BadInput, GaveUp
from trisolve.files.writing import cache_folder, save_file

ENTRY = "trisolve_search"
COMPILING = "Compiling the search, which is needed only once"

Kernel = Callable[[int, int], int]

_loaded: list[tuple[Kernel, object]] = []  # the function, and the engine that owns its memory
_compiling: list[Future[bytes]] = []  # the code that this process has asked for, if any
_lock = threading.RLock()


def is_loaded() -> bool:
    return bool(_loaded)


def is_compiled() -> bool:
    return _kept() is not None


def load(deadline: Deadline) -> Kernel:
    """The kernel, as a function of the address of its `Tables` and a budget. It releases the GIL."""
    with _lock:
        if not _loaded:
            from llvmlite import binding

            machine = target_machine()
            engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
            engine.add_object_file(binding.ObjectFileRef.from_data(_kept() or _compiled(deadline)))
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


def keep(code: bytes) -> None:
    """Cache the code in the first folder that can be written, if there is one."""
    for folder in _folders():
        with suppress(BadInput):
            save_file(folder / _name(), sha256(code).digest() + code, force=True)
            return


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

    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    setting = _numba_version(), llvmlite.__version__, binding.get_process_triple(), _processor()
    return f"kernel-{sha256(b''.join(sources) + repr(setting).encode()).hexdigest()[:16]}.bin"


def _numba_version() -> bytes:
    """The file in which numba records its version. Importing numba to ask would take a second."""
    spec = find_spec("numba")
    if spec and spec.origin:
        with suppress(OSError):
            return Path(spec.origin).with_name("_version.py").read_bytes()
    return b""


def _folders() -> list[Path]:
    """The user's cache, which all installations share, and then the package's own folder."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen) / "trisolve"]
    folders = []
    with suppress(RuntimeError):  # there may be no home folder
        folders.append(cache_folder())
    return [*folders, Path(__file__).parent / "__pycache__"]


def compile_in_background() -> bool:
    """Start the compiler unless it is at work, and say whether it has ended.

    It is a process of its own, which takes numba's memory away with it. It is left to finish even if this
    one ends first, or else short time limits would never get the kernel.
    """
    with _lock:
        if not _compiling:
            _compiling.append(Future())
            threading.Thread(target=_compile, args=_compiling[:], daemon=True).start()
        return _compiling[0].done()


def _compiled(deadline: Deadline) -> bytes:
    while not compile_in_background():
        try:
            deadline.tick(COMPILING)
        except GaveUp as limit:
            raise GaveUp(f"{limit} while the search was being compiled, which is needed only once") from None
        time.sleep(0.02)
    return _compiling.pop().result()


def _compile(code: Future[bytes]) -> None:
    # The user's settings for numba could turn it off, and `build` does its own optimising.
    settings = {name: value for name, value in os.environ.items() if name[:6] != "NUMBA_" or "CACHE" in name}
    settings |= {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "NUMBA_OPT": "0"}
    command = [sys.executable, "-P", "-m", f"{__package__}.build"]
    try:
        compiler = subprocess.run(command, env=settings, stdin=subprocess.DEVNULL, capture_output=True)
        if not compiler.returncode:
            return code.set_result(compiler.stdout)
        cause = compiler.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    except OSError as error:
        cause = str(error)
    return code.set_exception(
        GaveUp(f"the search could not be compiled ({cause}); --engine cpsat needs no compiler")
    )
