"""Hands Numba a function together with its helpers, which need no decorator of their own."""

from collections.abc import Callable, Hashable, Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any

from belote_sim.native.lowering import traced_intrinsic
from belote_sim.native.references import (
    closure_of,
    globals_of,
    is_library,
    members_of,
    names_in,
    own_function,
)
from belote_sim.native.values import CompiledOnly, is_traced


class Linker:
    """Makes jitted copies of a function and of its helpers, leaving the originals as they are."""

    def __init__(self, jit: Callable[[FunctionType], object]) -> None:
        self._jit = jit
        self._copies: dict[Hashable, object] = {}

    def link(self, value: object, names: Sequence[str] = ()) -> Any:
        """What compiled code should see in place of `value`. `names` choose a module's members."""
        if isinstance(value, CompiledOnly):
            if value not in self._copies:
                self._copies[value] = value.build()
            return self._copies[value]
        if function := own_function(value):
            if is_traced(function):
                return traced_intrinsic(function)
            return self._copies.get(function) or self._copy_function(function)
        if isinstance(value, ModuleType) and not is_library(value.__name__):
            return self._copy_module(value, names)
        return value

    def _copy_function(self, function: FunctionType) -> object:
        names = names_in(function.__code__)
        scope = {"__name__": function.__module__, "__builtins__": __builtins__}
        cells = tuple(CellType() for _ in function.__closure__ or ())
        copy = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
        copy.__dict__.update(function.__dict__)
        copy.__kwdefaults__ = function.__kwdefaults__
        self._copies[function] = self._jit(copy)  # before its helpers, which may call it back
        for name, value in globals_of(function).items():
            scope[name] = self.link(value, names)
        for cell, value in zip(cells, closure_of(function), strict=True):
            cell.cell_contents = self.link(value, names)
        return self._copies[function]

    def _copy_module(self, module: ModuleType, names: Sequence[str]) -> object:
        key = (module, tuple(names))
        if key not in self._copies:
            self._copies[key] = copy = ModuleType(module.__name__)
            for name, member in members_of(module, names).items():
                setattr(copy, name, self.link(member, names))
        return self._copies[key]
