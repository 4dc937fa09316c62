"""Numba's compiler with three more passes, and with its errors turned into refusals."""

from types import FunctionType

from numba.core.compiler import CompileResult
from numba.core.compiler_machinery import PassManager
from numba.core.errors import TypingError
from numba.core.typed_passes import NopythonTypeInference
from numba.core.untyped_passes import LiteralUnroll

from belote_sim.native import libraries
from belote_sim.plugins.dialect.assignment import CheckAssignment
from belote_sim.plugins.dialect.comparisons import CompareAsPython
from belote_sim.plugins.dialect.narrow import KeepNarrow
from belote_sim.plugins.dialect.refusals import refusal_for


class Pipeline(libraries.Pipeline):
    def define_pipelines(self) -> list[PassManager]:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(CheckAssignment, LiteralUnroll)
        passes.add_pass_after(CompareAsPython, NopythonTypeInference)
        passes.add_pass_after(KeepNarrow, NopythonTypeInference)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: FunctionType) -> CompileResult:
        try:
            return super().compile_extra(function)
        except Exception as error:
            # Only a `TypingError` lets the caller try again once it knows its own types better,
            # and only the text of one comes through.
            raise TypingError(refusal_for(error, function).as_text()) from error

    def compile_ir(self, *given: object, **named: object) -> CompileResult:
        """Numba comes here after `with objmode`, which needs the interpreter."""
        raise NotImplementedError
