"""Stops Numba once it has written a function's LLVM code.

Left alone, it optimises each function and makes machine code of it, together with all that the
function calls. So a helper's code goes through LLVM again for every caller above it.
"""

from collections.abc import Iterator
from functools import partial
from weakref import WeakValueDictionary

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.codegen import CPUCodeLibrary, RuntimeLinker
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from belote_sim.native import backend, cache
from belote_sim.native.tracing import WIDE, WORD

# Numba writes a global array of fewer bytes into the code, slowly, and of a larger one the address,
# so that the code cannot be kept. One of these sizes is stored beside the code instead.
_STORED_APART = range(2**16, 2**25)

_defining: WeakValueDictionary[str, "Library"] = WeakValueDictionary()  # by a function's symbol


def _mark_values_as_defined(function: ir.Function) -> None:
    """Or LLVM may freeze a whole view before it branches on a word, and then cannot vectorise."""
    for argument in function.args:
        if isinstance(argument.type, ir.LiteralStructType) and set(argument.type) == {WORD}:
            argument.add_attribute("noundef")


class Library:
    """Takes the place of Numba's `CodeLibrary`: a function as LLVM text, and those it calls."""

    recorded_timings = None
    has_dynamic_globals = False

    def __init__(self) -> None:
        self.codegen = self
        self._reload_init: set[object] = set()
        self._texts: list[str] = []
        self._called: list[Library | CPUCodeLibrary] = []
        self._called_back: list[str] = []  # functions that were still being compiled

    def create_ir_module(self, name: str) -> ir.Module:
        return cpu_target.target_context.create_module(name)

    def add_ir_module(self, module: ir.Module) -> None:
        for function in module.functions:
            _mark_values_as_defined(function)
        self._texts.append(cgutils.normalize_ir_text(str(module)))
        _defining.update((each.name, self) for each in module.functions if not each.is_declaration)
        for name in module.globals:
            if name.startswith(RuntimeLinker.PREFIX):
                self._called_back.append(name.removeprefix(RuntimeLinker.PREFIX))

    def add_linking_library(self, library: "Library | CPUCodeLibrary") -> None:
        self._called.append(library)

    def linked(self) -> llvm.ModuleRef:
        """Its code, with all that it calls."""
        found: dict[Library | CPUCodeLibrary, None] = {}
        self._find_libraries(found)
        module, *others = _modules_of(list(found))
        for other in others:
            module.link_in(other)
        return module

    def _find_libraries(self, found: "dict[Library | CPUCodeLibrary, None]") -> None:
        found[self] = None
        for library in (*self._called, *(_defining[name] for name in self._called_back)):
            if isinstance(library, Library) and library not in found:
                library._find_libraries(found)
            found[library] = None

    def optimise(self, root: str) -> llvm.ModuleRef:
        """Callers get the optimised code from now on."""
        module = self.linked()
        backend.optimise(module, root)
        self._texts, self._called, self._called_back = [str(module)], [], []
        return module

    def _get_module_for_linking(self) -> llvm.ModuleRef:
        """For one of Numba's own functions that calls this one, as `sorted` does its key. Numba
        loads that function, which takes all its imports."""
        module = self.linked()
        for symbol in backend.imports_of(module):
            cache.provide(symbol)
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        return module

    # What Numba does to make a function ready to run.

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def set_env(self, name: str, environment: object) -> None:
        pass

    def _ensure_finalized(self) -> None:
        pass


def _modules_of(libraries: list[Library | CPUCodeLibrary]) -> Iterator[llvm.ModuleRef]:
    """Numba's own come last, since LLVM takes from those only what is already called."""
    own = [library for library in libraries if isinstance(library, Library)]
    for library in own:
        yield from map(llvm.parse_assembly, library._texts)
    # Numba calls such a function through a pointer, which it would set when it loaded the code.
    for name in dict.fromkeys(name for library in own for name in library._called_back):
        module = own[0].create_ir_module(name)
        function = ir.Function(module, ir.FunctionType(ir.VoidType(), []), name)
        pointer = ir.GlobalVariable(module, function.type, RuntimeLinker.PREFIX + name)
        pointer.initializer, pointer.linkage = function, "weak_odr"
        yield llvm.parse_assembly(str(module))
    for library in libraries:
        if not isinstance(library, Library):
            yield library._get_module_for_linking().clone()


def _constant_array(
    context: BaseContext, builder: ir.IRBuilder, kind: types.Array, array: NDArray[np.generic]
) -> ir.Value:
    if kind.layout == "A" or array.nbytes not in _STORED_APART:
        return type(context).make_constant_array(context, builder, kind, array)
    symbol = cache.symbol_of_array(array.tobytes(kind.layout))
    if (data := builder.module.globals.get(symbol)) is None:
        data = ir.GlobalVariable(builder.module, ir.ArrayType(ir.IntType(8), array.nbytes), symbol)
        data.global_constant, data.align = True, cache.CACHE_LINE
    made = context.make_array(kind)(context, builder)
    shape, strides = ([WIDE(n) for n in numbers] for numbers in (array.shape, array.strides))
    data = builder.bitcast(data, made.data.type)
    populate_array(made, data, shape, strides, WIDE(array.itemsize), meminfo=None)
    return made._getvalue()


class Pipeline(Compiler):
    """Numba's compiler, writing to a `Library`."""

    def define_pipelines(self) -> list[PassManager]:
        self.state.library, context = Library(), self.state.targetctx  # a copy, for this function
        context.make_constant_array = partial(_constant_array, context)
        return super().define_pipelines()
