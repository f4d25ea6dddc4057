"""What the kernel needs from the processor and numba does not offer: blocks of bits, and raw pointers."""

# mypy: allow-untyped-calls

from collections.abc import Callable
from typing import Any, NewType, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)

from trisolve.engine.cover.kernel.tables import BLOCK, Tables, Words

F = TypeVar("F", bound=Callable[..., Any])

Block = NewType("Block", object)

# With no allocation and no exceptions, the machine code needs nothing from numba when it runs.
BARE: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_UNWRAPPED: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: F, forceinline: bool = False) -> F:
    return cast(F, njit(forceinline=forceinline, **BARE, **_UNWRAPPED)(function))


def inlined(function: F) -> F:
    return compiled(function, forceinline=True)


class _BlockType(types.Type):
    """`BLOCK` words in one vector register."""


_WORD, _BLOCK, _POINTER = types.int64, _BlockType("Block"), types.CPointer(types.int64)
_VECTOR = ir.VectorType(ir.IntType(64), BLOCK)
_INT, _ADDRESS, _FULL = ir.IntType(64), ir.IntType(64).as_pointer(), _VECTOR([-1] * BLOCK)
register_model(_BlockType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


class _TablesType(types.Type):
    """`Tables` by their address. Passing all their fields to each function would triple the compile time."""


TABLES = _TablesType("Tables")
register_model(_TablesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ADDRESS))


@infer_getattr
class _Fields(AttributeTemplate):
    key = TABLES

    def generic_resolve(self, _: Any, name: str) -> Any:  # type: ignore[override]
        return _WORD if Tables.__annotations__[name] is int else _POINTER


def _field(_context: Any, builder: Any, _type: Any, tables: Any, name: str) -> Any:
    word = builder.load(builder.gep(tables, [_INT(Tables._fields.index(name))]))
    word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word if Tables.__annotations__[name] is int else builder.inttoptr(word, _ADDRESS)


lower_getattr_generic(_TablesType)(_field)


def _instruction(signature: Any, emit: Callable[..., Any]) -> Any:
    """A function for compiled code, which becomes whatever `emit` gives LLVM's builder."""

    def stub(*arguments: Any) -> Any:
        raise NotImplementedError

    type_callable(stub)(lambda _: _typer(signature))
    lower_builtin(stub, *signature.args)(lambda _context, builder, _types, values: emit(builder, *values))
    return stub


def _typer(signature: Any) -> Callable[..., Any]:
    return lambda first=None, second=None, third=None: signature


def _vector_at(builder: Any, pointer: Any, word: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [word]), _VECTOR.as_pointer())


def _store(builder: Any, pointer: Any, word: Any, block: Any) -> Any:
    builder.store(block, _vector_at(builder, pointer, word), align=8)
    return word


def _nonzero(builder: Any, block: Any) -> Any:
    flags = builder.icmp_unsigned("!=", block, _VECTOR([0] * BLOCK))
    return builder.zext(builder.bitcast(flags, ir.IntType(BLOCK)), _INT)


# Words.
past: Callable[[Words, int], Words] = _instruction(_POINTER(_POINTER, _WORD), lambda b, at, n: b.gep(at, [n]))
fetch_add: Callable[[Words, int], int] = _instruction(
    _WORD(_POINTER, _WORD), lambda b, at, n: b.atomic_rmw("add", at, n, "monotonic")
)
lowest: Callable[[int], int] = _instruction(_WORD(_WORD), lambda b, word: b.cttz(word, ir.IntType(1)(1)))
ones: Callable[[int], int] = _instruction(_WORD(_WORD), lambda b, word: b.ctpop(word))

# Blocks. `nonzero` has a bit for each word that isn't 0.
load = _instruction(_BLOCK(_POINTER, _WORD), lambda b, *at: b.load(_vector_at(b, *at), align=8))
store = _instruction(_WORD(_POINTER, _WORD, _BLOCK), _store)
full = _instruction(_BLOCK(), lambda _: _FULL)
both = _instruction(_BLOCK(_BLOCK, _BLOCK), lambda b, x, y: b.and_(x, y))
either = _instruction(_BLOCK(_BLOCK, _BLOCK), lambda b, x, y: b.or_(x, y))
without = _instruction(_BLOCK(_BLOCK, _BLOCK), lambda b, x, y: b.and_(x, b.xor(y, _FULL)))
nonzero = _instruction(_WORD(_BLOCK), _nonzero)
