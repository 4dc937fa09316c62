"""What one function refers to: names, globals, variables of its closure, and imports."""

import dis
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple

# Numba has its own versions of these libraries' functions.
_LIBRARIES = {"numpy", "numba", "llvmlite", "scipy", *sys.stdlib_module_names} - {"__main__"}
_IMPORT = dis.opmap["IMPORT_NAME"]
_SMALL_INTEGERS_ARE_CONSTANTS = "LOAD_SMALL_INT" not in dis.opmap


class Import(NamedTuple):
    """`from module import members`. A relative module starts with its dots."""

    module: str
    members: tuple[str, ...]


@lru_cache(maxsize=1024)
def is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES


def own_function(value: object) -> FunctionType | None:
    """The Python function that is compiled along with its caller, if `value` is or wraps one.

    An object that compiled code may call offers a plain function as `called_from_compiled_code`,
    or as `py_func`, which is the name that Numba's decorators use.
    """
    if isinstance(value, ModuleType):
        return None
    function = getattr(value, "called_from_compiled_code", None) or getattr(value, "py_func", value)
    if isinstance(function, FunctionType) and not is_library(function.__module__):
        return function
    return None


def with_inner_code(code: CodeType) -> Iterator[CodeType]:
    """Some code, and that of the functions and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner_code(constant)


@lru_cache(maxsize=4096)
def names_in(code: CodeType) -> tuple[str, ...]:
    """The globals and attributes that some code mentions."""
    return tuple(sorted({name for inner in with_inner_code(code) for name in inner.co_names}))


def globals_of(function: FunctionType) -> dict[str, object]:
    scope = function.__globals__
    return {name: scope[name] for name in names_in(function.__code__) if name in scope}


def closure_of(function: FunctionType) -> list[object]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


def members_of(module: ModuleType, names: Sequence[str]) -> dict[str, object]:
    """What a module offers under these names. Asking is slower, but finds its lazy ones too."""
    members = vars(module)
    if "__getattr__" not in members and type(module) is ModuleType:
        return {name: members[name] for name in names if name in members}
    return {name: getattr(module, name) for name in names if hasattr(module, name)}


def imports_in(code: CodeType) -> Iterator[Import]:
    """The import statements of some code, without those of the functions within it."""
    opcodes = code.co_code[::2]
    if _IMPORT not in opcodes:
        return
    # Each import follows the loading of two constants. `dis` would slow every start.
    operands: list[int] = []
    high_bytes = 0
    for opcode, low_byte in zip(opcodes, code.co_code[1::2], strict=True):
        operand = high_bytes | low_byte
        high_bytes = operand << 8 if opcode == dis.EXTENDED_ARG else 0
        if opcode == _IMPORT:
            dots, members = operands[-2:]
            dots = code.co_consts[dots] if _SMALL_INTEGERS_ARE_CONSTANTS else dots
            yield Import("." * dots + code.co_names[operand], code.co_consts[members] or ())
        elif opcode != dis.EXTENDED_ARG:
            operands.append(operand)
