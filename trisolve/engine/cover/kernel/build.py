"""Compiling the kernel. Run as a program, this caches its machine code and writes it to standard output."""

import re
import sys

from numba import cfunc, types

from trisolve.engine.cover.kernel.bits import BARE, TABLES
from trisolve.engine.cover.kernel.native import ENTRY, keep, target_machine
from trisolve.engine.cover.kernel.search import search


def machine_code() -> bytes:
    """An object file with one function, which calls nothing of numba's or Python's."""
    from llvmlite import binding

    compiled = cfunc(types.int64(TABLES, types.int64), **BARE)(search)
    module = binding.parse_assembly(compiled.inspect_llvm())
    for function in module.functions:
        if function.name == compiled.native_name:
            function.name = ENTRY
        elif not function.is_declaration:
            function.linkage = "internal"
    for variable in module.global_variables:
        if not variable.is_declaration:
            variable.linkage = "internal"
    machine = target_machine()
    tuning = binding.create_pipeline_tuning_options(speed_level=3)
    # The loops are short, and already work in blocks.
    tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_unrolling = False
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    for function in module.functions:
        if function.is_declaration and not re.match(r"llvm\.|mem(set|cpy|move)$", function.name):
            raise RuntimeError(f"the kernel calls {function.name}")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    keep(code := machine_code())
    sys.stdout.buffer.write(code)
